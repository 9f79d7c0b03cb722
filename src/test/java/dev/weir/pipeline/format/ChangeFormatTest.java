package dev.weir.pipeline.format;

import static dev.weir.pipeline.format.Decoding.task;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeFormatTest {
  private static final String TYPING = "canal-json.infer-schema.strategy";

  @Test
  void debeziumGivesChangesAndTakesItsKeyFromTheMessageKey() {
    Decoding changes = task("debezium-json");
    String source = ",'source':{'db':'shop','schema':'public','table':'t'}}";
    assertThat(changes.rows("\uFEFF{'op':'r','after':{'id':1,'v':'a'}" + source))
        .containsExactly("+I id=1 v=a");
    assertThat(changes.table().schema().primaryKey()).isEmpty();
    assertThat(
            changes.rows(
                "{'schema':{},'payload':{'id':1}}",
                "{'op':'u','before':{'v':'a'},'after':{'id':1,'v':'b'}" + source))
        .containsExactly("-U id=1 v=a", "+U id=1 v=b");
    assertThat(changes.rows("{'op':'u','after':{'id':2}" + source)).containsExactly("+U id=2");
    assertThat(changes.rows("{'op':'d','before':{'id':2}" + source)).containsExactly("-D id=2");
    for (String nothing : Arrays.asList(null, "", "{'op':'t'}", "{'schema':null,'payload':null}")) {
      assertThat(changes.rows("{'id':2}", nothing)).isEmpty();
    }
    assertThat(changes.dirt("{'op':'d','before':null" + source)).contains("no row in `before`");
    assertThat(changes.dirt("{'id':1}")).contains("no `op`");
    assertThat(changes.dirt("null")).contains("the word null");
    assertThat(changes.tableNames()).containsExactly("[shop, public, t]");
    assertThat(changes.resumed().table().schema().primaryKey()).containsExactly("id");
    assertThat(changes.table().changes()).isTrue();
  }

  @Test
  void aChangesKeyAddsColumnsOnlyUnderAPrefix() {
    String insert = "{'op':'c','after':{'id':1}}";
    assertThat(task("debezium-json", "key.format", "json").rows("{'id':1}", insert))
        .containsExactly("+I id=1");
    Decoding prefixed =
        task(
            "debezium-json",
            "key.format",
            "json",
            "key.fields-prefix",
            "k_",
            "value.fields-prefix",
            "v_");
    assertThat(prefixed.rows("{'schema':{},'payload':{'id':1}}", insert))
        .containsExactly("+I k_id=1 v_id=1");
    assertThat(prefixed.table().schema().primaryKey()).containsExactly("v_id");
  }

  @Test
  void debeziumsPlaceholderIsNeverAValue() {
    Decoding changes = task("debezium-json");
    String after = "'after':{'id':1,'doc':'__debezium_unavailable_value'}}";
    assertThat(changes.rows("{'op':'u','before':{'id':1,'doc':'big'}," + after))
        .endsWith("+U id=1 doc=big");
    assertThat(changes.dirt("{'op':'u','before':{'id':1,'doc':null}," + after))
        .contains("placeholder for `doc`");
    assertThat(changes.dirt("{'op':'u'," + after)).contains("REPLICA IDENTITY");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          'type':'int8'                              | 300               | dirty             |
          'type':'float'                             | 5.17              | FLOAT!            | 5.17
          'type':'bytes'                             | 'AP8='            | BYTES!            | x'00ff'
          'type':'string'                            | '2024-01-01'      | STRING!           | 2024-01-01
          'type':'struct'                            | {'x': 1.0}        | STRING!           | {"x":1.0}
          'name':'io.debezium.time.Date'             | -1                | DATE!             | 1969-12-31
          'name':'io.debezium.time.Date'             | 2147483647        | dirty             |
          'name':'io.debezium.time.MicroTimestamp'   | -1                | TIMESTAMP(6)!     | 1969-12-31 23:59:59.999999
          'name':'io.debezium.time.Timestamp'        | 60000             | TIMESTAMP(3)!     | 1970-01-01 00:01:00
          'name':'io.debezium.time.MicroTime'        | 36803120000       | TIME(3)!          | 10:13:23.120
          'name':'io.debezium.time.MicroTime'        | 36803000001       | STRING            | 10:13:23.000001
          'name':'io.debezium.time.MicroTime'        | -3020399000000    | STRING            | -838:59:59
          'name':'io.debezium.time.ZonedTimestamp'   | '2023-03-23T22:00:10+02:00' | TIMESTAMP_LTZ(6)! | 2023-03-23 20:00:10+00:00
          'name':'io.debezium.data.VariableScaleDecimal' | {'scale':2,'value':'AMg='} | DOUBLE | 2.0
          DECIMAL                                    | '/wY='            | DECIMAL(5, 2)!    | -2.50
          DECIMAL                                    | 2.5               | DECIMAL(5, 2)!    | 2.50
          DECIMAL                                    | '2.50'            | dirty             |
          """)
  void debeziumsTypesAreReadExactly(String schema, String value, String type, String read) {
    String decimal =
        "'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2','connect.decimal.precision':'5'}";
    String message =
        "{'schema':{'fields':[{'field':'after','fields':[{'field':'v',%s}]}]},'payload':{'op':'c','after':{'v':%s}}}"
            .formatted(schema.replace("DECIMAL", decimal), value);
    check(task("debezium-json", "debezium-json.schema-include", "true"), message, type, read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          tinyint(1)               | 1                    | BOOLEAN!        | true
          tinyint(1)               | 2                    | dirty           |
          tinyint(1) unsigned      | 200                  | SMALLINT!       | 200
          int(10) unsigned zerofill| 4294967295           | BIGINT!         | 4294967295
          int unsigned             | 1.5                  | dirty           |
          BIGINT UNSIGNED          | 18446744073709551615 | DECIMAL(20, 0)! | 18446744073709551615
          decimal(40, 2)           | 1.50                 | STRING!         | 1.50
          double precision(10,7)   | 1.000111             | DOUBLE!         | 1.000111
          date                     | 0000-00-00           | dirty           |
          datetime                 | 0000-00-00 00:00:00  | dirty           |
          time                     | 838:59:59            | STRING          | 838:59:59
          time(6)                  | 10:13:23.000001      | STRING          | 10:13:23.000001
          timestamp                | 2023-07-01 12:00:00  | TIMESTAMP_LTZ(0)! | 2023-07-01 10:00:00+00:00
          timestamp                | 2023-10-29 02:30:00  | dirty           |
          bit(12)                  | 258                  | BYTES!          | x'0102'
          varbinary(2)             | \\u0000ÿ             | VARBINARY(2)!   | x'00ff'
          blob                     | 語                   | dirty           |
          enum(´a,b´,´It´´s´)      | 2                    | STRING!         | It's
          enum(´a´)                | 2                    | dirty           |
          set(´a´,´b´,´c´)         | 5                    | STRING!         | a,c
          """)
  void mySqlTypesAreReadExactly(String mysql, String value, String type, String read) {
    Decoding canal =
        task(
            "canal-json",
            TYPING,
            "MYSQL_TYPE",
            "canal-json.mysql.treat-mysql-timestamp-as-datetime-enabled",
            "false");
    check(
        canal,
        "{'type':'INSERT','mysqlType':{'v':'%s'},'data':[{'v':'%s'}]}".formatted(mysql, value),
        type,
        read);
  }

  private static void check(Decoding changes, String message, String type, String read) {
    if (type.equals("dirty")) {
      assertThat(changes.dirt(message)).contains("for `v`");
    } else {
      assertThat(changes.rows(message)).containsExactly("+I v=" + read);
      assertThat(changes.columns()).containsExactly("v " + type);
      assertThat(changes.resumed().rows(message)).containsExactly("+I v=" + read);
    }
  }

  @Test
  void canalOverlaysOldValuesAndFiltersTables() {
    String update =
        "{'type':'UPDATE','database':'d','table':'%s','pkNames':['id'],'sqlType':{'id':4,'p':3},"
            + "'data':[{'id':'1','p':'2'},{'id':'3','p':'4'}],'old':[{'p':null},{'id':'2'}]}";
    Decoding canal = task("canal-json", "canal-json.table.include", "t\\d");
    assertThat(canal.rows(update.formatted("t1")))
        .containsExactly("-U id=1", "+U id=1 p=2", "-U id=2 p=4", "+U id=3 p=4");
    assertThat(canal.rows(update.formatted("t12"))).isEmpty();
    assertThat(canal.rows("{'isDdl':true,'type':'ALTER','database':'d','table':'t2'}")).isEmpty();
    assertThat(canal.dirt("{'type':'INSERT','table':'t2','data':null}")).contains("`data`");
    assertThat(canal.columns()).containsExactly("id STRING", "p STRING");
    assertThat(canal.table().schema().primaryKey()).containsExactly("id");

    Decoding typed = task("canal-json", TYPING, "SQL_TYPE");
    typed.rows(update.formatted("t"));
    assertThat(typed.columns()).containsExactly("id INT!", "p DECIMAL(38, 18)!");
    Decoding text =
        task(
            "canal-json",
            TYPING,
            "SQL_TYPE",
            "canal-json.infer-schema.primitive-as-string",
            "true");
    text.rows(update.formatted("t"));
    assertThat(text.columns()).containsExactly("id STRING", "p STRING");
  }
}
