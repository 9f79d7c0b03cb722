/** The folder that holds a user's state, and safe ways to keep files in it. */
@NullMarked
package dev.weir.home;

import org.jspecify.annotations.NullMarked;
