// Editors for links, and lists of them.
#include "../cli/output.h"
#include "adding.h"
#include "authoring.h"
#include "editor_internal.h"
#include "file_menu.h"
#include "keys.h"
#include "menu.h"
#include "relinking.h"
#include "starters.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_OFFERED = 5000
};

// Each link has several widgets.
typedef enum Widget {
    WIDGET_LINK,
    WIDGET_REMOVE,
    WIDGET_RAISE,
    WIDGET_MENU,
    WIDGETS
} Widget;

static void finish_linking(Viewer *viewer, void *object, const BoughField *field, bool ok,
                           BoughError *error) {
    finish_field(viewer, object, field,
                 ok && (!is_counted(field) || cut_loose_links(viewer->document, error)), error);
}

static void link_to(Viewer *viewer, const void *target) {
    MenuSubject subject = *menu_subject(viewer);
    BoughError error;
    finish_linking(viewer, subject.object, subject.detail,
                   put_link(viewer, subject.object, subject.detail, (void *)target, &error),
                   &error);
}

static void link_to_new(Viewer *viewer, const void *type) {
    add_part(viewer, menu_subject(viewer)->object, menu_subject(viewer)->detail, type);
}

static void link_to_file(Viewer *viewer, const char *path) {
    BoughError error;
    void *target = new_from_file(viewer, path, &error);
    if (finish_edit(viewer, NULL, target != NULL, &error)) link_to(viewer, target);
}

static void choose_file_to_link(Viewer *viewer, const void *type) {
    offer_files(viewer, asset_kind_held_by(type), link_to_file);
}

// Few parts have names, so each is known by the nearest named thing that holds it.
static const char *label_in(const Holdings *holdings, const Holding *holding) {
    static char text[256];
    const void *object = holding->object;
    const char *path =
        bough_is(object, BOUGH_TYPE(BoughTexture)) ? bough_get_text(object, "path") : "";
    const Holding *above = holding_of(holdings, holding->holder);
    while (above && !*bough_name(above->object)) above = holding_of(holdings, above->holder);
    for (const Holding *at = above; at && bough_is(object, BOUGH_TYPE(BoughNode));
         at = holding_of(holdings, at->holder))
        if (bough_is(at->object, BOUGH_TYPE(BoughInstance))) above = at;
    bool needs_holder =
        above && (!*bough_name(object) || bough_is(above->object, BOUGH_TYPE(BoughInstance)));
    snprintf(text, sizeof text, "%.100s%s%.100s", *path ? shown(path) : label_of(object),
             needs_holder ? " of " : "", needs_holder ? label_of(above->object) : "");
    return text;
}

static void offer_existing(const Editor *editor) {
    Viewer *viewer = editor->viewer;
    const BoughField *field = editor->field;
    bool can_be_shared = !is_counted(field) || !(field->flags & BOUGH_FIELD_SOLE ||
                                                 field->target == BOUGH_TYPE(BoughUserData));
    const Holdings *holdings = can_be_shared ? document_holdings(viewer->document) : NULL;
    for (size_t i = 0, offered = 0; holdings && i < holdings->all.count && offered < MOST_OFFERED;
         i++) {
        const Holding *holding = &holdings->all.items[i];
        void *target = twin_of(viewer->document, holding->object);
        if (!bough_is(target, field->target) || target == editor->object) continue;
        MenuItem item = {.ticked = !is_list(field) &&
                                   bough_get_link(editor->object, field->name) == target,
                         .starts_group = !offered++,
                         .run = link_to,
                         .data = target};
        snprintf(item.label, sizeof item.label, "%.95s", label_in(holdings, holding));
        push_menu_item(viewer, item);
    }
}

static bool has_state_of_type(const void *node, const BoughType *type) {
    for (size_t i = 0;
         type != BOUGH_TYPE(BoughTextureState) && i < bough_list_count(node, "states"); i++)
        if (bough_type_of(bough_list_at(node, "states", i)) == type) return true;
    return false;
}

static void offer_targets(const Editor *editor, BoughRect anchor) {
    Viewer *viewer = editor->viewer;
    const BoughField *field = editor->field;
    open_field_menu(editor, anchor);
    if (!is_list(field))
        add_menu_item(viewer, "None", !bough_get_link(editor->object, field->name), link_to, NULL);
    if (is_counted(field) && asset_kind_held_by(field->target))
        add_menu_item(viewer, "From a file…", false, choose_file_to_link, field->target);
    for (size_t i = 0; is_counted(field) && i < bough_type_count(); i++) {
        const BoughType *type = bough_type_at(i);
        char label[96];
        snprintf(label, sizeof label, "New %.80s", bough_type_name(type));
        if (is_offered(type, field->target) && !has_state_of_type(editor->object, type))
            add_menu_item(viewer, label, false, link_to_new, type);
    }
    offer_existing(editor);
}

static void type_node_name(const Editor *editor, BoughRect area) {
    Viewer *viewer = editor->viewer;
    Ui *ui = &viewer->ui;
    BoughNode *target = bough_get_link(editor->object, editor->field->name);
    if (target && ui_icon_button(ui, id_of(editor, WIDGET_RAISE), cut_right(&area, ROW),
                                 ICON_FORWARD, theme.accent))
        editor->form->go_to = target;
    Typing typing = ui_field(ui, id_of(editor, WIDGET_LINK), area, target ? label_of(target) : "",
                             "a node's name");
    if (typing < TYPING_LEFT || !ui->altered) return;
    BoughError error;
    target = *ui->typed ? bough_node_find(viewer->document->shown->root, ui->typed) : NULL;
    bool ok =
        target || !*ui->typed
            ? edit_link(viewer->document, editor->object, editor->field->name, target, &error)
            : bough_fail(&error, BOUGH_ERROR_ARGUMENT, "there is no node '%.200s'", ui->typed);
    finish_field(viewer, editor->object, editor->field, ok, &error);
}

