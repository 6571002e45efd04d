#include "inspector.h"

#include "../cli/output.h"
#include "adding.h"
#include "authoring.h"
#include "inspector_internal.h"
#include "menu.h"
#include "notices.h"
#include "overrides.h"
#include "sharing.h"
#include "starters.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

Inspector *inspector_new(void) {
    return bough_allocate(1, sizeof(Inspector));
}

void inspector_free(Inspector *inspector) {
    bough_free(inspector);
}

void inspector_scroll_to_controller(Viewer *viewer) {
    viewer->inspector->seeks_controller = true;
}

void inspector_scroll_to_top(Viewer *viewer) {
    viewer->inspector->scroll = 0;
}

void start_renaming(Viewer *viewer) {
    void *object = inspected(viewer);
    viewer->layout.panels = true;
    ui_focus(&viewer->ui, (Id){object, bough_type_field(bough_type_of(object), "name", NULL), 0},
             as_utf8(bough_name(object)));
}

static void add_note(Form *form, const char *text, BoughVec4 color) {
    form->area.y += 3;
    form->area.y += ui_paragraph(&form->viewer->ui, form->area, text, color) + 3;
}

// True if its button is clicked. Without a label it has none.
static bool add_offer(Form *form, const char *text, const char *label) {
    Ui *ui = &form->viewer->ui;
    BoughRect row = form->area, button = cut_right(&row, label ? 92 : 0);
    button = (BoughRect){button.x + GAP, button.y + 1, button.width - GAP, ROW - 1};
    row.y += 3;
    form->area.y += fmaxf(ui_paragraph(ui, row, text, theme.warning) + 6, ROW + 1);
    return label && ui_button(ui, (Id){.owner = label}, ui_named(ui, button, "inspector/%s", label),
                              label, false);
}

static void offer_to_unshare(Form *form) {
    Viewer *viewer = form->viewer;
    const char *text = describe_sharing(viewer);
    if (!text || !add_offer(form, text, can_make_own(viewer) ? "Make own" : NULL)) return;
    BoughError error;
    bool ok = make_own(viewer, &error);
    history_name_step(viewer->document, "Give %s its own %s", label_of(viewer->selection.node),
                      bough_type_name(bough_type_of(inspected(viewer))));
    finish_edit(viewer, viewer->selection.node, ok, &error);
}

static void describe_standing(Form *form, void *object) {
    Viewer *viewer = form->viewer;
    const Selection *selection = &viewer->selection;
    char text[256];
    snprintf(text, sizeof text, "%zu nodes are selected. These fields are the last one's.",
             selection->others.count + 1);
    if (selection->others.count) add_note(form, text, theme.dim);
    offer_to_unshare(form);
    if (!is_overridden(viewer->document, selection->node, object, NULL)) return;
    const BoughNode *instance = instance_holding(viewer->document, selection->node, object);
    snprintf(text, sizeof text, "Changed in %.200s.", label_of(instance));
    if (add_offer(form, instance == object ? "Its nodes differ from its file's." : text, "Revert"))
        revert(viewer, object, NULL);
}

static void describe_drawing(Form *form, BoughMesh *mesh) {
    static const char *const reasons[] = {
        [BOUGH_SKIP_HIDDEN] = "is not visible",
        [BOUGH_SKIP_SWITCH] = "is switched off",
        [BOUGH_SKIP_LOD] = "is not the level of detail for this view",
        [BOUGH_SKIP_FRUSTUM] = "is outside the view's frustum",
        [BOUGH_SKIP_PORTAL] = "is not seen through any portal, or from this cell",
        [BOUGH_SKIP_EMPTY] = "has no vertices, or a transform that is not a number"};
    const Viewer *viewer = form->viewer;
    const BoughSkip *skip = &viewer->picture.skip;
    char text[512];
    if (!is_under(&mesh->base, shown_top(viewer))) {
        add_note(form, "Not drawn: another node is isolated.", theme.warning);
    } else if (skip->mesh == mesh) {
        bool by_hand = skip->reason == BOUGH_SKIP_HIDDEN && is_hidden(viewer, skip->at);
        snprintf(text, sizeof text, "Not drawn: %.200s %s.",
                 skip->at == &mesh->base ? "it" : described(skip->at),
                 by_hand ? "is hidden in this window" : reasons[skip->reason]);
        add_note(form, text, theme.warning);
    } else if (bough_mesh_geometry(mesh)) {
        snprintf(text, sizeof text, "Drawn, with %zu vertices.%s",
                 bough_geometry_data(bough_mesh_geometry(mesh))->vertex_count,
                 bough_mesh_active_skin(mesh) ? " Its bones move it, not its transform." : "");
        add_note(form, text, theme.dim);
    }
}

