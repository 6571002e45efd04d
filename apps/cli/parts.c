// A part's file has its own copies of the bones that it needs. Skins are pointed at the skeleton's
// bones instead, whatever hangs from a copy is moved to the real one, and the copies are dropped.
#include "parts.h"

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/text/string_internal.h"
#include "output.h"

#include <stdlib.h>

typedef struct Bone {
    const char *name;
    BoughNode *node;
    size_t order;
} Bone;

typedef BOUGH_VECTOR(Bone) Bones;

static int by_name(const void *first, const void *second) {
    return bough_casecmp(((const Bone *)first)->name, ((const Bone *)second)->name);
}

static int by_name_and_order(const void *first, const void *second) {
    const Bone *a = first, *b = second;
    int order = by_name(a, b);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool may_be_bone(const BoughNode *node) {
    return node && *bough_name(node) && bough_type_of(node) == BOUGH_TYPE(BoughNode);
}

// The first node of each name, in order of name. As in the games, case does not matter.
static bool list_bones(const BoughScene *scene, Bones *bones) {
    BoughWalk walk = {.top = scene->root};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        Bone bone = {bough_name(node), node, bones->count};
        ok = !may_be_bone(node) || BOUGH_PUSH(*bones, bone);
    }
    bough_walk_end(&walk);
    if (bones->count) qsort(bones->items, bones->count, sizeof(Bone), by_name_and_order);
    size_t kept = 0;
    for (size_t i = 0; i < bones->count; i++)
        if (!kept || by_name(&bones->items[kept - 1], &bones->items[i]) != 0)
            bones->items[kept++] = bones->items[i];
    bones->count = kept;
    return ok;
}

static BoughNode *bone_named(const Bones *bones, const char *name) {
    const Bone *found = bones->count ? bsearch(&(Bone){.name = name}, bones->items, bones->count,
                                               sizeof *found, by_name)
                                     : NULL;
    return found ? found->node : NULL;
}

static BoughSkin *skin_of(const BoughNode *node) {
    return bough_is(node, BOUGH_TYPE(BoughMesh)) ? bough_get_link(node, "skin") : NULL;
}

typedef struct Fitting {
    Bones bones;
    BoughNode *top; // the part's
    BoughNode *anchor;
    bool is_anchored;                // on a bone that was named
    BOUGH_VECTOR(BoughNode *) nodes; // the part's, depth first
    BoughMap carried;                // those that are copies of bones, or hang from one
    size_t loose_bones;
    const char *a_loose_bone;
    BoughError *error;
} Fitting;

static BoughNode *real_bone(const Fitting *fitting, const BoughNode *copy) {
    bool stays = copy == fitting->top && fitting->is_anchored;
    return may_be_bone(copy) && !stays ? bone_named(&fitting->bones, bough_name(copy)) : NULL;
}

static bool survey(Fitting *fitting) {
    BoughWalk walk = {.top = fitting->top};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        bool is_carried =
            node != fitting->top && (real_bone(fitting, node) ||
                                     bough_map_find(&fitting->carried, bough_node_parent(node)));
        ok = BOUGH_PUSH(fitting->nodes, node) &&
             (!is_carried || bough_map_entry(&fitting->carried, node));
    }
    bough_walk_end(&walk);
    return ok || bough_fail_memory(fitting->error);
}

// The bones alone then place the vertices, as in the games.
static bool rebind(Fitting *fitting, BoughSkin *skin) {
    BoughError *error = fitting->error;
    bool ok =
        bough_set_link(skin, "root", NULL, error) && bough_set_link(skin, "shape", NULL, error);
    for (size_t i = 0; ok && i < bough_list_count(skin, "bones"); i++) {
        BoughNode *copy = bough_list_at(skin, "bones", i), *real = real_bone(fitting, copy);
        if (real)
            ok = bough_list_remove(skin, "bones", i, error) &&
                 bough_list_insert(skin, "bones", i, real, error);
        else if (copy && !bough_map_find(&fitting->carried, copy) && !fitting->loose_bones++)
            fitting->a_loose_bone = bough_name(copy);
    }
    return ok;
}

// It takes along the states that it inherited, before its own.
static bool move_to(BoughNode *node, BoughNode *bone, BoughError *error) {
    bool ok = true;
    for (const BoughNode *above = node; ok && (above = bough_node_parent(above));)
        for (size_t i = bough_list_count(above, "states"); ok && i-- > 0;)
            ok = bough_list_insert(node, "states", 0, bough_list_at(above, "states", i), error);
    return ok && bough_node_reparent(node, bone, BOUGH_KEEP_LOCAL, error);
}

