package dev.weir.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.connection.Connection;
import dev.weir.testing.odps.OdpsServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MaxComputeJourneyTest extends WindowJourney {
  @Test
  void aLargeScanWaitsForAYesThatKnowsItsSize() {
    try (OdpsServer server = new OdpsServer()) {
      server.addTable("shop.orders", "id bigint", "").put("", List.of(4711)).bytesPerRow = 5L << 30;
      Map<String, String> options = server.options();
      options.put("type", "odps");
      workspace.connections().save(new Connection("mc", options, null), notice -> {});
      launch();
      query.open("SELECT * FROM mc.shop.orders").run();

      expectText("#download-cost", "5 GB", "shop.orders");
      cancelDialog();
      expectText(".state-title", "Stopped");
      assertThat(server.requests()).noneMatch(request -> request.has("downloads"));

      query.run();
      click("#confirm-download");
      query.expectRows("4711");
    }
  }
}
