package dev.weir.planner;

import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;

/**
 * A function that expressions may call.
 *
 * @param options what it reads as job parameters when it opens
 */
public record UserFunction(
    String name, Class<? extends ScalarFunction> type, Map<String, String> options)
    implements Serializable {
  private static final String CDC_INTERFACE = "org/apache/flink/cdc/";
  private static final String WANTED =
      "A function must extend org.apache.flink.table.functions.ScalarFunction.";

  public UserFunction {
    options = Map.copyOf(options);
  }

  /** Finds and checks the class, without running any of it. */
  public static UserFunction load(String name, String className, Map<String, String> options) {
    try {
      Class<?> found = Class.forName(className, false, UserFunction.class.getClassLoader());
      if (!ScalarFunction.class.isAssignableFrom(found)) {
        throw new ProblemException("`%s` is not a function. %s".formatted(className, WANTED));
      }
      Class<? extends ScalarFunction> type = found.asSubclass(ScalarFunction.class);
      UserDefinedFunctionHelper.validateClass(type);
      return new UserFunction(name, type, options);
    } catch (ClassNotFoundException e) {
      throw new ProblemException(
          "There is no class `%s`. Put its jar in the lib folder of WEIR_HOME."
              .formatted(className),
          e);
    } catch (LinkageError | ValidationException e) {
      String reason =
          String.valueOf(e.getMessage()).contains(CDC_INTERFACE)
              ? "Weir does not include Flink CDC. " + WANTED
              : ExceptionUtils.getRootCauseMessage(e);
      throw new ProblemException("Cannot use `%s`: %s".formatted(className, reason), e);
    }
  }
}
