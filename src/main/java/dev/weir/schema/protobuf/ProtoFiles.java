package dev.weir.schema.protobuf;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.weir.problem.ProblemException;
import dev.weir.schema.codec.Codec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A Protobuf schema with its imports: the last of some files, and the types that they declare. */
public final class ProtoFiles {
  /**
   * A file as it is declared, and as it is parsed: there every enum is an int32, so that numbers
   * with no name keep their places, and every string must be UTF-8.
   */
  private record Linked(FileDescriptor declared, FileDescriptor wire) {}

  private final Map<String, FileDescriptorProto> given = new LinkedHashMap<>();
  private final Map<String, Optional<Linked>> linked = new HashMap<>();
  private final Linked main;

  public ProtoFiles(List<FileDescriptorProto> files) {
    files.forEach(file -> given.put(file.getName(), file));
    given.keySet().forEach(this::link);
    main = link(files.get(files.size() - 1).getName()).orElseThrow();
  }

  /** The type that a registry's message indexes lead to. */
  public Codec at(List<Integer> indexes) {
    List<Descriptor> types = main.declared.getMessageTypes();
    Descriptor found = null;
    for (int index : indexes) {
      found = index < types.size() ? types.get(index) : null;
      types = found == null ? List.of() : found.getNestedTypes();
    }
    if (found == null) {
      throw new ProblemException("the schema has no message type at the indexes " + indexes);
    }
    return codec(found);
  }

  /** The message indexes of the main file's type that has this {@link Codec#name}. */
  public Optional<List<Integer>> indexesOf(String codecName) {
    return typesIn(main.declared.getMessageTypes())
        .filter(type -> ProtoCodec.nameOf(type).equals(codecName))
        .findFirst()
        .map(ProtoFiles::indexes);
  }

  /** A type by its full or its simple name; with no name, the main file's only one. */
  public Codec named(String name) {
    List<Descriptor> all =
        given.keySet().stream()
            .flatMap(file -> typesIn(link(file).orElseThrow().declared.getMessageTypes()))
            .toList();
    List<Descriptor> exact = all.stream().filter(type -> type.getFullName().equals(name)).toList();
    List<Descriptor> found =
        name.isEmpty()
            ? main.declared.getMessageTypes()
            : exact.isEmpty()
                ? all.stream().filter(type -> type.getName().equals(name)).toList()
                : exact;
    if (found.size() != 1) {
      List<String> names =
          (found.isEmpty() ? main.declared.getMessageTypes() : found)
              .stream().map(Descriptor::getFullName).toList();
      throw new ProblemException(
          (found.isEmpty()
                  ? "it has no message type '" + name + "'"
                  : "it has several message types")
              + ", so the option 'message-type' beside it must name one of "
              + names);
    }
    return codec(found.get(0));
  }

  private Codec codec(Descriptor declared) {
    List<Descriptor> types =
        link(declared.getFile().getName()).orElseThrow().wire.getMessageTypes();
    Descriptor wire = declared;
    for (int index : indexes(declared)) {
      wire = types.get(index);
      types = wire.getNestedTypes();
    }
    return new ProtoCodec(declared, wire);
  }

  private static List<Integer> indexes(Descriptor type) {
    List<Integer> indexes = new ArrayList<>();
    for (Descriptor at = type; at != null; at = at.getContainingType()) {
      indexes.add(0, at.getIndex());
    }
    return indexes;
  }

  private static Stream<Descriptor> typesIn(List<Descriptor> types) {
    return types.stream()
        .flatMap(type -> Stream.concat(Stream.of(type), typesIn(type.getNestedTypes())));
  }

  /** An import that is not to be had matters only if a field needs it: most only hold options. */
  private Optional<Linked> link(String name) {
    if (linked.putIfAbsent(name, Optional.empty()) == null) {
      linked.put(
          name,
          Optional.ofNullable(given.get(name)).or(() -> BuiltInFiles.find(name)).map(this::build));
    }
    return linked.getOrDefault(name, Optional.empty());
  }

  private Linked build(FileDescriptorProto source) {
    List<Linked> imports =
        source.getDependencyList().stream().map(this::link).flatMap(Optional::stream).toList();
    FileDescriptorProto.Builder file =
        source.toBuilder()
            .clearDependency()
            .clearPublicDependency()
            .clearWeakDependency()
            .clearService()
            .clearExtension();
    for (Linked imported : imports) {
      file.addPublicDependency(file.getDependencyCount())
          .addDependency(imported.declared.getName());
    }
    try {
      FileDescriptor declared =
          FileDescriptor.buildFrom(
              file.build(), imports.stream().map(Linked::declared).toArray(FileDescriptor[]::new));
      file.getOptionsBuilder().setJavaStringCheckUtf8(true);
      declared
          .getMessageTypes()
          .forEach(type -> openEnums(type, file.getMessageTypeBuilder(type.getIndex())));
      return new Linked(
          declared,
          FileDescriptor.buildFrom(
              file.build(), imports.stream().map(Linked::wire).toArray(FileDescriptor[]::new)));
    } catch (DescriptorValidationException | IllegalArgumentException e) {
      throw new ProblemException(
          "it is not a complete Protobuf schema (" + e.getMessage() + ")", e);
    }
  }

  private static void openEnums(Descriptor declared, DescriptorProto.Builder wire) {
    for (FieldDescriptor field : declared.getFields()) {
      if (field.getType() == FieldDescriptor.Type.ENUM) {
        wire.getFieldBuilder(field.getIndex())
            .setType(FieldDescriptorProto.Type.TYPE_INT32)
            .clearTypeName()
            .clearDefaultValue();
      }
    }
    declared
        .getNestedTypes()
        .forEach(type -> openEnums(type, wire.getNestedTypeBuilder(type.getIndex())));
  }
}
