/** MaxCompute's REST and Tunnel services, behind calls that always end. */
@NullMarked
package dev.weir.connector.odps.client;

import org.jspecify.annotations.NullMarked;
