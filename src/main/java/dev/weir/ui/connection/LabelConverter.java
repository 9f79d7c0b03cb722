package dev.weir.ui.connection;

import java.util.function.Function;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Labels the items of a combo box that cannot be typed in. */
final class LabelConverter<T> extends StringConverter<T> {
  private final Function<T, String> label;

  LabelConverter(Function<T, String> label) {
    this.label = label;
  }

  @Override
  public String toString(@Nullable T item) {
    return item == null ? "" : label.apply(item);
  }

  @Override
  public T fromString(String text) {
    throw new UnsupportedOperationException();
  }
}
