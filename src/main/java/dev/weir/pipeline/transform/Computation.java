package dev.weir.pipeline.transform;

import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.Field.Basis;
import dev.weir.planner.CompiledExpression;
import dev.weir.planner.Expressions;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Redactor;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Runs an expression's generated code on just the columns that it reads. For one thread. */
final class Computation implements Value.Reader {
  private static final int LONGEST_REASON = 300;

  private final String sql;
  private final Value.Reader[] readers;
  private final GenericRowData inputs;
  private final MapFunction<RowData, Object> code;
  private final UnaryOperator<Object> keep;

  private Computation(String sql, List<Value> known, CompiledExpression compiled) {
    this.sql = sql;
    readers = known.stream().map(Value::reader).toArray(Value.Reader[]::new);
    inputs = new GenericRowData(readers.length);
    code = compiled.open();
    keep =
        compiled.type().is(LogicalTypeFamily.CONSTRUCTED)
            ? InternalSerializers.create(compiled.type())::copy
            : UnaryOperator.identity();
  }

  /** The expression's value, under the expression's own text as its name. */
  static Value of(
      Expression expression,
      List<Value> read,
      boolean condition,
      Scope scope,
      Expressions compiler) {
    List<Value> known = read.stream().filter(value -> !value.isAbsent()).toList();
    List<String> absent = read.stream().filter(Value::isAbsent).map(Value::name).toList();
    List<RowField> fields =
        known.stream().map(v -> new RowField(v.name(), v.field().type().copy(true))).toList();
    Set<String> sources =
        read.stream().flatMap(value -> value.sources().stream()).collect(Collectors.toSet());
    try {
      CompiledExpression compiled = compiler.compile(expression.sql(), fields, absent, condition);
      return new Value(
          field(expression.sql(), compiled, !absent.isEmpty()),
          new Computation(expression.sql(), known, compiled),
          null,
          sources,
          false);
    } catch (ProblemException e) {
      throw expression.origin().refuse(e.getMessage() + describe(scope, fields));
    }
  }

  private static Field field(String name, CompiledExpression compiled, boolean guessed) {
    LogicalType type = compiled.type();
    if (compiled.cast()) {
      return new Field(name, type.copy(true), Basis.DECLARED);
    }
    // The length of a literal says nothing about the column.
    return new Field(
        name,
        type.is(LogicalTypeFamily.CHARACTER_STRING) ? VarCharType.STRING_TYPE : type.copy(true),
        guessed && type.isNullable() ? Basis.UNKNOWN : Basis.INFERRED);
  }

  private static String describe(Scope scope, List<RowField> fields) {
    return fields.isEmpty()
        ? ""
        : fields.stream()
            .map(field -> "`%s` is %s".formatted(field.getName(), field.getType()))
            .collect(Collectors.joining(", ", " In `" + scope.table() + "`, ", "."));
  }

  @Override
  public @Nullable Object read(RowData row, RowData metadata) {
    for (int i = 0; i < readers.length; i++) {
      inputs.setField(i, readers[i].read(row, metadata));
    }
    try {
      Object value = code.map(inputs);
      return value == null ? null : keep.apply(value);
    } catch (Exception e) {
      String reason = StringUtils.abbreviate(ExceptionUtils.getRootCauseMessage(e), LONGEST_REASON);
      throw new DirtyException(Redactor.redact("makes `%s` fail: %s".formatted(sql, reason)));
    }
  }
}
