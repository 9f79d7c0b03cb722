package dev.weir.pipeline.fit;

import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.Store;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.problem.ProblemException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The one caller that creates and changes a job's tables. For one thread. */
public final class Gatekeeper implements Tables {
  private final List<Store> stores;
  private final Set<Place> admitted;
  private final StartOptions options;

  /** Rows that the admitted tables already hold are the pipeline's own, or were accepted. */
  public Gatekeeper(List<Store> stores, Set<Place> admitted, StartOptions options) {
    this.stores = stores;
    this.admitted = new HashSet<>(admitted);
    this.options = options;
  }

  @Override
  public Answer ask(Request request) {
    Store store = stores.get(request.place().destination());
    TableId id = request.place().table();
    TargetTable found = store.find(id).orElse(null);
    if (request instanceof Open open) {
      Answer answer = found == null ? create(store, open) : admit(store, open.place(), found);
      admitted.add(open.place());
      return answer;
    }
    Alter alter = (Alter) request;
    if (found == null) {
      throw new ProblemException("Table `" + id + "` was dropped while the pipeline ran.");
    }
    return found.version() == alter.seenVersion()
        ? new Answer(store.alter(id, alter.columns()), true)
        : new Answer(found, false);
  }

  private static Answer create(Store store, Open open) {
    if (open.refusal() != null) {
      throw new ProblemException(open.refusal());
    }
    return new Answer(store.create(open.place().table(), open.wanted()), true);
  }

  private Answer admit(Store store, Place place, TargetTable table) {
    if (!options.append()
        && !admitted.contains(place)
        && table.schema().primaryKey().isEmpty()
        && store.holdsRows(place.table())) {
      throw new RefusedException(
          ("Table `%s` already holds rows and has no primary key, and no saved state tells which"
                  + " messages they came from. Landing in it could double them.")
              .formatted(place.table()),
          new StartOptions(true, options.restart()));
    }
    return new Answer(table, false);
  }
}
