// The tree, with its cameras, lights and extra data. This reverses nodes.c.
#include "../../../object/elementary_internal.h"
#include "../../../object/user_data.h"
#include "../../../scene/billboard_node.h"
#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"
#include "../../../scene/node_internal.h"
#include "../../../scene/switch_node.h"
#include "../instance/instance.h"
#include "export_internal.h"

#include <float.h>
#include <math.h>

static const float FARTHEST = 1e5F; // for a camera that has no limit

void bough_nif_put_placement(NifExport *out, NifRecord *record, const BoughAffine *transform,
                             const void *object) {
    BoughVec3 axes[3];
    for (size_t i = 0; i < 3; i++) axes[i] = bough_affine_column(transform, i);
    float scale = bough_nif_even_scale(bough_vec3(
        bough_vec3_length(axes[0]), bough_vec3_length(axes[1]), bough_vec3_length(axes[2])));
    if (fabsf(scale - 1) < 1e-6F) scale = 1;
    float rotation[9];
    bool is_even = bough_affine_determinant(transform) >= 0;
    for (size_t i = 0; i < 9; i++) {
        float unit = (float)(i / 3 == i % 3), square = scale * scale;
        rotation[i] = scale > 0 ? transform->rows[i / 3][i % 3] / scale : unit;
        is_even &=
            fabsf(bough_vec3_dot(axes[i / 3], axes[i % 3]) - unit * square) <= 2e-3F * square;
    }
    if (!is_even)
        NIF_LOSE(out, object,
                 "uneven or mirrored scale, but as part of a rotation, which games may light or "
                 "collide with wrongly");
    nif_put_vec3(out->file, record, "translation", bough_affine_column(transform, 3));
    bough_nif_put_floats(out->file, record, "rotation", rotation, 9);
    nif_put_float(out->file, record, "scale", scale);
}

NifBlock *bough_nif_add_spatial(NifExport *out, const char *type, const char *name) {
    NifBlock *block = bough_nif_add_block(out->file, type);
    // What each game's own exporter gave to a node that is drawn, and collided with.
    bough_nif_put_uint(out->file, nif_fields(block), "flags",
                       out->file->version == NIF_MORROWIND ? 10 : 14);
    bough_nif_put_text(out->file, nif_fields(block), "name", name);
    return block;
}

// The root is scaled to metres, but that does not carry the lengths of cameras and lights.
static float unit_of(const NifExport *out) {
    return out->plan.scene ? out->plan.scene->unit : 1;
}

static void put_light(NifExport *out, NifRecord *record, const BoughLight *light) {
    NifFile *file = out->file;
    bool ambient = light->kind == BOUGH_LIGHT_AMBIENT;
    nif_put_float(file, record, "dimmer", light->intensity);
    nif_put_vec3(file, record, "ambient", ambient ? light->color : light->ambient);
    nif_put_vec3(file, record, "diffuse", ambient ? bough_vec3(0, 0, 0) : light->color);
    nif_put_vec3(file, record, "specular", light->specular);
    BoughVec3 terms = light->attenuation;
    float unit = unit_of(out);
    if (bough_nif_can_hold(record, "attenuation"))
        nif_put_vec3(file, record, "attenuation",
                     bough_vec3(terms.x, terms.y / unit, terms.z / unit / unit));
    if (bough_nif_can_hold(record, "angle")) {
        nif_put_float(file, record, "angle", light->spot_angle);
        nif_put_float(file, record, "exponent", light->spot_exponent);
    }
    if (light->range > 0 || light->shadows) NIF_LOSE(out, light, "the range and shadows of lights");
}

static void put_camera(NifExport *out, NifRecord *record, const BoughCamera *camera) {
    NifFile *file = out->file;
    bool flat = camera->projection == BOUGH_PROJECTION_ORTHOGRAPHIC;
    if (bough_nif_can_hold(record, "orthographic"))
        bough_nif_put_uint(file, record, "orthographic", flat);
    else if (flat)
        NIF_LOSE(out, camera, "orthographic projection");
    float unit = unit_of(out);
    float top = nif_uint(record, "orthographic") ? camera->height * unit / 2
                                                 : (float)bough_tan(camera->fov * BOUGH_PI / 360);
    float right = top * (camera->aspect > 0 ? camera->aspect : 4.0F / 3);
    nif_put_float(file, record, "left", -right);
    nif_put_float(file, record, "right", right);
    nif_put_float(file, record, "top", top);
    nif_put_float(file, record, "bottom", -top);
    nif_put_float(file, record, "near", camera->near * unit);
    nif_put_float(file, record, "far", camera->far > 0 ? camera->far * unit : FARTHEST);
}

