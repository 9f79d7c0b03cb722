package dev.weir.ui.explorer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.catalog.Browsing;
import dev.weir.catalog.TopicDetails;
import dev.weir.testing.SecuredBroker;
import dev.weir.testing.TestBroker;
import dev.weir.ui.support.Background;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleObjectProperty;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeModelTest {
  @TempDir Path home;

  @Test
  void filtersThousandsOfTopicsWithoutAskingTheBrokerAgain() {
    TestBroker broker = TestBroker.start(Map.of("log.index.size.max.bytes", "1024"));
    try (Browsing browsing = new Browsing(home, broker)) {
      TreeModel model;
      try (broker) {
        List<NewTopic> topics = new ArrayList<>();
        IntStream.range(0, 5_000)
            .forEach(i -> topics.add(new NewTopic("topic-" + i, 1, (short) 1)));
        topics.add(new NewTopic("wide", 1_000, (short) 1));
        for (int from = 0; from < topics.size(); from += 2_500) {
          List<NewTopic> part = topics.subList(from, Math.min(topics.size(), from + 2_500));
          TestBroker.join(broker.admin().createTopics(part).all());
        }
        await()
            .atMost(Duration.ofMinutes(2))
            .until(() -> browsing.explorer.tables(Browsing.CATALOG, "kafka").size() == 5_001);
        model = open(browsing);
      }

      assertThat(lines(model)).hasSize(5_003);
      model.filter.set("TOPIC 4999");
      assertThat(lines(model)).containsExactly("shop", "kafka", "topic-4999");
      model.filter.set("nothing");
      assertThat(model.state.get().title()).isEqualTo("No table matches");
    }
  }

  @Test
  void showsEachFailureWhereItHappensAndKeepsTheSiblings() {
    SecuredBroker broker = TestBroker.secured();
    Map<String, String> options = broker.newUser("tree-reader");
    broker.send("tree-open", "{\"n\":1}");
    broker.send("tree-shut", "{\"n\":1}");
    broker.allow("tree-reader", "tree-open", AclOperation.DESCRIBE, AclOperation.READ);
    broker.allow("tree-reader", "tree-shut", AclOperation.DESCRIBE);
    try (Browsing browsing = new Browsing(home, options)) {
      TreeModel model = open(browsing);
      browsing.connect("broken", Browsing.optionsFor("${env:WEIR_TEST_UNSET}"));

      model.setExpanded(node(model, "tree-shut"), true);
      model.setExpanded(node(model, "tree-open"), true);

      assertThat(lines(model)).containsSubsequence("broken", "tree-open", "value_n", "tree-shut");
      assertThat(model.rows.get())
          .filteredOn(row -> row.role() == TreeRow.Role.FAILED)
          .satisfiesExactly(
              row -> assertThat(row.text()).contains("WEIR_TEST_UNSET"),
              row -> assertThat(row.text()).contains("not authorised"));
      MessagesModel messages =
          new MessagesModel(
              browsing.topic("tree-shut"),
              Background.sameThread(),
              new SimpleObjectProperty<>(ZoneOffset.UTC));
      messages.load();
      assertThat(messages.state.get().detail()).contains("not authorised");
      Details details = Details.of(TopicDetails.of(browsing.topic("tree-open").now()));
      assertThat(details.partitions()).hasSize(1);
      assertThat(details.settings()).isEmpty();
    }
  }

  @Test
  void remembersFavouritesAndWhetherInternalTopicsShow() {
    TestBroker broker = TestBroker.shared();
    broker.createTopic("__tree-own", 1);
    broker.createTopic("tree-own", 1);
    try (Browsing browsing = new Browsing(home, broker)) {
      TreeModel model = open(browsing);
      model.filter.set("tree-own");
      assertThat(lines(model)).containsExactly("shop", "kafka", "tree-own");

      model.setFavourite(Browsing.table("tree-own"), true);
      model.setShowInternal(true);

      TreeModel restarted = open(browsing);
      restarted.filter.set("tree-own");
      assertThat(lines(restarted))
          .containsExactly("Favourites", "tree-own", "shop", "kafka", "__tree-own", "tree-own");
    }
  }

  @Test
  void refreshKeepsOpenNodesOpenAndShowsWhatIsNew() {
    TestBroker broker = TestBroker.shared();
    broker.send("tree-refresh-a", "{\"n\":1}");
    try (Browsing browsing = new Browsing(home, broker)) {
      TreeModel model = open(browsing);
      model.setExpanded(node(model, "tree-refresh-a"), true);
      broker.createTopic("tree-refresh-b", 1);

      model.refresh();

      assertThat(lines(model)).containsSubsequence("tree-refresh-a", "value_n", "tree-refresh-b");
    }
  }

  private static TreeModel open(Browsing browsing) {
    TreeModel model =
        new TreeModel(
            browsing.workspace.connections(),
            browsing.explorer,
            Background.sameThread(),
            () -> {},
            Assertions::fail);
    model.refresh();
    return model;
  }

  private static List<String> lines(TreeModel model) {
    return model.rows.get().stream().map(TreeRow::text).toList();
  }

  private static TreeNode node(TreeModel model, String name) {
    return model.rows.get().get(lines(model).indexOf(name)).node();
  }
}
