package dev.weir.ui.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.catalog.messages.StoredMessage;
import dev.weir.problem.ProblemException;
import dev.weir.schema.PartEncoder;
import dev.weir.schema.json.JsonTape;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A key, a value or a header's value while it is edited. Left as it was shown, it keeps its bytes.
 */
final class PartModel {
  /** More than this makes a text area slow. */
  private static final int LARGEST_EDITED = 256 << 10;

  /** How the text stands for bytes. */
  enum Mode {
    /** Checked, and written in the topic's format. */
    JSON,
    TEXT,
    HEX,
    NULL,
    /** The stored bytes, which are too many to show. */
    STORED
  }

  final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.NULL);
  final StringProperty text = new SimpleStringProperty("");

  final PartStyle style;

  private final String name;
  private final boolean multiline;
  private final StoredMessage.@Nullable Part stored;
  private final boolean crlf;
  private final boolean indented;
  private final Map<Mode, String> shown = new EnumMap<>(Mode.class);
  private Mode lastMode;
  private String lastText = "";

  /** The name is what errors call it. */
  PartModel(String name, boolean multiline, StoredMessage.@Nullable Part stored, PartStyle style) {
    this.name = name;
    this.multiline = multiline;
    this.stored = stored;
    this.style = style;
    lastMode = style.json() ? Mode.JSON : Mode.TEXT;
    boolean editable =
        stored != null && Math.max(stored.size(), stored.shown().length) <= LARGEST_EDITED;
    String plain = stored != null && editable ? new String(stored.shown(), UTF_8) : "";
    crlf = plain.contains("\r\n") && !plain.replace("\r\n", "").contains("\n");
    indented = multiline && compact(plain).filter(plain::equals).isPresent();
    if (stored != null && editable) {
      asText(stored.shown())
          .filter(
              json ->
                  style.label().isEmpty() ? compact(json).isPresent() : !stored.label().isEmpty())
          .ifPresent(json -> shown.put(Mode.JSON, indented ? Indentation.add(json) : json));
      asText(stored.bytes()).ifPresent(words -> shown.put(Mode.TEXT, words));
      shown.put(Mode.HEX, hex(stored.bytes()));
      Mode first =
          shown.keySet().stream()
              .filter(m -> m != Mode.JSON || style.json())
              .findFirst()
              .orElseThrow();
      set(first, shown.getOrDefault(first, ""));
    } else if (stored != null) {
      mode.set(Mode.STORED);
    }
    text.subscribe(
        (before, now) -> {
          if (!now.isEmpty() && !hasText(mode.get())) {
            mode.set(lastMode);
          }
        });
  }

  boolean isNew() {
    return stored == null;
  }

  boolean isTooLarge() {
    return stored != null && shown.isEmpty();
  }

  private static boolean hasText(Mode mode) {
    return mode != Mode.NULL && mode != Mode.STORED;
  }

  /** Shows the same bytes in another way. Refuses if that way cannot show them. */
  void choose(Mode next) {
    Mode from = hasText(mode.get()) ? mode.get() : lastMode;
    String typed = hasText(mode.get()) ? text.get() : lastText;
    if (!hasText(next)) {
      lastMode = from;
      lastText = typed;
      set(next, "");
    } else if (typed.equals(shown.get(from)) && shown.containsKey(next)) {
      set(next, shown.getOrDefault(next, ""));
    } else if (from == Mode.JSON && typed.equals(shown.get(from)) && next == Mode.TEXT) {
      throw new ProblemException(Words.get("send.nottext", name));
    } else if ((from == Mode.HEX) == (next == Mode.HEX)) {
      set(next, typed);
    } else if (next == Mode.HEX) {
      set(next, hex(utf8(typed)));
    } else {
      set(
          next,
          asText(unhex(typed))
              .orElseThrow(() -> new ProblemException(Words.get("send.nottext", name))));
    }
  }

  private void set(Mode newMode, String newText) {
    text.set("");
    mode.set(newMode);
    text.set(newText);
  }

  /** Takes what is entered now; any thread can then turn it into bytes. */
  Supplier<byte @Nullable []> snapshot() {
    Mode entered = mode.get();
    String typed = text.get();
    if (stored != null && (entered == Mode.STORED || typed.equals(shown.get(entered)))) {
      return stored::bytes;
    }
    return () ->
        switch (entered) {
          case NULL, STORED -> null;
          case HEX -> unhex(typed);
          case TEXT -> utf8(typed);
          case JSON -> json(typed);
        };
  }

  private byte[] json(String typed) {
    PartEncoder encoder = style.encoder().get();
    // A schema checks for itself, and one that is a lone string takes bare text.
    if (encoder.label().isEmpty() && !new JsonTape().parse(ByteBuffer.wrap(utf8(typed)))) {
      throw new ProblemException(Words.get("send.notjson", name));
    }
    return encoder.encode(utf8(indented ? compact(typed).orElse(typed) : typed));
  }

  /** Without its space, if the text is a JSON object or array. */
  private static Optional<String> compact(String text) {
    JsonTape tape = new JsonTape();
    return tape.parse(ByteBuffer.wrap(text.getBytes(UTF_8)))
            && tape.kind(JsonTape.ROOT).isContainer()
        ? Optional.of(tape.text(JsonTape.ROOT))
        : Optional.empty();
  }

  /** Nothing if a text field would drop or replace any of the bytes. */
  private Optional<String> asText(byte[] bytes) {
    String decoded = new String(bytes, UTF_8);
    String words = crlf ? decoded.replace("\r\n", "\n") : decoded;
    boolean typable =
        words
            .chars()
            .allMatch(c -> (c >= ' ' && c != 0x7f) || (multiline && (c == '\n' || c == '\t')));
    return typable && Arrays.equals(utf8(words), bytes) ? Optional.of(words) : Optional.empty();
  }

  private byte[] utf8(String typed) {
    return (crlf ? typed.replace("\n", "\r\n") : typed).getBytes(UTF_8);
  }

  private static String hex(byte[] bytes) {
    return HexFormat.ofDelimiter(" ").formatHex(bytes);
  }

  private byte[] unhex(String typed) {
    try {
      return HexFormat.of().parseHex(StringUtils.deleteWhitespace(typed));
    } catch (IllegalArgumentException e) {
      throw new ProblemException(Words.get("send.nothex", name), e);
    }
  }
}
