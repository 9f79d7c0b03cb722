package dev.weir.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.home.WeirHome;
import dev.weir.queries.FileSave.Loss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredQueriesTest {
  private static final String WITH_SECRETS =
      "CREATE CATALOG k WITH ('a.password' = 'hunter2', 'b.password' = '${env:B}')";
  private static final String MASKED = WITH_SECRETS.replace("hunter2", "******");

  @TempDir Path dir;
  private final List<String> notices = new ArrayList<>();

  private static Draft draft(String text) {
    return Draft.create("Query", text, "", new Namespace("shop", "kafka"));
  }

  @Test
  void aTabBelongsToOneWindowAtATimeAndKeepsNoSecret() {
    var first = new Drafts(new WeirHome(dir), ScriptKind.SQL);
    Draft kept = draft(WITH_SECRETS);
    Draft closed = draft("SELECT 2");
    first.put(kept);
    first.put(closed);
    first.flush();
    first.remove(closed.id());
    assertThat(new Drafts(new WeirHome(dir), ScriptKind.SQL).claim(notices::add)).isEmpty();

    first.release();
    assertThat(new Drafts(new WeirHome(dir), ScriptKind.SQL).claim(notices::add))
        .containsExactly(kept.withText(MASKED));
    assertThat(new Drafts(new WeirHome(dir), ScriptKind.SQL).claim(notices::add)).isEmpty();
    assertThat(notices).isEmpty();
  }

  @Test
  void theTabsOfACrashedProcessComeBackAndADamagedOneIsSetAside() throws IOException {
    var home = new WeirHome(dir);
    home.onNotice(notices::add);
    var crashed = new Drafts(home, ScriptKind.SQL);
    Draft draft = draft("SELECT '订单'");
    crashed.put(draft);
    crashed.flush();
    Path file = dir.resolve("tabs/" + draft.id() + ".json");
    Files.writeString(file, Files.readString(file).replace(home.processId(), "ended"));
    Files.writeString(dir.resolve("tabs/broken.json"), "{\"version\":1,\"da");

    assertThat(new Drafts(home, ScriptKind.SQL).claim(notices::add)).containsExactly(draft);
    assertThat(notices).singleElement().asString().contains("broken.json.damaged-1");
  }

  @Test
  void twoWindowsShareOneHistoryWithoutSecrets() {
    var one = new QueryLibrary(new WeirHome(dir));
    var other = new QueryLibrary(new WeirHome(dir));
    one.recordRun("SELECT 1");
    other.recordRun(WITH_SECRETS);
    one.recordRun("SELECT 1");
    assertThat(other.history()).map(SavedQuery::sql).containsExactly("SELECT 1", MASKED);

    one.save("setup", "SELECT 1");
    other.save("setup", WITH_SECRETS);
    assertThat(one.named()).map(SavedQuery::sql).containsExactly(MASKED);
    one.remove(one.named().get(0));
    assertThat(other.named()).isEmpty();
  }

  private static Draft tabOf(Path file) {
    return Draft.create("a.sql", "", file.toString(), Namespace.DEFAULT).readFile();
  }

  private Draft afterRestart(Draft tab) {
    var drafts = new Drafts(new WeirHome(dir), ScriptKind.SQL);
    drafts.put(tab);
    drafts.release();
    return new Drafts(new WeirHome(dir), ScriptKind.SQL).claim(notices::add).get(0);
  }

  @Test
  void savingTheMaskOverASecretIsALoss() throws IOException {
    Path file = Files.writeString(dir.resolve("a.sql"), WITH_SECRETS);
    assertThat(FileSave.plan(tabOf(file), ScriptKind.SQL, dir.resolve("b.sql")).losses())
        .containsExactly(Loss.TYPED_SECRET);

    Draft restored = afterRestart(tabOf(file).withText(WITH_SECRETS + ";").asModified());
    assertThat(restored.text()).isEqualTo(MASKED + ";");
    assertThat(FileSave.plan(restored, ScriptKind.SQL, file).losses())
        .containsExactly(Loss.SECRET_ON_DISK);
    Draft withVariable = restored.withText(MASKED.replace("******", "${env:A}"));
    assertThat(FileSave.plan(withVariable, ScriptKind.SQL, file).losses()).isEmpty();
    assertThat(file).hasContent(WITH_SECRETS);
  }

  @Test
  void savingOverSomeoneElsesChangesIsALoss() throws IOException {
    Path file = Files.writeString(dir.resolve("a.sql"), "SELECT 1");
    Draft restored = afterRestart(tabOf(file).withText("SELECT 2").asModified());
    assertThat(FileSave.plan(restored, ScriptKind.SQL, file).losses()).isEmpty();

    Files.setLastModifiedTime(Files.writeString(file, "SELECT 3"), FileTime.fromMillis(1000));
    assertThat(FileSave.plan(restored, ScriptKind.SQL, file).losses())
        .containsExactly(Loss.CHANGES_ON_DISK);
    Files.delete(file);
    assertThat(FileSave.plan(restored, ScriptKind.SQL, file).losses()).isEmpty();
  }

  @Test
  void aTabWhoseFileIsGoneComesBackUnsaved() throws IOException {
    Path file = Files.writeString(dir.resolve("a.sql"), "SELECT 1");
    Draft tab = tabOf(file);
    Files.delete(file);
    Draft restored = afterRestart(tab);
    assertThat(restored.text()).isEqualTo("SELECT 1");
    assertThat(restored.modified()).isTrue();
  }

  @Test
  void aFileKeepsItsLineEndsAndOneThatIsNotTextIsRefused() throws IOException {
    Path file = Files.writeString(dir.resolve("a.sql"), "\uFEFFSELECT 1;\r\n\r\nSELECT 2");
    assertThat(SqlFiles.read(file)).isEqualTo("SELECT 1;\n\nSELECT 2");
    SqlFiles.write(file, "a\nb");
    assertThat(Files.readString(file)).isEqualTo("a\r\nb");

    Files.write(file, new byte[] {-1, -2, 'S', 0});
    assertThatThrownBy(() -> SqlFiles.read(file)).hasMessageContaining("a.sql is not UTF-8");
  }
}
