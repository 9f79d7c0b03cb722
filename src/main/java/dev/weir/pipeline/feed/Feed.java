package dev.weir.pipeline.feed;

import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.TableId;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** The settings of a source: streams, such as topics or a logstore, each made of shards. */
public interface Feed extends Serializable {
  /** Which streams were asked for, as the user wrote it. */
  String selection();

  /** The {@link Entry#stream} of the messages in a stream of this name. */
  TableId tableOf(String stream);

  /** Whether a first run starts at a consumer group's positions, which pipelines move on. */
  boolean startsAtGroup();

  /** The metadata columns that transforms may use. */
  List<Field> metadata();

  /** Whether every shard has an end, so that the pipeline drains and exits. */
  boolean bounded();

  /** How often to look for new shards; zero for never. */
  Duration discoveryInterval();

  FeedClient connect();

  FeedReader openReader();
}
