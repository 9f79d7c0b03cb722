package dev.weir.cli;

import dev.weir.pipeline.plan.Pipeline;
import dev.weir.pipeline.plan.RefusedException;
import dev.weir.pipeline.plan.StartOptions;
import dev.weir.pipeline.run.PipelineRun;
import dev.weir.pipeline.yaml.PipelineYaml;
import dev.weir.problem.Notices;
import dev.weir.problem.ProblemException;
import dev.weir.workspace.Workspace;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "ingest",
    description = {
      "Runs a pipeline that lands Kafka topics or SLS logs in a Paimon lake.",
      "Ctrl-C stops it. Run again, it resumes with no row lost or doubled."
    },
    footer = {
      "",
      "Examples:",
      "  weir ddl prod.kafka.orders --target pipeline > orders.yaml",
      "  weir ingest orders.yaml --dry-run",
      "  weir ingest orders.yaml"
    })
final class IngestCommand implements Runnable {
  @ParentCommand private WeirCommand weir;

  @Parameters(paramLabel = "FILE", description = "The pipeline, in Flink CDC's YAML.")
  private Path file = Path.of("");

  @Option(
      names = "--dry-run",
      description = "Write nothing; show the tables, first rows and rejects of a sample.")
  private boolean dryRun;

  @Option(
      names = "--append",
      description = "Add to tables that have no key and hold rows this pipeline did not write.")
  private boolean append;

  @Option(names = "--restart", description = "Forget the saved state, and start afresh.")
  private boolean restart;

  @Override
  public void run() {
    try (Workspace workspace = weir.openInTerminal()) {
      Pipeline pipeline;
      try (var unused = Notices.to(weir.terminal::notice)) {
        pipeline = PipelineYaml.read(file, workspace.secrets());
      }
      if (dryRun) {
        PreviewPrinter.print(
            workspace.pipelines().dryRun(pipeline, weir.cancellation),
            pipeline,
            weir.terminal.out());
        return;
      }
      PipelineRun run =
          workspace
              .pipelines()
              .start(
                  pipeline,
                  new StartOptions(append, restart),
                  weir.terminal::notice,
                  weir.cancellation);
      weir.cancellation.onCancel(run::stop);
      new RunPrinter(weir.terminal, run).follow();
    } catch (RefusedException e) {
      throw new ProblemException(
          e.getMessage()
              + (e.remedy().restart() && !restart
                  ? " Undo the change, or give --restart to forget that state and start afresh."
                  : " To add to it regardless, give --append."),
          e);
    }
  }
}
