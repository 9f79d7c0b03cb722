package dev.weir.schema.codec;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weir.problem.ProblemException;
import dev.weir.problem.Suggestions;
import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonOutput;
import dev.weir.schema.json.JsonTape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * A value of JSON that is to be written by a schema, read exactly as the type that it must have.
 */
public final class Typed {
  /** Deeper values are neither read nor written. */
  public static final int MAX_DEPTH = 500;

  private static final int MAX_DIGITS = 1_000;
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private final JsonTape tape;
  private final int token;
  private final String path;
  private final int depth;

  private Typed(JsonTape tape, int token, String path, int depth) {
    if (depth > MAX_DEPTH) {
      throw new ProblemException("it is nested more than " + MAX_DEPTH + " levels deep");
    }
    this.tape = tape;
    this.token = token;
    this.path = path;
    this.depth = depth;
  }

  public static Typed parse(byte[] json) {
    JsonTape tape = new JsonTape();
    if (!tape.parse(ByteBuffer.wrap(json))) {
      throw new ProblemException("it is not valid JSON");
    }
    return new Typed(tape, JsonTape.ROOT, "", 0);
  }

  public JsonKind kind() {
    return tape.kind(token);
  }

  public boolean isNull() {
    return kind() == JsonKind.NULL;
  }

  /** A string's text, or any other value as it is spelled. */
  public String text() {
    return tape.text(token);
  }

  /** Where a value of one kind is wanted, a string may hold its JSON, as a STRING column does. */
  private Typed as(JsonKind wanted, String what) {
    if (kind() == wanted) {
      return this;
    }
    JsonTape inner = new JsonTape();
    if (kind().isString()
        && inner.parse(ByteBuffer.wrap(tape.utf8(token)))
        && inner.kind(JsonTape.ROOT) == wanted) {
      return new Typed(inner, JsonTape.ROOT, path, depth);
    }
    throw isNot(what);
  }

  public Map<String, Typed> members() {
    Typed object = as(JsonKind.OBJECT, "an object");
    JsonTape in = object.tape;
    Map<String, Typed> members = new LinkedHashMap<>();
    for (int at = in.firstChild(object.token);
        at < in.next(object.token);
        at = in.next(in.next(at))) {
      members.put(in.text(at), new Typed(in, in.next(at), below(in.text(at)), depth + 1));
    }
    return members;
  }

  public List<Typed> items() {
    Typed array = as(JsonKind.ARRAY, "an array");
    JsonTape in = array.tape;
    List<Typed> items = new ArrayList<>();
    for (int at = in.firstChild(array.token); at < in.next(array.token); at = in.next(at)) {
      items.add(new Typed(in, at, path + "[" + items.size() + "]", depth + 1));
    }
    return items;
  }

  /** A member's name, as a value in its own right. */
  public Typed name(String member) {
    return new Typed(parse(JsonOutput.quoted(member)).tape, JsonTape.ROOT, below(member), depth);
  }

  public String string() {
    if (!kind().isString()) {
      throw isNot("a string");
    }
    return text();
  }

  public boolean bool() {
    return switch (text()) {
      case "true" -> true;
      case "false" -> false;
      default -> throw isNot("true or false");
    };
  }

  public byte[] bytes() {
    return convert("bytes in base64", () -> Base64.getDecoder().decode(string()));
  }

  public BigDecimal decimal() {
    BigDecimal value =
        text().length() > MAX_DIGITS ? null : convert("a number", () -> new BigDecimal(text()));
    if (value == null || Math.abs((long) value.scale()) > MAX_DIGITS) {
      throw isNot("a number of at most " + MAX_DIGITS + " digits");
    }
    return value;
  }

  /** An unsigned number comes back as its bits. */
  public long integer(int bits, boolean signed) {
    String what = "a whole number that fits " + bits + (signed ? " bits" : " unsigned bits");
    BigInteger value = convert(what, () -> decimal().toBigIntegerExact());
    if (value.bitLength() > (signed ? bits - 1 : bits) || (!signed && value.signum() < 0)) {
      throw isNot(what);
    }
    return value.longValue();
  }

  public double toDouble() {
    double value = convert("a number", () -> Double.parseDouble(text()));
    if (!isWord() && !spells(NumberOutput.toString(value, true)) && !isExactly(value)) {
      throw isNot("a number that a double holds");
    }
    return value;
  }

  /** Producers print a float either as itself or widened to a double. */
  public float toFloat() {
    float value = convert("a number", () -> Float.parseFloat(text()));
    if (!isWord()
        && !spells(NumberOutput.toString(value, true))
        && !spells(NumberOutput.toString((double) value, true))
        && !isExactly(value)) {
      throw isNot("a number that a float holds");
    }
    return value;
  }

  private boolean isWord() {
    return text().matches("NaN|-?Infinity");
  }

  private boolean isExactly(double value) {
    return Double.isFinite(value) && new BigDecimal(value).compareTo(decimal()) == 0;
  }

  private boolean spells(String number) {
    return !number.endsWith("Infinity") && new BigDecimal(number).compareTo(decimal()) == 0;
  }

  /** A timestamp without an offset is taken as if in UTC. */
  public Instant time(boolean hasOffset) {
    String what =
        hasOffset ? "a time such as 2026-01-31T12:00:00Z" : "a time such as 2026-01-31T12:00:00";
    TemporalAccessor time = convert(what, () -> TIMESTAMP.parse(string().replace(' ', 'T')));
    ZoneOffset offset = time.query(TemporalQueries.offset());
    if ((offset != null) != hasOffset) {
      throw isNot(what);
    }
    return LocalDateTime.from(time).toInstant(offset == null ? ZoneOffset.UTC : offset);
  }

  /** Runs a conversion of the JDK's, whose failure means that the value is not of that type. */
  public <T> T convert(String what, Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw isNot(what);
    }
  }

  public ProblemException isNot(String what) {
    String shown = StringUtils.abbreviate(text(), "…", 80);
    return new ProblemException(
        "%s must be %s, not %s"
            .formatted(
                path.isEmpty() ? "it" : "`" + path + "`",
                what,
                kind().isString() ? '"' + shown + '"' : shown));
  }

  public ProblemException lacks(String field) {
    return new ProblemException("`" + below(field) + "` is missing, and has no default");
  }

  /** A null says nothing, and a table has such columns for the topic's other schemas. */
  public void refuseMembersOtherThan(Collection<String> fields, Map<String, Typed> members) {
    members.forEach(
        (name, value) -> {
          if (!value.isNull() && !fields.contains(name)) {
            throw new ProblemException(
                "the schema has no field `%s`%s"
                    .formatted(
                        below(name),
                        Suggestions.nearest(name, fields)
                            .map(near -> " (did you mean `" + near + "`?)")
                            .orElse("")));
          }
        });
  }

  private String below(String field) {
    return path.isEmpty() ? field : path + "." + field;
  }
}
