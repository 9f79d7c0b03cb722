package dev.weir.queries;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
  private static final String JAAS = "CREATE CATALOG k WITH ('properties.sasl.jaas.config' = ";

  @Test
  void aJaasLineWithSingleQuotesInsideIsMaskedWhole() {
    for (String fields :
        List.of(
            "username='bob' password='hunter2'",
            "password='#hunter2;x' username='bob'",
            "username='bob' password=hunter2",
            "\n  username='bob'\n  password = 'hunter2'")) {
      assertThat(SecretMask.apply(JAAS + "'M required " + fields + ";', 'a' = 'b'); SELECT 1"))
          .isEqualTo(JAAS + "'******', 'a' = 'b'); SELECT 1");
    }
    assertThat(SecretMask.apply(JAAS + "'M required username='bob' password='hun\nSELECT 1"))
        .isEqualTo(JAAS + "'******'\nSELECT 1");
  }

  @Test
  void anUnquotedKeyIsAnOptionOnlyInAListOfOptions() {
    assertThat(
            SecretMask.apply("CREATE TABLE t (n INT) WITH (password='hunter2',token = 'hunter2')"))
        .doesNotContain("hunter2");
    String query = "SELECT IF(token='a',token='b', false) FROM t WHERE (password='c')";
    assertThat(SecretMask.apply(query)).isEqualTo(query);
  }

  @Test
  void pastedSettingsAreMasked() {
    for (String pasted :
        List.of(
            "ssl.key.password=hunter2",
            "acks=all\r\nssl.key.password = x; hunter2\r\nlinger.ms=5",
            "ssl.endpoint.identification.algorithm=\nssl.key.password=hunter2",
            "ssl.keystore.password=hunter2*\nssl.key.password=hunter2",
            "# don't share\nssl.key.password=hunter2",
            "SELECT 1;\n-- ssl.key.password=hunter2",
            "#ssl.key.password=hunter2",
            "password=\"hunter2\"",
            "-- M required username=\"bob\" password=\"a\\\" hunter2\";",
            "M required username='bob' password='hunter2';",
            "sasl.jaas.config=M required \\\n  username=\"bob\" \\\n  password=\"hunter2\";")) {
      String masked = SecretMask.apply(pasted + "\nSELECT 2");
      assertThat(masked).doesNotContain("hunter2").endsWith("\nSELECT 2");
      assertThat(SecretMask.apply(masked)).isEqualTo(masked);
    }
  }

  @Test
  void ordinarySqlAndReferencesStay() {
    for (String sql :
        List.of(
            "SELECT * FROM t WHERE value_token = 'abc' AND password='x' OR pwd=5",
            "SELECT * FROM t WHERE -- a note\n  value_token='abc'\n  -- AND token=1",
            "SELECT * FROM a JOIN b ON\n  a.password=b.hash",
            "-- ON\n--   a.password=b.password AND\n--   token='abc'",
            "a.password = b.password",
            "SELECT /*+ h */ token = 1,\n  secret=2, CASE WHEN pwd='' THEN 1 END, a || token = b",
            "SELECT * FROM t WHERE line LIKE '% password=\"%' OR url = 'x?a=1 token=2'",
            "ssl.key.password=${env:KEY} \npassword=\"${env:KEY}\"\nssl.keystore.password=\nx")) {
      assertThat(SecretMask.apply(sql)).isEqualTo(sql);
    }
  }
}
