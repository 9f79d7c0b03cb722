package dev.weir.cli;

import com.sun.jna.Function;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import dev.weir.problem.ProblemException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** Tells when standard output's reader has had enough, as {@code head} does. That is no error. */
final class Pipe {
  private static final int STANDARD_OUTPUT = 1;

  private Pipe() {}

  /** Java gives only the system's wording: "Broken pipe", or "The pipe is being closed". */
  static void failUnlessClosed(IOException e) {
    if (!String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
      throw new ProblemException("Cannot write the result: " + e.getMessage(), e);
    }
  }

  /** Without this, a live query on a quiet topic would learn of it only with its next row. */
  static boolean isClosed(OutputStream standardOutput) {
    if (!Platform.isLinux() || !(standardOutput instanceof FileOutputStream)) {
      return false;
    }
    // A struct pollfd that asks for no events, so that only an error or a hang-up is reported.
    int[] request = {STANDARD_OUTPUT, 0};
    return Function.getFunction(Platform.C_LIBRARY_NAME, "poll")
            .invokeInt(new Object[] {request, new NativeLong(1), 0})
        > 0;
  }
}
