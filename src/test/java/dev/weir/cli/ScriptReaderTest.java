package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.sql.Script;
import dev.weir.sql.Statement;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScriptReaderTest {
  @Property(seed = "1", tries = 500)
  void aScriptThatTricklesInSplitsAsAWholeOneDoes(@ForAll("scripts") String script) {
    ScriptReader reader = ScriptReader.ofStream("pipe", trickle(script));

    List<Statement> read =
        Stream.generate(reader::next).takeWhile(Optional::isPresent).map(Optional::get).toList();

    assertThat(read).isEqualTo(Script.split(script));
  }

  @Example
  void givesAStatementWithoutWaitingForTheNext() {
    ScriptReader reader = ScriptReader.ofStream("pipe", trickle("SELECT\n1;\nSELECT 2;\n"));

    assertThat(reader.next()).contains(new Statement("SELECT\n1", 0));
    assertThat(reader.text()).doesNotContain("2");
  }

  @Provide
  Arbitrary<String> scripts() {
    return Arbitraries.of(
            "SELECT 1",
            ";",
            ";\n",
            "\n",
            "'",
            "`",
            "--",
            "/*",
            "*/",
            "BEGIN STATEMENT SET",
            "EXECUTE STATEMENT SET BEGIN",
            "END",
            "CASE")
        .list()
        .ofMaxSize(16)
        .map(parts -> String.join(" ", parts) + "\n");
  }

  /** As a keyboard does, it never has more than the byte asked for. */
  private static InputStream trickle(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8)) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, 1);
      }

      @Override
      public synchronized int available() {
        return 0;
      }
    };
  }
}
