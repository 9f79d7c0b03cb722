package dev.weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.connector.paimon.Lake;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.RenamingSnapshotCommit;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.requests.AlterTableRequest;
import org.apache.paimon.rest.requests.CommitTableRequest;
import org.apache.paimon.rest.requests.CreateDatabaseRequest;
import org.apache.paimon.rest.requests.CreateTableRequest;
import org.apache.paimon.rest.responses.CommitTableResponse;
import org.apache.paimon.rest.responses.ConfigResponse;
import org.apache.paimon.rest.responses.ErrorResponse;
import org.apache.paimon.rest.responses.GetDatabaseResponse;
import org.apache.paimon.rest.responses.GetTableResponse;
import org.apache.paimon.rest.responses.GetTableSnapshotResponse;
import org.apache.paimon.rest.responses.ListDatabasesResponse;
import org.apache.paimon.rest.responses.ListTablesResponse;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.TableSnapshot;

/**
 * A Paimon REST catalog on loopback that keeps its tables in a folder. It serves one warehouse, to
 * those who show {@link #TOKEN} or sign with {@link #ACCESS_KEY_SECRET}.
 */
public final class RestCatalogServer implements AutoCloseable {
  public static final String WAREHOUSE = "test_catalog";
  public static final String TOKEN = "bear-token-for-tests";
  public static final String ACCESS_KEY_ID = "dlf-key-id-for-tests";
  public static final String ACCESS_KEY_SECRET = "dlf-key-secret-for-tests";
  public static final String REGION = "cn-hangzhou";

  private final Catalog catalog;
  private final HttpServer server;
  private final List<String> writes = new CopyOnWriteArrayList<>();

  /** The folder is also a filesystem warehouse, through which a test can read what was written. */
  public RestCatalogServer(Path folder) throws IOException {
    catalog = Lake.of(Map.of("warehouse", folder.toString())).open();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/", this::serve);
    server.start();
  }

  public String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public Map<String, String> bearOptions() {
    return Map.of(
        "metastore",
        "rest",
        "uri",
        uri(),
        "warehouse",
        WAREHOUSE,
        "token.provider",
        "bear",
        "token",
        TOKEN);
  }

  public Map<String, String> dlfOptions() {
    return Map.of(
        "metastore",
        "rest",
        "uri",
        uri(),
        "warehouse",
        WAREHOUSE,
        "token.provider",
        "dlf",
        "dlf.region",
        REGION,
        "dlf.access-key-id",
        ACCESS_KEY_ID,
        "dlf.access-key-secret",
        ACCESS_KEY_SECRET);
  }

