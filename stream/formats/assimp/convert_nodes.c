// The tree, with its cameras and lights.
#include "convert_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../scene/math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float DEGREES = (float)(180 / BOUGH_PI);
static const float FILL = 0.2F; // ambient light from all lights together, so that no side is black

void *bough_assimp_allocate(BoughScript *script, size_t count, size_t size) {
    void *memory = bough_allocate(count, size);
    if (!memory) script->failure = BOUGH_ERROR_MEMORY;
    return memory;
}

static int by_name(const void *first, const void *second) {
    const BoughAssimpNode *a = first, *b = second;
    int order = strcmp(a->source->mName.data, b->source->mName.data);
    return order ? order : (a->object > b->object) - (a->object < b->object);
}

const BoughAssimpNode *bough_assimp_find_node(const BoughAssimpConverter *converter,
                                              const char *name) {
    const BoughAssimpNode *nodes = converter->nodes.items;
    size_t low = 0, count = converter->nodes.count;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(nodes[middle].source->mName.data, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && strcmp(nodes[low].source->mName.data, name) == 0 ? &nodes[low] : NULL;
}

// Assimp names the nodes that it adds like <MD5_Root> and Hips_$AssimpFbx$_PreRotation.
static const char *own_name(const struct aiNode *node) {
    const char *name = node->mName.data;
    bool added = strstr(name, "$Assimp") || strncmp(name, "$dummy", 6) == 0 ||
                 (*name == '<' && name[strlen(name) - 1] == '>');
    return added ? "" : name;
}

// States pass down the tree, so a node with children is never the Mesh.
static BoughAssimpNode add_node(BoughScript *script, const struct aiNode *source, uint32_t parent) {
    bool is_mesh = source->mNumMeshes == 1 && !source->mNumChildren;
    BoughAssimpNode node = {
        source, .object = bough_script_new(script, is_mesh ? "Mesh" : "Node", own_name(source))};
    bough_script_link(script, parent, parent ? "children" : "root", node.object);
    bough_script_add(script, BOUGH_STEP_LOCAL, node.object, "", 0, &source->mTransformation,
                     sizeof(BoughAffine));
    node.first_part = node.object + !is_mesh;
    for (size_t i = 0; !is_mesh && i < source->mNumMeshes; i++)
        bough_script_link(script, node.object, "children", bough_script_new(script, "Mesh", ""));
    return node;
}

static void add_tree(BoughAssimpConverter *converter) {
    BOUGH_VECTOR(BoughAssimpNode) stack = {0}; // each with its parent's object
    bool ok = BOUGH_PUSH(stack, (BoughAssimpNode){.source = converter->scene->mRootNode});
    while (ok && stack.count && !converter->script->failure) {
        BoughAssimpNode next = stack.items[--stack.count];
        if (!next.source) continue;
        BoughAssimpNode node = add_node(converter->script, next.source, next.object);
        ok = BOUGH_PUSH(converter->nodes, node);
        for (size_t i = next.source->mNumChildren; ok && i--;)
            ok = BOUGH_PUSH(stack,
                            (BoughAssimpNode){next.source->mChildren[i], .object = node.object});
    }
    if (!ok) converter->script->failure = BOUGH_ERROR_MEMORY;
    bough_free(stack.items);
    if (converter->nodes.count)
        qsort(converter->nodes.items, converter->nodes.count, sizeof(BoughAssimpNode), by_name);
}

static void fill_parts(BoughAssimpConverter *converter, const BoughAssimpNode *node) {
    for (uint32_t i = 0; i < node->source->mNumMeshes; i++) {
        unsigned index = node->source->mMeshes[i];
        uint32_t geometry = bough_assimp_geometry(converter, index), part = node->first_part + i;
        if (!geometry) continue;
        const struct aiMesh *mesh = converter->scene->mMeshes[index];
        bough_script_link(converter->script, part, "geometry", geometry);
        const BoughAssimpLook *look = bough_assimp_look(converter, mesh->mMaterialIndex);
        for (size_t k = 0; look && k < look->count; k++)
            bough_script_link(converter->script, part, "states", look->states[k]);
        bough_assimp_deform(converter, mesh, part);
    }
}

// A camera or light has a place of its own within the node of its name.
static uint32_t add_device(const BoughAssimpConverter *converter, const char *type,
                           const struct aiString *name, const struct aiVector3D *position) {
    const BoughAssimpNode *node = bough_assimp_find_node(converter, name->data);
    if (!node) return 0;
    uint32_t device = bough_script_new(converter->script, type, "");
    bough_script_link(converter->script, node->object, "children", device);
    bough_script_floats(converter->script, device, "translation", &position->x, 3);
    return device;
}

static void add_camera(const BoughAssimpConverter *converter, const struct aiCamera *source) {
    BoughScript *script = converter->script;
    uint32_t camera = add_device(converter, "Camera", &source->mName, &source->mPosition);
    if (!camera) return;
    float aspect = source->mAspect > 0 ? source->mAspect : 4.0F / 3;
    bough_script_number(script, camera, "fov",
                        2 * atanf(tanf(source->mHorizontalFOV / 2) / aspect) * DEGREES);
    bough_script_number(script, camera, "aspect", source->mAspect);
    bough_script_number(script, camera, "near", source->mClipPlaneNear);
    bough_script_number(script, camera, "far", source->mClipPlaneFar);
    bough_script_floats(script, camera, "forward", &source->mLookAt.x, 3);
    bough_script_floats(script, camera, "up", &source->mUp.x, 3);
    if (!(source->mOrthographicWidth > 0)) return;
    bough_script_text(script, camera, "projection", "orthographic");
    bough_script_number(script, camera, "height", 2 * source->mOrthographicWidth / aspect);
}

// Assimp multiplies a colour by the file's intensity, in whatever units that has.
static BoughVec3 within_one(struct aiColor3D color) {
    return bough_vec3_scale(bough_vec3(color.r, color.g, color.b),
                            1 / fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1)));
}

