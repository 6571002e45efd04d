// Controllers that move a node along a path, aim it, and roll it.
#include "../../../controllers/path.h"
#include "../../../controllers/roll.h"
#include "import_internal.h"

#include <math.h>

enum {
    BANKS = 1 << 3,
    STEADY = 1 << 4,
    FOLLOWS = 1 << 5,
    FOLLOWS_BACKWARDS = 1 << 6,
    LOOKS_AWAY = 1 << 0,
    POINTS_PER_CURVE = 16,
    PACE_KEYS = 513,
};

// Before 10.1 these flags are above the controller's own.
static uint32_t style_of(const NifRecord *record) {
    return nif_has(record, "style") ? nif_uint(record, "style") : nif_uint(record, "flags") >> 4;
}

static void set_axes(uint32_t axis, bool reversed, BoughVec3 *forward, BoughVec3 *up) {
    static const BoughVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    *forward = bough_vec3_scale(axes[axis < 3 ? axis : 0], reversed ? -1 : 1);
    *up = axes[axis == 2 ? 1 : 2];
}

// The points of a path, with the file's parameter and the length so far at each.
typedef struct Track {
    size_t count;
    BoughVec3 *points;
    float *places, *lengths;
} Track;

static Track trace(NifImport *import, BoughKeyframeController *curve, BoughPathController *path) {
    const BoughArray *array = bough_get_array(curve, "times");
    const float *times = bough_array_data(array);
    path->smooth = strcmp(bough_get_text(curve, "interpolation"), "linear") != 0;
    size_t steps = path->smooth ? POINTS_PER_CURVE : 1, last = bough_array_rows(array) - 1;
    Track track = {.count = last ? last * steps + 1 : 2};
    track.points = bough_nif_array(import, path, "points", NULL, track.count, 3);
    track.places = bough_nif_scratch(import, track.count, sizeof(float));
    track.lengths = bough_nif_scratch(import, track.count, sizeof(float));
    if (import->failed) return (Track){0};
    for (size_t i = 0; i < track.count; i++) {
        size_t key = i / steps < last ? i / steps : last;
        float span = key < last ? times[key + 1] - times[key] : 0;
        track.places[i] = times[key] + span * (float)(i % steps) / (float)steps;
        bough_keyframe_sample(curve, track.places[i], &track.points[i].x);
        if (i)
            track.lengths[i] =
                track.lengths[i - 1] +
                bough_vec3_length(bough_vec3_sub(track.points[i], track.points[i - 1]));
    }
    return track;
}

static float share_at(const Track *track, float place) {
    size_t at = 0;
    for (size_t count = track->count - 1; count > 1; count -= count / 2)
        at += track->places[at + count / 2] <= place ? count / 2 : 0;
    float u = (place - track->places[at]) / (track->places[at + 1] - track->places[at]);
    float length =
        track->lengths[at] + (track->lengths[at + 1] - track->lengths[at]) * fminf(fmaxf(u, 0), 1);
    return length > 0 ? length / track->lengths[track->count - 1] : 0;
}

// Bough's progress is a share of the length. Unless the pace is steady, the file's is a place on
// the path's own keys.
static void *as_shares(NifImport *import, BoughKeyframeController *progress, const Track *track) {
    double start, end;
    bough_controller_span(progress, &start, &end);
    void *shares = nif_new(import, BoughKeyframeController);
    float *times = bough_nif_array(import, shares, "times", NULL, PACE_KEYS, 1);
    float *values = bough_nif_array(import, shares, "values", NULL, PACE_KEYS, 1);
    for (size_t i = 0; times && values && i < PACE_KEYS; i++) {
        times[i] = (float)(start + (end - start) * (double)i / (PACE_KEYS - 1));
        bough_keyframe_sample(progress, times[i], &values[i]);
        values[i] = share_at(track, values[i]);
    }
    return shares;
}

