// The input is the script of a node in a scene that has something of every kind for it to reach.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SCENE[] =
    "bough: 1\n"
    "root: {type: Node, children: [\n"
    "  {type: Mesh, name: it, geometry: {type: Sphere}, states: [{type: Material}], controllers: "
    "[\n"
    "    {type: ScriptController, parameters: {n: 2, v: [1, 2, 3], s: word, o: {ref: face}}},\n"
    "    {type: WaveController, field: scale}], children: [\n"
    "    {type: Node, name: leg, id: leg}, {type: Light, name: lamp}, {type: SwitchNode, name: "
    "tail},\n"
    "    {type: Mesh, name: sparks, geometry: {type: Particles}, controllers: [{type: "
    "TrailController}]},\n"
    "    {type: Mesh, name: face, id: face, skin: {type: Skin, bones: [{ref: leg}]},\n"
    "     states: [{type: TextureState, texture: {type: Texture}}],\n"
    "     geometry: {type: VertexGeometry, indices: [0, 1, 2], joints: [0, 0, 0], weights: [1, 1, "
    "1],\n"
    "     positions: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}}]}]}\n"
    "clips: [{type: Clip, name: hop, repeat: wrap, events: [{type: ClipEvent, name: land, time: "
    "0.5}],\n"
    "  tracks: [{type: KeyframeController, target: {ref: leg}, field: translation.y,\n"
    "  times: [0, 2], values: [0, 2]}]}]\n";

static void require(bool condition, const char *promise) {
    if (condition) return;
    fprintf(stderr, "broken promise: %s: %s\n", promise, bough_last_error()->message);
    abort();
}

static BoughScene *copy_of_scene(void) {
    static void *bytes;
    static size_t size;
    if (!bytes) {
        void *scene = bough_load_memory(SCENE, sizeof SCENE - 1, NULL, NULL);
        require(scene && (bytes = bough_save_memory(scene, &size, NULL, NULL)), "the scene loads");
        bough_release(scene);
    }
    return bough_load_memory(bytes, size, NULL, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    BoughScene *scene = copy_of_scene();
    BoughScriptController *script =
        bough_retain(bough_list_at(bough_node_find(scene->root, "it"), "controllers", 0));
    bough_set_array(script, "file", bytes, size, 1, NULL);
    BoughDrawList *list = bough_draw_list_new();
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 2) bough_script_send(script, "poke", 1, NULL);
        require(bough_update(scene->root, 0.6 * frame), "an update succeeds");
        bough_cull(list, scene->root, &(BoughView){.viewport = {0, 0, 64, 64}, .eye = {0, 0, 5}},
                   NULL);
    }
    size_t saved_size;
    void *saved = bough_save_memory(scene, &saved_size, NULL, NULL);
    BoughScene *again = saved ? bough_load_memory(saved, saved_size, NULL, NULL) : NULL;
    if (again) bough_update(again->root, 2);
    bough_release(again);
    bough_free(saved);
    bough_draw_list_free(list);
    bough_release(script);
    bough_release(scene);
    require(bough_live_objects() == 0, "no object is left");
    return 0;
}
