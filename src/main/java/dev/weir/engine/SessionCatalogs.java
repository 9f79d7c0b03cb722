package dev.weir.engine;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connection;
import dev.weir.connection.Connections;
import dev.weir.connection.Secrets;
import dev.weir.pipeline.ctas.Namespace;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.CatalogDescriptor;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogStore;
import org.apache.flink.table.catalog.CatalogStoreHolder;
import org.apache.flink.table.catalog.GenericInMemoryCatalogStore;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.AlterCatalogCommentOperation;
import org.apache.flink.table.operations.ddl.AlterCatalogOptionsOperation;
import org.apache.flink.table.operations.ddl.AlterCatalogResetOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogOperation;
import org.apache.flink.table.operations.ddl.DropCatalogOperation;

/** Keeps a session's catalogs and the saved connections the same thing, in both directions. */
final class SessionCatalogs {
  private final Connections connections;
  private final Catalogs catalogs;
  private final CatalogStore descriptors = new GenericInMemoryCatalogStore();
  private final Map<String, SharedCatalog> handles = new HashMap<>();
  private final CatalogManager manager;

  SessionCatalogs(
      Connections connections, Catalogs catalogs, ReadableConfig config, ClassLoader loader) {
    this.connections = connections;
    this.catalogs = catalogs;
    manager =
        CatalogManager.newBuilder()
            .classLoader(loader)
            .config(config)
            .defaultCatalog(Catalogs.LOCAL, catalogs.open(Catalogs.LOCAL))
            .catalogStoreHolder(
                CatalogStoreHolder.newBuilder()
                    .classloader(loader)
                    .config(config)
                    .catalogStore(descriptors)
                    .build())
            .build();
  }

  CatalogManager manager() {
    return manager;
  }

  /** Takes in what the window, other sessions and other processes have changed. */
  void refresh() {
    List<Connection> saved = connections.list();
    for (String name : List.copyOf(handles.keySet())) {
      if (saved.stream().noneMatch(connection -> connection.name().equals(name))) {
        if (name.equals(manager.getCurrentCatalog())) {
          manager.setCurrentCatalog(Catalogs.LOCAL);
          Notices.post(
              "`%s` is gone, so `%s` is the current catalog.".formatted(name, Catalogs.LOCAL));
        }
        manager.unregisterCatalog(name, true);
        handles.remove(name);
      }
    }
    for (Connection connection : saved) {
      String name = connection.name();
      handles.computeIfAbsent(name, unused -> register(connection)).follow(connection);
      descriptors.removeCatalog(name, true);
      descriptors.storeCatalog(
          name, CatalogDescriptor.of(name, Configuration.fromMap(connection.options())));
    }
  }

  @SuppressWarnings("deprecation") // The replacement takes options only, not a shared instance.
  private SharedCatalog register(Connection connection) {
    SharedCatalog handle = new SharedCatalog(catalogs, connection);
    manager.registerCatalog(connection.name(), handle.asCatalog());
    return handle;
  }

  /** What CREATE … AS TABLE finds its names in. */
  Namespace namespace(Secrets secrets) {
    return new Namespace(manager, connections, catalogs, secrets, this::requireWritable);
  }

  void requireWritable(String catalog) {
    SharedCatalog handle = handles.get(catalog);
    if (handle != null) {
      handle.requireWritable();
    }
  }

  /** Carries out CREATE, ALTER or DROP CATALOG. Returns false for any other operation. */
  boolean execute(Operation operation) {
    if (operation instanceof CreateCatalogOperation create) {
      create(create);
    } else if (operation instanceof DropCatalogOperation drop) {
      if (handles.containsKey(drop.getCatalogName()) || !drop.isIfExists()) {
        connections.remove(saved(drop.getCatalogName()).name());
      }
    } else if (operation instanceof AlterCatalogOptionsOperation alter) {
      alter(alter.getCatalogName(), options -> options.putAll(alter.getProperties()));
    } else if (operation instanceof AlterCatalogResetOperation alter) {
      alter(alter.getCatalogName(), options -> options.keySet().removeAll(alter.getResetKeys()));
    } else if (operation instanceof AlterCatalogCommentOperation) {
      throw new ProblemException("Weir keeps no comments on catalogs.");
    } else {
      return false;
    }
    refresh();
    return true;
  }

  private void create(CreateCatalogOperation create) {
    String name = create.getCatalogName();
    if (!handles.containsKey(name)) {
      save(new Connection(name, new TreeMap<>(create.getProperties()), null));
    } else if (!create.isIgnoreIfExists()) {
      throw new ProblemException(
          ("Catalog `%s` already exists; Weir remembers catalogs. Write CREATE CATALOG IF NOT"
                  + " EXISTS, or DROP CATALOG first.")
              .formatted(name));
    }
  }

  private void alter(String name, Consumer<Map<String, String>> change) {
    Connection old = saved(name);
    Map<String, String> options = new LinkedHashMap<>(old.options());
    change.accept(options);
    save(new Connection(name, options, old.colour()));
  }

  private void save(Connection connection) {
    connections.save(catalogs.settle(connection), Notices::post);
  }

  private Connection saved(String name) {
    if (name.equals(Catalogs.LOCAL)) {
      throw new ProblemException("`" + name + "` is built in, and cannot be changed or dropped.");
    }
    return catalogs.connection(name);
  }
}
