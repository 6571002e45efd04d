// Skinned characters: deformed on the CPU, and as a crowd that plays clips.
#include "bench.h"

#include <math.h>

enum {
    BONES = 32,
    VERTICES = 2000,
    SKINNED = 100,
    CROWD = 1000,
    KEYS = 32
};

typedef struct Character {
    BoughNode *bones[BONES];
    BoughMesh *mesh;
} Character;

static BoughGeometry *make_body(void) {
    static BoughVec3 points[VERTICES], normals[VERTICES];
    static uint32_t joints[VERTICES][4];
    static float weights[VERTICES][4];
    for (uint32_t v = 0; v < VERTICES; v++) {
        uint32_t first = 28 * v / VERTICES;
        double y = 28.0 * v / VERTICES, u = y - first;
        const double shares[] = {0.4 - 0.3 * u, 0.3 - 0.1 * u, 0.2 + 0.1 * u, 0.1 + 0.3 * u};
        points[v] = bough_vec3((float)cos(v), (float)y, (float)sin(v));
        normals[v] = bough_vec3(points[v].x, 0, points[v].z);
        for (uint32_t k = 0; k < 4; k++) {
            joints[v][k] = first + k;
            weights[v][k] = (float)shares[k];
        }
    }
    BoughGeometry *body =
        bough_geometry_new(&(BoughVertexOptions){BOUGH_PRIMITIVE_POINTS, VERTICES,
                                                 .positions = points, .normals = normals},
                           &last_error);
    require(body && bough_set_array(body, "joints", joints, VERTICES, 4, &last_error) &&
            bough_set_array(body, "weights", weights, VERTICES, 4, &last_error));
    return body;
}

static Character add_character(BoughNode *parent, BoughGeometry *body) {
    Character character = {.mesh =
                               (BoughMesh *)bough_node_new_mesh(parent, NULL, body, &last_error)};
    BoughSkin *skin = bough_new(BoughSkin);
    require(character.mesh && skin && bough_set_link(character.mesh, "skin", skin, &last_error));
    for (int b = 0; b < BONES; b++) {
        BoughAffine inverse_bind = bough_affine_identity();
        inverse_bind.rows[1][3] = (float)-b;
        parent = character.bones[b] =
            bough_node_new_child(parent, BOUGH_TYPE(BoughNode), NULL, &last_error);
        require(parent && bough_skin_add_bone(skin, parent, &inverse_bind, &last_error));
        bough_node_set_translation(parent, bough_vec3(0, b ? 1 : 0, 0));
    }
    bough_release(skin);
    return character;
}

typedef struct SkinnedScene {
    BoughNode *root;
    Character characters[SKINNED];
    BoughPose poses[SKINNED];
} SkinnedScene;

static void pose_characters(void *context, int frame) {
    SkinnedScene *scene = context;
    for (int c = 0; c < SKINNED; c++)
        for (int b = 0; b < BONES; b++)
            bough_node_set_rotation(scene->characters[c].bones[b], q_of(c + b + frame));
    require(bough_update_bounds(scene->root));
    for (int c = 0; c < SKINNED; c++)
        require(bough_mesh_pose(scene->characters[c].mesh, &scene->poses[c]));
}

void bench_skin(int nodes) {
    (void)nodes;
    static SkinnedScene scene;
    scene.root = bough_new(BoughNode);
    require(scene.root);
    BoughGeometry *body = make_body();
    for (int c = 0; c < SKINNED; c++) scene.characters[c] = add_character(scene.root, body);
    double ms = measure((Steps){pose_characters, .context = &scene}), check = 0;
    for (const BoughPose *pose = scene.poses; pose < scene.poses + SKINNED; pose++)
        for (int v = 0; v < VERTICES; v++)
            check += taxicab(bough_vec3_sub(pose->positions[v], pose->data->positions[v])) +
                     taxicab(bough_vec3_sub(pose->normals[v], pose->data->normals[v]));
    report("skin", SKINNED * BONES, ms, "ms", check);
    expect(100000, check, 1289914, 0, 1e-5);
    check_bounds(scene.root);
}

static BoughClip *make_sway(const Character *character) {
    BoughClip *clip = bough_new(BoughClip);
    require(clip);
    bough_controller_timing(clip)->repeat = BOUGH_REPEAT_WRAP;
    for (int b = 0; b < BONES; b++) {
        float times[KEYS];
        BoughQuat rotations[KEYS];
        for (int k = 0; k < KEYS; k++) {
            times[k] = (float)k / 8;
            rotations[k] = q_of(b + 5 * (k % 31));
        }
        void *keys =
            bough_keyframe_new(&(BoughKeyframeOptions){"rotation", .count = KEYS, .width = 4,
                                                       .times = times, .values = &rotations->x},
                               &last_error);
        require(keys && bough_clip_add_track(clip, keys, character->bones[b], &last_error));
        bough_release(keys);
    }
    return clip;
}

void bench_characters(int nodes) {
    (void)nodes;
    Frames frames = {.tree.root = bough_new(BoughNode), .list = bough_draw_list_new()};
    BoughNode *model = bough_new(BoughNode);
    require(model && frames.tree.root && frames.list);
    Character character = add_character(model, make_body());
    require(bough_mixer_play(bough_node_mixer(model), make_sway(&character), NULL, &last_error));
    for (int c = 0; c < CROWD; c++) {
        BoughNode *copy =
            bough_clone(model, &(BoughCloneOptions){.share_resources = true}, &last_error);
        require(copy && bough_node_attach(frames.tree.root, copy, &last_error));
        int column = c % 40 - 20, row = c / 40;
        bough_node_set_translation(copy, bough_vec3(5 * (float)column, -14, -200 - 5 * (float)row));
        bough_layer_seek(bough_list_at(bough_node_mixer(copy), "layers", 0), 0, c % 97 / 25.0);
        bough_release(copy);
    }
    double ms = measure((Steps){run_frame, .context = &frames});
    size_t drawn;
    bough_draw_list_draws(frames.list, &drawn);
    report("characters", CROWD * (BONES + 2), ms, "ms", (double)drawn);
    expect(100000, (double)drawn, CROWD, 0, 0);
    check_bounds(frames.tree.root);
}
