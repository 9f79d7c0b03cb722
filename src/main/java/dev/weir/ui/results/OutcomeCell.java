package dev.weir.ui.results;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import javafx.geometry.Pos;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A statement in the log: how it ended, its text, what it said and how long it took. */
final class OutcomeCell extends ListCell<Outcome> {
  private final FontIcon icon = new FontIcon();
  private final Label sql = new Label();
  private final Label remark = new Label();
  private final Label time = new Label();
  private final HBox line = new HBox(8, icon, sql, remark, time);

  OutcomeCell() {
    sql.getStyleClass().add("mono");
    remark.getStyleClass().add(Styles.TEXT_MUTED);
    time.getStyleClass().add(Styles.TEXT_MUTED);
    sql.setMinWidth(260);
    remark.setMaxWidth(Double.MAX_VALUE);
    time.setMinWidth(USE_PREF_SIZE);
    HBox.setHgrow(remark, Priority.ALWAYS);
    line.setAlignment(Pos.CENTER_LEFT);
    setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    // The line takes the list's width, and shortens its text to fit.
    setPrefWidth(0);
    line.prefWidthProperty().bind(widthProperty().subtract(20));
  }

  @Override
  protected void updateItem(@Nullable Outcome outcome, boolean empty) {
    super.updateItem(outcome, empty);
    setGraphic(outcome == null ? null : line);
    if (outcome == null) {
      return;
    }
    String phase = outcome.phase().name().toLowerCase(Locale.ROOT);
    line.getStyleClass().setAll("outcome-" + phase);
    icon.setIconCode(
        switch (outcome.phase()) {
          case RUNNING -> Feather.LOADER;
          case FINISHED -> Feather.CHECK;
          case CANCELLED -> Feather.SLASH;
          case FAILED -> Feather.ALERT_CIRCLE;
        });
    sql.setText(outcome.summary());
    String said = outcome.failure() + " " + String.join(" ", outcome.notices());
    remark.setText(StringUtils.normalizeSpace(said));
    time.setText(outcome.time());
    setAccessibleText(String.join(", ", phase, sql.getText(), remark.getText()));
  }
}
