// Skins. Each cluster has a bone, and the points that it moves.
#include "mesh_internal.h"

static const FbxLink *bone_link(FbxImport *import, const FbxObject *cluster) {
    FBX_EACH_SOURCE(link, cluster) {
        if (!fbx_work(import->document, 1)) break;
        if (link->source->model && !*link->property) return link;
    }
    return NULL;
}

// It goes from the model's space to the bone's, as they were bound.
static FbxNumbers bind_pose_of(FbxImport *import, const FbxObject *cluster) {
    if (!fbx_work(import->document, cluster->record->child_count)) return (FbxNumbers){0};
    return fbx_numbers(import->document, fbx_child(cluster->record, "Transform"));
}

static void list_bones(FbxImport *import, const FbxObject *skin, FbxMesh *mesh) {
    size_t count = 0;
    FBX_EACH_SOURCE(link, skin) count++;
    mesh->bones = fbx_allocate(import->document, count, sizeof(const FbxLink *));
    FBX_EACH_SOURCE(link, skin) {
        const FbxObject *cluster = link->source;
        if (import->document->failed) return;
        if (!fbx_is(cluster, "Deformer", "Cluster")) continue;
        const FbxLink *bone = bone_link(import, cluster);
        if (bind_pose_of(import, cluster).count >= 16 && bone)
            mesh->bones[mesh->bone_count++] = bone;
        else if (fbx_child(cluster->record, "Indexes"))
            fbx_lose(import, cluster->name, "weights without a bone or a bind pose are left out");
        if (fbx_same(fbx_text(fbx_child(cluster->record, "Mode"), 0), "Additive"))
            fbx_lose(import, cluster->name, "additive weights are blended as ordinary ones");
    }
}

// The first pass counts each point's in `first_influence`. The second fills them in, backwards.
static void gather_weights(const FbxPolygons *polygons, FbxMesh *mesh, size_t joint) {
    FbxDocument *document = polygons->import->document;
    const FbxObject *cluster = mesh->bones[joint]->holder;
    FbxNumbers points = fbx_numbers(document, fbx_child(cluster->record, "Indexes"));
    FbxNumbers weights = fbx_numbers(document, fbx_child(cluster->record, "Weights"));
    bool stray = points.count != weights.count;
    if (!fbx_work(document, points.count + cluster->record->child_count)) return;
    for (size_t i = 0; i < points.count && i < weights.count; i++) {
        size_t point = fbx_index(points.items[i], polygons->point_count);
        float weight = (float)weights.items[i];
        stray |= point == SIZE_MAX;
        if (point == SIZE_MAX || !(weight > 0)) continue;
        if (mesh->influences)
            mesh->influences[--mesh->first_influence[point]] =
                (FbxInfluence){(uint32_t)joint, weight};
        else
            mesh->first_influence[point]++;
    }
    if (stray && mesh->influences)
        fbx_lose(polygons->import, cluster->name, "weights that name no vertex are left out");
}

void fbx_read_skin(const FbxPolygons *polygons, FbxMesh *mesh) {
    FbxImport *import = polygons->import;
    const FbxObject *skin = NULL;
    FBX_EACH_SOURCE(link, polygons->object) {
        if (!fbx_is(link->source, "Deformer", "Skin")) continue;
        if (mesh->bone_count)
            fbx_lose(import, polygons->object->name, "a mesh's skins after the first are left out");
        else
            list_bones(import, skin = link->source, mesh);
    }
    if (!skin || !mesh->bone_count || !fbx_work(import->document, skin->record->child_count))
        return;
    if (fbx_is_among(fbx_text(fbx_child(skin->record, "SkinningType"), 0),
                     FBX_LIST("DualQuaternion", "Blend")))
        fbx_lose(import, polygons->object->name, "dual-quaternion skins are blended linearly");
    size_t count = polygons->point_count;
    size_t *firsts = mesh->first_influence =
        fbx_allocate(import->document, count + 1, sizeof *firsts);
    if (!firsts) return;
    for (size_t i = 0; i < mesh->bone_count; i++) gather_weights(polygons, mesh, i);
    for (size_t i = 0; i < count; i++) firsts[i + 1] += firsts[i];
    mesh->influences = fbx_allocate(import->document, firsts[count], sizeof *mesh->influences);
    for (size_t i = mesh->bone_count; i--;) gather_weights(polygons, mesh, i);
}

void fbx_add_influences(FbxImport *import, FbxMesh *mesh, const FbxPart *part,
                        const FbxVertices *vertices) {
    if (!mesh->influences) return;
    size_t width = 1;
    for (size_t i = 0; i < vertices->count; i++) {
        const size_t *ends = mesh->first_influence + vertices->points[i];
        if (ends[1] - ends[0] > width) width = ends[1] - ends[0];
    }
    uint32_t *joints = fbx_new_array(import, part->geometry, "joints", vertices->count, width);
    float *weights = fbx_new_array(import, part->geometry, "weights", vertices->count, width);
    for (size_t i = 0; joints && weights && i < vertices->count; i++) {
        const size_t *ends = mesh->first_influence + vertices->points[i];
        const FbxInfluence *own = mesh->influences + ends[0];
        size_t count = ends[1] - ends[0];
        double sum = 0;
        for (size_t k = 0; k < count; k++) sum += own[k].weight;
        for (size_t k = 0; k < count; k++) {
            joints[i * width + k] = own[k].joint;
            weights[i * width + k] = (float)(own[k].weight / sum);
        }
        if (count) continue;
        joints[i * width] = (uint32_t)mesh->bone_count;
        weights[i * width] = 1;
        mesh->has_loose_points = true;
    }
}

static BoughAffine model_to_bone(FbxImport *import, const FbxObject *cluster) {
    FbxNumbers given = bind_pose_of(import, cluster);
    float columns[16] = {0};
    for (size_t i = 0; i < 16 && i < given.count; i++) columns[i] = (float)given.items[i];
    return bough_affine_from_columns(columns);
}

void *fbx_make_skin(FbxImport *import, const FbxModel *model, const FbxMesh *mesh) {
    if (!mesh->influences) return NULL;
    void *skin = fbx_new(import, BOUGH_TYPE(BoughSkin), NULL);
    size_t count = mesh->bone_count + mesh->has_loose_points;
    float *out = fbx_new_array(import, skin, "inverse_binds", count, 12);
    BoughAffine geometric = fbx_geometric_transform(model);
    for (size_t i = 0; out && i < count; i++) {
        const FbxLink *link = i < mesh->bone_count ? mesh->bones[i] : NULL;
        BoughAffine bind = link ? model_to_bone(import, link->holder) : bough_affine_identity();
        bind = bough_affine_mul(&bind, &geometric);
        for (size_t k = 0; k < 12; k++) *out++ = fbx_float(bind.rows[k / 4][k % 4]);
    }
    for (size_t i = 0; i < count; i++)
        fbx_append(import, skin, "bones",
                   i < mesh->bone_count ? mesh->bones[i]->source->model->node : model->node);
    return skin;
}
