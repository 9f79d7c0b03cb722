package dev.weir.result;

/** Writes a number of bytes for people. */
public final class ByteSize {
  private ByteSize() {}

  /** Such as 3.4 GB. */
  public static String text(long bytes) {
    int unit = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
    return unit == 0
        ? bytes + " B"
        : "%.1f %cB".formatted(bytes / Math.pow(1024, unit), "KMGTPE".charAt(unit - 1));
  }
}
