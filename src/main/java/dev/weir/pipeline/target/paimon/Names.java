package dev.weir.pipeline.target.paimon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.pipeline.table.TableId;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;

/** Turns names that come from data into ones that Paimon can store. */
final class Names {
  /** File systems allow 255 bytes, and a database's folder ends in ".db". */
  private static final int MAX_BYTES = 250;

  private static final int KEPT_CHARACTERS = 60;
  private static final String UNSAFE = "[^\\p{L}\\p{M}\\p{N}_.@+ -]|^[. ]|[. ]$";
  private static final Pattern UNSAFE_IN_TABLE = Pattern.compile(UNSAFE);

  /** Paimon splits a full name at its first dot. */
  private static final Pattern UNSAFE_IN_DATABASE = Pattern.compile(UNSAFE + "|\\.");

  private Names() {}

  static TableId place(TableId routed) {
    List<String> path = routed.parts().subList(0, routed.parts().size() - 1);
    String database = path.isEmpty() ? Catalog.DEFAULT_DATABASE : String.join("_", path);
    if (database.equals(Catalog.SYSTEM_DATABASE_NAME)
        || database.equals(Identifier.UNKNOWN_DATABASE)) {
      database += "_";
    }
    return TableId.of(safe(database, UNSAFE_IN_DATABASE), safe(routed.table(), UNSAFE_IN_TABLE));
  }

  static Identifier identifier(TableId placed) {
    return Identifier.create(placed.parts().get(0), placed.table());
  }

  /** A changed name ends in a hash of the original, so that different names stay different. */
  private static String safe(String name, Pattern unsafe) {
    byte[] bytes = name.getBytes(UTF_8);
    String replaced = unsafe.matcher(name).replaceAll("_");
    if (replaced.equals(name) && bytes.length > 0 && bytes.length <= MAX_BYTES) {
      return name;
    }
    int[] kept = replaced.codePoints().limit(KEPT_CHARACTERS).toArray();
    String hash = UUID.nameUUIDFromBytes(bytes).toString().substring(0, 8);
    return new String(kept, 0, kept.length) + "_" + hash;
  }
}