// Last first, so that each node is still under all of its ancestors when its children move.
static bool transplant(Fitting *fitting) {
    for (size_t i = fitting->nodes.count; i-- > 0;) {
        BoughNode *node = fitting->nodes.items[i], *real = real_bone(fitting, node);
        while (real && bough_node_child_count(node))
            if (!move_to(bough_node_child(node, 0), real, fitting->error)) return false;
        if (real && i) bough_node_detach(node);
        if (!real && !i) return bough_node_attach(fitting->anchor, node, fitting->error);
    }
    return true;
}

static bool find_anchor(Fitting *fitting, const char *path, const char *bone) {
    const BoughUserData *parent = bough_user_data_find(fitting->top, "Prn");
    const char *name = bone ? bone : parent ? parent->text : NULL;
    BoughNode *anchor = name ? bone_named(&fitting->bones, name) : NULL;
    if (anchor) fitting->anchor = anchor, fitting->is_anchored = true;
    if (!anchor && name && !bone)
        report_warning(
            "%s: the skeleton lacks '%s', the bone that it is for; name one as in FILE@BONE", path,
            shown(name));
    return anchor || !bone ||
           bough_fail(fitting->error, BOUGH_ERROR_ARGUMENT,
                      "the skeleton has no bone '%s'; `bough info` lists its nodes", bone);
}

static void warn_of_misfits(const Fitting *fitting, const BoughScene *part, const char *path) {
    if (fitting->loose_bones)
        report_warning("%s: bones that the skeleton lacks, such as '%s', will not follow it: %zu",
                       path, shown(fitting->a_loose_bone), fitting->loose_bones);
    else if (!fitting->is_anchored && !fitting->carried.count)
        report_warning(
            "%s: it has none of the skeleton's bones, so it is put on the root; name one "
            "as in FILE@BONE",
            path);
    if (bough_list_count(part, "clips"))
        report_warning("%s: a part's clips are left out; add them with --with", path);
}

bool put_on_part(BoughScene *skeleton, BoughScene *part, const char *path, const char *bone,
                 BoughError *error) {
    Fitting fitting = {.top = bough_retain(part->root), .anchor = skeleton->root, .error = error};
    bool ok = (list_bones(skeleton, &fitting.bones) || bough_fail_memory(error)) &&
              find_anchor(&fitting, path, bone) && survey(&fitting);
    for (size_t i = 0; ok && i < fitting.nodes.count; i++) {
        BoughSkin *skin = skin_of(fitting.nodes.items[i]);
        ok = !skin || rebind(&fitting, skin);
    }
    if (ok) warn_of_misfits(&fitting, part, path);
    ok = ok && bough_set_link(part, "root", NULL, error) && transplant(&fitting);
    bough_release(fitting.top);
    bough_free(fitting.bones.items);
    bough_free(fitting.nodes.items);
    bough_free(fitting.carried.entries);
    return ok;
}

static bool has_only_loose_bones(const BoughSkin *skin, const BoughNode *root) {
    for (size_t i = 0; i < bough_list_count(skin, "bones"); i++) {
        const BoughNode *bone = bough_list_at(skin, "bones", i);
        if (bone && bough_node_parent(bone) != root) return false;
    }
    return true;
}

static size_t count_named_in(const BoughSkin *skin, const Bones *names) {
    size_t count = 0;
    for (size_t i = 0; i < bough_list_count(skin, "bones"); i++) {
        const BoughNode *bone = bough_list_at(skin, "bones", i);
        count += bone && bone_named(names, bough_name(bone));
    }
    return count;
}

bool lacks_skeleton(const BoughScene *scene, const BoughScene *animation) {
    Bones own = {0}, wanted = {0};
    bool loose = list_bones(scene, &own) && list_bones(animation, &wanted);
    size_t absent = 0, moved = 0;
    for (size_t i = 0; i < wanted.count; i++) absent += !bone_named(&own, wanted.items[i].name);
    BoughWalk walk = {.top = scene->root};
    for (const BoughNode *node; loose && absent && (node = bough_walk_next(&walk));) {
        const BoughSkin *skin = skin_of(node);
        if (skin)
            loose = has_only_loose_bones(skin, scene->root), moved += count_named_in(skin, &wanted);
    }
    bough_walk_end(&walk);
    bough_free(own.items);
    bough_free(wanted.items);
    return loose && moved;
}
