// The editor of an array: a table, in which rows come and go.
#include "authoring.h"
#include "editor_internal.h"
#include "file_menu.h"
#include "keys.h"
#include "menu.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    COLUMNS = 4
};

static const size_t ADD_BUTTON = SIZE_MAX - 8; // an id past those of the numbers

static double element_at(const void *data, BoughElement element, size_t index) {
    switch (element) {
    case BOUGH_ELEMENT_BYTE: return ((const uint8_t *)data)[index];
    case BOUGH_ELEMENT_FLOAT: return ((const float *)data)[index];
    case BOUGH_ELEMENT_DOUBLE: return ((const double *)data)[index];
    default: return ((const uint32_t *)data)[index];
    }
}

static double most_of(BoughElement element) {
    return element == BOUGH_ELEMENT_BYTE   ? UINT8_MAX
           : element < BOUGH_ELEMENT_FLOAT ? UINT32_MAX
                                           : 0;
}

static void set_element(void *data, BoughElement element, size_t index, double number) {
    switch (element) {
    case BOUGH_ELEMENT_BYTE: ((uint8_t *)data)[index] = (uint8_t)number; break;
    case BOUGH_ELEMENT_FLOAT: ((float *)data)[index] = (float)number; break;
    case BOUGH_ELEMENT_DOUBLE: ((double *)data)[index] = number; break;
    default: ((uint32_t *)data)[index] = (uint32_t)number;
    }
}

static void change_element(const Editor *editor, size_t index, double number) {
    Document *document = editor->viewer->document;
    const BoughField *field = editor->field;
    double most = most_of(field->element);
    BoughError error;
    Value value = {0};
    bool ok = (most == 0 || (number >= 0 && number <= most && number == floor(number)) ||
               bough_fail(&error, BOUGH_ERROR_ARGUMENT, "it must be a whole number from 0 to %.0f",
                          most)) &&
              value_read(as_authored(document, editor->object), field, &value, &error);
    if (ok) set_element(value.bytes, field->element, index, number);
    ok = ok && edit_value(document, editor->object, field->name, value, &error);
    bough_free(value.bytes);
    finish_field(editor->viewer, editor->object, field, ok, &error);
}

// Times and points go on as they were going, so that the new row is of some use at once.
static void continue_rows(const BoughField *field, Value *value) {
    if (field->element != BOUGH_ELEMENT_FLOAT ||
        (strcmp(field->name, "times") != 0 && strcmp(field->name, "points") != 0))
        return;
    float *added = (float *)value->bytes + (value->rows - 1) * value->width;
    if (value->rows == 2) added[0] += 1;
    for (size_t i = 0; value->rows > 2 && i < value->width; i++)
        added[i] += added[i] - (added - 2 * value->width)[i];
}

// Removes the row or, if that is past the last, adds one like the last.
static bool resize(Document *document, void *object, const BoughField *field, size_t row,
                   BoughError *error) {
    Value old, fresh = {0};
    if (!value_read(as_authored(document, object), field, &old, error)) return false;
    fresh.width = old.rows ? old.width : field->width ? field->width : 1;
    fresh.rows = row < old.rows ? old.rows - 1 : old.rows + 1;
    size_t row_size = fresh.width * element_size(field->element);
    fresh.size = fresh.rows * row_size;
    char *to = fresh.bytes = bough_allocate(fresh.size + 1, 1);
    for (size_t i = 0; to && old.rows && i < fresh.rows; i++) {
        size_t from = i < row ? i : row < old.rows ? i + 1 : i - 1;
        memcpy(to + i * row_size, (char *)old.bytes + from * row_size, row_size);
    }
    if (to && fresh.rows > old.rows) continue_rows(field, &fresh);
    bool ok =
        to ? edit_value(document, object, field->name, fresh, error) : bough_fail_memory(error);
    bough_free(old.bytes);
    bough_free(fresh.bytes);
    return ok;
}

// Arrays that have a row for each key or each vertex must change together.
static bool resize_together(Document *document, void *object, size_t rows, size_t row,
                            BoughError *error) {
    const BoughType *type = bough_type_of(object);
    bool ok = true;
    for (size_t i = 0; ok && i < bough_type_field_count(type); i++) {
        const BoughField *field = bough_type_field_at(type, i);
        if (field->kind == BOUGH_KIND_ARRAY && !is_bookkeeping(field) &&
            bough_array_rows(bough_get_array(object, field->name)) == rows)
            ok = resize(document, object, field, row, error);
    }
    return ok;
}

// A first key is as wide as what it drives, and leaves that as it is.
static bool add_first_key(Document *document, void *keys, BoughError *error) {
    const BoughField *driven = bough_controller_field(keys, 0);
    Numbers numbers = {.count = 1};
    if (driven && !strchr(bough_get_text(keys, "field"), '.'))
        numbers = numbers_of(bough_controller_target(keys), driven);
    float floats[MOST_NUMBERS];
    for (size_t i = 0; i < numbers.count; i++) floats[i] = (float)numbers.at[i];
    return key_set(document, keys, 0, floats, numbers.count, error);
}

