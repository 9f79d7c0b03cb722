package dev.weir.connector.paimon;

import dev.weir.problem.ProblemException;
import java.util.Objects;
import org.apache.flink.util.ExceptionUtils;
import org.apache.paimon.fs.UnsupportedSchemeException;
import org.apache.paimon.rest.exceptions.ForbiddenException;
import org.apache.paimon.rest.exceptions.NotAuthorizedException;
import org.apache.paimon.rest.exceptions.RESTException;

/** Puts Paimon's failures into words for the user. */
final class LakeFaults {
  private LakeFaults() {}

  static ProblemException explain(Lake lake, Exception failure) {
    return ExceptionUtils.findThrowable(failure, ProblemException.class)
        .orElseGet(() -> new ProblemException(message(lake, failure), failure));
  }

  private static String message(Lake lake, Exception failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String reason = Objects.requireNonNullElse(root.getMessage(), root.toString());
    if (is(failure, NotAuthorizedException.class) || is(failure, ForbiddenException.class)) {
      return "The catalog at %s refused the credentials: %s".formatted(lake.address(), reason);
    }
    // The client drops the cause of a request that got no answer.
    if (root instanceof RESTException && reason.startsWith("Error occurred while processing")) {
      return "Cannot reach the catalog at %s. Check 'uri', and for https the server's certificate."
          .formatted(lake.address());
    }
    if (reason.startsWith("Could not get region")) {
      return "Option 'dlf.region' is missing, and 'uri' names no region.";
    }
    if (is(failure, UnsupportedSchemeException.class)) {
      return "Cannot open %s: no file system for it is installed. Put its jar in the lib folder of WEIR_HOME."
          .formatted(lake.address());
    }
    return lake + ": " + reason;
  }

  private static boolean is(Exception failure, Class<? extends Throwable> type) {
    return ExceptionUtils.findThrowable(failure, type).isPresent();
  }
}
