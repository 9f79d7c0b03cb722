package dev.weir.pipeline.feed;

import java.util.List;
import java.util.Map;

/** Asks a source what it holds. Asking changes nothing there, and every call has a deadline. */
public interface FeedClient extends AutoCloseable {
  /** Names the cluster or project, the same through whichever address it is reached. */
  String identity();

  /** By name, the streams there are now, each with a text that changes if it is made anew. */
  Map<String, String> streams();

  /** The shards there are now. */
  List<Shard> shards();

  /** Messages to infer the first schemas from, in the order of their shards. */
  List<Entry> sample();

  /** Refuses a start that the options forbid. A dry run does not ask. */
  default void checkStart() {}

  @Override
  void close();
}
