package dev.weir.connector.odps.client;

import com.aliyun.odps.OdpsException;
import com.aliyun.odps.tunnel.TunnelConstants;
import com.aliyun.odps.tunnel.TunnelException;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.net.HttpRetryException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;
import org.jspecify.annotations.Nullable;

/** A request to MaxCompute that failed, with what that means. */
@ThrowableAnnotation(
    ThrowableType.RecoverableError) // Where the user has chosen a restart strategy.
public final class OdpsFault extends ProblemException {
  private static final long serialVersionUID = 1;

  /** What callers tell apart. */
  public enum Kind {
    MISSING,
    FORBIDDEN,
    SESSION_ENDED,
    MODIFIED,
    THROTTLED,
    OUTAGE,
    OTHER
  }

  private final Kind kind;

  OdpsFault(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  /** The subject is what was asked about, such as "table shop.orders". */
  static OdpsFault of(Throwable failure, String subject, OdpsAccess access) {
    // The SDK wraps the service's answer in any number of layers, checked and not.
    Optional<OdpsException> answer =
        ExceptionUtils.stream(failure)
            .filter(OdpsException.class::isInstance)
            .map(OdpsException.class::cast)
            .filter(e -> e.getStatus() != null || e.getErrorCode() != null)
            .reduce((outer, inner) -> inner);
    HttpRetryException challenge =
        ExceptionUtils.throwableOfType(failure, HttpRetryException.class);
    int status =
        challenge != null
            ? challenge.responseCode()
            : answer.map(OdpsException::getStatus).orElse(0);
    String code = answer.map(OdpsException::getErrorCode).orElse("");
    String reason =
        sentence(
            answer
                .filter(e -> !code.equals(TunnelConstants.LOCAL_ERROR_CODE))
                .<Throwable>map(e -> e)
                .orElse(ExceptionUtils.getRootCause(failure)));
    if (ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0) {
      return new OdpsFault(
          Kind.OTHER,
          "The certificate of MaxCompute at %s is not trusted: %s".formatted(access, reason),
          failure);
    } else if (status == 401
        || code.matches("Unauthorized|SignatureNotMatch|AccessKeyIdNotFound")) {
      return new OdpsFault(
          Kind.OTHER,
          "MaxCompute refused the login: %s Check 'accessId' and 'accessKey'.".formatted(reason),
          failure);
    } else if (status == 403 || code.matches("NoPermission|AccessDenied")) {
      return new OdpsFault(
          Kind.FORBIDDEN, "This account may not use %s: %s".formatted(subject, reason), failure);
    } else if (status == 404 || code.startsWith("NoSuch")) {
      return new OdpsFault(
          Kind.MISSING, "MaxCompute cannot find %s: %s".formatted(subject, reason), failure);
    } else if (code.equals("TableModified")) {
      return modified(subject, failure);
    } else if (code.equals("StatusConflict")) {
      return new OdpsFault(
          Kind.SESSION_ENDED, "The Tunnel session for %s has expired.".formatted(subject), failure);
    } else if (status == 429 || code.equals("FlowExceeded")) {
      return new OdpsFault(
          Kind.THROTTLED,
          "MaxCompute keeps throttling requests for %s: %s".formatted(subject, reason),
          failure);
    } else if (status >= 500
        || status == 308
        || code.matches("InternalServerError|ServiceUnavailable")) {
      return new OdpsFault(
          Kind.OUTAGE, "MaxCompute keeps failing on %s: %s".formatted(subject, reason), failure);
    } else if (status == 0
        && (code.equals(TunnelConstants.LOCAL_ERROR_CODE)
            || (code.isEmpty() && isNetwork(failure)))) {
      return new OdpsFault(
          Kind.OUTAGE,
          "Cannot get %s from MaxCompute at %s: %s Check the endpoint and the network."
              .formatted(subject, access, reason),
          failure);
    }
    return new OdpsFault(
        Kind.OTHER, "MaxCompute refused a request for %s: %s".formatted(subject, reason), failure);
  }

  static OdpsFault modified(String subject, @Nullable Throwable cause) {
    return new OdpsFault(
        Kind.MODIFIED,
        "The data of %s changed while it was being read, so the rows would not fit together. Read it again."
            .formatted(subject),
        cause);
  }

  private static boolean isNetwork(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, IOException.class) >= 0;
  }

  private static String sentence(Throwable failure) {
    String text =
        failure instanceof TunnelException tunnel ? tunnel.getErrorMsg() : failure.getMessage();
    if (failure instanceof UnknownHostException) {
      text = "there is no host " + text;
    }
    text =
        StringUtils.normalizeSpace(
            StringUtils.defaultIfBlank(text, failure.getClass().getSimpleName()));
    return StringUtils.stripEnd(StringUtils.abbreviate(text, 400), ".") + ".";
  }
}
