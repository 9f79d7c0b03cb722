package dev.weir.connection;

import dev.weir.connection.ConnectionForm.Imported;
import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.registry.RegistrySettings;
import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.kafka.clients.admin.AdminClientConfig;

/** Imports the {@code client.properties} that Kafka's own tools read. */
final class ClientProperties {
  private static final String PREFIX = KafkaCatalogOptions.CLIENT_PREFIX;
  private static final long LARGEST_FILE = 1 << 20;

  /** Providers also hand out this file for librdkafka, which spells these otherwise. */
  private static final Map<String, String> JAVA_NAMES =
      Map.of("sasl.mechanisms", "sasl.mechanism", "ssl.ca.location", "ssl.truststore.location");

  private ClientProperties() {}

  static Imported read(Path file, Map<String, String> options) {
    Properties settings = load(file);
    Map<String, String> imported = new LinkedHashMap<>();
    List<String> leftOut = new ArrayList<>();
    for (String name : new TreeSet<>(settings.stringPropertyNames())) {
      String value = settings.getProperty(name, "").strip();
      if (name.equals("schema.registry.url")) {
        imported.put(RegistrySettings.URL.key(), value);
      } else if (name.endsWith("basic.auth.user.info") && value.contains(":")) {
        imported.put(RegistrySettings.USERNAME.key(), StringUtils.substringBefore(value, ':'));
        imported.put(RegistrySettings.PASSWORD.key(), StringUtils.substringAfter(value, ':'));
      } else if (concernsConnecting(name)) {
        imported.put(
            PREFIX + JAVA_NAMES.getOrDefault(name, name),
            name.endsWith(".location") ? beside(file, value) : value);
      } else {
        leftOut.add(name);
      }
    }
    if (imported.isEmpty()) {
      throw new ProblemException(
          file + " holds no Kafka client settings, such as bootstrap.servers.");
    }
    if (settings.containsKey("ssl.ca.location")) {
      imported.put(PREFIX + "ssl.truststore.type", "PEM");
    }
    // Settings of the previous cluster must not mix with the new; many files omit only the address.
    Map<String, String> merged = new LinkedHashMap<>(options);
    merged.keySet().removeIf(key -> key.startsWith(PREFIX) && !key.equals(KafkaForm.SERVERS));
    if (imported.containsKey(RegistrySettings.URL.key())) {
      merged
          .keySet()
          .removeIf(key -> key.startsWith(RegistrySettings.PREFIX) || key.equals("format"));
    }
    merged.putAll(imported);
    return new Imported(merged, leftOut);
  }

  private static boolean concernsConnecting(String name) {
    return AdminClientConfig.configNames().contains(name)
        || Strings.CS.startsWithAny(name, "ssl.", "sasl.", "config.providers");
  }

  /** Weir may be started from any folder, so a relative path is taken from the file's own. */
  private static String beside(Path file, String location) {
    return location.isEmpty() || location.startsWith("${")
        ? location
        : file.toAbsolutePath().resolveSibling(location).toString();
  }

  private static Properties load(Path file) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new ProblemException(file + " is over 1 MB, too large for a client.properties file.");
      }
      Properties settings = new Properties();
      settings.load(new StringReader(Strings.CS.removeStart(Files.readString(file), "\uFEFF")));
      return settings;
    } catch (IllegalArgumentException e) {
      throw new ProblemException(
          file + " has a broken \\u escape. In a path, write \\\\ or / for each backslash.", e);
    } catch (IOException e) {
      throw new ProblemException("Cannot read " + file + ": " + FileFaults.reason(e) + ".", e);
    }
  }
}
