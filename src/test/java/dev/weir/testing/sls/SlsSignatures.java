package dev.weir.testing.sls;

import static dev.weir.testing.LoopbackHttp.hmac;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.weir.testing.LoopbackHttp.Request;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hc.core5.net.PercentCodec;

/** The Authorization header that a request must carry, in either version. */
final class SlsSignatures {
  private SlsSignatures() {}

  static String expected(Request request) {
    return request.header("authorization").startsWith("SLS4") ? v4(request) : v1(request);
  }

  private static String v1(Request request) {
    byte[] body = request.bytes();
    String query = join(request.parameters().entrySet().stream(), "=", "&");
    String text =
        String.join(
            "\n",
            request.method(),
            body.length == 0 ? "" : DigestUtils.md5Hex(body).toUpperCase(Locale.ROOT),
            request.header("content-type"),
            request.header("date"),
            join(headers(request, "x-(log|acs)-.*").entrySet().stream(), ":", "\n"),
            request.path() + (query.isEmpty() ? "" : "?" + query));
    return "LOG "
        + SlsServer.ACCESS_ID
        + ":"
        + Base64.getEncoder()
            .encodeToString(hmac("HmacSHA1", SlsServer.ACCESS_KEY.getBytes(UTF_8), text));
  }

  private static String v4(Request request) {
    Map<String, String> signed = headers(request, "x-(log|acs)-.*|host|content-type");
    String query =
        request.parameters().entrySet().stream()
            .map(
                p ->
                    p.getKey()
                        + (p.getValue().isEmpty()
                            ? ""
                            : "=" + PercentCodec.encode(p.getValue(), UTF_8)))
            .collect(joining("&"));
    String canonical =
        String.join(
            "\n",
            request.method(),
            request.path(),
            query,
            join(signed.entrySet().stream(), ":", "\n") + "\n",
            String.join(";", signed.keySet()),
            DigestUtils.sha256Hex(request.bytes()));
    String time = request.header("x-log-date");
    List<String> parts =
        List.of(time.substring(0, 8), SlsServer.REGION, "sls", "aliyun_v4_request");
    byte[] key = ("aliyun_v4" + SlsServer.ACCESS_KEY).getBytes(UTF_8);
    for (String part : parts) {
      key = hmac("HmacSHA256", key, part);
    }
    String scope = String.join("/", parts);
    String text =
        String.join("\n", "SLS4-HMAC-SHA256", time, scope, DigestUtils.sha256Hex(canonical));
    return "SLS4-HMAC-SHA256 Credential=%s/%s,Signature=%s"
        .formatted(
            SlsServer.ACCESS_ID, scope, HexFormat.of().formatHex(hmac("HmacSHA256", key, text)));
  }

  private static Map<String, String> headers(Request request, String pattern) {
    Map<String, String> chosen = new TreeMap<>(request.headers());
    chosen.keySet().removeIf(name -> !name.matches(pattern));
    return chosen;
  }

  private static String join(
      Stream<Map.Entry<String, String>> pairs, String within, String between) {
    return pairs.map(pair -> pair.getKey() + within + pair.getValue()).collect(joining(between));
  }
}
