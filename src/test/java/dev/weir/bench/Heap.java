package dev.weir.bench;

import com.sun.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Map;

/** Measures the memory that is really held. */
final class Heap {
  private Heap() {}

  /**
   * Before JDK 21, a request to collect is dropped while native code pins an array, as drawing and
   * checksums often do. So this asks until a full collection has run, and takes that one's figure.
   */
  static long liveMegabytes() {
    var collectors = ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class);
    GarbageCollectorMXBean full = collectors.get(collectors.size() - 1);
    for (long before = full.getCollectionCount(); full.getCollectionCount() == before; ) {
      System.gc();
    }
    Map<String, MemoryUsage> after = full.getLastGcInfo().getMemoryUsageAfterGc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> after.get(pool.getName()).getUsed())
            .sum()
        >> 20;
  }
}
