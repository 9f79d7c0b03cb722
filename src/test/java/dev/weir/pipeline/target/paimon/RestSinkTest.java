package dev.weir.pipeline.target.paimon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import dev.weir.testing.RestCatalogServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RestSinkTest extends SinkFixture {
  private RestCatalogServer server;

  @BeforeEach
  void startServer() throws Exception {
    server = new RestCatalogServer(warehouse);
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void landsThroughSignedRequests() throws Exception {
    destination = PaimonDestination.of(server.dlfOptions());
    store = destination.connect();
    assertThat(store.find(TableId.of("default", "shop.orders"))).isEmpty();
    assertThat(server.writes()).isEmpty();
    TargetTable keyed =
        create(
            "shop.orders",
            List.of("id"),
            Map.of("deletion-vectors.enabled", "true"),
            "id INT",
            "v INT");
    TargetTable logs = create("日志 1", List.of(), Map.of(), "n INT");
    try (SinkJob job = start(2, null)) {
      job.send(0, keyed, row(1, 1), row(2, 2));
      job.send(1, logs, row(7));
      job.checkpoint();
      TargetTable wide = store.alter(keyed.id(), fields("v STRING"));
      assertThat(wide.incarnation()).isEqualTo(keyed.incarnation());
      job.send(0, wide, row(1, "one"));
      job.send(0, keyed, row(3, 3));
      job.stop();
    }
    assertThat(read(keyed)).containsExactlyInAnyOrder("1 one", "2 2", "3 3");
    assertThat(read(logs)).containsExactly("7");
    assertThat(server.writes())
        .contains("POST /v1/test_catalog/databases/default/tables/shop.orders/commit");
  }

  @Test
  void namesWhatIsWrongWithTheConnection() {
    assertThat(fault(server.dlfOptions(), "dlf.access-key-secret", "other"))
        .contains("refused the credentials");
    assertThat(fault(server.bearOptions(), "token", "other")).contains("refused the credentials");
    assertThat(fault(server.dlfOptions(), "dlf.access-key-id", null))
        .contains("'dlf.access-key-id'", "'dlf.access-key-secret'", "'dlf.token-path'");
    assertThat(fault(server.dlfOptions(), "dlf.region", null)).contains("'dlf.region'");
    assertThat(fault(server.bearOptions(), "token.provider", "bearer"))
        .contains("'token.provider' must be bear");
    assertThat(fault(server.bearOptions(), "warehouse", "other")).contains("No such catalog");
    assertThat(fault(server.bearOptions(), "uri", "ftp://127.0.0.1"))
        .contains("'uri' is no address");
    server.close();
    assertThat(fault(server.bearOptions(), "token", "any"))
        .contains("Cannot reach the catalog at " + server.uri());
  }

  private static String fault(Map<String, String> right, String key, String value) {
    Map<String, String> options = new HashMap<>(right);
    options.compute(key, (unused, old) -> value);
    return catchThrowableOfType(
            ProblemException.class, () -> PaimonDestination.of(options).connect())
        .getMessage();
  }
}
