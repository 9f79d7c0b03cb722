package dev.weir.connector.registry;

import dev.weir.problem.ProblemException;
import dev.weir.schema.PartEncoder;
import java.util.List;
import java.util.Objects;

/** Writes each text as the first of some registered types that it fits. */
record FramedEncoder(RegistrySettings registry, Side side, List<Frame> frames, String label)
    implements PartEncoder {
  @Override
  public byte[] encode(byte[] text) {
    ProblemException first = null;
    for (Frame frame : frames) {
      try {
        return frame.around(frame.codec(SchemaRegistry.at(registry)).write(text));
      } catch (RegistryFault e) {
        throw e.asSentence();
      } catch (ProblemException misfit) {
        first = first == null ? misfit : first;
      }
    }
    throw side.misfit(
        frames.size() == 1
            ? label
            : "any of the topic's " + frames.size() + " types, such as " + label,
        Objects.requireNonNull(first));
  }
}
