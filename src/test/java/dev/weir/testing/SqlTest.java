package dev.weir.testing;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test its own session. */
@Timeout(value = 90, unit = TimeUnit.SECONDS)
public abstract class SqlTest {
  protected final TestBroker broker = TestBroker.shared();
  protected final TestSql sql = new TestSql();

  @AfterEach
  void closeSession() {
    sql.close();
  }
}
