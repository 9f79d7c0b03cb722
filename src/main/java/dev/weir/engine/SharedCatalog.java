package dev.weir.engine;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.regex.Pattern;
import org.apache.flink.table.catalog.Catalog;
import org.jspecify.annotations.Nullable;

/**
 * A session's handle on a connection's catalog. It opens the catalog only when a statement uses it,
 * never closes it, and refuses changes if the connection is read-only.
 */
final class SharedCatalog implements InvocationHandler {
  private static final Pattern WRITES =
      Pattern.compile("(create|drop|alter|rename).*|getProcedure");

  private final Catalogs catalogs;
  private Connection connection;
  private @Nullable Catalog opened;

  SharedCatalog(Catalogs catalogs, Connection connection) {
    this.catalogs = catalogs;
    this.connection = connection;
  }

  Catalog asCatalog() {
    return (Catalog)
        Proxy.newProxyInstance(
            Catalog.class.getClassLoader(), new Class<?>[] {Catalog.class}, this);
  }

  /** Called before each statement, with the connection as it is then. */
  void follow(Connection current) {
    connection = current;
    opened = null;
  }

  void requireWritable() {
    connection.requireWritable();
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
    } else if (method.getName().equals("open") || method.getName().equals("close")) {
      return null;
    } else if (WRITES.matcher(method.getName()).matches()) {
      requireWritable();
    }
    if (opened == null) {
      opened = catalogs.open(connection.name());
    }
    try {
      return method.invoke(opened, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
