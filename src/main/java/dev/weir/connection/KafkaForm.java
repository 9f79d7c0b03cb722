package dev.weir.connection;

import static dev.weir.connection.OptionField.choice;
import static dev.weir.connection.OptionField.file;
import static dev.weir.connection.OptionField.text;
import static dev.weir.connection.OptionField.toggle;

import dev.weir.connector.kafka.KafkaCatalogOptions;
import dev.weir.connector.registry.RegistrySettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** The form for a Kafka catalog. It asks for a user and a password, and writes the JAAS line. */
final class KafkaForm implements ConnectionForm {
  static final String SERVERS = KafkaCatalogOptions.BOOTSTRAP_SERVERS.key();

  private static final String PROTOCOL = "properties.security.protocol";
  private static final String MECHANISM = "properties.sasl.mechanism";
  private static final String JAAS = "properties.sasl.jaas.config";
  private static final String USER = "properties.sasl.username";
  private static final String PASSWORD = "properties.sasl.password";
  private static final String LOGIN_HANDLER = "properties.sasl.login.callback.handler.class";
  private static final String TOKEN_URL = "properties.sasl.oauthbearer.token.endpoint.url";
  private static final String CLIENT_ID =
      "properties.sasl.oauthbearer.client.credentials.client.id";
  private static final String CLIENT_SECRET =
      "properties.sasl.oauthbearer.client.credentials.client.secret";
  private static final String SCOPE = "properties.sasl.oauthbearer.scope";
  private static final String TRUST = "properties.ssl.truststore.";
  private static final String KEYS = "properties.ssl.keystore.";

  private static final String OAUTH = "OAUTHBEARER";
  private static final String OAUTH_HANDLER = OAuthBearerLoginCallbackHandler.class.getName();
  private static final Map<String, String> LOGIN_MODULES =
      Map.of(
          "PLAIN",
          PlainLoginModule.class.getName(),
          "SCRAM-SHA-256",
          ScramLoginModule.class.getName(),
          "SCRAM-SHA-512",
          ScramLoginModule.class.getName(),
          OAUTH,
          OAuthBearerLoginModule.class.getName());
  private static final Map<String, String> PASSWORD_FIELDS =
      Map.of("username", USER, "password", PASSWORD);
  private static final Map<String, String> OAUTH_FIELDS =
      Map.of("clientId", CLIENT_ID, "clientSecret", CLIENT_SECRET, "scope", SCOPE);
  private static final List<String> STORE_TYPES = List.of("PEM", "JKS", "PKCS12");
  private static final Map<String, String> STORE_TYPE_BY_EXTENSION =
      Map.of("pem", "PEM", "crt", "PEM", "jks", "JKS", "p12", "PKCS12", "pfx", "PKCS12");

  @Override
  public List<OptionField> fields() {
    return Stream.of(cluster(), signIn(), tls(), registry(), tables())
        .flatMap(List::stream)
        .toList();
  }

