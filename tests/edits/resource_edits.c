// Edits of what nodes share: geometry, states, uniforms, skins and morphs.
#include "trial.h"

enum {
    MOST_HELD = 12,
    JOINTS = 2 // of every skinned geometry, so the fewest bones that a skin may have
};

static void *held(Trial *trial, void *resource) {
    if (one_in(trial, 4)) add_controller_to(trial, resource);
    hold(trial, "resources", resource, MOST_HELD);
    bough_release(resource);
    return resource;
}

static BoughGeometry *new_deformable(Trial *trial) {
    BoughVec3 corners[3], offsets[2 * 3];
    for (size_t i = 0; i < BOUGH_COUNT_OF(corners); i++) corners[i] = random_vec3(&trial->seed, 2);
    for (size_t i = 0; i < BOUGH_COUNT_OF(offsets); i++) offsets[i] = random_vec3(&trial->seed, 1);
    BoughGeometry *geometry =
        bough_geometry_new(&(BoughVertexOptions){.vertex_count = 3, .positions = corners}, NULL);
    must(
        bough_set_array(geometry, "morph_positions", offsets, 6, 3, &error) &&
        bough_set_array(geometry, "joints", (uint32_t[]){0, 1, 1, 0, 0, 1}, 3, JOINTS, &error) &&
        bough_set_array(geometry, "weights", (float[]){1, 0, 1, 0, 0.5F, 0.5F}, 3, JOINTS, &error));
    return geometry;
}

static BoughGeometry *new_shape(Trial *trial) {
    return one_in(trial, 5) ? bough_cylinder_new(1, 2) : bough_box_new(bough_vec3(2, 2, 2));
}

// The new part is held by `owner` alone, so that replacing it destroys it.
static void link_part(Trial *trial, void *owner, const char *field, void *part) {
    if (!one_in(trial, 3)) add_controller_to(trial, part);
    if (bough_type_field(bough_type_of(owner), field, NULL)->kind == BOUGH_KIND_LIST)
        insert_anywhere(trial, owner, field, part);
    else
        must(bough_set_link(owner, field, part, &error));
    bough_release(part);
}

static void *with_parts(Trial *trial, void *owner) {
    if (!one_in(trial, 3)) link_part(trial, owner, "source", new_shape(trial));
    if (one_in(trial, 2)) link_part(trial, owner, "parts", bough_new(BoughUniform));
    return owner;
}

BoughGeometry *some_geometry(Trial *trial) {
    BoughGeometry *used = one_in(trial, 3) ? NULL : any_object(trial, BOUGH_TYPE(BoughGeometry));
    if (used) return used;
    switch (below(trial, 6)) {
    case 0: return held(trial, with_parts(trial, bough_new(Sail)));
    case 1: return held(trial, bough_object_new(BOUGH_TYPE(BoughParticles), NULL));
    case 2:
    case 3: return held(trial, new_deformable(trial));
    default: return held(trial, new_shape(trial));
    }
}

void *some_state(Trial *trial) {
    void *used = one_in(trial, 3) ? NULL : any_object(trial, BOUGH_TYPE(BoughState));
    if (used) return used;
    const BoughType *const types[] = {
        BOUGH_TYPE(BoughMaterial), BOUGH_TYPE(BoughMaterial),     BOUGH_TYPE(Paint),
        BOUGH_TYPE(BoughProgram),  BOUGH_TYPE(BoughTextureState), BOUGH_TYPE(BoughBlendState),
        BOUGH_TYPE(BoughFogState), BOUGH_TYPE(BoughDepthState)};
    void *state = bough_object_new(types[below(trial, BOUGH_COUNT_OF(types))], NULL);
    return held(trial, bough_is(state, BOUGH_TYPE(Paint)) ? with_parts(trial, state) : state);
}

static BoughMesh *any_mesh(Trial *trial) {
    BoughMesh *mesh = NULL;
    for (int tries = 0; !mesh && tries < 8; tries++) mesh = bough_cast(BoughMesh, any_node(trial));
    return mesh;
}

static void set_geometry(Trial *trial) {
    BoughMesh *mesh = any_mesh(trial);
    if (mesh)
        must(bough_mesh_set_geometry(mesh, one_in(trial, 8) ? NULL : some_geometry(trial), &error));
}

static void edit_geometry(Trial *trial) {
    BoughGeometry *geometry = some_geometry(trial);
    float size = between(trial, 0.5F, 3);
    if (bough_is(geometry, BOUGH_TYPE(BoughVertexGeometry)))
        ((float *)bough_edit_array(geometry, "positions", NULL))[below(trial, 9)] = size;
    else if (bough_is(geometry, BOUGH_TYPE(BoughBox)))
        must(bough_set_floats(geometry, "size", (float[]){size, 1, size}, 3, &error));
    else if (!bough_is(geometry, BOUGH_TYPE(BoughParticles)))
        must(bough_set_number(geometry, bough_is(geometry, BOUGH_TYPE(Sail)) ? "size" : "radius",
                              size, &error));
    // Reading it clears whatever mark says that it must be built again.
    if (one_in(trial, 3)) bough_geometry_data(geometry);
}

