package dev.weir.ui.editor;

import dev.weir.connection.Catalogs;
import dev.weir.queries.Namespace;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Notice;
import dev.weir.ui.support.Texts;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import org.apache.commons.lang3.StringUtils;

/** Shows a tab's current catalog and database, and offers the others. */
final class NamespaceMenu {
  private static final Texts TEXTS = Texts.of(NamespaceMenu.class);
  private static final Namespace BUILT_IN = new Namespace(Catalogs.LOCAL, Catalogs.LOCAL_DATABASE);

  private final MenuButton button;
  private final ObjectProperty<Namespace> namespace;
  private final EditorServices services;
  private final Latest listing;

  NamespaceMenu(MenuButton button, ObjectProperty<Namespace> namespace, EditorServices services) {
    this.button = button;
    this.namespace = namespace;
    this.services = services;
    this.listing = new Latest(services.background());
  }

  void install() {
    button.textProperty().bind(namespace.map(NamespaceMenu::label));
    button.getItems().setAll(choice(BUILT_IN, label(BUILT_IN)));
    button.setOnShowing(event -> listCatalogs());
  }

  private static String label(Namespace namespace) {
    Namespace shown = namespace.equals(Namespace.DEFAULT) ? BUILT_IN : namespace;
    return shown.catalog() + "." + shown.database();
  }

  private void listCatalogs() {
    listing.run(
        cancellation -> services.names().catalogs(),
        catalogs -> {
          button.getItems().remove(1, button.getItems().size());
          button.getItems().addAll(catalogs.stream().map(this::catalogMenu).toList());
        },
        problem -> Notice.warn(button, problem.getMessage()));
  }

  /** A catalog is contacted only when its menu is opened. */
  private Menu catalogMenu(String catalog) {
    var menu = new Menu(catalog, null, remark(TEXTS.get("namespace.loading")));
    menu.setMnemonicParsing(false);
    menu.setOnShowing(
        event ->
            listing.run(
                cancellation -> services.names().databases(catalog),
                databases ->
                    menu.getItems()
                        .setAll(
                            databases.stream()
                                .map(name -> choice(new Namespace(catalog, name), name))
                                .toList()),
                problem -> menu.getItems().setAll(remark(problem.getMessage()))));
    return menu;
  }

  private MenuItem choice(Namespace choice, String text) {
    return Nodes.menuItem(text, () -> namespace.set(choice));
  }

  private static MenuItem remark(String text) {
    var item = new MenuItem(StringUtils.abbreviate(text, "…", 90));
    item.setMnemonicParsing(false);
    item.setDisable(true);
    return item;
  }
}
