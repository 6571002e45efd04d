// Where the names of pages start from, and keeping them true when their scene is saved elsewhere.
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/walk.h"
#include "../../file_internal.h"
#include "../instance/instance_internal.h"
#include "paged_node.h"

#include <string.h>

typedef struct Renaming {
    BoughPage *page;
    char *name;
} Renaming;

const char *bough_page_source(const BoughPage *page) {
    for (const BoughNode *node = &page->base; node->parent; node = node->parent) {
        if (bough_is(node->parent, BOUGH_TYPE(BoughPage))) break;
        const BoughInstance *instance = bough_cast(BoughInstance, node->parent);
        if (instance && instance->loaded && !bough_node_index(node)) return instance->source;
    }
    return NULL;
}

static char *resolved_folder(const char *file) {
    char *folder = bough_path_folder(file), *resolved = folder ? bough_path_resolve(folder) : NULL;
    bough_free(folder);
    return resolved;
}

// Leading climbs are taken off the folder, so that names do not grow with each move.
static char *name_from(const char *new_folder, const char *old_folder, const char *name) {
    char *folder = bough_copy_text(old_folder);
    if (!folder) return NULL;
    for (; strncmp(name, "../", 3) == 0; name += 3) {
        size_t length = (size_t)(bough_path_name(folder) - folder);
        folder[length - (length > bough_path_root(folder))] = '\0';
    }
    char *path = bough_path_join(folder, name + strspn(name, "/"));
    char *way = path ? bough_path_between(new_folder, path) : NULL;
    bough_free(path);
    bough_free(folder);
    return way;
}

static bool rename_pages(BoughNode *top, const char *old_folder, const char *new_folder) {
    BOUGH_VECTOR(Renaming) renamings = {0};
    BoughWalk walk = {.top = top};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        BoughPage *page = bough_cast(BoughPage, node);
        if (!page || !page->file) continue;
        bough_walk_skip(&walk); // names below it start from its own file
        if (bough_path_is_absolute(page->file) || strstr(page->file, "://") ||
            bough_page_source(page))
            continue;
        char *name = name_from(new_folder, old_folder, page->file);
        ok = name && BOUGH_PUSH(renamings, (Renaming){page, name});
        if (!ok) bough_free(name);
    }
    bough_walk_end(&walk);
    for (size_t i = 0; i < renamings.count; i++) {
        Renaming each = renamings.items[i];
        bough_free(ok ? each.page->file : each.name);
        if (!ok) continue;
        each.page->file = each.name;
        each.page->renamed = true;
    }
    bough_free(renamings.items);
    return ok;
}

bool bough_relocate_pages(BoughNode *top, const char *from, const char *to, BoughError *error) {
    char *old_folder = resolved_folder(from), *new_folder = resolved_folder(to);
    bool ok = old_folder && new_folder &&
              (strcmp(old_folder, new_folder) == 0 || rename_pages(top, old_folder, new_folder));
    bough_free(old_folder);
    bough_free(new_folder);
    return ok || bough_fail_memory(error);
}
