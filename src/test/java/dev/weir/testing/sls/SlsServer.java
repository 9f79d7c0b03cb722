package dev.weir.testing.sls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.github.luben.zstd.Zstd;
import dev.weir.testing.LoopbackHttp;
import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import dev.weir.testing.TestIdentity;
import dev.weir.testing.WireBytes;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jpountz.lz4.LZ4Factory;
import org.apache.flink.util.Preconditions;

/** A stand-in for Simple Log Service that holds one logstore and speaks the wire protocol. */
public final class SlsServer implements AutoCloseable {
  public static final String ACCESS_ID = "access_id";
  public static final String ACCESS_KEY = "sls-Secret-4711";
  public static final String REGION = "cn-test";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long FIRST_CURSOR = 1_614_750_027_373_205_714L;
  private static final Pattern PATH =
      Pattern.compile("/logstores/([^/]+)/(shards|consumergroups)/?(.*)");
  private static final Pattern WHERE = Pattern.compile("\\* \\| where (\\w+) ?= ?'(.*)'");

  private final String project;
  private final String logstore;
  private final LoopbackHttp http;
  private final String scheme;
  private final SortedMap<Integer, StoredShard> shards = new TreeMap<>();
  private final Map<String, Map<Integer, String>> groups = new HashMap<>();
  private final Deque<UnaryOperator<Reply>> faults = new ArrayDeque<>();
  private final List<Request> requests = new ArrayList<>();
  private int nextShard;

  private static final class StoredShard {
    final List<LogGroup> groups = new ArrayList<>();
    int expired;
    boolean open = true;
  }

  public SlsServer(String project, String logstore, int shardCount) {
    this(project, logstore, shardCount, null);
  }

  /** With an identity it speaks HTTPS. */
  public SlsServer(String project, String logstore, int shardCount, TestIdentity identity) {
    this.project = project;
    this.logstore = logstore;
    for (int i = 0; i < shardCount; i++) {
      addShard();
    }
    scheme = identity == null ? "http://" : "";
    http = new LoopbackHttp(request -> handle(request).header("x-log-requestid", "5F0C"), identity);
  }

  public LoopbackHttp http() {
    return http;
  }

  public String endpoint() {
    return scheme + http.address();
  }

