// Blend shapes. Each shape of each channel is a morph target, in-betweens included.
#include "mesh_internal.h"

#include "../../../object/containers/sort_internal.h"

#include <stdio.h>

enum {
    MOST_TARGETS = 65536 // that a track can name
};

typedef BOUGH_VECTOR(FbxTarget) Targets;

static FbxTarget read_shape(const FbxPolygons *polygons, const FbxRecord *record) {
    FbxDocument *document = polygons->import->document;
    FbxTarget target = {.peak = 100};
    if (!fbx_work(document, record->child_count)) return target;
    target.points = fbx_numbers(document, fbx_child(record, "Indexes"));
    target.offsets = fbx_numbers(document, fbx_child(record, "Vertices"));
    target.normals = fbx_numbers(document, fbx_child(record, "Normals"));
    bool stray = target.offsets.count != 3 * target.points.count, turns = false;
    if (target.points.count > target.offsets.count / 3)
        target.points.count = target.offsets.count / 3;
    if (!fbx_work(document, target.points.count + target.normals.count)) return target;
    for (size_t i = 0; i < target.points.count; i++)
        stray |= fbx_index(target.points.items[i], polygons->point_count) == SIZE_MAX;
    for (size_t i = 0; i < target.normals.count; i++) turns |= target.normals.items[i] != 0;
    if (!turns || target.normals.count < 3 * target.points.count) target.normals.count = 0;
    if (stray)
        fbx_lose(polygons->import, polygons->object->name,
                 "a blend shape's offsets that name no vertex are left out");
    return target;
}

static int by_peak(const void *a, const void *b) {
    const FbxTarget *first = a, *second = b;
    if (first->peak != second->peak) return first->peak < second->peak ? -1 : 1;
    return (first->knots[0][0] > second->knots[0][0]) - (first->knots[0][0] < second->knots[0][0]);
}

// The peak that is `step` places from this one, where the mesh itself has a peak at 0.
static double neighbour(const FbxTarget *targets, size_t count, size_t negatives, size_t index,
                        int step) {
    size_t place = index + (index >= negatives) + (size_t)step; // wraps round below 0
    if (place > count) return NAN;
    return place == negatives ? 0 : targets[place - (place > negatives)].peak;
}

static void find_knots(FbxTarget *targets, size_t count) {
    size_t negatives = 0;
    for (size_t i = 0; i < count; i++) {
        targets[i].knots[0][0] = (double)i; // to keep the order of those that tie
        negatives += targets[i].peak < 0;
    }
    bough_sort_stably(targets, count, sizeof *targets, by_peak);
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 2; k++) {
            targets[i].knots[0][k] = neighbour(targets, count, negatives, i, -1 - k);
            targets[i].knots[1][k] = neighbour(targets, count, negatives, i, 1 + k);
        }
    }
}

// Blender puts a percentage for each vertex where the peaks should be.
static void read_channel(const FbxPolygons *polygons, const FbxObject *channel, Targets *targets) {
    FbxDocument *document = polygons->import->document;
    if (!fbx_work(document, channel->record->child_count)) return;
    FbxNumbers peaks = fbx_numbers(document, fbx_child(channel->record, "FullWeights"));
    double rest = fbx_number(fbx_child(channel->record, "DeformPercent"), 0, 0);
    size_t first = targets->count;
    // As in version 6, the keys may be on the mesh's property of the channel's name.
    bool on_mesh = !fbx_is_animated(polygons->import, channel, "DeformPercent") &&
                   fbx_is_animated(polygons->import, polygons->object, channel->name);
    FBX_EACH_SOURCE(link, channel) {
        if (!fbx_work(document, 1) || !fbx_is(link->source, "Geometry", "Shape")) continue;
        FbxTarget target = read_shape(polygons, link->source->record);
        size_t index = targets->count - first;
        target.channel = on_mesh ? polygons->object : channel;
        target.property = on_mesh ? channel->name : "DeformPercent";
        target.rest = rest;
        if (polygons->import->from_blender && peaks.count == target.points.count)
            target.shares = peaks;
        else if (index < peaks.count)
            target.peak = peaks.items[index];
        if (!FBX_PUSH(document, *targets, target)) return;
    }
    if (targets->count > first) find_knots(targets->items + first, targets->count - first);
}

// Before version 7 a shape is inside its mesh, and its weight is the property of the same name.
static void read_inner_shapes(const FbxPolygons *polygons, Targets *targets) {
    FBX_EACH(record, polygons->object->record, "Shape") {
        FbxTarget target = read_shape(polygons, record);
        target.channel = polygons->object;
        target.property = fbx_text(record, 0);
        find_knots(&target, 1);
        if (!FBX_PUSH(polygons->import->document, *targets, target)) return;
    }
}

