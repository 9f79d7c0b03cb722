package dev.weir.cli;

import dev.weir.catalog.TableName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a name as SQL does, but takes all after the second dot as the table, to spare quoting. */
final class TableNameConverter implements ITypeConverter<TableName> {
  private static final String QUOTED = "`(?:[^`]|``)++`";
  private static final String QUALIFIER = "(" + QUOTED + "|[^.`]+)\\.";
  private static final Pattern NAME =
      Pattern.compile(QUALIFIER + QUALIFIER + "(" + QUOTED + "|[^`]+)");

  @Override
  public TableName convert(String text) {
    Matcher parts = NAME.matcher(text);
    if (!parts.matches()) {
      throw new TypeConversionException(
          "'" + text + "' is not a full name such as demo.kafka.orders");
    }
    return new TableName(unquote(parts.group(1)), unquote(parts.group(2)), unquote(parts.group(3)));
  }

  private static String unquote(String part) {
    return part.startsWith("`") ? part.substring(1, part.length() - 1).replace("``", "`") : part;
  }
}
