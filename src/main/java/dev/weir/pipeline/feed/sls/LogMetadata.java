package dev.weir.pipeline.feed.sls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.openservices.log.common.FastLog;
import com.aliyun.openservices.log.common.FastLogGroup;
import com.aliyun.openservices.log.common.FastLogTag;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.pipeline.table.Field;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** What a log has beside its fields. */
enum LogMetadata {
  SOURCE,
  TOPIC,
  TIMESTAMP,
  TAG;

  static List<LogMetadata> parse(String list) {
    List<String> known = Stream.of(values()).map(LogMetadata::column).toList();
    List<LogMetadata> chosen = new ArrayList<>();
    for (String name : new LinkedHashSet<>(List.of(StringUtils.split(list, ",; \t\r\n")))) {
      if (!known.contains(name)) {
        throw new ProblemException(
            "Option 'metadata.list' may name %s, not %s.%s"
                .formatted(String.join(", ", known), name, Suggestions.didYouMean(name, known)));
      }
      chosen.add(values()[known.indexOf(name)]);
    }
    return chosen;
  }

  Field field() {
    return new Field(
        column(),
        this == TIMESTAMP ? new BigIntType() : VarCharType.STRING_TYPE,
        Field.Basis.DECLARED);
  }

  @Nullable Object value(FastLogGroup group, FastLog log) {
    return switch (this) {
      case SOURCE -> text(group.getSourceBytes());
      case TOPIC -> text(group.getTopicBytes());
      case TIMESTAMP -> Integer.toUnsignedLong(log.getTime());
      case TAG -> tags(group);
    };
  }

  private String column() {
    return "__" + name().toLowerCase(Locale.ROOT) + "__";
  }

  private static @Nullable StringData text(byte @Nullable [] bytes) {
    return bytes == null ? null : StringData.fromBytes(bytes);
  }

  private static StringData tags(FastLogGroup group) {
    ObjectNode tags = JsonNodeFactory.instance.objectNode();
    for (FastLogTag tag : group.getTags()) {
      tags.put(new String(tag.getKeyBytes(), UTF_8), new String(tag.getValueBytes(), UTF_8));
    }
    return StringData.fromString(tags.toString());
  }
}
