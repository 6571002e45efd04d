// Builds the tree of nodes from the file's roots.
#include "../../../object/containers/vector_internal.h"
#include "import_internal.h"

#include <inttypes.h>

static const uint64_t COUNTLESS = (uint64_t)1 << 60;

// A block whose children are being gone through.
typedef struct Visit {
    const NifBlock *block;
    const NifValue *children;
    size_t next, instance;
} Visit;

typedef BOUGH_VECTOR(Visit) Path;

static void descend(NifImport *import, Path *path, const NifBlock *block, size_t instance) {
    Visit visit = {block, bough_nif_value(&block->record, "children"), 0, instance};
    bough_nif_check_memory(import, BOUGH_PUSH(*path, visit));
}

static const NifBlock *next_child(NifImport *import, Visit *visit) {
    uint32_t index = nif_uint_at(visit->children, visit->next);
    if (index < import->file->block_count && !import->file->blocks[index].type)
        bough_nif_warn(import, &import->file->blocks[index],
                       "Bough does not know this type, so it and all below it are left out");
    return bough_nif_peek(import, visit->block, visit->children, visit->next++, "NiAVObject");
}

static void add_count(NifSlot *slot, uint64_t nodes) {
    slot->nodes = slot->nodes + nodes < COUNTLESS ? slot->nodes + nodes : COUNTLESS;
}

// A block is placed under each of its parents, so a few can ask for more nodes than would fit in
// memory. Counting first refuses that at once, and finds any cycle.
static void count_nodes(NifImport *import, Path *path, const NifBlock *top) {
    if (!nif_slot(import, top)->nodes) descend(import, path, top, 0);
    while (path->count && !import->failed) {
        Visit *visit = &path->items[path->count - 1];
        NifSlot *slot = nif_slot(import, visit->block);
        if (!visit->next) slot->nodes = 1, slot->open = true;
        if (visit->next == visit->children->count) {
            slot->open = false;
            if (--path->count) add_count(nif_slot(import, visit[-1].block), slot->nodes);
            continue;
        }
        const NifBlock *child = next_child(import, visit);
        const NifSlot *below = child ? nif_slot(import, child) : NULL;
        if (below && below->open)
            bough_nif_fail(import, visit->block, "its child, block %" PRIu32 ", is also above it",
                           child->index);
        else if (below && !below->nodes)
            descend(import, path, child, 0);
        else
            add_count(slot, below ? below->nodes : 1);
    }
    bough_nif_spend(import, nif_slot(import, top)->nodes);
}

static void place(NifImport *import, Path *path, const NifBlock *block, size_t parent) {
    BoughNode *node = bough_nif_node(import, nif_keep(import, block));
    if (!node) return;
    if (parent != SIZE_MAX)
        bough_nif_append(import, import->instances.items[parent].node, "children", node);
    else if (import->scene->root)
        bough_nif_append(import, import->scene->root, "children", node);
    else
        bough_nif_set_link(import, import->scene, "root", node);
    if (!nif_slot(import, block)->object) nif_slot(import, block)->object = node;
    bough_nif_remember(import, node, block);
    NifInstance instance = {block, node, parent, 0};
    if (bough_nif_check_memory(import, BOUGH_PUSH(import->instances, instance)))
        descend(import, path, block, import->instances.count - 1);
}

static void grow(NifImport *import, Path *path, const NifBlock *top) {
    count_nodes(import, path, top);
    place(import, path, top, SIZE_MAX);
    while (path->count && !import->failed) {
        Visit *visit = &path->items[path->count - 1];
        if (visit->next == visit->children->count) {
            path->count--;
            continue;
        }
        const NifBlock *child = next_child(import, visit);
        if (child)
            place(import, path, child, visit->instance);
        else if (nif_is(visit->block, "NiSwitchNode")) // which chooses by slot, so a gap must stay
            bough_nif_append(import, import->instances.items[visit->instance].node, "children",
                             nif_new(import, BoughNode));
    }
}

static const NifBlock *root_at(NifImport *import, size_t index) {
    uint32_t root = nif_uint_at(&import->file->roots, index);
    const NifBlock *block = root < import->file->block_count ? &import->file->blocks[root] : NULL;
    if (block && !block->type)
        bough_nif_warn(import, block, "this root is of a type that Bough does not know");
    return nif_is(block, "NiAVObject") ? block : NULL;
}

// A light may shine from a list of effects without being anyone's child.
static void place_loose_lights(NifImport *import, Path *path) {
    for (size_t i = 0; i < import->instances.count && !import->failed; i++) {
        const NifBlock *block = import->instances.items[i].block;
        const NifValue *effects = bough_nif_value(&block->record, "effects");
        for (size_t j = 0; j < effects->count && bough_nif_spend(import, 1); j++) {
            const NifBlock *effect = bough_nif_peek(import, block, effects, j, "NiDynamicEffect");
            if (nif_is(effect, "NiLight") && !nif_slot(import, effect)->object)
                place(import, path, effect, i);
        }
    }
}

// Bethesda's models face +y. Other games' face -y, the front of 3ds Max.
static void note_front(NifImport *import) {
    const NifFile *file = import->file;
    if (import->instances.count && file->version > NIF_VERSION(4, 0, 0, 2) &&
        !file->bethesda_version)
        bough_nif_note(import, import->scene, "front", "-y");
}

void bough_nif_build_tree(NifImport *import) {
    size_t count = import->file->roots.count, tops = 0;
    for (size_t i = 0; i < count; i++) tops += root_at(import, i) != NULL;
    if (tops != 1) bough_nif_set_link(import, import->scene, "root", nif_new(import, BoughNode));
    Path path = {0};
    for (size_t i = 0; i < count && !import->failed; i++) {
        const NifBlock *root = root_at(import, i);
        // Exporters list some nodes as roots that are also below one.
        if (root && !nif_slot(import, root)->object) grow(import, &path, root);
    }
    place_loose_lights(import, &path);
    bough_free(path.items);
    bough_nif_hide_markers(import);
    note_front(import);
}