static void add_preview(Form *form, BoughTexture *texture) {
    BoughImage image;
    BoughError error;
    if (!bough_texture_image(texture, &image, &error)) {
        add_note(form, error.cause, theme.warning);
        return;
    }
    float scale = 128.0F / (float)(image.width > image.height ? image.width : image.height);
    BoughRect rect = {form->area.x, form->area.y + 4, (float)image.width * scale,
                      (float)image.height * scale};
    bough_canvas_sprite(form->viewer->ui.canvas, &(BoughSprite){.texture = texture, .rect = rect});
    form->area.y += rect.height + GAP;
    char size[48];
    snprintf(size, sizeof size, "%u × %u pixels", image.width, image.height);
    add_note(form, size, theme.dim);
}

// A node's transform matters most, but of anything else what its own type adds.
static void add_fields(Form *form, void *object) {
    const BoughType *own = bough_type_of(object), *base = BOUGH_TYPE(BoughObject);
    if (!bough_is(object, BOUGH_TYPE(BoughNode))) {
        for (const BoughType *type = own; type != base; type = type->parent)
            form_fields(form, object, type);
    } else {
        for (const BoughType *done = base, *next; done != own; done = next) {
            for (next = own; next->parent != done;) next = next->parent;
            form_fields(form, object, next);
        }
    }
}

static void add_states(Form *form, const BoughNode *node) {
    bool any = false;
    for (int kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        BoughNode *set_by;
        void *state = bough_node_effective_state(node, (BoughStateKind)kind, &set_by);
        if (!state) continue;
        if (!any) form_heading(form, "States in force");
        any = true;
        BoughRect row = form_row(form);
        const char *stage = bough_get_text(state, "stage");
        char text[256];
        snprintf(text, sizeof text, "%s %s", bough_type_name(bough_type_of(state)),
                 stage ? stage : "");
        BoughRect link = ui_named(&form->viewer->ui, cut_left(&row, row.width / 2),
                                  "inspector/state/%s", bough_type_name(bough_type_of(state)));
        form_link(form, (Id){state, node, 0}, link, text, state);
        snprintf(text, sizeof text, "from %.200s", label_of(set_by));
        if (set_by == node)
            ui_text(&form->viewer->ui, inset(row, 6, 0), "set here", theme.dim, 0);
        else
            form_link(form, (Id){state, node, 1}, row, text, set_by);
    }
}

static void choose_field(Viewer *viewer, const void *field) {
    add_controller(viewer, menu_subject(viewer)->object, menu_subject(viewer)->detail, field);
}

// A type that is told its field by name gets a second menu, of the fields.
static void choose_type(Viewer *viewer, const void *type) {
    const BoughField *named = bough_type_field(type, "field", NULL);
    if (!named || named->kind != BOUGH_KIND_TEXT) {
        add_controller(viewer, menu_subject(viewer)->object, type, NULL);
        return;
    }
    open_menu(viewer, menu_anchor(viewer));
    menu_subject(viewer)->detail = type;
    const BoughType *driven = bough_type_of(menu_subject(viewer)->object);
    for (size_t i = 0; i < bough_type_field_count(driven); i++) {
        const BoughField *field = bough_type_field_at(driven, i);
        if (bough_field_is_animatable(field))
            add_menu_item(viewer, bough_type_field_name(driven, field), false, choose_field, field);
    }
}

