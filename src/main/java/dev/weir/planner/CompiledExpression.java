package dev.weir.planner;

import dev.weir.problem.ProblemException;
import java.io.Serializable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.WithConfigurationOpenContext;
import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.util.InstantiationUtil;

/**
 * Flink's generated code for one expression. Threads may share it.
 *
 * @param cast whether the expression states its type
 */
public record CompiledExpression(
    LogicalType type,
    boolean cast,
    GeneratedFunction<MapFunction<RowData, Object>> code,
    Configuration parameters) {
  static final ClassLoader LOADER = CompiledExpression.class.getClassLoader();

  /**
   * An instance for one thread. It takes a row of the inputs, and gives null or a value in Flink's
   * internal form; an array, map or row may be overwritten by the next call.
   */
  public MapFunction<RowData, Object> open() {
    try {
      // The references are functions and converters, which hold state.
      Object references = InstantiationUtil.<Serializable>clone(code.getReferences(), LOADER);
      MapFunction<RowData, Object> function = code.newInstance(LOADER, new Object[] {references});
      FunctionUtils.openFunction(function, new WithConfigurationOpenContext(parameters));
      return function;
    } catch (Exception e) {
      throw new ProblemException(
          "A function did not start: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
  }
}
