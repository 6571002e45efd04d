// Files that earlier versions wrote, which every later one must open. Each NAME.bough in golden/
// has the same graph as NAME.yaml. Never change one that has been released; for new types, add a
// pair:
//
//     GOLDEN=NAME FILTER='golden/*' ./dev test stream
#include "fixtures.h"

#include "object/platform/disk_internal.h"

#include <stdio.h>
#include <stdlib.h>

#define FOLDER SOURCE_DIR "/tests/stream/golden/"

static void write_pair(const char *name) {
    void *graph = until_end(random_graph(1, 2, false));
    for (size_t i = 0; i < 2; i++) {
        char path[512];
        snprintf(path, sizeof path, FOLDER "%s.%s", name, i ? "yaml" : "bough");
        must(bough_save(graph, path, &(BoughSaveOptions){.compress = true}, &error));
    }
}

static void note_types(void *graph, Bytes file, bool *seen) {
    size_t count;
    BoughObject **objects = until_end(bough_list_owned(graph, &count, NULL));
    // Loading uses these up, so only the file has them.
    for (size_t i = 0; i < bough_type_count(); i++)
        seen[i] |= bough_type_at(i) == bough_type_find("InstanceLink") &&
                   memmem(file.data, file.size, "InstanceLink", strlen("InstanceLink"));
    for (size_t i = 0; i < bough_type_count(); i++)
        for (size_t j = 0; j < count; j++) seen[i] |= bough_type_of(objects[j]) == bough_type_at(i);
}

static void compare_pair(void *seen, const char *name) {
    if (!bough_path_has_suffix(name, "bough")) return;
    char path[BOUGH_PATH_SIZE];
    snprintf(path, sizeof path, FOLDER "%s", name);
    void *binary = loaded_file(path, (BoughLoadOptions){0});
    Bytes file;
    file.data = (uint8_t *)file_contents(path, &file.size);
    stpcpy(strrchr(path, '.'), ".yaml");
    assert_same_graph(binary, loaded_file(path, (BoughLoadOptions){0}));
    cr_assert(!strstr(warnings, "not known"), "%s", warnings);
    warnings[0] = '\0';
    note_types(binary, file, seen);
}

Test(golden, files_of_format_1_open_with_nothing_unknown) {
    if (getenv("GOLDEN")) write_pair(getenv("GOLDEN"));
    bool seen[bough_type_count()];
    memset(seen, 0, sizeof seen);
    bough_disk_list(FOLDER, compare_pair, seen);
    for (size_t i = 0; i < bough_type_count(); i++)
        cr_expect(seen[i] || bough_type_at(i)->flags & BOUGH_TYPE_ABSTRACT,
                  "no golden file has a %s; add a pair as test_golden.c says",
                  bough_type_name(bough_type_at(i)));
}
