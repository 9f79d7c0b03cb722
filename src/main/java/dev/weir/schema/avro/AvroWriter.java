package dev.weir.schema.avro;

import dev.weir.problem.ProblemException;
import dev.weir.schema.codec.Typed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.lang3.StringUtils;

/** Writes JSON, as {@link AvroReader} spells it, in Avro's binary encoding. */
final class AvroWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);

  private AvroWriter() {}

  static byte[] payload(AvroType type, Typed value) {
    AvroWriter writer = new AvroWriter();
    try {
      writer.write(type, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.bytes.toByteArray();
  }

  private void write(AvroType type, Typed value) throws IOException {
    switch (type.kind) {
      case NULL -> {
        if (!value.isNull()) {
          throw value.isNot("null");
        }
      }
      case BOOLEAN -> out.writeBoolean(value.bool());
      case INT -> out.writeLong(value.integer(Integer.SIZE, true));
      case LONG -> out.writeLong(value.integer(Long.SIZE, true));
      case FLOAT -> out.writeFloat(value.toFloat());
      case DOUBLE -> out.writeDouble(value.toDouble());
      case STRING -> out.writeString(value.string());
      case ENUM -> out.writeEnum(indexOf(type, value.string(), value));
      case BYTES -> writeBytes(type, value.bytes(), value);
      case DECIMAL -> writeDecimal(type, value);
      case BIG_DECIMAL ->
          out.writeBytes(
              new Conversions.BigDecimalConversion()
                  .toBytes(value.decimal(), type.schema, type.schema.getLogicalType()));
      case UUID -> {
        UUID id = value.convert("a UUID", () -> UUID.fromString(value.string()));
        out.writeFixed(
            ByteBuffer.allocate(type.size)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array());
      }
      case DATE ->
          out.writeInt(
              value.convert(
                  "a date such as 2026-01-31",
                  () -> Math.toIntExact(LocalDate.parse(value.string()).toEpochDay())));
      case TIME, INSTANT, LOCAL_TIMESTAMP -> out.writeLong(AvroTimes.read(type, value));
      case RECORD -> writeRecord(type, value);
      case ARRAY -> writeArray(type.children[0], value.items());
      case MAP -> writeMap(type.children[0], value.members());
      case UNION -> writeUnion(type, value);
    }
  }

  private static int indexOf(AvroType type, String name, Typed value) {
    int index = type.names.indexOf(name);
    if (index < 0) {
      throw value.isNot("one of " + String.join(", ", type.names));
    }
    return index;
  }

  private void writeBytes(AvroType type, byte[] content, Typed value) throws IOException {
    if (type.size < 0) {
      out.writeBytes(content);
    } else if (content.length == type.size) {
      out.writeFixed(content);
    } else {
      throw value.isNot(type.size + " bytes");
    }
  }

  private void writeDecimal(AvroType type, Typed value) throws IOException {
    String what = "a DECIMAL(%d, %d)".formatted(type.precision, type.scale);
    BigDecimal scaled = value.convert(what, () -> value.decimal().setScale(type.scale));
    if (scaled.precision() > type.precision) {
      throw value.isNot(what);
    }
    byte[] digits =
        type.size < 0
            ? scaled.unscaledValue().toByteArray()
            : new Conversions.DecimalConversion()
                .toFixed(scaled, type.schema, type.schema.getLogicalType())
                .bytes();
    writeBytes(type, digits, value);
  }

  /** A field that is left out is null if it can be, as in a row, and else has its default. */
  private void writeRecord(AvroType type, Typed value) throws IOException {
    Map<String, Typed> members = value.members();
    value.refuseMembersOtherThan(type.names, members);
    for (Schema.Field field : type.schema.getFields()) {
      Typed member = members.get(field.name());
      if (member != null) {
        write(type.children[field.pos()], member);
      } else if (field.schema().isNullable()) {
        new GenericDatumWriter<>(field.schema()).write(null, out);
      } else if (field.hasDefaultValue()) {
        new GenericDatumWriter<>(field.schema())
            .write(GenericData.get().getDefaultValue(field), out);
      } else {
        throw value.lacks(field.name());
      }
    }
  }

  private void writeArray(AvroType element, List<Typed> items) throws IOException {
    out.setItemCount(items.size());
    for (Typed item : items) {
      write(element, item);
    }
    out.writeArrayEnd();
  }

  private void writeMap(AvroType values, Map<String, Typed> entries) throws IOException {
    out.setItemCount(entries.size());
    for (Map.Entry<String, Typed> entry : entries.entrySet()) {
      out.writeString(entry.getKey());
      write(values, entry.getValue());
    }
    out.writeMapEnd();
  }

  private void writeUnion(AvroType type, Typed value) throws IOException {
    if (type.tagged && !value.isNull()) {
      List<Map.Entry<String, Typed>> given =
          value.members().entrySet().stream()
              .filter(member -> !member.getValue().isNull())
              .toList();
      if (given.size() != 1) {
        throw value.isNot("an object with one of " + String.join(", ", type.names));
      }
      int branch = indexOf(type, given.get(0).getKey(), value);
      out.writeIndex(branch);
      write(type.children[branch], given.get(0).getValue());
      return;
    }
    ProblemException first = null;
    for (int branch : branchesFor(type, value)) {
      try {
        byte[] payload = payload(type.children[branch], value);
        out.writeIndex(branch);
        out.writeFixed(payload);
        return;
      } catch (ProblemException notThisBranch) {
        first = first == null ? notThisBranch : first;
      }
    }
    throw first != null ? first : value.isNot("one of " + String.join(", ", type.names));
  }

  /** The branches that look like the value or, if none does, all that might still take it. */
  private static List<Integer> branchesFor(AvroType union, Typed value) {
    AvroKind.Look look =
        switch (value.kind()) {
          case NULL -> AvroKind.Look.NULL;
          case TRUE, FALSE -> AvroKind.Look.BOOLEAN;
          case NUMBER, NON_FINITE -> AvroKind.Look.NUMBER;
          case STRING, ESCAPED_STRING -> AvroKind.Look.STRING;
          case OBJECT -> AvroKind.Look.OBJECT;
          case ARRAY -> AvroKind.Look.ARRAY;
        };
    List<Integer> all = IntStream.range(0, union.children.length).boxed().toList();
    // 1.0 was read from another branch than 1, though a long could hold it.
    boolean fraction = look == AvroKind.Look.NUMBER && StringUtils.containsAny(value.text(), ".eE");
    List<Integer> alike =
        all.stream()
            .filter(i -> union.children[i].kind.look() == look)
            .sorted(Comparator.comparing(i -> fraction == union.children[i].kind.isWhole()))
            .toList();
    return alike.isEmpty()
        ? all.stream().filter(i -> union.children[i].kind != AvroKind.NULL).toList()
        : alike;
  }
}
