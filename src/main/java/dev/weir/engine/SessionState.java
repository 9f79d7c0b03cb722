package dev.weir.engine;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connections;
import dev.weir.connector.kafka.TopicTableFactory;
import dev.weir.planner.Planning;
import dev.weir.planner.SafeComparisons;
import java.io.IOException;
import java.net.URL;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.bridge.java.internal.StreamTableEnvironmentImpl;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.module.ModuleManager;
import org.apache.flink.table.planner.calcite.CalciteConfig;
import org.apache.flink.table.planner.calcite.CalciteConfigBuilder;
import org.apache.flink.table.planner.delegation.BatchPlanner;
import org.apache.flink.table.planner.delegation.DefaultExecutor;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.delegation.StreamPlanner;
import org.apache.flink.table.planner.plan.optimize.program.FlinkBatchProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkChainedProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeContext;
import org.apache.flink.table.planner.plan.optimize.program.FlinkStreamProgram;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.util.FlinkUserCodeClassLoaders;
import org.apache.flink.util.MutableURLClassLoader;
import org.slf4j.LoggerFactory;

/** The part of Flink's table environment that lasts from one statement of a session to the next. */
final class SessionState implements AutoCloseable {
  private final TopicTableFactory topics;
  private final TableConfig config = TableConfig.getDefault();
  private final ModuleManager modules = new ModuleManager();
  private final MutableURLClassLoader loader;
  private final ResourceManager resources;
  private final SessionCatalogs catalogs;
  private final Temporaries temporaries;
  private final FunctionCatalog functions;

  SessionState(Connections connections, Catalogs shared) {
    Configuration loading = new Configuration();
    loading.setString("classloader.check-leaked-classloader", "false");
    loader = FlinkUserCodeClassLoaders.create(new URL[0], getClass().getClassLoader(), loading);
    resources = new ResourceManager(loading, loader);
    catalogs = new SessionCatalogs(connections, shared, config, loader);
    temporaries = new Temporaries(catalogs.manager());
    functions = new FunctionCatalog(config, resources, catalogs.manager(), modules);
    topics = new TopicTableFactory(shared.topics());
    modules.loadModule(WeirModule.NAME, new WeirModule(topics));
  }

  SessionCatalogs catalogs() {
    return catalogs;
  }

  Temporaries temporaries() {
    return temporaries;
  }

  ClassLoader loader() {
    return loader;
  }

  /** A planner is bound to its mode and keeps what it has planned, so each plan gets a new one. */
  Planner newPlanner(Configuration settings, boolean live, Jobs jobs) {
    Configuration current = config.getConfiguration();
    current.keySet().forEach(current::removeKey);
    current.addAll(settings);
    var streams = new StreamExecutionEnvironment(jobs, new Configuration(settings), loader);
    var executor = new DefaultExecutor(streams);
    config.setRootConfiguration(executor.getConfiguration());
    config.setPlannerConfig(optimizer(live));
    CatalogManager manager = catalogs.manager();
    PlannerBase planner =
        live
            ? new StreamPlanner(executor, config, modules, functions, manager, loader)
            : new BatchPlanner(executor, config, modules, functions, manager, loader);
    return new Planner(
        new StreamTableEnvironmentImpl(
            manager, modules, resources, functions, config, streams, planner, executor, live),
        planner,
        topics);
  }

  private CalciteConfig optimizer(boolean live) {
    var builder = new CalciteConfigBuilder().replaceSqlParserConfig(Planning.parser());
    return live
        ? builder
            .replaceStreamProgram(withOwnSteps(FlinkStreamProgram.buildProgram(config)))
            .build()
        : builder.replaceBatchProgram(withOwnSteps(FlinkBatchProgram.buildProgram(config))).build();
  }

  private static <C extends FlinkOptimizeContext> FlinkChainedProgram<C> withOwnSteps(
      FlinkChainedProgram<C> steps) {
    steps.addFirst("safe_comparisons", (plan, context) -> SafeComparisons.apply(plan));
    steps.addBefore(
        FlinkBatchProgram.LOGICAL(), "bare_scans", (plan, context) -> BareScans.apply(plan));
    return steps;
  }

  @Override
  public void close() {
    try {
      resources.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(SessionState.class).warn("Cannot release a session's jars", e);
    }
  }
}
