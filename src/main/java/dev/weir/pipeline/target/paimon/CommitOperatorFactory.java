package dev.weir.pipeline.target.paimon;

import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.paimon.flink.sink.CommitterOperator;
import org.apache.paimon.flink.sink.MultiTableCommittable;
import org.apache.paimon.flink.sink.RestoreCommittableStateManager;
import org.apache.paimon.flink.sink.WrappedManifestCommittableSerializer;
import org.apache.paimon.manifest.WrappedManifestCommittable;

/** Paimon's committer operator, set to recover without failing the job on purpose. */
final class CommitOperatorFactory extends AbstractStreamOperatorFactory<MultiTableCommittable>
    implements OneInputStreamOperatorFactory<MultiTableCommittable, MultiTableCommittable> {
  private static final long serialVersionUID = 1;

  private final WriteSettings settings;

  CommitOperatorFactory(WriteSettings settings) {
    this.settings = settings;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
  public <T extends StreamOperator<MultiTableCommittable>> T createStreamOperator(
      StreamOperatorParameters<MultiTableCommittable> parameters) {
    Environment task = parameters.getContainingTask().getEnvironment();
    return (T)
        new CommitterOperator<MultiTableCommittable, WrappedManifestCommittable>(
            parameters,
            true,
            true,
            settings.commitUser(),
            context -> new LakeCommitter(settings, settings.lake().open(), context),
            new RestoreCommittableStateManager<>(WrappedManifestCommittableSerializer::new, false),
            null) {
          @Override
          public void initializeState(StateInitializationContext context) throws Exception {
            super.initializeState(context);
            Recovery.announce(task, settings);
          }
        };
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
    return CommitterOperator.class;
  }
}
