package dev.weir.pipeline.yaml;

import dev.weir.connection.Secrets;
import dev.weir.problem.Redactor;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes typed secrets out of YAML. It reads the raw text, so that half-typed files and lines that
 * were commented out are covered too. Every line keeps its number.
 */
final class SecretValues {
  private static final String MASK = "'" + Redactor.MASK + "'";
  private static final Pattern SETTING =
      Pattern.compile("(?<![\\w.-])(?<!\\$\\{)(\\w[\\w.-]*+)['\"]?+\\h*+[:=]\\h*+");
  private static final Pattern LINE_START = Pattern.compile("[\\h\\uFEFF#?'\"-]*+");
  private static final Pattern QUOTED =
      Pattern.compile("'(?:[^']++|'')*+'|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"");
  private static final Pattern INLINE =
      Pattern.compile(QUOTED.pattern() + "|(?:\\$\\{[^}\\r\\n]*+}|[^,}\\r\\n])*+");
  private static final Pattern NEXT_LINE = Pattern.compile("(?:\\h*+\\R)++([\\h#]*+).++");
  private static final Pattern REST_OF_LINE = Pattern.compile("[^\\r\\n]*+");
  private static final Pattern COMMENT = Pattern.compile("(?:^|\\h)#.*+");

  private SecretValues() {}

  static String mask(String text) {
    Set<String> anchors = new HashSet<>();
    String masked = mask(text, anchors);
    return anchors.isEmpty() ? masked : mask(masked, anchors);
  }

  /** Notes the aliases that secrets are given by, and masks the values with those anchors. */
  private static String mask(String text, Set<String> anchors) {
    var masked = new StringBuilder();
    Matcher setting = SETTING.matcher(text);
    int copied = 0;
    int line = 0;
    int scanned = 0;
    for (int from = 0; setting.find(from); ) {
      for (; scanned < setting.start(); scanned++) {
        line = text.charAt(scanned) == '\n' || text.charAt(scanned) == '\r' ? scanned + 1 : line;
      }
      from = setting.end();
      int start = from;
      boolean anchored =
          anchors.stream().anyMatch(name -> text.startsWith("&" + name + " ", start));
      if (!anchored && !Secrets.isSecret(setting.group(1))) {
        continue;
      }
      boolean ownLine = end(LINE_START, text, line) >= setting.start();
      if (!isSetting(text, setting, ownLine)) {
        continue;
      }
      int end =
          ownLine
              ? blockEnd(text, start, text.substring(line, setting.start()))
              : end(INLINE, text, start);
      String value = text.substring(start, end);
      if (value.matches("\\*[\\w-]++\\s*+")) {
        anchors.add(value.substring(1).strip());
      }
      if (anchored || Secrets.revealsSecret(setting.group(1), plain(value))) {
        masked.append(text, copied, start).append(MASK).append(value.replaceAll("[^\\r\\n]", ""));
        copied = end;
      }
      from = end;
    }
    return masked.append(text, copied, text.length()).toString();
  }

  /** A filter may compare a column named token, and a comment may speak of a password. */
  private static boolean isSetting(String text, Matcher setting, boolean ownLine) {
    if (setting.group().contains("=")) {
      return setting.group(1).contains(".") && setting.group().endsWith(setting.group(1) + "=");
    }
    int before = setting.start() - 1;
    while (!ownLine && " \t'\"".indexOf(text.charAt(before)) >= 0) {
      before--;
    }
    return ownLine || text.charAt(before) == '{' || text.charAt(before) == ',';
  }

  /** The rest of the line, and the lines that are indented further or lie within its quotes. */
  private static int blockEnd(String text, int start, String keyMargin) {
    int end = end(REST_OF_LINE, text, end(QUOTED, text, start));
    Matcher next = NEXT_LINE.matcher(text);
    while (next.region(end, text.length()).lookingAt() && isContinued(next.group(1), keyMargin)) {
      end = next.end();
    }
    return end;
  }

  private static boolean isContinued(String margin, String keyMargin) {
    if (keyMargin.contains("#")) {
      return margin.contains("#") && margin.length() > keyMargin.length() + 1;
    }
    return margin.split("#", -1)[0].length() > keyMargin.length();
  }

  /** The value without what YAML puts around it, near enough to tell whether it is a reference. */
  private static String plain(String value) {
    String text = value.strip().replaceFirst("^[|>][+-]?\\s", "").strip();
    Matcher quoted = QUOTED.matcher(text);
    if (!quoted.lookingAt()) {
      return text.startsWith("#") ? text : COMMENT.matcher(text).replaceAll("").strip();
    }
    String inner = text.substring(1, quoted.end() - 1);
    String rest = COMMENT.matcher(text.substring(quoted.end())).replaceAll("").strip();
    return (text.startsWith("'") ? inner.replace("''", "'") : inner.replace("\\\"", "\"")) + rest;
  }

  private static int end(Pattern pattern, String text, int from) {
    Matcher matcher = pattern.matcher(text).region(from, text.length());
    return matcher.lookingAt() ? matcher.end() : from;
  }
}