static void put_levels(NifExport *out, NifRecord *record, const BoughLodNode *lod) {
    NifFile *file = out->file;
    if (bough_nif_can_hold(record, "levels")) {
        NifBlock *data = bough_nif_linked(file, record, "levels", 0);
        if (!nif_is(data, "NiRangeLODData")) data = bough_nif_add_block(file, "NiRangeLODData");
        bough_nif_put_link(file, record, "levels", data);
        record = nif_fields(data);
    }
    size_t count = bough_node_child_count(&lod->base), given = bough_array_length(lod->ranges);
    float *ranges = bough_nif_keep(out, count, 2 * sizeof *ranges);
    BoughAffine world = bough_node_compute_world(&lod->base);
    float unit = lod->units == BOUGH_LOD_NODE_UNITS
                     ? 1
                     : (float)bough_cbrt(fabs(bough_affine_determinant(&world)));
    bool by_distance = lod->measure != BOUGH_LOD_PIXELS && unit > 0;
    if (!ranges) return;
    for (size_t i = 0; by_distance && i < given && i < 2 * count; i++) {
        float range = ((const float *)bough_array_data(lod->ranges))[i];
        ranges[i] = fminf((lod->squared ? sqrtf(fmaxf(range, 0)) : range) / unit, FLT_MAX);
    }
    for (size_t i = 0; !by_distance && i < count; i++) {
        ranges[2 * i] = bough_node_shows_child(&lod->base, i, NULL) ? 0 : FLT_MAX;
        ranges[2 * i + 1] = FLT_MAX;
        NIF_LOSE(out, lod, "levels of detail by size on the screen; the finest is always drawn");
    }
    nif_put_vec3(file, record, "center", lod->center);
    bough_nif_put_floats(file, record, "ranges", ranges, 2 * count);
}

static void put_billboard(NifExport *out, NifRecord *record, const BoughBillboardNode *billboard) {
    uint32_t mode = billboard->mode == BOUGH_BILLBOARD_AXIS  ? 1
                    : billboard->mode == BOUGH_BILLBOARD_EYE ? 3U + billboard->rigid
                                                             : 2U * billboard->rigid;
    bool has_field = bough_nif_can_hold(record, "mode");
    if (billboard->front.z < 0.999F || billboard->axis.y < 0.999F || (mode == 4 && !has_field))
        NIF_LOSE(out, billboard, "how a billboard turns, unless its front is +z and its axis +y");
    if (has_field)
        bough_nif_put_uint(out->file, record, "mode", mode);
    else
        bough_nif_put_uint(out->file, record, "flags",
                           nif_uint(record, "flags") | (mode == 4 ? 2 : mode) << 5);
}

void bough_nif_put_kind(NifExport *out, NifBlock *block, const BoughNode *node) {
    NifRecord *record = nif_fields(block);
    if (nif_is(block, "NiLight"))
        put_light(out, record, (const BoughLight *)node);
    else if (nif_is(block, "NiCamera"))
        put_camera(out, record, (const BoughCamera *)node);
    else if (nif_is(block, "NiLODNode"))
        put_levels(out, record, (const BoughLodNode *)node);
    else if (nif_is(block, "NiSwitchNode"))
        bough_nif_put_uint(out->file, record, "index",
                           (uint32_t)((const BoughSwitchNode *)node)->index);
    else if (nif_is(block, "NiBillboardNode"))
        put_billboard(out, record, (const BoughBillboardNode *)node);
}

void bough_nif_add_extra(NifExport *out, NifBlock *owner, NifBlock *extra) {
    NifFile *file = out->file;
    NifRecord *record = nif_fields(owner);
    if (bough_nif_can_hold(record, "extras")) {
        bough_nif_append_link(file, record, "extras", extra);
        return;
    }
    bough_nif_put_link(file, nif_fields(extra), "next", bough_nif_linked(file, record, "extra", 0));
    bough_nif_put_link(file, record, "extra", extra);
}

void bough_nif_add_user_data(NifExport *out, NifBlock *owner, const BoughObject *entry) {
    const BoughUserData *data = (const BoughUserData *)entry;
    const char *key = bough_name(entry);
    if (!strcmp(key, "hidden_because") || !strcmp(key, "NiTextKeyExtraData") ||
        !strcmp(key, "rotation_replaces_matrix"))
        return;
    if (data->numbers || data->bytes || data->link || !data->text) {
        NIF_LOSE(out, entry, "user data other than text");
        return;
    }
    NifBlock *extra = bough_nif_add_block(out->file, "NiStringExtraData");
    NifRecord *record = nif_fields(extra);
    if (bough_nif_can_hold(record, "size"))
        bough_nif_put_uint(out->file, record, "size", (uint32_t)strlen(data->text) + 4);
    bough_nif_put_text(out->file, record, "string", data->text);
    if (bough_nif_can_hold(record, "name"))
        bough_nif_put_text(out->file, record, "name", key);
    else if (strcmp(key, "NiStringExtraData") != 0)
        NIF_LOSE(out, entry, "the keys of user data");
    bough_nif_add_extra(out, owner, extra);
}

