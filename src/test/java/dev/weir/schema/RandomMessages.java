package dev.weir.schema;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes untidy topics. Within one, a field mostly keeps its kind of value, as in real ones. */
public final class RandomMessages {
  private static final List<String> NAMES =
      List.of(
          "a",
          "A",
          "b",
          "a.b",
          "b_2",
          "col",
          "offset",
          "x y",
          "é",
          "\\u0061",
          "q\\\"",
          "`",
          "",
          "nine_long",
          "nine_lonG");
  private static final List<List<String>> KINDS =
      List.of(
          List.of("0", "-0", "7", "-12", "9007199254740992", "123456789012345678"),
          List.of("9007199254740993", "9223372036854775807", "-9223372036854775808"),
          List.of("9223372036854775808", "18446744073709551615", "9999999999999999999", "1"),
          List.of("0.5", "-2.25", "1e3", "2E23", "1.0E-7", "100.000", "0.30000000000000004", "3"),
          List.of("12345678901234567.891", "0.1234567890123456789", "4", "1.5e2"),
          List.of("NaN", "Infinity", "-Infinity", "0.25"),
          List.of("1e400", "1e-400", "1" + "0".repeat(45), "4.9e-324"),
          List.of("true", "false"),
          List.of("\"2024-02-29\"", "\"1969-12-31\"", "\"0001-01-01\""),
          List.of(
              "\"2024-02-29 23:59:59\"",
              "\"1969-07-20T20:17:40.5\"",
              "\"2024-01-01 00:00:00.123456\"",
              "\"2024-01-01T00:00:00.000000001\"",
              "\"2024-03-01\""),
          List.of(
              "\"2025-03-01T12:00:00+05:30\"",
              "\"2025-03-01T06:30:00.25Z\"",
              "\"2025-03-01 06:30:00\\u002B0100\"",
              "\"1900-03-01T06:30:00-08\""),
          List.of("\"2023-02-29\"", "\"0000-00-00 00:00:00\"", "\"2024-01-01 24:00:00\"", "\"42\""),
          List.of(
              "\"\"",
              "\"plain text that is longer than eight bytes\"",
              "\"日本語 😀\"",
              "\"a\\n\\t\\\\\\\"\\/ \\u00e9 \\ud83d\\ude00\"",
              "\"{ [ , : \""));

  private final Random random;
  private final long habits;
  private final double drift;

  public RandomMessages(Random random) {
    this.random = random;
    habits = random.nextLong();
    drift = random.nextInt(3) * 0.04;
  }

  public Message message(int partition, long offset, long timestamp) {
    String key =
        switch (Math.floorMod(habits, 4) + (random.nextDouble() < drift ? 1 : 0)) {
          case 1 -> "{\"id\":" + value("key", 3) + "}";
          case 2 -> "user-" + random.nextInt(5);
          default -> null;
        };
    return new Message(partition, offset, timestamp, buffer(utf8(key)), buffer(value()));
  }

  private byte[] value() {
    if (random.nextDouble() >= drift * 3) {
      return utf8(object("", 0));
    }
    byte[] whole = utf8(object("", 0));
    return switch (random.nextInt(9)) {
      case 0 -> null;
      case 1 -> new byte[0];
      case 2 -> utf8("[" + repeat(() -> object("", 0)) + "]");
      case 3 -> utf8(value("", 1));
      case 4 -> utf8(object("", 0) + pick(List.of(" tail", "\n{}", "\r\n", ",")));
      case 5 -> Arrays.copyOf(whole, random.nextInt(whole.length));
      case 6 -> utf8("\uFEFF" + object("", 0));
      default -> damaged(whole);
    };
  }

  /** Valid JSON but for one byte, which may or may not matter. */
  public byte[] damaged(byte[] whole) {
    byte[] marks = utf8("{}[]\",:\\ .-e0\t\0");
    whole[random.nextInt(whole.length)] =
        random.nextBoolean() ? marks[random.nextInt(marks.length)] : (byte) random.nextInt(256);
    return whole;
  }

  public String object(String path, int depth) {
    return "{"
        + repeat(
            () -> {
              String name = pick(NAMES);
              return "\""
                  + name
                  + "\""
                  + space()
                  + ":"
                  + space()
                  + value(path + "/" + name, depth + 1);
            })
        + "}";
  }

  private String value(String path, int depth) {
    int choices = KINDS.size() + (depth < 3 ? 5 : 0);
    Random chooser = random.nextDouble() < drift ? random : new Random(habits + path.hashCode());
    int kind = chooser.nextInt(choices);
    if (random.nextInt(12) == 0) {
      return "null";
    } else if (kind < KINDS.size()) {
      return pick(KINDS.get(kind));
    }
    return kind < KINDS.size() + 3
        ? object(path, depth)
        : "[" + repeat(() -> value(path + "[]", depth + 1)) + "]";
  }

  private String repeat(Supplier<String> item) {
    return IntStream.range(0, random.nextInt(5))
        .mapToObj(i -> space() + item.get() + space())
        .collect(Collectors.joining(","));
  }

  private String space() {
    return random.nextInt(10) == 0 ? pick(List.of(" ", "\n", "\t ")) : "";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static byte[] utf8(String text) {
    return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
  }

  /** Like the client's buffers, it lies in the middle of a larger array. */
  private static ByteBuffer buffer(byte[] bytes) {
    return bytes == null
        ? null
        : ByteBuffer.allocate(bytes.length + 16)
            .put(utf8("{\""))
            .put(bytes)
            .put(utf8("\"}1}"))
            .slice(2, bytes.length);
  }
}
