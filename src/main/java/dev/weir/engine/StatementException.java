package dev.weir.engine;

import dev.weir.problem.ProblemException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed statement, with the place of the fault where it has one. */
public final class StatementException extends ProblemException {
  private static final long serialVersionUID = 1;

  /** Character offsets into the statement's text; the end is exclusive. */
  public record Place(int start, int end) {}

  private final transient @Nullable Place place;

  public StatementException(String message, @Nullable Place place, @Nullable Throwable cause) {
    super(message, cause);
    this.place = place;
  }

  public Optional<Place> place() {
    return Optional.ofNullable(place);
  }
}
