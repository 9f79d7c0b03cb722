package dev.weir.ui.explorer;

import dev.weir.catalog.Outgoing;
import dev.weir.catalog.TopicHandle;
import dev.weir.catalog.messages.Messages;
import dev.weir.catalog.messages.StoredMessage;
import dev.weir.connection.Connection;
import dev.weir.connector.kafka.Topic;
import dev.weir.connector.kafka.client.TopicInfo;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.schema.Position;
import dev.weir.ui.explorer.PartModel.Mode;
import dev.weir.ui.support.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** A message while it is written, until it has been sent. */
final class SendModel {
  static final int BY_KEY = -1;

  /** One header. A text field drops control characters, so a name left alone keeps its own. */
  record HeaderLine(String storedName, StringProperty name, PartModel value) {
    private static HeaderLine of(String name, StoredMessage.@Nullable Part value) {
      return new HeaderLine(
          name,
          new SimpleStringProperty(typable(name)),
          new PartModel(Words.get("send.part.header"), false, value, PartStyle.TEXT));
    }

    private static String typable(String name) {
      return name.replaceAll("\\p{Cntrl}", "");
    }

    private Supplier<Header> snapshot() {
      String entered = name.get().equals(typable(storedName)) ? storedName : name.get();
      Supplier<byte @Nullable []> bytes = value.snapshot();
      return () -> new RecordHeader(entered, bytes.get());
    }
  }

  final Connection connection;
  final TopicInfo topic;
  final PartModel key;
  final PartModel value;
  final ObservableList<HeaderLine> headers = FXCollections.observableArrayList();
  final ObjectProperty<Integer> partition = new SimpleObjectProperty<>(BY_KEY);
  final StringProperty problem = new SimpleStringProperty("");
  final BooleanProperty busy = new SimpleBooleanProperty();
  final @Nullable Position original;

  private final TopicHandle handle;
  private final Background background;

  /** Blocks while it reads the topic, and the message to start from if there is one. */
  SendModel(
      TopicHandle handle,
      @Nullable Position original,
      Background background,
      Cancellation cancellation) {
    this.handle = handle;
    this.original = original;
    this.background = background;
    connection = handle.connection();
    connection.requireWritable();
    Topic now = handle.now();
    topic = now.info();
    StoredMessage stored = original == null ? null : Messages.at(now, original, cancellation);
    key = part(now, true, stored == null ? null : stored.key());
    value = part(now, false, stored == null ? null : stored.value());
    if (stored == null) {
      value.choose(value.style.json() ? Mode.JSON : Mode.TEXT);
    } else {
      stored.headers().forEach(header -> headers.add(HeaderLine.of(header.name(), header.value())));
    }
  }

  private static PartModel part(Topic topic, boolean isKey, StoredMessage.@Nullable Part stored) {
    return new PartModel(
        Words.get(isKey ? "send.part.key" : "send.part.value"),
        !isKey,
        stored,
        PartStyle.of(topic, isKey, stored));
  }

  void addHeader() {
    HeaderLine line = HeaderLine.of("", null);
    line.value().choose(Mode.TEXT);
    headers.add(line);
  }

  void choose(PartModel part, Mode mode) {
    try {
      part.choose(mode);
      problem.set("");
    } catch (ProblemException refused) {
      problem.set(refused.getMessage());
    }
  }

  /** Checks and encodes what is entered. Nothing is sent. */
  void prepare(Consumer<Outgoing> ready) {
    if (headers.stream().anyMatch(line -> line.name().get().isEmpty() && line.value().isNew())) {
      problem.set(Words.get("send.noname"));
      return;
    }
    Integer chosen = partition.get() == BY_KEY ? null : partition.get();
    Supplier<byte @Nullable []> keyBytes = key.snapshot();
    Supplier<byte @Nullable []> valueBytes = value.snapshot();
    List<Supplier<Header>> lines = headers.stream().map(HeaderLine::snapshot).toList();
    work(
        () ->
            new Outgoing(
                handle,
                chosen,
                keyBytes.get(),
                valueBytes.get(),
                lines.stream().map(Supplier::get).toList()),
        ready);
  }

  void send(Outgoing message, Consumer<Position> sent) {
    work(message::send, sent);
  }

  private <T> void work(Supplier<T> step, Consumer<T> done) {
    problem.set("");
    busy.set(true);
    background.run(
        cancellation -> step.get(),
        result -> {
          busy.set(false);
          done.accept(result);
        },
        failure -> {
          busy.set(false);
          problem.set(failure.getMessage());
        });
  }

  /** What the user is asked to agree to, besides where it goes. */
  String summary(Outgoing message) {
    ProducerRecord<byte[], byte[]> record = message.record();
    Integer target = record.partition();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.join(
            " · ",
            size("send.key", record.key()),
            size("send.value", record.value()),
            Words.count("send.headers", record.headers().toArray().length),
            target == null ? Words.get("send.anywhere") : Words.get("partition.one", target)));
    if (record.value() == null) {
      lines.add(Words.get("detail.tombstone.hint"));
    }
    if (original != null && target != null && target != original.partition()) {
      lines.add(Words.get("send.moved", original.partition()));
    }
    return String.join("\n", lines);
  }

  private static String size(String key, byte @Nullable [] bytes) {
    if (bytes == null) {
      return Words.get(key + ".null");
    }
    return bytes.length == 0 ? Words.get(key + ".empty") : Words.count(key, bytes.length);
  }
}