static void offer_controllers(Viewer *viewer, void *object, BoughRect anchor) {
    open_menu(viewer, anchor);
    menu_subject(viewer)->object = object;
    for (size_t i = 0; i < bough_type_count(); i++) {
        const BoughType *type = bough_type_at(i);
        if (is_offered(type, BOUGH_TYPE(BoughController)) && type != BOUGH_TYPE(BoughClip) &&
            type != BOUGH_TYPE(BoughMixer) && suits(type, object))
            add_menu_item(viewer, bough_type_name(type), false, choose_type, type);
    }
}

// What its `field` says, less a prefix that is not needed. NULL if it has none.
static const char *driven_name(const void *controller) {
    const char *text = bough_get_text(controller, "field");
    const BoughField *field = bough_controller_field(controller, 0);
    const void *target = bough_controller_target(controller);
    if (!text || !field || !target || strncmp(text, field->name, strlen(field->name)) != 0)
        return text;
    return text + strlen(field->name) - strlen(bough_type_field_name(bough_type_of(target), field));
}

const char *controller_label(const void *controller) {
    static char text[256];
    const char *type = bough_type_name(bough_type_of(controller));
    const char *field = driven_name(controller), *tail = strstr(type, "Controller");
    if (*bough_name(controller)) return label_of(controller);
    snprintf(text, sizeof text, "%.*s%s%.100s", tail && tail != type ? (int)(tail - type) : 100,
             type, field && *field ? ": " : "", field ? shown(field) : "");
    return text;
}

static void add_controller_row(Form *form, void *controller) {
    Viewer *viewer = form->viewer;
    Ui *ui = &viewer->ui;
    BoughRect row = form_row(form), cross = cut_right(&row, ROW);
    ui_named(ui, row, "inspector/controller/%s", controller_label(controller));
    ui_named(ui, cross, "inspector/controller/%s/remove", controller_label(controller));
    if (ui_list_row(ui, (Id){controller, NULL, 0}, row, controller == viewer->selection.controller))
        select_controller(viewer, controller);
    row = inset(row, 6, 0);
    bool active = bough_controller_timing(controller)->active;
    cut_left(&row, GAP + ui_text(ui, row, controller_label(controller),
                                 active ? theme.text : theme.dim, 0));
    if (viewer->playback.clip && bough_get_link(controller, "target"))
        ui_text(ui, row, label_of(viewer->playback.clip), theme.dim, 1);
    ui_tip(ui, cross, "Remove this controller");
    if (ui_icon_button(ui, (Id){controller, NULL, 1}, cross, ICON_CROSS, theme.dim))
        remove_controller(viewer, controller);
}

// True if its Add button, which is `*button`, is clicked.
static bool add_heading_with_add(Form *form, const char *title, const char *name,
                                 BoughRect *button) {
    Ui *ui = &form->viewer->ui;
    form_heading(form, title);
    *button =
        (BoughRect){form->area.x + form->area.width - 64, form->area.y - ROW - 3, 64, ROW - 2};
    return ui_drop_down(ui, (Id){.owner = title}, ui_named(ui, *button, "inspector/%s", name),
                        "Add");
}

static void choose_component(Viewer *viewer, const void *type) {
    add_component(viewer, menu_subject(viewer)->object, type);
}

static void offer_components(Viewer *viewer, BoughNode *node, BoughRect anchor) {
    const void *entity = entity_of(node);
    size_t offered = 0;
    open_menu(viewer, anchor);
    menu_subject(viewer)->object = node;
    for (size_t i = 0; i < bough_type_count(); i++) {
        const BoughType *type = bough_type_at(i);
        bool is_new = is_offered(type, BOUGH_TYPE(BoughComponent));
        for (size_t k = 0; is_new && entity && k < bough_list_count(entity, "components"); k++)
            is_new = bough_type_of(bough_list_at(entity, "components", k)) != type;
        if (is_new) add_menu_item(viewer, bough_type_name(type), false, choose_component, type);
        offered += is_new;
    }
    if (!offered)
        notify(viewer, theme.warning,
               "There is no other component. A game's own come with --plugin");
}

