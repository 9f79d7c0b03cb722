package dev.weir.ui.editor;

import dev.weir.sql.Lexer;
import dev.weir.ui.support.Background;
import dev.weir.ui.support.DetailCell;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.ScriptArea;
import dev.weir.ui.support.Syntax;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.event.EventDispatcher;
import javafx.geometry.Bounds;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The list of suggestions under the caret. The editor keeps the focus, so input methods work. */
final class CompletionPopup {
  private static final Duration TYPING_PAUSE = Duration.ofMillis(80);
  private static final int SHORTEST_UNASKED = 2;
  private static final int ROWS = 9;
  private static final double ROW_HEIGHT = 24;

  private final ScriptArea area;
  private final Supplier<Completer> completers;
  private final Latest work;
  private @Nullable Popup popup;
  private @Nullable ListView<Suggestion> list;
  private int start;
  private int charsPastCaret;

  CompletionPopup(ScriptArea area, Background background, Supplier<Completer> completers) {
    this.area = area;
    this.completers = completers;
    this.work = new Latest(background);
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    area.addEventFilter(KeyEvent.KEY_TYPED, this::typed);
    area.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> hide());
    area.addEventFilter(ScrollEvent.SCROLL, event -> hide());
    area.focusedProperty().subscribe((before, now) -> hide());
  }

  /** Shows what fits at the caret, even if nothing was typed yet. */
  void request() {
    compute(true);
  }

  void hide() {
    work.cancel();
    if (popup != null) {
      popup.hide();
    }
  }

  private boolean isShowing() {
    return popup != null && popup.isShowing();
  }

  private void typed(KeyEvent event) {
    char c = event.getCharacter().isEmpty() ? 0 : event.getCharacter().charAt(0);
    if (event.isShortcutDown() || Character.isISOControl(c)) {
      return;
    }
    if (Lexer.isWordPart(c) || c == '.' || c == '`' || (c == '-' && area.syntax() == Syntax.YAML)) {
      work.after(TYPING_PAUSE, () -> compute(c == '.' || isShowing()));
    } else {
      hide();
    }
  }

  private void pressed(KeyEvent event) {
    KeyCode key = event.getCode();
    if (isShowing() && list != null && !event.isShortcutDown()) {
      Nodes.steer(list, event);
      if (key == KeyCode.ENTER || key == KeyCode.TAB) {
        accept(list.getSelectionModel().getSelectedItem());
        event.consume();
      } else if (key == KeyCode.BACK_SPACE) {
        work.after(TYPING_PAUSE, () -> compute(false));
        return;
      }
    }
    boolean leaves =
        key.isNavigationKey()
            || Set.of(KeyCode.ENTER, KeyCode.TAB, KeyCode.ESCAPE, KeyCode.BACK_SPACE).contains(key)
            || (event.isShortcutDown() && !key.isModifierKey());
    if (leaves && !event.isConsumed()) {
      hide();
    }
  }

  private void compute(boolean asked) {
    var document = area.getContent().snapshot();
    int caret = area.getCaretPosition();
    Completer completer = completers.get();
    work.run(
        cancellation -> completer.complete(document.getText(), caret),
        offer -> {
          // A word that is already whole needs no list, and Enter should end the line.
          boolean whole =
              offer.suggestions().stream()
                  .anyMatch(s -> s.label().equalsIgnoreCase(offer.prefix()));
          boolean wanted = asked || offer.prefix().length() >= SHORTEST_UNASKED;
          if (wanted && !whole && !offer.suggestions().isEmpty()) {
            show(offer, caret);
          } else {
            hide();
          }
        },
        problem -> hide());
  }

  private void show(Completer.Offer offer, int caret) {
    Optional<Bounds> caretBounds = area.getCaretBounds();
    if (caret != area.getCaretPosition() || caretBounds.isEmpty()) {
      return;
    }
    if (popup == null || list == null) {
      list = newList();
      popup = new Popup();
      popup.getContent().add(list);
      // Keys go to an open popup first; this one leaves them all to the editor.
      popup.getScene().setEventDispatcher(passingKeys(popup.getScene().getEventDispatcher()));
    }
    start = offer.start();
    charsPastCaret = offer.end() - caret;
    list.getItems().setAll(offer.suggestions());
    list.getSelectionModel().selectFirst();
    list.scrollTo(0);
    list.setPrefHeight(Math.min(ROWS, offer.suggestions().size()) * ROW_HEIGHT + 8);
    double left =
        start == caret
            ? caretBounds.get().getMinX()
            : area.getCharacterBoundsOnScreen(start, caret).orElse(caretBounds.get()).getMinX();
    popup.setAnchorLocation(PopupWindow.AnchorLocation.CONTENT_TOP_LEFT);
    popup.show(area, left - 30, caretBounds.get().getMaxY() + 3);
  }

  private static EventDispatcher passingKeys(EventDispatcher usual) {
    return (event, tail) -> event instanceof KeyEvent ? event : usual.dispatchEvent(event, tail);
  }

  private ListView<Suggestion> newList() {
    ListView<Suggestion> view = new ListView<>();
    view.getStyleClass().add("suggestions");
    view.setFocusTraversable(false);
    view.setFixedCellSize(ROW_HEIGHT);
    view.setPrefWidth(area.syntax() == Syntax.YAML ? 680 : 400);
    view.setCellFactory(
        owner ->
            new DetailCell<>(
                suggestion -> icon(suggestion.kind()), Suggestion::label, Suggestion::detail));
    view.setOnMouseClicked(event -> accept(view.getSelectionModel().getSelectedItem()));
    return view;
  }

  private static Ikon icon(Suggestion.Kind kind) {
    return switch (kind) {
      case COLUMN -> Feather.COLUMNS;
      case TABLE -> Feather.GRID;
      case DATABASE -> Feather.DATABASE;
      case CATALOG -> Feather.SERVER;
      case KEYWORD -> Feather.TYPE;
      case KEY -> Feather.SLIDERS;
      case FUNCTION -> Feather.CODE;
    };
  }

  private void accept(@Nullable Suggestion suggestion) {
    hide();
    int end = Math.min(area.getLength(), area.getCaretPosition() + charsPastCaret);
    if (suggestion != null && start <= end) {
      area.replaceText(start, end, suggestion.insert());
    }
  }
}
