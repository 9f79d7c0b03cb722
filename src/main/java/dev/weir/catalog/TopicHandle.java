package dev.weir.catalog;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connection;
import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.connector.kafka.Topic;
import dev.weir.problem.ProblemException;
import java.util.Map;

/** Finds a table's topic anew for each use, so that it follows its connection and its choices. */
public final class TopicHandle {
  private final Catalogs catalogs;
  private final TableName name;

  public TopicHandle(Catalogs catalogs, TableName name) {
    this.catalogs = catalogs;
    this.name = name;
  }

  /** The topic as it is now. Fails with "not found" if it is gone. */
  public Topic now() {
    return catalog().topic(name.table());
  }

  /** The topic as it would be with these table options in place of the saved ones. */
  public Topic with(Map<String, String> choices) {
    return catalog().topic(name.table(), choices);
  }

  public Connection connection() {
    return catalogs.connection(name.catalog());
  }

  public Map<String, String> choices() {
    return catalogs.choices().of(name.catalog(), name.table());
  }

  public void saveChoices(Map<String, String> choices) {
    catalogs.choices().save(name.catalog(), name.table(), choices);
  }

  private KafkaCatalog catalog() {
    if (catalogs.open(name.catalog()) instanceof KafkaCatalog kafka) {
      return kafka;
    }
    throw new ProblemException("`" + name.catalog() + "` is no longer a Kafka catalog.");
  }
}
