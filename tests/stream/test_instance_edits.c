// Instances within instances, each edited at random, come back from every kind of file.
#include "fixtures.h"

#include <stdio.h>

enum {
    SEEDS = 40,
    LAYERS = 3,
    MOST_NODES = 4096
};

typedef struct Editor {
    uint64_t seed;
    BoughScene *scene;
    BoughNode *nodes[MOST_NODES];
    size_t count;
} Editor;

static size_t below(Editor *editor, size_t limit) {
    return random_below(&editor->seed, limit);
}

// Leaves out the nodes that an instance must keep as they are to be linked.
static void list_nodes(Editor *editor) {
    BoughNode *waiting[MOST_NODES] = {editor->scene->root};
    editor->count = 0;
    for (size_t left = 1; left;) {
        BoughNode *node = waiting[--left], *parent = bough_node_parent(node);
        bool turns = bough_is(parent, BOUGH_TYPE(BoughInstance)) &&
                     bough_node_child(parent, 0) == node &&
                     bough_list_at(parent, "parts", 0) != node;
        if (!turns) editor->nodes[editor->count++] = node;
        for (size_t i = 0; i < bough_node_child_count(node); i++)
            waiting[left++] = bough_node_child(node, i);
    }
}

static BoughNode *any_node(Editor *editor) {
    return editor->nodes[below(editor, editor->count)];
}

static bool is_source_root(const Editor *editor, const BoughNode *node) {
    for (size_t i = 0; i < editor->count; i++)
        if (bough_is(editor->nodes[i], BOUGH_TYPE(BoughInstance)) &&
            bough_list_at(editor->nodes[i], "parts", 0) == node)
            return true;
    return false;
}

static const char *any_name(Editor *editor) {
    static const char *const names[] = {"",  "",    "a",  "b",    "c",   "d",
                                        "e", "a/b", "no", "x: y", "\xFF"};
    return names[below(editor, BOUGH_COUNT_OF(names))];
}

static void *new_in_list(void *object, const char *field, const char *type) {
    void *made = bough_object_new_named(type, NULL);
    must(bough_list_append(object, field, made, &error));
    bough_release(made);
    return made;
}

static void add_mesh(Editor *editor, BoughNode *parent) {
    BoughNode *mesh = new_in_list(parent, "children", "Mesh"), *other = any_node(editor);
    void *shape = bough_is(other, BOUGH_TYPE(BoughMesh))
                      ? bough_retain(bough_get_link(other, "geometry"))
                      : bough_object_new_named("Sphere", NULL);
    must(bough_set_name(mesh, any_name(editor)) && bough_set_link(mesh, "geometry", shape, &error));
    bough_release(shape);
}

static void edit_states(Editor *editor, BoughNode *node) {
    void *own = bough_list_at(node, "states", 0),
         *other = bough_list_at(any_node(editor), "states", 0);
    if (!own && other)
        must(bough_list_append(node, "states", other, &error));
    else if (!own)
        new_in_list(node, "states", "Material");
    else if (below(editor, 3))
        must(bough_set_number(own, "opacity", random_between(&editor->seed, 0, 1), &error));
    else
        must(bough_list_remove(node, "states", 0, &error));
}

static void edit_controllers(Editor *editor, BoughNode *node) {
    void *look = bough_list_at(node, "controllers", 0);
    if (look && !bough_is(look, BOUGH_TYPE(BoughLookAtController))) return;
    if (look && !below(editor, 3)) {
        bough_remove_controller(look);
        return;
    }
    if (!look) look = new_in_list(node, "controllers", "LookAtController");
    must(bough_set_link(look, "at", any_node(editor), &error));
}

static void edit_tree(Editor *editor, BoughNode *node) {
    if (node == editor->scene->root || is_source_root(editor, node)) return;
    if (below(editor, 3))
        bough_node_reparent(node, any_node(editor), BOUGH_KEEP_LOCAL, NULL); // unless below itself
    else
        bough_node_detach(node);
}

static void add_instance(Editor *editor, BoughNode *parent, size_t layer,
                         const BoughLoadOptions *options) {
    char name[32];
    snprintf(name, sizeof name, "%zu.yaml", below(editor, layer));
    BoughInstance *instance;
    must(instance = bough_instance_new(scratch_path(name), editor->scene, options, &error));
    must(bough_set_name(instance, any_name(editor)) &&
         bough_node_attach(parent, (BoughNode *)instance, &error));
    if (below(editor, 2))
        must(bough_set_text(new_in_list(instance, "play", "Cue"), "clip", "move", &error));
    bough_release(instance);
}

static void edit_playing(Editor *editor, BoughNode *node, float number) {
    while (node && !bough_is(node, BOUGH_TYPE(BoughInstance))) node = bough_node_parent(node);
    if (!node) return;
    void *cue = bough_list_at(node, "play", 0);
    if (!below(editor, 3))
        must(bough_mixer_play(bough_node_mixer(node),
                              bough_instance_find_clip((BoughInstance *)node, "move", NULL),
                              &(BoughPlayOptions){.now = number, .fade = 1}, &error));
    else if (cue)
        must(bough_set_number(cue, "speed", number, &error));
    else
        must(bough_set_text(new_in_list(node, "play", "Cue"), "clip", "move", &error));
}

