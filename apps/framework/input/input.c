#include "input_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../settings/plain_text_internal.h"

#include <math.h>
#include <string.h>

#define SETTING_PREFIX "bind."

BoughInput *bough_input_new(void) {
    BoughInput *input = bough_allocate(1, sizeof *input);
    if (input) *input = (BoughInput){.dead_zone = 0.2F, .scale = 1};
    return input;
}

void bough_input_free(BoughInput *input) {
    if (!input) return;
    for (size_t i = 0; i < input->actions.count; i++) {
        bough_free(input->actions.items[i].name);
        bough_free(input->actions.items[i].bindings.items);
    }
    if (input->recording) fclose(input->recording);
    bough_free(input->recording_path);
    bough_free(input->actions.items);
    bough_free(input->replay.items);
    bough_free(input);
}

static const BoughAction at_rest;

const BoughAction *bough_input_find(const BoughInput *input, const char *name) {
    for (size_t i = 0; i < input->actions.count; i++)
        if (strcmp(input->actions.items[i].name, name) == 0) return &input->actions.items[i];
    return &at_rest;
}

bool bough_input_action(BoughInput *input, const char *name, size_t *index, BoughError *error) {
    if (!bough_plain_check_name(name, "an action", error)) return false;
    const BoughAction *action = bough_input_find(input, name);
    *index = action == &at_rest ? input->actions.count : (size_t)(action - input->actions.items);
    if (action != &at_rest) return true;
    char *copy = bough_copy_text(name);
    if (copy && BOUGH_PUSH(input->actions, (BoughAction){.name = copy})) return true;
    bough_free(copy);
    return bough_fail_memory(error);
}

void bough_input_change(BoughInput *input, BoughChange change) {
    if (input->recording) bough_input_write_change(input, change);
    BoughVec2 pair = {(float)change.x, (float)change.y};
    BoughAction *actions = input->actions.items;
    switch (change.kind) {
    case BOUGH_CHANGE_PRESS:
        actions[change.action].down = true;
        actions[change.action].presses++;
        break;
    case BOUGH_CHANGE_RELEASE:
        actions[change.action].down = false;
        actions[change.action].releases++;
        break;
    case BOUGH_CHANGE_VALUE: actions[change.action].value = pair.x; break;
    case BOUGH_CHANGE_MOTION: actions[change.action].motion += pair.x; break;
    case BOUGH_CHANGE_POINTER:
        // The first only says where it was when the window appeared.
        input->pointer.moved |=
            input->pointer_known && memcmp(&pair, &input->pointer.position, sizeof pair) != 0;
        input->pointer.position = pair;
        input->pointer_known = true;
        break;
    case BOUGH_CHANGE_AREA: input->pointer.area = pair; break;
    case BOUGH_CHANGE_SCALE: input->scale = change.x; break;
    case BOUGH_CHANGE_FRAME: break;
    }
}

// A stick's dead zone is round, so that it does not pull the stick towards its axes.
static float button_value(const BoughInput *input, BoughButton button) {
    float value = input->buttons[button], length = fabsf(value);
    if (button < BOUGH_PAD_LEFT_X) return value;
    if (button <= BOUGH_PAD_RIGHT_Y) { // not by hypotf, which C libraries round in different ways
        double other = input->buttons[BOUGH_PAD_LEFT_X + ((button - BOUGH_PAD_LEFT_X) ^ 1)];
        length = (float)sqrt((double)value * value + other * other);
    }
    if (length <= input->dead_zone) return 0;
    return value / length * (fminf(length, 1) - input->dead_zone) / (1 - input->dead_zone);
}

static void follow_buttons(BoughInput *input) {
    for (size_t a = 0; a < input->actions.count && !input->replaying; a++) {
        const BoughAction *action = &input->actions.items[a];
        float most = 0, least = 0;
        for (size_t b = 0; b < action->bindings.count; b++) {
            BoughBinding binding = action->bindings.items[b];
            float value = binding.sign * button_value(input, binding.button);
            most = fmaxf(most, value);
            least = fminf(least, value);
        }
        if ((most > 0.5F) != action->down)
            bough_input_change(
                input,
                (BoughChange){action->down ? BOUGH_CHANGE_RELEASE : BOUGH_CHANGE_PRESS, a, 0, 0});
        if (most + least != action->value)
            bough_input_change(input, (BoughChange){BOUGH_CHANGE_VALUE, a, most + least, 0});
    }
}

static void move(BoughInput *input, BoughButton button, float amount) {
    for (size_t a = 0; a < input->actions.count && amount != 0; a++) {
        const BoughAction *action = &input->actions.items[a];
        for (size_t b = 0; b < action->bindings.count; b++) {
            if (action->bindings.items[b].button != button) continue;
            float signed_amount = amount * action->bindings.items[b].sign;
            bough_input_change(input, (BoughChange){BOUGH_CHANGE_MOTION, a, signed_amount, 0});
            if (button != BOUGH_MOUSE_WHEEL || signed_amount <= 0.5F || action->down) continue;
            bough_input_change(input, (BoughChange){BOUGH_CHANGE_PRESS, a, 0, 0});
            bough_input_change(input, (BoughChange){BOUGH_CHANGE_RELEASE, a, 0, 0});
        }
    }
}

