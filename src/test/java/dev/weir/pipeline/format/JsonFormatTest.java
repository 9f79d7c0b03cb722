package dev.weir.pipeline.format;

import static dev.weir.pipeline.format.Decoding.sample;
import static dev.weir.pipeline.format.Decoding.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.format.learn.Tables;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Shape;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFormatTest {
  private static final String FLATTEN = "json.infer-schema.flatten-nested-columns.enable";
  private static final String FIXED = "json.infer-schema.fixed-types";
  private static final String DDLS = "scan.value.initial-schemas.ddls";
  private static final String ID = "json.decode.parser-table-id.fields";
  private static final String STRATEGY = "schema.inference.strategy";

  @Test
  void columnsFollowTheMessagesAndATableKeepsItsInstanceUntilItChanges() {
    Decoding json = task("json");
    assertThat(json.rows("ignored", "\uFEFF{'id':1,'note':null,'timestamp':'2024-05-23 10:20:56'}"))
        .containsExactly("+I id=1 timestamp=2024-05-23 10:20:56");
    assertThat(json.columns())
        .containsExactly("id BIGINT", "note STRING?", "timestamp TIMESTAMP(3)");
    SourceTable first = json.table();
    json.rows("{'id':123456}");
    assertThat(json.table()).isSameAs(first);

    assertThat(json.rows("[{'id':1.5,'note':7},{'tags':[1, 2]}]"))
        .containsExactly("+I id=1.5 note=7", "+I tags=[1,2]");
    assertThat(json.columns())
        .containsExactly("id DOUBLE", "note BIGINT", "timestamp TIMESTAMP(3)", "tags STRING");
    assertThat(json.table().changes()).isFalse();
    assertThat(json.resumed().table()).isEqualTo(json.table());
  }

  @Test
  void emptyValuesAreNoRowsAndOtherValuesAreDirty() {
    Decoding json = task("json");
    assertThat(json.rows(null)).isEmpty();
    assertThat(json.rows("")).isEmpty();
    assertThat(json.rows("[]")).isEmpty();
    assertThat(json.dirt("{'a':1} x")).isEqualTo("is not valid JSON");
    assertThat(json.dirt("null")).isEqualTo("is the word null, not a JSON object");
    assertThat(json.dirt("[{'a':1},2]")).contains("something other than objects");
    assertThat(json.dirt("\0\0\0\0\7{}")).contains("schema id 7");
    assertThat(json.decoder.tables()).isEmpty();
  }

  @Test
  void aDirtyMessageTeachesNothingEvenThroughItsGoodRows() {
    Decoding json = task("json", FIXED, "id INT, name VARCHAR(3)", ID, "t");
    json.rows("{'t':'a','id':'1','n':1}");
    assertThat(json.dirt("[{'t':'a','n':'x','new':1},{'t':'b'},{'t':'a','name':'long'}]"))
        .isEqualTo("has \"long\" for `name`, which is VARCHAR(3)");
    assertThat(json.dirt("{'t':'a','n':0.5,'id':1.5}")).contains("1.5 for `id`");
    assertThat(json.rows("{'t':'a','n':22}")).containsExactly("+I t=a n=22");
    assertThat(json.columns())
        .containsExactly("t STRING", "id INT!", "n BIGINT", "name VARCHAR(3)!");
  }

  @Test
  void keysAddColumnsUnderTheirPrefix() {
    Decoding json =
        task(
            "json",
            "key.format",
            "json",
            "key.fields-prefix",
            "key_",
            "value.fields-prefix",
            "val_",
            FIXED,
            "price DECIMAL(5,2), key_id INT");
    assertThat(json.rows("{'id':1,'name':'a'}", "{'id':2,'price':3}"))
        .containsExactly("+I key_id=1 key_name=a val_id=2 val_price=3.00");
    assertThat(json.rows("{'id':4}")).containsExactly("+I val_id=4");
    assertThat(json.dirt("user-7", "{'id':5}")).contains("key that is not a JSON object");
  }

  @Test
  void aNameInBothKeyAndValueIsRefused() {
    assertThatThrownBy(() -> sample("json", "key.format", "json").rows("{'id':1}", "{'id':2}"))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("`id` in both key and value");
    assertThat(task("json", "key.format", "json").dirt("{'id':1}", "{'id':2}"))
        .contains("'key.fields-prefix'");
    assertThat(
            task("json", "key.format", "json", "value.fields-prefix", "v_")
                .rows("{'id':1}", "{'id':2}"))
        .containsExactly("+I id=1 v_id=2");
  }

  @Test
  void fieldsNameTheTable() {
    Decoding json = task("json", ID, "db, table");
    json.rows("[{'db':'a','table':'b.c'},{'db':'a','table':7}]");
    assertThat(json.tableNames()).containsExactly("[a, b.c]", "[a, 7]");
    for (String table : List.of("null", "''", "'../x'", "'a/b'", "'a\\\\b'", "{}")) {
      assertThat(json.dirt("{'db':'a','table':" + table + "}")).contains("`table`");
    }
  }

  @Test
  void clashingPathsHaveTheSameNamesInWhicheverOrderTasksMeetThem() {
    Decoding sample = sample("json", FLATTEN, "true");
    assertThat(sample.rows("{'a.b':1,'a':{'b':2},'host.name':3}"))
        .containsExactly("+I a.b_2=1 a.b=2 host.name=3");
    Decoding one = sample.resumed();
    Decoding other = sample.resumed();
    String literal = "{'x.y':1}";
    String nested = "{'x':{'y':2},'host':{'name':4}}";
    List<String> literalFirst = one.rows(literal);
    List<String> nestedFirst = other.rows(nested);
    assertThat(literalFirst).containsExactly("+I \"x.y\"=1");
    assertThat(nestedFirst).singleElement().asString().matches("\\+I x.y=2 host.name_\\d{4}=4");
    for (Decoding task : List.of(one.resumed(other), other.resumed(one), one, other)) {
      assertThat(task.rows(literal)).isEqualTo(literalFirst);
      assertThat(task.rows(nested)).isEqualTo(nestedFirst);
    }
  }

  @Test
  void aStaticTableKeepsItsFirstColumnsAndCountsWhatItLeavesOut() {
    Decoding sample = sample("json", STRATEGY, "static", FLATTEN, "true");
    sample.rows("{'id':1,'note':null,'in':null}");
    sample.rows("{'id':2,'in':{'a':true}}");
    Decoding json = sample.resumed();
    assertThat(json.rows("{'id':3,'note':4.50,'absent':null}"))
        .containsExactly("+I id=3 note=4.50");
    assertThat(json.decoder.trimmedMessages()).isZero();
    json.rows("[{'new':1},{'new':1}]");
    json.rows("{'new':1}");
    json.rows("{'in':{'b':1}}");
    assertThat(json.dirt("{'id':1.5,'new':1}")).isEqualTo("has 1.5 for `id`, which is BIGINT");
    assertThat(json.decoder.trimmedMessages()).isEqualTo(3);
    assertThat(json.columns()).containsExactly("id BIGINT", "note STRING!", "in.a BOOLEAN");
  }

  @Test
  void aStaticTableThatTheSampleLackedStartsFromItsFirstMessage() {
    Decoding json = task("json", STRATEGY, "static");
    json.rows("{'a':1}");
    assertThat(json.rows("{'a':2,'b':3}")).containsExactly("+I a=2");
  }

  @Test
  void initialTypesHoldWhileValuesFitAndThenWiden() {
    String ddls =
        "CREATE TABLE db1.t1 (id INT, name VARCHAR(3) COMMENT 'x', p DECIMAL(4, 1), PRIMARY KEY (id) NOT ENFORCED);";
    Decoding json = task("json", ID, "db,t", DDLS, ddls);
    assertThat(json.columns()).containsExactly("id INT!", "name VARCHAR(3)!", "p DECIMAL(4, 1)!");
    assertThat(json.table().schema().primaryKey()).containsExactly("id");
    assertThat(json.rows("{'db':'db1','t':'t1','name':12,'id':'7'}"))
        .containsExactly("+I id=7 name=12 db=db1 t=t1");
    assertThat(json.rows("{'db':'db1','t':'t1','name':'2024-01-01','id':30000000000,'p':0.25}"))
        .containsExactly("+I id=30000000000 name=2024-01-01 p=0.25 db=db1 t=t1");
    assertThat(json.resumed().columns()).startsWith("id BIGINT!", "name STRING!", "p DOUBLE");
  }

  @Test
  void aColumnKeptAsTextKeepsItsSpelling() {
    Decoding json = task("json");
    json.rows("{'n':1.5}");
    assertThat(json.decoder.keepAsText(Decoding.TOPIC, "n")).isTrue();
    assertThat(json.decoder.keepAsText(Decoding.TOPIC, "n")).isFalse();
    assertThat(json.resumed().rows("{'n':1.50e0}")).containsExactly("+I n=1.50e0");
  }

  @Test
  void logsAreTextUnlessFixed() {
    Format format = Formats.ofLogs(Map.of("fixed-types", "status INT"));
    Decoding logs = new Decoding(format, format.sampling());
    assertThat(logs.rows("{'at':'2024-01-01T10:00:00Z','status':'200'}"))
        .containsExactly("+I at=2024-01-01T10:00:00Z status=200");
    assertThat(logs.columns()).containsExactly("at STRING", "status INT!");
  }

  @Test
  void tooManyColumnsOrTablesAreRefused() {
    String wide =
        IntStream.rangeClosed(0, Shape.MAX_COLUMNS)
            .mapToObj(i -> "'c" + i + "':1")
            .collect(Collectors.joining(",", "{", "}"));
    assertThat(task("json").dirt(wide)).isEqualTo("would give table logs more than 5,000 columns");
    Decoding json = task("json", ID, "t");
    IntStream.range(0, Tables.MAX_TABLES).forEach(i -> json.rows("{'t':" + i + "}"));
    assertThat(json.dirt("{'t':'more'}")).endsWith("at most 2,000 tables");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json.infer-schema.fixed-types      | id BIGNT
          json.infer-schema.fixed-types      | id MULTISET<INT>
          json.decode.parser-table-id.fields | a,b,c,d
          scan.value.initial-schemas.ddls    | CREATE TABLE t (id NUMBR)
          scan.value.initial-schemas.ddls    | CREATE TABLE t (id INT
          scan.value.initial-schemas.ddls    | CREATE TABLE t (id INT, PRIMARY KEY (x))
          key.format                         | avro
          schema.inference.strategy          | lazy
          canal-json.table.include           | a
          """)
  void aWrongOptionIsNamed(String option, String value) {
    assertThatThrownBy(() -> Decoding.format("json", option, value))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("'" + option + "'");
  }
}
