package dev.weir.connector.odps.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.aliyun.odps.Odps;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.rest.RestClient;
import com.aliyun.odps.tunnel.Configuration;
import com.aliyun.odps.tunnel.TableTunnel;
import dev.weir.connector.odps.client.OdpsFault.Kind;
import dev.weir.problem.ProblemException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/**
 * The SDK's clients, with one rule for repeating requests and a deadline on each. For any thread.
 */
public final class OdpsService {
  private static final int CONNECT_SECONDS = 10;
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
  private static final int THROTTLED_TIMEOUTS = 3;

  /**
   * Requests run here, because the SDK's sockets ignore interrupts and some of its loops never end.
   */
  private static final ExecutorService REQUESTS =
      Executors.newCachedThreadPool(new ExecutorThreadFactory("odps-request"));

  /**
   * Tunnel repeats throttled requests for ever, whatever its policy. Throwing from here ends that.
   */
  private static final RestClient.RetryLogger NO_RETRIES =
      new RestClient.RetryLogger() {
        @Override
        public void onRetryLog(Throwable failure, long attempt, long pause) {
          throw new CompletionException(failure);
        }
      };

  private final OdpsAccess access;
  private final Map<String, Odps> clients = new ConcurrentHashMap<>();
  private final Map<String, TableTunnel> tunnels = new ConcurrentHashMap<>();

  public OdpsService(OdpsAccess access) {
    this.access = access;
  }

  OdpsAccess access() {
    return access;
  }

  /** A client that works in a project, or in none if the name is empty. */
  Odps in(String project) {
    return clients.computeIfAbsent(
        project,
        unused -> {
          Odps odps = new Odps(new AliyunAccount(access.accessId(), access.accessKey()));
          odps.setEndpoint(access.endpoint().toString());
          odps.setDefaultProject(project);
          // That check costs a request each time, and has external projects browsed through SQL
          // jobs.
          odps.options().setSkipCheckIfEpv2(true);
          odps.getRestClient().disableDeprecatedLogger();
          odps.getRestClient().setRetryTimes(0);
          odps.getRestClient().setConnectTimeout(CONNECT_SECONDS);
          odps.getRestClient().setReadTimeout(timeoutSeconds());
          return odps;
        });
  }

  TableTunnel tunnel(String project) {
    TableTunnel known = tunnels.get(project);
    if (known != null) {
      return known;
    }
    Odps odps = in(project);
    Configuration configuration =
        Configuration.builder(odps)
            .withRetryLogger(NO_RETRIES)
            .withQuotaName(access.tunnelEndpoint() == null ? access.quotaName() : null)
            .withCompressOptions(access.compressOption())
            .build();
    configuration.setSocketConnectTimeout(CONNECT_SECONDS);
    configuration.setSocketTimeout(timeoutSeconds());
    configuration.setEndpoint(
        access.tunnelEndpoint() != null
            ? access.tunnelEndpoint()
            : call("the Tunnel of project " + project, () -> configuration.getEndpoint(project)));
    TableTunnel tunnel = new TableTunnel(odps, configuration);
    tunnels.put(project, tunnel);
    return tunnel;
  }

  <T> T call(String subject, Callable<T> request) {
    return call(subject, Duration.ZERO, request);
  }

  /** Repeats a request while that may help. The extra time is for one that sends much. */
  <T> T call(String subject, Duration extraTime, Callable<T> request) {
    Attempts attempts = new Attempts();
    while (true) {
      Future<T> answer = REQUESTS.submit(request);
      try {
        return answer.get(access.timeout().plus(extraTime).toMillis(), MILLISECONDS);
      } catch (ExecutionException e) {
        attempts.failed(
            e.getCause() instanceof OdpsFault fault ? fault : OdpsFault.of(e, subject, access));
      } catch (TimeoutException e) {
        answer.cancel(true);
        attempts.failed(
            OdpsFault.of(new SocketTimeoutException("no answer came in time"), subject, access));
      } catch (InterruptedException e) {
        answer.cancel(true);
        throw cancelled();
      }
    }
  }

  /** The failures of one piece of work. */
  final class Attempts {
    private final Instant patience =
        Instant.now().plus(access.timeout().multipliedBy(THROTTLED_TIMEOUTS));
    private Duration backOff = access.pause();
    private int failures;

    /** Waits if another attempt is to follow, and otherwise throws the fault. */
    void failed(OdpsFault fault) {
      if (fault.kind() == Kind.THROTTLED && Instant.now().isBefore(patience)) {
        sleep(backOff);
        backOff = ObjectUtils.min(backOff.multipliedBy(2), LONGEST_PAUSE);
      } else if (fault.kind() == Kind.OUTAGE && failures++ < access.retries()) {
        sleep(access.pause());
      } else {
        throw fault;
      }
    }
  }

  static <T> List<T> await(List<Future<T>> calls) {
    List<T> answers = new ArrayList<>();
    try {
      for (Future<T> call : calls) {
        answers.add(call.get());
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof ProblemException problem ? problem : new CompletionException(e);
    } catch (InterruptedException e) {
      throw cancelled();
    }
    return answers;
  }

  static void sleep(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException();
  }

  private int timeoutSeconds() {
    return (int) access.timeout().plusMillis(999).toSeconds();
  }
}
