package dev.weir.ui.support;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ToggleGroup;

/** Small things that many views do to their nodes. */
public final class Nodes {
  private Nodes() {}

  /** The node is shown, and takes up room, only while the condition holds. */
  public static void showWhile(Node node, ObservableValue<Boolean> condition) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(condition);
  }

  /** Keeps one toggle of the group selected when the selected one is clicked again. */
  public static void keepOneSelected(ToggleGroup group) {
    group
        .selectedToggleProperty()
        .addListener(
            (property, before, now) -> {
              if (now == null) {
                before.setSelected(true);
              }
            });
  }
}
