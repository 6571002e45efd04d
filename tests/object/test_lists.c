#include "tests/support/support.h"

#include "../../object/containers/map_internal.h"
#include "object/list_internal.h"
#include "object/memory_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST = 3000
};

typedef struct Item {
    _Alignas(8) uint32_t unused, place;
} Item;

// The list beside a plain array that is edited in the obvious way.
typedef struct Model {
    BoughList list;
    Item items[MOST], *order[MOST], *spare[MOST];
    size_t count;
} Model;

static void put(Model *model, size_t index) {
    Item *item = model->spare[MOST - 1 - model->count];
    cr_assert(bough_list_put(&model->list, index, item, offsetof(Item, place)));
    memmove(model->order + index + 1, model->order + index, (model->count++ - index) * sizeof item);
    model->order[index] = item;
}

static void take(Model *model, size_t index) {
    Item *item = model->order[index];
    if (bough_list_take(&model->list, item->place, offsetof(Item, place)) != item)
        cr_assert_fail("another item came out");
    memmove(model->order + index, model->order + index + 1, (--model->count - index) * sizeof item);
    model->spare[MOST - 1 - model->count] = item;
}

static void check(Model *model, size_t index) {
    Item *item = model->order[index];
    if (!item || bough_list_size(&model->list) != model->count ||
        bough_list_item(&model->list, index) != item ||
        bough_list_index_of(&model->list, item->place) != index ||
        bough_list_find(&model->list, item) != item->place)
        cr_assert_fail("item %zu of %zu is astray", index, model->count);
}

static size_t choose(uint64_t *seed, size_t habit, size_t limit) {
    const size_t choices[] = {0, limit - 1, limit / 2, random_below(seed, limit)};
    return choices[habit];
}

Test(lists, edits_anywhere_match_an_array) {
    static Model model;
    for (size_t i = 0; i < MOST; i++) model.spare[i] = &model.items[i];
    uint64_t seed = 1;
    for (int phase = 0; phase < 64; phase++) {
        size_t goal = phase % 8 == 7 ? 0 : random_below(&seed, MOST - 1);
        size_t putting = random_below(&seed, 4), taking = random_below(&seed, 4);
        while (model.count != goal) {
            bool grows = (model.count < goal) == (random_below(&seed, 5) > 0);
            if (grows && model.count < MOST)
                put(&model, choose(&seed, putting, model.count + 1));
            else if (model.count)
                take(&model, choose(&seed, taking, model.count));
            if (model.count) check(&model, random_below(&seed, model.count));
        }
        for (size_t i = 0; i < model.count; i++) check(&model, i);
        if (phase % 3 == 0)
            cr_assert(!memcmp(bough_list_items(&model.list), model.order, goal * sizeof(void *)));
    }
    cr_assert_null(model.list.word);
}

Test(lists, a_long_weak_list_keeps_its_nulls) {
    BoughNode *node = bough_new(BoughNode);
    BoughLight *light = bough_new(BoughLight);
    for (int i = 0; i < 300; i++)
        must(bough_list_insert(node, "lights", 0, i % 3 ? NULL : light, &error));
    for (int i = 0; i < 99; i++) must(bough_list_remove(node, "lights", 0, &error));
    BoughNode *copy = bough_clone(node, NULL, NULL);
    cr_assert_eq(bough_list_count(copy, "lights"), 201);
    for (size_t i = 0; i < 201; i++)
        cr_assert_eq(bough_list_at(copy, "lights", i), (200 - i) % 3 ? NULL : light);
    bough_release(node);
    bough_release(copy);
    bough_release(light);
}

Test(lists, equal_states_share_a_block_until_one_is_edited) {
    BoughNode *a = bough_new(BoughNode), *b = bough_new(BoughNode);
    void *states[] = {bough_node_new_state(a, BOUGH_TYPE(BoughMaterial), NULL),
                      bough_node_new_state(a, BOUGH_TYPE(BoughFogState), NULL),
                      bough_node_new_state(a, BOUGH_TYPE(BoughCullState), NULL)};
    for (size_t i = 0; i < 3; i++) must(bough_node_add_state(b, states[i], &error));
    cr_assert_eq(a->states.word, b->states.word);
    bough_fail_allocation(1);
    must_fail(bough_list_remove(b, "states", 1, &error), "out of memory");
    cr_assert_eq(a->states.word, b->states.word);
    must(bough_list_remove(b, "states", 1, &error));
    cr_assert(bough_list_at(a, "states", 1) == states[1] &&
              bough_list_at(b, "states", 1) == states[2]);
    bough_release(a);
    bough_release(b);
    cr_assert_eq(bough_live_objects(), 0);
}

Test(maps, removal_leaves_the_other_keys) {
    static char keys[500];
    bool there[BOUGH_COUNT_OF(keys)] = {0};
    BoughMap map = {0};
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        size_t key = random_below(&seed, sizeof keys);
        const BoughMapEntry *entry = bough_map_find(&map, &keys[key]);
        if (!entry == there[key] || (entry && entry->number != key)) cr_assert_fail("key %zu", key);
        if ((there[key] = !there[key]))
            bough_map_entry(&map, &keys[key])->number = key;
        else
            bough_map_remove(&map, &keys[key]);
    }
    bough_map_clear(&map);
}

static BoughUserData *first_called(const void *object, const char *key) {
    for (size_t i = 0; i < bough_list_count(object, "user_data"); i++)
        if (!strcmp(bough_name(bough_list_at(object, "user_data", i)), key))
            return bough_list_at(object, "user_data", i);
    return NULL;
}

Test(user_data, a_long_list_is_searched_as_a_short_one_is) {
    void *objects[] = {bough_new(BoughNode), bough_new(BoughNode)};
    uint64_t seed = 3;
    for (int i = 0; i < 4000; i++) {
        char key[16];
        snprintf(key, sizeof key, "key %zu", random_below(&seed, 150));
        void *object = objects[random_below(&seed, 2)];
        size_t count = bough_list_count(object, "user_data"), edit = random_below(&seed, 20);
        BoughUserData *any = count ? bough_list_at(object, "user_data", i % count) : NULL;
        BoughUserData *wanted = first_called(object, key);
        if (bough_user_data_find(object, key) != wanted) cr_assert_fail("step %d", i);
        if (edit == 0 && any && i > 2000)
            bough_set_name(any, key);
        else if (edit == 1 && any && i > 2000) // shared, or there twice
            bough_list_append(objects[0], "user_data", any, NULL);
        else if (edit < 8 && bough_user_data_remove(object, key) != (wanted != NULL))
            cr_assert_fail("step %d", i);
        else if (edit >= 8 && bough_user_data(object, key) != first_called(object, key))
            cr_assert_fail("step %d", i);
    }
    cr_assert_gt(bough_list_count(objects[1], "user_data"), 64);
    bough_release(objects[0]);
    bough_release(objects[1]);
}