static void add_components(Form *form, BoughNode *node) {
    Viewer *viewer = form->viewer;
    BoughRect button;
    if (add_heading_with_add(form, "Components", "Add component", &button))
        offer_components(viewer, node, button);
    void *entity = entity_of(node);
    for (size_t i = 0; entity && i < bough_list_count(entity, "components"); i++) {
        void *component = bough_list_at(entity, "components", i);
        const char *name = bough_type_name(bough_type_of(component));
        BoughRect row = form_row(form), cross = ui_named(&viewer->ui, cut_right(&row, ROW),
                                                         "inspector/component/%s/remove", name);
        form_link(form, (Id){component, node, 0},
                  ui_named(&viewer->ui, row, "inspector/component/%s", name), name, component);
        if (!ui_icon_button(&viewer->ui, (Id){component, node, 1}, cross, ICON_CROSS, theme.dim))
            continue;
        BoughError error;
        bool ok = edit_remove_at(viewer->document, entity, "components", i, &error);
        history_name_step(viewer->document, "Remove %s from %s", name, label_of(node));
        finish_edit(viewer, entity, ok, &error);
    }
}

static void add_controllers(Form *form, void *object) {
    Viewer *viewer = form->viewer;
    BoughRect button;
    if (add_heading_with_add(form, "Controllers", "Add", &button))
        offer_controllers(viewer, object, button);
    Pointers controllers = controllers_of(viewer, object);
    for (size_t i = 0; i < controllers.count; i++) add_controller_row(form, controllers.items[i]);
    if (!controllers.count) add_note(form, "None. A diamond keys its field.", theme.dim);
    bough_free(controllers.items);
    if (viewer->selection.controller) add_fields(form, viewer->selection.controller);
}

static void run_header(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Pointers *trail = &viewer->selection.trail;
    if (trail->count && ui_icon_button(ui, (Id){.owner = trail},
                                       ui_named(ui, cut_left(&area, ROW + 2), "inspector/back"),
                                       ICON_BACK, theme.text)) {
        trail->count--;
        check_selection(viewer);
    }
    void *object = inspected(viewer);
    const BoughType *type = bough_type_of(object);
    BoughRect title = cut_left(
        &area, 4 + GAP + ui_bold(ui, inset(area, 2, 0), bough_type_name(type), theme.text));
    ui_tip(ui, title, type->help);
    form_text(viewer, object, bough_type_field(type, "name", NULL),
              ui_named(ui, area, "inspector/name"));
}

void run_inspector(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Inspector *inspector = viewer->inspector;
    BoughRect area = viewer->layout.inspector;
    bough_canvas_fill(ui->canvas, area, 0, theme.panel);
    run_header(viewer, inset(cut_top(&area, 38), GAP + 2, 7));
    ui_clip(ui, area);
    ui_scroll(ui, area, inspector->height, &inspector->scroll);
    float top = area.y - (float)(int64_t)inspector->scroll;
    Form form = {.viewer = viewer, .area = inset(area, GAP + 4, 0)};
    form.area.y = top;
    describe_standing(&form, inspected(viewer));
    void *object = inspected(viewer);
    if (!twin_of(viewer->document, object))
        add_note(&form, "Paged in from another file, so it cannot be edited here.", theme.dim);
    if (bough_is(object, BOUGH_TYPE(BoughScene)))
        add_note(&form, "Click in the picture or the outline to select a node.", theme.dim);
    if (bough_is(object, BOUGH_TYPE(BoughMesh))) describe_drawing(&form, object);
    if (bough_is(object, BOUGH_TYPE(BoughTexture))) add_preview(&form, object);
    add_fields(&form, object);
    form_fields(&form, object, BOUGH_TYPE(BoughObject));
    if (bough_is(object, BOUGH_TYPE(BoughNode))) add_states(&form, object);
    if (bough_is(object, BOUGH_TYPE(BoughNode))) add_components(&form, object);
    double controllers_at = form.area.y - top;
    if (bough_is(object, BOUGH_TYPE(BoughControllable))) add_controllers(&form, object);
    ui_unclip(ui);
    inspector->height = form.area.y - top + GAP;
    if (inspector->seeks_controller) {
        inspector->scroll = fmax(0, fmin(controllers_at, inspector->height - area.height));
        inspector->seeks_controller = false;
        viewer->stale = true;
    }
    if (form.go_to) inspect(viewer, form.go_to);
}
