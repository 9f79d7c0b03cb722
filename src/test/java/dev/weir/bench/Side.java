package dev.weir.bench;

import dev.weir.home.WeirHome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A {@link Contender}'s process, with the options that bin/weir gives Java. */
final class Side implements AutoCloseable {
  record Answer(double seconds, String rows, String hash) {}

  private final Process process;
  private final PrintWriter requests;
  private final BufferedReader answers;
  boolean warm;

  Side(WeirHome home, String name, String argument) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("@bin/jvm.options", "-Xmx2g"));
    Stream.ofNullable(System.getProperty(name + ".options"))
        .flatMap(options -> Stream.of(options.split(" ")))
        .forEach(command::add);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Contender.class.getName(),
            name,
            argument));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("WEIR_HOME", home.dir().resolve(name).toString());
    process = builder.start();
    requests = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    answers = process.inputReader(StandardCharsets.UTF_8);
  }

  Answer ask(String mode, String query) throws IOException {
    requests.println(mode + " " + query);
    // A profiler, attached with -Dweir.options, may print lines of its own.
    String[] answer =
        answers
            .lines()
            .filter(line -> line.matches("\\d\\S* \\d+ \\S+"))
            .findFirst()
            .orElseThrow()
            .split(" ", 3);
    return new Answer(Double.parseDouble(answer[0]), answer[1], answer[2]);
  }

  static double median(double[] seconds) {
    return Arrays.stream(seconds).sorted().toArray()[seconds.length / 2];
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }
}
