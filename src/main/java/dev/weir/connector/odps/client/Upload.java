package dev.weir.connector.odps.client;

import com.aliyun.odps.TableSchema;
import com.aliyun.odps.data.Record;
import java.io.IOException;

/** A session that takes rows for one partition. */
public interface Upload {
  /** Rows that travel in one request. */
  interface Pack {
    void append(Record record) throws IOException;

    /** Its size so far, compressed. */
    long bytes();

    /** May run on another thread, once nothing more is appended. */
    void send();
  }

  TableSchema schema();

  Record newRecord();

  Pack newPack() throws IOException;

  /** Makes all that was sent visible, if it is not yet. Returns whether the session takes more. */
  boolean commit();
}
