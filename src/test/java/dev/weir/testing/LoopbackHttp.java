package dev.weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.weir.schema.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.net.WWWFormCodec;
import org.apache.hc.core5.ssl.SSLContexts;

/**
 * An HTTP server on loopback for stand-ins of cloud services. Unlike the JDK's, it keeps the case
 * of header names, can break off a reply and answers as a proxy, though only ever for itself.
 */
public final class LoopbackHttp implements AutoCloseable {
  private final ServerSocket listener;
  private final Function<Request, Reply> handler;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new ExecutorThreadFactory("loopback-http"));
  private final SSLContext tls;
  private volatile String proxyLogin;

  /** Header names are in lower case. A parameter without a value has an empty one. */
  public record Request(
      String method,
      String path,
      SortedMap<String, String> parameters,
      SortedMap<String, String> headers,
      ByteBuffer body) {
    public String header(String name) {
      return headers.getOrDefault(name, "");
    }

    public String get(String parameter) {
      return parameters.get(parameter);
    }

    public boolean has(String parameter) {
      return parameters.containsKey(parameter);
    }

    public String text() {
      return new String(bytes(), UTF_8);
    }

    public byte[] bytes() {
      return Message.bytes(body);
    }
  }

  /** An answer, and how it is sent. */
  public static final class Reply {
    private final int status;
    private final byte[] body;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private int sent;
    private boolean trickles;

    public Reply(int status, byte[] body) {
      this.status = status;
      this.body = body;
      sent = body.length;
    }

    public Reply(int status, Object text) {
      this(status, text.toString().getBytes(UTF_8));
    }

    public Reply header(String name, Object value) {
      headers.put(name, value.toString());
      return this;
    }

    /** Drops the connection halfway through the body. */
    public Reply brokenOff() {
      sent = body.length / 2;
      return this;
    }

    /** Sends a byte now and then, for as long as the client listens. */
    public static Reply endless() {
      Reply reply = new Reply(200, "");
      reply.trickles = true;
      return reply;
    }
  }

  /** With an identity it speaks HTTPS, directly and inside a proxy's tunnel. */
  public LoopbackHttp(Function<Request, Reply> handler, TestIdentity identity) {
    this.handler = handler;
    try {
      char[] password = TestIdentity.PASSWORD.toCharArray();
      tls =
          identity == null
              ? null
              : SSLContexts.custom()
                  .loadKeyMaterial(Path.of(identity.keystore("PKCS12")), password, password)
                  .build();
      listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    threads.execute(this::accept);
  }

  /** Host and port. */
  public String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  public void requireProxyLogin(String user, String password) {
    proxyLogin =
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  public static byte[] hmac(String algorithm, byte[] key, String text) {
    return new org.apache.commons.codec.digest.HmacUtils(algorithm, key).hmac(text);
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        socket.setTcpNoDelay(true);
        sockets.add(socket);
        threads.execute(() -> converse(socket));
      }
    } catch (IOException | RejectedExecutionException closed) {
      // The server was closed.
    }
  }

  private void converse(Socket socket) {
    try (socket) {
      byte[] first = tls == null ? new byte[0] : socket.getInputStream().readNBytes(1);
      // A handshake begins with 22; anything else is CONNECT, whose first letter can be spared.
      serve(
          first.length == 1 && first[0] == 22 ? secure(socket, first) : socket,
          first.length == 1 && first[0] != 22);
    } catch (IOException | HttpException | InterruptedException gone) {
      // The client left, or the server was closed.
    } finally {
      sockets.remove(socket);
    }
  }

  private Socket secure(Socket socket, byte[] consumed) throws IOException {
    return tls.getSocketFactory().createSocket(socket, new ByteArrayInputStream(consumed), true);
  }

  private void serve(Socket socket, boolean tunnel)
      throws IOException, HttpException, InterruptedException {
    DefaultBHttpServerConnection connection =
        new DefaultBHttpServerConnection("http", Http1Config.DEFAULT);
    connection.bind(socket);
    for (ClassicHttpRequest raw; (raw = connection.receiveRequestHeader()) != null; ) {
      connection.receiveRequestEntity(raw);
      Request request = parse(raw);
      if (proxyLogin != null
          && tunnel == (tls != null)
          && !proxyLogin.equals(request.header("proxy-authorization"))) {
        send(new Reply(407, "").header("Proxy-Authenticate", "Basic realm=\"proxy\""), socket);
      } else if (tunnel) {
        send(new Reply(200, ""), socket);
        serve(secure(socket, new byte[0]), false);
        return;
      } else if (!send(handler.apply(request), socket)) {
        return;
      }
    }
  }

  private static Request parse(ClassicHttpRequest raw) throws IOException {
    SortedMap<String, String> headers = new TreeMap<>();
    for (Header header : raw.getHeaders()) {
      headers.put(header.getName().toLowerCase(Locale.ROOT), header.getValue());
    }
    String[] target = String.valueOf(raw.getPath()).split("\\?", 2);
    SortedMap<String, String> parameters = new TreeMap<>();
    for (NameValuePair pair : WWWFormCodec.parse(target.length > 1 ? target[1] : "", UTF_8)) {
      parameters.put(pair.getName(), requireNonNullElse(pair.getValue(), ""));
    }
    byte[] body = raw.getEntity() == null ? new byte[0] : EntityUtils.toByteArray(raw.getEntity());
    return new Request(
        raw.getMethod(),
        URLDecoder.decode(target[0], UTF_8),
        parameters,
        headers,
        ByteBuffer.wrap(body));
  }

  /** Returns whether the connection is still usable. */
  private static boolean send(Reply reply, Socket socket) throws IOException, InterruptedException {
    StringBuilder head = new StringBuilder("HTTP/1.1 " + reply.status + " Status\r\n");
    reply
        .header("Content-Length", reply.trickles ? 1_000_000 : reply.body.length)
        .headers
        .forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
    OutputStream out = socket.getOutputStream();
    out.write(head.append("\r\n").toString().getBytes(UTF_8));
    out.write(reply.body, 0, reply.sent);
    while (reply.trickles) {
      out.write(' ');
      Thread.sleep(20);
    }
    return reply.sent == reply.body.length;
  }

  @Override
  public void close() {
    IOUtils.closeAllQuietly(listener);
    IOUtils.closeAllQuietly(sockets.toArray(Socket[]::new));
    threads.shutdownNow();
  }
}
