package dev.weir.pipeline.transform;

import static dev.weir.pipeline.transform.Tables.apply;
import static dev.weir.pipeline.transform.Tables.bind;
import static dev.weir.pipeline.transform.Tables.change;
import static dev.weir.pipeline.transform.Tables.rule;
import static dev.weir.pipeline.transform.Tables.table;
import static org.apache.flink.types.RowKind.DELETE;
import static org.apache.flink.types.RowKind.INSERT;
import static org.apache.flink.types.RowKind.UPDATE_AFTER;
import static org.apache.flink.types.RowKind.UPDATE_BEFORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.table.SourceTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

class ChangeStreamTest {
  private static final SourceTable STOCK = table("shop/stock", "id INT, units INT", "id");

  /** Each number picks a key, new units or a delete, and how much of the old row is told. */
  @Property(seed = "4", tries = 200)
  void theTargetHoldsExactlyTheRowsThatPass(
      @ForAll @Size(max = 40) List<@IntRange(max = 59) Integer> steps) {
    Transform transform = bind(rule("\\*", "units BETWEEN 2 AND 3 AND id <> 0"), STOCK);
    Map<Integer, Integer> source = new HashMap<>();
    Map<Integer, Integer> target = new HashMap<>();
    for (int step : steps) {
      int id = step % 3;
      int units = step / 3 % 5;
      int told = step / 15;
      Integer old = units == 0 ? source.remove(id) : source.put(id, units);
      Integer image = told == 0 ? old : told == 1 ? Integer.valueOf(0) : null;
      List<RowData> changes = new ArrayList<>();
      if (old != null && (units == 0 || told < 3)) {
        changes.add(change(units == 0 ? DELETE : UPDATE_BEFORE, id, image));
      }
      if (units != 0) {
        changes.add(change(old == null ? INSERT : UPDATE_AFTER, id, units));
      }
      changes.forEach(change -> write(transform.apply(change, Tables.NO_METADATA), target));
    }

    source
        .entrySet()
        .removeIf(row -> row.getKey() == 0 || row.getValue() < 2 || row.getValue() > 3);
    assertThat(target).isEqualTo(source);
  }

  private static void write(RowData row, Map<Integer, Integer> target) {
    if (row != null && (row.getRowKind() == DELETE || row.getRowKind() == UPDATE_BEFORE)) {
      target.remove(row.getInt(0));
    } else if (row != null) {
      target.put(row.getInt(0), row.getInt(1));
    }
  }

  @Test
  void aFilterOnTheKindOfEventCanKeepDeletesOut() {
    Transform transform = bind(rule("\\*", "units > 0 AND __data_event_type__ <> '-D'"), STOCK);

    assertThat(apply(transform, change(DELETE, 1, 5))).isEqualTo("null");
    assertThat(apply(transform, change(UPDATE_AFTER, 1, 0))).isEqualTo("-D(1,0)");
  }

  @Test
  void aRemovalDoesNotFailOnColumnsThatItDoesNotNeed() {
    Transform transform = bind(rule("id, 100 / units AS share", "units > 0"), STOCK);

    assertThat(apply(transform, change(UPDATE_AFTER, 1, 0))).isEqualTo("-D(1,null)");
  }

  @Test
  void underANewKeyARowOutsideTheFilterDeletesNoOther() {
    Transform transform = bind(rule("\\*", "id > 10", "units"), STOCK);

    assertThat(apply(transform, change(DELETE, 1, 5))).isEqualTo("null");
    assertThat(apply(transform, change(UPDATE_BEFORE, 1, 4))).isEqualTo("null");
    assertThat(apply(transform, change(UPDATE_AFTER, 1, 5))).isEqualTo("null");
    assertThat(apply(transform, change(DELETE, 11, 5))).isEqualTo("-D(11,5)");
  }

  @Test
  void aSoftDeleteMarksRowsButBringsInNoneThatTheFilterKeepsOut() {
    TransformRule hard = rule("\\*, __data_event_type__ AS op", "units > 1");
    Transform transform =
        bind(
            new TransformRule(
                hard.tables(),
                hard.projection(),
                hard.filter(),
                ColumnNames.NONE,
                ColumnNames.NONE,
                Map.of(),
                true),
            STOCK);

    assertThat(apply(transform, change(DELETE, 1, 5))).isEqualTo("+I(1,5,-D)");
    assertThat(apply(transform, change(DELETE, 1, null))).isEqualTo("+I(1,null,-D)");
    assertThat(apply(transform, change(DELETE, 1, 1))).isEqualTo("-D(1,1,-D)");
  }

  @Test
  void theKeyFollowsItsColumnOrIsAskedFor() {
    assertThat(bind(rule("id AS sku, units AS id", null), STOCK).output().primaryKey())
        .containsExactly("sku");
    assertThat(bind(rule("CAST(id AS STRING) AS id", null), STOCK).output().primaryKey())
        .containsExactly("id");
    assertThat(bind(rule("units", null, "units"), STOCK).output().primaryKey())
        .containsExactly("units");
    assertThatThrownBy(() -> bind(rule("units AS id", null), STOCK))
        .hasMessageContaining("leaves out `id`, which is in the primary key of `shop.stock`");
  }
}
