package dev.weir.ui.explorer;

import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Names the partitions in a box whose first choice, a negative number, is none in particular. */
final class PartitionNames extends StringConverter<Integer> {
  private final String noneKey;

  PartitionNames(String noneKey) {
    this.noneKey = noneKey;
  }

  @Override
  public String toString(@Nullable Integer number) {
    return number == null || number < 0 ? Words.get(noneKey) : Words.get("partition.one", number);
  }

  @Override
  public Integer fromString(String text) {
    throw new UnsupportedOperationException("The box is not editable");
  }
}
