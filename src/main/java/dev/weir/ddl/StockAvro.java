package dev.weir.ddl;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.connector.registry.RegistrySettings;
import dev.weir.schema.avro.AvroCodec;
import dev.weir.schema.codec.Codec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * How Flink's own Avro formats read keys or values that have a schema. 'avro-confluent' is given a
 * reader's schema, and demands exactly the columns that it would derive from that; 'avro' derives a
 * schema from the columns, which must then encode as the topic's does.
 *
 * @param options each without its leading "key." or "value."
 */
record StockAvro(RowType row, Map<String, String> options, List<String> remarks) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_TYPES = 20_000;

  /** Flink takes a count of any other unit for milliseconds, so those are left as counts. */
  private static final Set<String> SAFE_LOGICAL_TYPES =
      Set.of("decimal", "date", "time-millis", "timestamp-millis", "uuid");

  /** Flink has no format for these parts. The text goes on from "because". */
  static final class Unsupported extends Exception {
    private static final long serialVersionUID = 1;

    Unsupported(String reason) {
      super(reason);
    }
  }

  /**
   * The way to read parts of these types.
   *
   * @param table the options of the topic's table, with references in place of secrets
   */
  static StockAvro of(List<Codec> types, boolean framed, Map<String, String> table)
      throws Unsupported {
    if (!(types.get(0) instanceof AvroCodec avro)) {
      throw new Unsupported(
          "they are "
              + types.get(0).name()
              + (framed
                  ? " with Schema Registry framing"
                  : ", and its format for that needs compiled classes"));
    } else if (types.size() > 1) {
      throw new Unsupported("they are of several record types");
    } else if (avro.schema().getType() != Schema.Type.RECORD) {
      throw new Unsupported("they are " + avro.name() + ", and not records");
    }
    List<String> remarks = new ArrayList<>();
    Schema reader = withSafeTypes(avro.schema(), remarks);
    RowType row = (RowType) new Mapping(framed).of(reader).getLogicalType();
    if (LogicalTypeChecks.hasNested(row, type -> type.is(LogicalTypeFamily.TIMESTAMP))) {
      remarks.add("Flink reads Avro's instants as TIMESTAMP(3) in UTC.");
    }
    remarks.add(
        "This needs Flink's "
            + (framed ? "flink-sql-avro-confluent-registry" : "flink-sql-avro")
            + " jar.");
    return new StockAvro(
        row, framed ? confluent(reader, table) : Map.of("format", "avro"), remarks);
  }

  private static Schema withSafeTypes(Schema schema, List<String> remarks) {
    JsonNode tree;
    try {
      tree = JSON.readTree(schema.toString());
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
    for (JsonNode type : tree.findParents("logicalType")) {
      String logical = type.path("logicalType").asText();
      if (!SAFE_LOGICAL_TYPES.contains(logical)) {
        ((ObjectNode) type).remove("logicalType");
        remarks.add("Flink cannot read " + logical + ", so such fields are as Avro stores them.");
      }
    }
    return AvroCodec.parse(tree.toString(), List.of(), false).schema();
  }

  private static Map<String, String> confluent(Schema reader, Map<String, String> table) {
    Map<String, String> own = new LinkedHashMap<>();
    own.put("url", RegistrySettings.in(table).orElseThrow().toString());
    if (table.containsKey(RegistrySettings.USERNAME.key())) {
      own.put("basic-auth.credentials-source", "USER_INFO");
      own.put("basic-auth.user-info", "user:password");
    } else if (table.containsKey(RegistrySettings.TOKEN.key())) {
      own.put("bearer-auth.credentials-source", "STATIC_TOKEN");
      own.put("bearer-auth.token", table.get(RegistrySettings.TOKEN.key()));
    }
    new TreeMap<>(table)
        .forEach(
            (name, value) -> {
              if (name.startsWith(RegistrySettings.PREFIX + "ssl.")) {
                String option = name.substring(RegistrySettings.PREFIX.length());
                own.put(
                    option.matches(".*store\\.(location|password)")
                        ? option
                        : "properties.schema.registry." + option,
                    value);
              }
            });
    own.put("schema", reader.toString());
    Map<String, String> options = new LinkedHashMap<>(Map.of("format", "avro-confluent"));
    own.forEach((name, value) -> options.put("avro-confluent." + name, value));
    return options;
  }

  /** The types that Flink's AvroSchemaConverter gives. */
  private static final class Mapping {
    private final boolean framed;
    private final Set<String> enclosing = new HashSet<>();
    private int types;

    Mapping(boolean framed) {
      this.framed = framed;
    }

    DataType of(Schema schema) throws Unsupported {
      if (++types > MAX_TYPES) {
        throw new Unsupported("their schema is too large");
      } else if (!framed
          && (schema.getType() == Schema.Type.ENUM || schema.getType() == Schema.Type.FIXED)) {
        throw new Unsupported("its 'avro' format takes no schema with an enum or a fixed");
      }
      return schema.getType() == Schema.Type.UNION
          ? optional(schema.getTypes())
          : required(schema).notNull();
    }

    private DataType optional(List<Schema> branches) throws Unsupported {
      int nullAt = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
      if (branches.size() != 2 || nullAt < 0 || (!framed && nullAt != 0)) {
        throw new Unsupported("they hold a union other than of null and then one type");
      }
      return of(branches.get(1 - nullAt)).nullable();
    }

    private DataType required(Schema schema) throws Unsupported {
      if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
        if (decimal.getPrecision() > DecimalType.MAX_PRECISION) {
          throw new Unsupported("they hold a decimal of over 38 digits");
        }
        return DataTypes.DECIMAL(decimal.getPrecision(), decimal.getScale());
      }
      boolean logical = schema.getLogicalType() != null;
      return switch (schema.getType()) {
        case RECORD -> record(schema);
        case ARRAY -> DataTypes.ARRAY(of(schema.getElementType()));
        case MAP -> DataTypes.MAP(DataTypes.STRING().notNull(), of(schema.getValueType()));
        case STRING, ENUM -> DataTypes.STRING();
        case FIXED -> DataTypes.VARBINARY(Math.max(1, schema.getFixedSize()));
        case BYTES -> DataTypes.BYTES();
        case INT ->
            !logical
                ? DataTypes.INT()
                : schema.getLogicalType() instanceof LogicalTypes.Date
                    ? DataTypes.DATE()
                    : DataTypes.TIME(3);
        case LONG -> logical ? DataTypes.TIMESTAMP(3) : DataTypes.BIGINT();
        case FLOAT -> DataTypes.FLOAT();
        case DOUBLE -> DataTypes.DOUBLE();
        case BOOLEAN -> DataTypes.BOOLEAN();
        case NULL, UNION -> throw new Unsupported("they hold a field that is always null");
      };
    }

    private DataType record(Schema schema) throws Unsupported {
      if (!enclosing.add(schema.getFullName())) {
        throw new Unsupported(schema.getFullName() + " is recursive");
      }
      List<DataTypes.Field> fields = new ArrayList<>();
      for (Schema.Field field : schema.getFields()) {
        fields.add(DataTypes.FIELD(field.name(), of(field.schema())));
      }
      enclosing.remove(schema.getFullName());
      return DataTypes.ROW(fields);
    }
  }
}
