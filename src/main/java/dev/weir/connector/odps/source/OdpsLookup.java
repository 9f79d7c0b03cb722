package dev.weir.connector.odps.source;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.jspecify.annotations.Nullable;

/**
 * A lookup join's side. Its tasks in one process share one cache, so the table is paid for once.
 */
public final class OdpsLookup extends LookupFunction {
  private static final long serialVersionUID = 1;

  private record Shared(LookupCache cache, int users) {}

  private static final Map<UUID, Shared> CACHES = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final LookupCache.Settings settings;
  private transient @Nullable LookupCache cache;

  public OdpsLookup(LookupCache.Settings settings) {
    this.settings = settings;
  }

  @Override
  public void open(FunctionContext context) {
    cache =
        CACHES.merge(
                id,
                new Shared(new LookupCache(settings), 1),
                (old, unused) -> new Shared(old.cache, old.users + 1))
            .cache;
  }

  @Override
  public Collection<RowData> lookup(RowData key) {
    return requireNonNull(cache).lookUp(key);
  }

  @Override
  public void close() {
    if (cache != null) {
      cache = null;
      CACHES.computeIfPresent(
          id, (unused, old) -> old.users == 1 ? null : new Shared(old.cache, old.users - 1));
    }
  }
}
