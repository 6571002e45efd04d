// Transforms of texture coordinates, and the controllers of textures.
#include "../../../controllers/flip.h"
#include "import_internal.h"

#include <stdlib.h>

enum {
    AS_MAX = 1,
    AS_MAYA = 2,
};

typedef enum Member {
    MOVE_U,
    MOVE_V,
    TURN,
    SCALE_U,
    SCALE_V,
} Member;

// How a member of the file's transform becomes one of the state's. Outside 3ds Max's method the
// pivot is only for turning, so the offset makes up for scaling about it; and Maya's turns v over.
static NifChannel channel_of(const BoughTextureState *state, const NifRecord *map, Member member) {
    uint32_t method = nif_has(map, "method") ? nif_uint(map, "method") : AS_MAX;
    float v_way = method == AS_MAYA ? -1 : 1, pivoted = method == AS_MAX ? 0 : 1;
    switch (member) {
    case MOVE_U:
        return (NifChannel){"offset.x", NIF_FLOAT, 1,
                            pivoted * state->center.x * (state->scale.x - 1)};
    case MOVE_V:
        return (NifChannel){"offset.y", NIF_FLOAT, v_way,
                            pivoted * state->center.y * (state->scale.y - 1) + (1 - v_way) / 2};
    case TURN: return (NifChannel){"rotation", NIF_FLOAT, nif_degrees(-1), 0};
    case SCALE_U: return (NifChannel){"scale.x", NIF_FLOAT, 1, 0};
    default: return (NifChannel){"scale.y", NIF_FLOAT, v_way, 0};
    }
}

static float converted(const BoughTextureState *state, const NifRecord *map, Member member,
                       const char *name, size_t index) {
    NifChannel channel = channel_of(state, map, member);
    return channel.gain * nif_float_at(bough_nif_value(map, name), index) + channel.bias;
}

void bough_nif_set_uv_transform(BoughTextureState *state, const NifRecord *map, bool turns) {
    if (!nif_has(map, "method")) return;
    bool as_max = nif_uint(map, "method") == AS_MAX;
    const NifValue *pivot = bough_nif_value(map, "pivot");
    state->order = as_max ? BOUGH_UV_MOVE_TURN_SCALE : BOUGH_UV_SCALE_MOVE_TURN;
    if (as_max || turns)
        state->center = (BoughVec2){nif_float_at(pivot, 0), nif_float_at(pivot, 1)};
    state->scale.x = converted(state, map, SCALE_U, "tiling", 0);
    state->scale.y = converted(state, map, SCALE_V, "tiling", 1);
    state->offset.x = converted(state, map, MOVE_U, "offset", 0);
    state->offset.y = converted(state, map, MOVE_V, "offset", 1);
    state->rotation = converted(state, map, TURN, "turn", 0);
}

// The state for one of the file's slots, which from 20.2.0.5 have two more before the decals.
static BoughTextureState *state_in_slot(NifImport *import, const NifDrive *drive, uint32_t slot) {
    static const BoughTextureStage stages[] = {BOUGH_TEXTURE_BASE, BOUGH_TEXTURE_DARK,
                                               BOUGH_TEXTURE_DETAIL, BOUGH_TEXTURE_GLOSS,
                                               BOUGH_TEXTURE_GLOW};
    uint32_t decal = slot - (import->file->version < NIF_VERSION(20, 2, 0, 5) ? 6 : 8);
    if (slot >= BOUGH_COUNT_OF(stages) && decal > 1) return NULL;
    BoughTextureStage stage = decal <= 1 ? BOUGH_TEXTURE_DECAL + decal : stages[slot];
    return bough_nif_target_state(import, drive, BOUGH_STATE_TEXTURE + stage);
}

// Without its controller, a track says which member in words such as "0-4-TT_SCALE_U".
static bool read_detail(const char *detail, uint32_t *slot, uint32_t *member) {
    static const char *const names[] = {"TRANSLATE_U", "TRANSLATE_V", "ROTATE", "SCALE_U",
                                        "SCALE_V"};
    if (strncmp(detail, "0-", 2) != 0) return false;
    *slot = (uint32_t)strtoul(detail + 2, NULL, 10);
    for (*member = 0; *member < BOUGH_COUNT_OF(names); ++*member)
        if (strstr(detail, names[*member])) return true;
    return false;
}

