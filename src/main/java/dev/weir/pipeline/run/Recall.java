package dev.weir.pipeline.run;

import dev.weir.home.Claim;
import dev.weir.home.WeirHome;
import dev.weir.pipeline.fit.Tables;
import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.run.SavedPipeline.Link;
import dev.weir.pipeline.target.Store;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the saved state that a pipeline goes on from, and holds it against a second run. */
final class Recall implements AutoCloseable {
  private final WeirHome home;
  private final Identity identity;
  private final StartOptions options;
  private final List<Claim> claims = new ArrayList<>();
  private final List<PipelineFolder> superseded = new ArrayList<>();
  private final Set<Tables.Place> claimedTables = new HashSet<>();
  private @Nullable SavedPipeline resumed;
  private @Nullable SavedPipeline undone;
  private @Nullable Path snapshot;

  Recall(WeirHome home, Identity identity, StartOptions options) {
    this.home = home;
    this.identity = identity;
    this.options = options;
  }

  void search(List<Store> stores) {
    List<SavedPipeline> all = Pipelines.saved(home);
    List<SavedPipeline> found = all.stream().filter(identity::overlaps).toList();
    for (SavedPipeline saved : found) {
      PipelineFolder folder = new PipelineFolder(home, saved.id());
      claims.add(folder.claim(saved.name()));
      superseded.add(folder);
    }
    if (found.isEmpty()) {
      all.stream()
          .filter(saved -> identity.isWrittenAs(saved) && !saved.landed().isEmpty())
          .forEach(
              saved ->
                  Notices.post(
                      ("This is a new pipeline that starts afresh: its source or target is not that of"
                              + " `%s`, which landed %s in %s.")
                          .formatted(
                              saved.name(), saved.selection(), String.join(", ", saved.tables()))));
    } else if (options.restart()) {
      Notices.post("The saved state is forgotten, and the pipeline starts afresh.");
    } else if (found.size() > 1) {
      throw refusal(
          "its tables were landed by separate pipelines ("
              + found.stream().map(SavedPipeline::name).collect(Collectors.joining(", "))
              + ")");
    } else {
      // Read again, since a run that has just ended may have added to it.
      judge(superseded.get(0).read().orElse(found.get(0)), stores);
    }
  }

  private void judge(SavedPipeline saved, List<Store> stores) {
    List<Link> dropped = saved.landed().stream().filter(link -> isDropped(link, stores)).toList();
    if (!dropped.isEmpty() && dropped.size() == saved.landed().size()) {
      Notices.post("The tables that this pipeline wrote were dropped, so it starts afresh.");
      undone = saved;
      return;
    } else if (!dropped.isEmpty()) {
      throw refusal(
          "table `%s` was dropped, and would lack the rows landed so far"
              .formatted(dropped.get(0).targetName()));
    }
    identity
        .objection(saved)
        .ifPresent(
            objection -> {
              throw refusal(objection);
            });
    String recreated = identity.recreated(saved).orElse(null);
    if (recreated != null && !options.append()) {
      throw new RefusedException(
          "`%s` was deleted and created again. Its new messages would join the rows of the old ones, and may repeat them."
              .formatted(recreated),
          new StartOptions(true, false));
    }
    snapshot = superseded.get(0).newestSnapshot().orElse(null);
    if (snapshot == null && saved.checkpointed()) {
      throw refusal("its checkpoints are gone");
    }
    resumed = saved;
    superseded.clear();
  }

  private boolean isDropped(Link link, List<Store> stores) {
    var place = identity.placeOf(link);
    return place.destination() >= 0
        && stores
            .get(place.destination())
            .find(place.table())
            .filter(table -> table.incarnation().equals(link.incarnation()))
            .isEmpty();
  }

  private RefusedException refusal(String reason) {
    return new RefusedException(
        "The pipeline cannot go on from its saved state: " + reason + ".",
        new StartOptions(options.append(), true));
  }

  @Nullable SavedPipeline resumed() {
    return resumed;
  }

  /** The state of the same pipeline, if all its tables were dropped. */
  @Nullable SavedPipeline undone() {
    return undone;
  }

  @Nullable Path snapshot() {
    return snapshot;
  }

  /** The folder to run in. Only now, when nothing is left to refuse, is old state given up. */
  PipelineFolder settle() {
    if (resumed != null) {
      return new PipelineFolder(home, resumed.id());
    }
    superseded.forEach(PipelineFolder::forget);
    PipelineFolder folder = PipelineFolder.fresh(home);
    claims.add(folder.claim(identity.pipeline().name()));
    return folder;
  }

  /** Holds a target against other pipelines, if it takes only one at a time. */
  void claimTable(Tables.Place place, boolean keyed) {
    if (!keyed
        || identity.pipeline().destinations().get(place.destination()).sharesKeyedTables()
        || !claimedTables.add(place)) {
      return;
    }
    String name = identity.stores().get(place.destination()) + place.table().parts();
    Path lock =
        home.dir()
            .resolve(PipelineFolder.ROOT)
            .resolve("table-" + UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)));
    claims.add(
        Claim.tryFor(lock)
            .orElseThrow(
                () ->
                    new ProblemException(
                        ("Another pipeline is writing table `%s`, and a table with a key takes one"
                                + " at a time. Stop that one, or read both sources in one pipeline.")
                            .formatted(place.table()))));
  }

  @Override
  public void close() {
    claims.forEach(Claim::close);
  }
}
