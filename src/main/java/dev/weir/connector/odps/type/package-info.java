/** MaxCompute's types and values, and Flink's. */
@NullMarked
package dev.weir.connector.odps.type;

import org.jspecify.annotations.NullMarked;