bool bough_nif_animate_path(NifImport *import, const NifDrive *drive, const NifBlock *block) {
    BoughNode *node = bough_nif_target(import, drive, BOUGH_TYPE(BoughNode));
    BoughKeyframeController *curve =
        bough_nif_curve(import, bough_nif_follow(import, block, "path", "NiPosData"),
                        (NifChannel){.shape = NIF_POINT});
    BoughKeyframeController *progress = bough_nif_curve(
        import, bough_nif_follow(import, block, "progress", "NiFloatData"), (NifChannel){0});
    BoughPathController *path =
        node && curve && progress ? nif_new(import, BoughPathController) : NULL;
    Track track = path ? trace(import, curve, path) : (Track){0};
    if (!track.count) return false;
    uint32_t style = style_of(nif_of(nif_keep(import, block)));
    bough_nif_set_link(import, path, "progress",
                       style & STEADY ? progress : as_shares(import, progress, &track));
    double start, end;
    bough_controller_span(progress, &start, &end);
    if (end > start) path->speed = (float)(track.lengths[track.count - 1] / (end - start));
    path->follow = style & FOLLOWS;
    path->path_up = bough_vec3(0, 0, 1);
    set_axes(nif_uint(&block->record, "axis"), style & FOLLOWS_BACKWARDS, &path->forward,
             &path->up);
    if (style & BANKS) {
        path->banking = (int32_t)nif_uint(&block->record, "bank_way") < 0 ? -1 : 1;
        path->max_bank = nif_degrees(fabsf(nif_float(&block->record, "bank")));
    }
    bough_nif_attach(import, drive, path, node);
    if (path->follow) bough_nif_clear_matrix(import, drive, node);
    return true;
}

static void add_roll(NifImport *import, const NifDrive *drive, const NifBlock *source,
                     BoughNode *node, BoughVec3 axis) {
    BoughKeyframeController *angle = bough_nif_curve(import, source, (NifChannel){0});
    BoughRollController *roll = angle ? nif_new(import, BoughRollController) : NULL;
    if (roll) roll->axis = axis;
    bough_nif_set_link(import, roll, "angle", angle);
    bough_nif_attach(import, drive, roll, node);
}

static BoughNode *subject_of(NifImport *import, const NifDrive *drive, const NifBlock *block) {
    BoughNode *subject = nif_linked_node(import, block, "subject");
    NifDrive by_name = {.node_name = bough_nif_text(import, &block->record, "subject_name")};
    if (subject || drive->node)
        return subject ? subject : bough_nif_named(&import->nodes, by_name.node_name);
    return bough_nif_target(import, &by_name, BOUGH_TYPE(BoughNode));
}

bool bough_nif_animate_look_at(NifImport *import, const NifDrive *drive, const NifBlock *block) {
    BoughNode *node = bough_nif_target(import, drive, BOUGH_TYPE(BoughNode));
    BoughNode *subject = node ? subject_of(import, drive, block) : NULL;
    BoughLookAtController *look = subject ? nif_new(import, BoughLookAtController) : NULL;
    if (!look) return false;
    static const NifChannel channels[] = {{.field = "translation", .shape = NIF_POINT},
                                          {.field = "scale", .shape = NIF_SCALE}};
    for (size_t i = 0; i < 2; i++) {
        const NifBlock *source =
            bough_nif_follow(import, block, i ? "scales" : "moves", "NiInterpolator");
        bough_nif_attach(import, drive, bough_nif_curve(import, source, channels[i]), node);
    }
    uint32_t style = style_of(nif_of(nif_keep(import, block)));
    set_axes(style >> 1 & 3, style & LOOKS_AWAY, &look->forward, &look->up);
    look->world_up = bough_vec3(0, 0, 1);
    bough_nif_set_link(import, look, "at", subject);
    bough_nif_attach(import, drive, look, node);
    bough_nif_clear_matrix(import, drive, node);
    add_roll(import, drive, bough_nif_follow(import, block, "rolls", "NiInterpolator"), node,
             look->forward);
    return true;
}

bool bough_nif_animate_roll(NifImport *import, const NifDrive *drive) {
    BoughNode *node = bough_nif_target(import, drive, BOUGH_TYPE(BoughNode));
    BoughVec3 axis = {1, 0, 0};
    for (size_t i = 0;
         node && i < bough_list_count(node, "controllers") && bough_nif_spend(import, 1); i++) {
        const BoughLookAtController *look =
            bough_cast(BoughLookAtController, bough_list_at(node, "controllers", i));
        if (look) axis = look->forward;
    }
    if (node) add_roll(import, drive, drive->source, node, axis);
    return node;
}
