package dev.weir.ui.shell;

import dev.weir.ui.connection.ConnectionPane;
import dev.weir.ui.connection.ConnectionTarget;
import java.util.List;
import java.util.function.Consumer;
import org.kordamp.ikonli.feather.Feather;

/** The form that adds or changes a connection. It closes itself when saved or cancelled. */
final class ConnectionTab extends WorkTab {
  private final ConnectionPane pane;

  ConnectionTab(Shared shared, ConnectionTarget target, Consumer<WorkTab> done) {
    super(target.toString(), "", Feather.LINK);
    pane =
        new ConnectionPane(
            shared.workspace(),
            shared.background(),
            shared.editors().files(),
            target,
            saved -> done.accept(this),
            () -> done.accept(this));
    setText(pane.title());
    setContent(pane);
  }

  @Override
  void activate() {
    pane.requestFocus();
  }

  @Override
  List<String> lostByQuitting() {
    return lossIf(pane.isEdited(), "loss.form", pane.title());
  }

  @Override
  void close() {
    pane.close();
  }
}