static void edit_states(Trial *trial) {
    BoughNode *node = any_node(trial);
    if (one_in(trial, 3))
        remove_any(trial, node, "states");
    else
        insert_anywhere(trial, node, "states", some_state(trial));
}

static void edit_state(Trial *trial) {
    BoughState *state = some_state(trial);
    if (one_in(trial, 3))
        state->override = one_in(trial, 2);
    else if (one_in(trial, 3))
        state->protect = one_in(trial, 2);
    else if (bough_is(state, BOUGH_TYPE(BoughTextureState)))
        ((BoughTextureState *)state)->stage = (BoughTextureStage)below(trial, 3);
    else if (bough_is(state, BOUGH_TYPE(BoughMaterial)))
        ((BoughMaterial *)state)->opacity = between(trial, 0, 1);
    else
        bough_set_number(state, "enabled", one_in(trial, 2), NULL); // some have no such field
}

static void animate_resource(Trial *trial) {
    const BoughType *const types[] = {BOUGH_TYPE(BoughGeometry), BOUGH_TYPE(BoughState),
                                      BOUGH_TYPE(BoughUniform)};
    void *resource = any_object(trial, types[below(trial, BOUGH_COUNT_OF(types))]);
    if (resource) add_controller_to(trial, resource);
}

static void edit_uniforms(Trial *trial) {
    BoughProgram *program = any_object(trial, BOUGH_TYPE(BoughProgram));
    BoughUniform *shared = any_object(trial, BOUGH_TYPE(BoughUniform));
    if (!program) return;
    if (one_in(trial, 3))
        remove_any(trial, program, "uniforms");
    else if (shared && one_in(trial, 2))
        insert_anywhere(trial, program, "uniforms", shared);
    else
        link_part(trial, program, "uniforms", bough_new(BoughUniform));
}

static void edit_user_links(Trial *trial) {
    void *owner = any_object(trial, one_in(trial, 2) ? BOUGH_TYPE(Sail) : BOUGH_TYPE(Paint));
    if (!owner) return;
    switch (below(trial, 5)) {
    case 0: remove_any(trial, owner, "parts"); break;
    case 1: must(bough_set_link(owner, "source", NULL, &error)); break;
    case 2: // refused if it would close a cycle
        bough_set_link(owner, "source", any_object(trial, BOUGH_TYPE(BoughGeometry)), NULL);
        break;
    default: with_parts(trial, owner);
    }
}

static void add_bone(Trial *trial, BoughSkin *skin, BoughMesh *mesh) {
    BoughAffine bind = bough_affine_identity();
    bind.rows[1][3] = between(trial, -1, 1);
    must(bough_skin_add_bone(skin, any_node_under(trial, top_of(&mesh->base)), &bind, &error));
}

static void give_skin(Trial *trial) {
    BoughMesh *mesh = any_mesh(trial);
    if (!mesh) return;
    BoughSkin *skin = one_in(trial, 3) ? bough_retain(any_object(trial, BOUGH_TYPE(BoughSkin)))
                                       : bough_object_new(BOUGH_TYPE(BoughSkin), NULL);
    while (skin && bough_list_count(skin, "bones") < JOINTS) add_bone(trial, skin, mesh);
    must(bough_set_link(mesh, "skin", skin, &error));
    bough_release(skin);
    if (!one_in(trial, 3))
        must(bough_mesh_set_geometry(mesh, held(trial, new_deformable(trial)), &error));
}

static void edit_skin(Trial *trial) {
    BoughMesh *mesh = NULL;
    for (int tries = 0; tries < 8 && !(mesh && bough_get_link(mesh, "skin")); tries++)
        mesh = any_mesh(trial);
    BoughSkin *skin = mesh ? bough_get_link(mesh, "skin") : NULL;
    if (!skin) return;
    BoughNode *node = any_node_under(trial, top_of(&mesh->base));
    switch (below(trial, 5)) {
    case 0: add_bone(trial, skin, mesh); break;
    case 1:
        ((float *)bough_edit_array(skin, "inverse_binds", NULL))[3] = between(trial, -1, 1);
        break;
    case 2:
        must(bough_set_link(skin, "root", node, &error) &&
             bough_set_link(skin, "shape", mesh, &error));
        break;
    case 3: must(bough_set_link(mesh, "skin", NULL, &error)); break;
    default: remove_any(trial, skin, "bones"); insert_anywhere(trial, skin, "bones", node);
    }
}

static void set_morph_weights(Trial *trial) {
    BoughMesh *mesh = any_mesh(trial);
    BoughVec3 weights = random_vec3(&trial->seed, 1);
    if (mesh) must(bough_set_floats(mesh, "morph_weights", &weights.x, below(trial, 4), &error));
}

const Edit resource_edits[] = {
    EDIT(set_geometry, 3),
    EDIT(edit_geometry, 4),
    EDIT(edit_states, 5),
    EDIT(edit_state, 3),
    EDIT(animate_resource, 3),
    EDIT(edit_uniforms, 2),
    EDIT(edit_user_links, 3),
    EDIT(give_skin, 2),
    EDIT(edit_skin, 2),
    EDIT(set_morph_weights, 2),
    {0},
};
