package dev.weir.connection;

import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.factories.CatalogFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** A type that Flink, or a jar in the home's lib folder, has a factory for. */
record ForeignCatalogType(String name, Secrets secrets) implements CatalogType {
  private static final ClassLoader LOADER = ForeignCatalogType.class.getClassLoader();

  static CatalogType find(String name, Secrets secrets, List<String> ownTypes) {
    try {
      CatalogFactory unused = FactoryUtil.discoverFactory(LOADER, CatalogFactory.class, name);
      return new ForeignCatalogType(name, secrets);
    } catch (ValidationException e) {
      throw new ProblemException(
          (name.isEmpty() ? "Option 'type' is required." : "Unknown catalog type '" + name + "'.")
              + Suggestions.didYouMean(name, ownTypes)
              + " Weir has '%s'; jars in WEIR_HOME/lib can add others."
                  .formatted(String.join("', '", ownTypes)),
          e);
    }
  }

  @Override
  public void validate(Map<String, String> options) {
    open(name, options).close();
  }

  @Override
  public Catalog open(String catalogName, Map<String, String> options) {
    Map<String, String> resolved = new HashMap<>(secrets.resolve(options));
    resolved.put(Connection.TYPE, name);
    Catalog catalog = FactoryUtil.createCatalog(catalogName, resolved, new Configuration(), LOADER);
    catalog.open();
    return catalog;
  }
}
