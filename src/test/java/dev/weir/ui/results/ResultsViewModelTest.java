package dev.weir.ui.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.problem.ProblemException;
import dev.weir.queries.RunListener;
import dev.weir.result.ResultColumn;
import dev.weir.result.ResultListener;
import dev.weir.result.ResultRow;
import dev.weir.result.RowFormat;
import dev.weir.result.RowSet;
import dev.weir.result.ScanProgress;
import dev.weir.result.SpooledResult;
import dev.weir.ui.support.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsViewModelTest {
  private static final List<ResultColumn> COLUMNS =
      List.of(new ResultColumn("n", new BigIntType()));

  @TempDir Path dir;
  private final List<ProblemException> problems = new ArrayList<>();
  private final ResultsViewModel model =
      new ResultsViewModel(
          Background.sameThread(), () -> dir, problems::add, failure -> Optional.empty());
  private final ExportViewModel exports =
      new ExportViewModel(Background.sameThread(), problems::add);
  private final RunListener run = model.newRun();

  private static List<ResultRow> numbers(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(n -> new ResultRow(RowKind.INSERT, List.of(n)))
        .toList();
  }

  private ResultListener select(long from, long to) {
    ResultListener results = run.started("SELECT n", ZoneOffset.UTC);
    results.columns(COLUMNS, false);
    results.rows(numbers(from, to));
    return results;
  }

  private List<Object> shown() {
    RowSet rows = model.rows.shown.get().rows();
    return IntStream.range(0, rows.size()).mapToObj(i -> rows.row(i).values().get(0)).toList();
  }

  @Test
  void rowsShowAsTheyComeAndASecondPassVoidsThem() {
    ResultListener results = select(0, 2);
    results.progress(new ScanProgress(500, OptionalDouble.of(0.25)));
    assertThat(shown()).containsExactly(0L, 1L);
    assertThat(model.status.get()).contains("2 rows", "500 messages scanned", "25%");

    results.notice("Widened n.");
    results.columns(COLUMNS, false);
    results.rows(numbers(7, 8));
    run.finished();
    assertThat(shown()).containsExactly(7L);
    assertThat(model.banner.get()).isEqualTo("Widened n.");
  }

  @Test
  void rowsOfAStoppedQuerySaySoAndThoseOfAFailedOneGo() {
    select(0, 2);
    run.cancelled();
    assertThat(model.banner.get()).contains("not the whole result");
    assertThat(model.gaps(false)).singleElement().asString().contains("did not reach its end");

    select(0, 2);
    run.failed(new ProblemException("Division by zero."));
    assertThat(shown()).isEmpty();
    assertThat(model.state.get().detail()).isEqualTo("Division by zero.");
  }

  @Test
  void aLaterStatementWithNoResultLeavesTheRowsShowing() {
    select(3, 4);
    run.finished();
    run.started("SET 'a.password' = 'hunter2'", ZoneOffset.UTC);
    run.finished();
    assertThat(shown()).containsExactly(3L);
    assertThat(model.outcomes.get(1).summary()).isEqualTo("SET 'a.password' = '******'");
  }

  @Test
  void exportWritesTheRowsThatTheGridDoesNotHold() throws IOException {
    select(0, SpooledResult.ROWS_IN_SNAPSHOT + 5);
    run.finished();
    assertThat(model.banner.get()).contains("first 1,000,000 of 1,000,005 rows");
    assertThat(model.gaps(false)).isEmpty();
    assertThat(model.gaps(true)).singleElement().asString().contains("first 1,000,000");

    Path file = dir.resolve("all.csv");
    exports.export(model.rows.shown.get().result(), null, RowFormat.CSV, file, report -> {});
    assertThat(problems).isEmpty();
    assertThat(Files.readAllLines(file)).hasSize(1_000_006).endsWith("1000004");
    model.clear();
  }

  @Test
  void aPlanIsReadAsATree() {
    Map<String, List<PlanStep>> sections =
        PlanStep.parse(
            """
            == Optimized Execution Plan ==
            Join(where=[(a = 'x], y')], select=[a, b])
            :- Exchange(distribution=[hash[a]])
            :  +- Scan(table=[[t]])
            +- Values
            """);
    PlanStep join = sections.get("Optimized Execution Plan").get(0);
    assertThat(join.details()).containsExactly("where: (a = 'x], y')", "select: a, b");
    assertThat(join.inputs()).map(PlanStep::name).containsExactly("Exchange", "Values");
    assertThat(join.inputs().get(0).inputs()).map(PlanStep::name).containsExactly("Scan");
  }
}
