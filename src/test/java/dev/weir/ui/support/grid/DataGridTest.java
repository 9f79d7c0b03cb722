package dev.weir.ui.support.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.result.ResultColumn;
import dev.weir.result.ResultRow;
import dev.weir.result.ValueText;
import dev.weir.testing.FxTest;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;

class DataGridTest extends FxTest {
  @Test
  void theKeyboardReachesEveryCellOfAHugeGridAndScreenReadersFollow() {
    List<ResultColumn> columns =
        IntStream.range(0, 1000)
            .mapToObj(i -> new ResultColumn("c" + i, new BigIntType()))
            .toList();
    var row = new ResultRow(RowKind.INSERT, Collections.nCopies(1000, Long.MAX_VALUE));
    DataGrid grid = show(DataGrid::new);
    interact(
        () -> {
          grid.setColumns(columns);
          grid.setRows(Collections.nCopies(1_000_000, row));
          grid.requestFocus();
        });
    push(KeyCode.DOWN).push(KeyCode.SHORTCUT, KeyCode.END).push(KeyCode.SHIFT, KeyCode.UP);
    eventually(
        () -> {
          assertThat(grid.selectedRange()).isEqualTo(new GridRange(999_998, 1_000_000, 999, 1000));
          assertThat(grid.getAccessibleText()).isEqualTo("Row 999,999, c999: " + Long.MAX_VALUE);
          Point2D last = grid.centreOf(new GridCell(999_999, 999));
          assertThat(grid.getLayoutBounds().contains(last)).as("%s is in view", last).isTrue();
        });

    interact(() -> grid.setRows(List.of(row)));
    assertThat(grid.selectedRange()).isEqualTo(new GridRange(0, 1, 999, 1000));
  }

  @Test
  void whatDoesNotFitIsVisiblyShortened() {
    var text = new ValueText(ZoneOffset.UTC);
    assertThat(CellText.of("abcde", text, 5)).isEqualTo("abcde");
    assertThat(CellText.of("a\nbcde", text, 5)).isEqualTo("a↵bc…");
    assertThat(CellText.of("订单号", text, 5)).isEqualTo("订单…");
    assertThat(CellText.of(new byte[1 << 20], text, 5)).isEqualTo("x'00…");
    assertThat(CellText.of(new int[1 << 20], text, 5)).isEqualTo("[0,0…");
  }
}
