package dev.weir.testing.odps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.testing.WireBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.apache.flink.util.Preconditions;

/**
 * Tunnel's record encoding, written from its description, so that it and the SDK check each other.
 * Integers, DATE (days) and DATETIME (milliseconds) are Numbers, both TIMESTAMPs Instants, BINARY
 * is bytes, a STRUCT is a list, and all the rest that is not a collection is text.
 */
final class RecordCodec {
  private static final int END_OF_RECORD = 33553408;
  private static final int ROW_COUNT = 33554430;
  private static final int CHECKSUM = 33554431;

  private final List<WireType> types;
  private final CRC32C record = new CRC32C();
  private final CRC32C stream = new CRC32C();

  RecordCodec(List<WireType> types) {
    this.types = types;
  }

  byte[] encode(List<List<Object>> rows, List<Integer> columns, boolean trailer) {
    WireBytes out = new WireBytes();
    for (List<Object> row : rows) {
      for (int field = 1; field <= columns.size(); field++) {
        WireType type = types.get(columns.get(field - 1));
        Object value = row.get(columns.get(field - 1));
        if (value != null) {
          sum(record, field, 4);
          write(out.tag(field, type.wireType()), type, value);
        }
      }
      out.tag(END_OF_RECORD, 0).varint(endRecord());
    }
    if (trailer) {
      out.tag(ROW_COUNT, 0).zigzag(rows.size()).tag(CHECKSUM, 0).varint(stream.getValue());
    }
    return out.toByteArray();
  }

  List<List<Object>> decode(byte[] body) {
    ByteBuffer in = ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN);
    List<List<Object>> rows = new ArrayList<>();
    Object[] row = new Object[types.size()];
    for (int field; (field = (int) (varint(in) >>> 3)) != ROW_COUNT; ) {
      if (field == END_OF_RECORD) {
        Preconditions.checkState(varint(in) == endRecord(), "A record's checksum is wrong");
        rows.add(Arrays.asList(row));
        row = new Object[types.size()];
      } else {
        sum(record, field, 4);
        row[field - 1] = read(in, types.get(field - 1));
      }
    }
    Preconditions.checkState(
        zigzag(in) == rows.size()
            && varint(in) >>> 3 == CHECKSUM
            && varint(in) == stream.getValue(),
        "The trailer is wrong");
    return rows;
  }

  private void write(WireBytes out, WireType type, Object value) {
    switch (type.name()) {
      case "tinyint", "smallint", "int", "bigint", "date", "datetime" ->
          out.zigzag(sum(record, ((Number) value).longValue(), 8));
      case "boolean" -> out.varint(sum(record, (Boolean) value ? 1 : 0, 1));
      case "double" -> out.littleEndian(sum(record, Double.doubleToLongBits((Double) value), 8), 8);
      case "float" -> out.littleEndian(sum(record, Float.floatToIntBits((Float) value), 4), 4);
      case "timestamp", "timestamp_ntz" -> {
        Instant time = (Instant) value;
        out.zigzag(sum(record, time.getEpochSecond(), 8)).zigzag(sum(record, time.getNano(), 4));
      }
      case "array" -> writeArray(out, type.parts().get(0), (List<?>) value);
      case "map" -> {
        writeArray(out, type.parts().get(0), ((Map<?, ?>) value).keySet());
        writeArray(out, type.parts().get(1), ((Map<?, ?>) value).values());
      }
      case "struct" -> {
        for (int i = 0; i < type.parts().size(); i++) {
          writeElement(out, type.parts().get(i), ((List<?>) value).get(i));
        }
      }
      default -> {
        byte[] bytes = value instanceof byte[] raw ? raw : value.toString().getBytes(UTF_8);
        record.update(bytes);
        out.sized(bytes);
      }
    }
  }

  private void writeArray(WireBytes out, WireType type, Collection<?> values) {
    out.varint(values.size());
    values.forEach(value -> writeElement(out, type, value));
  }

  private void writeElement(WireBytes out, WireType type, Object value) {
    out.write(value == null ? 1 : 0);
    if (value != null) {
      write(out, type, value);
    }
  }

  private Object read(ByteBuffer in, WireType type) {
    return switch (type.name()) {
      case "tinyint", "smallint", "int", "bigint", "date", "datetime" -> sum(record, zigzag(in), 8);
      case "boolean" -> sum(record, in.get(), 1) == 1;
      case "double" -> Double.longBitsToDouble(sum(record, in.getLong(), 8));
      case "float" -> Float.intBitsToFloat((int) sum(record, in.getInt(), 4));
      case "timestamp", "timestamp_ntz" ->
          Instant.ofEpochSecond(sum(record, zigzag(in), 8), sum(record, zigzag(in), 4));
      case "array" -> readArray(in, type.parts().get(0));
      case "map" -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        List<Object> keys = readArray(in, type.parts().get(0));
        Iterator<Object> values = readArray(in, type.parts().get(1)).iterator();
        keys.forEach(key -> map.put(key, values.next()));
        yield map;
      }
      case "struct" -> readElements(in, type.parts());
      default -> {
        byte[] bytes = new byte[(int) varint(in)];
        in.get(bytes);
        record.update(bytes);
        yield type.name().equals("binary") ? bytes : new String(bytes, UTF_8);
      }
    };
  }

  private List<Object> readArray(ByteBuffer in, WireType type) {
    return readElements(in, Collections.nCopies((int) varint(in), type));
  }

  private List<Object> readElements(ByteBuffer in, List<WireType> elements) {
    return elements.stream().map(type -> in.get() == 1 ? null : read(in, type)).toList();
  }

  private long endRecord() {
    long checksum = sum(stream, record.getValue(), 4);
    record.reset();
    return checksum;
  }

  private static long sum(CRC32C checksum, long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
      checksum.update((int) (value >>> (8 * i)));
    }
    return value;
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }

  private static long zigzag(ByteBuffer in) {
    long value = varint(in);
    return (value >>> 1) ^ -(value & 1);
  }
}
