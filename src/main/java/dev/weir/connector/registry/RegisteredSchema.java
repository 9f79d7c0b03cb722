package dev.weir.connector.registry;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import dev.weir.problem.ProblemException;
import dev.weir.schema.avro.AvroCodec;
import dev.weir.schema.codec.Codec;
import dev.weir.schema.jsonschema.JsonSchemaCodec;
import dev.weir.schema.protobuf.ProtoFiles;
import dev.weir.schema.protobuf.ProtoText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one id stands for: a type or, in Protobuf, a file of them. */
final class RegisteredSchema {
  private final @Nullable ProtoFiles files;
  private final Map<List<Integer>, Codec> codecs = new ConcurrentHashMap<>();

  private RegisteredSchema(Codec only) {
    files = null;
    codecs.put(List.of(), only);
  }

  private RegisteredSchema(ProtoFiles files) {
    this.files = files;
  }

  static RegisteredSchema parse(String type, String text, Map<String, String> references) {
    return switch (type) {
      case "AVRO" ->
          new RegisteredSchema(
              AvroCodec.parse(text, new LinkedHashSet<>(references.values()), true));
      case "JSON" -> new RegisteredSchema(new JsonSchemaCodec(text, references));
      case "PROTOBUF" -> {
        List<FileDescriptorProto> files = new ArrayList<>();
        references.forEach((name, file) -> files.add(ProtoText.parse(name, file)));
        files.add(ProtoText.parse("registered schema", text));
        yield new RegisteredSchema(new ProtoFiles(files));
      }
      default -> throw new ProblemException("its type is " + type + ", not AVRO, PROTOBUF or JSON");
    };
  }

  /** Whether message indexes follow the id. */
  boolean hasIndexes() {
    return files != null;
  }

  Codec codec(List<Integer> indexes) {
    return codecs.computeIfAbsent(indexes, path -> Objects.requireNonNull(files).at(path));
  }

  /** The indexes of the type that a message would be written as, if none was named before. */
  List<Integer> first() {
    return hasIndexes() ? List.of(0) : List.of();
  }

  Optional<List<Integer>> indexesOf(String codecName) {
    return files != null
        ? files.indexesOf(codecName)
        : Optional.of(first()).filter(only -> codec(only).name().equals(codecName));
  }
}
