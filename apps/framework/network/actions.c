// In a packet, each action is: 2 * index + down, a byte each of presses and releases, the value as
// a word, and the motion.
#include "actions_internal.h"

#include "../input/input_internal.h"

#include <math.h>
#include <string.h>

enum {
    MOTION_UNITS = 256,
    MOST_MOTION = 16384, // points in one step
    MOST_WAITING = 16    // presses or releases that no step has seen
};

static float limited(float number, float most) {
    return fminf(fmaxf(number, -most), most);
}

bool bough_actions_gather(const BoughSchema *schema, BoughActionTotals *totals,
                          const BoughInput *input, uint32_t next_packet) {
    bool any = false;
    for (size_t i = 0; i < schema->action_count; i++) {
        const BoughAction *action = bough_input_find(input, schema->actions[i].name);
        BoughActionTotal *total = &totals->of[i];
        float value = limited(action->value, 1);
        long motion =
            lroundf(limited(action->step.axis - action->value, MOST_MOTION) * MOTION_UNITS);
        bool released = action->step.released || (total->down && !action->step.down);
        if (!action->step.pressed && !released && !motion && value == total->value &&
            action->step.down == total->down)
            continue;
        *total = (BoughActionTotal){action->step.down,
                                    (uint8_t)(total->presses + action->step.pressed),
                                    (uint8_t)(total->releases + released),
                                    value,
                                    total->motion + (uint32_t)motion,
                                    next_packet};
        any = true;
    }
    return any;
}

bool bough_actions_are_held(const BoughSchema *schema, const BoughActionTotals *totals) {
    for (size_t i = 0; i < schema->action_count; i++)
        if (totals->of[i].down || totals->of[i].value != 0) return true;
    return false;
}

void bough_actions_write(const BoughSchema *schema, const BoughActionTotals *totals, uint32_t since,
                         BoughPacket *packet) {
    for (size_t i = 0; i < schema->action_count; i++) {
        const BoughActionTotal *total = &totals->of[i];
        if (total->changed <= since) continue;
        uint32_t value;
        memcpy(&value, &total->value, sizeof value);
        bough_packet_put(packet, 2 * i + total->down);
        bough_packet_put_byte(packet, total->presses);
        bough_packet_put_byte(packet, total->releases);
        bough_packet_put_word(packet, value);
        bough_packet_put(packet, total->motion);
    }
}

BoughInput *bough_actions_new_input(const BoughSchema *schema) {
    BoughInput *input = bough_input_new();
    for (size_t i = 0, index; input && i < schema->action_count; i++) {
        if (bough_input_action(input, schema->actions[i].name, &index, NULL) && index == i)
            continue;
        bough_input_free(input);
        return NULL;
    }
    return input;
}

void bough_actions_read(const BoughSchema *schema, BoughPacketReader *reader,
                        BoughActionTotals *totals) {
    while (bough_packet_has_more(reader)) {
        uint64_t lead = bough_packet_get(reader, 2 * BOUGH_MOST_ACTIONS - 1);
        if (lead / 2 >= schema->action_count)
            bough_packet_fault(reader, "has an action that the game lacks");
        BoughActionTotal *total = &totals->of[lead / 2];
        total->down = lead & 1;
        total->presses = bough_packet_get_byte(reader);
        total->releases = bough_packet_get_byte(reader);
        uint32_t value = bough_packet_get_word(reader);
        memcpy(&total->value, &value, sizeof value);
        if (!(fabsf(total->value) <= 1)) bough_packet_fault(reader, "has an axis beyond -1 to 1");
        total->motion = (uint32_t)bough_packet_get(reader, UINT32_MAX);
    }
}

static uint32_t waiting_with(uint32_t waiting, uint8_t before, uint8_t now) {
    waiting += (uint8_t)(now - before);
    return waiting < MOST_WAITING ? waiting : MOST_WAITING;
}

void bough_actions_play(const BoughSchema *schema, const BoughActionTotals *before,
                        const BoughActionTotals *now, BoughInput *input) {
    for (size_t i = 0; i < schema->action_count; i++) {
        const BoughActionTotal *from = &before->of[i], *to = &now->of[i];
        BoughAction *action = &input->actions.items[i];
        float motion = (float)(int32_t)(to->motion - from->motion) / MOTION_UNITS;
        action->down = to->down;
        action->value = to->value;
        action->presses = waiting_with(action->presses, from->presses, to->presses);
        action->releases = waiting_with(action->releases, from->releases, to->releases);
        action->motion = limited(action->motion + motion, MOST_MOTION);
    }
}

void bough_actions_let_go(BoughInput *input) {
    for (size_t i = 0; i < input->actions.count; i++) {
        input->actions.items[i].down = false;
        input->actions.items[i].value = 0;
    }
}
