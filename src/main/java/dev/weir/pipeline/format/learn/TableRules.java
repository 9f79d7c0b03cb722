package dev.weir.pipeline.format.learn;

import dev.weir.pipeline.table.TableId;
import dev.weir.schema.LayoutOptions;
import dev.weir.schema.TableColumn;
import dev.weir.schema.TableLayout;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * The user's choices on how one table is read.
 *
 * @param fixedTypes by column name, types that never widen
 * @param isStatic whether the table keeps its first columns and types
 * @param start what is known before any message
 */
public record TableRules(
    LayoutOptions.Part key,
    LayoutOptions.Part value,
    Envelope envelope,
    String rawName,
    Map<String, LogicalType> fixedTypes,
    boolean isStatic,
    Knowledge start)
    implements Serializable {

  /** What a row takes from a message besides its value. */
  public enum Envelope {
    NOTHING,
    /** The fields of the key, which must be a JSON object. */
    KEY_FIELDS,
    /** Any key, and the partition, offset and timestamp, as a catalog's table has them. */
    CATALOG,
    /** The same, with the key as primary key and an empty value as a delete. */
    CATALOG_UPSERT;

    public boolean isCatalog() {
      return this == CATALOG || this == CATALOG_UPSERT;
    }
  }

  /** Finds the rules of each table. */
  public interface Book extends Serializable {
    TableRules of(TableId table);
  }

  /** The rules of a Kafka catalog's table, or of a static one that a user made from it. */
  public static TableRules ofCatalog(TableLayout table, boolean isStatic) {
    LayoutOptions options = table.options();
    Map<String, LogicalType> fixed = new LinkedHashMap<>();
    List<ColumnNames.Name> names = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      names.add(new ColumnNames.Name(column.name(), column.origin(), column.path()));
      if ((isStatic || column.declared()) && column.origin() != TableColumn.Origin.RAW_VALUE) {
        fixed.put(column.name(), column.type());
      }
    }
    return new TableRules(
        options.key(),
        options.value(),
        (isStatic ? table.upsert() : options.upsert()) ? Envelope.CATALOG_UPSERT : Envelope.CATALOG,
        options.rawName(),
        fixed,
        isStatic,
        Knowledge.NONE.withShape(table.shape()).withNames(names));
  }

  /** Whether a user wrote the table's columns out, so that it has no others. */
  boolean isWrittenOut() {
    return isStatic && envelope.isCatalog();
  }

  boolean upsert() {
    return envelope == Envelope.CATALOG_UPSERT;
  }

  /** Options for inference alone: {@link ColumnNames} does the naming. */
  LayoutOptions unnamed() {
    return new LayoutOptions(prefixed(key, "k"), prefixed(value, "v"), rawName, upsert(), Map.of());
  }

  private static LayoutOptions.Part prefixed(LayoutOptions.Part part, String prefix) {
    return new LayoutOptions.Part(
        prefix, part.flatten(), part.nestedAsRow(), part.primitiveAsString(), part.format());
  }
}
