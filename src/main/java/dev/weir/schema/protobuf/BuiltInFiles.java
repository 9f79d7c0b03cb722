package dev.weir.schema.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.ApiProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.SourceContextProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeProto;
import com.google.protobuf.WrappersProto;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The files that a registry lets a schema import without holding them as references. */
final class BuiltInFiles {
  private static final Map<String, String> TEXTS =
      Map.of(
          "confluent/type/decimal.proto",
              "message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }",
          "google/type/date.proto",
              "message Date { int32 year = 1; int32 month = 2; int32 day = 3; }",
          "google/type/timeofday.proto",
              "message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }",
          "google/type/money.proto",
              "message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }",
          "google/type/latlng.proto",
              "message LatLng { double latitude = 1; double longitude = 2; }",
          "google/type/decimal.proto", "message Decimal { string value = 1; }");

  private BuiltInFiles() {}

  static Optional<FileDescriptorProto> find(String name) {
    String text = TEXTS.get(name);
    if (text != null) {
      String folder = StringUtils.substringBeforeLast(name, "/").replace('/', '.');
      return Optional.of(
          ProtoText.parse(name, "syntax = \"proto3\"; package " + folder + "; " + text));
    }
    return Stream.of(
            AnyProto.getDescriptor(),
            ApiProto.getDescriptor(),
            DescriptorProtos.getDescriptor(),
            DurationProto.getDescriptor(),
            EmptyProto.getDescriptor(),
            FieldMaskProto.getDescriptor(),
            SourceContextProto.getDescriptor(),
            StructProto.getDescriptor(),
            TimestampProto.getDescriptor(),
            TypeProto.getDescriptor(),
            WrappersProto.getDescriptor())
        .filter(file -> file.getName().equals(name))
        .map(FileDescriptor::toProto)
        .findFirst();
  }
}