void bough_input_handle(BoughInput *input, const BoughEvent *event) {
    if (input->replaying || (size_t)event->button >= BOUGH_BUTTON_LIMIT || event->repeat) return;
    switch (event->kind) {
    case BOUGH_EVENT_PRESS: input->buttons[event->button] = 1; break;
    case BOUGH_EVENT_RELEASE: input->buttons[event->button] = 0; break;
    case BOUGH_EVENT_AXIS: input->buttons[event->button] = event->value; break;
    case BOUGH_EVENT_WHEEL: move(input, BOUGH_MOUSE_WHEEL, event->delta.y); return;
    case BOUGH_EVENT_MOVE:
        bough_input_change(
            input, (BoughChange){BOUGH_CHANGE_POINTER, 0, event->position.x, event->position.y});
        move(input, BOUGH_MOUSE_X, event->delta.x);
        move(input, BOUGH_MOUSE_Y, -event->delta.y);
        return;
    default: return;
    }
    follow_buttons(input);
}

void bough_input_release_all(BoughInput *input) {
    memset(input->buttons, 0, sizeof input->buttons);
    follow_buttons(input);
}

void bough_input_set_dead_zone(BoughInput *input, float dead_zone) {
    input->dead_zone = fminf(fmaxf(dead_zone, 0), 0.95F);
    follow_buttons(input);
}

void bough_input_set_area(BoughInput *input, BoughVec2 area) {
    BoughVec2 former = input->pointer.area;
    if (!input->replaying && (area.x != former.x || area.y != former.y))
        bough_input_change(input, (BoughChange){BOUGH_CHANGE_AREA, 0, area.x, area.y});
}

static bool parse_bindings(BoughAction *action, char *text, BoughError *error) {
    for (char *comma = text; (comma = strchr(comma, ','));) *comma = ' ';
    for (const char *word; (word = bough_plain_word(&text));) {
        bool has_sign = (word[0] == '-' || word[0] == '+') && word[1];
        BoughBinding binding = {bough_button_find(word + has_sign, error),
                                has_sign && word[0] == '-' ? -1 : 1};
        if (!binding.button) return false;
        if (!BOUGH_PUSH(action->bindings, binding)) return bough_fail_memory(error);
    }
    return true;
}

bool bough_input_bind(BoughInput *input, const char *action, const char *bindings,
                      BoughError *error) {
    char *text = bough_copy_text(bindings);
    if (!text) return bough_fail_memory(error);
    BoughAction parsed = {0};
    size_t index;
    bool ok =
        parse_bindings(&parsed, text, error) && bough_input_action(input, action, &index, error);
    bough_free(text);
    bough_free(ok ? input->actions.items[index].bindings.items : parsed.bindings.items);
    if (!ok) return false;
    input->actions.items[index].bindings = parsed.bindings;
    follow_buttons(input);
    return true;
}

static bool apply_binding(const BoughSetting *setting, BoughError *error) {
    return bough_input_bind(setting->context, setting->name + strlen(SETTING_PREFIX), setting->text,
                            error);
}

bool bough_input_define(BoughInput *input, BoughSettings *settings, const char *action,
                        const char *bindings, const char *help, BoughError *error) {
    char name[128];
    if (snprintf(name, sizeof name, SETTING_PREFIX "%s", action) >= (int)sizeof name)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "the name of action %s is too long", action);
    BoughSetting setting = {.name = name,
                            .help = help,
                            .kind = BOUGH_SETTING_TEXT,
                            .initial = bindings,
                            .apply = apply_binding,
                            .context = input};
    return bough_settings_define(settings, &setting, error) != NULL;
}

void bough_input_step(BoughInput *input) {
    for (size_t i = 0; i < input->actions.count; i++) {
        BoughAction *action = &input->actions.items[i];
        action->step.down = action->down;
        action->step.pressed = action->presses > 0;
        action->step.released = action->releases > 0;
        action->step.axis = action->value + action->motion;
        action->presses -= action->step.pressed;
        action->releases -= action->step.released;
        action->motion = 0;
    }
    input->step_pointer = input->pointer;
    input->pointer.moved = false;
}

bool bough_input_down(const BoughInput *input, const char *action) {
    return bough_input_find(input, action)->step.down;
}

bool bough_input_pressed(const BoughInput *input, const char *action) {
    return bough_input_find(input, action)->step.pressed;
}

bool bough_input_released(const BoughInput *input, const char *action) {
    return bough_input_find(input, action)->step.released;
}

float bough_input_axis(const BoughInput *input, const char *action) {
    return bough_input_find(input, action)->step.axis;
}

BoughPointer bough_input_pointer(const BoughInput *input) {
    return input->step_pointer;
}
