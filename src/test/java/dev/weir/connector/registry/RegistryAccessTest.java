package dev.weir.connector.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.catalog.TableName;
import dev.weir.ddl.DdlTarget;
import dev.weir.testing.Payloads;
import dev.weir.testing.RegistryServer;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestIdentity;
import dev.weir.testing.TestSql;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistryAccessTest {
  private static String test(String url, String... options) {
    Map<String, String> all = new HashMap<>(Map.of("schema-registry.url", url));
    for (int i = 0; i < options.length; i += 2) {
      all.put("schema-registry." + options[i], options[i + 1]);
    }
    return SchemaRegistry.test(RegistrySettings.in(all).orElseThrow());
  }

  @Test
  void signsInWithAPasswordOrAToken() {
    try (RegistryServer registry = new RegistryServer()) {
      registry.authorization = "Basic YWRhOnNlc2FtZQ==";
      assertThat(test(registry.url() + "/", "username", "ada", "password", "sesame"))
          .contains("0 subjects");
      assertThatThrownBy(() -> test(registry.url())).hasMessageContaining("wants credentials");
      assertThatThrownBy(() -> test(registry.url(), "username", "ada", "password", "wrong"))
          .hasMessageContaining("rejected the credentials");
      registry.authorization = "Bearer t0ken";
      assertThat(test(registry.url(), "bearer-token", "t0ken\n")).contains("0 subjects");
      assertThatThrownBy(() -> test(registry.url() + "/api", "bearer-token", "t0ken"))
          .hasMessageContaining("does not answer as a Schema Registry");
    }
  }

  @Test
  void goesOnToTheNextServer() {
    try (RegistryServer failing = new RegistryServer();
        RegistryServer sound = new RegistryServer()) {
      failing.failing = true;
      assertThat(test(failing.url() + ", " + sound.url())).contains("0 subjects");
    }
  }

  @Test
  void trustsOnlyWhatItIsGiven(@TempDir Path folder) throws Exception {
    TestIdentity identity = TestIdentity.generate(folder, "localhost");
    try (RegistryServer registry = new RegistryServer(identity)) {
      String url = registry.url().replace("127.0.0.1", "localhost");
      assertThatThrownBy(() -> test(url)).hasMessageContaining("over TLS");
      assertThat(test(url, "ssl.truststore.location", identity.truststore("PEM")))
          .contains("0 subjects");
      assertThat(
              test(
                  url,
                  "ssl.truststore.location",
                  identity.truststore("PKCS12"),
                  "ssl.truststore.password",
                  TestIdentity.PASSWORD))
          .contains("0 subjects");
    }
  }

  @Test
  void aPasswordIsUsedButNeverShown() {
    String name = TestSql.uniqueName();
    try (RegistryServer registry = new RegistryServer();
        TestSql sql = new TestSql()) {
      registry.authorization =
          "Basic " + Base64.getEncoder().encodeToString("ada:reg-Pa55word".getBytes(UTF_8));
      String topic = TestSql.emptyTopic(1, Map.of());
      var schema = Payloads.record("R", "{'name':'n','type':'int'}");
      int id = registry.register(topic + "-value", "AVRO", schema);
      TestBroker.shared()
          .send(
              List.of(
                  new ProducerRecord<>(
                      topic, Payloads.framed(id, Payloads.avro(schema, "{'n':1}")))));
      sql.run(
          registry.createCatalog(
              name,
              "'schema-registry.username' = 'ada'",
              "'schema-registry.password' = 'reg-Pa55word'"));
      TableName table = new TableName(name, "kafka", topic);
      String path = name + ".kafka." + topic;

      assertThat(sql.rows("SELECT value_n FROM %s", path)).containsExactly("1");
      assertThat(
              List.of(
                  sql.rows("SHOW CREATE TABLE %s", path).toString(),
                  sql.rows("EXPLAIN SELECT * FROM %s", path).toString(),
                  TestSql.workspace().connections().find(name).toString(),
                  TestSql.workspace().ddl(table, DdlTarget.FLINK, false),
                  TestSql.workspace().pipelineFor(table, null)))
          .noneMatch(shown -> shown.contains("reg-Pa55word"));
      sql.run("DROP CATALOG " + name);
    }
  }
}
