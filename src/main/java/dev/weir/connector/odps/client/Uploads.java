package dev.weir.connector.odps.client;

import com.aliyun.odps.TableSchema;
import com.aliyun.odps.data.Record;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.TableTunnel.StreamRecordPack;
import com.aliyun.odps.tunnel.TableTunnel.StreamUploadSession;
import com.aliyun.odps.tunnel.TableTunnel.UploadSession;
import com.aliyun.odps.tunnel.TableTunnel.UploadStatus;
import com.aliyun.odps.tunnel.io.ProtobufRecordPack;
import dev.weir.connector.odps.client.OdpsFault.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Opens a table's partitions for writing, and creates those that are missing. */
public final class Uploads {
  /** An upload that is slower than this counts as stuck. */
  private static final int SLOWEST_BYTES_PER_MILLI = 50;

  private final OdpsService service;
  private final TableRef table;

  public Uploads(OdpsService service, TableRef table) {
    this.service = service;
    this.table = table;
  }

  /** Batch Tunnel: nothing is visible before the commit, and then all of it. */
  public Upload blocks(PartitionId partition, boolean overwrite) {
    try {
      return new Blocks(partition, overwrite);
    } catch (OdpsFault e) {
      if (e.kind() != Kind.MISSING || partition.equals(PartitionId.NONE)) {
        throw e;
      }
      new Warehouse(service).run(table, OdpsDdl.addPartition(table, partition));
      return new Blocks(partition, overwrite);
    }
  }

  /** Streaming Tunnel: each pack is visible once it is sent. */
  public Upload stream(PartitionId partition, int slots) {
    return new Streamed(partition, slots);
  }

  private void send(String subject, long bytes, Callable<?> request) {
    Object unused =
        service.call(subject, Duration.ofMillis(bytes / SLOWEST_BYTES_PER_MILLI), request);
  }

  private final class Blocks implements Upload {
    private final String subject;
    private final UploadSession session;
    private final List<Long> blocks = new ArrayList<>();

    Blocks(PartitionId partition, boolean overwrite) {
      subject = table.describe(partition);
      TableTunnel tunnel = service.tunnel(table.project());
      session =
          service.call(
              subject,
              () ->
                  partition.equals(PartitionId.NONE)
                      ? tunnel.createUploadSession(
                          table.project(), table.schema(), table.name(), overwrite)
                      : tunnel.createUploadSession(
                          table.project(),
                          table.schema(),
                          table.name(),
                          partition.spec(),
                          overwrite));
    }

    @Override
    public TableSchema schema() {
      return session.getSchema();
    }

    @Override
    public Record newRecord() {
      return session.newRecord();
    }

    /** A block that is sent again replaces itself, so a repeated request doubles nothing. */
    @Override
    public Pack newPack() throws IOException {
      ProtobufRecordPack pack =
          (ProtobufRecordPack) session.newRecordPack(service.access().compressOption());
      long block = blocks.size();
      blocks.add(block);
      return new Pack() {
        @Override
        public void append(Record record) throws IOException {
          pack.append(record);
        }

        @Override
        public long bytes() {
          return pack.getTotalBytes();
        }

        @Override
        public void send() {
          Uploads.this.send(
              subject,
              bytes(),
              () -> {
                session.writeBlock(block, pack);
                return block;
              });
        }
      };
    }

    /**
     * The status is asked first, because a commit whose reply was lost has happened all the same.
     */
    @Override
    public boolean commit() {
      return service.call(
          subject,
          () -> {
            UploadStatus status = session.getStatus();
            if (status == UploadStatus.COMMITTING || status == UploadStatus.CLOSING) {
              throw new OdpsFault(
                  Kind.THROTTLED,
                  "MaxCompute is still committing to " + subject + ", and may yet succeed.",
                  null);
            } else if (status != UploadStatus.CLOSED) {
              session.commit(blocks.toArray(Long[]::new));
            }
            return false;
          });
    }
  }

  private final class Streamed implements Upload {
    private final String subject;
    private final StreamUploadSession session;

    Streamed(PartitionId partition, int slots) {
      subject = table.describe(partition);
      StreamUploadSession.Builder builder =
          service
              .tunnel(table.project())
              .buildStreamUploadSession(table.project(), table.name())
              .setSchemaName(table.schema())
              .setSlotNum(slots);
      if (!partition.equals(PartitionId.NONE)) {
        builder.setPartitionSpec(partition.spec()).setCreatePartition(true);
      }
      session = service.call(subject, builder::build);
    }

    @Override
    public TableSchema schema() {
      return session.getSchema();
    }

    @Override
    public Record newRecord() {
      return session.newRecord();
    }

    @Override
    public Pack newPack() throws IOException {
      StreamRecordPack pack = session.newRecordPack();
      return new Pack() {
        @Override
        public void append(Record record) throws IOException {
          pack.append(record);
        }

        @Override
        public long bytes() {
          return pack.getDataSize();
        }

        @Override
        public void send() {
          Uploads.this.send(subject, bytes(), pack::flush);
        }
      };
    }

    @Override
    public boolean commit() {
      return true;
    }
  }
}
