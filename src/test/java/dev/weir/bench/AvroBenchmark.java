package dev.weir.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.demo.LocalBroker;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.testing.Payloads;
import dev.weir.testing.RegistryServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "AvroBenchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Times warm queries over the same events as JSON and as registry-framed Avro.")
public final class AvroBenchmark implements Callable<Integer> {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Schema KEY = Payloads.record("Key", "{'name':'user_id','type':'long'}");
  private static final Schema EVENT =
      Payloads.record(
          "Event",
          """
          {'name':'event_id','type':'long'},{'name':'kind','type':'string'},
          {'name':'country','type':'string'},{'name':'price','type':'double'},
          {'name':'request_id','type':'string'},
          {'name':'ts','type':{'type':'long','logicalType':'local-timestamp-millis'}},
          {'name':'user_id','type':'long'},{'name':'url','type':'string'},{'name':'agent','type':'string'},
          {'name':'quantity','type':'long'},{'name':'member','type':'boolean'},{'name':'latency_ms','type':'long'},
          {'name':'device','type':{'type':'record','name':'Device','fields':[
            {'name':'os','type':'string'},{'name':'width','type':'long'}]}},
          {'name':'tags','type':{'type':'array','items':'string'}}
          """);

  @Option(names = "--messages")
  int messages = 2_000_000;

  @Option(names = "--runs", description = "Timed runs of each query; the median counts.")
  int runs = 5;

  @Option(names = "--only", description = "Runs the work whose whole name matches this pattern.")
  String only = "Filter and GROUP BY|GROUP BY|COUNT.*|One id";

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new AvroBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    WeirHome home = new WeirHome(WeirHome.locate().tempDir().resolve("bench"));
    try (RegistryServer registry = new RegistryServer();
        LocalBroker broker =
            LocalBroker.start(
                home, Map.of(), List.of("-XX:TieredStopAtLevel=4"), new Cancellation())) {
      BenchTopic topic = new BenchTopic();
      topic.messages = messages;
      topic.load(broker.bootstrapServers(), value -> value);
      int key = registry.register("avro-key", "AVRO", KEY);
      int value = registry.register("avro-value", "AVRO", EVENT);
      topic.load(
          broker.bootstrapServers(),
          "avro",
          text -> framed(key, KEY, text),
          text -> framed(value, EVENT, text));
      try (Side weir = new Side(home, "weir", broker.bootstrapServers())) {
        weir.ask(
            "batch",
            "CREATE CATALOG framed WITH ('type' = 'kafka', 'properties.bootstrap.servers' = '%s', 'schema-registry.url' = '%s')"
                .formatted(broker.bootstrapServers(), registry.url()));
        System.out.printf("| Work | Avro | JSON | JSON ÷ Avro |%n|---|---|---|---|%n");
        for (SqlBenchmark.Work work : SqlBenchmark.WORK) {
          if (work.name().matches(only)) {
            compare(work, weir);
          }
        }
      }
    }
    return 0;
  }

  /** The first three runs of each warm up. */
  private void compare(SqlBenchmark.Work work, Side weir) throws IOException {
    double[] avro = new double[runs];
    double[] json = new double[runs];
    for (int run = -3; run < runs; run++) {
      Side.Answer framed = weir.ask("batch", work.query().replace("%s", "framed.kafka.avro"));
      Side.Answer plain = weir.ask("batch", work.query());
      // The two topics' messages lie at other offsets.
      if (!framed.rows().equals(plain.rows())
          || !(work.query().startsWith("SELECT *") || framed.hash().equals(plain.hash()))) {
        throw new IllegalStateException(
            "The answers to " + work.query() + " differ: " + framed + ", " + plain);
      } else if (run >= 0) {
        avro[run] = framed.seconds();
        json[run] = plain.seconds();
      }
    }
    System.out.printf(
        "| %s | %.2f s | %.2f s | %.1f× |%n",
        work.name(), Side.median(avro), Side.median(json), Side.median(json) / Side.median(avro));
  }

  private static byte[] framed(int id, Schema schema, String json) {
    try {
      return Payloads.framed(id, Payloads.datum(schema, datum(schema, JSON.readTree(json))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object datum(Schema schema, JsonNode value) {
    return switch (schema.getType()) {
      case RECORD -> {
        GenericData.Record record = new GenericData.Record(schema);
        schema
            .getFields()
            .forEach(
                field -> record.put(field.pos(), datum(field.schema(), value.get(field.name()))));
        yield record;
      }
      case ARRAY -> value.valueStream().map(item -> datum(schema.getElementType(), item)).toList();
      case LONG ->
          value.isNumber()
              ? value.asLong()
              : LocalDateTime.parse(value.asText().replace(' ', 'T'))
                  .toInstant(ZoneOffset.UTC)
                  .toEpochMilli();
      case DOUBLE -> value.asDouble();
      case BOOLEAN -> value.asBoolean();
      default -> value.asText();
    };
  }
}
