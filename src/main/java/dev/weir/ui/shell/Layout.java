package dev.weir.ui.shell;

import dev.weir.catalog.TableName;
import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.ui.support.Theme;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the window was left.
 *
 * @param sidebar the tree's width; 0 if it is hidden
 * @param editorShare how much of a query tab's height its editor takes
 * @param tables the tables that were open
 * @param selectedTab the key of the tab that was showing
 */
record Layout(
    Theme theme,
    @Nullable Frame frame,
    boolean maximized,
    double sidebar,
    double editorShare,
    List<TableName> tables,
    String selectedTab) {

  static final Layout FIRST = new Layout(Theme.LIGHT, null, false, 260, 0.36, List.of(), "");

  /** The window's place on the screen. */
  record Frame(double x, double y, double width, double height) {}

  Layout {
    Objects.requireNonNull(theme);
    Objects.requireNonNull(selectedTab);
    tables = List.copyOf(tables);
  }

  static StoredFile<Layout> file(WeirHome home) {
    return home.file("window.json", 1, Layout.class, FIRST);
  }
}
