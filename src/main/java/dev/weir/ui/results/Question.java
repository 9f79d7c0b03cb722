package dev.weir.ui.results;

import dev.weir.result.TopicWrite;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A statement that waits to be allowed something. Stopping it answers no. */
sealed interface Question {
  CompletableFuture<Boolean> answer();

  record Write(List<TopicWrite> writes, CompletableFuture<Boolean> answer) implements Question {}

  record Download(String cost, CompletableFuture<Boolean> answer) implements Question {}
}