static void change_rows(const Editor *editor, size_t row) {
    Document *document = editor->viewer->document;
    void *object = editor->object;
    size_t rows =
        bough_array_rows(bough_get_array(as_authored(document, object), editor->field->name));
    BoughError error;
    bool ok =
        bough_is(object, BOUGH_TYPE(BoughKeyframeController)) && !bough_get_array(object, "values")
            ? add_first_key(document, object, &error)
            : resize(document, object, editor->field, row, &error);
    if (ok && rows && !edit_check(document, object, &error)) {
        history_cancel_step(document);
        ok = resize_together(document, object, rows, row, &error);
    }
    finish_field(editor->viewer, object, editor->field, ok, &error);
}

static void fill_from_file(Viewer *viewer, const char *path) {
    MenuSubject subject = *menu_subject(viewer);
    BoughError error;
    finish_field(viewer, subject.object, subject.detail,
                 load_bytes(viewer, subject.object, subject.detail, path, &error), &error);
}

void edit_array_length(const Editor *editor, BoughRect area) {
    Ui *ui = &editor->viewer->ui;
    size_t rows = bough_array_rows(bough_get_array(
        as_authored(editor->viewer->document, editor->object), editor->field->name));
    if (ui_button(ui, id_of(editor, ADD_BUTTON), named(editor, cut_right(&area, 64), "/add"),
                  "Add row", false))
        change_rows(editor, rows);
}

// True if the row has gone.
static bool run_row(const Editor *editor, const BoughArray *array, size_t row) {
    Ui *ui = &editor->viewer->ui;
    const BoughField *field = editor->field;
    size_t width = bough_array_width(array), columns = width < COLUMNS ? width : COLUMNS;
    NumberStyle style = {.step = most_of(field->element) > 0 ? 0.1 : 0.01,
                         .max = most_of(field->element),
                         .whole = most_of(field->element) > 0};
    for (size_t first = 0; first < width; first += columns) {
        BoughRect area = next_area(editor),
                  cross = {editor->key.x, area.y, editor->key.width, area.height};
        if (!is_in_sight(editor, area)) continue;
        char label[24];
        snprintf(label, sizeof label, "%zu", row);
        if (!first)
            ui_text(ui, (BoughRect){area.x - 64, area.y, 58, area.height}, label,
                    faded(theme.dim, 0.7F), 1);
        if (!first &&
            ui_icon_button(ui, (Id){editor->object, &field->name + 1, row},
                           named(editor, cross, "/%zu/remove", row), ICON_CROSS, theme.dim)) {
            change_rows(editor, row);
            return true;
        }
        float cell = (area.width + 2) / (float)columns;
        for (size_t i = row * width + first;
             i < row * width + width && i < row * width + first + columns; i++) {
            double number = element_at(bough_array_data(array), field->element, i);
            BoughRect place = cut_left(&area, cell);
            place.width = cell - 2;
            if (!ui_number(ui, id_of(editor, i), named(editor, place, "/%zu", i), &number, &style))
                continue;
            change_element(editor, i, number);
            return true;
        }
    }
    return false;
}

// Only the rows in sight are gone through, since there may be millions.
static void run_rows(const Editor *editor, const BoughArray *array) {
    BoughRect *rest = &editor->form->area, clip = editor->viewer->ui.clip;
    size_t rows = bough_array_rows(array),
           lines = (bough_array_width(array) + COLUMNS - 1) / COLUMNS;
    double height = (double)lines * (ROW + 1), top = rest->y;
    size_t first = (size_t)fmin(fmax((clip.y - top) / height, 0), (double)rows);
    rest->y = (float)(top + (double)first * height);
    for (size_t row = first;
         row < rows && rest->y < clip.y + clip.height && !run_row(editor, array, row); row++)
        continue;
    rest->y = (float)(top + (double)rows * height);
}

void edit_array(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    const BoughField *field = editor->field;
    const BoughArray *array =
        bough_get_array(as_authored(viewer->document, editor->object), field->name);
    BoughRect area = editor->area, button = cut_right(&area, 64);
    char size[64] = "none";
    if (field->element == BOUGH_ELEMENT_BYTE && field->width <= 1) {
        if (array) snprintf(size, sizeof size, "%zu bytes", bough_array_length(array));
        say(editor, area, size);
        if (!ui_drop_down(&viewer->ui, id_of(editor, ADD_BUTTON), named(editor, button, "/file"),
                          "File"))
            return;
        open_field_menu(editor, button);
        offer_files(viewer, asset_kind_held_by(bough_type_of(editor->object)), fill_from_file);
        return;
    }
    size_t rows = bough_array_rows(array);
    if (rows)
        snprintf(size, sizeof size, "%zu row%s%s", rows, rows == 1 ? "" : "s",
                 rows > SHORT_LIST && viewer->inspector->unfolded != field ? "…" : "");
    bool is_open = rows <= SHORT_LIST || is_unfolded(editor, named(editor, area, "/unfold"), size);
    if (is_open) say(editor, area, size);
    if (is_open && rows) run_rows(editor, array);
    edit_array_length(editor, editor->area);
}
