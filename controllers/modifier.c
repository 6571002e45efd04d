#include "modifier_internal.h"

BOUGH_DEFINE_TYPE(
    BoughModifier, BoughController, .flags = BOUGH_TYPE_ABSTRACT,
    .help = "A controller that builds on the values it finds",
    BOUGH_FIELDS(BOUGH_ARRAY_FIELD(BoughModifier, undo, FLOAT, 2,
                                   .help = "Kept by the controller: each number as it "
                                           "found it and as it left it")));

BoughUndo *bough_undo_rows_left(BoughModifier *self, size_t count) {
    if (!count || bough_array_rows(self->undo) != count) return NULL;
    return bough_array_is_shared(self->undo)
               ? bough_unshare_array(self, &BoughModifier_type.fields[0])
               : bough_array_to_write(self->undo);
}

BoughUndo *bough_undo_rows(BoughModifier *self, size_t count) {
    if (bough_array_rows(self->undo) != count) {
        bough_array_release(self->undo);
        self->undo = count ? bough_array_new(BOUGH_ELEMENT_FLOAT, count, 2, NULL) : NULL;
    }
    return bough_undo_rows_left(self, count);
}

// Whole arrays can be of any length, so they are taken a number at a time.
static size_t step_of(BoughFieldChannel channel, size_t count) {
    return channel.field->kind == BOUGH_KIND_ARRAY ? 1 : count;
}

static BoughFieldChannel part_of(BoughFieldChannel channel, size_t at) {
    if (channel.field->kind == BOUGH_KIND_ARRAY && channel.component < 0)
        channel.component = (int32_t)at;
    return channel;
}

void bough_undo_write(BoughUndo *rows, BoughFieldChannel channel, BoughObject *object,
                      const float *values, size_t count) {
    float numbers[BOUGH_MOST_NUMBERS];
    size_t step = step_of(channel, count);
    for (size_t at = 0; at < count; at += step) {
        bough_channel_read(part_of(channel, at), object, numbers, step);
        for (size_t i = 0; i < step; i++) rows[at + i].found = numbers[i];
    }
    bough_channel_write(channel, object, values, count);
    // Read back, since the field may have rounded or limited them.
    for (size_t at = 0; at < count; at += step) {
        bough_channel_read(part_of(channel, at), object, numbers, step);
        for (size_t i = 0; i < step; i++) rows[at + i].left = numbers[i];
    }
}

void bough_undo_restore(BoughUndo *rows, BoughFieldChannel channel, BoughObject *object,
                        size_t count) {
    float numbers[BOUGH_MOST_NUMBERS];
    size_t step = step_of(channel, count);
    for (size_t at = 0; at < count; at += step, rows += step) {
        bough_channel_read(part_of(channel, at), object, numbers, step);
        bool all_as_left = true, changed = false;
        for (size_t i = 0; i < step; i++) {
            bool as_left = memcmp(&numbers[i], &rows[i].left, sizeof(float)) == 0;
            all_as_left &= as_left;
            changed |= as_left && memcmp(&rows[i].found, &rows[i].left, sizeof(float)) != 0;
            if (as_left) numbers[i] = rows[i].found;
            rows[i].left = rows[i].found;
        }
        if (changed && (all_as_left || !bough_channel_is_rotation(channel)))
            bough_channel_write(part_of(channel, at), object, numbers, step);
    }
}

BoughFieldChannel bough_rotation_channel(void) {
    const BoughField *field = BoughNode_type.fields;
    while (field->kind != BOUGH_KIND_QUAT) field++;
    return (BoughFieldChannel){field, -1};
}

// A scene may have thousands of these, so they do without the general channel.
void bough_modify_rotation(BoughModifier *self, BoughNode *node, Float4 left) {
    BoughUndo *rows = bough_undo_rows(self, 4);
    if (!rows) return;
    Float4 found = f4_load(&node->rotation);
    f4_store(rows, F4_SHUFFLE(found, left, 0, 4, 1, 5));
    f4_store(rows + 2, F4_SHUFFLE(found, left, 2, 6, 3, 7));
    f4_store(&node->rotation, left);
    bough_node_mark_moved(node);
}

void bough_restore_rotation(BoughController *self, BoughObject *target) {
    BoughUndo *rows = bough_undo_rows_left((BoughModifier *)self, 4);
    if (!rows || !bough_prepared_type_derives(target->type, BOUGH_TYPE(BoughNode))) return;
    BoughNode *node = (BoughNode *)target;
    Float4 xy = f4_load(rows), zw = f4_load(rows + 2);
    Float4 found = F4_SHUFFLE(xy, zw, 0, 2, 4, 6), left = F4_SHUFFLE(xy, zw, 1, 3, 5, 7);
    f4_store(rows, F4_SWIZZLE(xy, 0, 0, 2, 2));
    f4_store(rows + 2, F4_SWIZZLE(zw, 0, 0, 2, 2));
    if (memcmp(&node->rotation, &left, sizeof left) != 0 || memcmp(&found, &left, sizeof left) == 0)
        return;
    f4_store(&node->rotation, found);
    bough_node_mark_moved(node);
}
