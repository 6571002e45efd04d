// Skinned characters: deformed on the CPU, and as a crowd that plays clips.
#include "bench.h"

#include <math.h>

enum {
    BONES = 32,
    VERTICES = 2000,
    SKINNED = 100,
    CROWD = 1000,
    KEYS = 32,
    CLIPS = 64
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

static BoughClip *make_sway(const Character *character, int number) {
    BoughClip *clip = bough_new(BoughClip);
    require(clip);
    bough_controller_timing(clip)->repeat = BOUGH_REPEAT_WRAP;
    for (int b = 0; b < BONES; b++) {
        float times[KEYS];
        BoughQuat rotations[KEYS];
        for (int k = 0; k < KEYS; k++) {
            times[k] = (float)k / 8;
            rotations[k] = q_of(b + 5 * (k % 31) + 7 * number);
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

static void stand_in_crowd(BoughNode *character, int c) {
    int column = c % 40 - 20, row = c / 40;
    bough_node_set_translation(character,
                               bough_vec3(5 * (float)column, -14, -200 - 5 * (float)row));
}

void bench_characters(int nodes) {
    (void)nodes;
    Frames frames = {.tree.root = bough_new(BoughNode), .list = bough_draw_list_new()};
    BoughNode *model = bough_new(BoughNode);
    require(model && frames.tree.root && frames.list);
    Character character = add_character(model, make_body());
    require(bough_mixer_play(bough_node_mixer(model), make_sway(&character, 0), NULL, &last_error));
    for (int c = 0; c < CROWD; c++) {
        BoughNode *copy =
            bough_clone(model, &(BoughCloneOptions){.share_resources = true}, &last_error);
        require(copy && bough_node_attach(frames.tree.root, copy, &last_error));
        stand_in_crowd(copy, c);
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

typedef struct Crowd {
    Frames frames;
    BoughNode *model;
    BoughClip *clips[CLIPS];
} Crowd;

static void dismiss_crowd(void *context) {
    Tree *tree = &((Crowd *)context)->frames.tree;
    bough_release(tree->root);
    require((tree->root = bough_new(BoughNode)));
}

// Character c blends clips c and c + 1 equally, and is at their key c % 31 in the check frame.
static void spawn_crowd(void *context, int frame) {
    (void)frame;
    Crowd *crowd = context;
    for (int c = 0; c < CROWD; c++) {
        BoughNode *copy =
            bough_clone(crowd->model, &(BoughCloneOptions){.share_resources = true}, &last_error);
        require(copy && bough_node_attach(crowd->frames.tree.root, copy, &last_error));
        stand_in_crowd(copy, c);
        BoughPlayOptions how = {.now = CHECK_FRAME / 60.0 - c % 31 / 8.0, .keep_others = true};
        for (int i = 0; i < 2; i++) {
            BoughLayer *layer = bough_mixer_play(bough_node_mixer(copy),
                                                 crowd->clips[(c + i) % CLIPS], &how, &last_error);
            require(layer);
            layer->weight = 0.5F;
        }
        bough_release(copy);
    }
}

// The cosine of half the angle between two rotations.
static double nearness(BoughQuat a, BoughQuat b) {
    return fabs((double)(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));
}

static bool is_halfway(BoughQuat got, BoughQuat a, BoughQuat b) {
    double wanted = sqrt((1 + nearness(a, b)) / 2);
    return fabs(nearness(got, a) - wanted) < 1e-3 && fabs(nearness(got, b) - wanted) < 1e-3;
}

static int count_right_poses(const BoughNode *root) {
    int right = 0;
    for (int c = 0; c < CROWD; c++) {
        const BoughNode *bone = bough_node_child(bough_node_child(root, (size_t)c), 1);
        for (int b = 0; b < BONES; b++, bone = bough_node_child(bone, 0))
            right += is_halfway(bough_node_rotation(bone), q_of(b + 5 * (c % 31) + 7 * (c % CLIPS)),
                                q_of(b + 5 * (c % 31) + 7 * ((c + 1) % CLIPS)));
    }
    return right;
}

void bench_crowd(int nodes) {
    (void)nodes;
    Crowd crowd = {.frames.list = bough_draw_list_new(), .model = bough_new(BoughNode)};
    require(crowd.model && crowd.frames.list);
    Character character = add_character(crowd.model, make_body());
    for (int i = 0; i < CLIPS; i++) crowd.clips[i] = make_sway(&character, i);
    double spawning = measure((Steps){spawn_crowd, dismiss_crowd, .context = &crowd});
    double ms = measure((Steps){run_frame, .context = &crowd.frames});
    double right = count_right_poses(crowd.frames.tree.root);
    report("crowd_spawn", CROWD * (BONES + 2), spawning, "ms", right);
    report("crowd", CROWD * (BONES + 2), ms, "ms", right);
    expect(100000, right, CROWD * BONES, 0, 0);
    check_bounds(crowd.frames.tree.root);
}
