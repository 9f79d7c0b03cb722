package dev.weir.ui.connection;

/**
 * What a connection pane is opened for.
 *
 * @param name the connection that is edited or duplicated
 */
public record ConnectionTarget(Mode mode, String name) {
  /** Only EDIT replaces a connection. */
  public enum Mode {
    ADD,
    EDIT,
    DUPLICATE
  }

  public static ConnectionTarget add() {
    return new ConnectionTarget(Mode.ADD, "");
  }

  public static ConnectionTarget edit(String name) {
    return new ConnectionTarget(Mode.EDIT, name);
  }

  public static ConnectionTarget duplicate(String name) {
    return new ConnectionTarget(Mode.DUPLICATE, name);
  }
}
