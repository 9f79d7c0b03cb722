package dev.weir.connection;

import dev.weir.connector.odps.OdpsCatalog;
import dev.weir.connector.odps.OdpsOptions;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.catalog.exceptions.DatabaseNotExistException;

/** Alibaba Cloud's MaxCompute, once called ODPS. */
final class OdpsCatalogType implements CatalogType {
  private final Secrets secrets;

  OdpsCatalogType(Secrets secrets) {
    this.secrets = secrets;
  }

  @Override
  public String name() {
    return OdpsOptions.TYPE;
  }

  @Override
  public void validate(Map<String, String> options) {
    var unused = OdpsOptions.ofCatalog(secrets.resolveOpen(options));
  }

  @Override
  public Catalog open(String catalogName, Map<String, String> options) {
    return new OdpsCatalog(catalogName, options, secrets::resolve);
  }

  @Override
  public String test(Map<String, String> options, Cancellation cancellation) {
    Catalog catalog = open("test", options);
    List<String> databases = catalog.listDatabases();
    String first = catalog.getDefaultDatabase();
    try {
      return "Connected. Databases: %s. Tables in %s: %,d."
          .formatted(
              StringUtils.abbreviate(String.join(", ", databases), 200),
              first,
              catalog.listTables(first).size());
    } catch (DatabaseNotExistException e) {
      throw new ProblemException(
          "MaxCompute has no project "
              + first
              + " at this endpoint."
              + Suggestions.didYouMean(first, databases),
          e);
    }
  }

  @Override
  public ConnectionForm form() {
    return () ->
        List.of(
            OptionField.of("service", OdpsOptions.ENDPOINT).asRequired(),
            OptionField.of("service", OdpsOptions.PROJECT),
            OptionField.of("service", OdpsOptions.SCHEMAS),
            OptionField.of("signIn", OdpsOptions.ACCESS_ID).asRequired(),
            OptionField.of("signIn", OdpsOptions.ACCESS_KEY).asRequired(),
            OptionField.of("signIn", OdpsOptions.USER_ACCOUNT),
            OptionField.of("data", OdpsOptions.TUNNEL_ENDPOINT),
            OptionField.of("data", OdpsOptions.QUOTA),
            OptionField.of("data", OdpsOptions.TIME_ZONE));
  }
}