  private static List<OptionField> cluster() {
    return List.of(
        text("cluster", SERVERS, "").asRequired(),
        choice(
            "cluster",
            PROTOCOL,
            "PLAINTEXT",
            List.of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL")));
  }

  private static List<OptionField> signIn() {
    Predicate<Map<String, String>> sasl = KafkaForm::usesSasl;
    Predicate<Map<String, String>> oauth = sasl.and(values -> OAUTH.equals(values.get(MECHANISM)));
    // A JAAS line of the user's own, among the free options, takes the place of these fields.
    Predicate<Map<String, String>> password =
        sasl.and(oauth.negate())
            .and(values -> loginModule(values).isPresent() && !values.containsKey(JAAS));
    return List.of(
        choice(
                "signIn",
                MECHANISM,
                "PLAIN",
                List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", OAUTH))
            .asRequired()
            .when(sasl),
        text("signIn", USER, "").asRequired().when(password),
        text("signIn", PASSWORD, "").asRequired().when(password),
        text("signIn", TOKEN_URL, "").when(oauth),
        text("signIn", CLIENT_ID, "").when(oauth),
        text("signIn", CLIENT_SECRET, "").when(oauth),
        text("signIn", SCOPE, "").when(oauth));
  }

  private static List<OptionField> tls() {
    Predicate<Map<String, String>> tls = values -> !protocol(values).endsWith("PLAINTEXT");
    Predicate<Map<String, String>> trust =
        tls.and(given(TRUST + "location").or(given(TRUST + "certificates")));
    Predicate<Map<String, String>> keys = tls.and(given(KEYS + "location").or(given(KEYS + "key")));
    return List.of(
        file("tls", TRUST + "location").when(tls),
        choice("tls", TRUST + "type", "JKS", STORE_TYPES).when(trust),
        text("tls", TRUST + "password", "")
            .when(trust.and(v -> !"PEM".equals(v.get(TRUST + "type")))),
        file("tls", KEYS + "location").when(tls),
        choice("tls", KEYS + "type", "JKS", STORE_TYPES).when(keys),
        text("tls", KEYS + "password", "").when(keys.and(v -> !"PEM".equals(v.get(KEYS + "type")))),
        text("tls", "properties.ssl.key.password", "").when(keys),
        toggle("tls", "properties.ssl.endpoint.identification.algorithm", "https", "https", "")
            .when(tls));
  }

  private static List<OptionField> registry() {
    String url = RegistrySettings.URL.key();
    String trust = RegistrySettings.PREFIX + "ssl.truststore.";
    String keys = RegistrySettings.PREFIX + "ssl.keystore.";
    Predicate<Map<String, String>> used = given(url);
    Predicate<Map<String, String>> tls =
        used.and(values -> Strings.CI.startsWithAny(values.get(url), "https", "${"));
    Predicate<Map<String, String>> trusts = tls.and(given(trust + "location"));
    Predicate<Map<String, String>> identifies = tls.and(given(keys + "location"));
    return List.of(
        text("registry", url, ""),
        text("registry", RegistrySettings.USERNAME.key(), "").when(used),
        text("registry", RegistrySettings.PASSWORD.key(), "")
            .when(used.and(given(RegistrySettings.USERNAME.key()))),
        text("registry", RegistrySettings.TOKEN.key(), "")
            .when(used.and(given(RegistrySettings.USERNAME.key()).negate())),
        file("registry", trust + "location").when(tls),
        text("registry", trust + "password", "").when(trusts),
        file("registry", keys + "location").when(tls),
        text("registry", keys + "password", "").when(identifies),
        text("registry", RegistrySettings.PREFIX + "ssl.key.password", "").when(identifies));
  }

  private static List<OptionField> tables() {
    return Stream.of(
            KafkaCatalogOptions.DEFAULT_DATABASE,
            KafkaCatalogOptions.KEY_PREFIX,
            KafkaCatalogOptions.VALUE_PREFIX,
            KafkaCatalogOptions.SAMPLE_SIZE,
            KafkaCatalogOptions.FLATTEN,
            KafkaCatalogOptions.NESTED_AS_ROW,
            KafkaCatalogOptions.PRIMITIVE_AS_STRING,
            KafkaCatalogOptions.COMPACTED_AS_UPSERT)
        .map(option -> OptionField.of("tables", option))
        .toList();
  }

  @Override
  public Map<String, String> unpack(Map<String, String> options) {
    Map<String, String> values = new LinkedHashMap<>(options);
    if (!values.containsKey(RegistrySettings.URL.key())) {
      values.remove("format", "json");
    }
    if (!usesSasl(values)) {
      return values;
    }
    // Kafka's default, which is not the form's.
    values.putIfAbsent(MECHANISM, "GSSAPI");
    if (values.containsKey(TOKEN_URL)) {
      values.remove(LOGIN_HANDLER, OAUTH_HANDLER);
    }
    String line = values.getOrDefault(JAAS, "");
    if (!line.isBlank() && !Secrets.isReference(line)) {
      JaasLine jaas = JaasLine.parse(line);
      Map<String, String> keys =
          OAUTH.equals(values.get(MECHANISM)) ? OAUTH_FIELDS : PASSWORD_FIELDS;
      if (loginModule(values).equals(Optional.of(jaas.module()))
          && keys.keySet().containsAll(jaas.fields().keySet())) {
        values.remove(JAAS);
        keys.forEach(
            (field, key) ->
                Optional.ofNullable(jaas.fields().get(field))
                    .ifPresent(v -> values.putIfAbsent(key, v)));
      }
    }
    return values;
  }

  @Override
  public Map<String, String> pack(Map<String, String> values) {
    Map<String, String> options = new LinkedHashMap<>(values);
    if (!options.containsKey(RegistrySettings.URL.key())) {
      options.putIfAbsent("format", "json");
    }
    Map<String, String> credentials = new LinkedHashMap<>();
    Optional.ofNullable(options.remove(USER)).ifPresent(user -> credentials.put("username", user));
    Optional.ofNullable(options.remove(PASSWORD))
        .ifPresent(secret -> credentials.put("password", secret));
    loginModule(options)
        .ifPresent(
            module ->
                options.putIfAbsent(JAAS, new JaasLine(module, "required", credentials).text()));
    if (options.containsKey(TOKEN_URL)) {
      options.putIfAbsent(LOGIN_HANDLER, OAUTH_HANDLER);
    }
    return options;
  }

  @Override
  public Map<String, String> impliedBy(String key, String value) {
    String type =
        STORE_TYPE_BY_EXTENSION.get(
            StringUtils.substringAfterLast(value, '.').toLowerCase(Locale.ROOT));
    boolean isStore = key.equals(TRUST + "location") || key.equals(KEYS + "location");
    return isStore && type != null ? Map.of(key.replace("location", "type"), type) : Map.of();
  }

  @Override
  public Optional<Importer> importer() {
    return Optional.of(ClientProperties::read);
  }

  private static Optional<String> loginModule(Map<String, String> values) {
    return Optional.ofNullable(values.get(MECHANISM)).map(LOGIN_MODULES::get);
  }

  /** A protocol that comes from a variable may be any, so it counts as using both SASL and TLS. */
  private static boolean usesSasl(Map<String, String> values) {
    return !Set.of("PLAINTEXT", "SSL").contains(protocol(values));
  }

  private static String protocol(Map<String, String> values) {
    return values.getOrDefault(PROTOCOL, "PLAINTEXT").toUpperCase(Locale.ROOT);
  }

  private static Predicate<Map<String, String>> given(String key) {
    return values -> !values.getOrDefault(key, "").isEmpty();
  }
}
