package dev.weir.queries;

import dev.weir.pipeline.yaml.PipelineYaml;
import java.nio.file.Path;
import org.apache.commons.lang3.Strings;

/** What an editor tab holds. Each kind has its own folder of tabs, and its own form of secrets. */
public enum ScriptKind {
  SQL("tabs", "sql"),
  PIPELINE("pipeline-tabs", "yaml");

  final String folder;
  private final String extension;

  ScriptKind(String folder, String extension) {
    this.folder = folder;
    this.extension = extension;
  }

  public static ScriptKind of(Path file) {
    return Strings.CI.endsWithAny(file.toString(), ".yaml", ".yml") ? PIPELINE : SQL;
  }

  public String extension() {
    return extension;
  }

  String withoutSecrets(String text) {
    return this == SQL ? SecretMask.apply(text) : PipelineYaml.withoutSecrets(text);
  }
}
