package dev.weir.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Checks DLF4-HMAC-SHA256 from the request as it arrived, without the client's code. */
final class DlfSignature {
  private static final Pattern AUTHORIZATION =
      Pattern.compile("DLF4-HMAC-SHA256 Credential=([^/]+)/([^,]+),Signature=(\\w+)");
  private static final List<String> SIGNED =
      List.of(
          "content-md5",
          "content-type",
          "x-dlf-content-sha256",
          "x-dlf-date",
          "x-dlf-security-token",
          "x-dlf-version");

  private DlfSignature() {}

  static boolean isValid(HttpExchange request, byte[] body, String keyId, String secret)
      throws GeneralSecurityException {
    Headers headers = request.getRequestHeaders();
    Matcher shown = AUTHORIZATION.matcher(String.valueOf(headers.getFirst("Authorization")));
    String md5 = Base64.getEncoder().encodeToString(MessageDigest.getInstance("MD5").digest(body));
    if (!shown.matches()
        || !shown.group(1).equals(keyId)
        || (body.length > 0 && !md5.equals(headers.getFirst("Content-MD5")))) {
      return false;
    }
    String query = Objects.requireNonNullElse(request.getRequestURI().getRawQuery(), "");
    StringJoiner canonical =
        new StringJoiner("\n")
            .add(request.getRequestMethod())
            .add(request.getRequestURI().getRawPath())
            .add(Stream.of(query.split("&")).sorted().collect(Collectors.joining("&")));
    SIGNED.stream()
        .filter(headers::containsKey)
        .forEach(name -> canonical.add(name + ":" + headers.getFirst(name)));
    byte[] digest =
        MessageDigest.getInstance("SHA-256")
            .digest(canonical.add("UNSIGNED-PAYLOAD").toString().getBytes(UTF_8));
    String scope = shown.group(2);
    byte[] key = ("aliyun_v4" + secret).getBytes(UTF_8);
    for (String part : scope.split("/", -1)) {
      key = hmac(key, part);
    }
    String signed =
        String.join(
            "\n",
            "DLF4-HMAC-SHA256",
            headers.getFirst("x-dlf-date"),
            scope,
            HexFormat.of().formatHex(digest));
    return HexFormat.of().formatHex(hmac(key, signed)).equals(shown.group(3));
  }

  private static byte[] hmac(byte[] key, String text) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
