package dev.weir.connector.odps;

import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Creates and drops tables named weir_test_* in the project that the environment names. */
@EnabledIfEnvironmentVariable(named = "WEIR_TEST_ODPS_ENDPOINT", matches = ".+")
class RealAccountContractTest extends OdpsContract {
  @Override
  Map<String, String> options() {
    return Map.of(
        "endpoint",
        "${env:WEIR_TEST_ODPS_ENDPOINT}",
        "project",
        "${env:WEIR_TEST_ODPS_PROJECT}",
        "accessId",
        "${env:WEIR_TEST_ODPS_ACCESS_ID}",
        "accessKey",
        "${env:WEIR_TEST_ODPS_ACCESS_KEY}");
  }
}
