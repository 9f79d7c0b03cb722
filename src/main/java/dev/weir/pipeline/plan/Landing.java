package dev.weir.pipeline.plan;

import dev.weir.pipeline.target.Destination;
import dev.weir.pipeline.transform.Routes;
import dev.weir.pipeline.transform.Transforms;
import java.io.Serializable;

/** One way from the source's tables to a destination's. A YAML file has exactly one. */
public record Landing(
    Transforms transforms, Routes routes, SchemaPolicy changes, Destination destination)
    implements Serializable {}
