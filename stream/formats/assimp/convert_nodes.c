// The tree.
#include "convert_internal.h"

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/sort_internal.h"
#include "../../../object/containers/vector_internal.h"

#include <string.h>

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

// Assimp names the nodes that it adds like <MD5_Root> and $dummy_root.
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

// Up to 5.2, Assimp lists a Half-Life model's bones side by side, and only each knows its parent.
static uint32_t true_parent(const BoughMap *bones, BoughAssimpNode pending) {
    const BoughMapEntry *above =
        pending.source->mParent ? bough_map_find(bones, pending.source->mParent) : NULL;
    return above ? (uint32_t)above->number : pending.object;
}

static void add_tree(BoughAssimpConverter *converter) {
    BOUGH_VECTOR(BoughAssimpNode) stack = {0}; // each with its parent's object
    BoughMap bones = {0};
    uint32_t skeleton = 0;
    bool ok = BOUGH_PUSH(stack, (BoughAssimpNode){.source = converter->scene->mRootNode});
    while (ok && stack.count && !converter->script->failure) {
        BoughAssimpNode next = stack.items[--stack.count];
        if (!next.source || strcmp(next.source->mName.data, BOUGH_ASSIMP_SHELF) == 0) continue;
        BoughAssimpNode node = add_node(converter->script, next.source, true_parent(&bones, next));
        if (strcmp(next.source->mName.data, "<MDL_bones>") == 0) skeleton = node.object;
        bool is_bone = skeleton && next.object == skeleton;
        BoughMapEntry *bone = is_bone ? bough_map_entry(&bones, next.source) : NULL;
        if (bone) bone->number = node.object;
        ok = (bone || !is_bone) && BOUGH_PUSH(converter->nodes, node);
        for (size_t i = next.source->mNumChildren; ok && i--;)
            ok = BOUGH_PUSH(stack,
                            (BoughAssimpNode){next.source->mChildren[i], .object = node.object});
    }
    if (!ok) converter->script->failure = BOUGH_ERROR_MEMORY;
    bough_free(stack.items);
    bough_free(bones.entries);
    if (converter->nodes.count)
        bough_sort_stably(converter->nodes.items, converter->nodes.count, sizeof(BoughAssimpNode),
                          by_name);
}

static void show_vertex_colors(BoughAssimpConverter *converter, uint32_t part) {
    if (!converter->painted) {
        converter->painted = bough_script_new(converter->script, "VertexColorState", "");
        bough_script_text(converter->script, converter->painted, "mode", "diffuse");
    }
    bough_script_link(converter->script, part, "states", converter->painted);
}

// A Half-Life model shows one choice of each of its body's parts, and at first the first.
static void hide_other_choices(const BoughAssimpConverter *converter, const BoughAssimpNode *node) {
    const struct aiNode *part = node->source->mParent;
    if (part && part->mParent && strcmp(part->mParent->mName.data, "<MDL_bodyparts>") == 0 &&
        node->source != part->mChildren[0])
        bough_script_number(converter->script, node->object, "visible", 0);
}

static void fill_parts(BoughAssimpConverter *converter, const BoughAssimpNode *node) {
    hide_other_choices(converter, node);
    for (uint32_t i = 0; i < node->source->mNumMeshes; i++) {
        unsigned index = node->source->mMeshes[i];
        uint32_t geometry = bough_assimp_geometry(converter, index), part = node->first_part + i;
        if (!geometry) continue;
        const struct aiMesh *mesh = converter->meshes[index];
        bough_script_link(converter->script, part, "geometry", geometry);
        const BoughAssimpLook *look = bough_assimp_look(converter, mesh->mMaterialIndex);
        for (size_t k = 0; look && k < look->count; k++)
            bough_script_link(converter->script, part, "states", look->states[k]);
        if (look && look->has_no_color && mesh->mColors[0]) show_vertex_colors(converter, part);
        bough_assimp_deform(converter, mesh, part);
    }
}

void bough_assimp_convert(const struct aiScene *scene, BoughAssimpHints *hints) {
    BoughScript *script = hints->script;
    BoughAssimpConverter converter = {script, scene, .hints = hints};
    converter.looks = bough_assimp_allocate(script, scene->mNumMaterials, sizeof *converter.looks);
    converter.geometries =
        bough_assimp_allocate(script, scene->mNumMeshes, sizeof *converter.geometries);
    converter.meshes = bough_assimp_with_morphs(hints, scene);
    uint32_t top = bough_script_new(script, "Scene", "");
    // Assimp turns the formats that are always Z-up at the root, but for SMD.
    bough_script_text(script, top, "up", bough_assimp_is(hints, "smd") ? "z" : "y");
    add_tree(&converter);
    for (size_t i = 0; i < converter.nodes.count && !script->failure; i++)
        fill_parts(&converter, &converter.nodes.items[i]);
    bough_assimp_convert_devices(&converter);
    if (!script->failure) bough_assimp_convert_animations(&converter);
    bough_free(converter.nodes.items);
    bough_free(converter.textures.entries);
    bough_assimp_free_morphs(converter.meshes, scene);
    bough_free(converter.looks);
    bough_free(converter.geometries);
}
