package dev.weir.bench;

import dev.weir.catalog.TableName;
import dev.weir.connection.Connection;
import dev.weir.ddl.DdlTarget;
import dev.weir.demo.LocalBroker;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.workspace.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "SqlBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times warm queries in Weir and in stock Flink SQL, in turn, on one real broker.")
public final class SqlBenchmark implements Callable<Integer> {
  private record Work(String name, double target, String query) {}

  private record Answer(double seconds, String rows, String hash) {}

  private static final Map<String, String> UNCLEANED =
      Map.of("cleanup.policy", "compact", "min.compaction.lag.ms", "86400000");

  private static final List<Work> WORK =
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

  @Option(names = "--messages")
  int messages = 2_000_000;

  @Option(names = "--shape", description = "${COMPLETION-CANDIDATES}")
  Events shape = Events.SHOP;

  @Option(names = "--file", description = "Lines of key, tab and value to use instead of a shape.")
  Path file;

  @Option(names = "--partitions")
  int partitions = 6;

  @Option(names = "--compression")
  String compression = "none";

  @Option(
      names = "--upsert",
      description = "Marks the topic as compacted: the latest row per key counts.")
  boolean upsert;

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
      load(broker.bootstrapServers());
      Path ddl =
          Files.writeString(
              home.tempDir().resolve("stock.sql"), stockDdl(home, broker.bootstrapServers()));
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
      stock.ask("streaming", work);
      weir.ask("batch", work);
      stock.warm = true;
    }
    // Batch mode refuses an upsert table.
    String mode =
        !upsert && stock.ask("batch", work).seconds <= stock.ask("streaming", work).seconds
            ? "batch"
            : "streaming";
    weir.ask("batch", work);
    weir.ask("batch", work);
    double[] ours = new double[runs];
    double[] theirs = new double[runs];
    for (int run = 0; run < runs; run++) {
      Answer mine = weir.ask("batch", work);
      Answer other = stock.ask(mode, work);
      // Any hundred rows are a right answer to a LIMIT.
      if (!mine.rows.equals(other.rows)
          || !(work.query.contains("LIMIT") || mine.hash.equals(other.hash))) {
        throw new IllegalStateException(
            "The answers to " + work.query + " differ: " + mine + ", " + other);
      }
      ours[run] = mine.seconds;
      theirs[run] = other.seconds;
    }
    double ratio = median(theirs) / median(ours);
    System.out.printf(
        "| %s | %.2f s | %.2f s (%s) | %.1f× | %.0f×%s |%n",
        work.name,
        median(ours),
        median(theirs),
        mode,
        ratio,
        work.target,
        ratio < work.target ? ", missed" : "");
  }

  private static double median(double[] seconds) {
    return Arrays.stream(seconds).sorted().toArray()[seconds.length / 2];
  }

  private void load(String servers) throws Exception {
    Map<String, Object> client =
        Map.of(
            "bootstrap.servers",
            servers,
            "batch.size",
            256 << 10,
            "linger.ms",
            20,
            "compression.type",
            compression,
            "enable.idempotence",
            false,
            "acks",
            "1");
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers));
        var producer = new KafkaProducer<>(client, new StringSerializer(), new StringSerializer());
        Stream<String> lines =
            file == null ? shape.lines(messages) : Files.lines(file).limit(messages)) {
      admin
          .createTopics(
              List.of(
                  new NewTopic("events", partitions, (short) 1)
                      .configs(upsert ? UNCLEANED : Map.of())))
          .all()
          .get();
      lines
          .map(line -> line.split("\t", 2))
          .forEach(
              parts -> {
                var unusedAcknowledgement =
                    producer.send(new ProducerRecord<>("events", parts[0], parts[1]));
              });
    }
  }

  /** The full DDL that Weir exports, bounded and with the consumer settings that Weir uses. */
  private static String stockDdl(WeirHome home, String servers) {
    try (Workspace workspace = Workspace.open(home)) {
      Map<String, String> options =
          Map.of(
              "type", "kafka",
              "properties.bootstrap.servers", servers,
              "properties.max.poll.records", "10000",
              "properties.receive.buffer.bytes", "-1",
              "properties.fetch.max.wait.ms", "10");
      workspace.connections().save(new Connection("bench", options, null), notice -> {});
      return workspace
          .ddl(new TableName("bench", "kafka", "events"), DdlTarget.FLINK, true)
          .replace(") WITH (", ") WITH ('scan.bounded.mode' = 'latest-offset',");
    }
  }

  /** A {@link Contender}'s process, with the options that bin/weir gives Java. */
  private static final class Side implements AutoCloseable {
    private final Process process;
    private final PrintWriter requests;
    private final BufferedReader answers;
    boolean warm;

    Side(WeirHome home, String name, String argument) throws IOException {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of("@bin/jvm.options", "-Xmx2g"));
      Stream.ofNullable(System.getProperty(name + ".options"))
          .flatMap(options -> Stream.of(options.split(" ")))
          .forEach(command::add);
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              Contender.class.getName(),
              name,
              argument));
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
      builder.environment().put("WEIR_HOME", home.dir().resolve(name).toString());
      process = builder.start();
      requests = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
      answers = process.inputReader(StandardCharsets.UTF_8);
    }

    Answer ask(String mode, Work work) throws IOException {
      requests.println(mode + " " + work.query);
      // A profiler, attached with -Dweir.options, may print lines of its own.
      String[] answer =
          answers
              .lines()
              .filter(line -> line.matches("\\d\\S* \\d+ \\S+"))
              .findFirst()
              .orElseThrow()
              .split(" ", 3);
      return new Answer(Double.parseDouble(answer[0]), answer[1], answer[2]);
    }

    @Override
    public void close() {
      requests.close();
      process.onExit().join();
    }
  }
}
