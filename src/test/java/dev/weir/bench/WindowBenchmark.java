package dev.weir.bench;

import dev.weir.connection.Connection;
import dev.weir.home.WeirHome;
import dev.weir.result.ResultColumn;
import dev.weir.testing.TestBroker;
import dev.weir.ui.editor.EditorPane;
import dev.weir.ui.support.Clipboards;
import dev.weir.ui.support.ScriptArea;
import dev.weir.ui.support.grid.DataGrid;
import dev.weir.ui.support.grid.GridCell;
import dev.weir.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "WindowBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times the window's launch, and its longest stall under load. Needs a display.")
public final class WindowBenchmark implements Callable<Integer> {
  private static final int STALL_TARGET_MILLIS = 100;
  private static final int ROWS = 1_000_000;

  @Option(names = "--only", description = "Runs the cases whose name matches this pattern.")
  String only = "launch|script|rows|columns|cell|tail";

  @Option(names = "--tail-seconds")
  int tailSeconds = 20;

  private BenchWindow window;
  private EditorPane editor;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new WindowBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Path scratch = WeirHome.locate().tempDir();
    System.out.printf("| Case | Measured | Target |%n|---|---|---|%n");
    if ("launch".matches(only)) {
      LaunchTimer.report(scratch.resolve("launch"));
    }
    Map<String, Runnable> cases = new LinkedHashMap<>();
    cases.put("script", this::longScript);
    cases.put("rows", this::manyRows);
    cases.put("columns", this::manyColumns);
    cases.put("cell", this::hugeCell);
    cases.put("tail", this::fastTail);
    cases.keySet().removeIf(name -> !name.matches(only));
    if (!cases.isEmpty()) {
      try (Workspace workspace = Workspace.open(new WeirHome(scratch.resolve("window")))) {
        Map<String, String> options =
            Map.of(
                "type",
                "kafka",
                "properties.bootstrap.servers",
                TestBroker.shared().bootstrapServers());
        workspace.connections().save(new Connection("bench", options, null), notice -> {});
        window = new BenchWindow(workspace);
        BenchWindow.pause(Duration.ofSeconds(5));
        measure("First query tab, first small result", this::firstUse);
        cases.values().forEach(Runnable::run);
      }
    }
    return 0;
  }

  private void firstUse() {
    window.menu("New Query");
    editor = window.get(".editor", EditorPane.class);
    run("SELECT 1", 1);
  }

  private void longScript() {
    String script =
        "SELECT a, 'text', SUM(b * 1.5) -- a note\n  FROM `orders` WHERE (c > 10);\n".repeat(5000);
    ScriptArea area = editor.area();
    window.act(() -> Clipboards.put(script));
    measure("10,000 lines: paste", () -> window.act(area::paste));
    measure(
        "10,000 lines: scroll",
        () -> {
          for (int line = 0; line < 10_000; line += 250) {
            int top = line;
            window.act(() -> area.showParagraphAtTop(top));
          }
          window.act(() -> area.moveTo(0));
          window.act(area::requestFollowCaret);
        });
    measure(
        "10,000 lines: type, with the first completion list",
        () -> {
          window.type(area, "SEL");
          BenchWindow.pause(Duration.ofMillis(500));
        });
    measure(
        "10,000 lines: type on, open a comment at the top",
        () -> window.type(area, "ECT count FROM t; /* all is a comment now"));
    measure(
        "10,000 lines: find 5,000 matches",
        () -> {
          window.menu("Find…");
          TextField words = window.get("#words", TextField.class);
          window.type(words, "orders");
          window.press(words, KeyCode.ESCAPE, false);
        });
  }

  private void manyRows() {
    TestBroker.shared().createTopic("events", 6);
    Iterator<String> lines = Events.SHOP.lines(ROWS).iterator();
    while (lines.hasNext()) {
      String[] batch = new String[10_000];
      Arrays.setAll(batch, i -> StringUtils.substringAfter(lines.next(), "\t"));
      TestBroker.shared().send("events", batch);
    }
    measure("1,000,000 rows: arrive", () -> run("SELECT * FROM bench.kafka.events", ROWS));
    DataGrid grid = grid();
    measure("1,000,000 rows: scroll", () -> roam(grid));
    measure(
        "1,000,000 rows: sort by text, then filter",
        () -> {
          window.act(() -> grid.cycleSort(columnNamed(grid, "value_request_id")));
          awaitArranged();
          window.type(window.get(".results #filter", TextField.class), "/products/77");
          window.await(() -> grid.rows().size() < ROWS);
        });
  }

  private void manyColumns() {
    String message =
        IntStream.range(0, 1000)
            .mapToObj(i -> "\"c" + i + "\":" + (i % 2 == 0 ? i : "\"text " + i + "\""))
            .collect(Collectors.joining(",", "{", "}"));
    TestBroker.shared().send("wide", Collections.nCopies(2000, message).toArray(String[]::new));
    measure(
        "1,000 columns: arrive and scroll",
        () -> {
          run("SELECT * FROM bench.kafka.wide", 2000);
          roam(grid());
        });
  }

  private void hugeCell() {
    String items = "{\"sku\":\"A-1234567\",\"quantity\":12345},".repeat(540_000);
    TestBroker.shared().send("huge", "{\"blob\":[" + items + "0]}", "{\"blob\":[1]}");
    measure(
        "20 MB cell: arrive, open as tree, text and hex",
        () -> {
          run("SELECT value_blob FROM bench.kafka.huge", 2);
          DataGrid grid = grid();
          window.act(() -> grid.select(new GridCell(0, 0)));
          window.press(grid, KeyCode.ENTER, false);
          TreeView<?> tree = window.get(".json-tree", TreeView.class);
          window.await(() -> tree.getExpandedItemCount() > 100);
          for (String control : List.of("#textMode", "#last", "#hexMode", "#last", "#showValue")) {
            window.act(window.get(control, ButtonBase.class)::fire);
          }
        });
  }

  private void fastTail() {
    run(
        """
        CREATE TEMPORARY TABLE tail (id BIGINT, name STRING, price DOUBLE, seen TIMESTAMP_LTZ(3))
        WITH ('connector' = 'datagen', 'rows-per-second' = '50000', 'fields.name.length' = '20');
        SELECT 1""",
        1);
    window.act(() -> editor.area().replaceText("SELECT * FROM tail"));
    window.act(editor::toggleLive);
    Duration half = Duration.ofSeconds(tailSeconds / 2);
    measure(
        "Live result of 50,000 rows a second",
        () -> {
          window.act(editor::runScript);
          BenchWindow.pause(half);
        });
    long before = Heap.liveMegabytes();
    BenchWindow.pause(half);
    System.out.printf(
        "| Its heap, halfway and after %d s (%s) | %d MB, %d MB | flat |%n",
        tailSeconds,
        BenchWindow.onFx(window.get(".results #status", Label.class)::getText),
        before,
        Heap.liveMegabytes());
    window.act(editor::stop);
  }

  private void run(String sql, int rows) {
    window.act(() -> editor.area().replaceText(sql));
    window.act(editor::runScript);
    window.await(() -> !editor.runningProperty().get());
    DataGrid grid = grid();
    window.await(() -> grid.rows().size() == rows);
  }

  private DataGrid grid() {
    return window.get(".results .data-grid", DataGrid.class);
  }

  private static int columnNamed(DataGrid grid, String name) {
    return grid.columns().stream().map(ResultColumn::name).toList().indexOf(name);
  }

  private void awaitArranged() {
    Label status = window.get(".results #status", Label.class);
    window.await(() -> !status.getText().contains("sorting"));
  }

  private void roam(DataGrid grid) {
    var random = new Random(1);
    for (int i = 0; i < 60; i++) {
      window.act(
          () ->
              grid.select(
                  new GridCell(
                      random.nextInt(grid.rows().size()), random.nextInt(grid.columns().size()))));
    }
  }

  private static void measure(String name, Runnable work) {
    long start = System.nanoTime();
    long stall =
        StallMeter.during(
            () -> {
              work.run();
              BenchWindow.pause(Duration.ofMillis(300));
            });
    System.out.printf(
        "| %s | longest stall %d ms in %.1f s | %d ms%s |%n",
        name,
        stall,
        (System.nanoTime() - start) / 1e9,
        STALL_TARGET_MILLIS,
        stall > STALL_TARGET_MILLIS ? ", missed" : "");
  }
}
