package dev.weir.pipeline.feed.sls;

import static dev.weir.pipeline.feed.sls.SlsOptions.name;

import dev.weir.connector.OptionCheck;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** How to reach one logstore and sign in. */
record SlsAccess(
    URI endpoint,
    String project,
    String logstore,
    String accessId,
    String accessKey,
    @Nullable String v4Region,
    @Nullable HttpProxy proxy,
    @Nullable String caFile,
    Duration timeout,
    int maxRetries)
    implements Serializable {

  record HttpProxy(URI address, @Nullable String user, String password) implements Serializable {
    @Override
    public String toString() {
      return address.getAuthority();
    }
  }

  static SlsAccess of(Configuration options) {
    if (options.contains(SlsOptions.LOGSTORE) && options.contains(SlsOptions.LOG_STORE)) {
      throw new ProblemException("Option 'logStore' is another spelling of logstore. Keep one.");
    }
    String accessKey = OptionCheck.required(options, SlsOptions.ACCESS_KEY).strip();
    Redactor.register(accessKey);
    return new SlsAccess(
        OptionCheck.address(options, SlsOptions.ENDPOINT, "https", "cn-hangzhou.log.aliyuncs.com"),
        name(options, SlsOptions.PROJECT),
        name(
            options,
            options.contains(SlsOptions.LOG_STORE) ? SlsOptions.LOG_STORE : SlsOptions.LOGSTORE),
        OptionCheck.required(options, SlsOptions.ACCESS_ID).strip(),
        accessKey,
        options.get(SlsOptions.SIGN_VERSION) == SlsOptions.Signature.V4
            ? name(options, SlsOptions.REGION)
            : null,
        options.contains(SlsOptions.PROXY) ? proxy(options) : null,
        options.get(SlsOptions.CA_FILE),
        Duration.ofMillis(OptionCheck.within(options, SlsOptions.TIMEOUT, 1, 600_000)),
        OptionCheck.within(options, SlsOptions.MAX_RETRIES, 0, 1000));
  }

  private static HttpProxy proxy(Configuration options) {
    URI address = OptionCheck.address(options, SlsOptions.PROXY, "http", "proxy.example.com:3128");
    if (!address.getScheme().equals("http") || address.getPort() < 0) {
      throw new ProblemException(
          "Option 'proxy' must name an HTTP proxy with its port, such as proxy.example.com:3128.");
    }
    String password = options.get(SlsOptions.PROXY_PASSWORD, "");
    Redactor.register(password);
    return new HttpProxy(address, options.get(SlsOptions.PROXY_USER), password);
  }

  /** Whether the endpoint is one machine, which has no host name for each project. */
  boolean isMachine() {
    return endpoint.getHost().matches("(?i)localhost|[\\d.]+|\\[.*]");
  }

  TableId table() {
    return TableId.of(project, logstore);
  }

  @Override
  public String toString() {
    return endpoint + (proxy == null ? "" : " through the proxy " + proxy);
  }
}
