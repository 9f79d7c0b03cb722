package dev.weir.schema.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Shape;
import dev.weir.schema.Stated;
import dev.weir.schema.codec.Codec;
import dev.weir.schema.codec.Typed;
import dev.weir.schema.json.JsonOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** A Protobuf message type. */
final class ProtoCodec implements Codec {
  private final Descriptor declared;
  private final Descriptor wire;
  private final Shape stated;

  ProtoCodec(Descriptor declared, Descriptor wire) {
    this.declared = declared;
    this.wire = wire;
    stated = Stated.ofPart(shape(declared, new Stated()));
  }

  static String nameOf(Descriptor type) {
    return "Protobuf " + type.getFullName();
  }

  @Override
  public String name() {
    return nameOf(declared);
  }

  @Override
  public Shape stated() {
    return stated;
  }

  @Override
  public UnaryOperator<ByteBuffer> reader(Predicate<String> wanted, JsonOutput out) {
    ProtoReader reader = new ProtoReader(out);
    return payload -> {
      try {
        CodedInputStream in = CodedInputStream.newInstance(payload);
        DynamicMessage message = DynamicMessage.parseFrom(wire, in);
        in.checkLastTagWas(0);
        return reader.read(declared, message, wanted);
      } catch (IOException e) {
        String reason = StringUtils.substringBefore(String.valueOf(e.getMessage()), ".  ");
        throw new ProblemException(StringUtils.uncapitalize(StringUtils.stripEnd(reason, ".")), e);
      }
    };
  }

  @Override
  public byte[] write(byte[] text) {
    return ProtoWriter.message(declared, wire, Typed.parse(text)).toByteArray();
  }

  private static Shape shape(Descriptor type, Stated stated) {
    return switch (WellKnown.of(type)) {
      case TIMESTAMP -> Stated.timestamp(9, true);
      // Seconds: any int64 of them, with nanoseconds.
      case DURATION -> Stated.decimal(28, 9);
      case DECIMAL -> Stated.ANY_DECIMAL;
      case WRAPPER -> shape(type.getFields().get(0), stated);
      case VALUE -> Stated.either(Stated.STRING, Stated.OPAQUE);
      case NONE ->
          stated.record(
              type,
              () -> {
                Map<String, Shape> fields = new LinkedHashMap<>();
                type.getFields()
                    .forEach(field -> fields.put(field.getName(), shape(field, stated)));
                return fields;
              });
    };
  }

  private static Shape shape(FieldDescriptor field, Stated stated) {
    if (field.isMapField()) {
      return stated.map(() -> element(field.getMessageType().findFieldByNumber(2), stated));
    }
    return field.isRepeated() ? stated.array(() -> element(field, stated)) : element(field, stated);
  }

  private static Shape element(FieldDescriptor field, Stated stated) {
    return switch (field.getType()) {
      case BOOL -> Stated.BOOLEAN;
      case INT32, SINT32, SFIXED32 -> Stated.INT;
      case INT64, SINT64, SFIXED64, UINT32, FIXED32 -> Stated.BIGINT;
      case UINT64, FIXED64 -> Stated.decimal(20, 0);
      case FLOAT -> Stated.FLOAT;
      case DOUBLE -> Stated.DOUBLE;
      case STRING, ENUM -> Stated.STRING;
      case BYTES -> Stated.BYTES;
      case MESSAGE, GROUP -> shape(field.getMessageType(), stated);
    };
  }
}
