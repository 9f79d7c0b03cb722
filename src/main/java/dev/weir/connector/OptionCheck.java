package dev.weir.connector;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;

/** Checks options against their definitions, with errors that say what to write instead. */
public final class OptionCheck {
  private OptionCheck() {}

  /** Refuses unknown names, and values of the wrong type. Names under a free prefix pass. */
  public static Configuration check(
      Map<String, String> options,
      Collection<ConfigOption<?>> defined,
      Collection<String> freePrefixes) {
    List<String> names = new ArrayList<>(defined.stream().map(ConfigOption::key).toList());
    for (String name : options.keySet()) {
      if (!names.contains(name) && freePrefixes.stream().noneMatch(name::startsWith)) {
        throw new ProblemException(
            "Unknown option '" + name + "'." + Suggestions.didYouMean(name, names));
      }
    }
    Configuration configuration = Configuration.fromMap(options);
    for (ConfigOption<?> option : defined) {
      try {
        Object unused = configuration.get(option);
      } catch (IllegalArgumentException e) {
        throw new ProblemException(
            "Option '%s' must be %s, not '%s'."
                .formatted(option.key(), expected(option), options.get(option.key())),
            e);
      }
    }
    return configuration;
  }

  /** The value of an option that must be given. */
  public static <T> T required(Configuration options, ConfigOption<T> option) {
    return options
        .getOptional(option)
        .filter(value -> !value.toString().isBlank())
        .orElseThrow(
            () ->
                new ProblemException(
                    "Option '%s' is required.%s"
                        .formatted(
                            option.key(),
                            Suggestions.nearest(option.key(), options.keySet())
                                .map(typed -> " Is '" + typed + "' meant to be it?")
                                .orElse(""))));
  }

  private static String expected(ConfigOption<?> option) {
    Object example = option.defaultValue();
    if (example instanceof Enum<?> constant) {
      return Arrays.stream(constant.getDeclaringClass().getEnumConstants())
          .map(choice -> "'" + ConfigurationUtils.convertValue(choice, String.class) + "'")
          .collect(Collectors.joining(" or "));
    }
    if (example instanceof Duration) {
      return "a duration such as '30 s'";
    }
    return example instanceof Boolean ? "'true' or 'false'" : "a whole number";
  }
}
