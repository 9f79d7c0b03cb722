package dev.weir.connector;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** The value of a numeric option, which must lie between two bounds or on one. */
  public static int within(
      Configuration options, ConfigOption<Integer> option, int least, int most) {
    int value = options.get(option);
    if (value < least || value > most) {
      String range =
          most == Integer.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
      throw new ProblemException(
          "Option '%s' must be %s, not %d.".formatted(option.key(), range, value));
    }
    return value;
  }

  /** The value of a required option that holds an HTTP or HTTPS address, with no final slash. */
  public static URI address(
      Configuration options, ConfigOption<String> option, String defaultScheme, String example) {
    String text = required(options, option).strip().replaceFirst("/+$", "");
    // The text is left out, as it may hold a password.
    String fault = "Option '%s' must be an address such as %s.".formatted(option.key(), example);
    try {
      URI address = new URI(text.contains("://") ? text : defaultScheme + "://" + text);
      if (!address.getScheme().matches("https?")
          || address.getHost() == null
          || address.getUserInfo() != null
          || address.getQuery() != null) {
        throw new ProblemException(fault);
      }
      return address;
    } catch (URISyntaxException e) {
      throw new ProblemException(fault);
    }
  }

  public static Optional<ZoneId> zone(Configuration options, ConfigOption<String> option) {
    try {
      return options.getOptional(option).map(zone -> ZoneId.of(zone.strip()));
    } catch (DateTimeException e) {
      throw new ProblemException(
          "Option '%s' must be a zone such as Asia/Shanghai or +08:00, not '%s'."
              .formatted(option.key(), options.get(option)),
          e);
    }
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
