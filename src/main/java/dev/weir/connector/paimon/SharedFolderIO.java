package dev.weir.connector.paimon;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.local.LocalFileIO;

/**
 * A local warehouse that several processes commit to. A commit renames its snapshot to the next
 * number. Paimon looks whether that is free and then moves, so one process can replace another's
 * snapshot and lose its rows. Making a link takes the name, or fails, in one step.
 */
final class SharedFolderIO extends LocalFileIO {
  private static final long serialVersionUID = 1;

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    java.nio.file.Path source = toFile(from).toPath();
    java.nio.file.Path target = toFile(to).toPath();
    if (!Files.isRegularFile(source) || Files.isDirectory(target)) {
      return super.rename(from, to);
    }
    try {
      Files.createLink(target, source);
    } catch (FileAlreadyExistsException taken) {
      return false;
    } catch (FileSystemException | UnsupportedOperationException noLinksOrNoFolderYet) {
      return super.rename(from, to);
    }
    Files.delete(source);
    return true;
  }
}
