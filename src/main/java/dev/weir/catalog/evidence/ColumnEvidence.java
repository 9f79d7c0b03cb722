package dev.weir.catalog.evidence;

import dev.weir.schema.Facts;
import dev.weir.schema.Misfit;
import dev.weir.schema.Position;
import dev.weir.schema.Shape;
import dev.weir.schema.TableColumn;
import dev.weir.schema.Trait;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * A column, and why it has its type.
 *
 * @param seen the kinds of JSON value met there, in the sample or by any later read
 * @param decidedBy the message that gave the values their present type
 * @param widened whether some values alone would have had a narrower type
 * @param present the share of the sample's rows in which it is not NULL, from 0 to 1
 * @param misfits sampled values that a pinned type cannot hold
 */
public record ColumnEvidence(
    TableColumn column,
    List<Seen> seen,
    Optional<Position> decidedBy,
    boolean widened,
    double present,
    Distribution distribution,
    List<Misfit> misfits) {

  /** A kind of value, as users tell them apart. */
  public enum Seen {
    BINARY(Trait.BINARY, Trait.BYTES),
    TEXT(Trait.TEXT),
    INTEGER(Trait.INTEGER, Trait.INT32),
    FRACTION(Trait.FRACTION, Trait.FLOAT32),
    DECIMAL(Trait.DECIMAL),
    NON_FINITE(Trait.NON_FINITE),
    BOOLEAN(Trait.BOOLEAN),
    DATE(Trait.DATE),
    TIME(Trait.TIME),
    TIMESTAMP(Trait.TIMESTAMP),
    INSTANT(Trait.INSTANT),
    OBJECT(Trait.OBJECT),
    ARRAY(Trait.ARRAY),
    NULL(Trait.NULL);

    private final Trait trait;

    /** The same kind, where a schema states it. */
    private final Trait stated;

    Seen(Trait trait) {
      this(trait, trait);
    }

    Seen(Trait trait, Trait stated) {
      this.trait = trait;
      this.stated = stated;
    }
  }

  static ColumnEvidence of(
      TableColumn column, Shape shape, List<Object> values, int rows, List<Misfit> misfits) {
    Facts facts = shape.facts();
    List<Seen> seen =
        Stream.of(Seen.values())
            .filter(kind -> facts.has(kind.trait) || facts.has(kind.stated))
            .toList();
    boolean tooLong =
        !facts.has(Trait.DECIMAL)
            && facts.numberType().isPresent()
            && facts.type().is(LogicalTypeRoot.DECIMAL);
    return new ColumnEvidence(
        column,
        seen,
        Optional.ofNullable(shape.decidedBy()),
        areMixed(seen) || tooLong,
        rows == 0 ? 0 : (double) values.size() / rows,
        Distribution.of(values),
        misfits);
  }

  private static boolean areMixed(List<Seen> seen) {
    return seen.stream().filter(kind -> kind != Seen.NULL).count() > 1;
  }

  /** Whether it holds more than one kind of value. */
  public boolean isMixed() {
    return areMixed(seen);
  }

  public String name() {
    return column.name();
  }

  /** As SQL spells it. */
  public String type() {
    return column.type().copy(true).asSummaryString();
  }

  /** The metadata columns have the types that they have. */
  public boolean canBePinned() {
    return column.origin().isKey() || column.origin().isValue();
  }
}
