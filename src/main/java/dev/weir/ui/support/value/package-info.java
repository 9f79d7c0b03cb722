/** Shows one value of any size as a JSON tree, as text or as hex. */
@NullMarked
package dev.weir.ui.support.value;

import org.jspecify.annotations.NullMarked;
