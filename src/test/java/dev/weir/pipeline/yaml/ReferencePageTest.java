package dev.weir.pipeline.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.pipeline.feed.kafka.KafkaFeed;
import dev.weir.pipeline.format.Formats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencePageTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+?)\\*?` \\|([^|]*)\\|");
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```yaml\\n(.*?)```");

  private static String page() throws IOException {
    return Files.readString(Path.of("docs/pipeline-yaml.md"));
  }

  /** The second cell of each row of the section's table, by the key in the first. */
  private static Map<String, String> table(String heading) throws IOException {
    String section = page().split("\n#+ " + heading + "\n", 2)[1].split("\n#+ ", 2)[0];
    return ROW.matcher(section)
        .results()
        .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2).strip()));
  }

  @ParameterizedTest
  @CsvSource({
    "The file, '', ''",
    "source, source, ''",
    "Kafka, source, kafka",
    "transform, transform, ''",
    "route, route, ''",
    "sink, sink, ''",
    "pipeline, pipeline, ''",
    "user-defined-function, user-defined-function, ''"
  })
  void listsExactlyTheKeysThatThereAre(String heading, String block, String type)
      throws IOException {
    List<String> ofFormats = Formats.KAFKA_OPTIONS.stream().map(ConfigOption::key).toList();

    assertThat(table(heading).keySet())
        .containsExactlyInAnyOrderElementsOf(
            PipelineYaml.keys().stream()
                .filter(key -> key.block().equals(block) && key.type().equals(type))
                .map(YamlKey::name)
                .filter(name -> !ofFormats.contains(name))
                .toList());
  }

  @Test
  void givesTheDefaultsOfKafkasOptions() throws IOException {
    Map<String, String> defaults = table("Kafka");

    assertThat(KafkaFeed.OPTIONS)
        .filteredOn(option -> option.hasDefaultValue() && !option.defaultValue().equals(""))
        .filteredOn(option -> !option.key().endsWith(".mode"))
        .isNotEmpty()
        .allSatisfy(
            option -> {
              String stated = defaults.get(option.key()).replace("`", "");
              Object value = Configuration.fromMap(Map.of(option.key(), stated)).get(option);
              assertThat(value).isEqualTo(option.defaultValue());
            });
  }

  @Test
  void everyExampleIsValid() throws IOException {
    assertThat(EXAMPLE.matcher(page()).results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(PipelineYaml.check(example.group(1))).isEmpty());
  }
}
