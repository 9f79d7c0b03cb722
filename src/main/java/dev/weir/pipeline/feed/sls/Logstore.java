package dev.weir.pipeline.feed.sls;

import com.aliyun.openservices.log.Client;
import com.aliyun.openservices.log.common.Consts.CompressType;
import com.aliyun.openservices.log.common.Consts.CursorMode;
import com.aliyun.openservices.log.common.ConsumerGroup;
import com.aliyun.openservices.log.common.LogGroupData;
import com.aliyun.openservices.log.exception.LogException;
import com.aliyun.openservices.log.request.PullLogsRequest;
import com.aliyun.openservices.log.response.PullLogsResponse;
import dev.weir.problem.ProblemException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The requests that Weir makes of a logstore, repeated where that may help. For any thread. */
final class Logstore implements AutoCloseable {
  private static final long FIRST_PAUSE_MS = 200;
  private static final long LONGEST_PAUSE_MS = 5000;
  private static final int THROTTLED_TIMEOUTS = 6;
  private static final int GROUP_TIMEOUT_SECONDS = 60;

  private final SlsFeed feed;
  private final SlsAccess access;
  private final String project;
  private final String name;
  private final Client client;
  private Map<Integer, Boolean> listing = Map.of();
  private Instant listingExpires = Instant.MIN;

  /** Log groups, and the cursor after them. */
  record Pull(List<LogGroupData> groups, Cursor next) {}

  /** A shard that the service has deleted, which it does once all its logs have expired. */
  static final class ShardGoneException extends ProblemException {
    private static final long serialVersionUID = 1;

    ShardGoneException(String message, Throwable cause) {
      super(message, cause);
    }
  }

  private interface Call<T> {
    T send() throws LogException;
  }

  Logstore(SlsFeed feed) {
    this.feed = feed;
    access = feed.access();
    project = access.project();
    name = access.logstore();
    String host = access.isMachine() ? "localhost" : access.endpoint().getHost();
    client =
        new Client(host, access.accessId(), access.accessKey(), new VerifyingTransport(access));
  }

  /** From a listing at most a moment old, which a task's shards share. */
  synchronized boolean isOpen(int shard) {
    if (Instant.now().isAfter(listingExpires)) {
      listing = shards();
      listingExpires = Instant.now().plusSeconds(1);
    }
    return listing.getOrDefault(shard, true);
  }

  /** By id, whether each shard still takes logs. */
  SortedMap<Integer, Boolean> shards() {
    SortedMap<Integer, Boolean> open = new TreeMap<>();
    call(() -> client.ListShard(project, name))
        .GetShards()
        .forEach(
            shard -> open.put(shard.getShardId(), !"readonly".equalsIgnoreCase(shard.getStatus())));
    return open;
  }

  Cursor begin(int shard) {
    return Cursor.parse(
        call(() -> client.GetCursor(project, name, shard, CursorMode.BEGIN)).GetCursor());
  }

  Cursor end(int shard) {
    return Cursor.parse(
        call(() -> client.GetCursor(project, name, shard, CursorMode.END)).GetCursor());
  }

  /** Before the first log received at or after a time; the end if there is none yet. */
  Cursor at(int shard, Instant time) {
    return Cursor.parse(
        call(() -> client.GetCursor(project, name, shard, time.getEpochSecond())).GetCursor());
  }

  Pull pull(int shard, Cursor from, @Nullable Cursor end, int groups) {
    PullLogsRequest request =
        new PullLogsRequest(
            project,
            name,
            shard,
            groups,
            from.toString(),
            Objects.toString(end, null),
            feed.query());
    request.setCompressType(feed.zstd() ? CompressType.ZSTD : CompressType.LZ4);
    return call(
        () -> {
          PullLogsResponse response = client.pullLogs(request);
          return new Pull(response.getLogGroups(), Cursor.parse(response.getNextCursor()));
        });
  }

  /** By shard, how far a group has come. There is nothing for a group that does not exist. */
  Map<Integer, Cursor> checkpoints(String group) {
    return call(
        () -> {
          Map<Integer, Cursor> cursors = new HashMap<>();
          try {
            for (var checkpoint : client.GetCheckPoint(project, name, group).getCheckPoints()) {
              if (StringUtils.isNotEmpty(checkpoint.getCheckPoint())) {
                cursors.put(checkpoint.getShard(), Cursor.parse(checkpoint.getCheckPoint()));
              }
            }
          } catch (LogException e) {
            rethrowUnless("ConsumerGroupNotExist", e);
          }
          return cursors;
        });
  }

  /** Creates the group if need be. */
  void saveCheckpoint(String group, int shard, Cursor cursor) {
    Call<?> update = () -> client.UpdateCheckPoint(project, name, group, shard, cursor.toString());
    call(
        () -> {
          try {
            return update.send();
          } catch (LogException e) {
            rethrowUnless("ConsumerGroupNotExist", e);
          }
          try {
            client.CreateConsumerGroup(
                project, name, new ConsumerGroup(group, GROUP_TIMEOUT_SECONDS, false));
          } catch (LogException e) {
            rethrowUnless("ConsumerGroupAlreadyExist", e);
          }
          return update.send();
        });
  }

  private static void rethrowUnless(String code, LogException e) throws LogException {
    if (!code.equals(e.getErrorCode())) {
      throw e;
    }
  }

  private <T> T call(Call<T> call) {
    Instant patience = Instant.now().plus(access.timeout().multipliedBy(THROTTLED_TIMEOUTS));
    int failures = 0;
    for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return call.send();
      } catch (LogException e) {
        boolean throttled = SlsFaults.isThrottling(e);
        if (!throttled && !SlsFaults.mayPass(e)) {
          ProblemException refusal = SlsFaults.refusal(access, e);
          throw "ShardNotExist".equals(e.getErrorCode())
              ? new ShardGoneException(refusal.getMessage(), e)
              : refusal;
        }
        if (throttled ? Instant.now().isAfter(patience) : ++failures > access.maxRetries()) {
          throw SlsFaults.outage(access, e);
        }
      }
      try {
        Thread.sleep(pause);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
  }

  /** Also ends the requests under way. */
  @Override
  public void close() {
    client.shutdown();
  }
}
