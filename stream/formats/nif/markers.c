// Shapes that a game's editor shows and the game does not. They go by name, in a file that says it
// has some.
#include "../../../object/text/string_internal.h"
#include "import_internal.h"

#include <stdio.h>

enum {
    HAS_MARKERS = 1 << 5 // of BSXFlags
};

static bool starts_as(const char *name, const char *prefix) {
    char start[32];
    snprintf(start, sizeof start, "%.*s", (int)strlen(prefix), name);
    return bough_casecmp(start, prefix) == 0;
}

static bool announces_markers(NifImport *import, const NifBlock *extra) {
    if (nif_is(extra, "BSXFlags")) return nif_uint(&extra->record, "integers") & HAS_MARKERS;
    return nif_is(extra, "NiStringExtraData") &&
           starts_as(bough_nif_text(import, &extra->record, "string"), "MRK");
}

static bool has_markers(NifImport *import, const NifBlock *block) {
    const NifValue *listed = bough_nif_value(&block->record, "extras");
    for (size_t i = 0; i < listed->count && bough_nif_spend(import, 1); i++)
        if (announces_markers(import, bough_nif_peek(import, block, listed, i, "NiExtraData")))
            return true;
    NifChain chain = {.block = block, .link = "extra", .type = "NiExtraData"};
    for (const NifBlock *extra; (extra = bough_nif_next(import, &chain));)
        if (announces_markers(import, extra)) return true;
    return false;
}

static bool is_named_as_marker(const BoughNode *node) {
    const char *name = node ? bough_name(node) : "";
    return starts_as(name, "EditorMarker") || starts_as(name, "Tri EditorMarker") ||
           starts_as(name, "VisibilityEditorMarker");
}

void bough_nif_hide_markers(NifImport *import) {
    bool announced = false;
    for (size_t i = 0; i < import->instances.count && !import->failed; i++) {
        const NifInstance *instance = &import->instances.items[i];
        BoughNode *node = instance->node;
        announced = announced || has_markers(import, instance->block);
        if (!announced || !nif_is(instance->block, "NiGeometry") || !bough_node_visible(node) ||
            !(is_named_as_marker(node) || is_named_as_marker(bough_node_parent(node))))
            continue;
        bough_nif_check_memory(import, bough_node_set_visible(node, false));
        bough_nif_note(import, node, "hidden_because", "it is an editor marker");
    }
}
