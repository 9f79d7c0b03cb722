package dev.weir.pipeline.target.paimon;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;

/**
 * The files that other programs would misread, because they hold instants in a column that is now
 * text. Writing them again with Weir's cast settles their values for every reader.
 */
final class OutdatedFiles {
  /** A rewrite holds up a checkpoint. More than this is left to the table's usual compaction. */
  private static final long MAX_BYTES = 256 << 20;

  private OutdatedFiles() {}

  /** The committed ones; absent if there can be none, or if too much would have to be written. */
  static Optional<List<ManifestEntry>> toRewrite(FileStoreTable table, Set<Long> outdatedSchemas) {
    if (outdatedSchemas.isEmpty()) {
      return Optional.empty();
    }
    List<ManifestEntry> files = new ArrayList<>();
    long bytes = 0;
    for (Iterator<ManifestEntry> all = table.newSnapshotReader().readFileIterator();
        all.hasNext() && bytes <= MAX_BYTES; ) {
      ManifestEntry entry = all.next();
      boolean outdated = outdatedSchemas.contains(entry.file().schemaId());
      if (outdated) {
        files.add(entry);
      }
      // A bucket is rewritten as a whole.
      if (outdated || table.bucketMode() != BucketMode.BUCKET_UNAWARE) {
        bytes += entry.file().fileSize();
      }
    }
    return bytes <= MAX_BYTES ? Optional.of(files) : Optional.empty();
  }
}
