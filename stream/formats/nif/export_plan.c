// Settles names, keys and transforms before any block is made.
#include "../../../object/elementary_internal.h"
#include "../../../object/text/string_internal.h"
#include "../names_internal.h"
#include "export_internal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void *bough_nif_keep(NifExport *out, size_t count, size_t size) {
    void *memory = nif_is_well(out) ? bough_nif_allocate(&out->store, count, size) : NULL;
    out->context->failed |= !memory;
    return memory;
}

const char *bough_nif_print(NifExport *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = bough_nif_keep(out, size, 1);
    if (!text) return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static const char *folded(NifExport *out, const char *name) {
    char *key = bough_nif_keep(out, strlen(name) + 1, 1);
    for (size_t i = 0; key && name[i]; i++) key[i] = (char)bough_fold_case(name[i]);
    return key;
}

bool bough_nif_claim(NifExport *out, BoughDictionary *names, const char *name) {
    size_t before = names->count;
    const char *key = folded(out, name);
    return !key || !nif_had_memory(out, bough_dictionary_entry(names, key, strlen(key))) ||
           names->count > before;
}

bool bough_nif_is_claimed(NifExport *out, const BoughDictionary *names, const char *name) {
    const char *key = folded(out, name);
    return key && bough_dictionary_find(names, key, strlen(key));
}

// Games find nodes and clips by name.
static const char *sole_name(NifExport *out, BoughDictionary *names, const void *object,
                             const char *wanted) {
    const char *name = wanted;
    for (size_t number = names->count; !*name || !bough_nif_claim(out, names, name); number++) {
        name = bough_nif_print(out, "%s %zu", *wanted ? wanted : "Unnamed", number);
        if (!nif_is_well(out)) break;
    }
    if (*wanted && name != wanted)
        NIF_LOSE(out, object,
                 "repeated names of clips, bones and moving nodes, which get a number");
    return name;
}

static void add_keys(void *context, BoughGltfTrack track, const float *times, size_t count,
                     const float *values) {
    NifExport *out = context;
    size_t width = bough_gltf_path_width(&out->plan.entries.items[track.entry], track.path);
    float *copy = bough_nif_keep(out, count, (1 + width) * sizeof *copy);
    NifRun *run = bough_nif_keep(out, 1, sizeof *run),
           **last = &out->placed[track.entry].runs[track.path];
    if (!run || !copy) return;
    memcpy(bough_put_bytes(copy, times, count * sizeof *copy), values,
           count * width * sizeof *copy);
    *run = (NifRun){*last, out->takes.count, count, copy, copy + count};
    *last = run;
    out->has_new_keys = true;
}

static void end_animation(void *context, const BoughController *clip, double duration) {
    NifExport *out = context;
    bool has_keys = out->has_new_keys;
    out->has_new_keys = false;
    if (!clip && !has_keys) return;
    out->has_clips |= clip != NULL;
    // A colon would end the name in a text key, and a slash in a file's name.
    const char *own = clip ? bough_name(clip) : "timeline";
    char *name = bough_nif_keep(out, strlen(own) + 1, 1);
    if (!name) return;
    for (size_t i = 0; own[i]; i++) name[i] = (char)(strchr(":/\\\r\n", own[i]) ? '_' : own[i]);
    if (strcmp(name, own) != 0) NIF_LOSE(out, clip, "colons and slashes in the names of clips");
    // The timeline starts at rest, and each clip on a whole second.
    float start = clip ? 1 : 0;
    if (out->takes.count) {
        NifTake last = out->takes.items[out->takes.count - 1];
        start = ceilf(last.start + last.duration + 0.25F);
    }
    NifTake take = {clip, sole_name(out, &out->clip_names, clip, name), start, (float)duration};
    nif_had_memory(out, BOUGH_PUSH(out->takes, take));
}

float bough_nif_even_scale(BoughVec3 scale) {
    if (scale.x == scale.y && scale.y == scale.z) return fabsf(scale.x);
    float mean = (float)bough_cbrt(fabs((double)scale.x * scale.y * scale.z));
    return mean > 0 ? mean : fmaxf(fmaxf(fabsf(scale.x), fabsf(scale.y)), fabsf(scale.z));
}

bool bough_nif_is_identity(const BoughAffine *m) {
    for (size_t i = 0; i < 12; i++)
        if (!(fabsf(m->rows[i / 4][i % 4] - (float)(i / 4 == i % 4)) < 1e-4F)) return false;
    return true;
}

static void split_transform(NifPlaced *placed, const BoughNode *node, const BoughAffine *passed) {
    BoughAffine local = bough_node_local(node), whole = bough_affine_mul(passed, &local), back;
    BoughVec3 translation = bough_node_translation(node), scale = bough_node_scale(node);
    BoughQuat rotation = bough_quat_normalize(bough_node_rotation(node));
    // Keys replace the node's own three parts.
    if (!placed->moves) bough_affine_decompose(&whole, &translation, &rotation, &scale);
    float even = bough_nif_even_scale(scale);
    if (!isfinite(rotation.x + rotation.y + rotation.z + rotation.w))
        rotation = bough_quat_identity();
    placed->local = bough_affine_compose(translation, rotation, bough_vec3(even, even, even));
    placed->passed = placed->held = bough_affine_identity();
    BoughAffine rest = placed->held;
    if (bough_affine_invert(&placed->local, &back))
        rest = bough_affine_mul(&back, &whole);
    else if (placed->moves)
        bough_get_floats(node, "matrix", rest.rows[0], 12);
    if (!placed->moves) rest.rows[0][3] = rest.rows[1][3] = rest.rows[2][3] = 0;
    if (!bough_nif_is_identity(&rest))
        *(placed->moves_below ? &placed->held : &placed->passed) = rest;
}

static void place_entries(NifExport *out, const BoughAffine *above) {
    const BoughGltfEntry *entries = out->plan.entries.items;
    for (size_t i = 1; out->originals && i < out->plan.entries.count; i++) {
        NifPlaced *placed = &out->placed[i];
        placed->is_kept =
            out->placed[entries[i].parent].is_kept || nif_block_for(out, entries[i].node);
        if (placed->is_kept) memset(placed->runs, 0, sizeof placed->runs);
    }
    for (size_t i = out->plan.entries.count; i--;) {
        NifPlaced *placed = &out->placed[i];
        for (size_t path = 0; path < BOUGH_GLTF_WEIGHTS; path++)
            placed->moves |= placed->runs[path] != NULL;
        if (i)
            out->placed[entries[i].parent].moves_below |=
                placed->moves || placed->moves_below || placed->is_kept;
    }
    const NifPlaced outside = {.is_carried = out->originals &&
                                             bough_node_parent(bough_node_parent(out->plan.top)),
                               .passed = bough_affine_identity(),
                               .world = *above};
    for (size_t i = 0; i < out->plan.entries.count; i++) {
        NifPlaced *placed = &out->placed[i];
        const NifPlaced *parent = i ? &out->placed[entries[i].parent] : &outside;
        const BoughNode *node = entries[i].node;
        placed->passed = bough_affine_identity();
        if (placed->is_kept) continue;
        split_transform(placed, node, &parent->passed);
        placed->is_carried = parent->is_carried || placed->moves;
        placed->world = bough_affine_mul(&parent->world, &placed->local);
        placed->world = bough_affine_mul(&placed->world, &placed->held);
        placed->name = bough_name(node);
        if (entries[i].is_bone || entries[i].animated || placed->runs[BOUGH_GLTF_PRESENCE])
            placed->name = sole_name(out, &out->node_names, node, placed->name);
        else
            bough_nif_claim(out, &out->node_names, placed->name);
    }
}

void bough_nif_free_plan(NifExport *out) {
    for (size_t i = 0; out->placed && i < out->plan.entries.count; i++)
        bough_free(out->placed[i].children.items);
    out->placed = NULL;
    json_t *losses = json_incref(out->plan.losses);
    bough_gltf_free_writer(&out->plan);
    out->plan = (BoughGltfWriter){.context = out->context, .losses = losses};
    out->takes.count = out->morphers.count = 0;
}

void bough_nif_plan(NifExport *out, BoughObject *top, const BoughAffine *above) {
    bough_nif_free_plan(out);
    BoughGltfWriter *plan = &out->plan;
    out->sink = (BoughGltfSink){add_keys, end_animation, out, out->originals};
    plan->sink = &out->sink;
    plan->scene = bough_cast(BoughScene, top);
    plan->top = plan->scene ? plan->scene->root : bough_cast(BoughNode, top);
    plan->encoding = bough_source_encoding(top);
    plan->file = json_object();
    if (!plan->top) {
        out->context->failed =
            !bough_fail(out->context->error, BOUGH_ERROR_ARGUMENT, "the scene has no root");
        return;
    }
    if (nif_had_memory(out, plan->file)) bough_gltf_plan(plan);
    out->placed = bough_nif_keep(out, plan->entries.count, sizeof *out->placed);
    if (out->placed) bough_gltf_write_animations(plan);
    if (nif_is_well(out)) place_entries(out, above);
}
