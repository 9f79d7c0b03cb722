/** Entry points and the wiring between the parts. */
@NullMarked
package dev.weir.app;

import org.jspecify.annotations.NullMarked;
