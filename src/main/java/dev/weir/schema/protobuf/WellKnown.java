package dev.weir.schema.protobuf;

import com.google.protobuf.Descriptors.Descriptor;

/** The message types that stand for something other than an object of their fields. */
enum WellKnown {
  NONE,
  TIMESTAMP,
  DURATION,
  DECIMAL,
  /** It is its only field: a wrapper, a Struct or a ListValue. */
  WRAPPER,
  /** Any JSON. */
  VALUE;

  static WellKnown of(Descriptor type) {
    return switch (type.getFullName()) {
      case "google.protobuf.Timestamp" -> TIMESTAMP;
      case "google.protobuf.Duration" -> DURATION;
      case "confluent.type.Decimal" -> DECIMAL;
      case "google.protobuf.Value" -> VALUE;
      case "google.protobuf.Struct",
          "google.protobuf.ListValue",
          "google.protobuf.DoubleValue",
          "google.protobuf.FloatValue",
          "google.protobuf.Int64Value",
          "google.protobuf.UInt64Value",
          "google.protobuf.Int32Value",
          "google.protobuf.UInt32Value",
          "google.protobuf.BoolValue",
          "google.protobuf.StringValue",
          "google.protobuf.BytesValue" ->
          WRAPPER;
      default -> NONE;
    };
  }
}
