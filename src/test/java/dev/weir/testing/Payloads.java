package dev.weir.testing;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Keys and values as Avro's and Protobuf's own libraries write them. Write ' for ". */
public final class Payloads {
  private Payloads() {}

  public static Schema schema(String text) {
    return new Schema.Parser().parse(text.replace('\'', '"'));
  }

  /** A record's schema, from its fields. */
  public static Schema record(String name, String fields) {
    return schema("{'type':'record','name':'" + name + "','fields':[" + fields + "]}");
  }

  /** From Avro's JSON encoding. */
  public static byte[] avro(Schema schema, String json) {
    try {
      return datum(
          schema,
          new GenericDatumReader<>(schema)
              .read(null, DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"'))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] datum(Schema schema, Object datum) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new GenericDatumWriter<>(schema)
          .write(datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** From a descriptor in Protobuf's text format. */
  public static FileDescriptor protoFile(String descriptor, FileDescriptor... imports) {
    try {
      return FileDescriptor.buildFrom(
          TextFormat.parse(descriptor, FileDescriptorProto.class), imports);
    } catch (IOException | DescriptorValidationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** From Protobuf's text format. */
  public static byte[] protobuf(Descriptor type, String text) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
    try {
      TextFormat.merge(text, message);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return message.build().toByteArray();
  }

  /** A zero, the id, for Protobuf the bytes of the message indexes, and the payload. */
  public static byte[] framed(int id, byte[] payload, int... indexBytes) {
    ByteBuffer part =
        ByteBuffer.allocate(5 + indexBytes.length + payload.length).put((byte) 0).putInt(id);
    Arrays.stream(indexBytes).forEach(b -> part.put((byte) b));
    return part.put(payload).array();
  }
}
