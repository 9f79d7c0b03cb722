package dev.weir.pipeline.fit;

import static java.util.Objects.requireNonNull;

import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.format.Decoder;
import dev.weir.pipeline.plan.Landing;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.pipeline.table.Field;
import dev.weir.pipeline.table.SourceTable;
import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.table.TableSchema;
import dev.weir.pipeline.target.TargetRow;
import dev.weir.pipeline.target.TargetTable;
import dev.weir.pipeline.transform.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** Takes messages all the way to rows of their targets, in a job or a dry run. For one thread. */
public final class Lander {
  /** Versions of one table that stay prepared; a change stream may go back and forth among them. */
  private static final int KEPT_VERSIONS = 8;

  private static final RowData NO_METADATA = new GenericRowData(0);

  /** What a lander does besides handing out rows. */
  public interface Listener {
    default void row(TargetRow row, int destination) {}

    default void linked(TableId source, Tables.Place place, TargetTable target) {}

    void changed(Tables.Place place, String description);

    default void skipped() {}

    default void rejected(Entry entry, String reason) {}
  }

  private final Pipeline pipeline;
  private final Decoder decoder;
  private final Tables tables;
  private final Listener listener;
  private final List<Field> metadata;
  private final Map<Tables.Place, Target> targets = new LinkedHashMap<>();
  private final IdentityHashMap<SourceTable, List<Lane>> lanes = new IdentityHashMap<>();
  private final Map<TableId, List<SourceTable>> versions = new HashMap<>();

  // A message lands whole or not at all, so its rows wait here until all of them fit.
  private final List<SourceTable> decodedTables = new ArrayList<>();
  private final List<RowData> decodedRows = new ArrayList<>();
  private final List<TargetRow> fittedRows = new ArrayList<>();
  private final List<Integer> fittedDestinations = new ArrayList<>();
  private final List<Lane> usedLanes = new ArrayList<>();
  private boolean decoded;
  private boolean trimming;
  private long trimmed;

  public Lander(Pipeline pipeline, Decoder decoder, Tables tables, Listener listener) {
    this.pipeline = pipeline;
    this.decoder = decoder;
    this.tables = tables;
    this.listener = listener;
    this.metadata = pipeline.feed().metadata();
  }

  /** Finds or creates the targets of every table that the decoder knows. */
  public void prepare() {
    decoder.tables().forEach(this::lanesOf);
  }

  public Map<Tables.Place, TargetTable> targets() {
    Map<Tables.Place, TargetTable> now = new LinkedHashMap<>();
    targets.forEach((place, target) -> now.put(place, target.table()));
    return now;
  }

  /** How many messages had values that a fixed schema left out. */
  public long trimmed() {
    return trimmed + decoder.trimmedMessages();
  }

  public void land(Entry entry) {
    try {
      do {
        decoded = false;
        decodedTables.clear();
        decodedRows.clear();
        decoder.decode(entry, this::keepDecoded, () -> fit(entry));
      } while (keepSpellings());
    } catch (DirtyException e) {
      if (!decoded && pipeline.dirty().skipUnparsed()) {
        listener.skipped();
      } else {
        listener.rejected(entry, e.getMessage());
      }
      return;
    }
    trimmed += trimming ? 1 : 0;
    for (int i = 0; i < fittedRows.size(); i++) {
      listener.row(fittedRows.get(i), fittedDestinations.get(i));
    }
  }

  private void keepDecoded(SourceTable table, RowData row) {
    decodedTables.add(table);
    decodedRows.add(row);
  }

  private void keepFitted(TargetRow row, int destination) {
    fittedRows.add(row);
    fittedDestinations.add(destination);
  }

  private void fit(Entry entry) {
    decoded = true;
    usedLanes.clear();
    fittedRows.clear();
    fittedDestinations.clear();
    trimming = false;
    RowData values = metadata.isEmpty() ? NO_METADATA : entry.metadata();
    for (int i = 0; i < decodedRows.size(); i++) {
      for (Lane lane : lanesOf(decodedTables.get(i))) {
        lane.carry(decodedRows.get(i), values, this::keepFitted);
        usedLanes.add(lane);
      }
    }
  }

  /** Whether the message has to be decoded again. */
  private boolean keepSpellings() {
    boolean changed = false;
    for (int i = 0; i < usedLanes.size(); i++) {
      changed |= usedLanes.get(i).keepSpellings(decoder);
    }
    return changed;
  }

  private List<Lane> lanesOf(SourceTable source) {
    List<Lane> known = lanes.get(source);
    if (known != null) {
      return known;
    }
    List<SourceTable> kept = versions.computeIfAbsent(source.id(), id -> new ArrayList<>());
    int equal = kept.indexOf(source);
    // Each rejected message may bring the same version anew, and binding compiles code.
    List<Lane> built = equal < 0 ? build(source) : requireNonNull(lanes.remove(kept.remove(equal)));
    kept.add(source);
    if (kept.size() > KEPT_VERSIONS) {
      lanes.remove(kept.remove(0));
    }
    lanes.put(source, built);
    return built;
  }

  private List<Lane> build(SourceTable source) {
    List<Lane> built = new ArrayList<>();
    for (Landing landing : pipeline.landings()) {
      List<TableId> placed = landing.targets(source.id());
      if (!placed.isEmpty()) {
        Transform transform = landing.transforms().bind(source, metadata);
        if (!transform.output().fields().isEmpty()) {
          built.add(
              new Lane(
                  source,
                  transform,
                  placed.stream()
                      .map(id -> fitter(source, landing, id, transform.output()))
                      .toList()));
        }
      }
    }
    return built;
  }

  private Fitter fitter(SourceTable source, Landing landing, TableId id, TableSchema output) {
    var place = new Tables.Place(pipeline.destinations().indexOf(landing.destination()), id);
    Target target =
        targets.computeIfAbsent(
            place,
            absent ->
                new Target(
                    tables,
                    place,
                    landing,
                    output,
                    source.changes(),
                    text -> listener.changed(place, text)));
    listener.linked(source.id(), place, target.table());
    return new Fitter(output, source.changes(), target, () -> trimming = true);
  }
}