static void edit(Editor *editor, BoughNode *node) {
    float number = random_between(&editor->seed, -9, 9);
    switch (below(editor, 9)) {
    case 0: must(bough_set_name(new_in_list(node, "children", "Node"), any_name(editor))); break;
    case 1: add_mesh(editor, node); break;
    case 2: bough_node_set_translation(node, bough_vec3(number, 0, 1)); break;
    case 3: must(bough_set_name(node, any_name(editor))); break;
    case 4: edit_states(editor, node); break;
    case 5: edit_controllers(editor, node); break;
    case 6: edit_tree(editor, node); break;
    case 7: edit_playing(editor, node, number); break;
    default:
        must(bough_set_array(bough_user_data(node, below(editor, 2) ? "a" : "b"), "numbers",
                             &(double){number}, 1, 1, &error));
    }
}

static void add_clip(Editor *editor) {
    BoughClip *clip = new_in_list(editor->scene, "clips", "Clip");
    void *track = new_in_list(clip, "tracks", "KeyframeController");
    must(bough_set_name(clip, "move") &&
         bough_set_link(track, "target", any_node(editor), &error) &&
         bough_set_text(track, "field", "scale", &error) &&
         bough_set_array(track, "times", (float[]){0, 1}, 2, 1, &error) &&
         bough_set_array(track, "values", (float[]){1, 1, 1, 2, 2, 2}, 2, 3, &error));
}

static BoughScene *random_layer(Editor *editor, size_t layer) {
    BoughLoadOptions options = {.sources = bough_source_cache_new(), .warn = keep_warning};
    editor->scene = until_end(bough_scene_new());
    editor->scene->up = below(editor, 4) ? BOUGH_UP_Y : BOUGH_UP_Z;
    for (size_t step = 0; list_nodes(editor), step < 40; step++) {
        if (layer && step % 6 == 0 && step < 20)
            add_instance(editor, any_node(editor), layer, &options);
        else
            edit(editor, any_node(editor));
    }
    add_clip(editor);
    bough_source_cache_free(options.sources);
    return editor->scene;
}

// What the scene is to a program, without the books that its instances and mixers keep.
static void *plain_view(BoughScene *scene) {
    void *copy = until_end(bough_clone(scene, NULL, NULL));
    size_t count = 0;
    BoughObject **all = bough_list_owned(copy, &count, NULL);
    for (size_t i = 0; i < count; i++) bough_retain(all[i]);
    for (size_t i = 0; i < count; i++) {
        while (bough_list_remove(all[i], "bough:undo_joints", 0, NULL)) continue;
        bool is_layer = bough_is(all[i], BOUGH_TYPE(BoughLayer));
        if (!is_layer && !bough_is(all[i], BOUGH_TYPE(BoughInstance))) continue;
        must(bough_set_link(all[i], is_layer ? "clip" : "loaded", NULL, &error));
        while (bough_list_remove(all[i], is_layer ? "originals" : "parts", 0, NULL)) continue;
    }
    for (size_t i = 0; i < count; i++) bough_release(all[i]);
    bough_free(all);
    return copy;
}

static BoughScene *through(BoughScene *scene, const char *name, BoughSourceSaving sources) {
    must(bough_save(scene, scratch_path(name),
                    &(BoughSaveOptions){.warn = keep_warning, .sources = sources}, &error));
    return loaded_file(scratch_path(name), (BoughLoadOptions){0});
}

static void assert_same_file(const char *first, const char *second) {
    Bytes a, b;
    a.data = (uint8_t *)file_contents(scratch_path(first), &a.size);
    b.data = (uint8_t *)file_contents(scratch_path(second), &b.size);
    assert_same_bytes(a, b);
}

static void check_round_trips(BoughScene *scene, const char *name) {
    BoughScene *linked = through(scene, name, 0);
    assert_same_graph(plain_view(scene), plain_view(linked));
    assert_same_graph(plain_view(scene),
                      plain_view(through(scene, "linked.bough", BOUGH_SOURCES_LINKED)));
    assert_same_graph(scene, through(scene, "whole.bough", 0));
    assert_same_graph(scene, through(scene, "whole.yaml", BOUGH_SOURCES_EMBEDDED));
    through(through(through(linked, "first.bough", 0), "again.yaml", 0), "second.bough", 0);
    assert_same_file(name, "again.yaml");
    assert_same_file("first.bough", "second.bough");
    cr_assert_str_empty(warnings, "%s", warnings);
}

Test(instance_edits, come_back_from_every_kind_of_file) {
    static Editor editor;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        editor.seed = seed;
        for (size_t layer = 0; layer < LAYERS; layer++) {
            char name[32];
            snprintf(name, sizeof name, "%zu.yaml", layer);
            check_round_trips(random_layer(&editor, layer), name);
        }
    }
}
