package dev.weir.ui.support;

import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** Highlighted SQL, or a pipeline, that can be selected and copied, but not changed. */
public final class SqlView extends StackPane {
  private final StringProperty sql = new SimpleStringProperty("");

  public SqlView(Background background, String accessibleName) {
    this(background, accessibleName, Syntax.SQL);
  }

  public SqlView(Background background, String accessibleName, Syntax syntax) {
    var area = new ScriptArea(background, syntax);
    area.setEditable(false);
    area.setAccessibleText(accessibleName);
    sql.subscribe((before, now) -> area.load(now));
    getChildren().add(new VirtualizedScrollPane<>(area));
  }

  public StringProperty sqlProperty() {
    return sql;
  }
}
