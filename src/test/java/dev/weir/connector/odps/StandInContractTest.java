package dev.weir.connector.odps;

import dev.weir.testing.odps.OdpsServer;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

class StandInContractTest extends OdpsContract {
  private static OdpsServer server;

  @BeforeAll
  static void start() {
    server = new OdpsServer();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Override
  Map<String, String> options() {
    return server.options();
  }
}
