// Editors for an object's fields, made from its type's table alone.
#include "../cli/output.h"
#include "authoring.h"
#include "inspector_internal.h"
#include "keys.h"
#include "menu.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SHORT_LIST = 6,
    SHORT_ARRAY = 24,
    KEY_WIDTH = 18
};

static const double DEGREES = 180 / BOUGH_PI;

// One field's editor.
typedef struct Editor {
    Form *form;
    Viewer *viewer;
    void *object;
    const BoughField *field;
    const Pointers *controllers;
    BoughRect area; // right of the label
} Editor;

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

static Id id_of(const Editor *editor, size_t index) {
    return (Id){editor->object, editor->field, index};
}

static const char *field_name(const Editor *editor) {
    return bough_type_field_name(bough_type_of(editor->object), editor->field);
}

// `part` follows the field's name.
static BoughRect named(const Editor *editor, BoughRect area, const char *part) {
    return ui_named(&editor->viewer->ui, area, "inspector/%s.%s%s",
                    bough_type_name(bough_type_of(editor->object)), field_name(editor), part);
}

static BoughRect next_area(const Editor *editor) {
    BoughRect row = form_row(editor->form);
    return (BoughRect){editor->area.x, row.y, editor->area.width, row.height};
}

static void say(const Editor *editor, BoughRect area, const char *text) {
    ui_text(&editor->viewer->ui, inset(area, 6, 0), text, theme.dim, 0);
}

// True once the user has asked to see the rest.
static bool is_unfolded(const Editor *editor, BoughRect area, const char *label) {
    Inspector *inspector = editor->viewer->inspector;
    if (inspector->unfolded == editor->field) return true;
    if (ui_list_row(&editor->viewer->ui, id_of(editor, SIZE_MAX - 1), area, false))
        inspector->unfolded = editor->field;
    say(editor, area, label);
    return false;
}

void form_text(Viewer *viewer, void *object, const BoughField *field, BoughRect area) {
    Ui *ui = &viewer->ui;
    const char *raw = bough_get_text(object, field->name), *text = as_utf8(raw);
    if (strchr(text, '\n') || strlen(text) >= LONGEST_TYPED) {
        char summary[64];
        snprintf(summary, sizeof summary, "%zu bytes of text", strlen(raw));
        ui_text(ui, inset(area, 6, 0), summary, theme.dim, 0);
        return;
    }
    const char *hint = strcmp(field->name, "name") == 0 ? "no name" : "";
    if (ui_field(ui, (Id){object, field, 0}, area, text, hint) < TYPING_LEFT || !ui->altered)
        return;
    BoughError error;
    finish_edit(viewer, object, edit_text(viewer->document, object, field->name, ui->typed, &error),
                &error);
}

// About x, then y, then z. Of the two answers, the smaller.
static Numbers angles_of(BoughQuat q) {
    double sine = fmin(fmax(2.0 * (q.w * q.y - q.z * q.x), -1), 1);
    double x = atan2(2.0 * (q.w * q.x + q.y * q.z), 1 - 2.0 * (q.x * q.x + q.y * q.y)) * DEGREES;
    double z = atan2(2.0 * (q.w * q.z + q.x * q.y), 1 - 2.0 * (q.y * q.y + q.z * q.z)) * DEGREES;
    double y = asin(sine) * DEGREES;
    Numbers angles = {{x, y, z}, 3};
    if (fabs(sine) > 0.9999995)
        angles =
            (Numbers){{remainder(2 * atan2f(q.x, q.w) * DEGREES, 360), 90 * round(sine), 0}, 3};
    else if (fabs(x) + fabs(z) > 270 - fabs(y))
        angles = (Numbers){{x - copysign(180, x), copysign(180, y) - y, z - copysign(180, z)}, 3};
    for (size_t i = 0; i < 3; i++) angles.at[i] = round(angles.at[i] * 1e4) / 1e4 + 0;
    return angles;
}

static BoughQuat rotation_of(const Numbers *angles) {
    return bough_quat_euler(bough_vec3_scale(numbers_vec3(angles), (float)(1 / DEGREES)));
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
        char part[24];
        snprintf(part, sizeof part, "/%zu", i);
        if (editable)
            changed |=
                ui_number(ui, id_of(editor, i), named(editor, cell, part), &numbers->at[i], &style);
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
    if (field->flags & BOUGH_FIELD_COLOR) {
        BoughVec3 rgb = numbers_vec3(&value);
        BoughRect swatch = {editor->area.x - 18, editor->area.y + 3, 14, 14};
        bough_canvas_fill(viewer->ui.canvas, swatch, 3,
                          (BoughVec4){fminf(rgb.x, 1), fminf(rgb.y, 1), fminf(rgb.z, 1), 1});
        bough_canvas_outline(viewer->ui.canvas, swatch, 3, 1, theme.hover);
    }
    bool turns = field->kind == BOUGH_KIND_QUAT;
    Numbers edited = turns ? shown_angles(editor, numbers_quat(&value)) : value;
    bool changed = run_grid(editor, editor->area, &edited, true);
    show_present_value(editor, &value);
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
    open_menu(viewer, editor->area);
    menu_subject(viewer)->object = editor->object;
    menu_subject(viewer)->detail = editor->field;
    for (const char *const *name = editor->field->choices; *name; name++)
        add_menu_item(viewer, *name, *name == present, choose, name);
}

