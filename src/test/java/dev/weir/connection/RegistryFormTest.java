package dev.weir.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryFormTest {
  private static final String URL = "schema-registry.url";

  private final KafkaForm form = new KafkaForm();

  @Test
  void aRegistryAddedToASavedConnectionIsUsed() {
    Map<String, String> values = form.unpack(Map.of(KafkaForm.SERVERS, "b:9092", "format", "json"));
    values.put(URL, "http://r:8081");

    assertThat(form.pack(values)).containsKey(URL).doesNotContainKey("format");
  }

  @Test
  void jsonThatWasChosenBesideARegistryStays() {
    Map<String, String> saved =
        Map.of(KafkaForm.SERVERS, "b:9092", "format", "json", URL, "http://r:8081");

    assertThat(form.pack(form.unpack(saved))).isEqualTo(saved);
  }

  @Test
  void anImportTakesTheRegistryOver(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("client.properties"),
            "bootstrap.servers=b:9092\nschema.registry.url=https://r\nbasic.auth.user.info=KEY:se:cret\n");

    assertThat(ClientProperties.read(file, Map.of("format", "json")).options())
        .containsEntry(URL, "https://r")
        .containsEntry("schema-registry.username", "KEY")
        .containsEntry("schema-registry.password", "se:cret")
        .doesNotContainKey("format");
  }
}
