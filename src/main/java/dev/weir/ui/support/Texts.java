package dev.weir.ui.support;

import java.util.ResourceBundle;

/** The text of one package: the file {@code messages.properties} beside its classes. */
public final class Texts {
  static final Texts SUPPORT = of(Texts.class);

  private final ResourceBundle bundle;

  private Texts(ResourceBundle bundle) {
    this.bundle = bundle;
  }

  public static Texts of(Class<?> inPackage) {
    return new Texts(ResourceBundle.getBundle(inPackage.getPackageName() + ".messages"));
  }

  /** With arguments, the text is a format as for {@link String#format}. */
  public String get(String key, Object... arguments) {
    String text = bundle.getString(key);
    return arguments.length == 0 ? text : text.formatted(arguments);
  }

  /** Formats a number with the text of {@code key.one} or {@code key.other}. */
  public String count(String key, long number) {
    return get(key + (number == 1 ? ".one" : ".other"), number);
  }

  ResourceBundle bundle() {
    return bundle;
  }
}
