package dev.weir.catalog.messages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class FinderTest {
  private static final List<String> LETTERS =
      List.of("a", "A", "b", "u", "n", "0", "@", "`", "\"", "\\", "/", "\n", "ü", "Ü", "北", "😀");

  @Provide
  Arbitrary<String> text() {
    return Arbitraries.of(LETTERS).list().ofMaxSize(30).map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> term() {
    return Arbitraries.of(LETTERS).list().ofMinSize(1).ofMaxSize(3).map(p -> String.join("", p));
  }

  @Property(seed = "11", tries = 3000)
  void findsTextHoweverJsonSpellsIt(
      @ForAll("text") String before,
      @ForAll("term") String term,
      @ForAll("text") String after,
      @ForAll long spelling,
      @ForAll boolean regex,
      @ForAll boolean matchCase) {
    String json = "{\"k\":\"" + escape(before + term + after, new Random(spelling)) + "\"}";
    String typed = matchCase ? term : term.toUpperCase(Locale.ROOT);

    assertThat(finds(new Search(regex ? Pattern.quote(typed) : typed, regex, matchCase), json))
        .isTrue();
  }

  @Property(seed = "12", tries = 5000)
  void agreesWithPlainStringSearchAndStaysInsideItsSlice(
      @ForAll("text") String text,
      @ForAll("term") String term,
      @ForAll @IntRange(max = 3) int copies,
      @ForAll boolean matchCase) {
    String plain = text.replace('\\', '|');
    byte[] padding = term.repeat(copies).getBytes(UTF_8);
    byte[] all = (term.repeat(copies) + plain + term.repeat(copies)).getBytes(UTF_8);
    ByteBuffer slice = ByteBuffer.wrap(all).slice(padding.length, all.length - 2 * padding.length);

    assertThat(Finder.of(new Search(term, false, matchCase), new Cancellation()).findsIn(slice))
        .isEqualTo(
            matchCase
                ? plain.contains(term)
                : plain.toLowerCase(Locale.ROOT).contains(term.toLowerCase(Locale.ROOT)));
  }

  @Example
  void resolvesEscapesInBrokenJsonAndAcrossTokens() {
    assertThat(finds(text("\"city\":\"Zürich\""), "{\"city\":\"Z\\u00FCrich\"} tail")).isTrue();
    assertThat(finds(text("C:\\users\\ü"), "C:\\users\\\\\\u00fc \\ud83d \\u12")).isTrue();
    assertThat(finds(text("Z\\u00fc"), "{\"city\":\"Z\\u00fcrich\"}")).isTrue();
    assertThat(finds(text("Zurich"), "{\"city\":\"Z\\u00fcrich\"}\\")).isFalse();
  }

  @Example
  void refusesABrokenRegularExpression() {
    assertThatThrownBy(() -> finds(new Search("a(b", true, false), ""))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("Unclosed group");
  }

  @Example
  void stopsARegularExpressionThatWouldRunForAges() {
    Cancellation cancellation = new Cancellation();
    Finder finder = Finder.of(new Search("(.*a){25}b", true, true), cancellation);
    cancellation.cancel();

    assertThatThrownBy(() -> finder.findsIn(ByteBuffer.wrap("a".repeat(99).getBytes(UTF_8))))
        .isInstanceOf(CancellationException.class);
  }

  private static Search text(String term) {
    return new Search(term, false, false);
  }

  private static boolean finds(Search search, String message) {
    return Finder.of(search, new Cancellation()).findsIn(ByteBuffer.wrap(message.getBytes(UTF_8)));
  }

  private static String escape(String text, Random random) {
    StringBuilder json = new StringBuilder();
    text.codePoints()
        .mapToObj(Character::toString)
        .forEach(
            letter -> {
              if (random.nextInt(3) == 0) {
                letter.chars().forEach(unit -> json.append("\\u%04x".formatted(unit)));
              } else {
                json.append(letter.replaceAll("[\"\\\\/]", "\\\\$0").replace("\n", "\\n"));
              }
            });
    return json.toString();
  }
}
