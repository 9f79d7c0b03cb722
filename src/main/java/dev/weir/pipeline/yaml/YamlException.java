package dev.weir.pipeline.yaml;

import dev.weir.problem.ProblemException;

/** A pipeline's text is wrong. The message begins with the file and line. */
public final class YamlException extends ProblemException {
  private static final long serialVersionUID = 1;

  private final Place place;

  YamlException(Place place, String reason) {
    super(place.label() + ": " + reason);
    this.place = place;
  }

  /** Counted from 1. */
  public int line() {
    return place.line();
  }

  /** The offset in the text of the first character at fault. */
  public int start() {
    return place.start();
  }

  /** Exclusive. */
  public int end() {
    return place.end();
  }

  Place place() {
    return place;
  }
}
