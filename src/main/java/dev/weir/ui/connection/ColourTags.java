package dev.weir.ui.connection;

import dev.weir.ui.support.Nodes;
import dev.weir.ui.support.Texts;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** A row of swatches, of which one is chosen. The colours read well in both themes. */
public final class ColourTags extends HBox {
  private static final Texts TEXTS = Texts.of(ColourTags.class);

  private record Tag(String name, String colour) {}

  private static final List<Tag> TAGS =
      List.of(
          new Tag("none", ""),
          new Tag("red", "#e5484d"),
          new Tag("orange", "#f76b15"),
          new Tag("yellow", "#d6a100"),
          new Tag("green", "#30a46c"),
          new Tag("blue", "#0090ff"),
          new Tag("purple", "#8e4ec6"));

  private final StringProperty value = new SimpleStringProperty("");

  public ColourTags() {
    getStyleClass().add("colour-tags");
    ToggleGroup group = new ToggleGroup();
    Nodes.keepOneSelected(group);
    for (Tag tag : TAGS) {
      ToggleButton swatch =
          new ToggleButton("", new FontIcon(tag.colour().isEmpty() ? "fth-slash" : "fth-check"));
      swatch.setId("colour-" + tag.name());
      swatch.setAccessibleText(TEXTS.get("colour." + tag.name()));
      swatch.getStyleClass().setAll("swatch");
      swatch.setStyle(tag.colour().isEmpty() ? "" : "-weir-swatch: " + tag.colour() + ";");
      swatch.setToggleGroup(group);
      swatch.setSelected(tag.colour().isEmpty());
      swatch
          .selectedProperty()
          .addListener(
              (property, before, on) -> {
                if (on) {
                  value.set(tag.colour());
                }
              });
      value.addListener(
          (property, before, now) -> {
            if (now.equals(tag.colour())) {
              swatch.setSelected(true);
            }
          });
      getChildren().add(swatch);
    }
  }

  /** A CSS colour, or empty for no tag. */
  StringProperty valueProperty() {
    return value;
  }
}
