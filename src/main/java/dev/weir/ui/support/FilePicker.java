package dev.weir.ui.support;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.Node;
import javafx.stage.FileChooser;

/** Asks for a file. An interface, because a window with no display has no native dialog. */
public interface FilePicker {
  /** The platform's own dialogs. */
  FilePicker NATIVE =
      new FilePicker() {
        @Override
        public Optional<Path> open(Node owner, String extension) {
          File chosen = chooser(extension).showOpenDialog(owner.getScene().getWindow());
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
  Optional<Path> open(Node owner, String extension);

  Optional<Path> save(Node owner, String name, String extension);

  private static FileChooser chooser(String extension) {
    var chooser = new FileChooser();
    if (!extension.equals("*")) {
      chooser
          .getExtensionFilters()
          .addAll(
              new FileChooser.ExtensionFilter("*." + extension, "*." + extension),
              new FileChooser.ExtensionFilter(Texts.SUPPORT.get("files.all"), "*"));
    }
    return chooser;
  }
}
