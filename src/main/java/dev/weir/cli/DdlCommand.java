package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.catalog.TableName;
import dev.weir.ddl.DdlTarget;
import dev.weir.problem.Notices;
import dev.weir.workspace.Workspace;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "ddl",
    description = "Prints the DDL of a table, with placeholders for secrets.",
    footer = {
      "",
      "Examples:",
      "  weir ddl demo.kafka.orders",
      "  weir ddl demo.kafka.orders --target pipeline > orders.yaml",
      "  weir ddl demo.kafka.shop.inventory.products --with-view",
      "  weir ddl '`eu.prod`.kafka.payments'"
    })
final class DdlCommand implements Runnable {
  @ParentCommand private WeirCommand weir;

  @SuppressWarnings("NullAway.Init") // Picocli requires and sets it.
  @Parameters(
      paramLabel = "CATALOG.DB.TABLE",
      converter = TableNameConverter.class,
      description = "TABLE may hold dots. Put a CATALOG or DB that does in backticks.")
  private TableName table;

  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description =
          "What will run it: flink (the default), with its stock connectors; paimon; maxcompute; or pipeline,"
              + " for a YAML file that lands a topic in a lake.")
  private DdlTarget target = DdlTarget.FLINK;

  @Option(names = "--with-view", description = "Add a view that has Weir's column names.")
  private boolean withView;

  @Override
  public void run() {
    try (Workspace workspace = weir.openInTerminal();
        Notices remarks = Notices.to(weir.terminal::notice)) {
      String ddl = workspace.ddl(table, target, withView);
      weir.terminal.out().write((ddl.stripTrailing() + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      Pipe.failUnlessClosed(e);
    }
  }
}
