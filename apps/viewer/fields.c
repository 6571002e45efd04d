// Editors for an object's fields, made from its type's table alone.
#include "../cli/output.h"
#include "assets.h"
#include "authoring.h"
#include "dialog.h"
#include "editor_internal.h"
#include "file_menu.h"
#include "keys.h"
#include "menu.h"
#include "overrides.h"
#include "paths.h"
#include "viewer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    KEY_WIDTH = 18
};

BoughRect form_row(Form *form) {
    BoughRect row = {form->area.x, form->area.y + 1, form->area.width, ROW - 1};
    form->area.y += ROW + 1;
    return row;
}

void form_heading(Form *form, const char *title) {
    Ui *ui = &form->viewer->ui;
    bough_canvas_fill(ui->canvas, (BoughRect){form->area.x, form->area.y + 5, form->area.width, 1},
                      0, theme.control);
    form->area.y += 11;
    ui_bold(ui, form_row(form), title, theme.text);
    form->area.y += 1;
}

void form_link(Form *form, Id id, BoughRect area, const char *label, void *target) {
    Ui *ui = &form->viewer->ui;
    if (target && ui_list_row(ui, id, area, false)) form->go_to = target;
    ui_text(ui, inset(area, 6, 0), label, target ? theme.accent : theme.dim, 0);
}

Id id_of(const Editor *editor, size_t index) {
    return (Id){editor->object, editor->field, index};
}

const char *field_name(const Editor *editor) {
    return bough_type_field_name(bough_type_of(editor->object), editor->field);
}

