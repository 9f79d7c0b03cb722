/** What a run produces: grid, chart, plan and log, with copy and export. */
@NullMarked
package dev.weir.ui.results;

import org.jspecify.annotations.NullMarked;
