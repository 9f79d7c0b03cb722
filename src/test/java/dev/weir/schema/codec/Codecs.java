package dev.weir.schema.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.problem.ProblemException;
import dev.weir.schema.Message;
import dev.weir.schema.json.JsonOutput;
import dev.weir.schema.json.JsonTape;
import dev.weir.testing.TestSql;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** What the tests of every codec do. */
final class Codecs {
  private Codecs() {}

  /** With ' for ". */
  static String read(Codec codec, byte[] payload) {
    return new String(text(codec, payload, true), UTF_8).replace('"', '\'');
  }

  static byte[] text(Codec codec, byte[] payload, boolean wanted) {
    return Message.bytes(
        codec.reader(field -> wanted, new JsonOutput()).apply(ByteBuffer.wrap(payload)));
  }

  static byte[] write(Codec codec, String json) {
    return codec.write(TestSql.json(json));
  }

  /** A damaged payload is refused or is JSON, and which does not depend on the fields wanted. */
  static void checkDamaged(Codec codec, byte[] sound, Random random) {
    byte[] payload =
        Arrays.copyOf(
            sound, random.nextInt(4) == 0 ? random.nextInt(sound.length + 3) : sound.length);
    for (int i = random.nextInt(3); i > 0 && payload.length > 0; i--) {
      payload[random.nextInt(payload.length)] = (byte) random.nextInt();
    }
    assertThat(verdict(codec, payload, false))
        .isEqualTo(verdict(codec, payload, true))
        .isNotEqualTo("false");
  }

  private static String verdict(Codec codec, byte[] payload, boolean wanted) {
    try {
      return String.valueOf(new JsonTape().parse(ByteBuffer.wrap(text(codec, payload, wanted))));
    } catch (ProblemException e) {
      return e.getMessage();
    }
  }
}
