package dev.weir.demo;

import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Makes the messages of one sample topic. */
interface Feed {
  NewTopic topic();

  /** How many events the topic starts with. */
  int history();

  /** Events a second from then on. */
  double rate();

  /** The messages of one event. */
  List<ProducerRecord<String, String>> next(Instant time);
}
