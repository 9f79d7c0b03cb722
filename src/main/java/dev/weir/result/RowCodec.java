package dev.weir.result;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A row's binary form in a spool, which only the process that wrote it reads. */
final class RowCodec {
  private static final byte NULL = 0;
  private static final byte STRING = 1;
  private static final byte LONG = 2;
  private static final byte INT = 3;
  private static final byte DOUBLE = 4;
  private static final byte BOOLEAN = 5;
  private static final byte DECIMAL = 6;
  private static final byte INSTANT = 7;
  private static final byte DATE_TIME = 8;
  private static final byte BYTES = 9;
  private static final byte OTHER = 10;

  private RowCodec() {}

  static void write(ResultRow row, DataOutput out) throws IOException {
    out.writeByte(row.kind().toByteValue());
    out.writeInt(row.values().size());
    for (Object value : row.values()) {
      writeValue(value, out);
    }
  }

  static ResultRow read(DataInput in) throws IOException {
    RowKind kind = RowKind.fromByteValue(in.readByte());
    @Nullable Object[] values = new Object[in.readInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = readValue(in);
    }
    return new ResultRow(kind, Arrays.asList(values));
  }

  private static void writeValue(@Nullable Object value, DataOutput out) throws IOException {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof String text) {
      writeBytes(STRING, text.getBytes(StandardCharsets.UTF_8), out);
    } else if (value instanceof Long number) {
      out.writeByte(LONG);
      out.writeLong(number);
    } else if (value instanceof Integer number) {
      out.writeByte(INT);
      out.writeInt(number);
    } else if (value instanceof Double number) {
      out.writeByte(DOUBLE);
      out.writeDouble(number);
    } else if (value instanceof Boolean truth) {
      out.writeByte(BOOLEAN);
      out.writeBoolean(truth);
    } else if (value instanceof BigDecimal decimal) {
      writeBytes(DECIMAL, decimal.unscaledValue().toByteArray(), out);
      out.writeInt(decimal.scale());
    } else if (value instanceof Instant instant) {
      writeInstant(INSTANT, instant, out);
    } else if (value instanceof LocalDateTime dateTime) {
      writeInstant(DATE_TIME, dateTime.toInstant(ZoneOffset.UTC), out);
    } else if (value instanceof byte[] bytes) {
      writeBytes(BYTES, bytes, out);
    } else if (value instanceof Serializable other) {
      writeBytes(OTHER, SerializationUtils.serialize(other), out);
    } else {
      writeValue(value.toString(), out);
    }
  }

  private static @Nullable Object readValue(DataInput in) throws IOException {
    return switch (in.readByte()) {
      case NULL -> null;
      case STRING -> new String(readBytes(in), StandardCharsets.UTF_8);
      case LONG -> in.readLong();
      case INT -> in.readInt();
      case DOUBLE -> in.readDouble();
      case BOOLEAN -> in.readBoolean();
      case DECIMAL -> new BigDecimal(new BigInteger(readBytes(in)), in.readInt());
      case INSTANT -> Instant.ofEpochSecond(in.readLong(), in.readInt());
      case DATE_TIME -> LocalDateTime.ofEpochSecond(in.readLong(), in.readInt(), ZoneOffset.UTC);
      case BYTES -> readBytes(in);
      default -> SerializationUtils.deserialize(readBytes(in));
    };
  }

  private static void writeInstant(byte tag, Instant instant, DataOutput out) throws IOException {
    out.writeByte(tag);
    out.writeLong(instant.getEpochSecond());
    out.writeInt(instant.getNano());
  }

  private static void writeBytes(byte tag, byte[] bytes, DataOutput out) throws IOException {
    out.writeByte(tag);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
