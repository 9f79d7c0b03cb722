package dev.weir.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints a script that makes Tab complete commands in bash and zsh.",
    footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(weir completion)"})
final class CompletionCommand implements Runnable {
  @ParentCommand private WeirCommand weir;
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    CommandLine root = spec.root().commandLine();
    root.getSubcommands().values().forEach(command -> offerInLowerCase(command.getCommandSpec()));
    try {
      weir.terminal.out().write(AutoComplete.bash(root.getCommandName(), root).getBytes(UTF_8));
    } catch (IOException e) {
      Pipe.failUnlessClosed(e);
    }
  }

  /** Picocli would offer an enum's constants as Java spells them, not as the help does. */
  private static void offerInLowerCase(CommandSpec command) {
    for (OptionSpec option : command.options().stream().filter(o -> o.type().isEnum()).toList()) {
      var values =
          Stream.of(option.type().getEnumConstants())
              .map(constant -> constant.toString().toLowerCase(Locale.ROOT));
      command.remove(option);
      command.addOption(option.toBuilder().completionCandidates(values.toList()).build());
    }
  }
}
