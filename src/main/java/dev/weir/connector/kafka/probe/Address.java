package dev.weir.connector.kafka.probe;

import dev.weir.problem.ProblemException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.utils.Utils;

/** A broker's address, and what a bare socket can tell about it. */
public record Address(String host, int port) {
  private static final int CORRELATION_ID = 0x57656972;
  private static final int TLS_ALERT = 0x1503;

  /** What is found to listen at an address. */
  enum Listener {
    PLAIN_KAFKA,
    TLS,
    OTHER
  }

  /** Reads {@code bootstrap.servers}. */
  public static List<Address> parseAll(String servers) {
    List<Address> addresses =
        Arrays.stream(servers.split(",", -1))
            .map(String::strip)
            .filter(s -> !s.isEmpty())
            .map(Address::parse)
            .toList();
    return addresses.isEmpty() ? List.of(parse(servers)) : addresses;
  }

  private static Address parse(String text) {
    String host = Utils.getHost(text);
    if (host == null
        || host.isEmpty()
        || !text.matches(".*:\\d{1,5}")
        || Utils.getPort(text) > 0xffff) {
      throw new ProblemException(
          "'"
              + text
              + "' is not a broker's address. Write host:port, such as localhost:9092, with commas between several.");
    }
    return new Address(host, Utils.getPort(text));
  }

  /** Sends the one request that every broker answers before sign-in, and looks at the reply. */
  Listener identify(Duration timeout) {
    ByteBuffer request = ByteBuffer.allocate(14).putInt(10);
    request
        .putShort(ApiKeys.API_VERSIONS.id)
        .putShort((short) 0)
        .putInt(CORRELATION_ID)
        .putShort((short) 0);
    try (Socket socket = connect(timeout)) {
      socket.setSoTimeout((int) timeout.toMillis());
      socket.getOutputStream().write(request.array());
      DataInputStream reply = new DataInputStream(socket.getInputStream());
      if (reply.readInt() >>> 16 == TLS_ALERT) {
        return Listener.TLS;
      }
      return reply.readInt() == CORRELATION_ID ? Listener.PLAIN_KAFKA : Listener.OTHER;
    } catch (IOException e) {
      return Listener.OTHER;
    }
  }

  /** Tries each of the host's addresses, as the Kafka client does. */
  Socket connect(Duration timeout) throws IOException {
    IOException failure = new UnknownHostException(host);
    InetAddress[] candidates = InetAddress.getAllByName(host);
    for (InetAddress candidate : candidates) {
      Socket socket = new Socket();
      try {
        socket.connect(
            new InetSocketAddress(candidate, port), (int) timeout.toMillis() / candidates.length);
        return socket;
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  @Override
  public String toString() {
    return Utils.formatAddress(host, port);
  }
}
