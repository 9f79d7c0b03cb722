package dev.weir.ui.explorer;

import dev.weir.catalog.evidence.ColumnEvidence;
import dev.weir.catalog.evidence.Distribution;
import dev.weir.result.ValueText;
import dev.weir.sql.Quoting;
import dev.weir.ui.support.Clipboards;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;

/** Sets up the table of a topic's columns. */
final class SchemaTable {
  private static final int WIDEST_NAME = 34;
  private static final int BADGE_CHARACTERS = 6;

  private SchemaTable() {}

  static void setUp(TableView<SchemaModel.Line> table, Supplier<ValueText> text) {
    Tables.setUp(table, line -> Clipboards.put(Quoting.nameIfNeeded(line.evidence().name())));
    var names = Tables.add(table, "column", 140, "code", () -> badged(SchemaTable::fillName));
    Tables.add(table, "column.type", 150, "code type", () -> badged(SchemaTable::fillType));
    Tables.text(table, "column.present", 80, "number", SchemaTable::present);
    Tables.text(table, "column.seen", 104, "muted", line -> EvidenceText.seen(line.evidence()));
    table
        .getItems()
        .subscribe(
            () -> {
              int longest = table.getItems().stream().mapToInt(SchemaTable::room).max().orElse(0);

              Tables.makeRoom(names, Math.min(WIDEST_NAME, longest));
            });
    Tables.add(table, "column.values", 240, "code", () -> values(text));
  }

  private static int room(SchemaModel.Line line) {
    return line.evidence().name().length() + (line.isNew() ? BADGE_CHARACTERS : 0);
  }

  private static String present(SchemaModel.Line line) {
    return Words.percent(line.evidence().present());
  }

  /** The filler returns the key of the cell's badge, or nothing. */
  private static TableCell<SchemaModel.Line, SchemaModel.Line> badged(
      BiFunction<Labeled, SchemaModel.Line, Optional<String>> filler) {
    Label badge = new Label();
    badge.setMinWidth(Region.USE_PREF_SIZE);
    var cell =
        new Tables.RowCell<SchemaModel.Line>(
            (target, line) -> {
              Optional<String> kind = filler.apply(target, line);
              target.setGraphic(kind.isPresent() ? badge : null);
              kind.ifPresent(
                  key -> {
                    badge.setText(Words.get("badge." + key));
                    badge.getStyleClass().setAll("label", "badge", key);
                  });
            });
    cell.setContentDisplay(ContentDisplay.RIGHT);
    return cell;
  }

  private static Optional<String> fillName(Labeled cell, SchemaModel.Line line) {
    cell.setText(line.evidence().name());
    return line.isNew() ? Optional.of("new") : Optional.empty();
  }

  private static Optional<String> fillType(Labeled cell, SchemaModel.Line line) {
    ColumnEvidence column = line.evidence();
    cell.setText(column.type());
    if (column.column().declared()) {
      return Optional.of(column.misfits().isEmpty() ? "pinned" : "misfit");
    } else if (!line.formerType().isEmpty()) {
      return Optional.of("widened");
    }
    return column.isMixed() ? Optional.of("mixed") : Optional.empty();
  }

  private static TableCell<SchemaModel.Line, SchemaModel.Line> values(Supplier<ValueText> text) {
    Bars bars = new Bars(3, 13);
    return new Tables.RowCell<>(
        (cell, line) -> {
          Distribution values = line.evidence().distribution();
          bars.show(EvidenceText.bars(values));
          cell.setGraphic(bars);
          cell.setText(EvidenceText.summary(values, text.get()));
        });
  }
}
