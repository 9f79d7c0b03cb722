package dev.weir.connector.kafka;

import dev.weir.connector.registry.TopicFormats;
import dev.weir.schema.Message;
import dev.weir.schema.MessageDecoder;
import dev.weir.schema.TopicShape;
import dev.weir.schema.UnparsedValues;
import dev.weir.schema.UnreadableException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of one topic's messages: a sample's shape, and all that reads added to it. */
final class TopicKnowledge {
  private final String key;
  private final ShapeStore store;
  private final ReentrantLock sampling = new ReentrantLock();
  private TopicShape shape = TopicShape.UNSEEN;
  private volatile UnparsedValues unparsedInSample = UnparsedValues.NONE;
  private volatile int sampledUpTo;
  private boolean wasStored;
  private final TopicFormats given;
  private volatile TopicFormats formats;
  private volatile @Nullable UnreadableException corruptInSample;

  TopicKnowledge(String key, ShapeStore store, TopicFormats given) {
    this.given = given;
    this.formats = given;
    this.key = key;
    this.store = store;
  }

  /** Samples first, unless a sample of that size has already found something. */
  TopicShape shape(int sampleSize, Supplier<List<Message>> sample) {
    try {
      sampling.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    try {
      catchUp();
      if (sampledUpTo < sampleSize) {
        adopt(sampleSize, sample.get());
      }
      return current();
    } finally {
      sampling.unlock();
    }
  }

  /** Follows what other processes have learned or, by resampling, dropped. */
  private synchronized void catchUp() {
    TopicShape stored = store.read(key);
    if (stored.equals(TopicShape.UNSEEN) && wasStored) {
      shape = stored;
      sampledUpTo = 0;
    }
    wasStored = !stored.equals(TopicShape.UNSEEN);
    remember(stored);
  }

  void adopt(int sampleSize, List<Message> sample) {
    catchUp();
    TopicFormats settled = given.settledBy(sample);
    MessageDecoder decoder = MessageDecoder.inferring(settled.key(), settled.value());
    UnreadableException corrupt = null;
    for (Message message : sample) {
      try {
        decoder.decode(message, row -> {});
      } catch (UnreadableException e) {
        // It stops only the queries that read it.
        if (!e.isCorrupt()) {
          throw e;
        }
        corrupt = corrupt == null ? e : corrupt;
      }
    }
    TopicShape met = decoder.shape().merge(settled.expected(sample));
    if (corrupt != null && met.value().neverMet()) {
      throw corrupt;
    }
    remember(met);
    formats = settled;
    corruptInSample = corrupt;
    unparsedInSample = decoder.unparsed();
    sampledUpTo = sample.isEmpty() ? 0 : sampleSize;
  }

  /** As the options give them. */
  TopicFormats givenFormats() {
    return given;
  }

  /** As the last sample showed them to be. */
  TopicFormats formats() {
    return formats;
  }

  Optional<UnreadableException> corruptInSample() {
    return Optional.ofNullable(corruptInSample);
  }

  UnparsedValues unparsedInSample() {
    return unparsedInSample;
  }

  /** Adds what a read met, for good. */
  synchronized void learn(TopicShape met) {
    TopicShape before = shape;
    remember(met);
    if (!shape.equals(before)) {
      store.merge(key, shape);
    }
  }

  synchronized void forget() {
    store.delete(key);
    given.forget();
    wasStored = false;
    shape = TopicShape.UNSEEN;
    sampledUpTo = 0;
  }

  synchronized TopicShape current() {
    return shape;
  }

  private synchronized void remember(TopicShape met) {
    shape = shape.merge(met);
  }
}
