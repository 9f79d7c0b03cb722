package dev.weir.pipeline.job;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.problem.ProblemException;
import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The form that the job's own records have in checkpoints: JSON, with a version beside it. */
record JsonState<T>(Class<T> type) implements SimpleVersionedSerializer<T> {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(T value) throws IOException {
    return JSON.writeValueAsBytes(value);
  }

  @Override
  public T deserialize(int version, byte[] serialized) throws IOException {
    if (version > getVersion()) {
      throw new ProblemException("The pipeline's state was written by a newer Weir. Update Weir.");
    }
    return JSON.readValue(serialized, type);
  }
}
