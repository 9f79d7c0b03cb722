package dev.weir.pipeline.run;

import dev.weir.home.Claim;
import dev.weir.home.WeirHome;
import dev.weir.pipeline.feed.Entry;
import dev.weir.pipeline.feed.FeedClient;
import dev.weir.pipeline.fit.Rehearsal;
import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.plan.Stores;
import dev.weir.pipeline.status.Preview;
import dev.weir.pipeline.target.Store;
import dev.weir.problem.Cancellation;
import dev.weir.problem.Notices;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.runtime.minicluster.MiniCluster;

/** The pipelines of one process, and the saved ones of its home. Any thread may call. */
public final class Pipelines implements AutoCloseable {
  private final WeirHome home;
  private final Supplier<CompletableFuture<MiniCluster>> cluster;
  private final List<PipelineRun> runs = new CopyOnWriteArrayList<>();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  public Pipelines(WeirHome home, Supplier<CompletableFuture<MiniCluster>> cluster) {
    this.home = home;
    this.cluster = cluster;
  }

  /** What the pipeline would do with a sample. Writes nothing, and starts no job. */
  public Preview dryRun(Pipeline pipeline, Cancellation cancellation) {
    try (FeedClient client = pipeline.feed().connect();
        Stores stores = new Stores(pipeline)) {
      List<Entry> sample = client.sample();
      cancellation.throwIfCancelled();
      var decoder = Rehearsal.teach(pipeline.format().sampling(), sample);
      Rehearsal.checkNames(pipeline, decoder);
      return new Rehearsal(pipeline, decoder, stores.all(), Set.of(), new StartOptions(true, false))
          .play(sample);
    }
  }

  /**
   * Checks the pipeline, creates its first tables and submits its job, which resumes from saved
   * state if there is any. The cancellation covers only these steps.
   *
   * @throws dev.weir.pipeline.plan.RefusedException if starting could lose or double rows
   */
  public PipelineRun start(
      Pipeline pipeline,
      StartOptions options,
      Consumer<String> notices,
      Cancellation cancellation) {
    CompletableFuture<MiniCluster> starting = cluster.get();
    try (Notices unused = Notices.to(notices);
        FeedClient client = pipeline.feed().connect();
        Stores opened = new Stores(pipeline)) {
      List<Store> stores = opened.all();
      Identity identity =
          new Identity(
              pipeline,
              client.identity(),
              client.streams(),
              stores.stream().map(Store::identity).toList());
      if (identity.streams().isEmpty()) {
        notices.accept("Nothing matches `" + pipeline.feed().selection() + "` yet.");
      }
      Recall recall = new Recall(home, identity, options);
      try (Claim unusedTurn = awaitTurn(cancellation)) {
        recall.search(stores);
        Launch launch = Launch.prepare(identity, client, stores, recall, options, cancellation);
        return begin(new PipelineRun(launch, starting, recall));
      } catch (RuntimeException | Error e) {
        recall.close();
        throw e;
      }
    }
  }

  /** Starts take turns, so that the second of two alike finds the state of the first. */
  private Claim awaitTurn(Cancellation cancellation) {
    while (true) {
      cancellation.throwIfCancelled();
      Optional<Claim> turn =
          Claim.tryFor(home.dir().resolve(PipelineFolder.ROOT).resolve("starting"));
      if (turn.isPresent()) {
        return turn.get();
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  private PipelineRun begin(PipelineRun run) {
    runs.removeIf(earlier -> earlier.id().equals(run.id()));
    runs.add(run);
    var unusedNotified = run.ended().thenRun(this::changed);
    run.begin();
    changed();
    return run;
  }

  /** This process's latest run of each pipeline, ended or not. */
  public List<PipelineRun> runs() {
    return List.copyOf(runs);
  }

  /** Reads the disk. Includes pipelines that run now, here or in another process. */
  public List<SavedPipeline> saved() {
    return saved(home);
  }

  static List<SavedPipeline> saved(WeirHome home) {
    return PipelineFolder.all(home).stream().flatMap(folder -> folder.read().stream()).toList();
  }

  /** Deletes a stopped pipeline's saved state. Its tables stay. */
  public void forget(String id) {
    PipelineFolder folder = new PipelineFolder(home, id);
    folder
        .read()
        .ifPresent(
            saved -> {
              try (Claim unused = folder.claim(saved.name())) {
                folder.forget();
              }
            });
    runs.removeIf(run -> run.id().equals(id));
    changed();
  }

  /** The listener hears, on any thread, when a run begins or ends or state is forgotten. */
  public void onChange(Runnable listener) {
    listeners.add(listener);
  }

  private void changed() {
    listeners.forEach(Runnable::run);
  }

  /** Stops every run cleanly, and waits for that. */
  @Override
  public void close() {
    runs.forEach(PipelineRun::stop);
    runs.forEach(run -> run.ended().join());
  }
}
