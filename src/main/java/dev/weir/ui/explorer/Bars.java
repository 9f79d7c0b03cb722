package dev.weir.ui.explorer;

import dev.weir.catalog.evidence.Distribution;
import java.util.List;
import javafx.scene.layout.Pane;
import javafx.scene.shape.SVGPath;

/** A small bar chart. It is one shape, because a node for each bar makes a table slow to style. */
final class Bars extends Pane {
  private final SVGPath shape = new SVGPath();
  private final int barWidth;
  private final int tallest;

  Bars(int barWidth, int tallest) {
    this.barWidth = barWidth;
    this.tallest = tallest;
    shape.getStyleClass().add("bars");
    getChildren().add(shape);
    setPrefSize(Distribution.BINS * (barWidth + 1), tallest);
    setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
  }

  void show(List<Integer> counts) {
    double most = counts.stream().mapToInt(count -> count).max().orElse(1);
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < counts.size(); i++) {
      int count = counts.get(i);
      // An empty step keeps a hairline, so that the axis can be seen.
      double height = count == 0 ? 0.25 : Math.max(2, Math.rint(tallest * count / most));
      path.append("M" + i * (barWidth + 1) + " " + tallest)
          .append("v" + -height + "h" + barWidth + "v" + height + "z");
    }
    shape.setContent(path.toString());
  }
}
