// Laying out a pass's pages; see BoughPages. A skin, a light or a choice of lights is in a page
// once, however many instances use it.
#include "renderer_internal.h"

enum {
    LIGHT_TEXELS = sizeof(BoughLightValues) / sizeof(BoughVec4),
    CHOICE_TEXELS = BOUGH_MAX_LIGHTS / 4,
    LARGEST_PAGE = 1 << 24, // places are given in floats
};

static int32_t next_place(const BoughPages *pages) {
    return (int32_t)(pages->texels.count - pages->starts.items[pages->starts.count - 1]);
}

// There must be room, for the texels and in the map.
static int32_t place_once(BoughPages *pages, const void *key, const void *texels, size_t count) {
    BoughMapEntry *entry = bough_map_entry(&pages->placed, key);
    if (!entry->number) {
        entry->number = (size_t)next_place(pages) + 1;
        memcpy(pages->texels.items + pages->texels.count, texels, count * sizeof(BoughVec4));
        pages->texels.count += count;
    }
    return (int32_t)entry->number - 1;
}

static int32_t place_light(BoughRenderer *renderer, const BoughLight *light,
                           const BoughAffine *to_eye) {
    BoughPages *pages = &renderer->pages;
    const BoughMapEntry *known = bough_map_find(&pages->placed, light);
    if (known) return (int32_t)known->number - 1;
    BoughLightValues values = bough_gl_light_values(renderer, light, to_eye);
    pages->light_features |= bough_gl_light_features(light);
    return place_once(pages, light, &values, LIGHT_TEXELS);
}

static int32_t place_choice(BoughRenderer *renderer, const BoughLightChoice *choice,
                            const BoughAffine *to_eye) {
    BoughPages *pages = &renderer->pages;
    const BoughMapEntry *known = bough_map_find(&pages->placed, choice);
    if (known) return (int32_t)known->number - 1;
    float places[BOUGH_MAX_LIGHTS];
    for (size_t i = 0; i < BOUGH_MAX_LIGHTS; i++)
        places[i] = (float)place_light(renderer, choice->lights[i], to_eye);
    return place_once(pages, choice, places, CHOICE_TEXELS);
}

static bool start_page(BoughPages *pages, BoughSent *sent) {
    if (pages->placed.count)
        memset(pages->placed.entries, 0, pages->placed.capacity * sizeof *pages->placed.entries);
    pages->placed.count = 0;
    sent->starts_page = true;
    return BOUGH_PUSH(pages->starts, pages->texels.count);
}

// False if memory runs out.
static bool place_draw(BoughRenderer *renderer, const BoughDrawing *drawing, size_t index) {
    BoughPages *pages = &renderer->pages;
    BoughSent *sent = &renderer->sent.items[index];
    const BoughLitSet *lit = bough_lit_set_of(sent->draw);
    unsigned deformation = sent->on_cpu ? 0 : sent->deformation;
    if (!lit && !deformation) return true;
    const BoughSkin *skin =
        deformation & BOUGH_SKINNED ? bough_mesh_active_skin(sent->draw->mesh) : NULL;
    size_t bones = 0,
           targets = deformation & BOUGH_MORPHED ? sent->draw->geometry->data.morph_count : 0;
    const BoughAffine *palette = skin ? bough_skin_palette(skin, &bones) : NULL;
    size_t most = 3 * bones + targets + CHOICE_TEXELS + (size_t)BOUGH_MAX_LIGHTS * LIGHT_TEXELS;
    size_t room = renderer->largest_buffer_texture < LARGEST_PAGE
                      ? (size_t)renderer->largest_buffer_texture
                      : LARGEST_PAGE;
    if (((!pages->starts.count || (size_t)next_place(pages) + most > room) &&
         !start_page(pages, sent)) ||
        !BOUGH_RESERVE(pages->texels, pages->texels.count + most) ||
        !bough_map_reserve(&pages->placed, pages->placed.count + BOUGH_MAX_LIGHTS + 3) ||
        !BOUGH_RESERVE(pages->places, renderer->sent.count))
        return false;
    while (pages->places.count <= index)
        pages->places.items[pages->places.count++] = (BoughPagePlaces){0};
    BoughPagePlaces *places = &pages->places.items[index];
    if (skin) places->palette = place_once(pages, skin, palette, 3 * bones);
    if (lit) places->lights = place_choice(renderer, lit->choice, &drawing->frustum.world_to_eye);
    if (targets) {
        size_t used =
            bough_gl_targets_in_use(sent->draw, pages->texels.items + pages->texels.count);
        places->targets = next_place(pages);
        places->target_count = (int32_t)used;
        pages->texels.count += used;
    }
    return true;
}

// False if memory runs out.
static bool give_orders(BoughRenderer *renderer) {
    BoughPages *pages = &renderer->pages;
    if (!BOUGH_RESERVE(pages->places, renderer->sent.count)) return false;
    while (pages->places.count < renderer->sent.count)
        pages->places.items[pages->places.count++] = (BoughPagePlaces){0};
    for (size_t i = 0; i < renderer->sent.count; i++)
        pages->places.items[i].order = renderer->sent.items[i].overlays.order;
    return true;
}

bool bough_gl_fill_pages(BoughRenderer *renderer, const BoughDrawing *drawing) {
    BoughPages *pages = &renderer->pages;
    pages->texels.count = pages->starts.count = pages->places.count = pages->next = 0;
    pages->light_features = 0;
    for (size_t i = 0; i < renderer->sent.count; i++)
        if (!place_draw(renderer, drawing, i)) return bough_fail_memory(renderer->error);
    if (drawing->pass->decals.count && !give_orders(renderer))
        return bough_fail_memory(renderer->error);
    if (!pages->places.count) return true;
    if (!pages->place_buffer) glGenBuffers(1, &pages->place_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, pages->place_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(pages->places.count * sizeof(BoughPagePlaces)),
                 pages->places.items, GL_STREAM_DRAW);
    return true;
}

void bough_gl_upload_next_page(BoughRenderer *renderer) {
    BoughPages *pages = &renderer->pages;
    size_t start = pages->starts.items[pages->next++];
    size_t end =
        pages->next < pages->starts.count ? pages->starts.items[pages->next] : pages->texels.count;
    bough_gl_fill_buffer(renderer, pages->names, BOUGH_UNIT_PAGE, GL_RGBA32F,
                         pages->texels.items + start, (end - start) * sizeof(BoughVec4));
}

void bough_gl_free_pages(BoughPages *pages) {
    glDeleteBuffers(2, (GLuint[]){pages->names[0], pages->place_buffer});
    glDeleteTextures(1, &pages->names[1]);
    bough_free(pages->texels.items);
    bough_free(pages->starts.items);
    bough_free(pages->places.items);
    bough_free(pages->placed.entries);
}
