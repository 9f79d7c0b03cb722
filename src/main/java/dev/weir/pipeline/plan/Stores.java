package dev.weir.pipeline.plan;

import dev.weir.pipeline.target.Store;
import java.util.ArrayList;
import java.util.List;

/** The open stores of a pipeline's destinations, in their order. */
public final class Stores implements AutoCloseable {
  private final List<Store> stores = new ArrayList<>();

  public Stores(Pipeline pipeline) {
    try {
      pipeline.destinations().forEach(destination -> stores.add(destination.connect()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public List<Store> all() {
    return List.copyOf(stores);
  }

  @Override
  public void close() {
    stores.forEach(Store::close);
  }
}
