package dev.weir.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.TestBroker;
import java.util.Arrays;
import javafx.scene.chart.XYChart;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ResultsJourneyTest extends WindowJourney {
  @Test
  void sortsFiltersViewsCopiesAndExports() {
    String topic =
        newTopic(
            "grid",
            "{\"id\":9007199254740993,\"note\":\"=1+1\"}",
            "{\"id\":10,\"note\":\"\"}",
            "{\"id\":9}");
    connect();
    launch();
    query.open("SELECT value_id, value_note FROM shop.kafka." + topic).run();
    query.expectRows("9007199254740993, =1+1", "10, ", "9, NULL").awaitIdle();
    expectText(".results #status", "3 rows", "3 messages scanned");

    query.clickCell(-1, 0).expectRows("9, NULL", "10, ", "9007199254740993, =1+1").clickCell(0, 1);
    push(KeyCode.ENTER);
    visible("This cell has no value.");
    push(KeyCode.DOWN);
    visible("The value is there, but has no bytes.");

    shortcut(KeyCode.A);
    shortcut(KeyCode.C);
    eventually(
        () ->
            assertThat(clipboard())
                .isEqualTo("value_id\tvalue_note\n9\t\n10\t\"\"\n9007199254740993\t'=1+1\n"));
    expectText(".warning-line .label", "Put ' before 1 value");

    fill(".results #filter", "0993");
    query.expectRows("9007199254740993, =1+1");
    click("#copyMenu");
    click("Copy as Markdown");
    eventually(() -> assertThat(clipboard()).endsWith("| 9007199254740993 | =1+1 |\n"));

    chosenFile = dir.resolve("rows.jsonl");
    click("#exportMenu");
    click("Export as JSON Lines…");
    expectText("#remark", "Exported 3 rows");
    assertThat(chosenFile).content().startsWith("{\"value_id\":9007199254740993,").hasLineCount(3);

    chosenFile = dir.resolve("rows.xlsx");
    click("#exportMenu");
    click("Export as XLSX…");
    expectText("#remark", "Exported 3 rows to rows.xlsx");
    assertThat(chosenFile).isNotEmptyFile();
  }

  @Test
  void aLiveAggregateUpdatesInPlaceAndInItsChart() {
    String topic = newTopic("live", "{\"city\":\"Oslo\"}");
    connect();
    launch();
    query.open("SELECT value_city, COUNT(*) FROM shop.kafka." + topic + " GROUP BY value_city");
    click(".editor #live");
    query.run().expectRows("Oslo, 1");
    TestBroker.shared().send(topic, "{\"city\":\"Lima\"}", "{\"city\":\"Oslo\"}");
    query.expectRows("Oslo, 2", "Lima, 1");

    click("Chart");
    expectChart("Oslo=2.0", "Lima=1.0");
    TestBroker.shared().send(topic, "{\"city\":\"Lima\"}");
    expectChart("Oslo=2.0", "Lima=2.0");
    click("Lines");
    expectChart("0.0=2.0", "1.0=2.0");

    click(".editor #stop");
    query.awaitIdle();
    expectText(".results #status", "no longer live");
  }

  @Test
  void barsThatShareALabelAreToldApart() {
    connect();
    launch();
    query
        .open("SELECT * FROM (VALUES ('JP', 'x', 1), ('JP', 'y', 2)) AS t (a, b, n)")
        .run()
        .awaitIdle();

    click("Chart");

    expectChart("JP · x=1.0", "JP · y=2.0");
  }

  @Test
  void selectingACellHoldsATailStill() {
    String topic = newTopic("tail", "{\"n\":1}");
    connect();
    launch();
    query.open("SELECT value_n FROM shop.kafka." + topic);
    click(".editor #live");
    query.run().expectRows("1").clickCell(0, 0);

    ToggleButton pause = visible(".results #pause");
    eventually(() -> assertThat(pause.isSelected()).isTrue());
  }

  private void expectChart(String... points) {
    eventually(
        () ->
            assertThat(lookup(".chart").<XYChart<Object, Number>>queryAll())
                .flatMap(chart -> chart.getData().get(0).getData())
                .map(point -> point.getXValue() + "=" + point.getYValue())
                .containsExactly(points));
  }

  @Test
  void aColumnThatTheSampleMissedIsOneClickAway() {
    String[] messages = new String[3000];
    Arrays.fill(messages, "{\"n\":1}");
    messages[1777] = "{\"n\":1,\"rare\":7}";
    String topic = newTopic("rare", messages);
    connect();
    launch();
    query.open("SELECT SUM(value_rare) FROM shop.kafka." + topic).run().awaitIdle();
    click("Scan All and Run Again");
    query.expectRows("7");
  }
}
