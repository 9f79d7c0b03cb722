package dev.weir.connector.odps.client;

import static java.util.stream.Collectors.joining;

import com.aliyun.odps.PartitionSpec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A partition's keys and values, in level order. Partitions compare as text, level by level. */
public record PartitionId(List<String> keys, List<String> values)
    implements Comparable<PartitionId>, Serializable {
  /** Stands for all of a table that has no partitions. */
  public static final PartitionId NONE = new PartitionId(List.of(), List.of());

  public PartitionId {
    keys = List.copyOf(keys);
    values = List.copyOf(values);
  }

  static PartitionId of(PartitionSpec spec) {
    return new PartitionId(List.copyOf(spec.keys()), spec.keys().stream().map(spec::get).toList());
  }

  public Map<String, String> asMap() {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(i));
    }
    return map;
  }

  /** Null for {@link #NONE}, as the SDK wants it. */
  @Nullable PartitionSpec spec() {
    PartitionSpec spec = new PartitionSpec();
    asMap().forEach(spec::set);
    return keys.isEmpty() ? null : spec;
  }

  @Override
  public int compareTo(PartitionId other) {
    return Arrays.compare(values.toArray(String[]::new), other.values.toArray(String[]::new));
  }

  @Override
  public String toString() {
    return asMap().entrySet().stream()
        .map(level -> level.getKey() + "=" + level.getValue())
        .collect(joining(","));
  }
}
