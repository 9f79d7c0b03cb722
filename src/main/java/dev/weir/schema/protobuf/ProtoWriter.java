package dev.weir.schema.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.weir.schema.codec.Typed;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Builds one message from JSON, as {@link ProtoReader} spells it. */
final class ProtoWriter {
  private final Descriptor declared;
  private final Descriptor wire;
  private final DynamicMessage.Builder message;

  private ProtoWriter(Descriptor declared, Descriptor wire) {
    this.declared = declared;
    this.wire = wire;
    message = DynamicMessage.newBuilder(wire);
  }

  static DynamicMessage message(Descriptor declared, Descriptor wire, Typed value) {
    ProtoWriter writer = new ProtoWriter(declared, wire);
    switch (WellKnown.of(declared)) {
      case TIMESTAMP -> {
        Instant time = value.time(true);
        writer.put(1, time.getEpochSecond()).put(2, time.getNano());
      }
      case DURATION -> {
        BigDecimal[] parts = value.decimal().divideAndRemainder(BigDecimal.ONE);
        String what = "seconds, to the nanosecond";
        writer
            .put(1, value.convert(what, parts[0]::longValueExact))
            .put(2, value.convert(what, parts[1].movePointRight(9)::intValueExact));
      }
      case DECIMAL -> {
        BigDecimal number = value.decimal();
        writer
            .put(1, ByteString.copyFrom(number.unscaledValue().toByteArray()))
            .put(2, number.precision())
            .put(3, number.scale());
      }
      case WRAPPER -> writer.set(1, value);
      case VALUE -> writer.setAnyJson(value);
      case NONE -> writer.setFields(value);
    }
    return writer.message.buildPartial();
  }

  private void setAnyJson(Typed value) {
    switch (value.kind()) {
      case NULL -> put(1, 0);
      case NUMBER, NON_FINITE -> set(2, value);
      case STRING, ESCAPED_STRING -> set(3, value);
      case TRUE, FALSE -> set(4, value);
      case OBJECT -> set(5, value);
      case ARRAY -> set(6, value);
    }
  }

  private void setFields(Typed object) {
    Map<String, Typed> members = object.members();
    object.refuseMembersOtherThan(
        declared.getFields().stream().map(FieldDescriptor::getName).toList(), members);
    for (FieldDescriptor field : wire.getFields()) {
      Typed member = members.get(field.getName());
      boolean holdsNull =
          field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
              && !field.isRepeated()
              && WellKnown.of(field.getMessageType()) == WellKnown.VALUE;
      OneofDescriptor oneof = field.getRealContainingOneof();
      if (member == null || (member.isNull() && field.hasPresence() && !holdsNull)) {
        if (field.isRequired()) {
          throw object.lacks(field.getName());
        }
      } else if (oneof != null && message.hasOneof(oneof)) {
        throw member.isNot(
            "left out, since `"
                + message.getOneofFieldDescriptor(oneof).getName()
                + "` of the same oneof is set");
      } else {
        set(field.getNumber(), member);
      }
    }
  }

  private void set(int number, Typed value) {
    FieldDescriptor field = declared.findFieldByNumber(number);
    FieldDescriptor target = wire.findFieldByNumber(number);
    if (field.isMapField()) {
      value
          .members()
          .forEach(
              (key, item) -> {
                ProtoWriter entry =
                    new ProtoWriter(field.getMessageType(), target.getMessageType());
                entry.set(1, value.name(key));
                entry.set(2, item);
                message.addRepeatedField(target, entry.message.buildPartial());
              });
    } else if (field.isRepeated()) {
      value.items().forEach(item -> message.addRepeatedField(target, convert(field, target, item)));
    } else {
      put(number, convert(field, target, value));
    }
  }

  private ProtoWriter put(int number, Object value) {
    message.setField(wire.findFieldByNumber(number), value);
    return this;
  }

  private static Object convert(FieldDescriptor field, FieldDescriptor target, Typed value) {
    return switch (field.getType()) {
      case BOOL -> value.bool();
      case INT32, SINT32, SFIXED32 -> (int) value.integer(Integer.SIZE, true);
      case UINT32, FIXED32 -> (int) value.integer(Integer.SIZE, false);
      case INT64, SINT64, SFIXED64 -> value.integer(Long.SIZE, true);
      case UINT64, FIXED64 -> value.integer(Long.SIZE, false);
      case FLOAT -> value.toFloat();
      case DOUBLE -> value.toDouble();
      case STRING -> value.string();
      case BYTES -> ByteString.copyFrom(value.bytes());
      case ENUM -> enumNumber(field, value);
      case MESSAGE, GROUP -> message(field.getMessageType(), target.getMessageType(), value);
    };
  }

  private static int enumNumber(FieldDescriptor field, Typed value) {
    EnumValueDescriptor named = field.getEnumType().findValueByName(value.text());
    if (named != null) {
      return named.getNumber();
    }
    List<String> names =
        field.getEnumType().getValues().stream().map(EnumValueDescriptor::getName).toList();
    return value.convert(
        "a number or one of " + String.join(", ", names), () -> Integer.parseInt(value.text()));
  }
}
