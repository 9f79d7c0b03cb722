package dev.weir.pipeline.plan;

import java.io.Serializable;

/**
 * What the user allows a start to risk.
 *
 * @param append to add to tables with no key that hold rows which saved state does not account for
 * @param restart to forget the saved state, and begin where the startup mode says
 */
public record StartOptions(boolean append, boolean restart) implements Serializable {
  public static final StartOptions SAFE = new StartOptions(false, false);
}
