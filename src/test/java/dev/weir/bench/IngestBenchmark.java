package dev.weir.bench;

import dev.weir.demo.LocalBroker;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.testing.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.table.Table;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "IngestBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Times landing a topic in Paimon: Weir inferring, and stock Flink SQL with a schema.")
public final class IngestBenchmark implements Callable<Integer> {
  private record Landed(int tables, long rows, long idHash) {}

  @Mixin BenchTopic topic;

  @Option(names = "--runs", description = "Timed runs; the median counts.")
  int runs = 3;

  @Option(names = "--cold", description = "Gives each run a new process, whose start counts.")
  boolean cold;

  @Option(names = "--tables", description = "Spreads the messages over tables; Weir runs alone.")
  int tables = 1;

  private WeirHome home;
  private String servers;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new IngestBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    home = new WeirHome(WeirHome.locate().tempDir().resolve("bench"));
    try (LocalBroker broker =
        LocalBroker.start(home, Map.of(), List.of("-XX:TieredStopAtLevel=4"), new Cancellation())) {
      servers = broker.bootstrapServers();
      AtomicLong sent = new AtomicLong();
      topic.load(
          servers,
          value -> {
            long number = sent.getAndIncrement();
            return tables == 1
                ? value
                : "{\"table\":\"t" + number % tables + "\"," + value.substring(1);
          });
      if (tables == 1) {
        compare();
      } else {
        alone(sent.get());
      }
    }
    return 0;
  }

  private void alone(long messages) throws Exception {
    try (Side weir = new Side(home, "weir", servers)) {
      Path lake = newLake();
      double seconds = weir.ask("land", pipeline(lake)).seconds();
      Landed landed = read(lake);
      if (landed.rows != messages || landed.tables != tables) {
        throw new IllegalStateException("Of " + messages + " messages came " + landed);
      }
      System.out.printf(
          "%d rows in %d tables with a 2 GB heap: %.1f s%n", landed.rows, tables, seconds);
    }
  }

  private void compare() throws Exception {
    String ddl =
        Files.writeString(home.tempDir().resolve("stock.sql"), BenchTopic.stockDdl(home, servers))
            .toString();
    double[] ours = new double[runs];
    double[] theirs = new double[runs];
    try (Side weir = new Side(home, "weir", servers);
        Side stock = new Side(home, "stock", ddl)) {
      Path first = newLake();
      weir.ask("land", pipeline(first));
      // Stock writes the same columns, in the same types.
      String columns =
          new TestLake(first)
              .table("events").rowType().getFieldNames().stream()
                  .map(name -> "`value_%s` AS `%1$s`".formatted(name))
                  .collect(Collectors.joining(", "));
      String insert = withTable(first, columns);
      double streaming = stock.ask("streaming", insert.formatted(newLake())).seconds();
      String mode =
          stock.ask("batch", insert.formatted(newLake())).seconds() < streaming
              ? "batch"
              : "streaming";
      for (int run = 0; run < runs; run++) {
        Path mine = newLake();
        Path other = newLake();
        ours[run] = time(weir, "weir", servers, "land", pipeline(mine));
        theirs[run] = time(stock, "stock", ddl, mode, insert.formatted(other));
        if (!read(mine).equals(read(other))) {
          throw new IllegalStateException("The tables differ: " + read(mine) + ", " + read(other));
        }
        System.err.printf(
            "Weir %.2f s, %d MB; stock %.2f s, %d MB%n",
            ours[run], megabytes(mine), theirs[run], megabytes(other));
      }
      double ratio = Side.median(theirs) / Side.median(ours);
      System.out.printf(
          "| Weir | Stock | Ratio | Target |%n|---|---|---|---|%n| %.2f s | %.2f s (%s) | %.1f× | 2×%s |%n",
          Side.median(ours), Side.median(theirs), mode, ratio, ratio < 2 ? ", missed" : "");
    }
  }

  private static String withTable(Path landed, String columns) {
    String types =
        new TestLake(landed)
            .table("events").rowType().getFields().stream()
                .map(field -> "`%s` %s".formatted(field.name(), field.type().asSQLString()))
                .collect(Collectors.joining(", "));
    return ("CREATE CATALOG lake WITH ('type' = 'paimon', 'warehouse' = '%%s');"
            + " CREATE TABLE lake.`default`.events (%s);"
            + " INSERT INTO lake.`default`.events SELECT %s FROM events_view")
        .formatted(types, columns);
  }

  private double time(Side standing, String name, String argument, String mode, String query)
      throws IOException {
    if (!cold) {
      return standing.ask(mode, query).seconds();
    }
    long start = System.nanoTime();
    try (Side fresh = new Side(home, name, argument)) {
      fresh.ask(mode, query);
      return (System.nanoTime() - start) / 1e9;
    }
  }

  private Path newLake() throws IOException {
    return Files.createTempDirectory(home.tempDir(), "lake");
  }

  private static long megabytes(Path lake) {
    return FileUtils.sizeOfDirectory(lake.toFile()) >> 20;
  }

  private String pipeline(Path lake) throws IOException {
    String yaml =
        """
        source:
          type: kafka
          properties.bootstrap.servers: %s
          topic: events
          value.format: json
          scan.bounded.mode: latest-offset
          %s
        sink:
          type: paimon
          catalog.properties.warehouse: %s
        """
            .formatted(
                servers, tables == 1 ? "" : "json.decode.parser-table-id.fields: table", lake);
    return Files.writeString(Files.createTempFile(home.tempDir(), "events", ".yaml"), yaml)
        .toString();
  }

  private static Landed read(Path warehouse) throws Exception {
    TestLake lake = new TestLake(warehouse);
    List<Table> found = new ArrayList<>();
    try (Catalog catalog = lake.catalog()) {
      catalog.listTables("default").forEach(name -> found.add(lake.table(name)));
    }
    long[] rowsAndHash = new long[2];
    for (Table table : found) {
      var read = table.newReadBuilder().withReadType(table.rowType().project("event_id"));
      read.newRead()
          .createReader(read.newScan().plan())
          .forEachRemaining(
              row -> {
                rowsAndHash[0]++;
                rowsAndHash[1] += Long.reverse(row.getLong(0)) * row.getLong(0);
              });
    }
    return new Landed(found.size(), rowsAndHash[0], rowsAndHash[1]);
  }
}
