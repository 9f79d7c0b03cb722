package dev.weir.schema.jsonschema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Shape;
import dev.weir.schema.Stated;
import dev.weir.schema.codec.Codec;
import dev.weir.schema.codec.Typed;
import dev.weir.schema.json.JsonOutput;
import dev.weir.schema.json.JsonTape;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A JSON Schema. Producers need not have kept to it, so it is enforced only on writing. */
public final class JsonSchemaCodec implements Codec {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String BASE = "https://schemas.invalid/";
  private static final String MAIN = "weir-main-schema.json";

  private final JsonNode root;
  private final Map<String, JsonNode> references = new LinkedHashMap<>();
  private final Shape stated;
  private @Nullable Schema validator;

  /** The references go by the names under which the schema knows them. */
  public JsonSchemaCodec(String text, Map<String, String> referenced) {
    root = parse(text);
    referenced.forEach((name, schema) -> references.put(name, parse(schema)));
    stated = Stated.ofPart(Stated.unenforced(new SchemaShapes(references).of(root, root)));
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new ProblemException("it is not a JSON Schema (" + e.getOriginalMessage() + ")", e);
    }
  }

  @Override
  public String name() {
    return ("JSON Schema " + root.path("title").asText()).strip();
  }

  @Override
  public Shape stated() {
    return stated;
  }

  @Override
  public UnaryOperator<ByteBuffer> reader(Predicate<String> wanted, JsonOutput out) {
    JsonTape tape = new JsonTape();
    return payload -> {
      if (!tape.parse(payload)) {
        throw new ProblemException("it is not valid JSON");
      }
      return payload;
    };
  }

  /** A row cannot tell null from absent, so a null that the schema forbids is left out. */
  @Override
  public byte[] write(byte[] text) {
    Typed unusedValid = Typed.parse(text);
    List<com.networknt.schema.Error> faults = faultsIn(text);
    if (faults.isEmpty()) {
      return text;
    }
    Set<String> places = new HashSet<>();
    for (var fault : faults) {
      JsonPointer place = JsonPointer.compile(fault.getInstanceLocation().toString());
      places.add(place.toString());
      if (fault.getProperty() != null) {
        places.add(place.appendProperty(fault.getProperty()).toString());
      }
    }
    byte[] trimmed = withoutNullsAt(places, text);
    var left = faultsIn(trimmed).stream().findFirst().orElse(null);
    if (left != null) {
      throw new ProblemException((left.getInstanceLocation() + " " + left.getMessage()).strip());
    }
    return trimmed;
  }

  private List<com.networknt.schema.Error> faultsIn(byte[] text) {
    try {
      return validator().validate(new String(text, UTF_8), InputFormat.JSON);
    } catch (RuntimeException | StackOverflowError e) {
      throw new ProblemException(
          "it cannot be checked (" + ExceptionUtils.getRootCauseMessage(e) + ")", e);
    }
  }

  private static byte[] withoutNullsAt(Set<String> places, byte[] text) {
    StringWriter copy = new StringWriter();
    try (JsonParser in = JSON.createParser(text);
        JsonGenerator out = JSON.createGenerator(copy)) {
      while (in.nextToken() != null) {
        if (in.hasToken(JsonToken.FIELD_NAME)) {
          String name = in.currentName();
          if (in.nextToken() == JsonToken.VALUE_NULL
              && places.contains(in.getParsingContext().pathAsPointer().toString())) {
            continue;
          }
          out.writeFieldName(name);
        }
        if (in.currentToken().isNumeric()) {
          out.writeNumber(in.getText());
        } else {
          out.copyCurrentEvent(in);
        }
      }
    } catch (IOException e) {
      throw new ProblemException("it is not valid JSON", e);
    }
    return copy.toString().getBytes(UTF_8);
  }

  /** It knows the registry's references, and fetches nothing. */
  private synchronized Schema validator() {
    if (validator == null) {
      Map<String, String> texts = new HashMap<>(Map.of(BASE + MAIN, root.toString()));
      String id = root.path("$id").asText(BASE);
      references.forEach(
          (name, schema) -> {
            texts.put(URI.create(BASE).resolve(name).toString(), schema.toString());
            texts.put(URI.create(id).resolve(name).toString(), schema.toString());
          });
      validator =
          SchemaRegistry.withDefaultDialect(
                  SpecificationVersion.DRAFT_7, builder -> builder.schemas(texts))
              .getSchema(SchemaLocation.of(BASE + MAIN));
    }
    return validator;
  }
}
