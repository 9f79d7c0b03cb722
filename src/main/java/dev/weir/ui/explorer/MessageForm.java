package dev.weir.ui.explorer;

import dev.weir.catalog.messages.MessageQuery;
import dev.weir.catalog.messages.Search;
import dev.weir.catalog.messages.Times;
import dev.weir.problem.ProblemException;
import java.time.ZoneId;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.math.NumberUtils;

/** What the user has set in the Messages pane's bar. */
final class MessageForm {
  static final int ALL_PARTITIONS = -1;

  /** Where a listing begins. */
  enum Start {
    NEWEST,
    OLDEST,
    OFFSET,
    TIME
  }

  final ObjectProperty<Start> start = new SimpleObjectProperty<>(Start.NEWEST);
  final ObjectProperty<Integer> partition = new SimpleObjectProperty<>(ALL_PARTITIONS);
  final StringProperty offset = new SimpleStringProperty("0");

  /** Either time may be blank, which leaves that end open. */
  final StringProperty from = new SimpleStringProperty("");

  final StringProperty until = new SimpleStringProperty("");
  final StringProperty text = new SimpleStringProperty("");
  final BooleanProperty regex = new SimpleBooleanProperty();
  final BooleanProperty matchCase = new SimpleBooleanProperty();

  Search search() {
    return new Search(text.get(), regex.get(), matchCase.get());
  }

  void setSearch(Search search) {
    text.set(search.text());
    regex.set(search.regex());
    matchCase.set(search.matchCase());
  }

  /** Refuses an offset or a time that cannot be read. */
  MessageQuery toQuery(ZoneId zone) {
    MessageQuery query =
        switch (start.get()) {
          case NEWEST -> MessageQuery.NEWEST;
          case OLDEST -> MessageQuery.OLDEST;
          case OFFSET -> MessageQuery.OLDEST.startingAt(parseOffset());
          case TIME -> between(zone);
        };
    return (partition.get() == ALL_PARTITIONS ? query : query.inPartition(partition.get()))
        .matching(search());
  }

  private long parseOffset() {
    long parsed = NumberUtils.toLong(offset.get().replaceAll("[\\s,_]", ""), -1);
    if (parsed < 0) {
      throw new ProblemException(Words.get("messages.badoffset", offset.get()));
    }
    return parsed;
  }

  private MessageQuery between(ZoneId zone) {
    long first = from.get().isBlank() ? Long.MIN_VALUE : Times.parse(from.get(), zone);
    long last = until.get().isBlank() ? Long.MAX_VALUE : Times.parseEnd(until.get(), zone);
    if (first > last) {
      throw new ProblemException(Words.get("messages.badtimes"));
    }
    return MessageQuery.OLDEST.between(first, last);
  }
}
