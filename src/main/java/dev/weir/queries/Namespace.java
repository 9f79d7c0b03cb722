package dev.weir.queries;

/** The catalog and database in which a tab's short names are looked up. */
public record Namespace(String catalog, String database) {
  /** Wherever a new session starts. */
  public static final Namespace DEFAULT = new Namespace("", "");
}
