// Edits, each made to the authored scene, copied to the shown one, and remembered for undo.
#include "document.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool swap_value(Document *document, FieldChange *change, BoughError *error) {
    Value former;
    if (!value_read(change->object, change->field, &former, error)) return false;
    if (!value_write(change->object, change->field, &change->value, error)) {
        bough_free(former.bytes);
        return false;
    }
    bough_free(change->value.bytes);
    change->value = former;
    return document_mirror(document, twin_of(document, change->object), change->field, error);
}

// The engine adds to some lists by itself, as an instance adds its mixer, so places can shift.
static size_t find_item(const void *object, const char *list, const void *item, size_t likely) {
    size_t count = bough_list_count(object, list), index = 0;
    if (likely < count && bough_list_at(object, list, likely) == item) return likely;
    while (index < count && bough_list_at(object, list, index) != item) index++;
    return index;
}

static bool take_item(Document *document, FieldChange *change, BoughError *error) {
    const char *list = change->field->name;
    void *shown = twin_of(document, change->object), *item = twin_of(document, change->value.link);
    change->index = find_item(change->object, list, change->value.link, change->index);
    // Unlike a plain removal, this lets a controller put back what it changed.
    if (strcmp(list, "controllers") == 0)
        bough_remove_controller(item);
    else
        bough_list_remove(shown, list, find_item(shown, list, item, change->index), NULL);
    return bough_list_remove(change->object, list, change->index, error);
}

static bool put_item(Document *document, const FieldChange *change, BoughError *error) {
    const char *list = change->field->name;
    void *shown = twin_of(document, change->object), *item = twin_of(document, change->value.link);
    if (!bough_list_insert(shown, list, change->index, item, error)) return false;
    if (bough_list_insert(change->object, list, change->index, change->value.link, error))
        return true;
    bough_list_remove(shown, list, change->index, NULL);
    return false;
}

static bool swap_item(Document *document, FieldChange *change, BoughError *error) {
    bool ok =
        change->is_in ? take_item(document, change, error) : put_item(document, change, error);
    change->is_in ^= ok;
    return ok;
}

static bool apply(Document *document, FieldChange *change, BoughError *error) {
    bool in_list = is_list(change->field);
    void *subject = twin_of(document, in_list ? change->value.link : change->object);
    bool is_controller = bough_is(subject, BOUGH_TYPE(BoughController));
    void *driven = is_controller ? bough_controller_target(subject) : NULL;
    // Playback starts the clip again, which binds its tracks afresh.
    if ((is_controller || in_list) && document->mixer) bough_mixer_stop(document->mixer, 0, 0);
    document->revision++;
    document->relinks += holds_links(change->field);
    return (in_list ? swap_item(document, change, error) : swap_value(document, change, error)) &&
           document_unpose(document, driven, error) && document_ready_mixer(document, error);
}

static void forget_from(Document *document, size_t count) {
    if (document->saved > count) document->saved = SIZE_MAX;
    while (document->changes.count > count)
        free_change(&document->changes.items[--document->changes.count]);
}

// A drag sets one field many times, and only the value from before the first is worth keeping.
static bool step_has(const Document *document, const FieldChange *change) {
    for (size_t i = document->step_start; !is_list(change->field) && i < document->applied; i++)
        if (document->changes.items[i].object == change->object &&
            document->changes.items[i].field == change->field)
            return true;
    return false;
}

// Takes the change's bytes.
static bool make(Document *document, FieldChange change, BoughError *error) {
    bool ok =
        (BOUGH_RESERVE(document->changes, document->applied + 1) || bough_fail_memory(error)) &&
        apply(document, &change, error);
    if (!ok || step_has(document, &change)) {
        bough_free(change.value.bytes);
        return ok;
    }
    forget_from(document, document->applied);
    change.starts_step = document->applied == document->step_start;
    document->changes.items[document->changes.count++] = change;
    document->applied++;
    return true;
}

static bool start_change(const Document *document, const void *object, const char *field,
                         FieldChange *change, BoughError *error) {
    *change = (FieldChange){.object = twin_of(document, object),
                            .field = bough_type_field(bough_type_of(object), field, error)};
    if (!change->object)
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "it is not from this file; open its own to edit it");
    return change->object && change->field;
}

bool edit_value(Document *document, void *object, const char *field, Value value,
                BoughError *error) {
    FieldChange change;
    Value present;
    if (!start_change(document, object, field, &change, error) ||
        !value_read(change.object, change.field, &present, error))
        return false;
    bool same = values_equal(&present, &value);
    bough_free(present.bytes);
    if (same) return true;
    change.value = value;
    change.value.bytes = bough_allocate(value.size, 1);
    if (!change.value.bytes) return bough_fail_memory(error);
    if (value.bytes) memcpy(change.value.bytes, value.bytes, value.size);
    return make(document, change, error);
}

