package dev.weir.pipeline.run;

import dev.weir.home.Claim;
import dev.weir.home.StoredFile;
import dev.weir.home.WeirHome;
import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.problem.FileFaults;
import dev.weir.problem.ProblemException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.jspecify.annotations.Nullable;

/**
 * One pipeline's folder in the home: {@code pipeline.json}, {@code dirty.jsonl}, and under {@code
 * runs} a folder of checkpoints and savepoints for each run.
 */
record PipelineFolder(WeirHome home, String id) {
  static final String ROOT = "pipelines";

  private static final int VERSION = 1;
  private static final String METADATA = "_metadata";
  private static final long DISCARDED = -1;

  record Stored(@Nullable SavedPipeline pipeline) {}

  static List<PipelineFolder> all(WeirHome home) {
    return children(home.dir().resolve(ROOT)).stream()
        .map(folder -> new PipelineFolder(home, folder.getFileName().toString()))
        .toList();
  }

  static PipelineFolder fresh(WeirHome home) {
    return new PipelineFolder(home, shortId());
  }

  private static String shortId() {
    return UUID.randomUUID().toString().replace("-", "").substring(0, 12);
  }

  Optional<SavedPipeline> read() {
    return Optional.ofNullable(file().read().pipeline());
  }

  void save(SavedPipeline pipeline) {
    file().update(old -> new Stored(pipeline));
  }

  /**
   * Saves unless the check of the home's other pipelines throws; none of them changes meanwhile.
   */
  void saveChecked(SavedPipeline pipeline, Consumer<SavedPipeline> check) {
    file()
        .update(
            old -> {
              all(home).stream()
                  .filter(other -> !other.equals(this))
                  .flatMap(other -> other.read().stream())
                  .forEach(check);
              return new Stored(pipeline);
            });
  }

  /** Held for as long as the pipeline runs. */
  Claim claim(String name) {
    return Claim.tryFor(path().resolve("lock"))
        .orElseThrow(
            () ->
                new ProblemException(
                    "Pipeline `%s` is already running. A second run would double its rows."
                        .formatted(name)));
  }

  Path dirtyLog() {
    return path().resolve("dirty.jsonl");
  }

  Path newRun() {
    return home.subdirectory(ROOT + "/" + id + "/runs/" + shortId());
  }

  /** The folder of the last checkpoint or savepoint. Their numbers rise from run to run. */
  Optional<Path> newestSnapshot() {
    record Snapshot(Path metadata, long number) {}
    return metadataUnder(path().resolve("runs").toFile())
        .map(file -> new Snapshot(file, numberOf(file)))
        .filter(snapshot -> snapshot.number() != DISCARDED)
        .max(Comparator.comparingLong(Snapshot::number))
        .map(snapshot -> snapshot.metadata().getParent());
  }

  /** Flink discards old checkpoints in the background, so anything listed may be gone again. */
  private static Stream<Path> metadataUnder(File file) {
    return file.getName().equals(METADATA)
        ? Stream.of(file.toPath())
        : Stream.ofNullable(file.listFiles())
            .flatMap(Stream::of)
            .flatMap(PipelineFolder::metadataUnder);
  }

  private static long numberOf(Path metadata) {
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(metadata)))) {
      return Checkpoints.loadCheckpointMetadata(
              in, PipelineFolder.class.getClassLoader(), String.valueOf(metadata.getParent()))
          .getCheckpointId();
    } catch (NoSuchFileException e) {
      return DISCARDED;
    } catch (IOException | RuntimeException e) {
      // An older one would land again what this one has committed.
      throw new RefusedException(
          "The pipeline's checkpoint %s is damaged, so it is not known where it stopped."
              .formatted(metadata),
          new StartOptions(false, true));
    }
  }

  /** Deletes every run but the one that the next would resume. */
  void prune() {
    Optional<Path> newest = newestSnapshot();
    for (Path run : children(path().resolve("runs"))) {
      if (newest.filter(snapshot -> snapshot.startsWith(run)).isEmpty()) {
        FileUtils.deleteQuietly(run.toFile());
      }
    }
  }

  /** Rejected messages stay, since they are nowhere else once the source has deleted them. */
  void forget() {
    file().delete();
    FileUtils.deleteQuietly((Files.exists(dirtyLog()) ? path().resolve("runs") : path()).toFile());
  }

  private Path path() {
    return home.dir().resolve(ROOT).resolve(id);
  }

  private StoredFile<Stored> file() {
    return home.file(ROOT + "/" + id + "/pipeline.json", VERSION, Stored.class, new Stored(null));
  }

  private static List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> listed = Files.list(folder)) {
      return listed.filter(Files::isDirectory).sorted().toList();
    } catch (IOException e) {
      throw new ProblemException("Cannot read %s: %s.".formatted(folder, FileFaults.reason(e)), e);
    }
  }
}
