package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.demo.Demo;
import dev.weir.problem.ProblemException;
import dev.weir.workspace.Workspace;
import java.io.PrintStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = {
      "Starts a local Kafka broker with sample topics, and opens the window.",
      "The catalogs `demo` and `demo_lake` exist while it runs; their data is thrown away afterwards."
    })
final class DemoCommand implements Runnable {
  @ParentCommand private WeirCommand weir;

  @Option(names = "--no-window", description = "Print `ready`, then serve until stopped.")
  private boolean noWindow;

  @Override
  public void run() {
    try (Workspace workspace = noWindow ? weir.openInTerminal() : weir.openForWindow()) {
      weir.terminal.say("Starting a Kafka broker and filling its topics...");
      try (Demo demo = Demo.start(workspace.home(), workspace.connections(), weir.cancellation)) {
        weir.terminal.say(
            "Catalog `%s` is at %s, and `%s` is a Paimon lake. Try: weir sql -e 'SELECT * FROM %1$s.kafka.orders LIMIT 5'"
                .formatted(demo.catalog(), demo.bootstrapServers(), demo.lakeCatalog()));
        if (noWindow) {
          serve(demo);
        } else {
          weir.showWindow(workspace);
        }
      }
    }
  }

  private void serve(Demo demo) {
    weir.cancellation.onCancel(demo::close);
    new PrintStream(weir.terminal.out(), true, UTF_8).println("ready");
    demo.awaitEnd();
    if (!weir.cancellation.isCancelled()) {
      throw new ProblemException("The demo's Kafka broker has stopped.");
    }
  }
}
