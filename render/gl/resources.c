// What objects have on the GPU. Entries hold weak references, so objects need not know of
// renderers.
#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "renderer_internal.h"

BoughResource *bough_gl_resource(BoughRenderer *renderer, void *object, BoughResourceKind kind) {
    BoughWeak *weak = bough_weak_new(object); // the same one for as long as the object lives
    const BoughMapEntry *known = bough_map_find(&renderer->resource_map, weak);
    if (known) {
        bough_weak_release(weak);
        return known->pointer;
    }
    BoughResource *resource = bough_allocate(1, sizeof *resource);
    BoughMapEntry *entry =
        weak && resource && BOUGH_RESERVE(renderer->resources, renderer->resources.count + 1)
            ? bough_map_entry(&renderer->resource_map, weak)
            : NULL;
    if (!entry) {
        bough_weak_release(weak);
        bough_free(resource);
        bough_gl_note_no_memory(renderer);
        return NULL;
    }
    resource->object = weak;
    resource->kind = kind;
    return entry->pointer = renderer->resources.items[renderer->resources.count++] = resource;
}

static void free_resource(BoughRenderer *renderer, BoughResource *resource) {
    if (resource->kind == BOUGH_GPU_GEOMETRY) bough_gl_free_geometry(&resource->geometry);
    if (resource->kind == BOUGH_GPU_PROGRAM) bough_gl_free_shaders(&resource->program.shaders);
    if (resource->kind == BOUGH_GPU_TEXTURE) bough_gl_release_texture(renderer, resource->texture);
    bough_weak_release(resource->object);
    bough_free(resource);
}

void bough_gl_sweep(BoughRenderer *renderer, bool everything) {
    size_t kept = 0;
    for (size_t i = 0; i < renderer->resources.count; i++) {
        BoughResource *resource = renderer->resources.items[i];
        if (!everything && bough_weak_get(resource->object)) {
            renderer->resources.items[kept++] = resource;
            continue;
        }
        bough_map_remove(&renderer->resource_map, resource->object);
        free_resource(renderer, resource);
    }
    renderer->resources.count = kept;
    bough_gl_sweep_decal_images(&renderer->decals.images, everything);
}

BoughRenderCounters bough_renderer_counters(const BoughRenderer *renderer) {
    BoughRenderCounters counters = renderer->counters;
    counters.textures += renderer->texture_count;
    counters.resident_bytes += renderer->texture_bytes + bough_gl_map_bytes(&renderer->shadows) +
                               bough_gl_decal_image_bytes(&renderer->decals.images);
    for (size_t i = 0; i < renderer->resources.count; i++) {
        const BoughResource *resource = renderer->resources.items[i];
        counters.geometries += resource->kind == BOUGH_GPU_GEOMETRY;
        counters.resident_bytes += resource->bytes;
    }
    return counters;
}
