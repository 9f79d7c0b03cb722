package dev.weir.ui.connection;

import dev.weir.connection.ConnectionForm;
import dev.weir.connection.OptionField;
import dev.weir.problem.ProblemException;
import dev.weir.ui.support.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A catalog's options while they are edited: the form's fields, and free options for the rest. */
final class OptionsModel {
  private static final Texts TEXTS = Texts.of(OptionsModel.class);

  record Field(OptionField definition, StringProperty value, BooleanProperty applies) {
    /** Spaces around a pasted address are a slip; in a password they may be meant. */
    String entered() {
      return definition.kind() == OptionField.Kind.SECRET ? value.get() : value.get().strip();
    }
  }

  record FreeOption(StringProperty key, StringProperty value) {
    FreeOption(String key, String value) {
      this(new SimpleStringProperty(key), new SimpleStringProperty(value));
    }
  }

  private final String type;
  private final ConnectionForm form;
  private final Runnable onEdit;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final ObservableList<FreeOption> free =
      FXCollections.observableArrayList(option -> new Observable[] {option.key(), option.value()});

  OptionsModel(String type, ConnectionForm form, Map<String, String> options, Runnable onEdit) {
    this.type = type;
    this.form = form;
    this.onEdit = onEdit;
    Map<String, String> values = new LinkedHashMap<>(form.unpack(options));
    for (OptionField definition : form.fields()) {
      StringProperty value =
          new SimpleStringProperty(values.getOrDefault(definition.key(), definition.preset()));
      value.addListener((property, before, now) -> entered(definition.key(), now));
      fields.put(definition.key(), new Field(definition, value, new SimpleBooleanProperty()));
    }
    values.keySet().removeAll(fields.keySet());
    values.forEach((key, value) -> free.add(new FreeOption(key, value)));
    free.addListener((Observable list) -> edited());
    updateWhatApplies();
  }

  String type() {
    return type;
  }

  ConnectionForm form() {
    return form;
  }

  List<Field> fields() {
    return List.copyOf(fields.values());
  }

  ObservableList<FreeOption> free() {
    return free;
  }

  Optional<Field> firstMissing() {
    return fields.values().stream()
        .filter(
            field ->
                field.applies().get() && field.definition().required() && field.entered().isEmpty())
        .findFirst();
  }

  /** Leaves out the fields that do not apply, and the optional ones that are at their preset. */
  Map<String, String> options() {
    Map<String, String> values = new LinkedHashMap<>();
    for (Field field : fields.values()) {
      OptionField definition = field.definition();
      if (field.applies().get()
          && (definition.required() || !field.entered().equals(definition.preset()))) {
        values.put(definition.key(), field.entered());
      }
    }
    for (FreeOption option : free) {
      String key = option.key().get().strip();
      if (key.isEmpty() && !option.value().get().isEmpty()) {
        throw new ProblemException(TEXTS.get("free.unnamed"));
      }
      if (!key.isEmpty() && values.put(key, option.value().get()) != null) {
        throw new ProblemException(TEXTS.get("free.twice", key));
      }
    }
    return form.pack(values);
  }

  private void entered(String key, String value) {
    form.impliedBy(key, value.strip())
        .forEach(
            (other, implied) ->
                Optional.ofNullable(fields.get(other)).ifPresent(f -> f.value().set(implied)));
    edited();
  }

  private void edited() {
    updateWhatApplies();
    onEdit.run();
  }

  private void updateWhatApplies() {
    Map<String, String> values = new LinkedHashMap<>();
    fields.forEach((key, field) -> values.put(key, field.entered()));
    free.forEach(option -> values.put(option.key().get().strip(), option.value().get()));
    fields
        .values()
        .forEach(field -> field.applies().set(field.definition().applies().test(values)));
  }
}