void fbx_read_shapes(const FbxPolygons *polygons, FbxMesh *mesh) {
    FbxDocument *document = polygons->import->document;
    Targets targets = {0};
    read_inner_shapes(polygons, &targets);
    FBX_EACH_SOURCE(deformer, polygons->object) {
        if (!fbx_is(deformer->source, "Deformer", "BlendShape")) continue;
        FBX_EACH_SOURCE(link, deformer->source) {
            if (!fbx_work(document, 1)) break;
            if (fbx_is(link->source, "Deformer", "BlendShapeChannel"))
                read_channel(polygons, link->source, &targets);
        }
    }
    if (targets.count > MOST_TARGETS)
        fbx_fail(document, polygons->object->record, "a mesh may have %d blend shapes at most",
                 MOST_TARGETS);
    mesh->targets = targets.count ? fbx_allocate(document, targets.count, sizeof(FbxTarget)) : NULL;
    if (mesh->targets) {
        memcpy(mesh->targets, targets.items, targets.count * sizeof(FbxTarget));
        mesh->target_count = targets.count;
    }
    bough_free(targets.items);
}

// Adds to `out`, unless that is NULL. False if the target has none of these vertices.
static bool spread(const FbxPolygons *polygons, const FbxTarget *target, FbxNumbers offsets,
                   const FbxVertices *vertices, float *out) {
    size_t touched = 0;
    for (size_t i = 0; offsets.count && i < target->points.count; i++) {
        size_t point = fbx_index(target->points.items[i], polygons->point_count);
        double share = target->shares.count ? target->shares.items[i] / 100 : 1;
        for (size_t at = point == SIZE_MAX ? 0 : vertices->latest[point]; at;
             at = vertices->before[at - 1], touched++) {
            if (!fbx_work(polygons->import->document, 1) || !out) return true;
            for (size_t k = 0; k < 3; k++)
                out[3 * (at - 1) + k] =
                    fbx_float(out[3 * (at - 1) + k] + share * offsets.items[3 * i + k]);
        }
    }
    return touched;
}

// A part that no shape moves gets no targets.
void fbx_add_morphs(const FbxPolygons *polygons, const FbxMesh *mesh, FbxPart *part,
                    const FbxVertices *vertices) {
    FbxImport *import = polygons->import;
    bool turns = false;
    for (size_t i = 0; i < mesh->target_count; i++) {
        const FbxTarget *target = &mesh->targets[i];
        if (!fbx_work(import->document, 1 + target->points.count)) return;
        part->morphs |= spread(polygons, target, target->offsets, vertices, NULL);
        turns |= target->normals.count != 0;
    }
    size_t rows = part->morphs ? mesh->target_count * vertices->count : 0;
    float *positions = fbx_new_array(import, part->geometry, "morph_positions", rows, 3);
    float *normals = fbx_new_array(import, part->geometry, "morph_normals", turns ? rows : 0, 3);
    for (size_t i = 0; positions && i < mesh->target_count; i++) {
        const FbxTarget *target = &mesh->targets[i];
        size_t first = 3 * i * vertices->count;
        spread(polygons, target, target->offsets, vertices, positions + first);
        if (normals) spread(polygons, target, target->normals, vertices, normals + first);
    }
}

// Straight from peak to peak, and on in the same line past the outermost.
static void morph_weight(FbxMoment *moment, const void *subject, double *out) {
    const FbxTarget *target = subject;
    double percent = fbx_scalar(moment, target->channel, target->property, target->rest);
    size_t side = percent > target->peak;
    if (isnan(target->knots[side][0])) side = !side;
    const double *knots = target->knots[side];
    double weight = knots[0] == target->peak ? 0 : (percent - knots[0]) / (target->peak - knots[0]);
    *out = isnan(knots[1]) ? weight : fmax(weight, 0);
}

void fbx_bind_morph_weights(FbxImport *import, const FbxMesh *mesh, BoughNode *node) {
    fbx_new_array(import, node, "morph_weights", mesh->target_count, 1);
    for (size_t i = 0; i < mesh->target_count && !import->document->failed; i++) {
        char field[48];
        snprintf(field, sizeof field, "morph_weights.%zu", i);
        fbx_bind(import, (FbxBinding){node, fbx_copy_text(import->document, field, strlen(field)),
                                      1, morph_weight, &mesh->targets[i], FBX_SMOOTH});
    }
}

bool fbx_has_channel(FbxImport *import, const FbxObject *object, const char *name) {
    const FbxMesh *mesh = object->mesh;
    for (size_t i = 0; mesh && i < mesh->target_count && fbx_work(import->document, 1); i++)
        if (fbx_same(mesh->targets[i].channel->name, name)) return true;
    return false;
}
