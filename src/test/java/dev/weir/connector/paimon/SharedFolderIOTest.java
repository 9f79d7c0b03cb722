package dev.weir.connector.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedFolderIOTest {
  private final FileIO files = new SharedFolderIO();

  @Test
  void oneWriterWinsEachNameWithoutALockInTheProcess(@TempDir java.nio.file.Path folder)
      throws IOException {
    for (int round = 0; round < 200; round++) {
      Path snapshot = new Path(folder.toString(), "snapshot-" + round);
      List<String> winners =
          IntStream.range(0, 4)
              .parallel()
              .mapToObj(String::valueOf)
              .filter(writer -> commits(snapshot, writer))
              .toList();
      assertThat(winners).containsExactly(files.readFileUtf8(snapshot));
    }
    assertThat(folder.toFile().list()).hasSize(200);
  }

  private boolean commits(Path snapshot, String content) {
    try {
      return files.tryToWriteAtomic(snapshot, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