static const char *device_type(const BoughNode *node) {
    static const char *const lights[] = {"NiDirectionalLight", "NiPointLight", "NiSpotLight",
                                         "NiAmbientLight"};
    const BoughLight *light = bough_cast(BoughLight, node);
    return light                                     ? lights[light->kind]
           : bough_is(node, BOUGH_TYPE(BoughCamera)) ? "NiCamera"
                                                     : NULL;
}

// The turn that makes one that points along +x point as this does.
static BoughAffine aim_of(const BoughNode *node) {
    const BoughCamera *camera = bough_cast(BoughCamera, node);
    BoughVec3 forward =
        bough_vec3_normalize(camera ? camera->forward : ((const BoughLight *)node)->direction);
    BoughVec3 right = bough_vec3_cross(forward, camera ? camera->up : bough_vec3(0, 1, 0));
    if (!(bough_vec3_length(right) > 1e-4F)) right = bough_vec3_cross(forward, bough_vec3(1, 0, 0));
    if (!(bough_vec3_length(right) > 1e-4F)) return bough_affine_identity();
    right = bough_vec3_normalize(right);
    BoughVec3 up = bough_vec3_cross(right, forward);
    return (BoughAffine){{{forward.x, up.x, right.x, 0},
                          {forward.y, up.y, right.y, 0},
                          {forward.z, up.z, right.z, 0}}};
}

static bool has_faces(const BoughGltfEntry *entry) {
    const BoughGeometryData *data = bough_gltf_geometry(entry);
    return data && data->primitive != BOUGH_PRIMITIVE_POINTS;
}

// A skin that has no root of its own must not be moved by the nodes above its mesh.
static bool goes_to_root(const NifExport *out, size_t index) {
    const BoughSkin *skin = bough_gltf_skin(&out->plan.entries.items[index]);
    const NifPlaced *placed = &out->placed[index];
    BoughAffine back;
    return skin && !nif_block_for(out, bough_get_link(skin, "root")) &&
           !bough_gltf_entry(&out->plan, bough_get_link(skin, "root")) &&
           (placed->is_carried || !bough_affine_invert(&placed->world, &back));
}

static const char *type_of_entry(const NifExport *out, size_t index) {
    const BoughGltfEntry *entry = &out->plan.entries.items[index];
    const BoughNode *node = entry->node;
    const BoughUserData *why = bough_user_data_find(node, "hidden_because");
    bool is_leaf =
        !bough_node_child_count(node) && !entry->is_bone && !bough_list_count(node, "lights");
    if (is_leaf && device_type(node)) {
        BoughAffine aim = aim_of(node);
        if (bough_nif_is_identity(&aim)) return device_type(node);
    }
    if (is_leaf && has_faces(entry) && bough_nif_fits_one_shape(bough_gltf_geometry(entry)) &&
        !goes_to_root(out, index))
        return bough_gltf_geometry(entry)->primitive == BOUGH_PRIMITIVE_LINES ? "NiLines"
                                                                              : "NiTriShape";
    if (bough_is(node, BOUGH_TYPE(BoughLodNode))) return "NiLODNode";
    if (bough_is(node, BOUGH_TYPE(BoughSwitchNode)) && !entry->switches) return "NiSwitchNode";
    if (bough_is(node, BOUGH_TYPE(BoughBillboardNode))) return "NiBillboardNode";
    bool collides = !strcmp(bough_name(node), "RootCollisionNode") ||
                    (why && why->text && strstr(why->text, "RootCollisionNode"));
    return collides && out->file->version == NIF_MORROWIND ? "RootCollisionNode" : "NiNode";
}

static void name_losses(NifExport *out, const BoughGltfEntry *entry) {
    const BoughType *const carried[] = {BOUGH_TYPE(BoughNode),          BOUGH_TYPE(BoughMesh),
                                        BOUGH_TYPE(BoughCamera),        BOUGH_TYPE(BoughLight),
                                        BOUGH_TYPE(BoughLodNode),       BOUGH_TYPE(BoughSwitchNode),
                                        BOUGH_TYPE(BoughBillboardNode), BOUGH_TYPE(BoughInstance)};
    const BoughNode *node = entry->node;
    size_t kind = 0;
    while (kind < BOUGH_COUNT_OF(carried) && !bough_is_exactly(node, carried[kind])) kind++;
    if (kind == BOUGH_COUNT_OF(carried))
        NIF_LOSE(out, node, "what a %s adds to a node", bough_type_name(bough_type_of(node)));
    if (BOUGH_NODE_FLAGS(node) & BOUGH_NODE_OPTS_OUT)
        NIF_LOSE(out, node, "which nodes cast and receive shadows and decals");
    const BoughMesh *mesh = bough_cast(BoughMesh, node);
    if (mesh && bough_mesh_geometry(mesh) && !has_faces(entry))
        NIF_LOSE(out, node, "points, particles and sprites");
}

