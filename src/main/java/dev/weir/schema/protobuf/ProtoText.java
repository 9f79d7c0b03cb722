package dev.weir.schema.protobuf;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto.Label;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.GroupElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.OptionElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.weir.problem.ProblemException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a .proto file, as far as it decides how messages are encoded. */
public final class ProtoText {
  private static final Pattern MAP = Pattern.compile("map<(.+),\\s*(.+)>");
  private static final Pattern SCALAR =
      Pattern.compile("double|float|bool|string|bytes|(int|uint|sint|fixed|sfixed)(32|64)");

  private final boolean proto3;

  private ProtoText(boolean proto3) {
    this.proto3 = proto3;
  }

  /** Names of types are left as they are written. */
  public static FileDescriptorProto parse(String name, String text) {
    ProtoFileElement parsed;
    try {
      parsed = ProtoParser.Companion.parse(Location.get(name), text);
    } catch (RuntimeException | StackOverflowError e) {
      String reason = e instanceof StackOverflowError ? "it is nested too deeply" : e.getMessage();
      throw new ProblemException("it is not a Protobuf schema (" + reason + ")", e);
    }
    ProtoText reader = new ProtoText(parsed.getSyntax() == Syntax.PROTO_3);
    FileDescriptorProto.Builder file =
        FileDescriptorProto.newBuilder()
            .setName(name)
            .setPackage(Objects.requireNonNullElse(parsed.getPackageName(), ""))
            .setSyntax(reader.proto3 ? "proto3" : "proto2")
            .addAllDependency(parsed.getImports())
            .addAllDependency(parsed.getWeakImports())
            .addAllDependency(parsed.getPublicImports());
    reader.addTypes(parsed.getTypes(), file::addMessageType, file::addEnumType);
    return file.build();
  }

  private void addTypes(
      List<TypeElement> types,
      Consumer<DescriptorProto> messages,
      Consumer<EnumDescriptorProto> enums) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        messages.accept(message(message));
      } else if (type instanceof EnumElement choices) {
        EnumDescriptorProto.Builder built =
            EnumDescriptorProto.newBuilder().setName(type.getName());
        choices
            .getConstants()
            .forEach(c -> built.addValueBuilder().setName(c.getName()).setNumber(c.getTag()));
        enums.accept(built.build());
      }
    }
  }

  /** Types made for maps and groups come last, because message indexes count the declared ones. */
  private DescriptorProto message(MessageElement element) {
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(element.getName());
    addTypes(element.getNestedTypes(), message::addNestedType, message::addEnumType);
    flag(element.getOptions(), "map_entry")
        .ifPresent(entry -> message.getOptionsBuilder().setMapEntry(entry));
    element.getFields().forEach(field -> addField(message, field));
    element.getGroups().forEach(group -> addGroup(message, group));
    for (OneOfElement oneof : element.getOneOfs()) {
      int index = message.getOneofDeclCount();
      message.addOneofDeclBuilder().setName(oneof.getName());
      oneof.getFields().forEach(field -> addField(message, field).setOneofIndex(index));
      oneof.getGroups().forEach(group -> addGroup(message, group).setOneofIndex(index));
    }
    List<FieldDescriptorProto> inOrder =
        message.getFieldList().stream()
            .sorted(Comparator.comparingInt(FieldDescriptorProto::getNumber))
            .toList();
    message.clearField().addAllField(inOrder);
    for (FieldDescriptorProto.Builder field : message.getFieldBuilderList()) {
      if (field.getProto3Optional()) {
        field.setOneofIndex(message.getOneofDeclCount());
        message.addOneofDeclBuilder().setName("_" + field.getName());
      }
    }
    return message.build();
  }

  private FieldDescriptorProto.Builder addField(
      DescriptorProto.Builder message, FieldElement element) {
    FieldDescriptorProto.Builder field =
        addField(message, element.getName(), element.getTag(), element.getLabel());
    Matcher map = MAP.matcher(element.getType());
    if (map.matches()) {
      DescriptorProto.Builder entry =
          message.addNestedTypeBuilder().setName(element.getName() + "_MapEntry");
      entry.getOptionsBuilder().setMapEntry(true);
      setType(addField(entry, "key", 1, null), map.group(1));
      setType(addField(entry, "value", 2, null), map.group(2));
      return field.setLabel(Label.LABEL_REPEATED).setTypeName(entry.getName());
    }
    flag(element.getOptions(), "packed")
        .ifPresent(packed -> field.getOptionsBuilder().setPacked(packed));
    setType(field, element.getType());
    return field.setProto3Optional(proto3 && element.getLabel() == Field.Label.OPTIONAL);
  }

  private FieldDescriptorProto.Builder addGroup(
      DescriptorProto.Builder message, GroupElement group) {
    DescriptorProto.Builder type = message.addNestedTypeBuilder().setName(group.getName());
    group.getFields().forEach(field -> addField(type, field));
    return addField(
            message, group.getName().toLowerCase(Locale.ROOT), group.getTag(), group.getLabel())
        .setType(FieldDescriptorProto.Type.TYPE_GROUP)
        .setTypeName(group.getName());
  }

  private static FieldDescriptorProto.Builder addField(
      DescriptorProto.Builder message, String name, int number, Field.@Nullable Label label) {
    return message
        .addFieldBuilder()
        .setName(name)
        .setNumber(number)
        .setLabel(
            label == Field.Label.REPEATED
                ? Label.LABEL_REPEATED
                : label == Field.Label.REQUIRED ? Label.LABEL_REQUIRED : Label.LABEL_OPTIONAL);
  }

  private static void setType(FieldDescriptorProto.Builder field, String type) {
    if (SCALAR.matcher(type).matches()) {
      field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)));
    } else {
      field.setTypeName(type);
    }
  }

  private static Optional<Boolean> flag(List<OptionElement> options, String name) {
    return options.stream()
        .filter(option -> option.getName().equals(name))
        .map(option -> Boolean.valueOf(String.valueOf(option.getValue())))
        .findFirst();
  }
}
