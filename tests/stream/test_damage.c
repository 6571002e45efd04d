#include "fixtures.h"

#include "object/memory_internal.h"
#include "tests/fuzz/checksums.h"

#include <stdlib.h>

// Something of everything: sharing, weak links, arrays, an alias, and unknown types and fields.
static const char varied[] =
    "bough: 1\n"
    "types:\n"
    "  Crate: {parent: Node, fields: {side: {kind: choice, choices: [a, b]}}}\n"
    "  Node: {fields: {tag: text}}\n"
    "  Specimen: {fields: {mood: {kind: choice, choices: [calm, odd]}}}\n"
    "mood: odd\n"
    "type: Specimen\n"
    "id: top\n"
    "points: &p [[1, 2], [3, 4]]\n"
    "indices: [1, 300]\n"
    "bytes: AQID BA==\n"
    "friends: [{ref: box}, null]\n"
    "parts:\n"
    "- {type: Crate, name: crate, side: b, children: [{type: Mesh, geometry: {type: Box, id: "
    "box}}]}\n"
    "- {type: Specimen, points: *p, part: {ref: box}, friend: {ref: top}}\n";

static void assert_clean_refusal(const void *bytes, size_t size) {
    size_t before = bough_live_objects();
    // A copy of the exact size, so that the sanitizer sees any read past the end.
    void *copy = memcpy(malloc(size + !size), bytes, size);
    BoughError error = {0};
    if (bough_load_memory(copy, size, NULL, &error)) cr_assert_fail("a damaged file loaded");
    if (error.kind != BOUGH_ERROR_INVALID || bough_live_objects() != before)
        cr_assert_fail("%s", error.message);
    free(copy);
}

static Bytes fixture(size_t index) {
    return saved_with(loaded_text(index % 2 ? yard : varied),
                      (BoughSaveOptions){.compress = index / 2});
}

Test(damage, every_truncation_is_refused) {
    for (size_t i = 0; i < 4; i++) {
        Bytes file = fixture(i);
        for (size_t size = 0; size < file.size; size++) assert_clean_refusal(file.data, size);
        assert_clean_refusal(file.data, file.size + 1);
        must_fail(bough_load_memory(file.data, file.size - 24, NULL, &error), "cut short");
    }
}

Test(damage, every_flipped_bit_and_byte_is_refused) {
    static const uint8_t flips[] = {1, 2, 4, 8, 16, 32, 64, 128, 255};
    for (size_t i = 0; i < 4; i++) {
        Bytes file = fixture(i);
        for (size_t n = 0; n < file.size * sizeof flips; n++) {
            file.data[n / sizeof flips] ^= flips[n % sizeof flips];
            assert_clean_refusal(file.data, file.size);
            file.data[n / sizeof flips] ^= flips[n % sizeof flips];
        }
    }
}

static void load_or_refuse(const uint8_t *bytes, size_t size) {
    size_t before = bough_live_objects();
    BoughError error = {0};
    void *object = bough_load_memory(bytes, size, NULL, &error);
    if (object && !bough_validate(object, &error)) cr_assert_fail("loaded, but %s", error.message);
    if (!object && !error.cause[0]) cr_assert_fail("refused without a cause");
    bough_release(object);
    if (bough_live_objects() != before) cr_assert_fail("leaked after: %s", error.message);
}

Test(damage, with_valid_checksums_a_changed_byte_is_refused_or_gives_a_valid_graph) {
    static const uint8_t flips[] = {1, 2, 128, 255};
    for (size_t i = 0; i < 2; i++) {
        Bytes file = fixture(i);
        uint8_t *copy = until_end(malloc(file.size));
        for (size_t n = 0; n < file.size * sizeof flips; n++) {
            memcpy(copy, file.data, file.size);
            copy[n / sizeof flips] ^= flips[n % sizeof flips];
            repair_checksums(copy, file.size);
            load_or_refuse(copy, file.size);
        }
    }
}

Test(damage, text_cut_or_changed_anywhere_is_refused_or_gives_a_valid_graph) {
    for (size_t i = 0; i < 2; i++) {
        uint8_t *text = until_end(strdup(i ? yard : varied));
        for (size_t at = 0, size = strlen((char *)text); at < size; at++) {
            load_or_refuse(text, at);
            for (uint8_t flip = 1; flip; flip <<= 3) {
                text[at] ^= flip;
                load_or_refuse(text, size);
                text[at] ^= flip;
            }
        }
    }
}

typedef struct Attempt {
    Bytes file;
    const char *path;
    void *object;
    BoughSaveOptions options;
} Attempt;

static bool try_load(const Attempt *attempt, BoughError *error) {
    void *object =
        attempt->file.data
            ? bough_load_memory(attempt->file.data, attempt->file.size,
                                &(BoughLoadOptions){.format = attempt->options.format}, error)
            : bough_load(attempt->path, NULL, error);
    bough_release(object);
    return object != NULL;
}

static bool try_save(const Attempt *attempt, BoughError *error) {
    return bough_save(attempt->object, attempt->path, &attempt->options, error);
}

static void fail_each_allocation(bool (*try)(const Attempt *, BoughError *), Attempt attempt) {
    size_t before = bough_live_objects(), nth = 1;
    for (;; nth++) {
        BoughError error = {0};
        bough_fail_allocation(nth);
        bool ok = try(&attempt, &error), reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        if (ok == reached || (!ok && error.kind != BOUGH_ERROR_MEMORY) ||
            bough_live_objects() != before)
            cr_assert_fail("allocation %zu: %s", nth,
                           ok ? "its failure went unnoticed" : error.message);
        if (ok) break;
    }
    cr_assert_gt(nth, 10);
}

Test(damage, every_failing_allocation_is_a_clean_error) {
    const char *path = scratch_path("out");
    for (size_t i = 0; i < 6; i++) {
        Attempt attempt = {.object = loaded_text(i % 2 ? yard : varied),
                           .options = {.format = i < 2 ? "yaml" : "bough", .compress = i >= 4},
                           .path = path};
        attempt.file = saved_with(attempt.object, attempt.options);
        fail_each_allocation(try_load, attempt);
        fail_each_allocation(try_save, attempt);
    }
    cr_assert_str_eq(run_command("ls -A | grep -v '^\\.\\(out\\|err\\)$'").out, "out\n");
}

Test(damage, failing_allocations_with_images_includes_and_migration) {
    must(bough_save_png(scratch_path("a.png"), (uint8_t[]){1, 2, 3, 4}, 1, 1, &error));
    scratch_text("yard.yaml", yard);
    const char *path = scratch_text(
        "whole.yaml",
        "bough: 1\ntypes: {Lamp: {version: 1, fields: {watts: uint, bulb: list}}}\ntype: Specimen\n"
        "parts: [{file: yard.yaml}, {type: Texture, path: a.png}, {type: Lamp, bulb: [{type: "
        "Box}]}]\n");
    fail_each_allocation(try_load, (Attempt){.path = path});
    for (size_t i = 0; i < 2; i++)
        fail_each_allocation(
            try_save, (Attempt){.object = loaded_file(path, (BoughLoadOptions){0}),
                                .options = {.format = i ? "yaml" : "bough", .link_images = true},
                                .path = scratch_path("out")});
}
