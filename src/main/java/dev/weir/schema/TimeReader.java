package dev.weir.schema;

import dev.weir.schema.json.JsonKind;
import dev.weir.schema.json.JsonTape;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Tells whether one JSON string at a time is a date, a timestamp, an instant or just text. */
final class TimeReader {
  private static final int DATE_LENGTH = "2026-01-01".length();
  private static final int TIMESTAMP_LENGTH = "2026-01-01 00:00:00".length();

  /** The longest instant, with room for every character to be written as an escape. */
  private static final int LONGEST_SPELLING = "2026-01-01T00:00:00.123456789+05:30".length() * 6;

  private static final int SECONDS_PER_DAY = 86_400;
  private static final int MAX_OFFSET_MINUTES = 18 * 60;
  private static final int NO_ZONE = Integer.MIN_VALUE;

  int traits;
  int precision;

  /** Since 1970: in UTC for an instant, and as if in UTC otherwise. */
  long epochSecond;

  int nano;

  private byte[] bytes = new byte[0];
  private int end;

  void read(JsonTape tape, int token) {
    int start = tape.start(token);
    bytes = tape.bytes();
    end = tape.end(token);
    if (tape.kind(token) == JsonKind.ESCAPED_STRING && end - start <= LONGEST_SPELLING) {
      bytes = tape.utf8(token);
      start = 0;
      end = bytes.length;
    }
    precision = 0;
    nano = 0;
    traits = parse(start);
    if (traits == 0) {
      traits = Trait.TEXT.bit();
      precision = 0;
    }
  }

  int epochDay() {
    return (int) Math.floorDiv(epochSecond, SECONDS_PER_DAY);
  }

  private int parse(int start) {
    if (end - start < DATE_LENGTH || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
      return 0;
    }
    int year = digits(start, 4, 9999);
    int month = digits(start + 5, 2, 12);
    int day = digits(start + 8, 2, 31);
    if (year < 1 || month < 1 || day < 1 || day > Month.of(month).length(Year.isLeap(year))) {
      return 0;
    }
    epochSecond = LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY;
    return end - start == DATE_LENGTH ? Trait.DATE.bit() : parseTime(start);
  }

  private int parseTime(int start) {
    if (end - start < TIMESTAMP_LENGTH || bytes[start + 13] != ':' || bytes[start + 16] != ':') {
      return 0;
    }
    byte separator = bytes[start + DATE_LENGTH];
    int hour = digits(start + 11, 2, 23);
    int minute = digits(start + 14, 2, 59);
    int second = digits(start + 17, 2, 59);
    if ((separator != ' ' && separator != 'T') || (hour | minute | second) < 0) {
      return 0;
    }
    epochSecond += hour * 3600L + minute * 60L + second;
    int spelling = (separator == 'T' ? Trait.T_BEFORE_TIME : Trait.SPACE_BEFORE_TIME).bit();
    int at = start + TIMESTAMP_LENGTH;
    if (at < end && bytes[at] == '.') {
      at++;
      for (int unit = 100_000_000; unit > 0 && digits(at, 1, 9) >= 0; unit /= 10) {
        nano += (bytes[at++] - '0') * unit;
        precision++;
      }
      if (precision == 0) {
        return 0;
      }
    }
    if (at == end) {
      return Trait.TIMESTAMP.bit() | spelling;
    } else if (at + 1 == end && bytes[at] == 'Z') {
      return Trait.INSTANT.bit() | spelling;
    }
    int offset = offsetMinutes(at);
    if (offset == NO_ZONE) {
      return 0;
    }
    epochSecond -= offset * 60L;
    return Trait.INSTANT.bit() | Trait.NUMERIC_OFFSET.bit() | spelling;
  }

  /** Reads +05, +0530 or +05:30. */
  private int offsetMinutes(int at) {
    int hours = digits(at + 1, 2, 18);
    int minutes =
        switch (end - at) {
          case 3 -> 0;
          case 5 -> digits(at + 3, 2, 59);
          case 6 -> bytes[at + 3] == ':' ? digits(at + 4, 2, 59) : -1;
          default -> -1;
        };
    int total = hours * 60 + minutes;
    if ((hours | minutes) < 0 || total > MAX_OFFSET_MINUTES) {
      return NO_ZONE;
    }
    return bytes[at] == '+' ? total : bytes[at] == '-' ? -total : NO_ZONE;
  }

  /** Negative unless there are that many digits and they are at most {@code max}. */
  private int digits(int from, int count, int max) {
    int value = 0;
    for (int at = from; at < from + count; at++) {
      if (at >= end || bytes[at] < '0' || bytes[at] > '9') {
        return -1;
      }
      value = value * 10 + (bytes[at] - '0');
    }
    return value <= max ? value : -1;
  }
}
