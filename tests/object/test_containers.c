#include "tests/support/support.h"

#include "object/containers/dictionary_internal.h"
#include "object/containers/map_internal.h"
#include "object/memory_internal.h"

Test(dictionary, finds_keys_by_content_and_keeps_their_order) {
    enum {
        COUNT = 5000
    };
    static uint32_t keys[COUNT];
    BoughDictionary dictionary = {0};
    cr_assert(!bough_dictionary_find(&dictionary, "", 0));
    for (uint32_t i = 0; i < COUNT; i++) {
        keys[i] = 2 * i;
        BoughDictionaryEntry *entry = bough_dictionary_entry(&dictionary, &keys[i], sizeof *keys);
        cr_assert(entry && !entry->number);
        entry->number = i + 1;
    }
    for (uint32_t key = 0; key < 2 * COUNT; key++) {
        const BoughDictionaryEntry *entry = bough_dictionary_find(&dictionary, &key, sizeof key);
        cr_assert_eq(entry, key % 2 ? NULL : &dictionary.entries[key / 2]);
        cr_assert(!entry || entry->number == key / 2 + 1);
    }
    cr_assert_eq(bough_dictionary_entry(&dictionary, &(uint32_t){6}, sizeof *keys)->number, 4);
    cr_assert(dictionary.count == COUNT && !bough_dictionary_find(&dictionary, keys, 3));
    bough_free(dictionary.entries);
}

// No two keys are known to collide, so one is changed after it has been entered.
Test(dictionary, tells_apart_keys_with_one_hash) {
    char first[] = "oak";
    BoughDictionary dictionary = {0};
    bough_dictionary_entry(&dictionary, first, 3)->number = 1;
    first[0] = 'y';
    cr_assert(!bough_dictionary_find(&dictionary, "oak", 3));
    bough_dictionary_entry(&dictionary, "oak", 3)->number = 2;
    static const char zeros[100];
    for (size_t size = 0; size < sizeof zeros; size++)
        cr_assert(bough_dictionary_entry(&dictionary, zeros, size));
    cr_assert_eq(bough_dictionary_find(&dictionary, "oak", 3)->number, 2);
    cr_assert(dictionary.count == 102 && dictionary.entries[0].number == 1);
    bough_free(dictionary.entries);
}

Test(dictionary, is_unchanged_if_memory_runs_out) {
    static const char zeros[100];
    BoughDictionary dictionary = {0};
    size_t size = 0;
    cr_assert(bough_dictionary_entry(&dictionary, zeros, size++));
    bough_fail_allocation(1);
    while (size < sizeof zeros && bough_dictionary_entry(&dictionary, zeros, size)) size++;
    cr_assert(!bough_allocation_failure_pending() && dictionary.count == size);
    while (size--) cr_assert(bough_dictionary_find(&dictionary, zeros, size));
    bough_free(dictionary.entries);
}

Test(map, agrees_with_an_array_through_random_edits) {
    static bool present[500];
    BoughMap map = {0};
    uint64_t seed = 1;
    size_t count = 0;
    for (size_t step = 0; step < 20000; step++) {
        bool *key = &present[random_below(&seed, sizeof present)];
        cr_assert_eq(bough_map_find(&map, key) != NULL, *key);
        if (*key)
            bough_map_remove(&map, key);
        else
            cr_assert(bough_map_entry(&map, key));
        *key = !*key;
        count += *key ? 1 : -1;
        cr_assert_eq(map.count, count);
    }
    bough_map_clear(&map);
}
