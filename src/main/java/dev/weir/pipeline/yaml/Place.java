package dev.weir.pipeline.yaml;

import dev.weir.pipeline.transform.Origin;

/**
 * A range of a pipeline's text.
 *
 * @param file empty for text that has none
 * @param key the key whose value this is, or empty
 */
record Place(String file, int line, int start, int end, String key) implements Origin {
  @Override
  public YamlException refuse(String reason) {
    return new YamlException(
        this,
        key.isEmpty() || reason.contains("'" + key + "'") ? reason : "'" + key + "': " + reason);
  }

  Place of(String owner) {
    return new Place(file, line, start, end, owner);
  }

  String label() {
    return file.isEmpty() ? "Line " + line : file + ", line " + line;
  }
}
