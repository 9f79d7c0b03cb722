package dev.weir.app;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.app.FxDesktop.Library;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class FxDesktopTest {
  @Test
  void namesOnlyTheLibrariesThatAreMissing() {
    List<Library> needed =
        List.of(
            new Library("libfreetype.so.6", "libfreetype6", "freetype"),
            new Library("libabsent.so.9", "libabsent9", "absent"));

    assertThatThrownBy(() -> FxDesktop.require(needed))
        .hasMessageContainingAll("needs libabsent.so.9", "`apt install libabsent9`");
  }
}
