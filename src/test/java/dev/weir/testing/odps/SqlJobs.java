package dev.weir.testing.odps;

import static dev.weir.testing.odps.MetadataApi.tag;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weir.testing.LoopbackHttp.Reply;
import dev.weir.testing.LoopbackHttp.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.flink.util.Preconditions;

/**
 * The stand-in's SQL jobs, which know DDL only. Every other one is answered at once; the rest are
 * polled.
 */
final class SqlJobs {
  private static final String NAME = "((?:`\\w+`\\.){1,2})`(\\w+)`";
  private static final String TEXT = "'((?:[^'\\\\;]|\\\\.)*)'";
  private static final Pattern CREATE =
      Pattern.compile(
          "(?s)CREATE TABLE (IF NOT EXISTS )?"
              + NAME
              + " \\(\n(.*)\n\\)(?:\nCOMMENT "
              + TEXT
              + ")?(?:\nPARTITIONED BY \\((.*)\\))?(?:\nLIFECYCLE (\\d+))?;");
  private static final Pattern DROP = Pattern.compile("DROP TABLE IF EXISTS " + NAME + ";");
  private static final Pattern ADD =
      Pattern.compile("ALTER TABLE " + NAME + " ADD IF NOT EXISTS PARTITION \\((.*)\\);");

  private final OdpsServer server;
  private final List<String> failures = new ArrayList<>();
  final List<String> statements = new CopyOnWriteArrayList<>();

  SqlJobs(OdpsServer server) {
    this.server = server;
  }

  synchronized Reply submit(Request request, String project) {
    String query = StringUtils.substringBetween(request.text(), "<Query>", "</Query>");
    String sql =
        query.startsWith("<![CDATA[")
            ? query.substring(9, query.length() - 3)
            : StringEscapeUtils.unescapeXml(query);
    statements.add(project + ": " + sql);
    String failure = "";
    try {
      Preconditions.checkArgument(
          request.text().contains("odps.sql.type.system.odps2"), "The 2.0 type system is off");
      run(sql);
    } catch (Refusal | IllegalArgumentException e) {
      failure = e.getMessage();
    }
    failures.add(failure);
    int id = failures.size() - 1;
    return (id % 2 == 0 ? new Reply(200, tasks(id)) : new Reply(201, ""))
        .header("Location", request.path() + "/" + id);
  }

  synchronized Reply poll(Request request, int id) {
    boolean details = request.has("taskstatus") || request.has("result");
    return new Reply(200, details ? tasks(id) : tag("Instance", tag("Status", "Terminated")))
        .header("x-odps-start-time", MetadataApi.DATE)
        .header("x-odps-end-time", MetadataApi.DATE);
  }

  private String tasks(int id) {
    String failure = failures.get(id);
    return tag(
        "Instance",
        tag(
            "Tasks",
            "<Task Type=\"SQL\">"
                + tag("Name", "weir_ddl")
                + tag("Status", failure.isEmpty() ? "Success" : "Failed")
                + "<Result Format=\"text\">"
                + StringEscapeUtils.escapeXml10(failure)
                + "</Result></Task>"));
  }

  private void run(String sql) {
    Matcher create = CREATE.matcher(sql);
    Matcher drop = DROP.matcher(sql);
    Matcher add = ADD.matcher(sql);
    if (create.matches()) {
      StoredTable table = new StoredTable(create.group(4), requireNonNullElse(create.group(6), ""));
      table.comment = StoredTable.unescape(create.group(5));
      table.lifecycle = create.group(7) == null ? -1 : Integer.parseInt(create.group(7));
      Preconditions.checkArgument(
          table.columns.stream().allMatch(column -> column.name().matches("[\\p{L}\\p{N}_]+")),
          "ODPS-0130071: Semantic analysis exception - invalid column name");
      boolean added = tables(create.group(2)).putIfAbsent(create.group(3), table) == null;
      Preconditions.checkArgument(
          added || create.group(1) != null, "ODPS-0130211: Table or view already exists");
    } else if (drop.matches()) {
      tables(drop.group(1)).remove(drop.group(2).toLowerCase(Locale.ROOT));
    } else if (add.matches()) {
      String partition =
          WireType.split(add.group(3)).stream()
              .map(level -> StoredTable.unescape(level.replaceFirst("`(\\w+)`='(.*)'", "$1=$2")))
              .collect(joining(","));
      Refusal.unlessNull(tables(add.group(1)).get(add.group(2)), "NoSuchTable", add.group(2))
          .put(partition);
    } else {
      throw new IllegalArgumentException("ODPS-0130161: Parse exception - " + sql);
    }
  }

  private Map<String, StoredTable> tables(String qualifier) {
    return server.tables(StringUtils.chop(qualifier.replace("`", "")));
  }
}
