package dev.weir.testing.odps;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A MaxCompute type as the stand-in understands it, parsed without the SDK. */
record WireType(String name, List<WireType> parts) {
  static WireType parse(String text) {
    String type = text.strip().toLowerCase(Locale.ROOT);
    int open = type.indexOf('<');
    if (open < 0) {
      return new WireType(type.replaceFirst("\\(.*", ""), List.of());
    }
    String name = type.substring(0, open);
    return new WireType(
        name,
        split(type.substring(open + 1, type.length() - 1)).stream()
            .map(
                part -> parse(name.equals("struct") ? part.substring(part.indexOf(':') + 1) : part))
            .toList());
  }

  /** At the commas that are outside brackets and quotes. */
  static List<String> split(String list) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    char quote = 0;
    for (int i = 0; i < list.length(); i++) {
      char c = list.charAt(i);
      if (quote != 0) {
        i += c == '\\' && quote == '\'' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (c == '\'' || c == '`') {
        quote = c;
      } else if (c == ',' && depth == 0) {
        parts.add(list.substring(start, i).strip());
        start = i + 1;
      } else {
        depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
      }
    }
    parts.add(list.substring(start).strip());
    return parts;
  }

  int wireType() {
    return switch (name) {
      case "tinyint", "smallint", "int", "bigint", "date", "datetime", "boolean" -> 0;
      case "double" -> 1;
      case "float" -> 5;
      default -> 2;
    };
  }
}