  /** The options that reach this logstore, followed by more names and values. */
  public Map<String, String> options(String... more) {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "endpoint",
                endpoint(),
                "project",
                project,
                "logstore",
                logstore,
                "accessId",
                ACCESS_ID,
                "accessKey",
                ACCESS_KEY));
    for (int i = 0; i < more.length; i += 2) {
      options.put(more[i], more[i + 1]);
    }
    return options;
  }

  /** Writes one log group, received now. */
  public void put(int shard, List<Map<String, String>> logs) {
    put(shard, LogGroup.of(Instant.now(), logs));
  }

  public synchronized void put(int shard, LogGroup group) {
    Preconditions.checkState(shards.get(shard).open, "The shard is read-only");
    shards.get(shard).groups.add(group);
  }

  /** Returns the two new shards. */
  public synchronized List<Integer> split(int shard) {
    shards.get(shard).open = false;
    return List.of(addShard(), addShard());
  }

  /** Returns the new shard. */
  public synchronized int merge(int one, int other) {
    shards.get(one).open = false;
    shards.get(other).open = false;
    return addShard();
  }

  /** Drops a shard's oldest groups, and a read-only shard that is then empty. */
  public synchronized void expire(int id, int count) {
    StoredShard shard = shards.get(id);
    shard.expired += count;
    if (!shard.open && shard.expired == shard.groups.size()) {
      shards.remove(id);
    }
  }

  public void throttle(int requests) {
    fail(requests, 403, "ShardReadQuotaExceed");
  }

  public void fail(int requests, int status, String code) {
    spoil(requests, reply -> error(status, code));
  }

  /** Changes the next replies. */
  public synchronized void spoil(int requests, UnaryOperator<Reply> fault) {
    faults.addAll(Collections.nCopies(requests, fault));
  }

  public synchronized List<Request> requests() {
    return List.copyOf(requests);
  }

  /** By shard, the cursors that a consumer group holds, or null if there is no such group. */
  public synchronized Map<Integer, String> checkpoints(String group) {
    return groups.containsKey(group) ? Map.copyOf(groups.get(group)) : null;
  }

  private int addShard() {
    shards.put(nextShard, new StoredShard());
    return nextShard++;
  }

  private synchronized Reply handle(Request request) {
    requests.add(request);
    return faults.isEmpty() ? answer(request) : faults.remove().apply(answer(request));
  }

  private Reply answer(Request request) {
    if (!request.header("authorization").matches(".*[ =]" + ACCESS_ID + "[:/].*")) {
      return error(401, "Unauthorized");
    }
    if (!request.header("authorization").equals(SlsSignatures.expected(request))) {
      return error(401, "SignatureNotMatch");
    }
    if (!request.header("host").startsWith(project + ".")) {
      return error(404, "ProjectNotExist");
    }
    Matcher path = PATH.matcher(request.path());
    if (!path.matches() || !path.group(1).equals(logstore)) {
      return error(404, "LogStoreNotExist");
    }
    if (path.group(2).equals("consumergroups")) {
      return consumerGroup(request, path.group(3));
    }
    if (path.group(3).isEmpty()) {
      ArrayNode list = JSON.createArrayNode();
      shards.forEach(
          (id, shard) ->
              list.addObject()
                  .put("shardID", id)
                  .put("status", shard.open ? "readwrite" : "readonly")
                  .put("inclusiveBeginKey", "0".repeat(32))
                  .put("exclusiveEndKey", "f".repeat(32))
                  .put("createTime", 1));
      return new Reply(200, list);
    }
    StoredShard shard = shards.get(Integer.valueOf(path.group(3)));
    if (shard == null) {
      return error(400, "ShardNotExist");
    }
    return request.get("type").equals("cursor")
        ? cursor(shard, request.get("from"))
        : pull(shard, request);
  }

  private static Reply cursor(StoredShard shard, String from) {
    long time =
        switch (from) {
          case "begin" -> Long.MIN_VALUE;
          case "end" -> Long.MAX_VALUE;
          default -> Long.parseLong(from);
        };
    int index = shard.expired;
    while (index < shard.groups.size()
        && shard.groups.get(index).received().getEpochSecond() < time) {
      index++;
    }
    return new Reply(200, JSON.createObjectNode().put("cursor", cursorAt(index)));
  }

  /** A cursor among expired logs moves on to the oldest that is left, without a word. */
  private static Reply pull(StoredShard shard, Request request) {
    int count = Integer.parseInt(request.get("count"));
    Matcher where = WHERE.matcher(request.parameters().getOrDefault("query", ""));
    if (count > 1000 || (request.has("query") && !where.matches())) {
      return error(400, "ParameterInvalid");
    }
    int next = Math.max(shard.expired, indexOf(request.get("cursor")));
    int end =
        Math.min(
            next + count,
            request.has("end_cursor") ? indexOf(request.get("end_cursor")) : Integer.MAX_VALUE);
    WireBytes list = new WireBytes();
    int sent = 0;
    for (; next < Math.min(end, shard.groups.size()); next++) {
      LogGroup group =
          shard
              .groups
              .get(next)
              .filter(
                  log -> !request.has("query") || where.group(2).equals(log.get(where.group(1))));
      if (!group.logs().isEmpty()) {
        list.field(1, group.encode());
        sent++;
      }
    }
    String compression = request.header("accept-encoding");
    byte[] raw = list.toByteArray();
    byte[] body =
        compression.equals("zstd")
            ? Zstd.compress(raw)
            : LZ4Factory.safeInstance().fastCompressor().compress(raw);
    return new Reply(200, sent == 0 ? raw : body)
        .header("x-log-cursor", cursorAt(next))
        .header("x-log-count", sent)
        .header("x-log-bodyrawsize", raw.length)
        .header("x-log-compresstype", compression);
  }

  private Reply consumerGroup(Request request, String name) {
    JsonNode body;
    try {
      body = JSON.readTree(request.text());
    } catch (IOException e) {
      return error(400, "JsonInfoInvalid");
    }
    if (name.isEmpty()) {
      boolean added =
          groups.putIfAbsent(body.get("consumerGroup").asText(), new HashMap<>()) == null;
      return added ? new Reply(200, "") : error(400, "ConsumerGroupAlreadyExist");
    }
    Map<Integer, String> group = groups.get(name);
    if (group == null) {
      return error(404, "ConsumerGroupNotExist");
    }
    if (request.method().equals("POST")) {
      group.put(body.get("shard").asInt(), body.get("checkpoint").asText());
      return new Reply(200, "");
    }
    ArrayNode list = JSON.createArrayNode();
    shards
        .keySet()
        .forEach(
            id ->
                list.addObject()
                    .put("shard", id)
                    .put("checkpoint", group.getOrDefault(id, ""))
                    .put("updateTime", 1));
    return new Reply(200, list);
  }

  private static String cursorAt(int index) {
    return Base64.getEncoder().encodeToString(Long.toString(FIRST_CURSOR + index).getBytes(UTF_8));
  }

  private static int indexOf(String cursor) {
    return (int)
        (Long.parseLong(new String(Base64.getDecoder().decode(cursor), UTF_8)) - FIRST_CURSOR);
  }

  private static Reply error(int status, String code) {
    return new Reply(
        status,
        JSON.createObjectNode().put("errorCode", code).put("errorMessage", "The request failed."));
  }

  @Override
  public void close() {
    http.close();
  }
}
