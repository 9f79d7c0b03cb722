package dev.weir.ui.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.home.WeirHome;
import dev.weir.testing.SecuredBroker;
import dev.weir.testing.SecuredBroker.Listener;
import dev.weir.testing.TestBroker;
import dev.weir.testing.TestIdentity;
import dev.weir.testing.TestSql;
import dev.weir.testing.TokenServer;
import dev.weir.ui.connection.OptionsModel.FreeOption;
import dev.weir.ui.support.Background;
import dev.weir.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of signing in, from the form through Test Connection and Save to a query's rows. */
class SignInTest {
  private static SecuredBroker broker;
  private static Workspace workspace;

  private ConnectionViewModel form;

  @BeforeAll
  static void open(@TempDir Path home) {
    broker = TestBroker.secured();
    broker.send("signed_in", "{\"n\":1}", "{\"n\":2}");
    workspace = Workspace.open(new WeirHome(home));
  }

  @AfterAll
  static void close() {
    workspace.close();
  }

  @BeforeEach
  void newForm() {
    form = openForm(ConnectionTarget.add());
  }

  @Test
  void plaintext() {
    enter("bootstrap.servers", " " + broker.bootstrapServers() + " ");

    assertReads();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PEM", "JKS", "PKCS12"})
  void tls(String format) {
    useTls(Listener.SSL, "SSL", format);

    assertReads();
  }

  @Test
  void tlsWithoutVerifyingTheHostName() {
    useTls(Listener.SSL, "SSL", "PEM");
    enter("bootstrap.servers", broker.address(Listener.SSL).replace("127.0.0.1", "localhost"));
    enter("ssl.endpoint.identification.algorithm", "");

    assertReads();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PEM", "JKS", "PKCS12"})
  void mutualTls(String format) {
    useTls(Listener.MUTUAL, "SSL", format);
    enter("ssl.keystore.location", broker.client().keystore(format));
    enter("ssl.keystore.type", format);
    enter("ssl.keystore.password", TestIdentity.PASSWORD);

    assertReads();
  }

  @Test
  void mutualTlsWithAPastedKey() throws Exception {
    useTls(Listener.MUTUAL, "SSL", "PEM");
    List<FreeOption> free = form.options.get().free();
    free.add(
        new FreeOption("properties.ssl.keystore.key", broker.client().keyPem().replace('\n', ' ')));
    free.add(
        new FreeOption(
            "properties.ssl.keystore.certificate.chain", broker.client().certificatePem()));
    enter("ssl.keystore.type", "PEM");

    assertReads();
    assertThat(workspace.home().dir().resolve("connections.json"))
        .content()
        .doesNotContain("PRIVATE KEY");
  }

  @ParameterizedTest
  @CsvSource({
    "SASL_PLAINTEXT,PLAIN",
    "SASL_PLAINTEXT,SCRAM-SHA-256",
    "SASL_SSL,PLAIN",
    "SASL_SSL,SCRAM-SHA-512"
  })
  void userAndPassword(Listener listener, String mechanism) {
    useTls(listener, listener.name(), "PEM");
    enter("sasl.mechanism", mechanism);
    enter("sasl.username", SecuredBroker.USER);
    enter("sasl.password", SecuredBroker.PASSWORD);

    assertReads();
  }

  @Test
  void oauthClientCredentials() throws Exception {
    try (TokenServer tokens = broker.startTokenServer()) {
      useTls(Listener.SASL_SSL, "SASL_SSL", "PEM");
      enter("sasl.mechanism", "OAUTHBEARER");
      enter("sasl.oauthbearer.token.endpoint.url", tokens.url());
      enter("sasl.oauthbearer.client.credentials.client.id", TokenServer.CLIENT_ID);
      enter("sasl.oauthbearer.client.credentials.client.secret", TokenServer.CLIENT_SECRET);

      assertReads();
    }
  }

  private void useTls(Listener listener, String protocol, String format) {
    enter("bootstrap.servers", broker.address(listener));
    enter("security.protocol", protocol);
    enter("ssl.truststore.location", broker.server().truststore(format));
    enter("ssl.truststore.type", format);
    enter("ssl.truststore.password", TestIdentity.PASSWORD);
  }

  private void enter(String property, String value) {
    form.options.get().fields().stream()
        .filter(field -> field.definition().key().equals("properties." + property))
        .findFirst()
        .orElseThrow()
        .value()
        .set(value);
  }

  /** Also opens and saves it again untouched, which must change nothing. */
  private void assertReads() {
    form.test();
    assertThat(form.status.get().text()).startsWith("Connected");
    String name = save(form);
    Map<String, String> saved = workspace.connections().find(name).orElseThrow().options();
    save(openForm(ConnectionTarget.edit(name)));

    assertThat(workspace.connections().find(name).orElseThrow().options()).isEqualTo(saved);
    try (TestSql sql = new TestSql(workspace)) {
      assertThat(sql.rows("SELECT SUM(value_n) FROM %s.kafka.signed_in", name))
          .containsExactly("3");
    }
  }

  private static ConnectionViewModel openForm(ConnectionTarget target) {
    ConnectionViewModel form = new ConnectionViewModel(workspace, Background.sameThread(), target);
    form.load();
    return form;
  }

  private static String save(ConnectionViewModel form) {
    List<String> names = new ArrayList<>();
    form.save((name, notices) -> names.add(name));
    assertThat(names).as(form.status.get().text()).hasSize(1);
    return names.get(0);
  }
}
