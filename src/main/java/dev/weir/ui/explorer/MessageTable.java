package dev.weir.ui.explorer;

import dev.weir.catalog.messages.StoredMessage;
import dev.weir.result.ValueText;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Sets up the table of messages. */
final class MessageTable {
  static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS");

  private static final PseudoClass ABSENT = PseudoClass.getPseudoClass("absent");
  private static final int LONGEST_KEY = 80;
  private static final int LONGEST_VALUE = 200;

  /** Only bytes go through it, so its zone is never used. */
  private static final ValueText BYTES = new ValueText(ZoneOffset.UTC);

  private MessageTable() {}

  static void setUp(TableView<StoredMessage> table, ObservableValue<ZoneId> zone, Runnable copy) {
    Tables.setUp(table, message -> copy.run());
    Tables.fix(
        Tables.text(
            table, "partition", 74, "number", m -> Integer.toString(m.position().partition())));
    var offset = Tables.text(table, "offset", 76, "number", MessageTable::offsetOf);
    Tables.fix(offset);
    Tables.fix(Tables.text(table, "time", 186, "code muted", m -> time(m, zone.getValue())));
    Tables.add(table, "key", 130, "code", () -> new Tables.RowCell<>(MessageTable::fillKey));
    Tables.add(table, "value", 540, "code", MessageTable::valueCell);
    zone.subscribe(table::refresh);
    // An offset is never shortened.
    table
        .getItems()
        .subscribe(
            () -> {
              long most =
                  table.getItems().stream().mapToLong(m -> m.position().offset()).max().orElse(0);
              offset.setPrefWidth(Math.max(76, 20 + 7.5 * Long.toString(most).length()));
              Tables.fix(offset);
            });
  }

  private static String offsetOf(StoredMessage message) {
    return Long.toString(message.position().offset());
  }

  private static String time(StoredMessage message, ZoneId zone) {
    return message.timestamp() < 0
        ? Words.get("none")
        : TIME.format(Instant.ofEpochMilli(message.timestamp()).atZone(zone));
  }

  private static void fillKey(Labeled cell, StoredMessage message) {
    fill(cell, message.key(), LONGEST_KEY);
  }

  /** No bytes and no part at all are told from any text by their look. */
  static void fill(Labeled cell, StoredMessage.@Nullable Part part, int length) {
    cell.pseudoClassStateChanged(ABSENT, part == null || part.size() == 0);
    if (part == null || part.size() == 0) {
      cell.setText(Words.get(part == null ? "none" : "empty"));
    } else {
      cell.setText(Words.line(part.bytes(), BYTES, length));
    }
  }

  private static TableCell<StoredMessage, StoredMessage> valueCell() {
    Label badge = new Label();
    badge.setMinWidth(Region.USE_PREF_SIZE);
    return new Tables.RowCell<>(
        (cell, message) -> {
          StoredMessage.Part value = message.value();
          if (value == null) {
            cell.setText(null);
            badge.setText(Words.get("badge.tombstone"));
          } else {
            fill(cell, value, LONGEST_VALUE);
            badge.setText(FileUtils.byteCountToDisplaySize(value.size()));
          }
          boolean marked = value == null || value.bytes().length < value.size();
          if (marked) {
            badge.getStyleClass().setAll("label", "badge", value == null ? "tombstone" : "size");
          }
          cell.setGraphic(marked ? badge : null);
        });
  }
}
