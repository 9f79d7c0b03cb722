package dev.weir.pipeline.run;

import dev.weir.pipeline.plan.Definition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is stored about a pipeline beside its checkpoints.
 *
 * @param id names its folder, and its commits in the targets
 * @param source the identity of the cluster or project that it reads
 * @param streams every stream that it has read, with its incarnation
 * @param stores the identities of the places that it writes to; their order numbers its sinks
 * @param starts by shard, where to begin until a checkpoint says otherwise
 * @param memory what the samples taught its decoder, in Base64
 * @param checkpointed whether a checkpoint was seen, so that rows may have been committed
 */
public record SavedPipeline(
    String id,
    String name,
    Definition definition,
    String source,
    String selection,
    Map<String, String> streams,
    String format,
    List<String> stores,
    Map<String, String> starts,
    String memory,
    Set<Link> links,
    boolean checkpointed) {
  /** A source table, and a table that it lands in. */
  public record Link(List<String> source, String store, List<String> target, String incarnation) {
    /** In place of an incarnation: the source has had no message yet, so there may be no table. */
    static final String PLANNED = "planned";

    String targetName() {
      return String.join(".", target);
    }
  }

  /** The names of its target tables, sorted. */
  public List<String> tables() {
    return landed().stream().map(Link::targetName).distinct().sorted().toList();
  }

  /** The links that are more than planned. */
  Set<Link> landed() {
    return links.stream()
        .filter(link -> !link.incarnation().equals(Link.PLANNED))
        .collect(Collectors.toSet());
  }

  SavedPipeline with(Set<Link> more, boolean nowCheckpointed) {
    Set<Link> all = Stream.concat(links.stream(), more.stream()).collect(Collectors.toSet());
    return new SavedPipeline(
        id,
        name,
        definition,
        source,
        selection,
        streams,
        format,
        stores,
        starts,
        memory,
        all,
        checkpointed || nowCheckpointed);
  }
}
