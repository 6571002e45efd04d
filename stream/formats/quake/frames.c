#include "frames_internal.h"

#include <stdlib.h>

QuakeFrameArrays bough_quake_begin_frames(QuakeImport *import, void *geometry, size_t frames,
                                          size_t vertices) {
    uint64_t rows = (uint64_t)frames * vertices;
    QuakeFrameArrays arrays = {
        bough_quake_array(import, geometry, frames > 1 ? "morph_positions" : "positions", rows, 3),
        bough_quake_array(import, geometry, frames > 1 ? "morph_normals" : "normals", rows, 3)};
    return import->failed ? (QuakeFrameArrays){0} : arrays;
}

static void make_offsets(BoughVec3 *base, BoughVec3 *all, size_t frames, size_t vertices) {
    if (!base) return;
    memcpy(base, all, vertices * sizeof *base);
    for (size_t frame = 0; frame < frames; frame++)
        for (size_t i = 0; i < vertices; i++, all++) *all = bough_vec3_sub(*all, base[i]);
}

void bough_quake_end_frames(QuakeImport *import, void *geometry, QuakeFrameArrays arrays,
                            size_t frames, size_t vertices) {
    if (frames < 2 || !arrays.positions) return;
    make_offsets(bough_quake_array(import, geometry, "positions", vertices, 3), arrays.positions,
                 frames, vertices);
    make_offsets(bough_quake_array(import, geometry, "normals", vertices, 3), arrays.normals,
                 frames, vertices);
}

void bough_quake_rest_at(QuakeImport *import, const QuakePart *part, size_t frame) {
    if (import->failed || frame >= part->frame_count) return;
    for (size_t i = 0; part->frame_count > 1 && i < part->mesh_count; i++) {
        float *weights =
            bough_quake_array(import, part->meshes[i], "morph_weights", part->frame_count, 1);
        if (weights) weights[frame] = 1;
    }
    for (size_t i = 0; i < part->tag_count; i++) {
        bough_node_set_translation(part->tags[i], part->tag_places[frame * part->tag_count + i]);
        bough_node_set_rotation(part->tags[i], part->tag_turns[frame * part->tag_count + i]);
    }
}

// A run that loops has one more key, which leads back to its first frame.
static size_t frame_at(QuakeRun run, size_t key) {
    key %= run.count;
    return run.first + (run.is_reversed ? run.count - 1 - key : key);
}

static void add_weights(QuakeImport *import, BoughClip *clip, const QuakePart *part, QuakeRun run,
                        const float *times, size_t count) {
    if (!part->mesh_count || part->frame_count < 2) return;
    float *weights = bough_quake_scratch(import, count, part->frame_count * sizeof *weights);
    if (!weights) return;
    for (size_t key = 0; key < count; key++)
        weights[key * part->frame_count + frame_at(run, key)] = 1;
    void *keys =
        bough_quake_keys(import, "morph_weights", count, part->frame_count, times, weights);
    for (size_t i = 0; !import->failed && i < part->mesh_count; i++)
        bough_quake_track(import, clip, bough_quake_clone(import, keys), part->meshes[i]);
}

static void add_tags(QuakeImport *import, BoughClip *clip, const QuakePart *part, QuakeRun run,
                     const float *times, size_t count) {
    if (!part->tag_count) return;
    BoughVec3 *places = bough_quake_scratch(import, count, sizeof *places);
    BoughQuat *turns = bough_quake_scratch(import, count, sizeof *turns);
    for (size_t i = 0; places && turns && !import->failed && i < part->tag_count; i++) {
        for (size_t key = 0; key < count; key++) {
            places[key] = part->tag_places[frame_at(run, key) * part->tag_count + i];
            turns[key] = part->tag_turns[frame_at(run, key) * part->tag_count + i];
        }
        bough_quake_track(import, clip,
                          bough_quake_keys(import, "translation", count, 3, times, &places->x),
                          part->tags[i]);
        bough_quake_track(import, clip,
                          bough_quake_keys(import, "rotation", count, 4, times, &turns->x),
                          part->tags[i]);
    }
}

void bough_quake_add_run(QuakeImport *import, BoughClip *clip, const QuakePart *part,
                         QuakeRun run) {
    size_t count = run.count + run.loops;
    float *times = run.count ? bough_quake_scratch(import, count, sizeof *times) : NULL;
    if (!times) return;
    for (size_t key = 1; key < count; key++)
        times[key] = run.ends ? run.ends[key - 1] : (float)((double)key / run.rate);
    add_weights(import, clip, part, run, times, count);
    add_tags(import, clip, part, run, times, count);
}

typedef struct FrameName {
    const char *text;
    size_t stem, digits; // lengths
    long number;
} FrameName;

static FrameName split(const char *text) {
    FrameName name = {text, strlen(text), 0, 0};
    for (; name.stem && name.digits < 9 && strchr("0123456789", text[name.stem - 1]); name.stem--)
        name.digits++;
    name.number = strtol(text + name.stem, NULL, 10);
    return name;
}

// Quake II numbers the second way to die from 201, but a long run may pass from 99 to 100 too.
static bool follows(FrameName before, FrameName name) {
    if (before.stem != name.stem || strncmp(before.text, name.text, name.stem) != 0) return false;
    return name.number == before.number + 1 ||
           (name.number >= before.number && name.number / 100 == before.number / 100);
}

const char *bough_quake_run_name(QuakeImport *import, const char *frame_name) {
    FrameName name = split(frame_name);
    size_t length = name.stem + (name.digits == 3 && name.number >= 100);
    while (length && strchr(" _.-", frame_name[length - 1])) length--;
    return length ? bough_quake_text(import, frame_name, length) : "frames";
}

static bool is_death(const char *name) {
    for (const char *at = name; *at; at++)
        if (!bough_ncasecmp(at, "death", 5) || !bough_ncasecmp(at, "deth", 4)) return true;
    return !bough_ncasecmp(name, "die", 3);
}

void bough_quake_add_named_runs(QuakeImport *import, const QuakePart *part,
                                const char *const *names, QuakeRun all) {
    if (part->frame_count < 2) return;
    for (size_t first = 0, end; !import->failed && first < all.count; first = end) {
        for (end = first + 1; end < all.count; end++)
            if (!follows(split(names[end - 1]), split(names[end]))) break;
        const char *name = bough_quake_run_name(import, names[first]);
        QuakeRun run = {all.first + first, end - first, .loops = !is_death(name), .rate = all.rate};
        bough_quake_add_run(import, bough_quake_clip(import, name, run.loops), part, run);
    }
}
