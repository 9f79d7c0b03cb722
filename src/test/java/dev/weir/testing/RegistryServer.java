package dev.weir.testing;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A stand-in for a Confluent-compatible Schema Registry, with the parts of its API that read. */
public final class RegistryServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Each request's method and path. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** The Authorization header that it demands, if any. */
  public volatile String authorization;

  public volatile boolean failing;

  private final List<ObjectNode> byId = new CopyOnWriteArrayList<>();
  private final Map<String, List<ObjectNode>> subjects = new ConcurrentHashMap<>();
  private final LoopbackHttp http;
  private final String scheme;

  /** The first version of a subject, under the name by which another schema knows it. */
  public record Reference(String name, String subject) {}

  public RegistryServer() {
    this(null);
  }

  /** With an identity it speaks HTTPS. */
  public RegistryServer(TestIdentity identity) {
    http = new LoopbackHttp(this::answer, identity);
    scheme = identity == null ? "http://" : "https://";
  }

  public String url() {
    return scheme + http.address();
  }

  /** CREATE CATALOG for the shared broker and this registry, with more options. */
  public String createCatalog(String name, String... options) {
    return TestSql.createCatalog(name, options)
        .replace("'format' = 'json'", "'schema-registry.url' = '" + url() + "'");
  }

  /** Returns the new id. The type is AVRO, PROTOBUF or JSON. */
  public synchronized int register(
      String subject, String type, Object schema, Reference... references) {
    List<ObjectNode> versions =
        subjects.computeIfAbsent(subject, name -> new CopyOnWriteArrayList<>());
    ObjectNode version =
        JSON.createObjectNode()
            .put("subject", subject)
            .put("version", versions.size() + 1)
            .put("id", byId.size() + 1)
            .put("schema", schema.toString());
    if (!type.equals("AVRO")) {
      version.put("schemaType", type);
    }
    for (Reference reference : references) {
      version
          .withArray("references")
          .addObject()
          .put("name", reference.name)
          .put("subject", reference.subject)
          .put("version", 1);
    }
    versions.add(version);
    byId.add(version);
    return byId.size();
  }

  private Reply answer(Request request) {
    requests.add(request.method() + " " + request.path());
    String[] path = request.path().substring(1).split("/", -1);
    if (failing) {
      return error(500, 50001, "Error in the backend data store");
    } else if (authorization != null && !authorization.equals(request.header("authorization"))) {
      return error(401, 401, "Unauthorized");
    } else if (request.path().equals("/subjects")) {
      return new Reply(200, JSON.valueToTree(subjects.keySet()).toString());
    } else if (request.path().matches("/schemas/ids/\\d+")) {
      int id = Integer.parseInt(path[2]);
      return id > byId.size()
          ? error(404, 40403, "Schema " + id + " not found")
          : new Reply(
              200, byId.get(id - 1).deepCopy().retain("schema", "schemaType", "references"));
    } else if (request.path().matches("/subjects/[^/]+/versions/(\\d+|latest)")) {
      List<ObjectNode> versions = subjects.get(path[1]);
      return versions == null
          ? error(404, 40401, "Subject '" + path[1] + "' not found.")
          : new Reply(
              200,
              versions.get(
                  (path[3].equals("latest") ? versions.size() : Integer.parseInt(path[3])) - 1));
    }
    return error(404, 404, "HTTP 404 Not Found");
  }

  private static Reply error(int status, int code, String message) {
    return new Reply(
        status, JSON.createObjectNode().put("error_code", code).put("message", message));
  }

  @Override
  public void close() {
    http.close();
  }
}
