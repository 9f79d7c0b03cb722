package dev.weir.pipeline.table;

/** One message cannot become rows. The pipeline's policy decides whether that stops it. */
public final class DirtyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The reason goes on from "the message ...", as in "is not valid JSON". */
  public DirtyException(String reason) {
    // A topic may hold millions of these, and none needs a stack trace.
    super(reason, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
