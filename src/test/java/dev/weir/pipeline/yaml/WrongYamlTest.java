package dev.weir.pipeline.yaml;

import static dev.weir.pipeline.yaml.PipelineYamlTest.FULL;
import static dev.weir.pipeline.yaml.PipelineYamlTest.SMALLEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongYamlTest {
  private static YamlException fault(String text) {
    return PipelineYaml.check(text).orElseThrow();
  }

  /** Lines are inserted after the given one of the smallest pipeline; ¶ breaks a line. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          5 => ~  scan.startup.mod: x~              => 6 => Unknown key 'scan.startup.mod' under `source`. Did you mean `scan.startup.mode`?
          5 => ~  Topic: x~                         => 6 => Did you mean `topic`?
          5 => ~  bootstrap.servers: x~             => 6 => Did you mean `properties.bootstrap.servers`?
          5 => ~  propertes.client.id: x~           => 6 => Did you mean `properties.client.id`?
          5 => ~  parallelism: 2~                   => 6 => It belongs under `pipeline`.
          5 => ~  startupMode: latest~              => 6 => It belongs to a source of type sls.
          5 => ~  canal-json.table.include: x~      => 6 => belongs to the format canal-json
          5 => ~  scan.startup.mode: earliest~      => 6 => 'scan.startup.mode'
          5 => ~  metadata.list: ofset~             => 6 => offset
          5 => ~  ingestion.ignore-errors: maybe~   => 6 => must be true or false, not 'maybe'
          5 => ~  ingestion.error-tolerance.max-count: -2~ => 6 => a whole number from -1 up
          5 => ~  topic: again~                     => 6 => 'topic' is given twice: also on line 4.
          5 => ~  value:¶    format: json~          => 7 => 'value.format' is given twice
          5 => ~  key.format:~                      => 6 => 'key.format' has no value.
          5 => ~  key.format:json~                  => 6 => a colon and then a space
          5 => ~\tkey.format: json~                 => 6 => indented with a tab
          5 => ~\u00a0\u00a0key.format: json~       => 6 => indented with a special space
          5 => ~  name:\u00a0x~                      => 6 => followed by a special space
          0 => ~```yaml~                            => 1 => belong to Markdown
          5 => ~   key.format: json~                => 6 => Check the indentation
          5 => ~  name: 'open~                      => 6 => A quote is not closed.
          5 => ~  name: !secret~                    => 6 => begins with ! in quotes
          5 => ~  name: \u0001~                     => 6 => U+0001
          5 => ~  route:¶    - source-table: a~     => 6 => `route` begins a block
          8 => ~  table.property.bucket: 2~         => 9 => Did you mean `table.properties.bucket`?
          8 => ~  catalog.properties.metastore: hive~ => 9 => 'catalog.properties.metastore' must be filesystem or rest
          8 => ~  table.properties.s3.secret-key: x~ => 9 => cannot hold a secret
          8 => ~  partition.key: day~               => 9 => like db.orders:day
          8 => ~  partition.key: ods.orders:day~    => 9 => Did you mean `default.orders`?
          8 => ~  exclude.schema.changes: [ad.column]~ => 9 => Did you mean `add.column`?
          8 => ~routes: []~                         => 9 => Did you mean `route`?
          8 => ~---¶sink: x~                        => 10 => A file holds one pipeline
          8 => ~route:¶  - source-table: orders~    => 10 => 'sink-table' is missing under `route`.
          8 => ~route:¶  - source-table: order¶    sink-table: a.b~ => 10 => Did you mean `orders`?
          8 => ~route:¶  - source-table: orders¶    sink-table: a.<>~ => 11 => replace-symbol
          8 => ~transform:¶  - source-table: kafka.orders~ => 10 => Did you mean `orders`?
          8 => ~transform:¶  - source-table: .*~    => 10 => for any name
          8 => ~transform:¶  - source-table: orders¶    projection: *, a~ => 11 => begins with \\* instead
          8 => ~transform:¶  - source-table: orders¶    filter: `a` > 1~ => 11 => in single quotes
          8 => ~transform:¶  - source-table: orders¶    filter: a >> 1~ => 11 => 'filter': The expression `a >> 1` has a syntax error
          8 => ~transform:¶  - source-table: orders¶    primary-key: a~ => 11 => Did you mean `primary-keys`?
          8 => ~transform:¶  - source-table: orders¶    table-options: a=b,c~ => 11 => table-options.delimiter
          8 => ~pipeline:¶  parallelism: 0~         => 10 => from 1 to 32
          8 => ~pipeline:¶  local-time-zone: Asia/Tokio~ => 10 => Did you mean `Asia/Tokyo`?
          8 => ~pipeline:¶  schema.change.behavior: evolv~ => 10 => Did you mean `evolve`?
          8 => ~pipeline:¶  execution.runtime-mode: BATCH~ => 10 => scan.bounded.mode
          8 => ~pipeline:¶  execution.checkpointing.interval: 0~ => 10 => from 10 ms
          8 => ~pipeline:¶  ingestion.ignore-errors: true~ => 10 => It belongs under `source`.
          8 => ~pipeline:¶  dirty-data.collector:¶    type: kafka~ => 11 => must be logger
          8 => ~pipeline:¶  dirty-data.collector: logger~ => 10 => takes a `type`
          8 => ~pipeline:¶  model:¶    - name: x~   => 10 => calls no AI models
          8 => ~pipeline:¶  user-defined-function:¶    - name: f¶      classpath: no.Such~ => 12 => lib folder
          8 => ~pipeline:¶  user-defined-function:¶    - name: f¶      classpath: java.lang.String~ => 12 => ScalarFunction
          """)
  void namesTheLineAndTheFix(int after, String inserted, int line, String message) {
    List<String> lines = new ArrayList<>(SMALLEST.lines().toList());
    lines.add(after, inserted.replace('¶', '\n'));

    assertThat(fault(String.join("\n", lines)))
        .hasMessageStartingWith("Line " + line + ": ")
        .hasMessageContaining(message);
  }

  @Test
  void namesWhatIsMissing() {
    assertThat(fault("# nothing\n")).hasMessageContaining("The pipeline is empty");
    assertThat(fault("SELECT 1")).hasMessageContaining("Expected lines of `key: value`");
    assertThat(fault(SMALLEST.substring(0, SMALLEST.indexOf("sink"))))
        .hasMessageContaining("'sink' is missing");
    assertThat(fault(SMALLEST.replace("type: kafka", "typ: kafka")))
        .hasMessageContainingAll("Line 2", "Did you mean `type`?");
    assertThat(fault(SMALLEST.replace("kafka", "mysql")))
        .hasMessageContaining("must be kafka or sls");
    assertThat(fault(SMALLEST.replace("  topic: orders\n", "")))
        .hasMessageContainingAll("Line 1", "'topic'");
  }

  @Test
  void theRangeCountsCharsAsAnEditorDoes() {
    String text = "\uFEFF# 🛒🛒\r\n" + SMALLEST.replace("topic", "topik");

    YamlException fault = fault(text);

    assertThat(text.substring(fault.start(), fault.end())).isEqualTo("topik");
  }

  @Test
  void refusesTextsThatWouldGrowWithoutEnd() {
    var bomb = new StringBuilder("source:\n  a0: &a0 {x: 1, y: 1}\n");
    for (int i = 1; i < 18; i++) {
      bomb.append("  a%1$d: &a%1$d {p: *a%2$d, q: *a%2$d, r: *a%2$d}\n".formatted(i, i - 1));
    }

    assertThat(fault(bomb.toString())).hasMessageContaining("20,000 keys and values");
    assertThat(fault("source: &loop\n  again: *loop")).hasMessageContaining("20 levels");
    assertThat(fault("source: " + "[".repeat(500_000))).hasMessageContaining("20 levels");
  }

  @Property(seed = "4", tries = 400)
  void aDamagedFileIsReadOrRefusedAtAPlaceInIt(
      @ForAll @Size(min = 1, max = 4) List<@IntRange(max = 1_000_000) Integer> edits) {
    String marks = "\n\t :-#'\"`[]{},&*!|>\\$.(;=?%";
    var damaged = new StringBuilder(FULL);
    for (int edit : edits) {
      int at = edit % damaged.length();
      int mark = edit / damaged.length() % (marks.length() + 5);
      if (mark < marks.length()) {
        damaged.insert(at, marks.charAt(mark));
      } else {
        damaged.delete(at, at + mark - marks.length() + 1);
      }
    }
    String text = damaged.toString();

    assertThat(PipelineYaml.withoutSecrets(text)).isEqualTo(text);
    PipelineYaml.check(text)
        .ifPresent(
            fault -> {
              assertThat(fault.end()).isBetween(fault.start(), text.length());
              assertThat(fault.line())
                  .isEqualTo((text.substring(0, fault.start()) + ".").lines().count());
            });
  }
}
