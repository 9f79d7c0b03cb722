package dev.weir.ui.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import javafx.fxml.FXMLLoader;
import javafx.scene.Node;
import javafx.scene.Parent;
import org.apache.commons.lang3.StringUtils;

/**
 * Loads views. For a controller in package {@code ...feature}, a view is {@code
 * /fxml/feature/NAME.fxml}, with that package's {@code messages.properties} and {@code style.css}.
 * The caller builds the controller, so the file has no {@code fx:controller}.
 */
public final class Fxml {
  private Fxml() {}

  /** A controller that is itself a node is the file's {@code fx:root}. */
  public static Parent load(Object controller, String name) {
    Class<?> type = controller.getClass();
    String feature = StringUtils.substringAfterLast(type.getPackageName(), '.');
    var loader =
        new FXMLLoader(
            type.getResource("/fxml/" + feature + "/" + name + ".fxml"), Texts.of(type).bundle());
    loader.setController(controller);
    if (controller instanceof Node) {
      loader.setRoot(controller);
    }
    try {
      Parent root = loader.load();
      URL style = type.getResource("style.css");
      if (style != null) {
        root.getStylesheets().add(style.toExternalForm());
      }
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
