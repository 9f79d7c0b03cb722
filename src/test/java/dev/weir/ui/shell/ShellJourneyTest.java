package dev.weir.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.testing.TestBroker;
import dev.weir.ui.support.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Application;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ShellJourneyTest extends WindowJourney {
  @Test
  void aNewUserConnectsOpensATopicCopiesItsDdlAndGroups() {
    String topic =
        newTopic(
            "sales",
            "{\"city\":\"Oslo\",\"qty\":2}",
            "{\"city\":\"Lima\",\"qty\":3}",
            "{\"city\":\"Oslo\",\"qty\":5}");
    launch();
    assertThat(stage.getTitle()).isEqualTo("Weir");
    visible("Try the demo");
    click("Connect");
    fill("#connectionName", "shop");
    fill("#properties-bootstrap-servers", TestBroker.shared().bootstrapServers());
    click("#saveConnection");
    visible("Go to Table");

    shortcut(KeyCode.P);
    fill(".dialog-pane #search", topic);
    expectText(".dialog-pane #status", "1 table");
    push(KeyCode.ENTER);
    visible("value_qty");
    shortcut(KeyCode.SHIFT, KeyCode.C);
    eventually(() -> assertThat(clipboard()).contains("CREATE TABLE", "'topic' = '" + topic + "'"));

    query.open("SELECT value_city, SUM(value_qty) FROM " + topic + " GROUP BY value_city").run();
    query.expectRowsInAnyOrder("Oslo, 7", "Lima, 3");
    expectText("#engine", "Engine ready");
  }

  @Test
  void theThemeTheTabsAndTheLayoutComeBack() {
    launch();
    query.open("SELECT 'first'");
    query.open("SELECT 'second'");
    shortcut(KeyCode.SHIFT, KeyCode.D);
    shortcut(KeyCode.B);
    interact(() -> stage.setWidth(1000));
    quit();
    interact(Theme.LIGHT::apply);

    launch();
    query.expectSql("SELECT 'second'");
    eventually(
        () -> {
          assertThat(tabTitles()).containsExactly("Query 1", "Query 2");
          assertThat(Application.getUserAgentStylesheet()).endsWith("dark.css");
          assertThat(window.sidebarShown.get()).isFalse();
          assertThat(stage.getWidth()).isEqualTo(1000);
        });
    shortcut(KeyCode.SHIFT, KeyCode.OPEN_BRACKET);
    query.expectSql("SELECT 'first'");
  }

  @Test
  void damagedSettingsAreSetAsideAndReported() throws IOException {
    Path home = Files.createDirectories(workspace.home().dir());
    Files.writeString(home.resolve("window.json"), "{\"version\": 1, \"data\": {\"theme\": \"DA");
    launch();
    expectText(".warning-line .label", "window.json is damaged");
    quit();
    assertThat(home.resolve("window.json.damaged-1")).content().endsWith("\"DA");
  }

  @Test
  void everyControlHasAName() {
    launch();
    query.open("SELECT 1").run().expectRows("1");
    shortcut(KeyCode.F);
    visible("#replacement");
    eventually(
        () ->
            assertThat(
                    lookup((Node node) -> node.isFocusTraversable() && isShowing(node))
                        .<Node>queryAll())
                .hasSizeGreaterThan(15)
                .allSatisfy(
                    node ->
                        assertThat((String) node.queryAccessibleAttribute(AccessibleAttribute.TEXT))
                            .as("the name of %s", node)
                            .isNotBlank()));
  }
}
