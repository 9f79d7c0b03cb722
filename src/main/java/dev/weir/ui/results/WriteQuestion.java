package dev.weir.ui.results;

import dev.weir.result.TopicWrite;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A statement that waits to be allowed to write. Stopping it answers no. */
record WriteQuestion(List<TopicWrite> writes, CompletableFuture<Boolean> answer) {}
