package dev.weir.connector.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.problem.ProblemException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A registry's schemas. Each is fetched once in a process, and shared by all who read it. */
public final class SchemaRegistry {
  private static final int MAX_REFERENCES = 500;
  private static final Map<RegistrySettings, SchemaRegistry> KNOWN = new ConcurrentHashMap<>();

  private final RegistryClient client;
  private final Map<Integer, RegisteredSchema> byId = new ConcurrentHashMap<>();
  private final Map<String, JsonNode> versions = new HashMap<>();

  private SchemaRegistry(RegistrySettings settings) {
    client = new RegistryClient(settings);
  }

  static SchemaRegistry at(RegistrySettings settings) {
    return KNOWN.computeIfAbsent(settings, SchemaRegistry::new);
  }

  /** For a registry that was wiped, and has given its ids anew. */
  static void forget(RegistrySettings settings) {
    KNOWN.remove(settings);
  }

  /** Returns what was found, as a sentence, or throws the fault. */
  public static String test(RegistrySettings settings) {
    try {
      int subjects =
          new RegistryClient(settings)
              .get("/subjects")
              .filter(JsonNode::isArray)
              .orElseThrow(
                  () ->
                      new ProblemException(
                          settings
                              + " does not answer as a Schema Registry. Check 'schema-registry.url'."))
              .size();
      return "The Schema Registry has %,d subject%s.".formatted(subjects, subjects == 1 ? "" : "s");
    } catch (RegistryFault e) {
      if (e.isForbidden()) {
        return "The Schema Registry answers, but does not let this account list its subjects.";
      }
      throw e.asSentence();
    }
  }

  /** An id that is unknown is asked for again, since it may be registered at any time. */
  Optional<RegisteredSchema> find(int id) {
    return Optional.ofNullable(byId.get(id)).or(() -> fetch(id));
  }

  private synchronized Optional<RegisteredSchema> fetch(int id) {
    return Optional.ofNullable(byId.get(id))
        .or(() -> client.get("/schemas/ids/" + id).map(answer -> adopt(id, answer)));
  }

  /** The id of a subject's newest version, if there is one that this account may see. */
  Optional<Integer> latest(String subject) {
    try {
      return client.get(path(subject, "latest")).map(answer -> answer.path("id").asInt());
    } catch (RegistryFault e) {
      if (e.isForbidden()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private RegisteredSchema adopt(int id, JsonNode answer) {
    Map<String, String> references = new LinkedHashMap<>();
    gather(answer, references, new HashSet<>());
    try {
      RegisteredSchema schema =
          RegisteredSchema.parse(
              answer.path("schemaType").asText("AVRO"), answer.path("schema").asText(), references);
      byId.put(id, schema);
      return schema;
    } catch (ProblemException e) {
      throw new RegistryFault("that schema cannot be used: " + e.getMessage(), false, e);
    }
  }

  /** Adds the text of each reference, after the texts of its own references. */
  private void gather(JsonNode schema, Map<String, String> texts, Set<String> met) {
    for (JsonNode reference : schema.path("references")) {
      String name = reference.path("name").asText();
      if (met.size() > MAX_REFERENCES) {
        throw new RegistryFault(
            "that schema has over " + MAX_REFERENCES + " references", false, null);
      } else if (met.add(name)) {
        JsonNode referenced =
            version(reference.path("subject").asText(), reference.path("version").asInt());
        gather(referenced, texts, met);
        texts.put(name, referenced.path("schema").asText());
      }
    }
  }

  private JsonNode version(String subject, int version) {
    return versions.computeIfAbsent(
        path(subject, Integer.toString(version)) + "?deleted=true",
        path ->
            client
                .get(path)
                .orElseThrow(
                    () ->
                        new RegistryFault(
                            "that schema refers to version %d of subject '%s', which the registry does not have"
                                .formatted(version, subject),
                            false,
                            null)));
  }

  private static String path(String subject, String version) {
    return "/subjects/" + RegistryClient.segment(subject) + "/versions/" + version;
  }
}
