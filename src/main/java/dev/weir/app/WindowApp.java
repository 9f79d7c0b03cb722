package dev.weir.app;

import com.sun.glass.ui.Application;
import dev.weir.ui.shell.MainWindow;
import dev.weir.ui.shell.Startup;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.FilePicker;
import dev.weir.workspace.Workspace;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Opens the window. */
public final class WindowApp {
  private WindowApp() {}

  /** Returns when the user has closed the window and its state is saved. */
  public static void launch(Workspace workspace) {
    open(workspace).awaitClose();
  }

  /** Returns when the window is showing. */
  public static MainWindow open(Workspace workspace) {
    CompletableFuture<Startup> startup =
        CompletableFuture.supplyAsync(() -> new Startup(workspace));
    var toolkit = new CompletableFuture<Background>();
    Platform.startup(
        () -> {
          // Docks match a window to its menu entry by this name, which no public API sets.
          Application.GetApplication().setName("Weir");
          toolkit.complete(Background.forWindow());
        });
    Platform.setImplicitExit(false);
    Background background = toolkit.join();
    Startup state = startup.join();
    return CompletableFuture.supplyAsync(
            () -> {
              var window =
                  new MainWindow(new Stage(), workspace, background, FilePicker.NATIVE, state);
              window.rehearse();
              return window;
            },
            background::later)
        .join();
  }
}
