package dev.weir.pipeline.plan;

import dev.weir.pipeline.table.TableId;
import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.transform.Routes;
import dev.weir.pipeline.transform.Transforms;
import java.io.Serializable;
import java.util.List;

/** One way from the source's tables to a destination's. A YAML file has exactly one. */
public record Landing(
    Transforms transforms, Routes routes, SchemaPolicy changes, Destination destination)
    implements Serializable {
  /** The tables that a source table lands in, by their names at the destination. */
  public List<TableId> targets(TableId source) {
    return routes.targets(source).stream().map(destination::place).distinct().toList();
  }
}
