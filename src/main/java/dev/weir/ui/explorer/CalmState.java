package dev.weir.ui.explorer;

import dev.weir.ui.support.Background;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.PaneState;
import java.time.Duration;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/**
 * A pane's state that shows "loading" only once it has lasted. Most answers come sooner, and a
 * spinner would then only flicker and hold them up.
 */
final class CalmState {
  private static final Duration PATIENCE = Duration.ofMillis(300);

  final ObjectProperty<PaneState> shown = new SimpleObjectProperty<>(PaneState.READY);

  private final Latest delay;
  private PaneState current = PaneState.READY;

  CalmState(Background background) {
    delay = new Latest(background);
  }

  PaneState get() {
    return current;
  }

  void set(PaneState next) {
    boolean wasLoading = current.kind() == PaneState.Kind.LOADING;
    current = next;
    if (next.kind() != PaneState.Kind.LOADING) {
      delay.cancel();
      shown.set(next);
    } else if (!wasLoading) {
      shown.set(PaneState.READY);
      delay.after(PATIENCE, () -> shown.set(current));
    }
  }
}
