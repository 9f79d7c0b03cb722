package dev.weir.schema.codec;

import static dev.weir.schema.codec.Codecs.read;
import static dev.weir.schema.codec.Codecs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import dev.weir.problem.ProblemException;
import dev.weir.schema.protobuf.ProtoFiles;
import dev.weir.schema.protobuf.ProtoText;
import dev.weir.testing.Payloads;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtoCodecTest {
  private static final Codec CODEC =
      codec(
          """
          syntax = "proto3";
          package p;
          import "google/protobuf/timestamp.proto";
          import "google/protobuf/duration.proto";
          import "google/protobuf/wrappers.proto";
          import "google/protobuf/struct.proto";
          import "confluent/meta.proto";
          enum Kind { NONE = 0; BIG = 1; }
          message M {
            uint64 big = 1 [(confluent.field_meta) = {doc: "An option of a file that is not there."}];
            fixed32 mid = 2;
            optional sint32 maybe = 3;
            repeated Kind kinds = 4;
            map<uint64, Kind> by_id = 5;
            oneof pick { string text = 6; bytes blob = 7; }
            google.protobuf.Timestamp at = 8;
            google.protobuf.Duration took = 9;
            google.protobuf.DoubleValue score = 10;
            google.protobuf.Struct extra = 11;
          }
          """);

  /** The same type, described without the parser that is being tested. */
  private static final Descriptor TYPE =
      Payloads.protoFile(
              """
              name: "m" package: "p" syntax: "proto3"
              enum_type { name: "Kind" value { name: "NONE" number: 0 } value { name: "BIG" number: 1 } }
              message_type { name: "M"
                field { name: "big" number: 1 type: TYPE_UINT64 }
                field { name: "mid" number: 2 type: TYPE_FIXED32 }
                field { name: "maybe" number: 3 type: TYPE_SINT32 proto3_optional: true oneof_index: 1 }
                field { name: "kinds" number: 4 type_name: "Kind" label: LABEL_REPEATED }
                field { name: "by_id" number: 5 type_name: "ByIdEntry" label: LABEL_REPEATED }
                field { name: "text" number: 6 type: TYPE_STRING oneof_index: 0 }
                field { name: "blob" number: 7 type: TYPE_BYTES oneof_index: 0 }
                field { name: "at" number: 8 type_name: "google.protobuf.Timestamp" }
                field { name: "took" number: 9 type_name: "google.protobuf.Duration" }
                field { name: "score" number: 10 type_name: "google.protobuf.DoubleValue" }
                field { name: "extra" number: 11 type_name: "google.protobuf.Struct" }
                oneof_decl { name: "pick" } oneof_decl { name: "_maybe" }
                nested_type { name: "ByIdEntry" options { map_entry: true }
                  field { name: "key" number: 1 type: TYPE_UINT64 }
                  field { name: "value" number: 2 type_name: "Kind" } } }
              """,
              TimestampProto.getDescriptor(),
              DurationProto.getDescriptor(),
              WrappersProto.getDescriptor(),
              StructProto.getDescriptor())
          .findMessageTypeByName("M");

  private static final byte[] FULL =
      Payloads.protobuf(
          TYPE,
          """
          big: 18446744073709551615 mid: 4294967295 maybe: 0 kinds: [BIG, 7, NONE]
          by_id { key: 18446744073709551615 value: 9 } blob: "\\377"
          at { seconds: -1 nanos: 1 } took { seconds: -1 nanos: -500000000 } score { value: nan }
          extra { fields { key: "a" value { list_value { values { null_value: NULL_VALUE } values { number_value: 1.5 } } } } }
          """);

  private static Codec codec(String text) {
    return new ProtoFiles(List.of(ProtoText.parse("m.proto", text))).at(List.of(0));
  }

  @Test
  void valuesAreExactBothWays() throws IOException {
    String text =
        "{'big':18446744073709551615,'mid':4294967295,'maybe':0,'kinds':['BIG','7','NONE'],"
            + "'by_id':{'18446744073709551615':'9'},'blob':'/w==','at':'1969-12-31T23:59:59.000000001Z',"
            + "'took':-1.500000000,'score':NaN,'extra':{'a':[null,1.5]}}";

    assertThat(read(CODEC, FULL)).isEqualTo(text);
    assertThat(DynamicMessage.parseFrom(TYPE, write(CODEC, text)))
        .isEqualTo(DynamicMessage.parseFrom(TYPE, FULL));
  }

  @Test
  void aFieldWithoutPresenceHasItsDefaultAndAnyOtherIsAbsent() {
    assertThat(read(CODEC, new byte[0])).isEqualTo("{'big':0,'mid':0,'kinds':[],'by_id':{}}");
    assertThat(read(CODEC, Payloads.protobuf(TYPE, "text: '' score {}")))
        .contains("'text':''", "'score':0.0");
  }

  @Test
  void aClosedEnumKeepsUnknownNumbersInOrder() {
    Codec codec =
        codec(
            "enum E { A = 1; } message M { repeated E e = 1; optional int32 n = 2 [default = 5]; }");

    assertThat(read(codec, HexFormat.of().parseHex("08090801"))).isEqualTo("{'e':['9','A']}");
  }

  @Test
  void aRegistrysDecimalIsANumber() {
    Codec codec =
        codec(
            "syntax = 'proto3'; import 'confluent/type/decimal.proto'; message M { confluent.type.Decimal d = 1; }");

    assertThat(read(codec, HexFormat.of().parseHex("0a060a02fb2e1802"))).isEqualTo("{'d':-12.34}");
    assertThat(read(codec, write(codec, "{'d':1.50}"))).isEqualTo("{'d':1.50}");
  }

  @ParameterizedTest
  @CsvSource({
    "0a0161, another type",
    "32ffffffff07, ended unexpectedly",
    "3201ff, UTF-8",
    "00, invalid tag",
    "0c, end-group"
  })
  void corruptPayloadsAreRefused(String hex, String reason) {
    assertThatThrownBy(() -> read(CODEC, HexFormat.of().parseHex(hex)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void deepRecursionIsRefused() {
    ByteString nested = ByteString.EMPTY;
    for (int depth = 0; depth < 5_000; depth++) {
      nested =
          BytesValue.of(nested.isEmpty() ? ByteString.copyFrom(new byte[] {10, 0}) : nested)
              .toByteString();
    }
    byte[] payload = nested.toByteArray();

    assertThatThrownBy(() -> read(codec("message M { optional M m = 1; }"), payload))
        .hasMessageContaining("too many levels");
  }

  @Test
  void whatWouldNotReadBackIsNotWritten() {
    assertThatThrownBy(() -> write(CODEC, "{'text':'a','blob':''}")).hasMessageContaining("oneof");
    assertThatThrownBy(() -> write(CODEC, "{'big':-1}")).hasMessageContaining("unsigned");
    assertThatThrownBy(() -> write(CODEC, "{'big':null}")).hasMessageContaining("`big`");
  }

  @Property(tries = 1500, seed = "6")
  void damageIsFoundWhicheverFieldsAreWanted(@ForAll long seed) {
    Codecs.checkDamaged(CODEC, FULL, new Random(seed));
  }
}
