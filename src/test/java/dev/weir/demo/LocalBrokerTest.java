package dev.weir.demo;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.home.WeirHome;
import dev.weir.problem.Cancellation;
import dev.weir.problem.ProblemException;
import dev.weir.testing.TestBroker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class LocalBrokerTest {
  @Test
  void aBrokerThatCannotStartSaysWhy() {
    assertThatThrownBy(() -> TestBroker.start(Map.of("num.io.threads", "many")))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("num.io.threads");
  }

  @Test
  void theStartCanBeCancelled() {
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();

    assertThatThrownBy(
            () -> LocalBroker.start(WeirHome.locate(), Map.of(), List.of(), cancellation))
        .isInstanceOf(CancellationException.class);
  }
}
