package dev.weir.connector.odps.client;

import com.aliyun.odps.Instance;
import com.aliyun.odps.ListIterator;
import com.aliyun.odps.Partition;
import com.aliyun.odps.Project;
import com.aliyun.odps.ProjectFilter;
import com.aliyun.odps.Table;
import com.aliyun.odps.TableFilter;
import com.aliyun.odps.task.SQLTask;
import com.aliyun.odps.utils.NameSpaceSchemaUtils;
import dev.weir.connector.odps.client.OdpsFault.Kind;
import dev.weir.problem.ProblemException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/** MaxCompute's projects, tables and partitions. Only {@link #run} submits a job. */
public final class Warehouse {
  private static final ZoneId DEFAULT_ZONE = ZoneId.of("Asia/Shanghai");
  private static final int PAGE_SIZE = 1000;
  private static final int SIDE_BY_SIDE = 8;
  private static final Duration LONGEST_JOB = Duration.ofMinutes(5);
  private static final Duration JOB_POLL = Duration.ofMillis(200);
  private static final Map<String, String> HINTS =
      Map.of("odps.sql.type.system.odps2", "true", "odps.sql.decimal.odps2", "true");

  private final OdpsService service;
  private final Map<String, Project> projects = new ConcurrentHashMap<>();

  public Warehouse(OdpsService service) {
    this.service = service;
  }

  /** With a user's name, those that the user may use. */
  public List<String> projects(@Nullable String user) {
    ProjectFilter filter = new ProjectFilter();
    filter.setUser(user);
    return everyPage(
        "the list of projects",
        service.in("").projects().iteratorByFilter(filter),
        Project::getName);
  }

  public List<String> schemas(String project) {
    return everyPage(
        "the schemas of project " + project,
        service.in(project).schemas().iterator(project),
        com.aliyun.odps.Schema::getName);
  }

  /** One that the account may not see does exist. */
  public boolean exists(Namespace namespace) {
    try {
      if (namespace.schema() == null) {
        Project unused = project(namespace.project());
        return true;
      }
      return service.call(
          "schema " + namespace,
          () ->
              service
                  .in(namespace.project())
                  .schemas()
                  .exists(namespace.project(), namespace.schema()));
    } catch (OdpsFault e) {
      if (e.kind() != Kind.MISSING && e.kind() != Kind.FORBIDDEN) {
        throw e;
      }
      return e.kind() == Kind.FORBIDDEN;
    }
  }

  /** The zone in which the project shows DATETIME and TIMESTAMP values. */
  public ZoneId zone(String project) {
    try {
      String zone = project(project).getProperty("odps.sql.timezone");
      return StringUtils.isBlank(zone) ? DEFAULT_ZONE : ZoneId.of(zone, ZoneId.SHORT_IDS);
    } catch (OdpsFault e) {
      throw e.kind() == Kind.FORBIDDEN
          ? new ProblemException(
              "This account may not read the time zone of project "
                  + project
                  + ". Name it in 'timeZone'.",
              e)
          : e;
    }
  }

  public List<String> tables(Namespace namespace, boolean onlyViews) {
    TableFilter filter = new TableFilter();
    filter.setType(onlyViews ? Table.TableType.VIRTUAL_VIEW : null);
    String project = namespace.project();
    return everyPage(
        "the tables of " + namespace,
        service.in(project).tables().iterator(project, namespace.schema(), filter, false),
        Table::getName);
  }

  /** The columns, in one request. */
  public Optional<TableInfo> find(TableRef table) {
    try {
      return Optional.of(describe(table, false));
    } catch (OdpsFault e) {
      if (e.kind() != Kind.MISSING) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Also whether Tunnel can read and write it. */
  public TableInfo inspect(TableRef table) {
    return describe(table, true);
  }

  /** In order. */
  public List<PartitionId> partitions(TableRef table) {
    return everyPage(
            "the partitions of table " + table,
            handle(table).getPartitionIterator(),
            partition -> PartitionId.of(partition.getPartitionSpec()))
        .stream()
        .sorted()
        .toList();
  }

  public Extent extent(TableRef table, PartitionId id) {
    if (id.equals(PartitionId.NONE)) {
      return describe(table, false).extent();
    }
    return service.call(
        table.describe(id),
        () -> {
          Partition partition = handle(table).getPartition(id.spec());
          partition.reload();
          return new Extent(
              partition.getSize(),
              partition.getRecordNum(),
              TableInfo.instant(partition.getLastDataModifiedTime()));
        });
  }

  /** Several requests run at once. */
  public List<Extent> extents(TableRef table, List<PartitionId> partitions) {
    ExecutorService threads =
        Executors.newFixedThreadPool(SIDE_BY_SIDE, new ExecutorThreadFactory("odps-sizes"));
    try {
      return OdpsService.await(
          partitions.stream().map(id -> threads.submit(() -> extent(table, id))).toList());
    } finally {
      threads.shutdownNow();
    }
  }

  /** Runs a DDL statement in the table's project, and waits for it. */
  public void run(TableRef table, String ddl) {
    String subject = "table " + table;
    Map<String, String> hints =
        NameSpaceSchemaUtils.setSchemaFlagInHints(new HashMap<>(HINTS), table.schema());
    Instance job =
        service.call(
            subject,
            () ->
                SQLTask.run(
                    service.in(table.project()), table.project(), ddl, "weir_ddl", hints, null));
    Instant deadline = Instant.now().plus(LONGEST_JOB);
    while (!service.call(subject, job::isTerminated)) {
      if (Instant.now().isAfter(deadline)) {
        throw new ProblemException(
            "MaxCompute's job %s for %s has not ended after %d minutes, and may still."
                .formatted(job.getId(), subject, LONGEST_JOB.toMinutes()));
      }
      OdpsService.sleep(JOB_POLL);
    }
    if (!service.call(subject, job::isSuccessful)) {
      String reason = String.join(" ", service.call(subject, job::getTaskResults).values());
      throw new ProblemException(
          "MaxCompute could not change " + subject + ": " + StringUtils.normalizeSpace(reason));
    }
  }

  private TableInfo describe(TableRef ref, boolean closely) {
    return service.call(
        "table " + ref,
        () -> {
          Table table = handle(ref);
          table.reload();
          // A reload makes a handle forget whatever part of its name the reply left out.
          return TableInfo.of(ref, table, closely ? handle(ref) : null);
        });
  }

  private Table handle(TableRef table) {
    return service.in(table.project()).tables().get(table.project(), table.schema(), table.name());
  }

  private Project project(String name) {
    Project project = projects.get(name);
    if (project == null) {
      project =
          service.call(
              "project " + name,
              () -> {
                Project asked = service.in(name).projects().get(name);
                asked.reload();
                return asked;
              });
      if (project.isExternalCatalogBound()) {
        throw new ProblemException(
            "Project "
                + name
                + " is an external project, which can be browsed only through SQL jobs, so Weir does not open it.");
      }
      projects.put(name, project);
    }
    return project;
  }

  /** Page by page, so that each has its own deadline and is repeated alone. */
  private <T, R> List<R> everyPage(String subject, Iterator<T> iterator, Function<T, R> wanted) {
    ListIterator<T> pages = (ListIterator<T>) iterator;
    List<R> all = new ArrayList<>();
    String marker = null;
    do {
      String from = marker;
      service
          .call(subject, () -> pages.list(from, PAGE_SIZE))
          .forEach(item -> all.add(wanted.apply(item)));
      marker = pages.getMarker();
    } while (StringUtils.isNotEmpty(marker));
    return all;
  }
}
