package dev.weir.pipeline.ctas;

import dev.weir.pipeline.plan.Landing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one statement lands.
 *
 * @param cluster the id of the Kafka cluster, if the targets are topics
 * @param definition puts into the catalog what the pipeline itself does not create
 */
record CopyTarget(
    List<String> name, Landing landing, @Nullable String cluster, Runnable definition) {}
