package dev.weir.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.problem.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowStoreTest {
  private static final ValueText TEXT = new ValueText(ZoneOffset.UTC);
  private final RowArranger arranger = new RowArranger(TEXT, new Cancellation());
  @TempDir Path dir;

  private static ResultRow row(RowKind kind, Object... values) {
    return new ResultRow(kind, Arrays.asList(values));
  }

  private static RowSet column(Object... values) {
    return RowSet.of(Stream.of(values).map(v -> row(RowKind.INSERT, v)).toList(), values.length);
  }

  private static List<Object> values(RowSet rows, int column) {
    return IntStream.range(0, rows.size()).mapToObj(i -> rows.row(i).values().get(column)).toList();
  }

  @Test
  void anUpdateKeepsItsPlaceAndALoneRetractionRemovesTheRow() {
    var live = new LiveResult(10, true);
    live.add(
        List.of(
            row(RowKind.INSERT, new byte[] {1}, 1L),
            row(RowKind.INSERT, "b", 1L),
            row(RowKind.INSERT, "c", 5L),
            row(RowKind.UPDATE_BEFORE, new byte[] {1}, 1L),
            row(RowKind.UPDATE_AFTER, new byte[] {1}, 2L),
            row(RowKind.UPDATE_BEFORE, "b", 1L)));
    assertThat(values(live.snapshot(), 1)).containsExactly(2L, 5L);
    assertThat(live.snapshot().total()).isEqualTo(2);
  }

  @Test
  void anyChangelogEndsInTheRowsThatItDescribes() {
    var random = new Random(7);
    var live = new LiveResult(10_000, true);
    List<Object> expected = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      Integer value = random.nextInt(20);
      if (random.nextBoolean() && expected.remove(value)) {
        live.add(List.of(row(i % 3 == 0 ? RowKind.DELETE : RowKind.UPDATE_BEFORE, value)));
      } else {
        expected.add(value);
        live.add(List.of(row(i % 3 == 0 ? RowKind.INSERT : RowKind.UPDATE_AFTER, value)));
      }
    }
    assertThat(values(live.snapshot(), 0)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void aTailKeepsTheNewestRowsAndCountsThemAll() {
    var live = new LiveResult(3, false);
    live.add(IntStream.range(0, 100).mapToObj(i -> row(RowKind.INSERT, i)).toList());
    assertThat(values(live.snapshot(), 0)).containsExactly(97, 98, 99);
    assertThat(live.snapshot().total()).isEqualTo(100);
  }

  @Test
  void aLargeRowHasAShortPreviewAndStaysWhole() {
    String blob = "x".repeat(3_000_000);
    try (var spooled = new SpooledResult(dir, TEXT, 10)) {
      spooled.add(List.of(row(RowKind.INSERT, 1L, blob), row(RowKind.INSERT, 2L, null)));
      RowSet rows = spooled.snapshot();
      assertThat((String) rows.preview(0).values().get(1)).hasSizeLessThan(300);
      assertThat(values(rows, 1).equals(Arrays.asList(blob, null))).isTrue();
    }
  }

  @Test
  void sortsByWholeValuesWithNullLast() {
    RowSet ids = column(9007199254740993L, null, 10L, 9007199254740992L, 9L);
    assertThat(values(arranger.sort(ids, 0, false), 0))
        .containsExactly(9L, 10L, 9007199254740992L, 9007199254740993L, null);
    String same = "a".repeat(500);
    assertThat(values(arranger.sort(column(null, same + 1, same + 3, same + 2), 0, true), 0))
        .containsExactly(same + 3, same + 2, same + 1, null);
  }

  @Test
  void filtersByPlainTextInAnyCase() {
    assertThat(values(arranger.filter(column("É.x", "éax", null, 5), "é."), 0))
        .containsExactly("É.x");
  }

  @Test
  void aFailedWriteLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(dir.resolve("rows.csv"), "old");
    assertThatThrownBy(
            () ->
                FileReplacement.replace(
                    file,
                    out -> {
                      out.write('n');
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContainingAll("rows.csv", "No space left");
    assertThat(file).hasContent("old");
    assertThat(dir.toFile().list()).containsExactly("rows.csv");
  }
}
