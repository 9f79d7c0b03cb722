package dev.weir.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredFileTest {
  private record Note(String text) {}

  private static final Note EMPTY = new Note("");

  private WeirHome home;
  private Path path;
  private StoredFile<Note> file;

  @BeforeEach
  void open(@TempDir Path dir) {
    home = new WeirHome(dir.resolve("home"));
    path = home.dir().resolve("note.json");
    file = home.file("note.json", 2, Note.class, EMPTY);
  }

  @Test
  void readingCreatesNothing() {
    assertThat(file.read()).isEqualTo(EMPTY);
    assertThat(home.dir()).doesNotExist();
  }

  @Test
  void keepsAnyTextOfAnyLength() {
    Note note = new Note("\"\\\n札幌\0\uD83D" + "x".repeat(21_000_000));
    file.update(old -> note);

    assertThat(file.read().equals(note)).isTrue();
    file.delete();
    assertThat(path).doesNotExist();
  }

  @Test
  void readsAFileAsAnEditorSavesIt() throws IOException {
    write("\uFEFF{\r\n\"version\": 2,\r\n\r\n\"data\": {\"text\": \"a\"}}\r\n");

    assertThat(file.read()).isEqualTo(new Note("a"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\0\0\0\0",
        "[]",
        "{\"version\":2,\"data\":{\"te",
        "{\"version\":2}",
        "{\"version\":2,\"data\":null}",
        "{\"version\":2,\"data\":{}}",
        "{\"data\":{\"text\":\"a\"}}",
        "{\"version\":2,\"data\":{\"text\":\"a\"}} tail"
      })
  void setsADamagedFileAsideAndSaysSo(String damaged) throws IOException {
    write("first damage");
    assertThat(file.read()).isEqualTo(EMPTY);
    write(damaged);
    file.update(old -> new Note("new"));

    List<String> notices = new ArrayList<>();
    home.onNotice(notices::add);
    assertThat(notices).hasSize(2).last().asString().contains("note.json.damaged-2");
    assertThat(home.dir().resolve("note.json.damaged-1")).hasContent("first damage");
    assertThat(home.dir().resolve("note.json.damaged-2")).hasContent(damaged);
    assertThat(file.read()).isEqualTo(new Note("new"));
  }

  @Test
  void leavesANewerFileAlone() throws IOException {
    String newer = "{\"version\":3,\"data\":[\"another shape\"]}";
    write(newer);

    assertThatThrownBy(file::read)
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("newer Weir");
    assertThatThrownBy(() -> file.update(old -> EMPTY)).hasMessageContaining("newer Weir");
    assertThatThrownBy(file::delete).hasMessageContaining("newer Weir");
    assertThat(path).hasContent(newer);
  }

  @Test
  void anInterruptedThreadCanStillSave() {
    Thread.currentThread().interrupt();
    file.update(old -> new Note("saved"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(file.read()).isEqualTo(new Note("saved"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void isPrivateToTheUser() throws IOException {
    file.update(old -> new Note("mine"));

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.dir())))
        .isEqualTo("rwx------");
  }

  private void write(String content) throws IOException {
    Files.createDirectories(home.dir());
    Files.writeString(path, content);
  }
}
