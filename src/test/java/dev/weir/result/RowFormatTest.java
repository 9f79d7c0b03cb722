package dev.weir.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowFormatTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");
  private static final OutputOptions PLAIN = new OutputOptions(ZONE, false, false);
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("op", VarCharType.STRING_TYPE), new ResultColumn("n", new BigIntType()));

  @TempDir Path dir;
  private List<String> notices;

  private static ResultRow row(Object... values) {
    return new ResultRow(RowKind.INSERT, Arrays.asList(values));
  }

  private String write(RowFormat format, OutputOptions options, ResultRow... rows)
      throws IOException {
    var out = new ByteArrayOutputStream();
    RowWriter writer = format.open(out, COLUMNS, options);
    for (ResultRow row : rows) {
      writer.write(row);
    }
    notices = writer.finish();
    return out.toString(UTF_8);
  }

  @Test
  void valuesKeepEveryDigit() {
    Row nested = Row.withNames();
    nested.setField("a", new Object[] {1, null, Map.of("k", Double.NaN)});
    assertThat(
            Stream.of(
                    9007199254740993L,
                    new BigDecimal("1E+3"),
                    new BigDecimal("100.000"),
                    2.0E-3,
                    Double.valueOf("2e23"),
                    1.0E10,
                    1.0E-5,
                    0.1f,
                    "user-7".getBytes(UTF_8),
                    "x'00'".getBytes(UTF_8),
                    new byte[] {0, -1},
                    Instant.parse("2025-03-01T06:30:00.050Z"),
                    LocalDateTime.parse("2025-03-01T06:30:00.000000007"),
                    nested)
                .map(new ValueText(ZONE)::of))
        .containsExactly(
            "9007199254740993",
            "1000",
            "100.000",
            "0.002",
            "2.0E23",
            "10000000000.0",
            "0.00001",
            "0.1",
            "user-7",
            "x'7827303027'",
            "x'00ff'",
            "2025-03-01 12:00:00.050+05:30",
            "2025-03-01 06:30:00.000000007",
            "{\"a\":[1,null,{\"k\":\"NaN\"}]}");
  }

  @Test
  void csvKeepsTextAsTextAndNullApartFromEmpty() throws IOException {
    ResultRow[] rows = {row("=1+1", -5L), row("-5.5", null), row("", 1L), row("a,\"b\"\n", 2L)};
    assertThat(write(RowFormat.CSV, PLAIN, rows))
        .isEqualTo("op,n\n'=1+1,-5\n-5.5,\n\"\",1\n\"a,\"\"b\"\"\n\",2\n");
    assertThat(notices).singleElement().asString().contains("1 value");
    assertThat(write(RowFormat.TSV, new OutputOptions(ZONE, true, false), rows))
        .startsWith("op\tn\n=1+1\t-5\n");
    assertThat(notices).isEmpty();
  }

  @Test
  void jsonStaysValid() throws IOException {
    ResultRow[] rows = {row("😀\n", Double.NEGATIVE_INFINITY), row(null, 9007199254740993L)};
    String first = "{\"op\":\"😀\\n\",\"n\":\"-Infinity\"}";
    String second = "{\"op\":null,\"n\":9007199254740993}";
    assertThat(write(RowFormat.JSONL, PLAIN, rows)).isEqualTo(first + "\n" + second + "\n");
    assertThat(write(RowFormat.JSON, PLAIN, rows))
        .isEqualTo("[\n  " + first + ",\n  " + second + "\n]\n");
    assertThat(write(RowFormat.JSON, PLAIN)).isEqualTo("[]\n");
  }

  @Test
  void changeKindsGetAColumnOfTheirOwn() throws IOException {
    var retraction = new ResultRow(RowKind.UPDATE_BEFORE, List.of("a", 1L));
    assertThat(write(RowFormat.JSONL, new OutputOptions(ZONE, false, true), retraction))
        .isEqualTo("{\"_op\":\"-U\",\"op\":\"a\",\"n\":1}\n");
  }

  @Test
  void tablesLineUpAndShowControlCharacters() throws IOException {
    assertThat(write(RowFormat.TABLE, PLAIN, row("订单", 1L), row("a\nb", null)))
        .isEqualTo(
            """
            +------+--------+
            | op   |      n |
            +------+--------+
            | 订单 |      1 |
            | a\\nb | <NULL> |
            +------+--------+
            """);
    assertThat(write(RowFormat.MARKDOWN, PLAIN, row("a_b|*c*\n", null)))
        .isEqualTo("| op | n |\n| --- | ---: |\n| a_b\\|\\*c\\*<br> | *NULL* |\n");
  }

  @Test
  void workbooksLoseNothingSilently() throws IOException {
    Path file = dir.resolve("result.xlsx");
    try (var out = Files.newOutputStream(file)) {
      var writer = new XlsxWriter(out, COLUMNS, new ValueText(ZONE), 3);
      writer.write(row(" =1+1", 9007199254740993L));
      writer.write(row("\1_x0041_", 123456789012345L));
      writer.write(row("x".repeat(40_000), null));
      notices = writer.finish();
    }
    try (var zip = new ZipFile(file.toFile())) {
      assertThat(sheet(zip, 1))
          .contains("<t xml:space=\"preserve\"> =1+1</t>", ">9007199254740993</t>")
          .contains("_x0001__x005F_x0041_", "<v>123456789012345</v>")
          .doesNotContain("<f>");
      assertThat(sheet(zip, 2)).contains(">op</t>", "[cut]</t>");
    }
    assertThat(String.join(" ", notices))
        .contains("2 sheets", "column op, row 2 of sheet Result 2");
  }

  private static String sheet(ZipFile zip, int number) throws IOException {
    var entry = zip.getEntry("xl/worksheets/sheet" + number + ".xml");
    return new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
  }

  @Test
  void spooledRowsComeBackAsTheyWere() throws IOException {
    ResultRow row =
        row(
            null,
            "é".repeat(300),
            1L,
            2,
            0.5,
            true,
            new BigDecimal("-1.50"),
            Instant.ofEpochSecond(-1, 5),
            LocalDateTime.parse("1960-01-01T00:00:00.5"),
            LocalDate.EPOCH,
            Row.of(1, "a"));
    List<ResultRow> rows = Collections.nCopies(3000, row);
    List<ResultRow> replayed = new ArrayList<>();
    try (var spooled = new SpooledResult(dir, new ValueText(ZONE), 10)) {
      spooled.add(rows);
      assertThat(spooled.snapshot().size()).isEqualTo(10);
      spooled.replay(replayed::add);
    }
    assertThat(replayed).isEqualTo(rows);
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void aRestartVoidsSpooledOutput() throws IOException {
    var out = new ByteArrayOutputStream();
    try (var spooled = new SpooledOutput(dir, RowFormat.CSV, PLAIN)) {
      spooled.columns(COLUMNS);
      spooled.rows(Collections.nCopies(200_000, row("void", 1L)));
      spooled.columns(COLUMNS);
      spooled.rows(Collections.nCopies(200_000, row("final", 2L)));
      spooled.deliver(out);
    }
    assertThat(out.toString(UTF_8)).isEqualTo("op,n\n" + "final,2\n".repeat(200_000));
    assertThat(dir).isEmptyDirectory();
  }
}
