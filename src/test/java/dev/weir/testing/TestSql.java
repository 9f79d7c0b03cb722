package dev.weir.testing;

import dev.weir.connection.Connection;
import dev.weir.engine.SqlSession;
import dev.weir.engine.StatementException;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultListener;
import dev.weir.result.ResultRow;
import dev.weir.result.ScanProgress;
import dev.weir.result.TopicWrite;
import dev.weir.result.ValueText;
import dev.weir.workspace.Workspace;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.assertj.core.api.Assertions;

/** A session on the real engine, whose current catalog, k, is the shared broker. */
public final class TestSql implements AutoCloseable {
  private static final AtomicInteger TOPICS = new AtomicInteger();
  private static Workspace shared;

  private final SqlSession session;

  /** All that a statement produced. */
  public static final class Result implements ResultListener {
    private static final ValueText TEXT = new ValueText(ZoneOffset.UTC);

    public final List<ResultRow> values = new CopyOnWriteArrayList<>();
    public final List<String> notices = new CopyOnWriteArrayList<>();
    public final Cancellation cancellation = new Cancellation();
    public volatile List<ResultColumn> columns = List.of();
    public List<TopicWrite> writes = List.of();
    public boolean refusesWrites;
    public int runs;
    public volatile long messagesRead;
    public volatile CompletableFuture<Void> done;

    @Override
    public void columns(List<ResultColumn> resultColumns, boolean live) {
      columns = resultColumns;
      values.clear();
      runs++;
    }

    @Override
    public void rows(List<ResultRow> rows) {
      values.addAll(rows);
    }

    @Override
    public void notice(String text) {
      notices.add(text);
    }

    @Override
    public boolean allows(List<TopicWrite> asked) {
      writes = asked;
      return !refusesWrites;
    }

    @Override
    public void progress(ScanProgress progress) {
      messagesRead = progress.messages();
    }

    /** Each row as its values with | between them. */
    public List<String> rows() {
      return values.stream().map(row -> text(row.values())).toList();
    }

    /** As {@link #rows}, each after its kind of change, such as +I. */
    public List<String> changes() {
      return values.stream().map(row -> row.kind().shortString() + text(row.values())).toList();
    }

    /** Each column as its name and type. */
    public List<String> schema() {
      return columns.stream().map(c -> c.name() + " " + c.type().asSummaryString()).toList();
    }

    public String remarks() {
      return String.join("\n", notices);
    }

    public static String text(List<?> row) {
      return row.stream()
          .map(v -> v == null ? "NULL" : TEXT.of(v))
          .collect(Collectors.joining("|"));
    }
  }

  public TestSql() {
    this(workspace());
    run("USE CATALOG k");
  }

  public TestSql(Workspace workspace) {
    session = workspace.newSession();
  }

  public static synchronized Workspace workspace() {
    if (shared == null) {
      shared = Workspace.open(new WeirHome(WeirHome.locate().tempDir().resolve("sql")));
      shared.connections().save(new Connection("k", catalogOptions(), null), notice -> {});
    }
    return shared;
  }

  public static Map<String, String> catalogOptions() {
    return Map.of(
        "type", "kafka", "properties.bootstrap.servers", TestBroker.shared().bootstrapServers());
  }

  /** CREATE CATALOG for the shared broker, with more options such as {@code 'a' = 'b'}. */
  public static String createCatalog(String name, String... options) {
    return "CREATE CATALOG %s WITH ('type' = 'kafka', 'format' = 'json', 'properties.bootstrap.servers' = '%s'%s)"
        .formatted(
            name,
            TestBroker.shared().bootstrapServers(),
            options.length == 0 ? "" : ", " + String.join(", ", options));
  }

  public static String uniqueName() {
    return "t" + TOPICS.incrementAndGet() + "_" + UUID.randomUUID().toString().substring(0, 8);
  }

  /** A new topic of one partition with these values. Write ' for ". */
  public static String topic(String... values) {
    String name = emptyTopic(1, Map.of());
    send(name, values);
    return name;
  }

  public static String emptyTopic(int partitions, Map<String, String> config) {
    String name = uniqueName();
    TestBroker.shared().createTopic(name, partitions, config);
    return name;
  }

  public static void send(String topic, String... values) {
    TestBroker.shared()
        .send(Arrays.stream(values).map(value -> record(topic, 0, null, value)).toList());
  }

  /** Write ' for ". */
  public static ProducerRecord<byte[], byte[]> record(
      String topic, int partition, String key, String value) {
    return new ProducerRecord<>(topic, partition, json(key), json(value));
  }

  public static byte[] json(String text) {
    return text == null ? null : text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
  }

  public SqlSession session() {
    return session;
  }

  /** Each %s in the statement stands for the topic. */
  public Result run(String statement, String topic) {
    return run(statement.replace("%s", topic));
  }

  public Result run(String statement) {
    Result result = new Result();
    session.execute(statement, result, result.cancellation);
    return result;
  }

  public List<String> rows(String statement, String topic) {
    return run(statement, topic).rows();
  }

  public StatementException failure(String statement, String topic) {
    return failure(statement.replace("%s", topic));
  }

  public StatementException failure(String statement) {
    StatementException failure =
        Assertions.catchThrowableOfType(StatementException.class, () -> run(statement));
    Assertions.assertThat(failure).as("the failure of %s", statement).isNotNull();
    return failure;
  }

  /** Runs on another thread; the result fills as rows come. */
  public Result start(String statement, String topic) {
    Result result = new Result();
    result.done =
        CompletableFuture.runAsync(
            () -> session.execute(statement.replace("%s", topic), result, result.cancellation),
            work -> new Thread(work, "test-statement").start());
    return result;
  }

  @Override
  public void close() {
    session.close();
  }
}