static bool animate_member(NifImport *import, const NifDrive *drive) {
    const NifRecord *record = nif_of(drive->controller);
    uint32_t slot = nif_uint(record, "slot"), member = nif_uint(record, "member");
    if (!record && !read_detail(drive->detail, &slot, &member)) return false;
    if (nif_uint(record, "of_shader") || member > SCALE_V) return false;
    BoughTextureState *state = state_in_slot(import, drive, slot);
    if (!state) return false;
    const NifRecord *map = bough_nif_recall(import, state);
    if (member == TURN) bough_nif_set_uv_transform(state, map, true);
    NifChannel channel = channel_of(state, map, member);
    bough_nif_attach(import, drive, bough_nif_curve(import, drive->source, channel), state);
    return true;
}

static bool animate_flip(NifImport *import, const NifDrive *drive) {
    const NifRecord *record = nif_of(drive->controller);
    BoughTextureState *state =
        record ? state_in_slot(import, drive, nif_uint(record, "slot")) : NULL;
    if (!state) return false;
    void *frames = bough_nif_curve(import, drive->source, (NifChannel){0});
    if (!frames && !(nif_float(record, "delay") > 0)) return true;
    BoughFlipController *flip = nif_new(import, BoughFlipController);
    if (!flip) return false;
    if (!frames) flip->interval = nif_float(record, "delay");
    bough_nif_set_link(import, flip, "frames", frames);
    const NifValue *sources = bough_nif_value(record, "sources");
    for (size_t i = 0; i < sources->count && bough_nif_spend(import, 1); i++) {
        BoughTexture *texture = bough_nif_texture(
            import, bough_nif_peek(import, drive->controller, sources, i, "NiSourceTexture"));
        if (!state->texture) bough_nif_set_link(import, state, "texture", texture);
        bough_nif_append(import, flip, "textures", texture);
    }
    bough_nif_attach(import, drive, flip, state);
    return true;
}

// Other shapes may share the state, and this one alone is to move.
static BoughTextureState *own_copy(NifImport *import, BoughNode *node, BoughTextureState *state) {
    BoughTextureState *copy = bough_nif_clone(import, state);
    for (size_t i = bough_list_count(node, "states"); copy && i-- > 0;)
        if (bough_list_at(node, "states", i) == state)
            bough_nif_check(import, bough_list_remove(node, "states", i, import->error));
    bough_nif_append(import, node, "states", copy);
    return copy;
}

// It moves the shape's coordinates, so every stage that uses that set moves.
static bool animate_coordinates(NifImport *import, const NifDrive *drive) {
    static const NifChannel channels[] = {{"offset.x", NIF_FLOAT, -1, 0},
                                          {.field = "offset.y"},
                                          {.field = "scale.x"},
                                          {.field = "scale.y"}};
    const NifValue *groups = bough_nif_value(nif_of(drive->source), "groups");
    uint32_t set = nif_uint(nif_of(drive->controller), "set");
    if (set >= NIF_UV_SETS) set = 0;
    bool moved = false;
    for (BoughTextureStage stage = 0; drive->node && stage <= BOUGH_TEXTURE_GLOW; stage++) {
        BoughTextureState *state =
            bough_node_effective_state(drive->node, BOUGH_STATE_TEXTURE + stage, NULL);
        if (!state || !state->texture || state->uv_set != set || !groups->count) continue;
        if (!(state = own_copy(import, drive->node, state))) break;
        state->center = (BoughVec2){0.5F, 0.5F};
        state->order = BOUGH_UV_SCALE_TURN_MOVE;
        for (size_t i = 0; i < groups->count; i++)
            bough_nif_attach(import, drive,
                             bough_nif_keys(import, &groups->records[i], channels[i]), state);
        moved = true;
    }
    if (moved) nif_keep(import, drive->source);
    return moved;
}

bool bough_nif_animate_texture(NifImport *import, const NifDrive *drive) {
    if (bough_nif_derives(drive->type, "NiUVController")) return animate_coordinates(import, drive);
    if (bough_nif_derives(drive->type, "NiFlipController")) return animate_flip(import, drive);
    return animate_member(import, drive);
}
