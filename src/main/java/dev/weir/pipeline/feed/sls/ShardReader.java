package dev.weir.pipeline.feed.sls;

import static java.util.Objects.requireNonNullElse;

import dev.weir.pipeline.feed.Chunk;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one shard, a request at a time. One thread uses it at once. */
final class ShardReader {
  /** The service refuses requests from a clock that is further off. */
  private static final Duration CLOCK_ERROR = Duration.ofMinutes(15);

  private static final Duration SURVEY_INTERVAL = Duration.ofSeconds(2);

  private static final String REMEDY = "Start over with --restart to read what is left.";

  private final SlsFeed feed;
  private final Logstore logstore;
  private final int shard;
  private final @Nullable Cursor end;

  private Cursor position;
  private boolean finished;
  private @Nullable Cursor stop;
  private boolean closed;
  private Cursor newest;
  private Instant nextSurvey = Instant.MIN;
  private boolean verified;

  ShardReader(
      SlsFeed feed, Logstore logstore, String shard, String position, @Nullable String end) {
    this.feed = feed;
    this.logstore = logstore;
    this.shard = Integer.parseInt(shard);
    this.position = Cursor.parse(position);
    this.end = end == null ? null : Cursor.parse(end);
    finished = Cursor.isFinished(position);
    newest = this.position;
    stop = this.end;
  }

  /** The next logs, or null if there is nothing new. */
  @Nullable Chunk read() {
    if (finished) {
      return chunk(List.of(), 0);
    }
    try {
      return advance();
    } catch (Logstore.ShardGoneException e) {
      throw new ProblemException(
          "SLS deleted shard %d of %s before the pipeline had read to its end, so any logs after cursor %s are lost. %s"
              .formatted(shard, feed.access().table(), position, REMEDY),
          e);
    }
  }

  private @Nullable Chunk advance() {
    survey();
    Cursor from = position;
    List<LogEntry> logs = List.of();
    if (stop == null || from.isBefore(stop)) {
      Logstore.Pull pull = pullBeforeStop();
      // The service skips expired logs without a word. Only a cursor that leaps can hide that.
      if (pull.next().number() - from.number() != pull.groups().size()
          || (pull.groups().isEmpty() && from.isBefore(newest))) {
        checkRetained();
      }
      logs = LogEntry.of(feed, shard, from, pull.groups());
      position = pull.next();
    }
    finished = closed && !position.isBefore(newest);
    long groups = position.number() - from.number();
    if (groups == 0 && !isDrained()) {
      return null;
    }
    long waiting = Math.max(0, requireNonNullElse(stop, newest).number() - position.number());
    return chunk(logs, Math.round((double) waiting * logs.size() / Math.max(1, groups)));
  }

  /** The stop time has no cursor until a later log has arrived, which may be among those pulled. */
  private Logstore.Pull pullBeforeStop() {
    Logstore.Pull pull = logstore.pull(shard, position, stop, feed.batchSize());
    Instant stopTime = feed.span().stop();
    if (stop != null
        || stopTime == null
        || !position.isBefore(pull.next())
        || Instant.now().plus(CLOCK_ERROR).isBefore(stopTime)) {
      return pull;
    }
    Cursor limit = logstore.at(shard, stopTime);
    if (!limit.isBefore(pull.next())) {
      return pull;
    }
    stop = limit;
    return position.isBefore(limit)
        ? logstore.pull(shard, position, limit, feed.batchSize())
        : new Logstore.Pull(List.of(), position);
  }

  /** The status is asked first, so that the end of a closed shard is its last. */
  private void survey() {
    if (closed || Instant.now().isBefore(nextSurvey)) {
      return;
    }
    closed = !logstore.isOpen(shard);
    newest = logstore.end(shard);
    nextSurvey = Instant.now().plus(SURVEY_INTERVAL);
    if (!verified) {
      if (newest.isBefore(position)) {
        throw new ProblemException(
            "Shard %d of %s ends before the saved cursor %s, so the logstore was made anew. %s"
                .formatted(shard, feed.access().table(), position, REMEDY));
      }
      if (stop == null || position.isBefore(stop)) {
        checkRetained();
      }
      verified = true;
    }
  }

  private void checkRetained() {
    Cursor begin = logstore.begin(shard);
    if (position.isBefore(begin)) {
      throw new ProblemException(
          "Logs in shard %d of %s expired before they were read: the pipeline is at cursor %s, and the shard now begins at %s. %s"
              .formatted(shard, feed.access().table(), position, begin, REMEDY));
    }
  }

  private boolean isDrained() {
    return finished || (end != null && !position.isBefore(end));
  }

  private Chunk chunk(List<LogEntry> logs, long lag) {
    return new Chunk(
        Integer.toString(shard),
        logs,
        finished ? position.asFinished() : position.toString(),
        lag,
        isDrained());
  }
}
