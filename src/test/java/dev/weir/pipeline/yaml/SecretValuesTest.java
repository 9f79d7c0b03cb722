package dev.weir.pipeline.yaml;

import static dev.weir.pipeline.yaml.PipelineYamlTest.SMALLEST;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretValuesTest {
  private static String inSource(String lines) {
    return SMALLEST.replace("  topic", lines.indent(2) + "  topic");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "accessKey: hush1, hush2 # hush3",
        "accessKey:hush",
        "\"accessKey\" : 'hush ''hush'' hush'",
        "accessKey: \"hush\nhush\"",
        "accessKey: 'hush",
        "accessKey: *hush",
        "accessKey: !hush",
        "accessKey: {hush}",
        "accessKey: hush: hush",
        "accessKey: #hush",
        "accessKey:\n  hush",
        "accessKey: ${env:A}hush",
        "# accessKey: hush",
        "#properties.ssl.keystore.key: |\n#  hush\n#  hush",
        "properties.ssl.keystore.key: |\n  hush\n\n  hush",
        "properties.sasl.jaas.config: >\n  M required\n  password=\"hush\";",
        "properties.sasl.jaas.config: M required username=\"a\" password=\"hush\"",
        "properties:\n  ssl.key.password: hush",
        "properties.ssl.key.password: {hush: hush}",
        "properties: {a: b, ssl.key.password: hush, c: d}",
        "name: &pw hush\nproperties.ssl.key.password: *pw",
        "table-options: a=b,fs.oss.accessKeySecret=hush",
      })
  void aTypedSecretShowsNeitherInStoredTextNorInErrors(String lines) {
    String text = inSource(lines);

    String masked = PipelineYaml.withoutSecrets(text);

    assertThat(masked)
        .doesNotContain("hush")
        .contains("topic: orders")
        .hasLineCount((int) text.lines().count());
    assertThat(PipelineYaml.withoutSecrets(masked)).isEqualTo(masked);
    assertThat(PipelineYaml.check(text).map(YamlException::getMessage).orElse(""))
        .doesNotContain("hush");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "accessKey: ${env:KEY} # from the vault",
        "accessKey: '${secret:logs/accessKey}'",
        "properties: {ssl.key.password: \"${env:A}\"}",
        "properties.sasl.jaas.config: 'M required username=\"a\" password=\"${secret:k/p}\";'",
        "properties.sasl.jaas.config: >-\n  M required\n  password=\"${env:P}\";",
        "catalog.properties.token.provider: dlf",
        "filter: token = 'abc' AND password = other",
        "filter: |\n  token = 'abc'",
        "# the password: see the wiki",
      })
  void everythingElseStays(String lines) {
    assertThat(PipelineYaml.withoutSecrets(inSource(lines))).isEqualTo(inSource(lines));
  }

  @Test
  void aMaskedSecretIsNeverSentAsThePassword() {
    String saved = PipelineYaml.withoutSecrets(inSource("properties.ssl.key.password: hush"));

    assertThat(PipelineYaml.check(saved).orElseThrow()).hasMessageContaining("was not saved");
  }
}
