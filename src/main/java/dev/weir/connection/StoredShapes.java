package dev.weir.connection;

import dev.weir.connector.kafka.ShapeStore;
import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.schema.TopicShape;

/** What scans have taught about each topic, one file a topic. */
record StoredShapes(WeirHome home) implements ShapeStore {
  @Override
  public TopicShape read(String topicKey) {
    return file(topicKey).read();
  }

  @Override
  public void merge(String topicKey, TopicShape shape) {
    file(topicKey).update(stored -> stored.merge(shape));
  }

  @Override
  public void delete(String topicKey) {
    file(topicKey).delete();
  }

  private StoredFile<TopicShape> file(String topicKey) {
    return home.file("learned/" + topicKey + ".json", 1, TopicShape.class, TopicShape.UNSEEN);
  }
}
