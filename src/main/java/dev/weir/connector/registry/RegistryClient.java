package dev.weir.connector.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.problem.ProblemException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Asks a Confluent-compatible REST API. It can only GET, so it changes nothing. */
final class RegistryClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_ANSWER_BYTES = 16 << 20;
  private static final int ATTEMPTS = 3;
  private static final long PAUSE_MILLIS = 200;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Answer(int status, JsonNode body) {
    boolean mayPass() {
      return status == 429 || status >= 500;
    }
  }

  private final RegistrySettings settings;
  private final HttpClient http;

  /** Redirects are not followed, since they would carry the credentials elsewhere. */
  RegistryClient(RegistrySettings settings) {
    this.settings = settings;
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT);
    try {
      settings.tls().ifPresent(builder::sslContext);
    } catch (ProblemException e) {
      throw new RegistryFault(e.getMessage(), false, e);
    }
    http = builder.build();
  }

  static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Empty if the registry says that it has no such thing. Each of its servers is tried in turn. */
  Optional<JsonNode> get(String path) {
    RegistryFault fault = null;
    for (URI server : settings.addresses()) {
      try {
        Answer answer = ask(URI.create(server + path));
        for (int attempt = 1; attempt < ATTEMPTS && answer.mayPass(); attempt++) {
          Thread.sleep(PAUSE_MILLIS * attempt);
          answer = ask(URI.create(server + path));
        }
        if (answer.status == 200 && answer.body.isContainerNode()) {
          return Optional.of(answer.body);
        } else if (answer.status == 404 && answer.body.has("error_code")) {
          return Optional.empty();
        }
        fault = fault(server, refusal(answer), answer.status == 403, null);
      } catch (ExecutionException | TimeoutException e) {
        fault = fault(server, silence(e), false, e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
    throw Objects.requireNonNull(fault);
  }

  private Answer ask(URI address)
      throws InterruptedException, ExecutionException, TimeoutException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Accept", "application/vnd.schemaregistry.v1+json, application/json");
    try {
      settings.authorization().ifPresent(value -> request.header("Authorization", value));
    } catch (IllegalArgumentException showsTheToken) {
      throw new RegistryFault(
          "'" + RegistrySettings.TOKEN.key() + "' holds characters that no token has", false, null);
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> sent =
        http.sendAsync(
            request.build(),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk ->
                    chunk
                        .filter(more -> body.size() <= MAX_ANSWER_BYTES)
                        .ifPresent(body::writeBytes)));
    try {
      int status = sent.get(ANSWER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      return new Answer(status, parse(body.toByteArray()));
    } finally {
      sent.cancel(true);
    }
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException notJson) {
      return JSON.missingNode();
    }
  }

  private String refusal(Answer answer) {
    if (answer.status == 401) {
      return settings.authorization().isPresent()
          ? "rejected the credentials"
          : "wants credentials: give 'schema-registry.username' and 'schema-registry.password', or 'schema-registry.bearer-token'";
    } else if (answer.status == 403) {
      return "does not let this account read that";
    }
    String said = StringUtils.abbreviate(answer.body.path("message").asText(), 200);
    return answer.mayPass()
        ? "fails (HTTP %s)".formatted((answer.status + " " + said).strip())
        : "does not answer as one (HTTP %d); check 'schema-registry.url'".formatted(answer.status);
  }

  private static String silence(Exception failure) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    String innermost = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
    if (cause instanceof TimeoutException || cause instanceof HttpTimeoutException) {
      return "does not answer in time";
    } else if (ExceptionUtils.indexOfType(failure, SSLException.class) >= 0) {
      return "cannot be reached over TLS (" + innermost + "); check 'schema-registry.ssl.*'";
    } else if (ExceptionUtils.indexOfType(failure, UnresolvedAddressException.class) >= 0) {
      return "has a host name that DNS does not know";
    }
    return cause instanceof ConnectException
        ? "cannot be reached"
        : "broke off its answer (" + innermost + ")";
  }

  private static RegistryFault fault(
      URI server, String what, boolean forbidden, @Nullable Throwable cause) {
    return new RegistryFault("the Schema Registry at " + server + " " + what, forbidden, cause);
  }
}
