package dev.weir.connector.kafka.sink;

import dev.weir.schema.TableColumn.Origin;
import dev.weir.schema.Trait;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Where in a message one column of a row goes.
 *
 * @param position the column's place in the row
 * @param path the field names that lead to it; empty for a whole key or value
 * @param habits what the field is known to hold, which decides how a value is spelled
 */
public record MessageField(int position, Origin origin, List<String> path, Set<Trait> habits)
    implements Serializable {}
