package dev.weir.engine;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * Runs the jobs of a CALL, such as Paimon's compaction, as jobs of its statement. Flink gives a
 * procedure the thread's own environment, which would start a second cluster and leave it running.
 */
final class ProcedureJobs extends StreamExecutionEnvironment {
  private ProcedureJobs(Jobs jobs, Configuration settings, ClassLoader loader) {
    super(jobs, settings, loader);
  }

  static void during(Runnable call, Jobs jobs, ClassLoader loader) {
    initializeContextEnvironment(settings -> new ProcedureJobs(jobs, settings, loader));
    try {
      call.run();
    } finally {
      resetContextEnvironment();
    }
  }
}
