package dev.weir.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.catalog.TableName;
import dev.weir.connection.Connection;
import dev.weir.ddl.DdlTarget;
import dev.weir.home.WeirHome;
import dev.weir.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import picocli.CommandLine.Option;

/** The topic `events` that a benchmark reads, and the options that shape it. */
final class BenchTopic {
  private static final Map<String, String> UNCLEANED =
      Map.of("cleanup.policy", "compact", "min.compaction.lag.ms", "86400000");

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

  void load(String servers, UnaryOperator<String> edit) throws Exception {
    load(servers, "events", key -> key.getBytes(UTF_8), value -> edit.apply(value).getBytes(UTF_8));
  }

  void load(
      String servers, String name, Function<String, byte[]> keys, Function<String, byte[]> values)
      throws Exception {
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
        var producer =
            new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
        Stream<String> lines =
            file == null ? shape.lines(messages) : Files.lines(file).limit(messages)) {
      admin
          .createTopics(
              List.of(
                  new NewTopic(name, partitions, (short) 1).configs(upsert ? UNCLEANED : Map.of())))
          .all()
          .get();
      lines
          .map(line -> line.split("\t", 2))
          .forEach(
              parts -> {
                var unusedAcknowledgement =
                    producer.send(
                        new ProducerRecord<>(name, keys.apply(parts[0]), values.apply(parts[1])));
              });
    }
  }

  /** The full DDL that Weir exports, bounded and with the consumer settings that Weir uses. */
  static String stockDdl(WeirHome home, String servers) {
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
}
