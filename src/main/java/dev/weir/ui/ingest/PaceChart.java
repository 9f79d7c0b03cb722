package dev.weir.ui.ingest;

import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import javafx.scene.chart.AreaChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import javafx.util.converter.NumberStringConverter;

/** One figure of a run over the last minutes. */
final class PaceChart extends VBox {
  private static final long SHORTEST_SECONDS = 30;
  private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");

  private final NumberAxis time = new NumberAxis(0, 1, 1);
  private final NumberAxis values = new NumberAxis(0, 1, 1);
  private final XYChart.Series<Number, Number> series = new XYChart.Series<>();
  private final ToDoubleFunction<Pace> figure;
  private List<Pace> shown = List.of();

  /** A negative figure is unknown, and is left out. */
  PaceChart(String title, String styleClass, ToDoubleFunction<Pace> figure) {
    this.figure = figure;
    time.setTickLabelFormatter(
        labels(
            second -> CLOCK.format(Instant.ofEpochSecond(second).atZone(ZoneId.systemDefault()))));
    NumberFormat compact =
        NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
    compact.setMaximumFractionDigits(1);
    values.setTickLabelFormatter(labels(compact::format));
    for (NumberAxis axis : List.of(time, values)) {
      axis.setMinorTickVisible(false);
      axis.setTickMarkVisible(false);
    }
    var chart = new AreaChart<>(time, values);
    chart.getData().add(series);
    chart.setAnimated(false);
    chart.setCreateSymbols(false);
    chart.setLegendVisible(false);
    chart.setVerticalGridLinesVisible(false);
    chart.setMinSize(0, 0);
    chart.setAccessibleText(title);
    var heading = new Label(title);
    heading.getStyleClass().add("caption");
    getStyleClass().addAll("pace", styleClass);
    getChildren().addAll(heading, chart);
    setVgrow(chart, Priority.ALWAYS);
    setMinWidth(0);
    setPrefWidth(0);
    HBox.setHgrow(this, Priority.ALWAYS);
  }

  void show(List<Pace> history) {
    if (history.equals(shown)) {
      return;
    }
    shown = history;
    List<XYChart.Data<Number, Number>> points =
        history.stream()
            .filter(pace -> figure.applyAsDouble(pace) >= 0)
            .map(
                pace ->
                    new XYChart.Data<Number, Number>(
                        pace.time().toEpochMilli() / 1000.0, figure.applyAsDouble(pace)))
            .toList();
    series.getData().setAll(points);
    if (!history.isEmpty()) {
      long first = history.get(0).time().getEpochSecond();
      long last = history.get(history.size() - 1).time().getEpochSecond() + 1;
      long step = Math.max(SHORTEST_SECONDS, last - first + 2) / 3;
      scale(time, (double) first, (double) step, 3);
    }
    double most = history.stream().mapToDouble(figure).max().orElse(0);
    scale(values, 0, roundStep(most / 4), 4);
  }

  private static void scale(NumberAxis axis, double from, double step, int steps) {
    axis.setLowerBound(from);
    axis.setUpperBound(from + step * steps);
    axis.setTickUnit(step);
  }

  /** 1, 2, 3 or 5 times a power of ten, since both figures are counts. */
  private static double roundStep(double least) {
    double power = Math.pow(10, Math.floor(Math.log10(Math.max(1, least))));
    return DoubleStream.of(1, 2, 3, 5)
        .map(n -> n * power)
        .filter(step -> step >= least)
        .findFirst()
        .orElse(10 * power);
  }

  private static StringConverter<Number> labels(LongFunction<String> text) {
    return new NumberStringConverter() {
      @Override
      public String toString(Number tick) {
        return text.apply(tick.longValue());
      }
    };
  }
}