static void add_light(const BoughAssimpConverter *converter, const struct aiLight *source) {
    BoughScript *script = converter->script;
    uint32_t light = add_device(converter, "Light", &source->mName, &source->mPosition);
    if (!light) return;
    enum aiLightSourceType type = source->mType;
    bough_script_text(script, light, "kind",
                      type == aiLightSource_DIRECTIONAL ? "directional"
                      : type == aiLightSource_SPOT      ? "spot"
                      : type == aiLightSource_AMBIENT   ? "ambient"
                                                        : "point");
    const struct aiColor3D *color =
        type == aiLightSource_AMBIENT ? &source->mColorAmbient : &source->mColorDiffuse;
    BoughVec3 diffuse = within_one(*color), highlight = within_one(source->mColorSpecular);
    BoughVec3 fill = bough_vec3_scale(diffuse, FILL / (float)converter->scene->mNumLights);
    bough_script_floats(script, light, "color", &diffuse.x, 3);
    bough_script_floats(script, light, "specular", &highlight.x, 3);
    if (type != aiLightSource_AMBIENT) bough_script_floats(script, light, "ambient", &fill.x, 3);
    if (type == aiLightSource_DIRECTIONAL || type == aiLightSource_SPOT)
        bough_script_floats(script, light, "direction", &source->mDirection.x, 3);
    float terms[] = {source->mAttenuationConstant, source->mAttenuationLinear,
                     source->mAttenuationQuadratic};
    if (terms[0] + terms[1] + terms[2] > 0)
        bough_script_floats(script, light, "attenuation", terms, 3);
    if (type == aiLightSource_SPOT)
        bough_script_number(script, light, "spot_angle",
                            fminf(source->mAngleOuterCone * DEGREES / 2, 90));
}

// Only FBX says; Assimp turns the other formats that it knows to be Z-up.
static const char *up_axis(const struct aiMetadata *facts) {
    for (size_t i = 0; facts && i < facts->mNumProperties; i++) {
        if (strcmp(facts->mKeys[i].data, "UpAxis") != 0 || facts->mValues[i].mType != AI_INT32)
            continue;
        int32_t axis = *(const int32_t *)facts->mValues[i].mData;
        return axis == 0 ? "x" : axis == 2 ? "z" : "y";
    }
    return "y";
}

// In metres. FBX counts in centimetres.
static float unit_of(const struct aiMetadata *facts) {
    for (size_t i = 0; facts && i < facts->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &facts->mValues[i];
        if (strcmp(facts->mKeys[i].data, "UnitScaleFactor") != 0) continue;
        double factor = entry->mType == AI_FLOAT    ? *(const float *)entry->mData
                        : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                                    : 0;
        if (factor >= 1e-6 && factor <= 1e9) return (float)(factor / 100);
    }
    return 1;
}

void bough_assimp_convert(const struct aiScene *scene, BoughScript *script) {
    BoughAssimpConverter converter = {script, .scene = scene};
    converter.looks = bough_assimp_allocate(script, scene->mNumMaterials, sizeof *converter.looks);
    converter.geometries =
        bough_assimp_allocate(script, scene->mNumMeshes, sizeof *converter.geometries);
    uint32_t top = bough_script_new(script, "Scene", "");
    bough_script_text(script, top, "up", up_axis(scene->mMetaData));
    bough_script_number(script, top, "bough:unit", unit_of(scene->mMetaData));
    add_tree(&converter);
    for (size_t i = 0; i < converter.nodes.count && !script->failure; i++)
        fill_parts(&converter, &converter.nodes.items[i]);
    for (size_t i = 0; i < scene->mNumCameras; i++) add_camera(&converter, scene->mCameras[i]);
    for (size_t i = 0; i < scene->mNumLights; i++) add_light(&converter, scene->mLights[i]);
    if (!script->failure) bough_assimp_convert_animations(&converter);
    bough_free(converter.nodes.items);
    bough_free(converter.textures.entries);
    bough_free(converter.looks);
    bough_free(converter.geometries);
}
