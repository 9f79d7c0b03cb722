package dev.weir.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.testing.TestSql.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true; null                                       | BOOLEAN
          null                                             | STRING
          9223372036854775807; -9223372036854775808        | BIGINT
          9223372036854775808                              | DECIMAL(38, 0)
          100000000000000000000000000000000000000          | STRING
          1; 2.5; 1e3; 2e23; 0.30000000000000004           | DOUBLE
          0.5; NaN; -Infinity                              | DOUBLE
          0.5; 9007199254740993                            | DECIMAL(38, 1)
          12345678901234567.891; 100.000                   | DECIMAL(38, 3)
          12345678901234567.891; NaN                       | STRING
          1e400                                            | STRING
          1; '2'                                           | STRING
          1; true                                          | STRING
          '12:00:01'                                       | STRING
          '2024-02-29'                                     | DATE
          '2023-02-29'                                     | STRING
          '2024-02-29'; '2023-01-01 12:00:01'              | TIMESTAMP(3)
          '2023-01-01T12:00:01.1234'                       | TIMESTAMP(6)
          '2023-01-01 12:00:01.1234567'                    | TIMESTAMP(9)
          '2023-01-01 12:00:01.1234567890'                 | STRING
          '2023-01-01T12:00:01Z'; '2023-01-01 12:00:01+02' | TIMESTAMP_LTZ(3)
          '2023-01-01T12:00:01Z'; '2023-01-01T12:00:01'    | STRING
          [1]; {'a':1}                                     | STRING
          """)
  void inferredType(String values, String type) {
    String[] messages =
        Arrays.stream(values.split("; ")).map(v -> "{'x':" + v + "}").toArray(String[]::new);

    assertThat(layout("", false, messages).columns().get(0).type().asSummaryString())
        .isEqualTo(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INT              | '42'                     | 42
          INT              | 4.0                      | 4
          INT              | 2.6                      |
          INT              | 3000000000               |
          INT              | true                     |
          INT              | '1e999999999'            |
          DECIMAL(10, 2)   | 9.5                      | 9.50
          DECIMAL(10, 2)   | 9.505                    |
          DECIMAL(3, 2)    | 10                       |
          FLOAT            | 3.140000104904175        | 3.14
          FLOAT            | 16777217                 |
          DOUBLE           | 'NaN'                    | NaN
          DOUBLE           | 9007199254740993         |
          BOOLEAN          | 'true'                   | true
          BOOLEAN          | 'yes'                    |
          BOOLEAN          | 0                        |
          VARCHAR(2)       | '日本'                   | 日本
          VARCHAR(2)       | 'abc'                    |
          STRING           | 1.50e+2                  | 1.50e+2
          TIME(0)          | '12:00:01'               | 12:00:01
          TIMESTAMP(0)     | '2023-01-01 12:00:01.5'  |
          TIMESTAMP(3)     | '2023-01-01T12:00:01Z'   |
          DATE             | '2023-01-01 12:00:01'    |
          BYTES            | 'aGk='                   | hi
          MAP<STRING, INT> | {'a':1}                  | {"a":1}
          INT NOT NULL     | null                     |
          """)
  void aDeclaredTypeHoldsAValueExactlyOrNotAtAll(String type, String value, String expected) {
    TableLayout layout =
        TableLayout.of(TopicShape.UNSEEN, Decoding.options("", false, false, "x " + type));

    Decoding decoding =
        Decoding.of(
            Decoding.messages("{'x':" + value + "}"), layout, layout.columns().subList(0, 1));

    assertThat(decoding.rows().stream().map(Result::text))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
    assertThat(decoding.misfits()).hasSize(expected == null ? 1 : 0);
  }

  @Test
  void clashingNamesAllGetColumns() {
    TableLayout layout =
        layout(
            "", true, "{'a.b':1,'a':{'b':2},'a.b_2':3,'offset':4,'Offset':5,'':6,'col':7}", "text");

    assertThat(names(layout))
        .containsExactly(
            "a.b_3",
            "a.b",
            "a.b_2",
            "offset_2",
            "Offset",
            "_",
            "col",
            "col_2",
            "partition",
            "offset",
            "timestamp");
  }

  @Test
  void aColumnKeepsItsNameWhenALaterFieldWantsIt() {
    TopicShape shape =
        Decoding.infer(Decoding.messages("{'a.b':1}"))
            .merge(Decoding.infer(Decoding.messages("{'a':{'b':2}}")));

    TableLayout layout = TableLayout.of(shape, Decoding.options("", true, false, ""));

    assertThat(layout.column("a.b").orElseThrow().path()).containsExactly("a.b");
    assertThat(layout.column("a.b_2").orElseThrow().path()).containsExactly("a", "b");
  }

  @Test
  void hugeDepthWidthAndNumbersAreReadWhole() {
    String deep = "{'a':".repeat(100_000) + "1" + "}".repeat(100_000);
    String wide =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "'f" + i + "':1")
            .collect(Collectors.joining(",", "{", "}"));
    String digits = "9".repeat(1_000_000);

    assertThat(onlyValue(layout("", true, deep), deep, Shape.MAX_DEPTH * 2 - 1).toString())
        .hasSize((100_000 - Shape.MAX_DEPTH) * 6 + 1);
    assertThat(onlyValue(layout("", false, "{'n':" + digits + "}"), "{'n':" + digits + "}", 1))
        .isEqualTo(digits);
    TableLayout layout = layout("", false, wide);
    assertThat(layout.columns()).hasSize(Shape.MAX_COLUMNS + 4);
    assertThat(
            Decoding.of(
                    Decoding.messages(wide), layout, List.of(layout.column("col").orElseThrow()))
                .rows())
        .containsExactly(List.of(wide.replace('\'', '"')));
  }

  @ParameterizedTest
  @CsvSource({"usgs-earthquakes.jsonl, 4, 30", "nginx-plus-status.jsonl, 15, 86"})
  void publicDataReadsLikeTheReference(String file, int fields, int leaves) throws IOException {
    Path path = Path.of("../shared/corpus/json", file);
    assumeTrue(Files.exists(path));
    List<Message> messages =
        Files.readAllLines(path).stream()
            .map(
                line ->
                    new Message(
                        0, 0, 0, null, ByteBuffer.wrap(line.getBytes(StandardCharsets.UTF_8))))
            .toList();
    TopicShape shape = Decoding.infer(messages);
    TableLayout flat = TableLayout.of(shape, Decoding.options("value_", true, false, ""));

    assertThat(shape.value().objects().fields()).hasSize(fields);
    assertThat(flat.columns()).hasSize(leaves + 3);
    assertThat(
            Decoding.of(messages, flat, flat.columns()).rows().stream()
                .map(row -> ReferenceDecoding.canonical(row.toArray())))
        .containsExactlyElementsOf(
            messages.stream()
                .flatMap(m -> ReferenceDecoding.rows(m, flat, flat.columns()).stream())
                .toList());
  }

  private static Object onlyValue(TableLayout layout, String message, int nameLength) {
    assertThat(layout.columns()).hasSize(4);
    assertThat(layout.columns().get(0).name()).hasSize(nameLength);
    return Decoding.of(Decoding.messages(message), layout, layout.columns()).rows().get(0).get(0);
  }

  private static TableLayout layout(String prefix, boolean flatten, String... values) {
    return TableLayout.of(
        Decoding.infer(Decoding.messages(values)), Decoding.options(prefix, flatten, false, ""));
  }

  private static List<String> names(TableLayout layout) {
    return layout.columns().stream().map(TableColumn::name).toList();
  }
}
