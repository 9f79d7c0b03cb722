package dev.weir.connector.odps.sink;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.odps.client.PartitionId;
import dev.weir.connector.odps.type.OdpsTypes;
import dev.weir.problem.ProblemException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the partition that a row belongs in.
 *
 * @param fixed the value of each level that has the same for every row
 */
public record PartitionRouter(List<String> keys, Map<String, String> fixed, RowType type)
    implements Serializable {
  /** What would change the meaning of a partition's name in Tunnel's requests. */
  private static final Pattern VALID = Pattern.compile("(?! )[^=,/'\"\\\\\\p{Cntrl}]{1,255}(?<! )");

  public PartitionRouter {
    for (String key : keys) {
      if (fixed.containsKey(key)) {
        requireValid(key, fixed.get(key));
      } else if (position(type, key) < 0) {
        throw new ProblemException(
            "Partition key `" + key + "` needs a column, or a value in the option 'partition'.");
      }
    }
  }

  /** The one partition that all rows go to, if there is one. */
  Optional<PartitionId> only() {
    return fixed.size() == keys.size()
        ? Optional.of(new PartitionId(keys, keys.stream().map(fixed::get).toList()))
        : Optional.empty();
  }

  /** For one thread. */
  Function<RowData, PartitionId> open() {
    RowData.FieldGetter[] getters =
        keys.stream().map(key -> getter(type, key)).toArray(RowData.FieldGetter[]::new);
    String[] last = new String[keys.size()];
    AtomicReference<PartitionId> current = new AtomicReference<>(PartitionId.NONE);
    return row -> {
      boolean changed = false;
      for (int i = 0; i < getters.length; i++) {
        String key = keys.get(i);
        String value = Objects.toString(getters[i].getFieldOrNull(row), fixed.get(key));
        if (value == null || !value.equals(last[i])) {
          requireValid(key, value);
          if (fixed.containsKey(key) && !fixed.get(key).equals(value)) {
            throw new ProblemException(
                "A row has `%s` = '%s', but option 'partition' says '%s'. Make the two agree, or leave the option out."
                    .formatted(key, value, fixed.get(key)));
          }
          last[i] = value;
          changed = true;
        }
      }
      if (changed) {
        current.set(new PartitionId(keys, List.of(last)));
      }
      return requireNonNull(current.get());
    };
  }

  /** Gives nulls for a column that the rows do not have. */
  static RowData.FieldGetter getter(RowType type, String column) {
    int position = position(type, column);
    return position < 0
        ? row -> null
        : RowData.createFieldGetter(type.getTypeAt(position).copy(true), position);
  }

  static int position(RowType type, String column) {
    return type.getFieldNames().stream().map(OdpsTypes::lowerCase).toList().indexOf(column);
  }

  private static void requireValid(String key, @Nullable String value) {
    if (value == null || !VALID.matcher(value).matches()) {
      throw new ProblemException(
          "Partition key `%s` cannot be %s: a value has 1 to 255 characters, with no = , / \\ or quote, and no space at its ends."
              .formatted(
                  key, value == null ? "NULL" : "'" + StringUtils.abbreviate(value, 60) + "'"));
    }
  }
}
