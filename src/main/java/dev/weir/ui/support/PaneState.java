package dev.weir.ui.support;

import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.List;

/** What a {@link StatePane} shows. A plain value, so that view-models can hold it. */
public record PaneState(Kind kind, String title, String detail, List<Action> actions) {
  public static final PaneState READY = new PaneState(Kind.READY, "", "", List.of());

  /** READY shows the pane's content; the others stand in for it. */
  public enum Kind {
    READY,
    EMPTY,
    DONE,
    LOADING,
    FAILED
  }

  /** A button under the message. */
  public record Action(String label, Runnable run) {}

  public static PaneState empty(String title, String hint) {
    return new PaneState(Kind.EMPTY, title, hint, List.of());
  }

  public static PaneState done(String title, String detail) {
    return new PaneState(Kind.DONE, title, detail, List.of());
  }

  public static PaneState loading(String title) {
    return new PaneState(Kind.LOADING, title, "", List.of());
  }

  public static PaneState failed(String title, ProblemException problem) {
    return new PaneState(Kind.FAILED, title, problem.getMessage(), List.of());
  }

  public PaneState withAction(String label, Runnable run) {
    List<Action> all = new ArrayList<>(actions);
    all.add(new Action(label, run));
    return new PaneState(kind, title, detail, List.copyOf(all));
  }

  public PaneState withCancel(Runnable cancel) {
    return withAction(Texts.SUPPORT.get("cancel"), cancel);
  }

  public PaneState withRetry(Runnable retry) {
    return withAction(Texts.SUPPORT.get("retry"), retry);
  }
}
