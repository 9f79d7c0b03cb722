package dev.weir.pipeline.target.table;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.SerializationSchemaAdapter;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.DataType;

/**
 * A format of lines, such as JSON, in the guise of a bulk format. Flink's file sink finishes those
 * files at every checkpoint, but keeps a file of lines hidden for half an hour, even past a stop.
 */
public final class WholeFilesFormat implements BulkWriterFormatFactory {
  private static final String NAME = "weir-whole-files";
  private static final String FORMAT = FactoryUtil.FORMAT.key();
  private static final ConfigOption<String> LINES =
      ConfigOptions.key("lines").stringType().noDefaultValue();
  private static final ConfigOption<Map<String, String>> OPTIONS =
      ConfigOptions.key("options").mapType().defaultValue(Map.of());

  /** A file table's options, with its format wrapped if that is one of lines. */
  static Map<String, String> wrapping(Map<String, String> options) {
    String format = options.get(FORMAT);
    boolean bulk =
        ServiceLoader.load(Factory.class).stream()
            .filter(found -> BulkWriterFormatFactory.class.isAssignableFrom(found.type()))
            .anyMatch(found -> found.get().factoryIdentifier().equals(format));
    if (format == null || bulk) {
      return options;
    }
    Map<String, String> wrapped = new HashMap<>();
    options.forEach(
        (key, value) ->
            wrapped.put(
                key.startsWith(format + ".")
                    ? NAME + "." + OPTIONS.key() + key.substring(format.length())
                    : key,
                value));
    wrapped.put(FORMAT, NAME);
    wrapped.put(NAME + "." + LINES.key(), format);
    return wrapped;
  }

  @Override
  public EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
      DynamicTableFactory.Context context, ReadableConfig options) {
    EncodingFormat<SerializationSchema<RowData>> lines =
        FactoryUtil.discoverFactory(
                context.getClassLoader(), SerializationFormatFactory.class, options.get(LINES))
            .createEncodingFormat(context, Configuration.fromMap(options.get(OPTIONS)));
    return new EncodingFormat<>() {
      @Override
      public BulkWriter.Factory<RowData> createRuntimeEncoder(
          DynamicTableSink.Context sink, DataType type) {
        return new Lines(lines.createRuntimeEncoder(sink, type));
      }

      @Override
      public ChangelogMode getChangelogMode() {
        return lines.getChangelogMode();
      }
    };
  }

  private record Lines(SerializationSchema<RowData> format) implements BulkWriter.Factory<RowData> {
    @Override
    public BulkWriter<RowData> create(FSDataOutputStream file) {
      var encoder = new SerializationSchemaAdapter(format);
      OutputStream out = new BufferedOutputStream(file);
      return new BulkWriter<>() {
        @Override
        public void addElement(RowData row) throws IOException {
          encoder.encode(row, out);
        }

        @Override
        public void flush() throws IOException {
          out.flush();
        }

        @Override
        public void finish() throws IOException {
          flush();
        }
      };
    }
  }

  @Override
  public String factoryIdentifier() {
    return NAME;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(LINES);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(OPTIONS);
  }
}