bool edit_floats(Document *document, void *object, const char *field, const float *floats,
                 size_t rows, size_t width, BoughError *error) {
    Value value = {.bytes = (void *)floats,
                   .size = rows * width * sizeof *floats,
                   .rows = rows,
                   .width = rows ? width : 0};
    return edit_value(document, object, field, value, error);
}

bool edit_numbers(Document *document, void *object, const BoughField *field, const Numbers *numbers,
                  BoughError *error) {
    float floats[MOST_NUMBERS];
    for (size_t i = 0; i < numbers->count; i++) floats[i] = (float)numbers->at[i];
    if (field->kind == BOUGH_KIND_ARRAY) {
        size_t width = bough_array_width(bough_get_array(object, field->name));
        if (!width) width = 1;
        return edit_floats(document, object, field->name, floats, numbers->count / width, width,
                           error);
    }
    Value value = {0};
    for (size_t i = 0; i < numbers->count; i++)
        value.numbers[i] = field->kind >= BOUGH_KIND_FLOAT ? floats[i] : numbers->at[i];
    return edit_value(document, object, field->name, value, error);
}

bool edit_text(Document *document, void *object, const char *field, const char *text,
               BoughError *error) {
    Value value = {.bytes = (void *)text, .size = strlen(text) + 1};
    return edit_value(document, object, field, value, error);
}

bool edit_link(Document *document, void *object, const char *field, void *target,
               BoughError *error) {
    Value value = {.link = twin_of(document, target)};
    if (target && !value.link)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a link cannot lead to another file");
    return edit_value(document, object, field, value, error);
}

bool edit_insert(Document *document, void *object, const char *list, size_t index, void *item,
                 BoughError *error) {
    FieldChange change;
    if (!start_change(document, object, list, &change, error)) return false;
    change.value.link = twin_of(document, item);
    if (item && !change.value.link)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a link cannot lead to another file");
    change.index = index;
    return make(document, change, error);
}

bool edit_remove_at(Document *document, void *object, const char *list, size_t index,
                    BoughError *error) {
    FieldChange change;
    if (!start_change(document, object, list, &change, error)) return false;
    if (index >= bough_list_count(change.object, list))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "it is not among the %s", list);
    change.value.link = bough_list_at(change.object, list, index);
    change.index = index;
    change.is_in = true;
    return make(document, change, error);
}

bool edit_remove(Document *document, void *object, const char *list, void *item,
                 BoughError *error) {
    size_t index = find_item(as_authored(document, object), list, as_authored(document, item), 0);
    return edit_remove_at(document, object, list, index, error);
}

// Unlike bough_validate, this leaves out what the object owns, which may be a million nodes.
static bool passes_own_checks(BoughObject *object, BoughError *error) {
    for (const BoughType *done = NULL, *next; done != bough_type_of(object); done = next) {
        for (next = bough_type_of(object); next->parent != done;) next = next->parent;
        if (next->validate && !next->validate(object, error)) return false;
    }
    return true;
}

bool edit_check(Document *document, void *object, BoughError *error) {
    if (!object) return true;
    void *authored = twin_of(document, object);
    return (!authored || passes_own_checks(authored, error)) && passes_own_checks(object, error);
}

void history_name_step(Document *document, const char *format, ...) {
    if (document->applied == document->step_start) return;
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    FieldChange *first = &document->changes.items[document->step_start];
    bough_free(first->step_name);
    first->step_name = bough_copy_text(name);
}

void history_end_step(Document *document) {
    document->step_start = document->applied;
}

void history_cancel_step(Document *document) {
    if (document->applied == document->step_start) return;
    history_undo(document, NULL);
    forget_from(document, document->applied);
}

const FieldChange *history_undo(Document *document, BoughError *error) {
    if (!document->applied) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is nothing to undo");
        return NULL;
    }
    bool ok = true;
    for (bool over = false; ok && !over;) {
        FieldChange *change = &document->changes.items[--document->applied];
        ok = apply(document, change, error);
        over = change->starts_step;
    }
    history_end_step(document);
    return ok ? &document->changes.items[document->applied] : NULL;
}

const FieldChange *history_redo(Document *document, BoughError *error) {
    FieldChange *changes = document->changes.items;
    size_t first = document->applied;
    bool ok = first < document->changes.count;
    if (!ok) bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is nothing to redo");
    for (bool over = false; ok && !over;) {
        ok = apply(document, &changes[document->applied++], error);
        over =
            document->applied == document->changes.count || changes[document->applied].starts_step;
    }
    history_end_step(document);
    return ok ? &changes[first] : NULL;
}

bool history_is_unsaved(const Document *document) {
    return document->applied != document->saved;
}
