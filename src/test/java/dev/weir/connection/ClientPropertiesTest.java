package dev.weir.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connection.ConnectionForm.Imported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientPropertiesTest {
  @TempDir Path dir;

  private Imported read(String content, Map<String, String> before) throws IOException {
    return ClientProperties.read(
        Files.writeString(dir.resolve("client.properties"), content), before);
  }

  @Test
  void readsAFileAsWindowsSavesItAndFillsTheForm() throws IOException {
    String content =
        """
        \uFEFFsecurity.protocol = SASL_SSL\s

        # a comment
        sasl.mechanism=SCRAM-SHA-512
        sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\
          username='app' \\
          password='pä;ss';
        ssl.truststore.location=ca.jks
        group.id=billing
        acks=all
        """
            .replace("\n", "\r\n");
    Map<String, String> before =
        Map.of(
            "properties.bootstrap.servers",
            "b:9092",
            "properties.client.id",
            "old",
            "value.fields-prefix",
            "");

    Imported imported = read(content, before);

    assertThat(imported.leftOut()).containsExactly("acks", "group.id");
    assertThat(new KafkaForm().unpack(imported.options()))
        .isEqualTo(
            Map.of(
                "properties.bootstrap.servers", "b:9092",
                "value.fields-prefix", "",
                "properties.security.protocol", "SASL_SSL",
                "properties.sasl.mechanism", "SCRAM-SHA-512",
                "properties.sasl.username", "app",
                "properties.sasl.password", "pä;ss",
                "properties.ssl.truststore.location", dir.resolve("ca.jks").toString()));
  }

  @Test
  void understandsTheSpellingOfLibrdkafka() throws IOException {
    Imported imported =
        read(
            "security.protocol=sasl_ssl\nsasl.mechanisms=PLAIN\nsasl.username=key\nsasl.password=phrase\nssl.ca.location=ca.pem",
            Map.of());

    KafkaForm form = new KafkaForm();
    assertThat(form.pack(form.unpack(imported.options())))
        .containsEntry("properties.ssl.truststore.type", "PEM")
        .containsEntry(
            "properties.sasl.jaas.config",
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"key\" password=\"phrase\";");
  }

  @Test
  void refusesOtherFiles() {
    assertThatThrownBy(() -> read("{\"a\": 1}", Map.of()))
        .hasMessageContaining("no Kafka client settings");
    assertThatThrownBy(() -> read("ssl.truststore.location=C:\\users\\ca.jks", Map.of()))
        .hasMessageContaining("backslash");
  }
}
