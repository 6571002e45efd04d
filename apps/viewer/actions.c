#include "actions.h"

#include "action_internal.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

static const ActionGroup *const groups[] = {&file_group, &edit_group, &add_group, &select_group,
                                            &view_group, &show_group, &play_group};

const char *action_group_title(size_t group) {
    return group < BOUGH_COUNT_OF(groups) ? groups[group]->title : NULL;
}

static bool *flag_of(Viewer *viewer, const Action *action) {
    return (bool *)((char *)viewer + action->flag);
}

static void perform(Viewer *viewer, const void *data) {
    const Action *action = data;
    if (action->run)
        action->run(viewer);
    else if (action->step)
        action->step(viewer, action->way);
    else
        *flag_of(viewer, action) ^= true;
}

void list_actions(Viewer *viewer, size_t group, void (*take)(void *context, MenuItem item),
                  void *context) {
    for (size_t i = 0; i < groups[group]->count; i++) {
        const Action *action = &groups[group]->actions[i];
        MenuItem item = {.keys = action->keys,
                         .ticked = action->flag && *flag_of(viewer, action),
                         .starts_group = action->starts_group,
                         .run = perform,
                         .data = action};
        snprintf(item.label, sizeof item.label, "%s", action->label);
        take(context, item);
    }
}

static void take_item(void *viewer, MenuItem item) {
    push_menu_item(viewer, item);
}

void open_group_menu(Viewer *viewer, size_t group, BoughRect anchor) {
    open_menu(viewer, anchor);
    list_actions(viewer, group, take_item, viewer);
}

static const Action *action_for(const char *keys) {
    for (size_t group = 0; group < BOUGH_COUNT_OF(groups); group++) {
        for (size_t i = 0; i < groups[group]->count; i++) {
            const Action *action = &groups[group]->actions[i];
            if ((action->keys && !strcasecmp(action->keys, keys)) ||
                (action->other_keys && !strcasecmp(action->other_keys, keys)))
                return action;
        }
    }
    return NULL;
}

void press_keys(Viewer *viewer, const char *keys) {
    perform(viewer, action_for(keys));
}

static void spell_keys(const BoughEvent *event, char *keys, size_t size) {
    bool prints = event->button > BOUGH_KEY_SPACE && event->button < BOUGH_KEY_ESCAPE;
    char letter[] = {ui_shortcut_letter(event), '\0'};
    const char *name = prints ? letter : bough_button_name(event->button);
    snprintf(keys, size, "%s%s%s%s", event->modifiers & BOUGH_MODIFIER_CONTROL ? "Ctrl+" : "",
             event->modifiers & (BOUGH_MODIFIER_ALT | BOUGH_MODIFIER_SUPER) ? "Alt+" : "",
             event->modifiers & BOUGH_MODIFIER_SHIFT ? "Shift+" : "", name ? name : "");
    for (char *joint; (joint = strchr(keys, '_'));) *joint = ' ';
}

void run_shortcut(Viewer *viewer) {
    const BoughEvent *event = ui_event(&viewer->ui, BOUGH_EVENT_PRESS);
    if (!event || viewer->ui.held_by) return;
    char keys[64];
    spell_keys(event, keys, sizeof keys);
    const Action *action = action_for(keys);
    if (action && (!event->repeat || action->repeats)) perform(viewer, action);
}
