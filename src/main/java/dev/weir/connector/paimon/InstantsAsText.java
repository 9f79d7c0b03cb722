package dev.weir.connector.paimon;

import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.paimon.casting.CastExecutor;
import org.apache.paimon.casting.CastExecutors;
import org.apache.paimon.casting.CastRule;
import org.apache.paimon.casting.CastRulePredicate;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.schema.SchemaEvolutionUtil;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/**
 * When a TIMESTAMP_LTZ column has become STRING, Paimon prints the values of older files in the
 * reader's zone and without an offset, which loses the instant. In this process they are printed in
 * ISO 8601 with Z. Paimon has no setting for this, so its cast rule is wrapped.
 */
public final class InstantsAsText {
  private static boolean installed;

  private InstantsAsText() {}

  /** The ids of the table's schemas whose files hold instants that are text by now. */
  public static Set<Long> outdatedSchemas(FileStoreTable table) {
    RowType now = table.rowType();
    return table.schemaManager().listAll().stream()
        .filter(schema -> becameText(schema.logicalRowType(), now))
        .map(TableSchema::id)
        .collect(Collectors.toSet());
  }

  static synchronized void install() throws ReflectiveOperationException {
    if (!installed) {
      Object casts = FieldUtils.readDeclaredStaticField(CastExecutors.class, "INSTANCE", true);
      var stock =
          (CastRule<?, ?>)
              MethodUtils.invokeMethod(
                  casts,
                  true,
                  "internalResolve",
                  DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(),
                  DataTypes.STRING());
      MethodUtils.invokeMethod(casts, true, "addRule", new Rule<>(stock));
      installed = true;
    }
  }

  private static boolean becameText(DataType was, DataType now) {
    if (was instanceof RowType before && now instanceof RowType after) {
      return before.getFields().stream()
          .anyMatch(
              field ->
                  after.containsField(field.id())
                      && becameText(field.type(), after.getField(field.id()).type()));
    } else if (was instanceof ArrayType before && now instanceof ArrayType after) {
      return becameText(before.getElementType(), after.getElementType());
    } else if (was instanceof MapType before && now instanceof MapType after) {
      return becameText(before.getValueType(), after.getValueType());
    }
    return was.is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE) && now.is(DataTypeRoot.VARCHAR);
  }

  private record Rule<I, O>(CastRule<I, O> stock) implements CastRule<I, O> {
    @Override
    public CastRulePredicate getPredicateDefinition() {
      return stock.getPredicateDefinition();
    }

    @Override
    @SuppressWarnings("unchecked") // The stock rule is from Timestamp to BinaryString.
    public CastExecutor<I, O> create(DataType from, DataType to) {
      return becameText(from, to) && isForOldFiles()
          ? value -> (O) BinaryString.fromString(((Timestamp) value).toInstant().toString())
          : stock.create(from, to);
    }

    /** The same cast names the folders of partitions, which must stay as they are. */
    private static boolean isForOldFiles() {
      return StackWalker.getInstance()
          .walk(
              frames ->
                  frames.anyMatch(
                      frame -> frame.getClassName().equals(SchemaEvolutionUtil.class.getName())));
    }
  }
}
