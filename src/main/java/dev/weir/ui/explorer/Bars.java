package dev.weir.ui.explorer;

import java.util.List;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A small bar chart. */
final class Bars extends HBox {
  private final double barWidth;
  private final double tallest;

  Bars(double barWidth, double tallest) {
    this.barWidth = barWidth;
    this.tallest = tallest;
    getStyleClass().add("bars");
    setFillHeight(false);
    setMinHeight(tallest);
    setMaxHeight(tallest);
  }

  void show(List<Integer> counts) {
    while (getChildren().size() < counts.size()) {
      getChildren().add(new Region());
    }
    getChildren().remove(counts.size(), getChildren().size());
    double most = Math.max(1, counts.stream().mapToInt(count -> count).max().orElse(1));
    for (int i = 0; i < counts.size(); i++) {
      Region bar = (Region) getChildren().get(i);
      int count = counts.get(i);
      bar.setPrefSize(barWidth, Math.max(count == 0 ? 1 : 2, Math.round(tallest * count / most)));
      bar.setOpacity(count == 0 ? 0.25 : 1);
    }
  }
}
