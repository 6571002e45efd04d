// Morphing and skinning on the CPU, for picking, export and programs that draw nothing.
#include "../../object/memory.h"
#include "../nodes/mesh_internal.h"
#include "skin_internal.h"

// One entry of the palette by columns, the form in which vertices are quickest to transform.
typedef struct BoughBoneColumns {
    Float4 columns[4];
} BoughBoneColumns;

typedef struct BoughPosedVertices {
    BoughPoseStamp stamp;
    size_t vertex_count;
    BoughVec3 vectors[]; // the positions, then the normals
} Posed;

static void morph(BoughVec3 *out, const BoughVec3 *base, const BoughVec3 *offsets, size_t vertices,
                  const float *weights, size_t targets) {
    if (base) memcpy(out, base, vertices * sizeof *out);
    float *to = &out->x;
    size_t length = 3 * vertices;
    for (size_t target = 0; offsets && target < targets; target++) {
        const float *from = &offsets[target * vertices].x, weight = weights[target];
        if (weight == 0) continue;
        size_t i = 0;
        for (; i + 4 <= length; i += 4)
            f4_store(to + i, f4_load(to + i) + f4_load(from + i) * weight);
        for (; i < length; i++) to[i] += from[i] * weight;
    }
}

static inline void store_vec3(BoughVec3 *out, Float4 v) {
    memcpy(out, &v, sizeof *out);
}

// `out` may be where `pose` reads from.
static inline void skin(const BoughPose *pose, const BoughBoneColumns *bones, size_t influences,
                        BoughVec3 *out) {
    const BoughGeometryData *data = pose->data;
    const uint32_t *joints = data->joints;
    const float *weights = data->weights;
    const BoughVec3 *positions = pose->positions, *normals = pose->normals;
    for (size_t vertex = 0, count = data->vertex_count; vertex < count; vertex++) {
        Float4 x = f4_all(0), y = x, z = x, shift = x;
#pragma GCC unroll 4
        for (size_t i = 0; i < influences; i++, joints++, weights++) {
            if (*weights == 0) continue; // its joint may be any number
            const Float4 *columns = bones[*joints].columns;
            x += columns[0] * *weights;
            y += columns[1] * *weights;
            z += columns[2] * *weights;
            shift += columns[3] * *weights;
        }
        const BoughVec3 *p = &positions[vertex];
        store_vec3(&out[vertex], (x * p->x + y * p->y) + (z * p->z + shift));
        if (!normals) continue;
        const BoughVec3 *n = &normals[vertex];
        store_vec3(&out[count + vertex], (x * n->x + y * n->y) + z * n->z);
    }
}

// Of the joints that the geometry uses; to be freed. NULL if memory runs out.
static BoughBoneColumns *columns_of(const BoughSkin *skin, size_t count) {
    BoughBoneColumns *bones = bough_reallocate(NULL, count, sizeof *bones);
    for (size_t i = 0; bones && i < count; i++) {
        Rows rows = rows_load(&skin->palette[i]);
        bones[i] = (BoughBoneColumns){{rows.x, rows.y, rows.z, f4_all(0)}};
        f4_transpose(bones[i].columns);
    }
    return bones;
}

// False if memory runs out.
static bool deform(const BoughMesh *mesh, BoughPose source, BoughVec3 *out) {
    const BoughGeometryData *data = source.data;
    size_t count = data->vertex_count, targets;
    const float *weights = bough_mesh_morph_weights(mesh, &targets);
    if (targets) {
        morph(out, data->positions, data->morph_positions, count, weights, targets);
        source.positions = out;
    }
    if (targets && data->normals) {
        morph(out + count, data->normals, data->morph_normals, count, weights, targets);
        source.normals = out + count;
    }
    const BoughSkin *active = bough_mesh_active_skin(mesh);
    BoughBoneColumns *bones = active ? columns_of(active, data->joint_count) : NULL;
    if (bones && data->influences == 4) // the usual number, so worth a loop of its own
        skin(&source, bones, 4, out);
    else if (bones)
        skin(&source, bones, data->influences, out);
    bough_free(bones);
    return bones || !active;
}

bool bough_mesh_pose(BoughMesh *mesh, BoughPose *pose) {
    static const BoughGeometryData nothing = {.bound.radius = -1};
    const BoughGeometryData *data =
        mesh->base.geometry ? bough_geometry_data(mesh->base.geometry) : &nothing;
    *pose = (BoughPose){data, data->positions, data->normals, mesh->base.world};
    BoughMeshCold *cold = bough_cold_if_made(mesh);
    if (!cold) return true;
    size_t targets;
    bough_mesh_morph_weights(mesh, &targets);
    bool skinned = bough_mesh_active_skin(mesh);
    if (!targets && !skinned) return true;

    if (!cold->posed || cold->posed->vertex_count != data->vertex_count) {
        bough_free(cold->posed);
        cold->posed = bough_allocate(1, sizeof(Posed) + 2 * data->vertex_count * sizeof(BoughVec3));
        if (!cold->posed) return false;
        cold->posed->vertex_count = data->vertex_count;
    }
    BoughPoseStamp stamp = bough_mesh_stamp(mesh);
    if (memcmp(&stamp, &cold->posed->stamp, sizeof stamp) != 0 &&
        !deform(mesh, *pose, cold->posed->vectors))
        return false;
    cold->posed->stamp = stamp;
    pose->positions = cold->posed->vectors;
    if (data->normals) pose->normals = cold->posed->vectors + data->vertex_count;
    if (skinned) pose->world = bough_affine_identity();
    return true;
}

typedef struct Posing {
    BoughMesh *const *meshes;
    atomic_bool failed;
} Posing;

static void pose_one(void *context, size_t index) {
    Posing *posing = context;
    BoughPose pose;
    if (!bough_mesh_pose(posing->meshes[index], &pose)) posing->failed = true;
}

bool bough_pose_meshes(BoughMesh *const *meshes, size_t count, BoughWorkers *workers) {
    // Geometry may be shared, so any that is stale is rebuilt before the threads start.
    for (size_t i = 0; i < count; i++)
        if (meshes[i]->base.geometry) bough_geometry_data(meshes[i]->base.geometry);
    Posing posing = {meshes, false};
    bough_parallel_for(workers, count, pose_one, &posing);
    return !posing.failed;
}
