package dev.weir.connector.kafka;

import dev.weir.schema.TopicShape;
import java.util.Optional;

/** Keeps what scans have taught about topics, from one process to the next. */
public interface ShapeStore {
  /** Keeps nothing. */
  ShapeStore NONE =
      new ShapeStore() {
        @Override
        public Optional<TopicShape> read(String topicKey) {
          return Optional.empty();
        }

        @Override
        public void merge(String topicKey, TopicShape shape) {}

        @Override
        public void delete(String topicKey) {}
      };

  /** A topic key is safe as a file name. */
  Optional<TopicShape> read(String topicKey);

  void merge(String topicKey, TopicShape shape);

  void delete(String topicKey);
}
