package dev.weir.ddl;

import dev.weir.connection.Secrets;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** Writes lines of YAML in which users' text stays text. */
final class YamlText {
  private static final Pattern PLAIN = Pattern.compile("[\\w/](?:[\\w./:,@+-]*[\\w./])?");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private final StringBuilder text = new StringBuilder();

  /** Our own text, as it is. */
  YamlText line(String line) {
    text.append(line).append('\n');
    return this;
  }

  YamlText comment(String indent, String remark) {
    return line(indent + "# " + UNPRINTABLE.matcher(remark).replaceAll(" "));
  }

  /** A secret that is not yet a reference becomes one to a variable. */
  YamlText entry(String indent, String key, String value) {
    String variable = key.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    String shown = Secrets.revealsSecret(key, value) ? "${env:" + variable + "}" : value;
    return line(indent + scalar(key) + ": " + scalar(shown));
  }

  private static String scalar(String value) {
    if (PLAIN.matcher(value).matches()) {
      return value;
    }
    return UNPRINTABLE.matcher(value).find()
        ? '"' + StringEscapeUtils.escapeJava(value).replace("\u007f", "\\x7f") + '"'
        : "'" + value.replace("'", "''") + "'";
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
