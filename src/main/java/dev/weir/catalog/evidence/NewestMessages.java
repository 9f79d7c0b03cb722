package dev.weir.catalog.evidence;

import dev.weir.schema.Message;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last messages of a stream, bounded in number and in bytes. */
final class NewestMessages {
  private final Deque<Message> messages = new ArrayDeque<>();
  private final int mostMessages;
  private final long mostBytes;
  private long bytes;

  NewestMessages(int mostMessages, long mostBytes) {
    this.mostMessages = mostMessages;
    this.mostBytes = mostBytes;
  }

  /** Keeps a copy, because a message's buffers are slices of a whole fetch. */
  void add(Message message) {
    messages.addFirst(
        new Message(
            message.partition(),
            message.offset(),
            message.timestamp(),
            copy(message.key()),
            copy(message.value())));
    bytes += sizeOf(message);
    while (messages.size() > mostMessages || (bytes > mostBytes && messages.size() > 1)) {
      bytes -= sizeOf(messages.removeLast());
    }
  }

  List<Message> newestFirst() {
    return List.copyOf(messages);
  }

  private static @Nullable ByteBuffer copy(@Nullable ByteBuffer part) {
    return part == null ? null : ByteBuffer.wrap(Message.bytes(part));
  }

  private static int sizeOf(Message message) {
    return (message.key() == null ? 0 : message.key().remaining())
        + (message.value() == null ? 0 : message.value().remaining());
  }
}
