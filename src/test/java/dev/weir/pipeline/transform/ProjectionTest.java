package dev.weir.pipeline.transform;

import static dev.weir.pipeline.transform.Tables.apply;
import static dev.weir.pipeline.transform.Tables.bind;
import static dev.weir.pipeline.transform.Tables.row;
import static dev.weir.pipeline.transform.Tables.rule;
import static dev.weir.pipeline.transform.Tables.rules;
import static dev.weir.pipeline.transform.Tables.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

class ProjectionTest {
  private static final SourceTable PEOPLE = table("people", "id INT, name STRING");
  private static final List<Field> METADATA = Tables.fields("`offset` BIGINT, name STRING");

  @Test
  void withoutARuleRowsPassUntouched() {
    RowData row = row(1, "Ann");
    Transform transform = rules().bind(PEOPLE, METADATA);

    assertThat(transform.apply(row, row(7L, "meta"))).isSameAs(row);
    assertThat(transform.output()).isEqualTo(PEOPLE.schema());
    assertThat(transform.copiedFrom(1)).contains("name");
  }

  @Test
  void aColumnTakesThePlaceOfTheStarsAndTheFilterSeesIt() {
    Transform transform = bind(rule("UPPER(name) AS name, 1 n, *", "name = 'ANN'"), PEOPLE);

    assertThat(transform.output().names()).containsExactly("n", "id", "name");
    assertThat(apply(transform, row(5, "Ann"))).isEqualTo("+I(1,5,ANN)");
    assertThat(apply(transform, row(6, "Bo"))).isEqualTo("null");
  }

  @Test
  void metadataIsWrittenOnlyWhenProjectedAndHidesAField() {
    Transform transform =
        rules(rule("\\*, offset, name AS meta", "`offset` > 5")).bind(PEOPLE, METADATA);

    assertThat(transform.apply(row(1, "Ann"), row(7L, "m"))).hasToString("+I(1,Ann,7,m)");
    assertThat(transform.apply(row(1, "Ann"), row(5L, "m"))).isNull();
    assertThatThrownBy(() -> rules(rule("\\*, name", null)).bind(PEOPLE, METADATA))
        .hasMessageContaining("both metadata and a field");
  }

  @Test
  void aRuleForAllTablesServesOneThatLacksItsColumns() {
    SourceTable pets = table("pets", "id INT, legs INT");
    Transforms transforms = rules(rule("id, UPPER(name) AS loud, legs", "legs > 2 OR id = 1"));

    transforms.check(List.of(PEOPLE, pets), List.of());

    assertThat(apply(transforms.bind(PEOPLE, List.of()), row(1, "Ann")))
        .isEqualTo("+I(1,ANN,null)");
    assertThat(apply(transforms.bind(pets, List.of()), row(2, 4))).isEqualTo("+I(2,null,4)");
  }

  @Test
  void addedColumnsGoWhereTheyAreTold() {
    var id = Expression.column("id", Origin.NOWHERE);
    Transforms transforms =
        rules(
            adding(
                new Selected.Added("last", id, false, null),
                new Selected.Added("first", id, true, null),
                new Selected.Added("middle", id, false, "id")));

    assertThat(transforms.bind(PEOPLE, List.of()).output().names())
        .containsExactly("first", "id", "middle", "name", "last");
    assertThatThrownBy(() -> check(adding(new Selected.Added("name", id, false, null))))
        .hasMessageContaining("already has a column `name`");
    assertThatThrownBy(() -> check(adding(new Selected.Added("x", id, false, "nmae"))))
        .hasMessageContaining("Did you mean `name`?");
  }

  @Test
  void keysMustBeWritten() {
    assertThatThrownBy(() -> rules(rule("name", null, "id")))
        .hasMessageContaining("`id` cannot be a key");
    assertThatThrownBy(() -> check(rule("\\*", null, "ID")))
        .hasMessageContaining("Did you mean `id`?");
  }

  @Test
  void aTableThatLacksItsKeySoFarDoesNotBecomeAnAppendTable() {
    Transform transform = bind(rule("\\*", null, "uid"), PEOPLE);

    assertThat(transform.output().primaryKey()).containsExactly("uid");
    assertThat(apply(transform, row(1, "Ann"))).isEqualTo("+I(1,Ann,null)");
  }

  private static void check(TransformRule rule) {
    rules(rule).check(List.of(PEOPLE), List.of());
  }

  private static TransformRule adding(Selected... added) {
    List<Selected> items = new ArrayList<>(List.of(added));
    items.add(0, new Selected.All());
    return new TransformRule(
        TablePattern.exactly(PEOPLE.id()),
        items,
        null,
        ColumnNames.NONE,
        ColumnNames.NONE,
        Map.of(),
        false);
  }
}
