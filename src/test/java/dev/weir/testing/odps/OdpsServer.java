package dev.weir.testing.odps;

import static dev.weir.testing.odps.MetadataApi.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.weir.testing.LoopbackHttp;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A stand-in for MaxCompute, which speaks REST under /api and Tunnel beside it. It has the project
 * shop.
 */
public final class OdpsServer implements AutoCloseable {
  public static final String ACCESS_ID = "odps_id";
  public static final String ACCESS_KEY = "odps-Secret-4711";

  private static final Pattern PATH =
      Pattern.compile("/projects/(\\w+)(?:/schemas/(\\w+))?(?:/(\\w+)(?:/([^/]+))?)?(/streams)?");

  /** Small, so that every listing has several pages. */
  public volatile int pageSize = 2;

  final Map<String, Map<String, String>> projects = new ConcurrentSkipListMap<>();
  final Map<String, Map<String, StoredTable>> namespaces = new ConcurrentSkipListMap<>();
  private final Set<String> forbidden = ConcurrentHashMap.newKeySet();
  private final List<Fault> faults = new CopyOnWriteArrayList<>();
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final MetadataApi metadata = new MetadataApi(this);
  private final SqlJobs jobs = new SqlJobs(this);
  private final TunnelApi tunnel = new TunnelApi();
  private final LoopbackHttp http = new LoopbackHttp(this::handle, null);

  private record Fault(
      Predicate<Request> target, AtomicInteger left, Function<Supplier<Reply>, Reply> effect) {}

  public OdpsServer() {
    addProject("shop", Map.of());
  }

  public String endpoint() {
    return "http://" + http.address() + "/api";
  }

  /** The options of a catalog, without its type and project. */
  public Map<String, String> options() {
    return new HashMap<>(
        Map.of(
            "endpoint",
            endpoint(),
            "accessId",
            ACCESS_ID,
            "accessKey",
            ACCESS_KEY,
            "sleepMillis",
            "5"));
  }

  public void addProject(String name, Map<String, String> properties) {
    projects.put(name, properties);
    addSchema(name, "default");
  }

  public void addSchema(String project, String schema) {
    namespaces.putIfAbsent(project + "." + schema, new ConcurrentSkipListMap<>());
  }

  /** The name is project.table or project.schema.table; the lists are as in DDL. */
  public StoredTable addTable(String name, String columns, String partitionKeys) {
    StoredTable table = new StoredTable(columns, partitionKeys);
    tables(StringUtils.substringBeforeLast(name, "."))
        .put(StringUtils.substringAfterLast(name, "."), table);
    return table;
  }

  /** Null if there is none. */
  public StoredTable table(String name) {
    return tables(StringUtils.substringBeforeLast(name, "."))
        .get(StringUtils.substringAfterLast(name, "."));
  }

  /** A project, project.table, or "projects" for their list. */
  public void forbid(String name) {
    forbidden.add(name);
  }

  public void expireSessions() {
    tunnel.expireSessions();
  }

  /** The next downloads end cleanly, halfway, between two records. */
  public void cutShort(int downloads) {
    tunnel.shortBodies.set(downloads);
  }

  public void fail(Predicate<Request> target, int times, int status, String code) {
    intercept(
        target,
        times,
        answer -> {
          throw new Refusal(status, code, "The request failed with " + code + ".");
        });
  }

