#include "origin_internal.h"

#include "../../../object/links_internal.h"
#include "../../../scene/mesh.h"
#include "edit_internal.h"
#include "import_internal.h"

static void free_origin(BoughSceneOrigin *base) {
    NifOrigin *origin = (NifOrigin *)base;
    for (size_t i = 0; i < origin->count; i++) {
        bough_weak_release(origin->objects[i].present);
        bough_release(origin->objects[i].pristine);
    }
    bough_free(origin->objects);
    bough_free(origin->bytes);
    bough_free(origin);
}

const NifOrigin *bough_nif_origin(const void *object) {
    const BoughScene *scene = bough_cast(BoughScene, object);
    const BoughSceneOrigin *origin = scene ? bough_scene_origin(scene) : NULL;
    return origin && origin->free == free_origin ? (const NifOrigin *)origin : NULL;
}

bool bough_nif_index_origin(const NifOrigin *origin, BoughMap *index) {
    if (!bough_map_reserve(index, 2 * origin->count)) return false;
    for (size_t i = 0; i < origin->count; i++) {
        NifOriginal *original = &origin->objects[i];
        const void *present = bough_weak_get(original->present);
        if (present) bough_map_entry(index, present)->pointer = original;
        bough_map_entry(index, original->pristine)->pointer = original;
    }
    return true;
}

void bough_nif_attribute(NifImport *import, const void *object, const NifBlock *block,
                         const NifBlock *keys) {
    if (object && !import->failed)
        bough_nif_check_memory(
            import, BOUGH_PUSH(import->attributions, (NifAttribution){object, block, keys}));
}

// What the import's own books say already.
static void attribute_placed(NifImport *import) {
    const NifFile *file = import->file;
    for (size_t i = 0; i < import->instances.count; i++) {
        const NifBlock *block = import->instances.items[i].block;
        const BoughMesh *mesh = bough_cast(BoughMesh, import->instances.items[i].node);
        bough_nif_attribute(import, import->instances.items[i].node, block, NULL);
        if (!mesh) continue;
        const NifBlock *data = bough_nif_linked(file, &block->record, "data", 0);
        bough_nif_attribute(import, bough_get_link(mesh, "geometry"), data ? data : block, NULL);
        bough_nif_attribute(import, bough_get_link(mesh, "skin"),
                            bough_nif_linked(file, &block->record, "skin", 0), NULL);
    }
    for (size_t i = file->block_count; i-- > 0;)
        if (nif_is(&file->blocks[i], "NiSourceTexture"))
            bough_nif_attribute(import, import->slots[i].object, &file->blocks[i], NULL);
}

static bool copy_objects(NifOrigin *origin, const BoughReach *reach) {
    size_t count = reach->objects.count;
    BoughObject **copies = bough_allocate(count, sizeof *copies);
    origin->objects = bough_allocate(count, sizeof *origin->objects);
    bool ok = copies && origin->objects && bough_clone_listed(reach, copies);
    origin->count = ok ? count : 0;
    for (size_t i = 0; i < origin->count; i++) {
        BoughWeak *present = bough_weak_new(reach->objects.items[i]);
        origin->objects[i] = (NifOriginal){present, copies[i], NIF_NONE, NIF_NONE};
        ok &= present != NULL;
    }
    bough_free(copies);
    return ok;
}

static void note_blocks(const NifImport *import, NifOrigin *origin, const BoughReach *reach) {
    for (size_t i = 0; i < import->attributions.count; i++) {
        const NifAttribution *each = &import->attributions.items[i];
        const BoughMapEntry *entry = bough_map_find(&reach->positions, each->object);
        if (!entry) continue;
        NifOriginal *original = &origin->objects[entry->number - 1];
        original->block = each->block ? each->block->index : NIF_NONE;
        original->keys = each->keys ? each->keys->index : NIF_NONE;
    }
}

void bough_nif_keep_origin(NifImport *import, const uint8_t *bytes, size_t size) {
    if (import->failed || import->context->includer) return;
    attribute_placed(import);
    NifOrigin *origin = import->failed ? NULL : bough_allocate(1, sizeof *origin);
    if (!bough_nif_check_memory(import, origin) || !origin) return;
    *origin = (NifOrigin){.base.free = free_origin, .bytes = bough_allocate(size, 1), .size = size};
    BoughReach reach = {0};
    if (origin->bytes && bough_reach(&reach, &import->scene->base, NULL, NULL) &&
        copy_objects(origin, &reach) && bough_scene_take_origin(import->scene, &origin->base)) {
        memcpy(origin->bytes, bytes, size);
        note_blocks(import, origin, &reach);
    } else {
        free_origin(&origin->base);
        bough_nif_check_memory(import, false);
    }
    bough_reach_free(&reach);
}