// Keys of one number that a controller reads, as an Euler's axis: the number is edited in place.
static void edit_inner_keys(const Editor *editor, BoughRect area) {
    Viewer *viewer = editor->viewer;
    Ui *ui = &viewer->ui;
    const char *link = editor->field->name, *help = editor->field->help;
    BoughKeyframeController *keys = bough_get_link(editor->object, link);
    double time = key_time(viewer, editor->object),
           scale = help && strstr(help, "radians") ? DEGREES : 1;
    float sample = NAN;
    if (keys && bough_keyframe_width(keys) == 1) bough_keyframe_sample(keys, time, &sample);
    if (keys &&
        ui_icon_button(ui, id_of(editor, WIDGET_RAISE),
                       named(editor, cut_right(&area, ROW), "/open"), ICON_FORWARD, theme.accent))
        editor->form->go_to = keys;
    double number = sample * scale;
    NumberStyle style = {
        .step = scale == 1 ? 0.01 : 1, .optional = !keys, .unit = scale == 1 ? "" : "°"};
    bool changed =
        ui_number(ui, id_of(editor, WIDGET_LINK), named(editor, area, "/0"), &number, &style) &&
        !isnan(number);
    size_t key = keys ? key_at(keys, time) : SIZE_MAX;
    if (!run_diamond(editor, keys, key) && !changed) return;
    BoughError error;
    viewer->playback.playing = false;
    bool ok = changed || key == SIZE_MAX
                  ? set_inner_key(viewer, editor->object, link, time,
                                  isnan(number) ? 0 : (float)(number / scale), &error)
              : key_count(keys) == 1
                  ? edit_link(viewer->document, editor->object, link, NULL, &error)
                  : key_remove(viewer->document, keys, key, &error);
    finish_field(viewer, editor->object, editor->field, ok, &error);
}

static void edit_single(const Editor *editor) {
    const BoughField *field = editor->field;
    BoughRect area = editor->area, menu = named(editor, cut_right(&area, ROW), "/menu");
    void *target = bough_get_link(editor->object, field->name);
    ui_tip(&editor->viewer->ui, menu, "Choose another");
    if (ui_icon_button(&editor->viewer->ui, id_of(editor, WIDGET_MENU), menu, ICON_OPEN, theme.dim))
        offer_targets(editor, editor->area);
    if (!is_counted(field) && bough_type_derives(field->target, BOUGH_TYPE(BoughNode)))
        type_node_name(editor, area);
    else if (field->target == BOUGH_TYPE(BoughKeyframeController) &&
             bough_is(editor->object, BOUGH_TYPE(BoughController)))
        edit_inner_keys(editor, area);
    else
        form_link(editor->form, id_of(editor, WIDGET_LINK), area,
                  target ? described(target) : "none", target);
}

// A cue is known by its clip.
static const char *item_label(const void *item) {
    const BoughType *cue = bough_type_field(BOUGH_TYPE(BoughInstance), "play", NULL)->target;
    return !item                 ? "none"
           : bough_is(item, cue) ? shown(bough_get_text(item, "clip"))
                                 : described(item);
}

// True if the list has changed.
static bool run_item(const Editor *editor, BoughRect area, size_t index) {
    Viewer *viewer = editor->viewer;
    Ui *ui = &viewer->ui;
    const char *list = editor->field->name;
    void *target = bough_list_at(editor->object, list, index);
    bool is_hovered = ui_hovers(ui, area);
    BoughRect cross = named(editor, cut_right(&area, ROW), "/%zu/remove", index);
    BoughRect arrow =
        index ? named(editor, cut_right(&area, ROW), "/%zu/raise", index) : (BoughRect){0};
    ui_tip(ui, cross, "Remove it");
    ui_tip(ui, arrow, "Move it up");
    bool removes = ui_icon_button(ui, id_of(editor, WIDGETS * index + WIDGET_REMOVE), cross,
                                  ICON_CROSS, theme.dim);
    bool raises = index && ui_icon_button(ui, id_of(editor, WIDGETS * index + WIDGET_RAISE), arrow,
                                          ICON_UP, faded(theme.dim, is_hovered));
    form_link(editor->form, id_of(editor, WIDGETS * index + WIDGET_LINK),
              named(editor, area, "/%zu", index), item_label(target), target);
    if (!removes && !raises) return false;
    BoughError error;
    bool ok =
        edit_remove_at(viewer->document, editor->object, list, index, &error) &&
        (removes || edit_insert(viewer->document, editor->object, list, index - 1, target, &error));
    finish_linking(viewer, editor->object, editor->field, ok, &error);
    if (removes && target)
        history_name_step(viewer->document, "Remove %s from %s", label_of(target),
                          label_of(editor->object));
    return true;
}

void edit_links(const Editor *editor) {
    if (!is_list(editor->field)) {
        edit_single(editor);
        return;
    }
    size_t count = bough_list_count(editor->object, editor->field->name);
    BoughRect area = editor->area;
    for (size_t i = 0; i < count; i++, area = next_area(editor)) {
        char more[48];
        snprintf(more, sizeof more, "%zu more…", count - i);
        if (i == SHORT_LIST && !is_unfolded(editor, area, more)) i = count;
        if (i < count && is_in_sight(editor, area) && run_item(editor, area, i)) return;
    }
    BoughRect button = named(editor, cut_right(&area, 64), "/add");
    if (!count) say(editor, area, "none");
    if (ui_drop_down(&editor->viewer->ui, id_of(editor, WIDGET_MENU), button, "Add"))
        offer_targets(editor, button);
}
