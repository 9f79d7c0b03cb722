package dev.weir.app;

import dev.weir.cli.Terminal;
import dev.weir.cli.WeirCommand;
import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Loads the classes that a usual run needs, so that the launcher can have the JVM archive them. It
 * runs a few queries; what would need a broker or a display is loaded by package.
 */
public final class ClassDataRun {
  private static final String QUERIES =
      """
      CREATE CATALOG scratch WITH ('type' = 'generic_in_memory');
      CREATE TEMPORARY TABLE t (id BIGINT, name STRING, price DECIMAL(10, 2), seen TIMESTAMP_LTZ(3))
        WITH ('connector' = 'datagen', 'number-of-rows' = '10');
      SHOW TABLES;
      DESCRIBE t;
      SELECT * FROM t LIMIT 5;
      SELECT name, COUNT(*), SUM(price) FROM t WHERE id > 0 GROUP BY name ORDER BY 2 DESC LIMIT 5;
      SELECT JSON_VALUE(a.name, '$.a') FROM t a JOIN t b ON a.id = b.id WHERE b.name LIKE 'a%';
      DROP CATALOG scratch;
      """;

  private static final List<String> PACKAGES =
      List.of(
          "dev/weir/",
          "org/apache/kafka/clients/",
          "org/apache/kafka/common/",
          "javafx/",
          "com/sun/javafx/",
          "com/sun/prism/",
          "org/fxmisc/",
          "org/reactfx/",
          "atlantafx/");

  private ClassDataRun() {}

  public static void main(String[] args) throws IOException {
    for (String name : PACKAGES) {
      for (URL folder : Collections.list(ClassLoader.getSystemResources(name))) {
        loadAll(((JarURLConnection) folder.openConnection()).getJarFile(), name);
      }
    }
    Terminal silent =
        new Terminal(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), System.err, false);
    WeirCommand weir =
        new WeirCommand(WeirHome.locate(), silent, new FxDesktop(), new Cancellation());
    System.exit(weir.execute("sql", "-e", QUERIES));
  }

  private static void loadAll(JarFile jar, String folder) {
    for (String entry : jar.stream().map(JarEntry::getName).toList()) {
      if (entry.startsWith(folder) && entry.endsWith(".class")) {
        String name = entry.substring(0, entry.length() - ".class".length()).replace('/', '.');
        try {
          Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException | LinkageError optional) {
          System.err.println("Left out " + name + ": " + optional);
        }
      }
    }
  }
}