  /** The effect is given the ordinary answer, to call or not. */
  public void intercept(
      Predicate<Request> target, int times, Function<Supplier<Reply>, Reply> effect) {
    faults.add(new Fault(target, new AtomicInteger(times), effect));
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  /** Each SQL job, as its project, a colon and its text. */
  public List<String> jobs() {
    return List.copyOf(jobs.statements);
  }

  public long rowsServed() {
    return tunnel.rowsServed.get();
  }

  boolean isForbidden(String name) {
    return forbidden.contains(name);
  }

  Map<String, StoredTable> tables(String namespace) {
    return Refusal.unlessNull(
        namespaces.get(namespace.contains(".") ? namespace : namespace + ".default"),
        "NoSuchObject",
        namespace);
  }

  private Reply handle(Request request) {
    requests.add(request);
    Reply reply;
    try {
      reply =
          faults.stream()
              .filter(fault -> fault.target.test(request) && fault.left.getAndDecrement() > 0)
              .findFirst()
              .map(fault -> fault.effect.apply(() -> answer(request)))
              .orElseGet(() -> answer(request));
    } catch (Refusal e) {
      reply =
          new Reply(
              e.status,
              request.path().startsWith("/api")
                  ? tag(
                      "Error",
                      tag("Code", e.code)
                          + tag("Message", e.getMessage())
                          + tag("RequestId", "67A1"))
                  : JsonNodeFactory.instance
                      .objectNode()
                      .put("Code", e.code)
                      .put("Message", e.getMessage()));
    }
    return reply.header("x-odps-request-id", "67A1");
  }

  private Reply answer(Request request) {
    boolean rest = request.path().startsWith("/api");
    String resource = request.path().substring(rest ? "/api".length() : 0);
    if (!request.header("authorization").equals(signature(request, resource))) {
      throw new Refusal(401, "Unauthorized", "ODPS-0410042: Invalid signature value.");
    }
    if (resource.equals("/projects")) {
      requireAllowed("projects");
      return metadata.projects(request);
    }
    Matcher path = PATH.matcher(resource);
    Refusal.unlessNull(
        path.matches() ? projects.get(path.group(1)) : null, "NoSuchObject", resource);
    String project = path.group(1);
    requireAllowed(project);
    String schema =
        requireNonNullElse(
            path.group(2), request.parameters().getOrDefault("curr_schema", "default"));
    Map<String, StoredTable> tables = tables(project + "." + schema);
    String name = path.group(4);
    return switch (requireNonNullElse(path.group(3), "")) {
      case "" -> path.group(2) == null ? metadata.project(project) : metadata.schema(schema);
      case "tunnel" -> new Reply(200, http.address());
      case "schemas" -> metadata.schemas(request, project);
      case "instances" ->
          name == null ? jobs.submit(request, project) : jobs.poll(request, Integer.parseInt(name));
      case "tables" ->
          name == null
              ? metadata.tables(request, tables)
              : table(request, rest, project, name.toLowerCase(Locale.ROOT), tables);
      default -> throw new Refusal(404, "NoSuchObject", resource);
    };
  }

  private Reply table(
      Request request, boolean rest, String project, String name, Map<String, StoredTable> tables) {
    StoredTable table =
        Refusal.unlessNull(tables.get(name), rest ? "NoSuchObject" : "NoSuchTable", name);
    requireAllowed(project + "." + name);
    try {
      return rest ? metadata.table(request, name, table) : tunnel.answer(request, table);
    } catch (IOException | IllegalStateException e) {
      throw new Refusal(400, "MalformedDataStream", e.toString());
    }
  }

  private void requireAllowed(String name) {
    if (isForbidden(name)) {
      throw new Refusal(
          403,
          "NoPermission",
          "ODPS-0420095: Access Denied - You have no privilege on " + name + ".");
    }
  }

  private static String signature(Request request, String resource) {
    // The JDK adds this type to a request that has none, after it was signed.
    String type = request.header("content-type").replace("application/x-www-form-urlencoded", "");
    StringBuilder text =
        new StringBuilder(
            String.join(
                "\n",
                request.method(),
                request.header("content-md5"),
                type,
                request.header("date"),
                ""));
    request
        .headers()
        .subMap("x-odps-", "x-odps.")
        .forEach((name, value) -> text.append(name + ":" + value + "\n"));
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    request
        .parameters()
        .forEach((name, value) -> query.add(value.isEmpty() ? name : name + "=" + value));
    byte[] digest =
        LoopbackHttp.hmac("HmacSHA1", ACCESS_KEY.getBytes(UTF_8), text + resource + query);
    return "ODPS " + ACCESS_ID + ":" + Base64.getEncoder().encodeToString(digest);
  }

  @Override
  public void close() {
    http.close();
  }
}
