package dev.weir.schema.codec;

import static dev.weir.schema.codec.Codecs.read;
import static dev.weir.schema.codec.Codecs.write;
import static dev.weir.testing.Payloads.avro;
import static dev.weir.testing.Payloads.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.problem.ProblemException;
import dev.weir.schema.avro.AvroCodec;
import dev.weir.testing.Payloads;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroCodecTest {
  private static final Schema MIXED =
      record(
          "Mixed",
          """
          {'name':'i','type':'int'},{'name':'l','type':'long'},{'name':'f','type':'float'},
          {'name':'d','type':'double'},{'name':'b','type':'boolean'},{'name':'s','type':'string'},
          {'name':'y','type':'bytes'},{'name':'x','type':{'type':'fixed','name':'X','size':3}},
          {'name':'e','type':{'type':'enum','name':'E','symbols':['A','B']}},
          {'name':'m','type':{'type':'map','values':{'type':'array','items':['null','string','long']}}},
          {'name':'u','type':['null','string','bytes','E',{'type':'record','name':'In','fields':[]}]}
          """);

  private static Codec codec(Schema schema) {
    return AvroCodec.parse(schema.toString(), List.of(), false);
  }

  private static Schema field(String type) {
    return record("R", "{'name':'v','type':" + type + "}");
  }

  @Property(tries = 200, seed = "6")
  void whatAvroWritesComesBackThroughJson(@ForAll long seed) throws IOException {
    Object datum = new RandomData(MIXED, 1, seed, true).iterator().next();
    Codec codec = codec(MIXED);

    byte[] again = codec.write(Codecs.text(codec, Payloads.datum(MIXED, datum), true));

    Object read =
        new GenericDatumReader<>(MIXED).read(null, DecoderFactory.get().binaryDecoder(again, null));
    assertThat(read).isEqualTo(datum);
  }

  @Property(tries = 1500, seed = "6")
  void damageIsFoundWhicheverFieldsAreWanted(@ForAll long seed) {
    Codecs.checkDamaged(
        codec(MIXED),
        Payloads.datum(MIXED, new RandomData(MIXED, 1, seed).iterator().next()),
        new Random(seed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {'type':'long','logicalType':'timestamp-millis'}       | -1                  | '1969-12-31T23:59:59.999Z'
          {'type':'long','logicalType':'timestamp-micros'}       | 1000001             | '1970-01-01T00:00:01.000001Z'
          {'type':'long','logicalType':'timestamp-nanos'}        | 1                   | '1970-01-01T00:00:00.000000001Z'
          {'type':'long','logicalType':'timestamp-millis'}       | 9223372036854775807 | '+292278994-08-17T07:12:55.807Z'
          {'type':'long','logicalType':'local-timestamp-millis'} | 0                   | '1970-01-01T00:00:00'
          {'type':'int','logicalType':'date'}                    | -1                  | '1969-12-31'
          {'type':'int','logicalType':'time-millis'}             | 3600001             | '01:00:00.001'
          {'type':'int','logicalType':'time-millis'}             | -5                  | -5
          {'type':'long','logicalType':'time-micros'}            | 1                   | '00:00:00.000001'
          {'type':'long','logicalType':'unheard-of'}             | 7                   | 7
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | '\\u00fb.' | -12.34
          {'type':'fixed','name':'F','size':3,'logicalType':'decimal','precision':4,'scale':2} | '\\u00ff\\u00fb.' | -12.34
          {'type':'bytes','logicalType':'big-decimal'}           | '\\u0002\\u0005\\u0006' | 0.005
          {'type':'fixed','name':'F','size':16,'logicalType':'uuid'} | '0123456789abcdef' | '30313233-3435-3637-3839-616263646566'
          'double'                                               | -0.0                | -0.0
          'double'                                               | 'NaN'               | NaN
          'float'                                                | 0.1                 | 0.1
          'string'                                               | 'a\\u0000\\n\\\\語'   | 'a\\u0000\\n\\\\語'
          ['int','string']                                       | {'string':'5'}      | '5'
          ['string','bytes']                                     | {'bytes':'a'}       | {'bytes':'YQ=='}
          """)
  void valuesAreExactBothWays(String type, String avroJson, String text) {
    Schema schema = field(type);
    byte[] payload = avro(schema, "{'v':" + avroJson + "}");

    assertThat(read(codec(schema), payload)).isEqualTo("{'v':" + text + "}");
    assertThat(write(codec(schema), "{'v':" + text + "}")).isEqualTo(payload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'string'                          | feffffff0f61       | ends too soon
          'bytes'                           | 01                 | negative length
          'string'                          | 02ff               | not UTF-8
          'int'                             | 8080808010         | for an int
          'long'                            | ffffffffffffffffffff01 | more than 64 bits
          'int'                             | 0202               | 1 byte is left over
          ['null','int']                    | 04                 | for a union
          {'type':'array','items':'null'}   | feffffffffffffff7f | far more values
          {'type':'map','values':'int'}     | feffffffffffffff7f | ends too soon
          """)
  void hostilePayloadsAreRefused(String type, String hex, String reason) {
    assertThatThrownBy(() -> read(codec(field(type)), HexFormat.of().parseHex(hex)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void endlessRecursionIsRefused() {
    byte[] nested = new byte[1_000_000];
    Arrays.fill(nested, (byte) 2);

    assertThatThrownBy(() -> read(codec(field("['null','R']")), nested))
        .hasMessageContaining("500 levels");
    assertThatThrownBy(() -> read(codec(field("'R'")), new byte[1]))
        .hasMessageContaining("500 levels");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'int'    | {'v':2147483648}  | `v` must be a whole number that fits 32 bits
          'long'   | {'v':1.5}         | `v` must be a whole number
          'float'  | {'v':16777217}    | a float holds
          'double' | {'v':1e999}       | a double holds
          'string' | {'v':null}        | `v` must be a string, not null
          'int'    | {}                | `v` is missing
          'int'    | {'v':1,'w':2}     | no field `w`
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | {'v':1.234} | DECIMAL(4, 2)
          {'type':'long','logicalType':'timestamp-millis'} | {'v':'2026-01-01T00:00:00.0001Z'} | timestamp-millis holds
          {'type':'long','logicalType':'timestamp-millis'} | {'v':'2026-01-01T00:00:00'} | 12:00:00Z
          """)
  void nothingIsRoundedOrDroppedOnWriting(String type, String json, String reason) {
    assertThatThrownBy(() -> write(codec(field(type)), json))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining(reason);
  }
}
