/** What every feature of the window builds on: threads, views, text, themes and shared controls. */
@NullMarked
package dev.weir.ui.support;

import org.jspecify.annotations.NullMarked;
