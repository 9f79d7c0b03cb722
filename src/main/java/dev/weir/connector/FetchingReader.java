package dev.weir.connector;

import java.util.function.Supplier;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.SingleThreadMultiplexSourceReaderBase;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.core.io.InputStatus;

/** Flink's reader with one fetching thread, made sure to notice that thread's failure and end. */
public abstract class FetchingReader<E, T, S extends SourceSplit, P>
    extends SingleThreadMultiplexSourceReaderBase<E, T, S, P> {
  protected FetchingReader(
      Supplier<SplitReader<E, S>> fetcher,
      RecordEmitter<E, T, P> emitter,
      SourceReaderContext context) {
    super(fetcher, emitter, context.getConfiguration(), context);
  }

  @Override
  public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
    InputStatus status = super.pollNext(output);
    // Taking an empty fetch cancels the wake-up of a failure just behind it, and the task would
    // then wait for ever.
    if (status == InputStatus.NOTHING_AVAILABLE) {
      splitFetcherManager.checkErrors();
    }
    return status;
  }

  @Override
  public void close() throws Exception {
    // Cancelling interrupts the task, which would otherwise not wait for its fetcher to end.
    boolean unusedInterrupt = Thread.interrupted();
    super.close();
  }
}
