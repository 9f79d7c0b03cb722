package dev.weir.schema.jsonschema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.schema.Shape;
import dev.weir.schema.Stated;
import dev.weir.schema.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds the fields and types that a JSON Schema names, in any of its alternatives. */
final class SchemaShapes {
  private static final int MAX_VISITS = 50_000;
  private static final int MAX_NESTING = 300;

  private final Map<String, JsonNode> references;
  private final Stated stated = new Stated();
  private final Set<JsonNode> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
  private int visits;

  SchemaShapes(Map<String, JsonNode> references) {
    this.references = references;
  }

  /** The document is the one that the schema's own references start from. */
  Shape of(JsonNode schema, JsonNode document) {
    if (++visits > MAX_VISITS || enclosing.size() > MAX_NESTING || !enclosing.add(schema)) {
      return Stated.OPAQUE;
    }
    List<Shape> kinds = new ArrayList<>();
    if (schema.path("$ref").isTextual()) {
      kinds.add(referenced(schema.path("$ref").asText(), document));
    }
    JsonNode type = schema.path("type");
    for (JsonNode each : type.isArray() ? type : List.of(type)) {
      kinds.add(ofType(each.asText(schema.has("properties") ? "object" : ""), schema, document));
    }
    for (String combination : List.of("allOf", "anyOf", "oneOf")) {
      schema.path(combination).forEach(part -> kinds.add(of(part, document)));
    }
    enclosing.remove(schema);
    return kinds.stream().reduce(Stated.NOTHING, Stated::either);
  }

  private Shape referenced(String reference, JsonNode document) {
    String name = StringUtils.substringBefore(reference, '#');
    String pointer = StringUtils.substringAfter(reference, '#');
    JsonNode target = name.isEmpty() ? document : references.get(name);
    return target == null || !(pointer.isEmpty() || pointer.startsWith("/"))
        ? Stated.NOTHING
        : of(target.at(pointer), target);
  }

  private Shape ofType(String type, JsonNode schema, JsonNode document) {
    return switch (type) {
      case "boolean" -> Stated.BOOLEAN;
      case "integer" -> Stated.expecting(Trait.INTEGER);
      case "number" -> Stated.expecting(Trait.FRACTION);
      case "string" ->
          switch (schema.path("format").asText()) {
            case "date" -> Stated.DATE;
            case "date-time" -> Stated.expecting(Trait.INSTANT);
            default -> Stated.STRING;
          };
      case "array" -> stated.array(() -> of(schema.path("items"), document));
      case "object" -> stated.record(schema, () -> properties(schema, document));
      default -> Stated.NOTHING;
    };
  }

  /** A property of no stated type is a column all the same. */
  private Map<String, Shape> properties(JsonNode schema, JsonNode document) {
    Map<String, Shape> fields = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      Shape shape = of(property.getValue(), document);
      fields.put(property.getKey(), shape.facts().hasValues() ? shape : Stated.NULL);
    }
    return fields;
  }
}
