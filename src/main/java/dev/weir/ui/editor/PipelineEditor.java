package dev.weir.ui.editor;

import dev.weir.pipeline.yaml.PipelineYaml;
import dev.weir.pipeline.yaml.YamlException;
import dev.weir.problem.ProblemException;
import dev.weir.queries.Draft;
import dev.weir.ui.support.Fxml;
import dev.weir.ui.support.Latest;
import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Syntax;
import dev.weir.ui.support.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javafx.beans.binding.BooleanExpression;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** The upper half of a pipeline's tab: YAML that is checked as it is typed. */
public final class PipelineEditor extends DocumentPane {
  private static final Texts TEXTS = Texts.of(PipelineEditor.class);
  private static final Duration TYPING_PAUSE = Duration.ofMillis(300);

  /**
   * What the buttons do. The first two get the text and its file, if it has one.
   *
   * @param busy whether a dry run or a start is under way
   * @param running whether the job that this tab started is
   */
  public record Commands(
      BiConsumer<String, @Nullable Path> run,
      BiConsumer<String, @Nullable Path> dryRun,
      Runnable stop,
      BooleanExpression busy,
      BooleanExpression running) {}

  private final Commands commands;
  private final Latest checking;
  private long editsAtRun;
  private int faultStart;

  @FXML private Button run;
  @FXML private Button dryRun;
  @FXML private Button stop;
  @FXML private Label valid;
  @FXML private Label fault;

  public PipelineEditor(EditorServices services, Draft draft, Commands commands) {
    super(services, services.pipelines(), draft, Syntax.YAML);
    this.commands = commands;
    checking = new Latest(services.background());
    area.setAccessibleText(TEXTS.get("pipeline"));
    Fxml.load(this, "pipeline");
    run.disableProperty().bind(commands.busy.or(commands.running));
    dryRun.disableProperty().bind(commands.busy);
    stop.disableProperty().bind(run.disableProperty().not());
    Nodes.tip(run, TEXTS.get("pipeline.run.help"));
    Nodes.tip(dryRun, TEXTS.get("dryRun.help"));
    Nodes.showWhile(fault, fault.textProperty().isNotEmpty());
    area.multiPlainChanges()
        .subscribe(
            changes -> {
              valid.setVisible(false);
              checking.after(TYPING_PAUSE, this::check);
            });
    document.closed.onCancel(checking::cancel);
    check();
  }

  @Override
  Completer completer() {
    return (text, caret) -> new KeyCompleter(PipelineYaml.keys()).complete(text, caret);
  }

  @FXML
  @Override
  public void run() {
    submit(run, commands.run);
  }

  @FXML
  public void dryRun() {
    submit(dryRun, commands.dryRun);
  }

  private void submit(Button button, BiConsumer<String, @Nullable Path> command) {
    completion.hide();
    area.requestFocus();
    if (!button.isDisabled()) {
      editsAtRun = document.edits();
      command.accept(area.getText(), file().isEmpty() ? null : Path.of(file()));
    }
  }

  @FXML
  @Override
  public void stop() {
    commands.stop.run();
  }

  /** Some faults show only with a sample, such as a column that no message has. */
  public void markFaultOfRun(ProblemException problem) {
    if (problem instanceof YamlException placed && document.edits() == editsAtRun) {
      valid.setVisible(false);
      faultStart = underline(placed.start(), placed.end());
      goToFault();
    }
  }

  private void check() {
    Supplier<String> text = document.snapshot();
    checking.run(
        cancellation -> PipelineYaml.check(text.get()),
        found -> {
          valid.setVisible(found.isEmpty());
          fault.setText(found.map(YamlException::getMessage).orElse(""));
          found.ifPresent(wrong -> faultStart = underline(wrong.start(), wrong.end()));
        },
        problem -> fault.setText(problem.getMessage()));
  }

  @FXML
  void goToFault() {
    area.moveTo(Math.min(faultStart, area.getLength()));
    area.requestFollowCaret();
    area.requestFocus();
  }
}
