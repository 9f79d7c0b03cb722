/** MaxCompute as a Flink catalog and connector. It needs nothing of Weir's home or engine. */
@NullMarked
package dev.weir.connector.odps;

import org.jspecify.annotations.NullMarked;
