// Tables, and moving entities between them.
#include "../../../object/containers/vector_internal.h"
#include "world_internal.h"

#include <string.h>

void bough_table_free(BoughEntityTable *table) {
    for (size_t i = 0; i < table->column_count; i++) bough_free(table->columns[i].data);
    bough_free(table->edges.items);
    bough_free(table->entities);
    bough_free(table);
}

const BoughColumn *bough_table_column(const BoughEntityTable *table, const BoughType *type) {
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].type == type) return &table->columns[i];
    return NULL;
}

static bool have_same_key(const BoughEntityTable *a, const BoughEntityTable *b) {
    bool same = a->disabled == b->disabled && a->column_count == b->column_count;
    for (size_t i = 0; same && i < a->column_count; i++)
        same = a->columns[i].type == b->columns[i].type;
    return same;
}

// The world's table that is like `fresh`, which it takes.
static BoughEntityTable *adopt(BoughWorld *world, BoughEntityTable *fresh) {
    for (size_t i = 0; i < world->tables.count; i++)
        if (have_same_key(world->tables.items[i], fresh)) {
            bough_free(fresh);
            return world->tables.items[i];
        }
    if (BOUGH_RESERVE(world->tables, world->tables.count + 1) &&
        bough_queries_add_table(world, fresh))
        return world->tables.items[world->tables.count++] = fresh;
    bough_free(fresh);
    return NULL;
}

bool bough_table_start(BoughWorld *world) {
    BoughEntityTable *empty = bough_allocate(1, sizeof *empty);
    return empty && adopt(world, empty);
}

static void insert_column(BoughEntityTable *table, const BoughType *type) {
    size_t at = table->column_count++;
    for (; at > 0 && strcmp(table->columns[at - 1].type->name, type->name) > 0; at--)
        table->columns[at] = table->columns[at - 1];
    table->columns[at] = (BoughColumn){type, bough_component_size(type), NULL};
}

BoughEntityTable *bough_table_across(BoughWorld *world, BoughEntityTable *from,
                                     const BoughType *type) {
    for (size_t i = 0; i < from->edges.count; i++)
        if (from->edges.items[i].type == type) return from->edges.items[i].table;

    BoughEntityTable *to =
        bough_allocate(1, sizeof *to + (from->column_count + 1) * sizeof(BoughColumn));
    if (!to) return NULL;
    to->disabled = type ? from->disabled : !from->disabled;
    for (size_t i = 0; i < from->column_count; i++)
        if (from->columns[i].type != type) insert_column(to, from->columns[i].type);
    if (type && !bough_table_column(from, type)) insert_column(to, type);
    to = adopt(world, to);
    return to && BOUGH_PUSH(from->edges, (BoughEdge){type, to}) ? to : NULL;
}

static bool make_room(BoughEntityTable *table) {
    if (table->count < table->capacity) return true;
    size_t capacity = table->capacity ? table->capacity * 2 : 8;
    for (size_t i = 0; i < table->column_count; i++) {
        char *data = bough_reallocate(table->columns[i].data, capacity, table->columns[i].size);
        if (!data) return false;
        table->columns[i].data = data;
    }
    BoughEntity *entities = bough_reallocate(table->entities, capacity, sizeof *entities);
    if (!entities) return false;
    table->entities = entities;
    table->capacity = capacity;
    return true;
}

// The last row fills the gap.
void bough_table_leave(BoughWorld *world, const BoughEntitySlot *slot) {
    BoughEntityTable *table = slot->table;
    size_t row = slot->row, last = --table->count;
    if (row == last) return;
    for (size_t i = 0; i < table->column_count; i++) {
        BoughColumn column = table->columns[i];
        memcpy(column.data + row * column.size, column.data + last * column.size, column.size);
    }
    table->entities[row] = table->entities[last];
    world->slots.items[table->entities[row].index].row = (uint32_t)row;
}

bool bough_table_move(BoughWorld *world, uint32_t index, BoughEntityTable *to) {
    if (!to || !make_room(to)) return false;
    BoughEntitySlot *slot = &world->slots.items[index];
    for (size_t i = 0; slot->table && i < to->column_count; i++) {
        const BoughColumn *from = bough_table_column(slot->table, to->columns[i].type);
        if (from)
            memcpy(to->columns[i].data + to->count * from->size,
                   from->data + slot->row * from->size, from->size);
    }
    if (slot->table) bough_table_leave(world, slot);
    slot->table = to;
    slot->row = (uint32_t)to->count++;
    to->entities[slot->row] = bough_entity_at(world, index);
    return true;
}
