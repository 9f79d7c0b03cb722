package dev.weir.pipeline.plan;

import dev.weir.pipeline.feed.Feed;
import dev.weir.pipeline.format.Format;
import dev.weir.pipeline.target.Destination;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/** One source and everywhere its rows go: one Flink job with one saved state. */
public record Pipeline(
    String name,
    Definition definition,
    Feed feed,
    Format format,
    List<Landing> landings,
    DirtyPolicy dirty,
    int parallelism,
    Duration checkpointInterval,
    ZoneId zone)
    implements Serializable {
  public static final Duration DEFAULT_CHECKPOINT_INTERVAL = Duration.ofSeconds(5);

  public List<Destination> destinations() {
    return landings.stream().map(Landing::destination).distinct().toList();
  }
}
