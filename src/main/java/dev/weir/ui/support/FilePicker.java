package dev.weir.ui.support;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.stage.FileChooser;

/** Asks for a file. An interface, because a window with no display has no native dialog. */
public interface FilePicker {
  /** The platform's own dialogs. */
  FilePicker NATIVE =
      new FilePicker() {
        @Override
        public Optional<Path> open(Node owner, String... extensions) {
          File chosen = chooser(extensions).showOpenDialog(owner.getScene().getWindow());
          return Optional.ofNullable(chosen).map(File::toPath);
        }

        @Override
        public Optional<Path> save(Node owner, String name, String extension) {
          FileChooser chooser = chooser(extension);
          chooser.setInitialFileName(name.replaceAll("[\\\\/:*?\"<>|]", "_") + "." + extension);
          File chosen = chooser.showSaveDialog(owner.getScene().getWindow());
          return Optional.ofNullable(chosen).map(File::toPath);
        }
      };

  /** The extension {@code *} offers every file. */
  Optional<Path> open(Node owner, String... extensions);

  Optional<Path> save(Node owner, String name, String extension);

  private static FileChooser chooser(String... extensions) {
    List<String> patterns = Stream.of(extensions).map(extension -> "*." + extension).toList();
    var chooser = new FileChooser();
    if (!extensions[0].equals("*")) {
      chooser
          .getExtensionFilters()
          .addAll(
              new FileChooser.ExtensionFilter(String.join(", ", patterns), patterns),
              new FileChooser.ExtensionFilter(Texts.SUPPORT.get("files.all"), "*"));
    }
    return chooser;
  }
}
