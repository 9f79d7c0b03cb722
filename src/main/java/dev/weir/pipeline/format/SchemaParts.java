package dev.weir.pipeline.format;

import dev.weir.connector.registry.FramedFormat;
import dev.weir.connector.registry.RegistrySettings;
import dev.weir.connector.registry.Side;
import dev.weir.connector.registry.TopicFormats;
import dev.weir.pipeline.format.FormatOptions.ValueFormat;
import dev.weir.problem.ProblemException;
import dev.weir.schema.PartFormat;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** The formats that a source's options give its keys and its values. */
final class SchemaParts {
  private SchemaParts() {}

  static TopicFormats of(Configuration given) {
    String keys = given.get(FormatOptions.KEY_FORMAT, "json").toLowerCase(Locale.ROOT);
    String values = given.get(FormatOptions.VALUE_FORMAT).toString();
    if (!keys.matches("json|schema-registry|schema-file")) {
      throw new ProblemException(
          "Option 'key.format' must be json, schema-registry or schema-file, not '" + keys + "'.");
    }
    Map<String, String> options = given.toMap();
    String registry = ValueFormat.SCHEMA_REGISTRY.toString();
    if (RegistrySettings.in(options).isPresent()
        && !keys.equals(registry)
        && !values.equals(registry)) {
      throw unused(RegistrySettings.URL.key(), "value.format or key.format", registry);
    }
    return new TopicFormats(
        of(new Side("", true, false), keys, options),
        of(new Side("", false, false), values, options));
  }

  private static PartFormat of(Side side, String format, Map<String, String> options) {
    String formatOption = side.name() + ".format";
    String fileOption = side.name() + ".schema-file";
    if (format.equals(ValueFormat.SCHEMA_FILE.toString())) {
      return TopicFormats.fileOf(side, options)
          .orElseThrow(() -> needs(formatOption, format, fileOption));
    } else if (options.containsKey(fileOption)) {
      throw unused(fileOption, formatOption, ValueFormat.SCHEMA_FILE.toString());
    } else if (format.equals(ValueFormat.SCHEMA_REGISTRY.toString())) {
      return new FramedFormat(
          RegistrySettings.in(options)
              .orElseThrow(() -> needs(formatOption, format, RegistrySettings.URL.key())),
          side,
          true);
    }
    return PartFormat.PLAIN;
  }

  private static ProblemException needs(String option, String format, String other) {
    return new ProblemException(
        "Option '%s' is %s, which needs %s.".formatted(option, format, other));
  }

  private static ProblemException unused(String option, String formatOption, String format) {
    return new ProblemException(
        "Option '%s' is used only if %s is %s.".formatted(option, formatOption, format));
  }
}
