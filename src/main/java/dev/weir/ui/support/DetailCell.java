package dev.weir.ui.support;

import atlantafx.base.theme.Styles;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A list row with an icon, a name and, at its right, a muted detail. */
public final class DetailCell<T> extends ListCell<T> {
  private final Function<T, Ikon> iconOf;
  private final Function<T, String> nameOf;
  private final Function<T, String> detailOf;
  private final FontIcon icon = new FontIcon();
  private final Label name = new Label();
  private final Label detail = new Label();
  private final HBox line = new HBox(8, icon, name, detail);

  public DetailCell(
      Function<T, Ikon> iconOf, Function<T, String> nameOf, Function<T, String> detailOf) {
    this.iconOf = iconOf;
    this.nameOf = nameOf;
    this.detailOf = detailOf;
    getStyleClass().add("detail-cell");
    name.getStyleClass().add("name");
    detail.getStyleClass().add(Styles.TEXT_MUTED);
    name.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(name, Priority.ALWAYS);
    detail.setMinWidth(USE_PREF_SIZE);
    line.setAlignment(Pos.CENTER_LEFT);
    // The line takes the list's width, and shortens the name to fit.
    setPrefWidth(0);
    line.prefWidthProperty().bind(widthProperty().subtract(16));
  }

  @Override
  protected void updateItem(@Nullable T item, boolean empty) {
    super.updateItem(item, empty);
    setGraphic(item == null ? null : line);
    if (item != null) {
      icon.setIconCode(iconOf.apply(item));
      name.setText(nameOf.apply(item));
      detail.setText(StringUtils.abbreviate(detailOf.apply(item), "…", 32));
      setAccessibleText(name.getText() + ", " + detail.getText());
    }
  }
}
