package dev.weir.testing.odps;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeXml10;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The stand-in's REST service: listings and descriptions. */
record MetadataApi(OdpsServer server) {
  static final String DATE = "Wed, 01 Jan 2025 00:00:00 GMT";

  Reply projects(Request request) {
    List<String> names =
        server.projects.keySet().stream()
            .filter(name -> !request.has("user") || !server.isForbidden(name))
            .toList();
    return page(request, "Projects", names, name -> tag("Project", tag("Name", name)));
  }

  Reply project(String name) {
    String properties =
        server.projects.get(name).entrySet().stream()
            .map(
                p ->
                    tag(
                        "Property",
                        tag("Name", p.getKey()) + tag("Value", escapeXml10(p.getValue()))))
            .collect(joining());
    return dated(
        tag("Project", tag("Name", name) + tag("Type", "managed") + tag("Properties", properties)));
  }

  Reply schemas(Request request, String project) {
    List<String> names =
        server.namespaces.keySet().stream()
            .filter(name -> name.startsWith(project + "."))
            .map(name -> name.substring(project.length() + 1))
            .toList();
    return page(request, "Schemas", names, name -> tag("Schema", tag("Name", name)));
  }

  Reply schema(String name) {
    return dated(tag("Schema", tag("Name", name)));
  }

  private static Reply dated(String xml) {
    return new Reply(200, xml).header("x-odps-creation-time", DATE).header("Last-Modified", DATE);
  }

  Reply tables(Request request, Map<String, StoredTable> tables) {
    return page(
        request,
        "Tables",
        tables.entrySet().stream()
            .filter(
                table -> !request.has("type") || request.get("type").equals(table.getValue().type))
            .toList(),
        table ->
            tag(
                "Table",
                tag("Name", table.getKey())
                    + tag("Owner", "ALIYUN$owner")
                    + tag("Type", table.getValue().type)));
  }

  Reply table(Request request, String name, StoredTable table) {
    if (request.has("partitions")) {
      // The service promises no order.
      return page(
          request,
          "Partitions",
          List.copyOf(table.partitions.descendingKeySet()),
          partition ->
              tag(
                  "Partition",
                  Stream.of(partition.split(","))
                      .map(level -> level.split("=", 2))
                      .map(
                          level ->
                              "<Column Name=\"%s\" Value=\"%s\"/>"
                                  .formatted(level[0], escapeXml10(level[1])))
                      .collect(joining())));
    }
    if (request.has("partition")) {
      String partition = request.get("partition").replace("'", "");
      StoredTable.Data data =
          Refusal.unlessNull(table.partitions.get(partition), "NoSuchPartition", partition);
      ObjectNode json =
          JsonNodeFactory.instance
              .objectNode()
              .put("partitionSize", data.rows().size() * table.bytesPerRow)
              .put("partitionRecordNum", data.rows().size())
              .put("lastModifiedTime", data.modified());
      return new Reply(200, tag("Partition", tag("Schema", escapeXml10(json.toString()))));
    }
    long rows = table.partitions.values().stream().mapToLong(data -> data.rows().size()).sum();
    ObjectNode json =
        table
            .schema()
            .put("comment", table.comment)
            .put("owner", "ALIYUN$owner")
            .put("lifecycle", table.lifecycle)
            .put("size", rows * table.bytesPerRow)
            .put("recordNum", table.keys.isEmpty() ? rows : -1)
            .put("createTime", 1_700_000_000)
            .put(
                "lastModifiedTime",
                table.partitions.values().stream()
                    .mapToLong(StoredTable.Data::modified)
                    .max()
                    .orElse(1_700_000_000))
            .put("isVirtualView", table.type.equals("VIRTUAL_VIEW"))
            .put("isExternal", table.type.equals("EXTERNAL_TABLE"));
    if (table.type.equals("VIRTUAL_VIEW")) {
      json.put("viewText", "SELECT * FROM elsewhere");
    }
    if (request.has("extended")) {
      json.put(
          "Reserved", table.delta ? "{\"Transactional\":\"true\",\"PrimaryKey\":[\"id\"]}" : "{}");
    }
    return new Reply(
        200,
        tag(
            "Table",
            tag("Name", name)
                + tag("Type", table.type)
                + tag("Schema", escapeXml10(json.toString()))));
  }

  /** An empty page with a marker follows the first. */
  private <T> Reply page(Request request, String root, List<T> items, Function<T, String> xml) {
    String marker = request.parameters().getOrDefault("marker", "0");
    if (marker.startsWith("empty")) {
      return new Reply(200, tag(root, tag("Marker", marker.substring("empty".length()))));
    }
    int from = Integer.parseInt(marker);
    int to =
        Math.min(
            items.size(),
            from
                + Math.min(
                    server.pageSize,
                    Integer.parseInt(request.parameters().getOrDefault("maxitems", "1000"))));
    String next = to == items.size() ? "" : (from == 0 ? "empty" : "") + to;
    return new Reply(
        200,
        tag(
            root,
            tag("Marker", next) + items.subList(from, to).stream().map(xml).collect(joining())));
  }

  static String tag(String name, String content) {
    return "<" + name + ">" + content + "</" + name + ">";
  }
}
