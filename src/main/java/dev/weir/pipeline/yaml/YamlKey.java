package dev.weir.pipeline.yaml;

/**
 * A key that a pipeline may have, for completion and help.
 *
 * @param block such as {@code source} or {@code route}; empty for the top level
 * @param type the only type of source that takes it, or empty
 * @param name ends with a dot if it is a prefix for names of the user's choice
 */
public record YamlKey(String block, String type, String name, String description) {
  boolean covers(String key) {
    return name.endsWith(".") ? key.startsWith(name) && !key.equals(name) : key.equals(name);
  }
}
