package dev.weir.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connector.paimon.Lake;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.pipeline.status.RunStatus;
import dev.weir.pipeline.yaml.PipelineYaml;
import dev.weir.problem.Cancellation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.Row;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.flink.FlinkRowData;
import org.apache.paimon.flink.LogicalTypeConversion;
import org.apache.paimon.table.Table;

/** A Paimon warehouse that pipelines land in, read back with Paimon's own reader. */
public final class TestLake {
  public final List<String> notices = new CopyOnWriteArrayList<>();
  private final Path warehouse;

  public TestLake(Path warehouse) {
    this.warehouse = warehouse;
  }

  /** A pipeline from the shared broker's JSON topics; each further line is a source option. */
  public String yaml(String topics, String... sourceOptions) {
    StringBuilder options = new StringBuilder();
    for (String option : sourceOptions) {
      options.append("  ").append(option).append('\n');
    }
    if (options.indexOf("value.format:") < 0) {
      options.append("  value.format: json\n");
    }
    return """
        source:
          type: kafka
          properties.bootstrap.servers: %s
          topic: %s
        %ssink:
          type: paimon
          catalog.properties.warehouse: %s
        """
        .formatted(TestBroker.shared().bootstrapServers(), topics, options, warehouse);
  }

  /** The same pipeline, reading to the end that its topics have when it starts. */
  public static String bounded(String yaml) {
    return yaml.replace("  type: kafka\n", "  type: kafka\n  scan.bounded.mode: latest-offset\n");
  }

  public static Pipeline parse(String yaml) {
    return PipelineYaml.parse(yaml, null, TestSql.workspace().secrets());
  }

  public PipelineRun start(String yaml, StartOptions options) {
    return TestSql.workspace()
        .pipelines()
        .start(parse(yaml), options, notices::add, new Cancellation());
  }

  public static RunStatus end(PipelineRun run) {
    return run.ended().orTimeout(90, TimeUnit.SECONDS).join();
  }

  public RunStatus drain(String yaml) {
    return drain(yaml, StartOptions.SAFE);
  }

  public RunStatus drain(String yaml, StartOptions options) {
    RunStatus status = end(start(bounded(yaml), options));
    assertThat(status.state()).as(status.failure()).isEqualTo(RunStatus.State.DRAINED);
    return status;
  }

  /** Why the job of a pipeline that does start then fails. */
  public String failure(String yaml) {
    RunStatus status = end(start(bounded(yaml), StartOptions.SAFE));
    assertThat(status.state()).isEqualTo(RunStatus.State.FAILED);
    return status.failure();
  }

  public Catalog catalog() {
    return Lake.of(Map.of("warehouse", warehouse.toString())).open();
  }

  /** Each column as its name and type. A name with no dot is in the database `default`. */
  public List<String> schema(String table) {
    return LogicalTypeConversion.toLogicalType(table(table).rowType()).getFields().stream()
        .map(field -> field.getName() + " " + field.getType().copy(true).asSummaryString())
        .toList();
  }

  /** Each row as the values of these columns, or else of all, with | between them. */
  public List<String> rows(String table, String... columns) {
    Table found = table(table);
    var type = LogicalTypeConversion.toLogicalType(found.rowType());
    var converter =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    converter.open(getClass().getClassLoader());
    List<String> names = columns.length == 0 ? type.getFieldNames() : List.of(columns);
    List<String> rows = new ArrayList<>();
    var read = found.newReadBuilder();
    try {
      read.newRead()
          .createReader(read.newScan().plan())
          .forEachRemaining(
              stored -> {
                RowData data = new FlinkRowData(stored);
                Row row = (Row) converter.toExternal(data);
                rows.add(
                    TestSql.Result.text(names.stream().map(name -> row.getField(name)).toList()));
              });
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
    return rows;
  }

  public Table table(String name) {
    try (Catalog catalog = catalog()) {
      return catalog.getTable(identifier(name));
    } catch (Exception e) {
      throw new AssertionError("No table " + name, e);
    }
  }

  public void drop(String name) throws Exception {
    try (Catalog catalog = catalog()) {
      catalog.dropTable(identifier(name), false);
    }
  }

  private static Identifier identifier(String name) {
    return name.contains(".") ? Identifier.fromString(name) : Identifier.create("default", name);
  }
}
