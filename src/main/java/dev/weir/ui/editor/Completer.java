package dev.weir.ui.editor;

import java.util.List;

/** Works out what can be typed at the caret. It is called off the JavaFX thread. */
interface Completer {
  /** The range that a chosen suggestion replaces. */
  record Offer(int start, int end, String prefix, List<Suggestion> suggestions) {}

  Offer complete(String text, int caret);
}
