package dev.weir.bench;

import dev.weir.demo.LocalBroker;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "SqlBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times warm queries in Weir and in stock Flink SQL, in turn, on one real broker.")
public final class SqlBenchmark implements Callable<Integer> {
  record Work(String name, double target, String query) {}

  static final List<Work> WORK =
      List.of(
          new Work(
              "Filter and GROUP BY",
              3,
              "SELECT value_country, COUNT(*), ROUND(SUM(value_price), 2) FROM %s WHERE value_kind = 'purchase' GROUP BY value_country"),
          new Work(
              "GROUP BY",
              3,
              "SELECT value_country, COUNT(*), MAX(value_price) FROM %s GROUP BY value_country"),
          new Work("COUNT(*)", 4, "SELECT COUNT(*) FROM %s"),
          new Work(
              "One id", 5, "SELECT * FROM %s WHERE value_event_id = " + (Events.FIRST_ID + 12_345)),
          new Work(
              "100 offsets",
              15,
              "SELECT * FROM %s WHERE `partition` = 0 AND `offset` BETWEEN 50 AND 149"),
          new Work("LIMIT 100", 2, "SELECT * FROM %s LIMIT 100"),
          new Work(
              "Filter and LIMIT 100",
              2,
              "SELECT * FROM %s WHERE value_kind = 'purchase' LIMIT 100"));

  @CommandLine.Mixin BenchTopic topic;

  @Option(names = "--runs", description = "Timed runs of each query; the median counts.")
  int runs = 5;

  @Option(names = "--only", description = "Runs the work whose whole name matches this pattern.")
  String only = ".*";

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SqlBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    WeirHome home = new WeirHome(WeirHome.locate().tempDir().resolve("bench"));
    try (LocalBroker broker =
        LocalBroker.start(home, Map.of(), List.of("-XX:TieredStopAtLevel=4"), new Cancellation())) {
      topic.load(broker.bootstrapServers(), value -> value);
      Path ddl =
          Files.writeString(
              home.tempDir().resolve("stock.sql"),
              BenchTopic.stockDdl(home, broker.bootstrapServers()));
      try (Side weir = new Side(home, "weir", broker.bootstrapServers());
          Side stock = new Side(home, "stock", ddl.toString())) {
        System.out.printf("| Work | Weir | Stock | Ratio | Target |%n|---|---|---|---|---|%n");
        for (Work work : WORK) {
          if (work.name.matches(only)) {
            compare(work, weir, stock);
          }
        }
      }
    }
    return 0;
  }

  /** Stock runs once in each mode to warm up, and is then timed in the faster one. */
  private void compare(Work work, Side weir, Side stock) throws IOException {
    if (!stock.warm) {
      stock.ask("streaming", work.query);
      weir.ask("batch", work.query);
      stock.warm = true;
    }
    // Batch mode refuses an upsert table.
    String mode =
        !topic.upsert
                && stock.ask("batch", work.query).seconds()
                    <= stock.ask("streaming", work.query).seconds()
            ? "batch"
            : "streaming";
    weir.ask("batch", work.query);
    weir.ask("batch", work.query);
    double[] ours = new double[runs];
    double[] theirs = new double[runs];
    for (int run = 0; run < runs; run++) {
      Side.Answer mine = weir.ask("batch", work.query);
      Side.Answer other = stock.ask(mode, work.query);
      // Any hundred rows are a right answer to a LIMIT.
      if (!mine.rows().equals(other.rows())
          || !(work.query.contains("LIMIT") || mine.hash().equals(other.hash()))) {
        throw new IllegalStateException(
            "The answers to " + work.query + " differ: " + mine + ", " + other);
      }
      ours[run] = mine.seconds();
      theirs[run] = other.seconds();
    }
    double ratio = Side.median(theirs) / Side.median(ours);
    System.out.printf(
        "| %s | %.2f s | %.2f s (%s) | %.1f× | %.0f×%s |%n",
        work.name,
        Side.median(ours),
        Side.median(theirs),
        mode,
        ratio,
        work.target,
        ratio < work.target ? ", missed" : "");
  }
}
