package dev.weir.connector.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.PartFormat;
import dev.weir.schema.Shape;
import dev.weir.schema.Transcoder;
import dev.weir.schema.avro.AvroCodec;
import dev.weir.schema.codec.Codec;
import dev.weir.schema.json.JsonOutput;
import dev.weir.schema.protobuf.ProtoFiles;
import dev.weir.schema.protobuf.ProtoText;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Parts with no frame, all of one type that a local file defines. It carries the schema along, so
 * that a job needs no access to the file.
 */
public final class FileFormat implements SchemaFormat, PartEncoder {
  private static final long serialVersionUID = 1;
  private static final long LARGEST_FILE = 16 << 20;

  /** An Avro schema's text, or a set of Protobuf descriptors. */
  private record Source(boolean avro, ByteString content, String messageType)
      implements Serializable {}

  private final Side side;
  private final String fileName;
  private final Source source;
  private transient volatile @Nullable Codec codec;

  private FileFormat(Side side, String fileName, Source source) {
    this.side = side;
    this.fileName = fileName;
    this.source = source;
  }

  /** Reads a file that ends in .avsc or .proto, or else holds descriptors as protoc writes them. */
  public static FileFormat read(Side side, String file, String messageType) {
    try {
      Path path = Path.of(file);
      boolean avro = Strings.CI.endsWithAny(file, ".avsc", ".json");
      ByteString content =
          avro ? ByteString.copyFromUtf8(text(path)) : descriptors(path).toByteString();
      FileFormat format =
          new FileFormat(
              side, String.valueOf(path.getFileName()), new Source(avro, content, messageType));
      Codec unusedChecked = format.codec();
      return format;
    } catch (IOException e) {
      throw unusable(side, file, FileFaults.reason(e), e);
    } catch (ProblemException | InvalidPathException e) {
      throw unusable(side, file, String.valueOf(e.getMessage()), e);
    }
  }

  private static ProblemException unusable(Side side, String file, String reason, Exception cause) {
    return new ProblemException(
        "Cannot use %s as '%s.schema-file': %s.".formatted(file, side.name(), reason), cause);
  }

  private static FileDescriptorSet descriptors(Path path) throws IOException {
    if (Strings.CI.endsWith(path.toString(), ".proto")) {
      FileDescriptorSet.Builder files = FileDescriptorSet.newBuilder();
      addWithImports(path, String.valueOf(path.getFileName()), files, new HashSet<>());
      return files.build();
    }
    return parse(ByteString.copyFrom(bytes(path)));
  }

  /** An import is looked for from the file's folder, and then from each folder above it. */
  private static void addWithImports(
      Path path, String name, FileDescriptorSet.Builder files, Set<String> met) throws IOException {
    FileDescriptorProto file = ProtoText.parse(name, text(path));
    for (String imported : file.getDependencyList()) {
      for (Path folder = path.toAbsolutePath().getParent();
          folder != null;
          folder = folder.getParent()) {
        if (Files.isRegularFile(folder.resolve(imported)) && met.add(imported)) {
          addWithImports(folder.resolve(imported), imported, files, met);
        }
      }
    }
    files.addFile(file);
  }

  private static FileDescriptorSet parse(ByteString content) {
    String refusal = "it is no .avsc or .proto file, nor what protoc --descriptor_set_out writes";
    try {
      FileDescriptorSet files = FileDescriptorSet.parseFrom(content);
      if (files.getFileCount() == 0) {
        throw new ProblemException(refusal);
      }
      return files;
    } catch (IOException e) {
      throw new ProblemException(refusal, e);
    }
  }

  private static String text(Path path) throws IOException {
    return Strings.CS.removeStart(new String(bytes(path), UTF_8), "\uFEFF");
  }

  private static byte[] bytes(Path path) throws IOException {
    if (Files.size(path) > LARGEST_FILE) {
      throw new ProblemException("it is over 16 MB");
    }
    return Files.readAllBytes(path);
  }

  private Codec codec() {
    Codec parsed = codec;
    if (parsed == null) {
      parsed =
          source.avro
              ? AvroCodec.parse(source.content.toStringUtf8(), List.of(), false)
              : new ProtoFiles(parse(source.content).getFileList()).named(source.messageType);
      codec = parsed;
    }
    return parsed;
  }

  @Override
  public boolean claims(ByteBuffer part) {
    return true;
  }

  /** A Protobuf message of nothing but defaults takes no bytes. */
  @Override
  public boolean holds(@Nullable ByteBuffer part) {
    return part != null && (part.hasRemaining() || !source.avro);
  }

  @Override
  public Predicate<ByteBuffer> spelling(List<String> fields) {
    boolean spelled = fields.stream().allMatch(codec()::spells);
    return part -> spelled;
  }

  @Override
  public Transcoder open(Predicate<String> wanted) {
    UnaryOperator<ByteBuffer> text = codec().reader(wanted, new JsonOutput());
    Shape stated = codec().stated();
    String label = label();
    return (part, message) -> {
      try {
        return new Transcoder.Transcript(text.apply(part), stated, label);
      } catch (ProblemException e) {
        String framing =
            Frame.begins(part)
                ? "; it may have Schema Registry framing (schema id " + Frame.idOf(part) + ")"
                : "";
        return side.corrupt(
            message, "that does not fit %s: %s%s".formatted(label, e.getMessage(), framing));
      }
    };
  }

  @Override
  public PartFormat settledBy(List<Message> sample) {
    return this;
  }

  @Override
  public List<Codec> types(List<Message> sample) {
    return List.of(codec());
  }

  @Override
  public PartEncoder encoder(List<Message> sample) {
    return this;
  }

  @Override
  public PartEncoder encoderLike(ByteBuffer part) {
    return this;
  }

  @Override
  public byte[] encode(byte[] text) {
    byte[] payload;
    try {
      payload = codec().write(text);
    } catch (ProblemException e) {
      throw side.misfit(label(), e);
    }
    if (!holds(ByteBuffer.wrap(payload))) {
      throw new ProblemException(
          "The %s would be empty, and read as none at all.".formatted(side.name()));
    }
    return payload;
  }

  @Override
  public String label() {
    return codec().name() + ", from " + fileName;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileFormat that && side.equals(that.side) && source.equals(that.source);
  }

  @Override
  public int hashCode() {
    return Objects.hash(side, source);
  }

  /** What was learned of a topic is stored under this, so it must not change. */
  @Override
  public String toString() {
    return "file %s %s%s"
        .formatted(
            UUID.nameUUIDFromBytes(source.content.toByteArray()),
            source.messageType,
            side.keepsUnreadable() ? " keeping unreadable" : "");
  }
}
