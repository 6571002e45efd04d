#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char views[8192], accessors[8192], noted[8192];
static uint8_t binary[1 << 16];
static size_t binary_size;
static int view_count, accessor_count;
static BoughScene *kept;

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

int add_view(const void *bytes, size_t size, const char *more_members) {
    APPEND(views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", view_count ? "," : "",
           binary_size, size, more_members);
    memcpy(binary + binary_size, bytes, size);
    binary_size += (size + 3) / 4 * 4;
    return view_count++;
}

int add_accessor_json(const char *members) {
    APPEND(accessors, "%s{%s}", accessor_count ? "," : "", members);
    return accessor_count++;
}

int add_accessor(const char *type, int component, const void *bytes, size_t size,
                 const char *more_members) {
    size_t width = *type == 'S' ? 1 : *type == 'M' ? 16 : type[3] - '0';
    size_t each = component <= UINT8 ? 1 : component <= UINT16 ? 2 : 4;
    char members[512];
    snprintf(members, sizeof members,
             "'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s",
             add_view(bytes, size, ""), type, component, size / each / width, more_members);
    return add_accessor_json(members);
}

int add_triangle(void) {
    return ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static char *with_quotes(char *text) {
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    return text;
}

static void note(void *context, const char *message) {
    (void)context;
    APPEND(noted, "%s\n", message);
}

const BoughLoadOptions noting = {.warn = note};

const char *warnings(void) {
    return noted;
}

BoughScene *try_members(const char *members, BoughError *error) {
    char *json;
    int length = asprintf(&json,
                          "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],'bufferViews':"
                          "[%s],'accessors':[%s],%s}   ",
                          binary_size, views, accessors, members) /
                 4 * 4;
    uint32_t head[] = {0x46546C67, 2, 28 + length + binary_size, length, 0x4E4F534A},
             middle[] = {binary_size, 0x4E4942};
    FILE *file = fopen(scratch_path("test.glb"), "wb");
    fwrite(head, sizeof head, 1, file);
    fwrite(with_quotes(json), length, 1, file);
    fwrite(middle, sizeof middle, 1, file);
    fwrite(binary, binary_size, 1, file);
    fclose(file);
    free(json);
    return bough_load(scratch_path("test.glb"), &noting, error);
}

static void release_kept(void) {
    bough_release(kept);
}

BoughScene *keep_scene(void *scene) {
    cr_assert(scene);
    if (!kept) atexit(release_kept);
    bough_release(kept);
    kept = scene;
    cr_assert(bough_update_bounds(kept->root));
    return kept;
}

BoughScene *load_members(const char *members) {
    BoughScene *scene;
    must(scene = try_members(members, &error));
    return keep_scene(scene);
}

const char *gltf_file(const char *name, const char *members) {
    char text[4096];
    snprintf(text, sizeof text, "{'asset':{'version':'2.0'},\n%s}", members);
    return scratch_text(name, with_quotes(text));
}

static BoughNode *node_named(const BoughScene *scene, const char *name) {
    BoughNode *node = bough_node_find(scene->root, name);
    cr_assert(node, "no node '%s'", name);
    return node;
}

const BoughGeometryData *geometry_of(const BoughScene *scene, const char *name) {
    BoughMesh *mesh = bough_cast(BoughMesh, node_named(scene, name));
    cr_assert(mesh, "'%s' is no mesh", name);
    return bough_geometry_data(bough_mesh_geometry(mesh));
}

void *state_of(const BoughNode *node, BoughStateKind kind) {
    return bough_node_effective_state(node, kind, NULL);
}

BoughVec3 position_of(const BoughScene *scene, const char *name) {
    BoughAffine world = bough_node_world(node_named(scene, name));
    return bough_affine_column(&world, 3);
}

void pose_at(BoughScene *scene, const char *clip, double time) {
    BoughMixer *mixer = bough_node_mixer(scene->root);
    BoughClip *found = NULL;
    bough_mixer_stop(mixer, 0, 0);
    if (clip)
        must((found = bough_scene_find_clip(scene, clip, &error)) &&
             bough_mixer_play(mixer, found, NULL, &error));
    cr_assert(bough_update(scene->root, time));
}

BoughVec3 posed_vertex(BoughNode *mesh, size_t vertex) {
    BoughPose pose;
    cr_assert(bough_is(mesh, BOUGH_TYPE(BoughMesh)) && bough_mesh_pose((BoughMesh *)mesh, &pose));
    cr_assert_lt(vertex, pose.data->vertex_count);
    return bough_affine_point(&pose.world, pose.positions[vertex]);
}
