package dev.weir.pipeline.target.paimon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.junit.jupiter.api.Test;

class PaimonStoreTest extends SinkFixture {
  @Test
  void lookingAndPlanningWriteNothing() {
    TableId id = destination.place(TableId.of("shop", "orders"));
    TableSchema wanted =
        new TableSchema(
            fields("id INT", "day STRING", "v INT NOT NULL"),
            List.of("id"),
            List.of("day"),
            Map.of(TableSchema.COMMENT, "Orders"));
    TableSchema planned = store.plan(id, wanted);
    assertThat(store.find(id)).isEmpty();
    assertThat(store.holdsRows(id)).isFalse();
    assertThat(warehouse).doesNotExist();
    assertThat(planned.primaryKey()).containsExactly("id", "day");
    assertThat(planned.options()).isEqualTo(Map.of("bucket", "2", TableSchema.COMMENT, "Orders"));
    assertThat(store.create(id, wanted).schema()).isEqualTo(planned);
  }

  @Test
  void knowsAWarehouseByAnyOfItsSpellings() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
    String before = store.identity();
    create("t", List.of(), Map.of(), "n INT");
    for (String spelling :
        List.of(
            "file://" + warehouse + "/",
            "file:" + warehouse,
            folder + "/x/../lake",
            link + "/lake")) {
      assertThat(PaimonDestination.of(Map.of("warehouse", spelling)).connect().identity())
          .isEqualTo(before);
    }
  }

  @Test
  void keepsEveryNameApartAndInsideTheWarehouse() throws Exception {
    assertThat(destination.place(TableId.of("a", "b", "c"))).isEqualTo(TableId.of("a_b", "c"));
    assertThat(destination.place(TableId.of("a.b.c"))).isEqualTo(TableId.of("default", "a.b.c"));
    List<String> names =
        List.of(
            "..",
            ".",
            "",
            "../../up",
            "/root",
            "a/b",
            "a_b",
            "a\\b",
            "t$snapshots",
            "sys",
            "unknown",
            "a.b",
            "c:d",
            "%2e%2e",
            "a\0b",
            "名".repeat(200),
            "`q`");
    List<TableId> placed =
        names.stream().map(name -> destination.place(TableId.of(name, name))).toList();
    assertThat(placed).doesNotHaveDuplicates().allMatch(id -> destination.place(id).equals(id));
    try (Catalog catalog = destination.lake().open()) {
      for (TableId id : placed) {
        store.create(id, TableSchema.of(fields("n INT"), List.of()));
        assertThat(catalog.listTables(id.parts().get(0))).containsExactly(id.table());
      }
      assertThat(catalog.listDatabases()).hasSameSizeAs(names);
    }
    assertThat(folder.toFile().list()).containsExactly("lake");
  }

  @Test
  void storesReservedNamesTwinsAndOddPartitions() throws Exception {
    var columns =
        fields(
            "rowkind INT",
            "_rowkind INT",
            "_KEY_id INT",
            "_SEQUENCE_NUMBER INT",
            "id INT",
            "ID INT",
            "a.b INT",
            "p STRING");
    TargetTable table =
        store.create(
            TableId.of("default", "t"),
            new TableSchema(columns, List.of("rowkind"), List.of("p"), Map.of()));
    assertThat(table.schema().names()).isEqualTo(TableSchema.of(columns, List.of()).names());
    try (SinkJob job = start(1, null)) {
      job.send(0, table, row(1, 2, 3, 4, 5, 6, 7, "../../../up"), row(1, 2, 3, 4, 5, 6, 7, ""));
      job.stop();
    }
    assertThat(read(table))
        .containsExactlyInAnyOrder("1 2 3 4 5 6 7 ../../../up", "1 2 3 4 5 6 7 ");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lake", "state");
    assertThat(table(table).schema().fieldNames())
        .startsWith("_rowkind", "__rowkind", "__KEY_id", "__SEQUENCE_NUMBER");
  }

  @Test
  void saysWhatPaimonCannotDo() {
    TargetTable table = create("t", List.of("id"), Map.of(), "id INT", "b BYTES");
    TargetTable avro = create("avro", List.of(), Map.of("file.format", "avro"), "n INT");
    assertThatThrownBy(() -> store.alter(avro.id(), fields("a.b INT")))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("cannot hold column a.b");
    assertThatThrownBy(() -> store.alter(table.id(), fields("id BIGINT")))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("Column id of table default.t cannot become BIGINT");
    assertThatThrownBy(() -> store.alter(table.id(), fields("b DATE")))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("cannot change table default.t");
    assertThatThrownBy(
            () -> create("u", List.of(), Map.of("changelog-producer", "lookup"), "n INT"))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("without primary keys");
    assertThatThrownBy(
            () -> create("u", List.of(), Map.of("fs.oss.accessKeySecret", "hush"), "n INT"))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("'fs.oss.accessKeySecret'")
        .hasMessageNotContaining("hush");
  }
}
