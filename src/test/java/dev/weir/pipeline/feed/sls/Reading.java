package dev.weir.pipeline.feed.sls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.feed.Chunk;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.feed.Feed;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.feed.FeedReader;
import dev.weir.pipeline.feed.Shard;
import dev.weir.schema.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;

/** A feed being read, with what it has given so far. */
final class Reading implements AutoCloseable {
  final List<Entry> entries = new ArrayList<>();
  final Map<String, String> positions = new TreeMap<>();
  final Set<String> drained = new TreeSet<>();
  final FeedReader reader;
  private final FeedClient client;

  Reading(Map<String, String> options) {
    this(options, Map.of());
  }

  /** Goes on from saved positions, if there are any. */
  Reading(Map<String, String> options, Map<String, String> saved) {
    Feed feed = SerializationUtils.clone(SlsFeed.of(options));
    client = feed.connect();
    reader = feed.openReader();
    client.checkStart();
    Map<String, String> ends = new HashMap<>();
    positions.putAll(saved);
    for (Shard shard : client.shards()) {
      positions.putIfAbsent(shard.id(), saved.isEmpty() ? shard.start() : shard.earliest());
      ends.put(shard.id(), shard.end());
    }
    positions.forEach((shard, position) -> reader.add(shard, position, ends.get(shard)));
  }

  static List<String> all(Map<String, String> options) {
    try (Reading reading = new Reading(options)) {
      return reading.toEnd().ids();
    }
  }

  void discover() {
    for (Shard shard : client.shards()) {
      if (positions.putIfAbsent(shard.id(), shard.earliest()) == null) {
        reader.add(shard.id(), shard.earliest(), null);
      }
    }
  }

  Reading toEnd() {
    return until(() -> drained.equals(positions.keySet()));
  }

  Reading until(BooleanSupplier done) {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!done.getAsBoolean()) {
      assertThat(Instant.now()).isBefore(deadline);
      for (Chunk chunk : reader.poll()) {
        entries.addAll(chunk.entries());
        positions.put(chunk.shard(), chunk.next());
        if (chunk.drained()) {
          drained.add(chunk.shard());
        }
      }
    }
    return this;
  }

  List<String> ids() {
    return ids(entries);
  }

  static List<String> ids(List<Entry> entries) {
    return entries.stream()
        .map(entry -> json(entry).replaceAll("\\{\"id\":\"(.*)\"}", "$1"))
        .toList();
  }

  static String json(Entry entry) {
    return new String(Message.bytes(entry.message().value()), UTF_8);
  }

  static List<Map<String, String>> logs(String... ids) {
    return Stream.of(ids).map(id -> Map.of("id", id)).toList();
  }

  @Override
  public void close() {
    reader.close();
    client.close();
  }
}
