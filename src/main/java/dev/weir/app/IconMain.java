package dev.weir.app;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Path;

/**
 * What the icon starts on Windows and macOS. A native launcher knows nothing of WEIR_OPTS, the
 * home's jars or a class-data archive, so it hands over to the script that the terminal uses.
 */
public final class IconMain {
  private IconMain() {}

  public static void main(String[] args) throws IOException, URISyntaxException {
    Path jar = Path.of(IconMain.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String script = System.getProperty("os.name").startsWith("Windows") ? "weir.cmd" : "weir";
    new ProcessBuilder(jar.resolveSibling("bin").resolve(script).toString())
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
