package dev.weir.result;

import java.io.IOException;
import java.util.List;

/** Where a result's rows gather. One thread adds while others take snapshots. */
public interface RowStore extends AutoCloseable {
  void add(List<ResultRow> rows);

  /** The rows that a grid holds, as they stand. */
  RowSet snapshot();

  /** Hands over every row that was kept, which may be more than a snapshot holds. */
  void replay(RowSink sink) throws IOException;

  @Override
  void close();
}
