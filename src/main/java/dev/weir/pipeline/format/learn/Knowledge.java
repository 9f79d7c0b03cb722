package dev.weir.pipeline.format.learn;

import dev.weir.schema.TopicShape;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that is known of one source table. The components' names are a stored format.
 *
 * @param stated the types that a database gave its fields, in SQL
 * @param key the fields that a database gave as the primary key
 * @param outgrown by column, how many steps its declared type has had to widen
 * @param text the columns that are read as STRING because their target is
 */
public record Knowledge(
    TopicShape shape,
    List<ColumnNames.Name> names,
    Map<String, String> stated,
    List<String> key,
    Map<String, Integer> outgrown,
    Set<String> text)
    implements Serializable {
  public static final Knowledge NONE =
      new Knowledge(TopicShape.UNSEEN, List.of(), Map.of(), List.of(), Map.of(), Set.of());

  /** Where the two disagree on a name, a stated type or the key, this one holds. */
  Knowledge merge(Knowledge other) {
    Map<String, String> allStated = new LinkedHashMap<>(stated);
    other.stated.forEach(allStated::putIfAbsent);
    Map<String, Integer> allOutgrown = new HashMap<>(outgrown);
    other.outgrown.forEach((column, steps) -> allOutgrown.merge(column, steps, Math::max));
    Set<String> allText = new HashSet<>(text);
    allText.addAll(other.text);
    return new Knowledge(
        shape.merge(other.shape),
        ColumnNames.merge(names, other.names),
        allStated,
        key.isEmpty() ? other.key : key,
        allOutgrown,
        allText);
  }

  Knowledge withShape(TopicShape changed) {
    return new Knowledge(changed, names, stated, key, outgrown, text);
  }

  Knowledge withNames(List<ColumnNames.Name> changed) {
    return new Knowledge(shape, changed, stated, key, outgrown, text);
  }

  /** Fields that the database no longer has stay, as does a key that it does not repeat. */
  Knowledge stating(Map<String, String> types, List<String> primaryKey) {
    Map<String, String> all = new LinkedHashMap<>(stated);
    all.putAll(types);
    return new Knowledge(
        shape, names, all, primaryKey.isEmpty() ? key : primaryKey, outgrown, text);
  }

  Knowledge outgrowing(String column) {
    Map<String, Integer> all = new HashMap<>(outgrown);
    all.merge(column, 1, Integer::sum);
    return new Knowledge(shape, names, stated, key, all, text);
  }

  Knowledge keepingAsText(String column) {
    Set<String> all = new HashSet<>(text);
    all.add(column);
    return new Knowledge(shape, names, stated, key, outgrown, all);
  }
}
