package dev.weir.connector.kafka;

import dev.weir.schema.TopicShape;

/** Keeps what scans have taught about topics, from one process to the next. */
public interface ShapeStore {
  /** Keeps nothing. */
  ShapeStore NONE =
      new ShapeStore() {
        @Override
        public TopicShape read(String topicKey) {
          return TopicShape.UNSEEN;
        }

        @Override
        public void merge(String topicKey, TopicShape shape) {}

        @Override
        public void delete(String topicKey) {}
      };

  /** A topic key is safe as a file name. */
  TopicShape read(String topicKey);

  void merge(String topicKey, TopicShape shape);

  void delete(String topicKey);
}