// A link to a node is set by typing the node's name.
static void edit_node_link(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    Ui *ui = &viewer->ui;
    BoughNode *target = bough_get_link(editor->object, editor->field->name);
    BoughRect area = editor->area;
    if (target &&
        ui_icon_button(ui, id_of(editor, 1), cut_right(&area, ROW), ICON_FORWARD, theme.accent))
        editor->form->go_to = target;
    Typing typing =
        ui_field(ui, id_of(editor, 0), area, target ? label_of(target) : "", "a node's name");
    if (typing < TYPING_LEFT || !ui->altered) return;
    BoughError error;
    target = *ui->typed ? bough_node_find(viewer->document->shown->root, ui->typed) : NULL;
    bool ok =
        target || !*ui->typed
            ? edit_link(viewer->document, editor->object, editor->field->name, target, &error)
            : bough_fail(&error, BOUGH_ERROR_ARGUMENT, "there is no node '%.200s'", ui->typed);
    finish_edit(viewer, editor->object, ok, &error);
}

static void list_links(const Editor *editor) {
    const char *name = editor->field->name;
    size_t count = bough_list_count(editor->object, name);
    BoughRect clip = editor->viewer->ui.clip;
    if (!count) say(editor, editor->area, "none");
    for (size_t i = 0; i < count; i++) {
        BoughRect area = i ? next_area(editor) : editor->area;
        if (i == SHORT_LIST) {
            char more[48];
            snprintf(more, sizeof more, "%zu more…", count - i);
            if (!is_unfolded(editor, area, more)) return;
        }
        if (area.y + ROW < clip.y || area.y > clip.y + clip.height) continue;
        void *target = bough_list_at(editor->object, name, i);
        form_link(editor->form, id_of(editor, i), area, target ? described(target) : "none",
                  target);
    }
}

static void describe_array(const Editor *editor) {
    const BoughArray *array = bough_get_array(editor->object, editor->field->name);
    char text[64];
    snprintf(text, sizeof text, "%zu × %zu %ss", bough_array_rows(array), bough_array_width(array),
             bough_element_name(editor->field->element));
    say(editor, editor->area, text);
}

// Dim without keys, bright where there is a key now. A click sets or deletes that key.
static void run_key_button(const Editor *editor, BoughRect area) {
    Viewer *viewer = editor->viewer;
    void *keys = keys_of(editor->controllers, editor->field);
    size_t key = keys ? key_at(keys, key_time(viewer, keys)) : SIZE_MAX;
    BoughVec4 color = !keys             ? theme.hover
                      : key == SIZE_MAX ? (BoughVec4){0.56F, 0.45F, 0.24F, 1}
                                        : theme.key;
    ui_tip(&viewer->ui, area, key == SIZE_MAX ? "Set a key at this time" : "Delete this key");
    if (ui_hovers(&viewer->ui, area)) color = theme.key;
    if (!ui_icon_button(&viewer->ui, id_of(editor, SIZE_MAX), area, ICON_KEY, color)) return;
    if (key == SIZE_MAX)
        key_field(viewer, editor->object, editor->field);
    else
        delete_key(viewer, keys, key);
}

static void run_editor(Editor *editor, const Numbers *value) {
    const BoughField *field = editor->field;
    Ui *ui = &editor->viewer->ui;
    editor->area = form_row(editor->form);
    BoughRect label = cut_left(&editor->area, roundf(editor->area.width * 0.33F));
    BoughRect key = cut_right(&editor->area, KEY_WIDTH);
    ui_tip(ui, label, field->help);
    cut_right(&label, field->flags & BOUGH_FIELD_COLOR ? 20 : 2);
    ui_text(ui, label, shown(field_name(editor)), theme.dim, 0);
    if (field->kind == BOUGH_KIND_BOOL)
        editor->area = inset(cut_left(&editor->area, editor->area.height - 4), 0, 2);
    named(editor, editor->area, "");
    if (field->kind == BOUGH_KIND_BOOL) {
        if (ui_check_box(ui, id_of(editor, 0), editor->area, value->at[0] >= 0.5))
            set_base_value(editor->viewer, editor->object, field,
                           &(Numbers){{value->at[0] < 0.5}, 1});
    } else if (field->kind == BOUGH_KIND_CHOICE) {
        edit_choice(editor);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        form_text(editor->viewer, editor->object, field, editor->area);
    } else if (value->count && (value->count <= SHORT_ARRAY || bough_field_is_animatable(field))) {
        edit_vector(editor, *value);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        describe_array(editor);
    } else if (field->kind == BOUGH_KIND_WEAK &&
               bough_type_derives(field->target, BOUGH_TYPE(BoughNode))) {
        edit_node_link(editor);
    } else {
        list_links(editor);
    }
    if (bough_field_is_animatable(field) && bough_is(editor->object, BOUGH_TYPE(BoughControllable)))
        run_key_button(editor, named(editor, key, "/key"));
}

// A modifier's record of what it found, which it rewrites at each update.
static bool is_undo_record(const BoughField *field) {
    static const char added[] = "bough:undo_";
    return field == bough_type_field(BOUGH_TYPE(BoughModifier), "undo", NULL) ||
           strncmp(field->name, added, strlen(added)) == 0;
}

// Some have a better place of their own, and an empty list or array offers nothing to do.
static bool is_worth_a_row(const Editor *editor, const Numbers *value) {
    const BoughField *field = editor->field;
    const void *authored = as_authored(editor->viewer->document, editor->object);
    static const char *const elsewhere[] = {"name", "children", "controllers"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(elsewhere); i++)
        if (strcmp(field->name, elsewhere[i]) == 0) return false;
    if (is_undo_record(field)) return false;
    if (field->kind == BOUGH_KIND_ARRAY)
        return value->count || bough_get_array(authored, field->name);
    bool is_target = field == bough_type_field(BOUGH_TYPE(BoughController), "target", NULL);
    return !(is_list(field) || is_target) || bough_list_at(authored, field->name, 0);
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
