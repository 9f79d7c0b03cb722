package dev.weir.result;

import java.util.List;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Only a live result has kinds other than INSERT; there, UPDATE_BEFORE and
 * DELETE take back an earlier row with equal values.
 *
 * <p>Values are Flink's default Java classes: Boolean, Byte, Short, Integer, Long, Float, Double,
 * BigDecimal, String, byte[], LocalDate, LocalTime, LocalDateTime, Instant, Duration, Period,
 * arrays, Map and {@link org.apache.flink.types.Row}.
 */
public record ResultRow(RowKind kind, List<@Nullable Object> values) {}
