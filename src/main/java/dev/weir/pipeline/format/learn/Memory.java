package dev.weir.pipeline.format.learn;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.weir.pipeline.table.TableId;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The stored form of what a decoder has learned. The components' names are that format. */
record Memory(int version, List<Table> tables) {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              new JsonFactoryBuilder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNameLength(Integer.MAX_VALUE).build())
                  .build())
          .build();

  record Table(List<String> id, Knowledge knowledge) {}

  static byte[] write(Map<TableId, Knowledge> known) {
    List<Table> tables =
        known.entrySet().stream().map(e -> new Table(e.getKey().parts(), e.getValue())).toList();
    try {
      return JSON.writeValueAsBytes(new Memory(VERSION, tables));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** All that these memories hold together. */
  static Map<TableId, Knowledge> read(List<byte[]> memories) {
    Map<TableId, Knowledge> known = new LinkedHashMap<>();
    for (byte[] memory : memories) {
      for (Table table : parse(memory).tables()) {
        known.merge(new TableId(table.id()), table.knowledge(), Knowledge::merge);
      }
    }
    return known;
  }

  private static Memory parse(byte[] memory) {
    try {
      JsonNode tree = JSON.readTree(memory);
      if (tree.path("version").asInt() > VERSION) {
        throw new ProblemException("The pipeline's saved schemas were written by a newer Weir.");
      }
      return JSON.treeToValue(tree, Memory.class);
    } catch (IOException e) {
      throw new ProblemException("The pipeline's saved schemas are damaged.", e);
    }
  }
}
