package dev.weir.planner;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.planner.utils.TimestampStringUtils;

/**
 * Reads text that is compared with a number or a time. Flink would cut '98.5' to fit an integer,
 * and knows neither the T nor the offsets that messages have and that Weir prints.
 */
record QuotedValues(RexBuilder rex) {
  RexNode beside(RexNode other, RexNode node) {
    if (!(RexUtil.removeCast(node) instanceof RexLiteral literal)
        || literal.isNull()
        || !SqlTypeUtil.isCharacter(literal.getType())) {
      return node;
    }
    String text = String.valueOf(literal.getValueAs(String.class)).strip();
    RelDataType wanted = other.getType();
    try {
      if (wanted.getSqlTypeName().getFamily() == SqlTypeFamily.TIMESTAMP) {
        return time(text);
      } else if (node.isA(SqlKind.CAST) && SqlTypeUtil.isExactNumeric(node.getType())) {
        BigDecimal number = new BigDecimal(text);
        boolean cut = number.stripTrailingZeros().scale() > node.getType().getScale();
        return cut ? rex.makeExactLiteral(number) : node;
      }
    } catch (DateTimeParseException | NumberFormatException leftToFlink) {
      // It reads some other spellings, and reports the rest.
    }
    return node;
  }

  private RexNode time(String text) {
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text.replaceFirst(" ", "T"), OffsetDateTime::from, LocalDateTime::from);
    LocalDateTime fields =
        time instanceof OffsetDateTime instant
            ? instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
            : (LocalDateTime) time;
    int precision = fields.equals(fields.truncatedTo(ChronoUnit.MILLIS)) ? 3 : 9;
    var spelled = TimestampStringUtils.fromLocalDateTime(fields);
    return time instanceof OffsetDateTime
        ? rex.makeTimestampWithLocalTimeZoneLiteral(spelled, precision)
        : rex.makeTimestampLiteral(spelled, precision);
  }
}
