package dev.weir.ui.results;

import dev.weir.result.LiveResult;
import dev.weir.result.ResultColumn;
import dev.weir.result.RowStore;
import dev.weir.result.SpooledResult;
import dev.weir.result.ValueText;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows of one statement. Its store is closed when the last user lets go. */
final class Result {
  private static final int ROWS_OF_A_TAIL = 10_000;
  private static final int ROWS_OF_AN_AGGREGATE = 100_000;

  /** How rows arrive. */
  enum Kind {
    FINAL,
    TAIL,
    UPDATING
  }

  final List<ResultColumn> columns;
  final Kind kind;
  final ZoneId zone;
  final ValueText text;
  final RowStore store;
  private final AtomicInteger users = new AtomicInteger(1);

  Result(List<ResultColumn> columns, Kind kind, ZoneId zone, Path tempDir) {
    this.columns = columns;
    this.kind = kind;
    this.zone = zone;
    this.text = new ValueText(zone);
    this.store =
        switch (kind) {
          case FINAL -> new SpooledResult(tempDir, text, SpooledResult.ROWS_IN_SNAPSHOT);
          case TAIL -> new LiveResult(ROWS_OF_A_TAIL, false);
          case UPDATING -> new LiveResult(ROWS_OF_AN_AGGREGATE, true);
        };
  }

  boolean isLive() {
    return kind != Kind.FINAL;
  }

  void retain() {
    users.incrementAndGet();
  }

  void release() {
    if (users.decrementAndGet() == 0) {
      store.close();
    }
  }
}
