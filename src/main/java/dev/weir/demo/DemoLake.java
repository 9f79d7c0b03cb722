package dev.weir.demo;

import dev.weir.connector.paimon.Lake;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;

/** Fills a Paimon warehouse with tables that join with the demo's topics, and have a history. */
public final class DemoLake {
  private static final String DATABASE = "shop";
  private static final Identifier PRODUCTS = Identifier.create(DATABASE, "products");
  private static final Identifier SALES = Identifier.create(DATABASE, "daily_sales");
  private static final int DAYS = 4;

  private final Shop shop = new Shop();
  private final Catalog catalog;

  private DemoLake(Catalog catalog) {
    this.catalog = catalog;
  }

  public static void fill(Lake lake) {
    try (Catalog catalog = lake.open()) {
      catalog.createDatabase(DATABASE, false);
      DemoLake demo = new DemoLake(catalog);
      demo.addProducts();
      demo.addSales();
    } catch (Exception e) {
      throw lake.explain(e);
    }
  }

  private void addProducts() throws Exception {
    catalog.createTable(
        PRODUCTS,
        Schema.newBuilder()
            .column("sku", DataTypes.STRING(), "As in the topic orders")
            .column("name", DataTypes.STRING())
            .column("supplier", DataTypes.STRING())
            .column("cost", DataTypes.DECIMAL(10, 2), "What the shop pays for one")
            .primaryKey("sku")
            .option("bucket", "1")
            .comment("What the shop sells")
            .build(),
        false);
    commit(
        PRODUCTS,
        product ->
            GenericRow.of(
                text(product.sku()),
                text(product.name()),
                text(shop.pick("Nordvik", "Alpenwerk", "Kita Gear")),
                money(product.price().multiply(BigDecimal.valueOf(shop.between(40, 65), 2)))));
  }

  private void addSales() throws Exception {
    catalog.createTable(
        SALES,
        Schema.newBuilder()
            .column("sold_on", DataTypes.STRING())
            .column("sku", DataTypes.STRING())
            .column("units", DataTypes.INT())
            .column("revenue", DataTypes.DECIMAL(10, 2))
            .partitionKeys("sold_on")
            .comment("Totals of earlier days")
            .build(),
        false);
    for (int daysAgo = DAYS; daysAgo > 0; daysAgo--) {
      if (daysAgo == DAYS / 2) {
        catalog.alterTable(SALES, SchemaChange.addColumn("returned", DataTypes.INT()), false);
      }
      BinaryString day = text(LocalDate.now(ZoneOffset.UTC).minusDays(daysAgo).toString());
      boolean withReturns = daysAgo <= DAYS / 2;
      commit(
          SALES,
          product -> {
            int units = shop.between(20, 400);
            Object[] values = {
              day,
              text(product.sku()),
              units,
              money(product.price().multiply(BigDecimal.valueOf(units))),
              shop.between(0, units / 10)
            };
            return GenericRow.of(withReturns ? values : Arrays.copyOf(values, values.length - 1));
          });
    }
  }

  /** One snapshot, with a row for each product. */
  private void commit(Identifier table, Function<Shop.Product, InternalRow> row) throws Exception {
    BatchWriteBuilder builder = catalog.getTable(table).newBatchWriteBuilder();
    try (BatchTableWrite write = builder.newWrite();
        BatchTableCommit commit = builder.newCommit()) {
      for (Shop.Product product : Shop.PRODUCTS) {
        write.write(row.apply(product));
      }
      commit.commit(write.prepareCommit());
    }
  }

  private static BinaryString text(String value) {
    return BinaryString.fromString(value);
  }

  private static Decimal money(BigDecimal amount) {
    return Decimal.fromBigDecimal(amount, 10, 2);
  }
}
