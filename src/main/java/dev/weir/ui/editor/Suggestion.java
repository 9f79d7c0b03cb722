package dev.weir.ui.editor;

import dev.weir.sql.Quoting;

/**
 * One thing that completion offers.
 *
 * @param label what the typed text is matched against
 * @param insert the same as it goes into the text, quoted where needed
 */
record Suggestion(Kind kind, String label, String detail, String insert) {
  /** In the order in which they are offered. */
  enum Kind {
    COLUMN,
    TABLE,
    DATABASE,
    CATALOG,
    KEYWORD,
    FUNCTION,
    KEY
  }

  static Suggestion name(Kind kind, String name, String detail) {
    return new Suggestion(kind, name, detail, Quoting.nameIfNeeded(name));
  }
}
