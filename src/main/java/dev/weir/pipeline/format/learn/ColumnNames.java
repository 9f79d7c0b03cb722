package dev.weir.pipeline.format.learn;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.weir.pipeline.table.DirtyException;
import dev.weir.problem.ProblemException;
import dev.weir.schema.LayoutOptions;
import dev.weir.schema.Shape;
import dev.weir.schema.TableColumn.Origin;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives each field a name that it keeps. The sample, which all tasks share, names its fields as the
 * catalog does. Tasks meet later fields in any order and cannot ask each other, so such a field's
 * name follows from its path alone, and no two paths give the same.
 */
public final class ColumnNames {
  /** A name that has been given. The components' names are a stored format. */
  public record Name(String name, Origin origin, List<String> path) implements Serializable {}

  private record Place(Origin origin, List<String> path) {}

  private final TableRules rules;
  private final Set<String> declared;
  private final boolean sampling;
  private final Map<Place, Name> byPlace = new LinkedHashMap<>();
  private final Map<String, Name> byName = new HashMap<>();

  ColumnNames(TableRules rules, List<Name> given, Set<String> declared, boolean sampling) {
    this.rules = rules;
    this.declared = declared;
    this.sampling = sampling;
    given.forEach(this::give);
  }

  static List<Name> merge(List<Name> first, List<Name> second) {
    List<Name> all = new ArrayList<>();
    Set<Place> places = new HashSet<>();
    Set<String> taken = new HashSet<>();
    for (Name name : Stream.concat(first.stream(), second.stream()).toList()) {
      if (!taken.contains(name.name()) && places.add(new Place(name.origin(), name.path()))) {
        taken.add(name.name());
        all.add(name);
      }
    }
    return all;
  }

  List<Name> given() {
    return List.copyOf(byPlace.values());
  }

  String of(Origin origin, List<String> path) {
    Name known = byPlace.get(new Place(origin, path));
    if (known != null) {
      return known.name();
    }
    String name = choose(origin, path);
    give(new Name(name, origin, path));
    return name;
  }

  /** Where a declared column's values will be, though no message has shown that yet. */
  Name expected(String column) {
    Name known = byName.get(column);
    if (known != null) {
      return known;
    }
    boolean inKey = namesKeyField(rules, column);
    LayoutOptions.Part part = inKey ? rules.key() : rules.value();
    String field = column.substring(part.prefix().length());
    List<String> path = part.flatten() ? List.of(field.split("\\.", -1)) : List.of(field);
    return new Name(column, inKey ? Origin.KEY : Origin.VALUE, path);
  }

  /** The column that a user means, who may have left out the value's prefix. */
  static String meant(TableRules rules, String written) {
    String prefix = rules.value().prefix();
    boolean whole =
        rules.envelope().isCatalog() || written.startsWith(prefix) || namesKeyField(rules, written);
    return whole ? written : prefix + written;
  }

  private static boolean namesKeyField(TableRules rules, String column) {
    String prefix = rules.key().prefix();
    return rules.envelope() != TableRules.Envelope.NOTHING
        && !prefix.isEmpty()
        && column.startsWith(prefix);
  }

  private void give(Name name) {
    byPlace.put(new Place(name.origin(), name.path()), name);
    byName.put(name.name(), name);
  }

  private String choose(Origin origin, List<String> path) {
    if (!origin.isKey() && !origin.isValue()) {
      return origin.name().toLowerCase(Locale.ROOT);
    }
    LayoutOptions.Part part = origin.isKey() ? rules.key() : rules.value();
    String plain = part.prefix() + (path.isEmpty() ? rules.rawName() : String.join(".", path));
    String wish =
        Shape.isNameable(plain) && (sampling || path.isEmpty() || declared.contains(plain))
            ? plain
            : path.stream()
                .map(field -> unambiguous(field, part.flatten()))
                .collect(Collectors.joining(".", part.prefix(), ""));
    Name rival = byName.get(wish);
    if (rival == null) {
      return wish;
    } else if (rival.origin() != origin && !rules.envelope().isCatalog()) {
      String clash =
          "has the field `%s` in both key and value. Tell them apart with 'key.fields-prefix' or 'value.fields-prefix'"
              .formatted(wish);
      throw sampling ? new ProblemException("A message " + clash + ".") : new DirtyException(clash);
    }
    int suffix = sampling ? 2 : Math.floorMod(String.join("\0", path).hashCode(), 9000) + 1000;
    while (byName.containsKey(wish + "_" + suffix)) {
      suffix++;
    }
    return wish + "_" + suffix;
  }

  private static String unambiguous(String field, boolean flatten) {
    return Shape.isNameable(field) && !field.startsWith("\"") && !(flatten && field.contains("."))
        ? field
        : '"' + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(field)) + '"';
  }
}
