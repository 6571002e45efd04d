// The scene that most workloads use, and the checks on it.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

BoughVec3 table_w[256];
BoughQuat table_q[256];

void fill_tables(void) {
    for (int j = 0; j < 256; j++) {
        table_w[j] = bough_vec3((float)sin(j), (float)cos(2.0 * j), (float)sin(3.0 * j + 1));
        table_q[j] = bough_quat_axis_angle(table_w[j], 0.3 * sin(0.7 * j + 0.5));
    }
}

BoughVec3 rest_translation(int i) {
    int slot = (i - 1) % 8;
    return i ? bough_vec3(slot & 1 ? 2 : -2, slot & 2 ? 2 : -2, slot & 4 ? 2 : -2)
             : bough_vec3(0, 0, 0);
}

bool is_leaf(const Tree *tree, int i) {
    return 8 * i + 1 >= tree->count;
}

static BoughGeometry *make_mesh(uint32_t sides) {
    BoughVec3 points[22];
    uint32_t indices[20][6];
    for (uint32_t k = 0; k < sides; k++) {
        double angle = 2 * BOUGH_PI * k / sides;
        uint32_t next = (k + 1) % sides, corners[] = {k, sides, next, k, next, sides + 1};
        points[k] = bough_vec3((float)cos(angle), 0, (float)sin(angle));
        for (int i = 0; i < 6; i++) indices[k][i] = corners[i];
    }
    points[sides] = bough_vec3(0, 1, 0);
    points[sides + 1] = bough_vec3(0, -1, 0);
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){.vertex_count = sides + 2,
                                                 .positions = points,
                                                 .normals = points,
                                                 .index_count = 6 * (size_t)sides,
                                                 .indices = (const uint32_t *)indices},
                           &last_error);
    require(geometry);
    return geometry;
}

NodeName name_of(int i) {
    NodeName name;
    snprintf(name.text, sizeof name.text, "node%d", i);
    return name;
}

BoughNode *add_node(const Tree *tree, BoughNode *parent, int i, bool leaf) {
    const BoughType *type = leaf ? BOUGH_TYPE(BoughMesh) : BOUGH_TYPE(BoughNode);
    BoughNode *node = parent ? bough_node_new_child(parent, type, NULL, &last_error)
                             : bough_object_new(type, &last_error);
    require(node);
    require(!tree->texture || bough_set_text(node, "name", name_of(i).text, &last_error));
    float scale = i ? 0.48F + 0.01F * (float)(i % 5) : 64;
    bough_node_set_translation(node, rest_translation(i));
    bough_node_set_rotation(node, q_of(i));
    bough_node_set_scale(node, bough_vec3(scale, scale, scale));
    uint32_t hash = (uint32_t)i * 2654435761U >> 23;
    require(!leaf ||
            (bough_mesh_set_geometry((BoughMesh *)node, tree->meshes[hash % 16], &last_error) &&
             bough_node_add_state(node, tree->materials[hash / 16], &last_error)));
    require(!leaf || !tree->texture || bough_node_add_state(node, tree->texture, &last_error));
    return node;
}

// The number after `i`, depth first; 0 after the last.
static int next_number(const Tree *tree, int i) {
    if (!is_leaf(tree, i)) return 8 * i + 1;
    while (i && (i % 8 == 0 || i + 1 == tree->count)) i = (i - 1) / 8;
    return i ? i + 1 : 0;
}

static Tree build(int count, BoughTextureState *texture) {
    Tree tree = {
        .nodes = malloc((size_t)count * sizeof *tree.nodes), .count = count, .texture = texture};
    if (!tree.nodes) fail("out of memory");
    for (uint32_t m = 0; m < 16; m++) tree.meshes[m] = make_mesh(4 + m);
    for (int m = 0; m < 32; m++) {
        int red = 1 + m % 4, green = 1 + m / 4 % 4, blue = 1 + m / 16;
        tree.materials[m] = bough_new(BoughMaterial);
        require(tree.materials[m]);
        tree.materials[m]->diffuse =
            (BoughVec4){(float)red / 4, (float)green / 4, (float)blue / 2, 1};
    }
    tree.root = tree.nodes[0] = add_node(&tree, NULL, 0, is_leaf(&tree, 0));
    for (int i = next_number(&tree, 0); i; i = next_number(&tree, i))
        tree.nodes[i] = add_node(&tree, tree.nodes[(i - 1) / 8], i, is_leaf(&tree, i));
    require(bough_update_bounds(tree.root));
    return tree;
}

Tree build_tree(int count) {
    return build(count, NULL);
}

Tree build_named_tree(int count) {
    uint8_t white[4 * 4 * 4];
    memset(white, 255, sizeof white);
    BoughTexture *texture = bough_texture_new(4, 4, white, &last_error);
    BoughTextureState *state = bough_new(BoughTextureState);
    require(texture && state && bough_set_link(state, "texture", texture, &last_error));
    bough_release(texture);
    return build(count, state);
}

