/** The consumer groups of a topic, and how far behind they are. */
@NullMarked
package dev.weir.catalog.groups;

import org.jspecify.annotations.NullMarked;
