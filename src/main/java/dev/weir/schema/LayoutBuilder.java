package dev.weir.schema;

import dev.weir.schema.TableColumn.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;

/** Decides which columns a shape gives, and names them. */
final class LayoutBuilder {
  private static final int METADATA_GENERATION = -1;

  /** A column with the name it would like; of two with one wish, the older has it. */
  private record Claim(TableColumn column, int generation) {}

  private static final Comparator<Claim> SENIORITY =
      Comparator.comparingInt(Claim::generation)
          .thenComparing(claim -> claim.column().path().isEmpty())
          .thenComparing(claim -> claim.column().origin().isKey())
          .thenComparingInt(claim -> -claim.column().path().size())
          .thenComparing(claim -> String.join("\0", claim.column().path()));

  private final TopicShape shape;
  private final LayoutOptions options;
  private final boolean upsert;
  private final List<Claim> claims = new ArrayList<>();

  LayoutBuilder(TopicShape shape, LayoutOptions options) {
    this.shape = shape;
    this.options = options;
    this.upsert = options.upsert() && !shape.key().neverMet();
  }

  TableLayout build() {
    boolean wholeKey = keyStaysWhole();
    if (!wholeKey) {
      addFields(shape.key().objects(), Origin.KEY, options.key(), List.of());
    }
    addRaw(shape.key(), Origin.RAW_KEY, options.key(), wholeKey);
    Facts values = shape.value().objects().facts();
    addFields(shape.value().objects(), Origin.VALUE, options.value(), List.of());
    addRaw(shape.value(), Origin.RAW_VALUE, options.value(), upsert && values.has(Trait.ARRAY));
    addMetadata("partition", new IntType(false), Origin.PARTITION);
    addMetadata("offset", new BigIntType(false), Origin.OFFSET);
    addMetadata("timestamp", new LocalZonedTimestampType(false, 3), Origin.TIMESTAMP);
    return new TableLayout(shape, options, named(), upsert, wholeKey);
  }

  /**
   * An unparseable key in the first sample makes the whole key raw; one met later adds a column
   * beside the fields, so that queries on those keep working.
   */
  private boolean keyStaysWhole() {
    Shape objects = shape.key().objects();
    Shape unparsed = shape.key().unparsed();
    if (upsert) {
      return unparsed != null || !objects.canBePrimaryKey();
    }
    return unparsed != null
        && objects.fields().values().stream()
            .allMatch(field -> field.generation() >= unparsed.generation());
  }

  private void addFields(Shape parent, Origin origin, LayoutOptions.Part part, List<String> above) {
    for (Map.Entry<String, Shape> entry : parent.fields().entrySet()) {
      Shape field = entry.getValue();
      List<String> path = Stream.concat(above.stream(), Stream.of(entry.getKey())).toList();
      boolean flattened = part.flatten() && !field.fields().isEmpty();
      Shape own = flattened && field.hasRegularFields() ? field.besideFields() : field;
      LogicalType type = own.type(part.nestedAsRow(), part.primitiveAsString());
      String name = part.prefix() + String.join(".", path);
      (flattened ? ownColumnSince(field) : OptionalInt.of(field.generation()))
          .ifPresent(generation -> add(name, type, origin, path, generation));
      if (flattened) {
        addFields(field, origin, part, path);
      }
    }
  }

  /** From which generation on a flattened field has a column beside those of its fields, if any. */
  private static OptionalInt ownColumnSince(Shape field) {
    if (field.fields().values().stream()
        .allMatch(inner -> inner.generation() > field.generation())) {
      return OptionalInt.of(field.generation());
    } else if (field.hasLeaves()) {
      return OptionalInt.of(field.leafGeneration());
    }
    return field.hasRegularFields() ? OptionalInt.empty() : OptionalInt.of(Integer.MAX_VALUE);
  }

  private void addRaw(PartShape met, Origin origin, LayoutOptions.Part part, boolean needed) {
    Shape unparsed = met.unparsed();
    if (unparsed != null || needed || met.objects().facts().has(Trait.OVERSIZED)) {
      LogicalType type =
          unparsed != null && unparsed.facts().has(Trait.BINARY)
              ? new VarBinaryType(VarBinaryType.MAX_LENGTH)
              : VarCharType.STRING_TYPE;
      int generation = unparsed == null ? Integer.MAX_VALUE : unparsed.generation();
      add(part.prefix() + options.rawName(), type, origin, List.of(), generation);
    }
  }

  private void addMetadata(String name, LogicalType type, Origin origin) {
    add(name, type, origin, List.of(), METADATA_GENERATION);
  }

  private void add(
      String name, LogicalType type, Origin origin, List<String> path, int generation) {
    LogicalType columnType = upsert && origin.isKey() ? type.copy(false) : type;
    // SQL has no way to write a blank name, or one with a line break.
    String legalName =
        (name.isBlank() ? "_" + name : name).replace("\n", "\\n").replace("\r", "\\r");
    claims.add(new Claim(new TableColumn(legalName, columnType, origin, path, false), generation));
  }

  /** The loser of a clash gets _2, _3 and so on, passing over names that its peers wish for. */
  private List<TableColumn> named() {
    Map<Claim, String> names = new HashMap<>();
    Set<String> taken = new HashSet<>();
    for (Claim claim : claims.stream().sorted(SENIORITY).toList()) {
      String wish = claim.column().name();
      String name = wish;
      for (int suffix = 2;
          taken.contains(name) || (!name.equals(wish) && isWished(name, claim.generation()));
          suffix++) {
        name = wish + "_" + suffix;
      }
      taken.add(name);
      names.put(claim, name);
    }
    return claims.stream()
        .map(claim -> claim.column().withName(names.getOrDefault(claim, "")))
        .toList();
  }

  private boolean isWished(String name, int generation) {
    return claims.stream()
        .anyMatch(claim -> claim.generation() == generation && claim.column().name().equals(name));
  }
}
