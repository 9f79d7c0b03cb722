package dev.weir.pipeline.ctas;

import dev.weir.connection.Catalogs;
import dev.weir.connection.Connections;
import dev.weir.connection.Secrets;
import dev.weir.connector.kafka.KafkaCatalog;
import dev.weir.problem.ProblemException;
import dev.weir.sql.Quoting;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ObjectIdentifier;

/**
 * Where a session looks names up.
 *
 * @param writeCheck refuses a catalog, given by name, that is read-only
 */
public record Namespace(
    CatalogManager tables,
    Connections connections,
    Catalogs catalogs,
    Secrets secrets,
    Consumer<String> writeCheck) {

  /** Catalog, database and, unless the copy is of a database, table. */
  List<String> qualify(Copy copy, Copy.Name name) {
    int missing = (copy.tables() == null ? 3 : 2) - name.parts().size();
    List<String> current = List.of(tables.getCurrentCatalog(), tables.getCurrentDatabase());
    List<String> full =
        Stream.concat(current.stream().limit(missing), name.parts().stream()).toList();
    if (!tables.listCatalogs().contains(full.get(0))) {
      throw name.span().blame(catalogs.notFound(full.get(0)));
    }
    return full;
  }

  static String path(List<String> name) {
    return Quoting.path(name.toArray(String[]::new));
  }

  static ObjectIdentifier identifier(List<String> name) {
    return ObjectIdentifier.of(name.get(0), name.get(1), name.get(2));
  }

  /** The catalog, if it is a Kafka catalog; the name's database must then be that of its topics. */
  Optional<KafkaCatalog> kafka(List<String> name) {
    if (!(catalogs.open(name.get(0)) instanceof KafkaCatalog kafka)) {
      return Optional.empty();
    } else if (!kafka.getDefaultDatabase().equals(name.get(1))) {
      throw new ProblemException(
          "The topics of catalog `%s` are in its database `%s`, not in `%s`."
              .formatted(name.get(0), kafka.getDefaultDatabase(), name.get(1)));
    }
    return Optional.of(kafka);
  }
}
