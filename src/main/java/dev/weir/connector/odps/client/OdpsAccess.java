package dev.weir.connector.odps.client;

import com.aliyun.odps.tunnel.io.CompressOption;
import java.io.Serializable;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach MaxCompute and sign in.
 *
 * @param pause the wait before a failed request is repeated
 */
public record OdpsAccess(
    URI endpoint,
    String accessId,
    String accessKey,
    @Nullable URI tunnelEndpoint,
    @Nullable String quotaName,
    Compression compression,
    Duration timeout,
    int retries,
    Duration pause)
    implements Serializable {

  /** How records are compressed on the wire. */
  public enum Compression {
    RAW,
    ZLIB,
    SNAPPY
  }

  CompressOption compressOption() {
    return new CompressOption(
        CompressOption.CompressAlgorithm.valueOf("ODPS_" + compression), 1, 0);
  }

  @Override
  public String toString() {
    return endpoint.toString();
  }
}