  /** Method and path of every authorized request but GET. */
  public List<String> writes() {
    return List.copyOf(writes);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      Object answer = answerOrError(exchange, body);
      byte[] json = RESTApi.toJson(answer).getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      // On a kept connection, each answer would wait for a delayed TCP acknowledgement.
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(
          answer instanceof ErrorResponse error ? error.getCode() : 200, json.length);
      exchange.getResponseBody().write(json);
    }
  }

  private Object answerOrError(HttpExchange exchange, byte[] body) {
    try {
      String shown = exchange.getRequestHeaders().getFirst("Authorization");
      if (!("Bearer " + TOKEN).equals(shown)
          && !DlfSignature.isValid(exchange, body, ACCESS_KEY_ID, ACCESS_KEY_SECRET)) {
        return new ErrorResponse(null, null, "The token or signature is wrong", 401);
      }
      return answer(exchange.getRequestMethod(), exchange.getRequestURI(), new String(body, UTF_8));
    } catch (Catalog.DatabaseNotExistException e) {
      return new ErrorResponse("DATABASE", e.database(), e.getMessage(), 404);
    } catch (Catalog.TableNotExistException e) {
      return new ErrorResponse("TABLE", e.identifier().getObjectName(), e.getMessage(), 404);
    } catch (Catalog.DatabaseAlreadyExistException e) {
      return new ErrorResponse("DATABASE", e.database(), e.getMessage(), 409);
    } catch (Catalog.TableAlreadyExistException e) {
      return new ErrorResponse("TABLE", e.identifier().getObjectName(), e.getMessage(), 409);
    } catch (Exception e) {
      return new ErrorResponse(null, null, String.valueOf(e.getMessage()), 400);
    }
  }

  private Object answer(String method, URI uri, String body) throws Exception {
    if (uri.getPath().equals("/v1/config")) {
      return ("warehouse=" + WAREHOUSE).equals(uri.getQuery())
          ? new ConfigResponse(Map.of("prefix", WAREHOUSE), Map.of())
          : new ErrorResponse(null, null, "No such catalog: " + uri.getQuery(), 404);
    }
    if (!method.equals("GET")) {
      writes.add(method + " " + uri.getPath());
    }
    // After the prefix, kinds and names alternate: databases/NAME/tables/NAME/commit.
    List<String> path =
        Stream.of(uri.getRawPath().split("/"))
            .skip(3)
            .map(part -> URLDecoder.decode(part, UTF_8))
            .toList();
    String route =
        IntStream.range(0, path.size())
            .mapToObj(i -> i % 2 == 0 ? path.get(i) : "*")
            .collect(Collectors.joining("/"));
    String database = path.size() > 1 ? path.get(1) : "";
    Identifier table = Identifier.create(database, path.size() > 3 ? path.get(3) : "");
    switch (method + " " + route) {
      case "GET databases" -> {
        return new ListDatabasesResponse(catalog.listDatabases());
      }
      case "GET databases/*" -> {
        return new GetDatabaseResponse(
            database, catalog.getDatabase(database).name(), "", Map.of(), "", 0, "", 0, "");
      }
      case "GET databases/*/tables" -> {
        return new ListTablesResponse(catalog.listTables(database));
      }
      case "GET databases/*/tables/*" -> {
        FileStoreTable found = table(table);
        String id = Long.toString(found.schemaManager().schema(0).timeMillis());
        return new GetTableResponse(
            id,
            database,
            table.getObjectName(),
            found.location().toString(),
            false,
            found.schema().id(),
            found.schema().toSchema(),
            "",
            0,
            "",
            0,
            "");
      }
      case "GET databases/*/tables/*/snapshot" -> {
        Snapshot last = table(table).snapshotManager().latestSnapshot();
        return last == null
            ? new ErrorResponse("SNAPSHOT", "latest", "The table is empty", 404)
            : new GetTableSnapshotResponse(
                new TableSnapshot(last, last.totalRecordCount(), 0, 0, last.timeMillis()));
      }
      case "POST databases/*/tables/*/commit" -> {
        CommitTableRequest commit = RESTApi.fromJson(body, CommitTableRequest.class);
        return new CommitTableResponse(
            new RenamingSnapshotCommit(
                    table(table).snapshotManager(), org.apache.paimon.operation.Lock.empty())
                .commit(
                    commit.getBaseSnapshotUuid(),
                    commit.getSnapshot(),
                    "main",
                    commit.getStatistics()));
      }
      case "GET databases/*/views", "GET databases/*/functions" -> {
        return Map.of(path.get(2), List.of());
      }
      case "GET databases/*/views/*", "GET databases/*/functions/*" -> {
        return new ErrorResponse(
            path.get(2).equals("views") ? "VIEW" : "FUNCTION", path.get(3), "Not found", 404);
      }
      case "POST databases" ->
          catalog.createDatabase(
              RESTApi.fromJson(body, CreateDatabaseRequest.class).getName(), false);
      case "DELETE databases/*" -> catalog.dropDatabase(database, false, true);
      case "POST databases/*/tables" -> {
        CreateTableRequest create = RESTApi.fromJson(body, CreateTableRequest.class);
        catalog.createTable(create.getIdentifier(), create.getSchema(), false);
      }
      case "POST databases/*/tables/*" ->
          catalog.alterTable(
              table, RESTApi.fromJson(body, AlterTableRequest.class).getChanges(), false);
      case "DELETE databases/*/tables/*" -> catalog.dropTable(table, false);
      default -> {
        return new ErrorResponse(null, null, "Not implemented: " + method + " " + route, 501);
      }
    }
    return Map.of();
  }

  private FileStoreTable table(Identifier name) throws Catalog.TableNotExistException {
    return (FileStoreTable) catalog.getTable(name);
  }
}
