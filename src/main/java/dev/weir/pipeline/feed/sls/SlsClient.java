package dev.weir.pipeline.feed.sls;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.feed.Shard;
import dev.weir.pipeline.feed.sls.SlsOptions.Startup;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a logstore's shards, and samples them. */
final class SlsClient implements FeedClient {
  private static final Logger LOG = LoggerFactory.getLogger(SlsClient.class);
  private static final Duration SAMPLE_AGE = Duration.ofHours(1);
  private static final int MOST_SAMPLED_LOGS = 20_000;

  private final SlsFeed feed;
  private final Span span;
  private final Logstore logstore;

  SlsClient(SlsFeed feed) {
    this.feed = feed;
    span = feed.span();
    logstore = new Logstore(feed);
  }

  /** A project's name is unique across regions and accounts. */
  @Override
  public String identity() {
    return "sls:" + feed.access().project();
  }

  /** A logstore that was made anew shows in its cursors, which readers check. */
  @Override
  public Map<String, String> streams() {
    return Map.of(feed.access().table().toString(), "");
  }

  @Override
  public List<Shard> shards() {
    Map<Integer, Cursor> saved =
        span.startup() == Startup.CONSUMER_GROUP
            ? logstore.checkpoints(requireNonNull(feed.consumerGroup()))
            : Map.of();
    return eachShard(
        selectedShards(),
        id -> {
          Cursor begin = logstore.begin(id);
          Cursor start =
              switch (span.startup()) {
                case EARLIEST -> begin;
                case CONSUMER_GROUP -> saved.getOrDefault(id, begin);
                case LATEST, TIMESTAMP -> atOrEnd(id, span.start());
              };
          String end = feed.bounded() ? atOrEnd(id, span.stop()).toString() : null;
          return new Shard(
              feed.access().table().toString(),
              Integer.toString(id),
              begin.toString(),
              start.toString(),
              end);
        });
  }

  @Override
  public List<Entry> sample() {
    if (feed.sampleSize() == 0) {
      return List.of();
    }
    List<Integer> ids = selectedShards();
    int share = Math.max(1, MOST_SAMPLED_LOGS / Math.max(1, ids.size()));
    return eachShard(ids, id -> sample(id).stream().<Entry>map(log -> log).limit(share).toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /**
   * From the start time or an hour back or, where nothing came in that hour, from the oldest log
   * that may be read.
   */
  private List<LogEntry> sample(int shard) {
    Cursor end = atOrEnd(shard, span.stop());
    Instant from = requireNonNullElse(span.start(), Instant.now().minus(SAMPLE_AGE));
    Cursor start = logstore.at(shard, from);
    if (!start.isBefore(end) && span.start() == null) {
      start = logstore.begin(shard);
    }
    return start.isBefore(end)
        ? LogEntry.of(
            feed, shard, start, logstore.pull(shard, start, end, feed.sampleSize()).groups())
        : List.of();
  }

  @Override
  public void checkStart() {
    Instant now = Instant.now();
    if (span.start() != null && span.start().isAfter(now)) {
      throw new ProblemException(
          "Option 'startTime' is in the future (%s), where SLS has no position yet. Check timeZone, or start the pipeline then."
              .formatted(span.start()));
    }
    if (feed.bounded() && span.stop() != null && span.stop().isAfter(now)) {
      throw new ProblemException(
          "Option 'stopTime' is in the future (%s), but exitAfterFinish fixes the end when the run starts. Remove one of the two."
              .formatted(span.stop()));
    }
  }

  @Override
  public void close() {
    logstore.close();
  }

  private Cursor atOrEnd(int shard, @Nullable Instant time) {
    return time == null ? logstore.end(shard) : logstore.at(shard, time);
  }

  private List<Integer> selectedShards() {
    return logstore.shards().keySet().stream().filter(feed::selects).toList();
  }

  private static <T> List<T> eachShard(List<Integer> ids, IntFunction<T> question) {
    List<T> answers = new ArrayList<>();
    for (int id : ids) {
      try {
        answers.add(question.apply(id));
      } catch (Logstore.ShardGoneException e) {
        LOG.info("Shard {} was deleted just after it was listed", id);
      }
    }
    return answers;
  }
}
