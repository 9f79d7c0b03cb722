/** The command line: commands, their output and their exit codes. */
@NullMarked
package dev.weir.cli;

import org.jspecify.annotations.NullMarked;