void free_tree(Tree *tree) {
    bough_release(tree->root);
    bough_release(tree->texture);
    for (size_t m = 0; m < BOUGH_COUNT_OF(tree->meshes); m++) bough_release(tree->meshes[m]);
    for (size_t m = 0; m < BOUGH_COUNT_OF(tree->materials); m++) bough_release(tree->materials[m]);
    free(tree->nodes);
    *tree = (Tree){0};
}

void add_keys(BoughNode *node, int i) {
    float times[32];
    BoughVec3 translations[32];
    BoughQuat rotations[32];
    for (int k = 0; k < 32; k++) {
        times[k] = (float)k / 8;
        translations[k] =
            bough_vec3_add(rest_translation(i), bough_vec3_scale(w_of(i + 7 * (k % 31)), 0.25F));
        rotations[k] = q_of(i + 5 * (k % 31));
    }
    const BoughKeyframeOptions channels[] = {{"translation", .repeat = BOUGH_REPEAT_WRAP,
                                              .count = 32, .width = 3, .times = times,
                                              .values = &translations->x},
                                             {"rotation", .repeat = BOUGH_REPEAT_WRAP, .count = 32,
                                              .width = 4, .times = times, .values = &rotations->x}};
    for (int channel = 0; channel < 2; channel++) {
        BoughKeyframeController *keys = bough_animate(node, &channels[channel], &last_error);
        require(keys);
        bough_controller_timing(keys)->phase = i % 97 / 25.0;
    }
}

void add_controllers(const Tree *tree) {
    for (int i = next_number(tree, 0); i; i = next_number(tree, i))
        if (i % 10 == 3) add_keys(tree->nodes[i], i);
}

BoughView view_at(int frame, float z) {
    float x = (float)(frame % 16);
    return (BoughView){.eye = {x, 0, z},
                       .target = {x, 0, z - 1},
                       .fov = 60,
                       .near = 1,
                       .far = 2000,
                       .viewport = {.width = 256, .height = 256}};
}

double taxicab(BoughVec3 v) {
    return (double)fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

static BoughVec3 origin_of(const BoughNode *node) {
    BoughAffine world = bough_node_world(node);
    return bough_affine_column(&world, 3);
}

double sum_of_positions(const BoughNode *root) {
    double sum = 0;
    BoughWalk walk = {.top = root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) sum += taxicab(origin_of(node));
    return sum;
}

void expect_positions(const BoughNode *root, int nodes) {
    expect(nodes, sum_of_positions(root), 38736446, 389101303, 1e-5);
    check_bounds(root);
}

BoughVec3 *origins_of(const Tree *tree) {
    BoughVec3 *origins = calloc((size_t)tree->count, sizeof *origins);
    if (!origins) fail("out of memory");
    for (int i = 0; i < tree->count; i++) origins[i] = origin_of(tree->nodes[i]);
    return origins;
}

double displacement(const Tree *tree, BoughVec3 *rest) {
    double sum = 0;
    for (int i = 0; i < tree->count; i++)
        sum += taxicab(bough_vec3_sub(origin_of(tree->nodes[i]), rest[i]));
    free(rest);
    return sum;
}

double count_visible(const BoughDrawList *list, const BoughView *view) {
    size_t listed;
    const BoughDraw *draws = bough_draw_list_draws(list, &listed);
    double inside = 0;
    for (size_t i = 0; i < listed; i++) {
        BoughVec3 p = bough_vec3_sub(bough_affine_column(draws[i].world, 3), view->eye);
        double half = -p.z * tan(BOUGH_PI / 6);
        const BoughMaterial *material = bough_draw_state(&draws[i], BOUGH_STATE_MATERIAL);
        if (-p.z >= 1 && -p.z <= 2000 && fabsf(p.x) <= half && fabsf(p.y) <= half)
            inside += material ? material->diffuse.w : 1;
    }
    if (inside >= 10000 && (double)listed > 1.1 * inside)
        fail("the draw list holds too many hidden leaves");
    return inside;
}

void check_bounds(const BoughNode *root) {
    BoughWalk walk = {.top = root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        BoughPose pose;
        if (!bough_is(node, BOUGH_TYPE(BoughMesh))) continue;
        require(bough_mesh_pose((BoughMesh *)node, &pose));
        for (size_t i = 0; i < pose.data->vertex_count; i++) {
            BoughVec3 point = bough_affine_point(&pose.world, pose.positions[i]);
            for (const BoughNode *above = node; above; above = bough_node_parent(above)) {
                BoughBound bound = bough_node_bound(above);
                if (!(bough_vec3_length(bough_vec3_sub(point, bound.center)) <= bound.radius))
                    fail("a vertex lies outside a bound");
            }
        }
    }
}
