/** Reads a logstore of Alibaba Cloud's Simple Log Service. */
@NullMarked
package dev.weir.pipeline.feed.sls;

import org.jspecify.annotations.NullMarked;
