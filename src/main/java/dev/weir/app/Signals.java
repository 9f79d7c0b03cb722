package dev.weir.app;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntConsumer;

/**
 * Hears Ctrl-C and a plain kill before the JVM shuts down. A shutdown hook would be too late: it
 * runs beside Flink's own, which take the cluster apart while a pipeline still commits.
 */
final class Signals {
  /** By the shells' convention, a process ended by signal n exits with this plus n. */
  private static final int EXIT_BASE = 128;

  private Signals() {}

  /** The listener gets the exit code that the signal stands for, on a thread of its own. */
  static void onStopRequest(IntConsumer listener) {
    try {
      // By reflection, since javac warns of any mention of this supported class.
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      var accept =
          MethodHandles.publicLookup()
              .findVirtual(
                  IntConsumer.class, "accept", MethodType.methodType(void.class, int.class))
              .bindTo(listener);
      for (String name : new String[] {"INT", "TERM"}) {
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        int exitCode = EXIT_BASE + (int) signalType.getMethod("getNumber").invoke(signal);
        var handler =
            MethodHandles.dropArguments(
                MethodHandles.insertArguments(accept, 0, exitCode), 0, signalType);
        signalType
            .getMethod("handle", signalType, handlerType)
            .invoke(null, signal, MethodHandleProxies.asInterfaceInstance(handlerType, handler));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM lacks the module jdk.unsupported", e);
    }
  }
}