static void add_entry(NifExport *out, size_t index) {
    NifFile *file = out->file;
    const BoughGltfEntry *entry = &out->plan.entries.items[index];
    const BoughNode *node = entry->node;
    NifPlaced *placed = &out->placed[index];
    if (placed->is_kept) {
        NifPlaced *parent = &out->placed[entry->parent];
        if (!parent->is_kept) nif_add_link(out, &parent->children, nif_block_for(out, node));
        return;
    }
    if (has_faces(entry) && file->bethesda_version > 34)
        nif_edited(
            file,
            bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                       "the mesh '%.100s' is new, and Bough cannot add one to a file of Skyrim's",
                       placed->name));
    const char *type = type_of_entry(out, index);
    bool holds = !bough_nif_is_identity(&placed->held);
    placed->inner = placed->block =
        bough_nif_add_spatial(out, holds ? "NiNode" : type, placed->name);
    NifRecord *record = nif_fields(placed->block);
    bough_nif_put_placement(out, record, &placed->local, node);
    float shown[3];
    bough_gltf_track_value(&out->plan, (BoughGltfTrack){index, BOUGH_GLTF_PRESENCE}, NULL, shown);
    if (shown[0] == 0) bough_nif_put_uint(file, record, "flags", nif_uint(record, "flags") | 1);
    for (size_t i = bough_list_count(node, "user_data"); i--;) {
        const BoughObject *data = bough_list_at(node, "user_data", i);
        if (!bough_nif_copy_extra(out, placed->block, node, data))
            bough_nif_add_user_data(out, placed->block, data);
    }
    if (holds) {
        placed->inner = bough_nif_add_spatial(out, type, NULL);
        bough_nif_put_placement(out, nif_fields(placed->inner), &placed->held, node);
        bough_nif_append_link(file, record, "children", placed->inner);
    }
    NifBlock *own = placed->inner;
    if (device_type(node) && nif_is(own, "NiNode")) {
        BoughAffine aim = aim_of(node);
        own = bough_nif_add_spatial(out, device_type(node), NULL);
        bough_nif_put_placement(out, nif_fields(own), &aim, node);
        nif_add_link(out, &placed->children, own);
    }
    bough_nif_put_kind(out, own, node);
    nif_note_block(out, node, own);
    if (index) nif_add_link(out, &out->placed[entry->parent].children, placed->block);
    name_losses(out, entry);
}

static void shine(NifExport *out, NifBlock *light, NifBlock *node) {
    if (!light || !nif_is(node, "NiNode")) return;
    bough_nif_append_link(out->file, &node->record, "effects", light);
    if (bough_nif_can_hold(&light->record, "reach"))
        bough_nif_append_link(out->file, &light->record, "reach", node);
}

// What needs every node to have its block.
static void finish_entry(NifExport *out, size_t index, NifNumbers *at_root) {
    const BoughGltfEntry *entry = &out->plan.entries.items[index];
    NifPlaced *placed = &out->placed[index];
    const BoughLight *light = bough_cast(BoughLight, entry->node);
    if (has_faces(entry))
        bough_nif_export_shapes(out, index, goes_to_root(out, index) ? at_root : &placed->children);
    if (light && light->scope == BOUGH_LIGHT_SCOPE_SCENE)
        shine(out, nif_block_for(out, light), out->root);
    for (size_t i = 0; i < bough_list_count(entry->node, "lights"); i++) {
        light = bough_list_at(entry->node, "lights", i);
        if (light && light->scope == BOUGH_LIGHT_SCOPE_LISTED)
            shine(out, nif_block_for(out, light), placed->inner);
    }
    if (placed->children.count)
        nif_put_links(out->file, nif_fields(placed->inner), "children", &placed->children);
}

NifBlock *bough_nif_export_nodes(NifExport *out) {
    size_t count = out->plan.entries.count;
    for (size_t i = 0; i < count && nif_is_well(out); i++) add_entry(out, i);
    if (!nif_is_well(out)) return NULL;
    if (!out->root) out->root = out->placed->block;
    NifNumbers at_root = {0};
    for (size_t i = 0; i < count && nif_is_well(out); i++) {
        if (i % 256 == 0) bough_write_progress(out->context, 0.5 + 0.4 * (double)i / (double)count);
        if (!out->placed[i].is_kept) finish_entry(out, i, &at_root);
    }
    for (size_t i = 0; i < at_root.count; i++)
        bough_nif_append_link(out->file, nif_fields(out->root), "children",
                              nif_block(out->file, at_root.items[i]));
    bough_free(at_root.items);
    return out->placed->block;
}
