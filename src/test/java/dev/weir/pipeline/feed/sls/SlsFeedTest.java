package dev.weir.pipeline.feed.sls;

import static dev.weir.pipeline.feed.sls.Reading.logs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.ProblemException;
import dev.weir.testing.sls.LogGroup;
import dev.weir.testing.sls.SlsServer;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlsFeedTest {
  private static final Instant NOON = Instant.parse("2025-03-01T04:00:00Z");

  private final SlsServer server = new SlsServer("test_pj", "test_log", 2);

  @AfterEach
  void stop() {
    server.close();
  }

  private Map<String, String> draining(String... more) {
    Map<String, String> options =
        server.options("startupMode", "earliest", "exitAfterFinish", "true");
    options.putAll(server.options(more));
    return options;
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "zstd"})
  void aLogBecomesAnObjectOfStringsWithMetadata(String compression) throws IOException {
    Map<String, String> fields =
        Map.of("a\"b", "line\n\\ \u0000 日本語 😀", "n", "007", "empty", "", "long", "é".repeat(9000));
    server.put(
        1,
        new LogGroup(
            NOON.plusMillis(5),
            "web",
            "10.1.2.3",
            Map.of("env", "本番"),
            List.of(Map.of("id", "1"), fields)));
    try (Reading reading =
        new Reading(
            draining(
                "compressType",
                compression,
                "metadata.list",
                "__tag__, __timestamp__,__topic__,__source__"))) {
      Entry entry = reading.toEnd().entries.get(1);
      ObjectMapper json = new ObjectMapper();
      assertThat(json.readTree(Reading.json(entry))).isEqualTo(json.valueToTree(fields));
      assertThat(entry.stream()).isEqualTo(TableId.of("test_pj", "test_log"));
      assertThat(entry.message().timestamp()).isEqualTo(NOON.toEpochMilli() + 5);
      assertThat(entry.metadata())
          .hasToString(
              "+I({\"env\":\"本番\",\"__receive_time__\":\"1740801600\"},1740801600,web,10.1.2.3)");
      assertThat(entry.position()).containsEntry("shard", 1).containsEntry("log", 1);
    }
    assertThat(server.requests())
        .anyMatch(request -> request.header("accept-encoding").equals(compression))
        .allMatch(request -> request.method().equals("GET"));
  }

  @Test
  void byDefaultItReadsWhatArrivesFromNowOn() {
    server.put(0, logs("old"));
    try (Reading reading = new Reading(server.options())) {
      server.put(0, logs("new"));
      assertThat(reading.until(() -> !reading.entries.isEmpty()).ids()).containsExactly("new");
    }
  }

  @Test
  void timesAreReadInTheirZone() {
    for (int second = -1; second < 3; second++) {
      server.put(0, LogGroup.of(NOON.plusSeconds(second), logs("s" + second)));
    }
    assertThat(
            Reading.all(
                draining(
                    "startupMode",
                    "timestamp",
                    "timeZone",
                    "Asia/Shanghai",
                    "startTime",
                    "2025-03-01 12:00:00",
                    "stopTime",
                    "2025-03-01 12:00:02")))
        .containsExactly("s0", "s1");
  }

  @Test
  void aStopTimeStillToComeHoldsBackLaterLogs() {
    LocalDateTime stop = LocalDateTime.now(ZoneOffset.UTC).plusMinutes(5).withNano(0).withSecond(1);
    server.put(0, logs("before"));
    server.put(0, LogGroup.of(stop.toInstant(ZoneOffset.UTC), logs("after")));
    try (Reading reading =
        new Reading(
            server.options(
                "startupMode",
                "earliest",
                "timeZone",
                "UTC",
                "stopTime",
                stop.toString().replace('T', ' ')))) {
      assertThat(reading.until(() -> !reading.entries.isEmpty()).ids()).containsExactly("before");
    }
  }

  @Test
  void aBoundedReadEndsWhereTheShardsEndedAtItsStart() {
    Stream.of("a", "b", "c").forEach(id -> server.put(0, logs(id)));
    try (Reading reading = new Reading(draining("batchGetSize", "2"))) {
      server.put(0, logs("late"));
      assertThat(reading.toEnd().ids()).containsExactly("a", "b", "c");
      try (Reading next = new Reading(draining(), reading.positions)) {
        assertThat(next.toEnd().ids()).containsExactly("late");
      }
    }
  }

  @Test
  void splitsAndMergesLoseAndDoubleNothing() {
    try (Reading reading =
        new Reading(server.options("startupMode", "latest", "batchGetSize", "1"))) {
      server.put(0, logs("a", "b"));
      server.put(0, logs("c"));
      List<Integer> halves = server.split(0);
      server.put(halves.get(0), logs("d"));
      server.put(1, logs("e"));
      server.put(server.merge(halves.get(0), 1), logs("f"));
      reading.discover();
      reading.until(() -> reading.drained.size() == 3 && reading.entries.size() >= 6);
      assertThat(reading.ids()).containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
      assertThat(reading.drained).containsExactly("0", "1", "2");

      server.expire(0, 2);
      server.put(halves.get(1), logs("g"));
      try (Reading resumed = new Reading(draining(), reading.positions)) {
        assertThat(resumed.toEnd().ids()).containsExactly("g");
      }
    }
  }

  @Test
  void logsThatExpireUnreadAreAnError() {
    Stream.of("a", "b", "c", "d").forEach(id -> server.put(0, logs(id)));
    try (Reading reading = new Reading(draining("batchGetSize", "1"))) {
      reading.until(() -> !reading.entries.isEmpty());
      server.expire(0, 3);
      assertThatThrownBy(reading::toEnd)
          .hasMessageContaining("shard 0 of test_pj.test_log expired before");
      assertThat(reading.ids()).doesNotContain("d");

      try (Reading resumed = new Reading(draining(), reading.positions)) {
        assertThatThrownBy(resumed::toEnd).hasMessageContaining("expired before");
      }
      server.split(0);
      server.expire(0, 1);
      try (Reading resumed = new Reading(draining(), reading.positions)) {
        assertThatThrownBy(resumed::toEnd).hasMessageContaining("SLS deleted shard 0");
      }
    }
  }

  @Test
  void aConsumerGroupIsToldAndCanBeStartedFrom() {
    Map<String, String> options =
        draining("startupMode", "consumer_group", "consumerGroup", "lake");
    server.put(0, logs("a"));
    try (Reading reading = new Reading(options)) {
      assertThat(reading.toEnd().ids()).containsExactly("a");
      assertThat(server.checkpoints("lake")).isNull();
      reading.reader.acknowledge(reading.positions);
    }
    server.put(0, logs("b"));
    assertThat(Reading.all(options)).containsExactly("b");
  }

  @Test
  void aQueryAndASubsetNarrowTheRead() {
    Stream.of("x", "x", "a b", "x").forEach(id -> server.put(0, logs(id)));
    server.put(1, logs("odd"));
    assertThat(
            Reading.all(
                draining(
                    "query",
                    "* | where id = 'a b'",
                    "batchGetSize",
                    "1",
                    "signVersion",
                    "v4",
                    "regionId",
                    SlsServer.REGION)))
        .containsExactly("a b");
    assertThat(Reading.all(draining("shardModDivisor", "2", "shardModRemainder", "1")))
        .containsExactly("odd");
  }

  @Test
  void theSampleIsRecentWhereItCanBe() {
    server.put(0, LogGroup.of(NOON, logs("old")));
    Stream.of("a", "b", "c").forEach(id -> server.put(0, logs(id)));
    server.put(1, LogGroup.of(NOON, logs("quiet")));
    try (FeedClient client = SlsFeed.of(server.options("maxPreFetchLogGroups", "2")).connect()) {
      assertThat(Reading.ids(client.sample())).containsExactly("a", "b", "quiet");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          endpoint                 | ftp://x             | 'endpoint'
          endpoint                 | user:pw@x           | 'endpoint'
          project                  | a.b/c               | 'project'
          logStore                 | other               | 'logStore'
          batchGetSize             | 1001                | 'batchGetSize' must be from 1 to 1000
          startupMode              | newest              | 'timestamp' or 'latest'
          startupMode              | consumer_group      | 'consumerGroup' is required
          startTime                | 2025-02-30 00:00:00 | 'startTime'
          startTime                | 2999-01-01 00:00:00 | 'startTime' is in the future
          timeZone                 | Mars                | 'timeZone'
          compressType             | deflate             | cannot read deflate
          metadata.list            | __tags__            | Did you mean `__tag__`
          shardModDivisor          | 2                   | 'shardModRemainder' must be from 0 to 1
          shardDiscoveryIntervalMs | 0                   | 'shardDiscoveryIntervalMs'
          signVersion              | v4                  | 'regionId' is required
          proxy                    | localhost           | 'proxy'
          caFile                   | missing.pem         | 'caFile'
          accessKey                | wrong-secret        | Check 'accessKey'
          accessId                 | nobody              | Check 'accessId'
          project                  | other               | no project other
          logstore                 | other               | no logstore other
          """,
      quoteCharacter = '"')
  void aWrongOptionIsNamed(String option, String value, String message) {
    assertThatThrownBy(() -> new Reading(server.options(option, value)).close())
        .isExactlyInstanceOf(ProblemException.class)
        .hasMessageContaining(message);
  }
}
