package dev.weir.ui.shell;

import static dev.weir.testing.TestBroker.shared;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WriteJourneyTest extends WindowJourney {
  @Test
  void anInsertIntoATopicWaitsForAYesThatNamesTheCluster() {
    connect();
    String topic = newTopic("notes", "{\"n\":1}");
    launch();
    query.open("INSERT INTO shop.kafka." + topic + " VALUES (2)").run();

    expectText(".write-topic", topic, "shop");
    expectText(".write-servers", shared().bootstrapServers());
    cancelDialog();
    expectText(".state-title", "Stopped");
    assertThat(shared().read(topic)).hasSize(1);

    query.run();
    click("#confirm-write");
    expectText(".state-detail", "Wrote 1 message to topic");
    assertThat(shared().read(topic)).hasSize(2);
  }
}