BoughRect named(const Editor *editor, BoughRect area, const char *format, ...) {
    char part[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    return ui_named(&editor->viewer->ui, area, "inspector/%s.%s%s",
                    bough_type_name(bough_type_of(editor->object)), field_name(editor), part);
}

bool is_in_sight(const Editor *editor, BoughRect area) {
    BoughRect clip = editor->viewer->ui.clip;
    return area.y + area.height >= clip.y && area.y <= clip.y + clip.height;
}

void open_field_menu(const Editor *editor, BoughRect anchor) {
    open_menu(editor->viewer, anchor);
    *menu_subject(editor->viewer) = (MenuSubject){editor->object, editor->field};
}

bool finish_field(Viewer *viewer, void *object, const BoughField *field, bool ok,
                  BoughError *error) {
    name_change(viewer, object, field);
    return finish_edit(viewer, object, ok, error);
}

BoughRect next_area(const Editor *editor) {
    BoughRect row = form_row(editor->form);
    return (BoughRect){editor->area.x, row.y, editor->area.width, row.height};
}

void say(const Editor *editor, BoughRect area, const char *text) {
    ui_text(&editor->viewer->ui, inset(area, 6, 0), text, theme.dim, 0);
}

bool is_unfolded(const Editor *editor, BoughRect area, const char *label) {
    Inspector *inspector = editor->viewer->inspector;
    if (inspector->unfolded == editor->field) return true;
    if (ui_list_row(&editor->viewer->ui, id_of(editor, SIZE_MAX - 1), area, false))
        inspector->unfolded = editor->field;
    say(editor, area, label);
    return false;
}

static bool is_field(const BoughField *field, const BoughType *type, const char *name) {
    return field == bough_type_field(type, name, NULL);
}

// A text that names a file brings that file in.
static void take_text(Viewer *viewer, void *object, const BoughField *field, const char *text) {
    bool names_file = *text && field == file_field_of(object);
    char *path = path_from_scene(viewer, text);
    BoughError error;
    if (path && is_field(field, BOUGH_TYPE(BoughInstance), "source")) {
        change_source(viewer, object, path);
    } else {
        bool ok =
            path && names_file
                ? load_bytes(viewer, object,
                             bough_type_field(bough_type_of(object), "encoded", NULL), path, &error)
                : edit_text(viewer->document, object, field->name, text, &error);
        finish_field(viewer, object, field, ok, &error);
    }
    bough_free(path);
}

static void run_text(Viewer *viewer, void *object, const BoughField *field, BoughRect area,
                     const char *text) {
    Ui *ui = &viewer->ui;
    Id id = {object, field, 0};
    if (strchr(text, '\n') || strlen(text) >= LONGEST_TYPED) {
        char summary[64];
        snprintf(summary, sizeof summary, "Edit %zu bytes…", strlen(text));
        if (ui_button(ui, id, area, summary, false)) edit_long_text(viewer, object, field);
        return;
    }
    const char *hint = strcmp(field->name, "name") == 0 ? "no name" : "";
    if (ui_field(ui, id, area, text, hint) >= TYPING_LEFT && ui->altered)
        take_text(viewer, object, field, ui->typed);
}

// A source is shown as it is typed and saved: from the scene's folder.
void form_text(Viewer *viewer, void *object, const BoughField *field, BoughRect area) {
    const char *text = bough_get_text(object, field->name);
    bool is_relative = is_field(field, BOUGH_TYPE(BoughInstance), "source") && *text &&
                       bough_get_number(object, "absolute") == 0;
    char *folder = is_relative ? path_from_scene(viewer, ".") : NULL;
    char *way = folder ? bough_path_between(folder, text) : NULL;
    run_text(viewer, object, field, area, as_utf8(way ? way : text));
    bough_free(way);
    bough_free(folder);
}

static void take_path(Viewer *viewer, const char *path) {
    take_text(viewer, menu_subject(viewer)->object, menu_subject(viewer)->detail, path);
}

static void edit_text_field(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    const BoughField *field = editor->field;
    AssetKind kind = field == file_field_of(editor->object)
                         ? asset_kind_held_by(bough_type_of(editor->object))
                     : is_field(field, BOUGH_TYPE(BoughInstance), "source") ? ASSET_MODEL
                                                                            : ASSET_NONE;
    form_text(viewer, editor->object, field, editor->area);
    ui_tip(&viewer->ui, editor->key, kind ? "Choose a file" : "Edit it as a text of many lines");
    if (!ui_icon_button(&viewer->ui, id_of(editor, 1), named(editor, editor->key, "/more"),
                        ICON_OPEN, theme.dim))
        return;
    if (kind) {
        open_field_menu(editor, editor->area);
        offer_files(viewer, kind, take_path);
    } else {
        edit_long_text(viewer, editor->object, field);
    }
}

static Numbers shown_angles(const Editor *editor, BoughQuat q) {
    const Inspector *inspector = editor->viewer->inspector;
    BoughQuat off = bough_quat_mul(bough_quat_inverse(rotation_of(&inspector->angles)), q);
    bool fits = inspector->angles_of == editor->object &&
                fabsf(off.x) + fabsf(off.y) + fabsf(off.z) < 1e-5F;
    return fits ? inspector->angles : angles_of(q);
}

static size_t columns_of(const Editor *editor, size_t count) {
    const BoughField *field = editor->field;
    if (field->kind != BOUGH_KIND_ARRAY) return count < 4 ? count : 4;
    size_t width = bough_array_width(bough_get_array(editor->object, field->name));
    return width > 1 && width <= 4 ? width : count < 3 ? count : 3;
}

static NumberStyle style_of(const BoughField *field) {
    NumberStyle style = {.step = 0.01, .min = field->min, .max = field->max};
    style.whole = field->kind == BOUGH_KIND_INT || field->kind == BOUGH_KIND_UINT;
    style.optional = field->flags & BOUGH_FIELD_OPTIONAL;
    if (style.whole) style.step = 0.1;
    if (field->kind == BOUGH_KIND_QUAT) style = (NumberStyle){.step = 1, .unit = "°"};
    if (!(style.min < style.max) && field->kind == BOUGH_KIND_UINT) style.max = UINT32_MAX;
    if (!(style.min < style.max) && field->flags & BOUGH_FIELD_COLOR) style.max = 1;
    return style;
}

// True if one of them has changed. Numbers that are only to read are dim.
static bool run_grid(const Editor *editor, BoughRect area, Numbers *numbers, bool editable) {
    Ui *ui = &editor->viewer->ui;
    NumberStyle style = style_of(editor->field);
    size_t columns = columns_of(editor, numbers->count);
    bool changed = false, striped = numbers->count > 1 && editor->field->kind <= BOUGH_KIND_QUAT;
    float width = (area.width + 2) / (float)columns;
    for (size_t i = 0; i < numbers->count; i++) {
        if (i && i % columns == 0) area = next_area(editor);
        BoughRect cell = {area.x + (float)(i % columns) * width, area.y, width - 2, area.height};
        if (striped) style.stripe = theme.axes[i];
        if (editable)
            changed |= ui_number(ui, id_of(editor, i), named(editor, cell, "/%zu", i),
                                 &numbers->at[i], &style);
        else
            ui_text(ui, cell, short_number(numbers->at[i]), theme.dim, 0.5F);
    }
    return changed;
}

// What controllers other than keys make of the field.
static void show_present_value(const Editor *editor, const Numbers *base) {
    Numbers present = numbers_of(editor->object, editor->field);
    bool differs = false;
    for (size_t i = 0; i < present.count && present.count == base->count; i++)
        differs |= fabs(present.at[i] - base->at[i]) > 1e-4 * (1 + fabs(base->at[i]));
    if (keys_of(editor->controllers, editor->field)) differs = false;
    for (size_t i = 0; i < editor->controllers->count; i++) {
        const void *controller = editor->controllers->items[i];
        differs |= !key_count(controller) && bough_controller_field(controller, 0) == editor->field;
    }
    if (!differs || !present.count) return;
    if (editor->field->kind == BOUGH_KIND_QUAT) present = angles_of(numbers_quat(&present));
    BoughRect area = next_area(editor);
    BoughRect label = {editor->form->area.x, area.y, area.x - editor->form->area.x - GAP,
                       area.height};
    ui_text(&editor->viewer->ui, label, "now", faded(theme.dim, 0.7F), 1);
    run_grid(editor, area, &present, false);
}

static bool is_identity(const Numbers *matrix) {
    for (size_t i = 0; i < 12; i++)
        if (matrix->at[i] != (i % 5 == 0)) return false;
    return true;
}

static void edit_vector(const Editor *editor, Numbers value) {
    const BoughField *field = editor->field;
    Viewer *viewer = editor->viewer;
    if (field->kind == BOUGH_KIND_AFFINE && is_identity(&value) &&
        !is_unfolded(editor, editor->area, "identity"))
        return;
    bool turns = field->kind == BOUGH_KIND_QUAT;
    Numbers edited = turns ? shown_angles(editor, numbers_quat(&value)) : value;
    bool changed = run_grid(editor, editor->area, &edited, true);
    show_present_value(editor, &value);
    if (field->flags & BOUGH_FIELD_COLOR && (value.count == 3 || value.count == 4))
        changed |= edit_color(editor, (BoughRect){editor->area.x - 18, editor->area.y + 3, 14, 14},
                              &edited);
    if (changed && turns) {
        viewer->inspector->angles_of = editor->object;
        viewer->inspector->angles = edited;
        edited = quat_numbers(rotation_of(&edited));
    }
    if (changed) set_base_value(viewer, editor->object, field, &edited);
}

static void choose(Viewer *viewer, const void *name) {
    void *object = menu_subject(viewer)->object;
    const BoughField *field = menu_subject(viewer)->detail;
    ptrdiff_t choice = (const char *const *)name - field->choices;
    BoughError error;
    if (key_count(object) && strcmp(field->name, "interpolation") == 0)
        finish_edit(viewer, object,
                    keys_interpolate(viewer->document, object, (BoughInterpolation)choice, &error),
                    &error);
    else
        set_base_value(viewer, object, field, &(Numbers){{(double)choice}, 1});
}

static void edit_choice(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    const char *present = bough_get_text(editor->object, editor->field->name);
    if (!ui_drop_down(&viewer->ui, id_of(editor, 0), editor->area, present ? present : "?")) return;
    open_field_menu(editor, editor->area);
    for (const char *const *name = editor->field->choices; *name; name++)
        add_menu_item(viewer, *name, *name == present, choose, name);
}

bool run_diamond(const Editor *editor, const void *keys, size_t key) {
    Ui *ui = &editor->viewer->ui;
    BoughVec4 color = !keys             ? theme.hover
                      : key == SIZE_MAX ? (BoughVec4){0.56F, 0.45F, 0.24F, 1}
                                        : theme.key;
    ui_tip(ui, editor->key, key == SIZE_MAX ? "Set a key at this time" : "Delete this key");
    if (ui_hovers(ui, editor->key)) color = theme.key;
    return ui_icon_button(ui, id_of(editor, SIZE_MAX), named(editor, editor->key, "/key"), ICON_KEY,
                          color);
}

static void run_key_button(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    void *keys = keys_of(editor->controllers, editor->field);
    size_t key = keys ? key_at(keys, key_time(viewer, keys)) : SIZE_MAX;
    if (!run_diamond(editor, keys, key)) return;
    if (key == SIZE_MAX)
        key_field(viewer, editor->object, editor->field);
    else
        delete_key(viewer, keys, key);
}

// That of a field which differs from an instance's source is a button, to take the change back.
static void run_label(const Editor *editor, BoughRect area) {
    Viewer *viewer = editor->viewer;
    bool is_changed =
        is_overridden(viewer->document, viewer->selection.node, editor->object, editor->field);
    ui_tip(&viewer->ui, area,
           is_changed ? "Changed in this instance. Click to revert" : editor->field->help);
    if (is_changed && ui_list_row(&viewer->ui, id_of(editor, SIZE_MAX - 9),
                                  named(editor, area, "/revert"), false))
        revert(viewer, editor->object, editor->field);
    if (is_changed)
        bough_canvas_fill(viewer->ui.canvas,
                          (BoughRect){area.x - 7, area.y + 3, 3, area.height - 6}, 1,
                          theme.warning);
    ui_text(&viewer->ui, area, shown(field_name(editor)), is_changed ? theme.warning : theme.dim,
            0);
}

static void run_editor(Editor *editor, const Numbers *value) {
    const BoughField *field = editor->field;
    Ui *ui = &editor->viewer->ui;
    editor->area = form_row(editor->form);
    BoughRect label = cut_left(&editor->area, roundf(editor->area.width * 0.33F));
    editor->key = cut_right(&editor->area, KEY_WIDTH);
    cut_right(&label, field->flags & BOUGH_FIELD_COLOR ? 20 : 2);
    run_label(editor, label);
    if (field->kind == BOUGH_KIND_BOOL)
        editor->area = inset(cut_left(&editor->area, editor->area.height - 4), 0, 2);
    named(editor, editor->area, "%s", "");
    if (field->kind == BOUGH_KIND_BOOL) {
        if (ui_check_box(ui, id_of(editor, 0), editor->area, value->at[0] >= 0.5))
            set_base_value(editor->viewer, editor->object, field,
                           &(Numbers){{value->at[0] < 0.5}, 1});
    } else if (field->kind == BOUGH_KIND_CHOICE) {
        edit_choice(editor);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        edit_text_field(editor);
    } else if (holds_links(field)) {
        edit_links(editor);
    } else if (field->kind != BOUGH_KIND_ARRAY ||
               (value->count && bough_field_is_animatable(field))) {
        edit_vector(editor, *value);
        if (field->kind == BOUGH_KIND_ARRAY && !bough_is(editor->object, BOUGH_TYPE(BoughMesh)))
            edit_array_length(editor, next_area(editor));
    } else {
        edit_array(editor);
    }
    if (bough_field_is_animatable(field) && bough_is(editor->object, BOUGH_TYPE(BoughControllable)))
        run_key_button(editor);
}

// Some have a better place of their own, and some are of use only once they hold something.
static bool is_worth_a_row(const Editor *editor, const Numbers *value) {
    const BoughField *field = editor->field;
    const void *authored = as_authored(editor->viewer->document, editor->object);
    if (is_bookkeeping(field) || is_field(field, BOUGH_TYPE(BoughObject), "name") ||
        is_field(field, BOUGH_TYPE(BoughNode), "children") ||
        is_field(field, BOUGH_TYPE(BoughControllable), "controllers"))
        return false;
    if (is_field(field, BOUGH_TYPE(BoughMesh), "morph_weights"))
        return value->count || bough_get_array(authored, field->name);
    if (is_field(field, BOUGH_TYPE(BoughController), "target"))
        return bough_get_link(authored, field->name) || inspected(editor->viewer) == editor->object;
    return !is_field(field, BOUGH_TYPE(BoughInstance), "changes") ||
           bough_list_count(authored, field->name);
}

void form_fields(Form *form, void *object, const BoughType *type) {
    Pointers controllers = controllers_of(form->viewer, object);
    bool headed = false;
    for (size_t i = 0; i < type->field_count; i++) {
        Editor editor = {form, form->viewer, object, &type->fields[i], .controllers = &controllers};
        Numbers value = base_value(form->viewer, &controllers, object, editor.field);
        if (!is_worth_a_row(&editor, &value)) continue;
        if (!headed) form_heading(form, bough_type_name(type));
        headed = true;
        run_editor(&editor, &value);
    }
    bough_free(controllers.items);
}
