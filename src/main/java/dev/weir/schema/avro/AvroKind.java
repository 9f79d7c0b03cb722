package dev.weir.schema.avro;

import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/** An Avro type, with its logical type taken into account. */
enum AvroKind {
  NULL,
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  STRING,
  BYTES,
  ENUM,
  RECORD,
  ARRAY,
  MAP,
  UNION,
  DECIMAL,
  /** A decimal that carries its own scale. */
  BIG_DECIMAL,
  /** A UUID in sixteen bytes. */
  UUID,
  DATE,
  TIME,
  INSTANT,
  LOCAL_TIMESTAMP;

  /** What JSON can tell apart. */
  enum Look {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY
  }

  /** As Avro says, a logical type that is unknown or invalid is ignored. */
  static AvroKind of(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    return switch (logical == null ? "" : logical.getName()) {
      case "decimal" -> DECIMAL;
      case "big-decimal" -> BIG_DECIMAL;
      case "uuid" -> schema.getType() == Schema.Type.FIXED ? UUID : STRING;
      case "date" -> DATE;
      case "time-millis", "time-micros" -> TIME;
      case "timestamp-millis", "timestamp-micros", "timestamp-nanos" -> INSTANT;
      case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
          LOCAL_TIMESTAMP;
      default -> schema.getType() == Schema.Type.FIXED ? BYTES : valueOf(schema.getType().name());
    };
  }

  boolean isWhole() {
    return this == INT || this == LONG;
  }

  Look look() {
    return switch (this) {
      case NULL -> Look.NULL;
      case BOOLEAN -> Look.BOOLEAN;
      case INT, LONG, FLOAT, DOUBLE, DECIMAL, BIG_DECIMAL -> Look.NUMBER;
      case STRING, BYTES, ENUM, UUID, DATE, TIME, INSTANT, LOCAL_TIMESTAMP -> Look.STRING;
      case RECORD, MAP, UNION -> Look.OBJECT;
      case ARRAY -> Look.ARRAY;
    };
  }
}
