package dev.weir.testing.odps;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import dev.weir.testing.odps.StoredTable.Data;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.lang3.StringUtils;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyFramedOutputStream;

/** The stand-in's Table Tunnel: downloads, block uploads and streams. */
final class TunnelApi {
  final AtomicInteger shortBodies = new AtomicInteger();
  final AtomicLong rowsServed = new AtomicLong();
  private final Map<String, Data> downloads = new ConcurrentHashMap<>();
  private final Map<String, Blocks> uploads = new ConcurrentHashMap<>();

  private record Blocks(
      boolean overwrite, SortedMap<Long, List<List<Object>>> rows, AtomicBoolean closed) {}

  void expireSessions() {
    downloads.clear();
    uploads.clear();
  }

  Reply answer(Request request, StoredTable table) throws IOException {
    if (!table.type.equals("MANAGED_TABLE") || table.delta) {
      throw new Refusal(
          405, "MethodNotAllowed", "The specified method is not allowed against this resource.");
    }
    String partition = request.parameters().getOrDefault("partition", "");
    if (partition.isEmpty() != table.keys.isEmpty()) {
      throw new Refusal(
          400,
          "MissingPartitionSpec",
          "You need to specify a partitionspec along with the specified table.");
    }
    if (request.has("create_partition") && !table.partitions.containsKey(partition)) {
      table.put(partition);
    }
    Data data = Refusal.unlessNull(table.partitions.get(partition), "NoSuchPartition", partition);
    if (request.path().endsWith("/streams")) {
      return stream(request, table, partition);
    }
    return request.has("downloads") || request.has("downloadid")
        ? download(request, table, data)
        : upload(request, table, partition);
  }

  private Reply download(Request request, StoredTable table, Data current) throws IOException {
    String id = request.has("downloads") ? open(downloads, current) : request.get("downloadid");
    Data data = session(downloads, id);
    if (!request.has("data")) {
      return new Reply(
          200,
          describe(table)
              .put("DownloadID", id)
              .put("Status", "normal")
              .put("RecordCount", data.rows().size()));
    }
    if (data.modified() != current.modified()) {
      throw new Refusal(
          409,
          "TableModified",
          "The specified table has been modified since the download initiated.");
    }
    String[] range = StringUtils.split(request.get("rowrange"), "(,)");
    int start = Integer.parseInt(range[0]);
    int count = Integer.parseInt(range[1]);
    if (count <= 0 || start + count > data.rows().size()) {
      throw new Refusal(400, "InvalidRowRange", "The specified row range is not valid.");
    }
    List<String> names = table.columns.stream().map(StoredTable.Col::name).toList();
    List<Integer> columns =
        (request.has("columns") ? Stream.of(request.get("columns").split(",")) : names.stream())
            .map(names::indexOf)
            .toList();
    if (columns.contains(-1)) {
      throw new Refusal(400, "InvalidColumnSpec", "The specified columnspec is not valid.");
    }
    boolean whole = shortBodies.getAndUpdate(left -> Math.max(0, left - 1)) == 0;
    int end = start + (whole ? count : count / 2);
    rowsServed.addAndGet(end - start);
    String encoding = request.header("accept-encoding");
    // Kept, so that a benchmark's later rounds time the client and not this encoder.
    String key = List.of(start, end, columns, whole, encoding).toString();
    if (!data.bodies().containsKey(key)) {
      data.bodies()
          .put(
              key,
              compress(
                  table.codec().encode(data.rows().subList(start, end), columns, whole), encoding));
    }
    Reply reply = new Reply(200, data.bodies().get(key));
    return encoding.isEmpty() ? reply : reply.header("Content-Encoding", encoding);
  }

  private Reply upload(Request request, StoredTable table, String partition) throws IOException {
    String id =
        request.has("uploads")
            ? open(
                uploads,
                new Blocks(
                    request.has("overwrite"), new ConcurrentSkipListMap<>(), new AtomicBoolean()))
            : request.get("uploadid");
    Blocks blocks = session(uploads, id);
    if (blocks.closed.get() && !request.method().equals("GET")) {
      throw conflict();
    } else if (request.method().equals("PUT")) {
      blocks.rows.put(Long.valueOf(request.get("blockid")), rows(request, table));
    } else if (request.method().equals("POST") && request.has("uploadid")) {
      blocks.closed.set(true);
      List<List<Object>> rows = blocks.rows.values().stream().flatMap(List::stream).toList();
      if (blocks.overwrite) {
        table.replace(partition, rows);
      } else {
        table.append(partition, rows);
      }
    }
    ObjectNode json =
        describe(table)
            .put("UploadID", id)
            .put("Status", blocks.closed.get() ? "closed" : "normal");
    ArrayNode list = json.putArray("UploadedBlockList");
    blocks.rows.keySet().forEach(block -> list.addObject().put("BlockID", block));
    return new Reply(200, json);
  }

  private static Reply stream(Request request, StoredTable table, String partition)
      throws IOException {
    String host = request.header("host");
    if (request.method().equals("PUT")) {
      table.append(partition, rows(request, table));
      return new Reply(200, "")
          .header("odps-tunnel-routed-server", host)
          .header("odps-tunnel-slot-num", 1);
    }
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("session_name", "stream")
            .put("schema_version", "1")
            .put("status", "normal");
    json.putArray("slots").addArray().add("0").add(host);
    return new Reply(200, json.set("schema", table.schema()));
  }

  private static ObjectNode describe(StoredTable table) {
    return JsonNodeFactory.instance.objectNode().set("Schema", table.schema());
  }

  private static <T> String open(Map<String, T> sessions, T session) {
    String id = UUID.randomUUID().toString();
    sessions.put(id, session);
    return id;
  }

  private static <T> T session(Map<String, T> sessions, String id) {
    return Optional.ofNullable(sessions.get(id)).orElseThrow(TunnelApi::conflict);
  }

  private static Refusal conflict() {
    return new Refusal(
        409,
        "StatusConflict",
        "You cannot complete the specified operation under the current status.");
  }

  private static List<List<Object>> rows(Request request, StoredTable table) throws IOException {
    InputStream raw = new ByteArrayInputStream(request.bytes());
    try (InputStream body =
        switch (request.header("content-encoding")) {
          case "deflate" -> new InflaterInputStream(raw);
          case "x-snappy-framed" -> new SnappyFramedInputStream(raw);
          default -> raw;
        }) {
      return table.codec().decode(body.readAllBytes());
    }
  }

  private static byte[] compress(byte[] records, String encoding) throws IOException {
    ByteArrayOutputStream raw = new ByteArrayOutputStream();
    try (OutputStream body =
        switch (encoding) {
          case "deflate" -> new DeflaterOutputStream(raw);
          case "x-snappy-framed" -> new SnappyFramedOutputStream(raw);
          default -> raw;
        }) {
      body.write(records);
    }
    return raw.toByteArray();
  }
}
