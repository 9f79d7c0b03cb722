package dev.weir.connector.odps;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.weir.sql.Quoting;
import dev.weir.testing.LoopbackHttp.Request;
import dev.weir.testing.TestSql;
import dev.weir.testing.odps.OdpsServer;
import dev.weir.testing.odps.StoredTable;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a stand-in of its own, as the catalog mc, whose project shop is current. */
@Timeout(90)
abstract class OdpsSqlTest {
  static final Predicate<Request> DOWNLOAD = request -> request.has("data");
  static final Predicate<Request> BLOCK = request -> request.has("blockid");
  static final Predicate<Request> COMMIT =
      request -> request.has("uploadid") && request.method().equals("POST");

  final OdpsServer server = new OdpsServer();
  final TestSql sql = new TestSql();

  @BeforeEach
  void connect() {
    catalog("project", "shop");
  }

  @AfterEach
  void disconnect() {
    sql.run("DROP CATALOG IF EXISTS mc");
    sql.close();
    server.close();
  }

  /** Makes mc anew, with more options as names and values. */
  void catalog(String... more) {
    Map<String, String> options = server.options();
    for (int i = 0; i < more.length; i += 2) {
      options.put(more[i], more[i + 1]);
    }
    sql.run("USE CATALOG default_catalog");
    sql.run("DROP CATALOG IF EXISTS mc");
    sql.run(createCatalog("mc", options));
    sql.run("USE CATALOG mc");
  }

  static String createCatalog(String name, Map<String, String> options) {
    return options.entrySet().stream()
        .map(
            option -> Quoting.literal(option.getKey()) + " = " + Quoting.literal(option.getValue()))
        .collect(joining(", ", "CREATE CATALOG " + name + " WITH ('type' = 'odps', ", ")"));
  }

  List<String> rows(String statement) {
    return sql.run(statement).rows();
  }

  String failure(String statement) {
    return sql.failure(statement).getMessage();
  }

  /**
   * The table shop.events, with one row in each of these partitions of ds and hh; ids count from 1.
   */
  StoredTable events(String... partitions) {
    StoredTable table =
        server.addTable("shop.events", "id bigint, name string", "ds string, hh string");
    for (int i = 0; i < partitions.length; i++) {
      table.put(partitions[i], List.of(i + 1, "n" + (i + 1)));
    }
    return table;
  }

  /** The table shop.numbers, whose n counts from 1. */
  StoredTable numbers(int count) {
    StoredTable table = server.addTable("shop.numbers", "note string, n bigint", "");
    table.append(
        "", IntStream.rangeClosed(1, count).mapToObj(n -> List.<Object>of("note", n)).toList());
    return table;
  }

  static void stop(TestSql.Result live) {
    live.cancellation.cancel();
    await().until(live.done::isDone);
  }
}
