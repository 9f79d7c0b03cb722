package dev.weir.ui.connection;

import java.util.Optional;
import java.util.ResourceBundle;

/** The wording of a catalog type's form. What the bundle lacks shows under its own name. */
record OptionTexts(String type) {
  private static final ResourceBundle BUNDLE =
      ResourceBundle.getBundle(OptionTexts.class.getPackageName() + ".options");

  String typeName() {
    return find("name").orElse(type);
  }

  String section(String section) {
    return find("section." + section).orElse(section);
  }

  String label(String key) {
    return find(key).orElse(key);
  }

  String hint(String key) {
    return find(key + ".hint").orElse("");
  }

  String example(String key) {
    return find(key + ".example").orElse("");
  }

  String choice(String key, String value) {
    return find(key + ".choice." + value).orElse(value);
  }

  private Optional<String> find(String name) {
    return Optional.of(type + "." + name).filter(BUNDLE::containsKey).map(BUNDLE::getString);
  }
}
