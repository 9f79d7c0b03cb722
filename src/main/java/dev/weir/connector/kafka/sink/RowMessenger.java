package dev.weir.connector.kafka.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.problem.ProblemException;
import dev.weir.result.RowValues;
import dev.weir.schema.Message;
import dev.weir.schema.MessageDecoder;
import dev.weir.schema.Misfit;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Makes the message for each row of an INSERT, and refuses a row that would not read back. */
final class RowMessenger {
  private final WritePlan plan;
  private final RowValues values;
  private final RowEncoder encoder;
  private final MessageDecoder check;

  RowMessenger(WritePlan plan) {
    this.plan = plan;
    values = new RowValues(plan.types(), getClass().getClassLoader());
    encoder = new RowEncoder(plan.fields(), plan.spacedKeys(), plan.zone());
    check = new MessageDecoder(plan.layout(), plan.checked(), this::refuse);
  }

  ProducerRecord<byte[], byte[]> message(RowData data) {
    List<@Nullable Object> row = values.of(data);
    byte[] keyText = encoder.key(row);
    byte[] key = keyText == null ? null : plan.keys().encode(keyText);
    byte[] value =
        data.getRowKind() == RowKind.DELETE ? null : plan.values().encode(encoder.value(row));
    Message message = new Message(0, 0, 0, wrap(key), wrap(value));
    if (plan.upsert() && !plan.layout().hasKey(message)) {
      throw new ProblemException(
          "Topic '%s' is compacted, so every row needs a key.".formatted(plan.topic().name()));
    }
    if (!plan.checked().isEmpty()) {
      check.decode(message, fitting -> {});
    }
    return new ProducerRecord<>(
        plan.topic().name(), partition(row, key), timestamp(row), key, value, headers(row));
  }

  private void refuse(Misfit misfit) {
    throw new ProblemException(
        "Column `%s` of topic '%s' is %s, so it cannot take %s."
            .formatted(
                misfit.column().name(),
                plan.topic().name(),
                misfit.column().type().asSummaryString(),
                misfit.value()));
  }

  private @Nullable Integer partition(List<@Nullable Object> row, byte @Nullable [] key) {
    int count = plan.topic().partitions();
    Number given = (Number) at(row, plan.envelope().partition());
    if (given != null && plan.envelope().pinned()) {
      return plan.topic().requirePartition(given.longValue());
    } else if (key != null) {
      return plan.placement().partitionOf(key, count);
    }
    // Messages with no key keep their order by staying together.
    return given == null ? null : Integer.valueOf(Math.floorMod(given.longValue(), count));
  }

  private @Nullable Long timestamp(List<@Nullable Object> row) {
    Object given = at(row, plan.envelope().timestamp());
    if (given == null) {
      return null;
    }
    Instant time =
        given instanceof LocalDateTime local
            ? local.atZone(plan.zone()).toInstant()
            : (Instant) given;
    // A message without a timestamp reads as the millisecond before 1970.
    if (time.toEpochMilli() < -1) {
      throw new ProblemException("Kafka has no timestamps before 1970, such as " + time + ".");
    }
    return time.toEpochMilli() < 0 ? null : Long.valueOf(time.toEpochMilli());
  }

  private List<Header> headers(List<@Nullable Object> row) {
    List<Header> headers = new ArrayList<>();
    if (at(row, plan.envelope().headers()) instanceof Map<?, ?> byName) {
      byName.forEach(
          (name, given) -> {
            if (name == null) {
              throw new ProblemException("A header's name cannot be NULL.");
            }
            for (Object value :
                given instanceof Object[] several ? several : new Object[] {given}) {
              headers.add(
                  new RecordHeader(
                      name.toString(),
                      value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value));
            }
          });
    }
    return headers;
  }

  private static @Nullable Object at(List<@Nullable Object> row, int position) {
    return position == WritePlan.Envelope.ABSENT ? null : row.get(position);
  }

  private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
    return bytes == null ? null : ByteBuffer.wrap(bytes);
  }
}
