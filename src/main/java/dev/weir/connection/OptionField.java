package dev.weir.connection;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.flink.configuration.ConfigOption;

/**
 * One thing that a form asks for.
 *
 * @param key the option it sets, unless the form packs it into another
 * @param preset what a new form shows; an optional field left at it sets no option
 * @param choices what a CHOICE offers; for a SWITCH, its value when on and then when off
 * @param applies whether it is asked for, given the values of the other fields
 */
public record OptionField(
    String key,
    String section,
    Kind kind,
    String preset,
    List<String> choices,
    boolean required,
    Predicate<Map<String, String>> applies) {

  /** How the value is entered. */
  public enum Kind {
    TEXT,
    SECRET,
    FILE,
    CHOICE,
    SWITCH
  }

  /** Text, which is masked if the key names a secret. */
  public static OptionField text(String section, String key, String preset) {
    return optional(
        section, key, Secrets.isSecret(key) ? Kind.SECRET : Kind.TEXT, preset, List.of());
  }

  /** The field for one of a catalog's declared options. */
  public static OptionField of(String section, ConfigOption<?> option) {
    String preset = Objects.toString(option.defaultValue(), "");
    return option.defaultValue() instanceof Boolean
        ? toggle(section, option.key(), preset, "true", "false")
        : text(section, option.key(), preset);
  }

  public static OptionField file(String section, String key) {
    return optional(section, key, Kind.FILE, "", List.of());
  }

  public static OptionField choice(
      String section, String key, String preset, List<String> choices) {
    return optional(section, key, Kind.CHOICE, preset, choices);
  }

  public static OptionField toggle(
      String section, String key, String preset, String on, String off) {
    return optional(section, key, Kind.SWITCH, preset, List.of(on, off));
  }

  private static OptionField optional(
      String section, String key, Kind kind, String preset, List<String> choices) {
    return new OptionField(key, section, kind, preset, choices, false, values -> true);
  }

  /** It must not be empty, and is set even at its preset. */
  public OptionField asRequired() {
    return new OptionField(key, section, kind, preset, choices, true, applies);
  }

  public OptionField when(Predicate<Map<String, String>> condition) {
    return new OptionField(key, section, kind, preset, choices, required, condition);
  }
}
