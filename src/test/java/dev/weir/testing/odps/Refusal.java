package dev.weir.testing.odps;

/** An error reply, in REST's form or in Tunnel's. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;
  final String code;

  Refusal(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  static <T> T unlessNull(T found, String code, String what) {
    if (found == null) {
      throw new Refusal(404, code, "ODPS-0130131: Not found - " + what);
    }
    return found;
  }
}
