package dev.weir.queries;

import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.problem.ProblemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * The open editor tabs, one file each. A tab belongs to one process at a time, so that two windows
 * on one home never overwrite each other; the next to start takes over those left behind.
 */
public final class Drafts {
  private record Stored(String owner, @Nullable Draft draft) {}

  private static final String SUFFIX = ".json";
  private static final String NOBODY = "";

  private final WeirHome home;
  private final ScriptKind kind;
  private final Map<String, Optional<Draft>> unsaved = new ConcurrentHashMap<>();
  private final Set<String> owned = new HashSet<>();

  public Drafts(WeirHome home, ScriptKind kind) {
    this.home = home;
    this.kind = kind;
  }

  public ScriptKind kind() {
    return kind;
  }

  /** Takes over the tabs that no running Weir has open. One that cannot be read is reported. */
  public synchronized List<Draft> claim(Consumer<String> notices) {
    List<Draft> drafts = new ArrayList<>();
    String[] names =
        home.dir().resolve(kind.folder).toFile().list((dir, name) -> name.endsWith(SUFFIX));
    for (String name : names == null ? new String[0] : names) {
      try {
        claim(Strings.CS.removeEnd(name, SUFFIX)).map(Drafts::reread).ifPresent(drafts::add);
      } catch (ProblemException e) {
        notices.accept(e.getMessage());
      }
    }
    drafts.sort(Comparator.comparingLong(Draft::openedAt));
    return drafts;
  }

  private Optional<Draft> claim(String id) {
    String me = home.processId();
    if (!isFree(file(id).read())) {
      return Optional.empty();
    }
    Stored stored = file(id).update(now -> isFree(now) ? new Stored(me, now.draft()) : now);
    if (!stored.owner().equals(me)) {
      return Optional.empty();
    }
    owned.add(id);
    return Optional.ofNullable(stored.draft());
  }

  private boolean isFree(Stored stored) {
    return stored.draft() != null
        && (stored.owner().equals(NOBODY) || !home.isRunning(stored.owner()));
  }

  /** A tab with no changes of its own follows its file; if that is gone, it is the only copy. */
  private static Draft reread(Draft draft) {
    if (draft.file().isEmpty() || draft.modified()) {
      return draft;
    }
    try {
      return draft.readFile();
    } catch (ProblemException unreadable) {
      return draft.asModified();
    }
  }

  /** Returns at once; {@link #flush} does the writing. */
  public void put(Draft draft) {
    unsaved.put(draft.id(), Optional.of(draft));
  }

  /** Returns at once; {@link #flush} does the deleting. */
  public void remove(String id) {
    unsaved.put(id, Optional.empty());
  }

  public synchronized void flush() {
    for (Map.Entry<String, Optional<Draft>> change : Map.copyOf(unsaved).entrySet()) {
      String id = change.getKey();
      if (change.getValue().isPresent()) {
        Draft draft = change.getValue().get();
        var stored =
            new Stored(home.processId(), draft.withText(kind.withoutSecrets(draft.text())));
        file(id).update(before -> stored);
        owned.add(id);
      } else {
        file(id).delete();
        owned.remove(id);
      }
      unsaved.remove(id, change.getValue());
    }
  }

  /** Saves, and leaves the tabs for the next window. */
  public synchronized void release() {
    flush();
    owned.forEach(id -> file(id).update(stored -> new Stored(NOBODY, stored.draft())));
    owned.clear();
  }

  private StoredFile<Stored> file(String id) {
    return home.file(kind.folder + "/" + id + SUFFIX, 1, Stored.class, new Stored(NOBODY, null));
  }
}
