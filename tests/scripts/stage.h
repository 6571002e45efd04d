// A scene in text whose node 'it' has a script, and the log.
#pragma once

#include "tests/support/nodes.h"

#include <stdio.h>
#include <string.h>

static BoughScene *scene;
static BoughNode *it;
static BoughScriptController *script;
static char logged[4096];

static inline void note_message(void *context, BoughSeverity severity, const char *message) {
    (void)context, (void)severity;
    snprintf(logged + strlen(logged), sizeof logged - strlen(logged), "%s\n", message);
}

static inline void open_stage(void) {
    bough_set_log_sink(note_message, NULL);
}

static inline void close_stage(void) {
    bough_release(scene);
    cr_expect_eq(bough_live_objects(), 0);
}

static inline void take(BoughScene *loaded) {
    cr_assert(loaded, "%s", bough_last_error()->message);
    bough_release(scene);
    scene = loaded;
    it = bough_node_find(scene->root, "it");
    script = bough_list_at(it, "controllers", 0);
    logged[0] = '\0';
}

// `more` is further pairs for the controller. The clip 'hop' lifts 'leg' by 1 a second, for 2.
static inline void stage_with(const char *more, const char *text) {
    char file[2048];
    int size = snprintf(
        file, sizeof file,
        "bough: 1\nroot: {type: Node, name: top, translation: [0, 0, 5], children: [\n"
        "  {type: Node, name: it, controllers: [{type: ScriptController, %s}], children: [\n"
        "    {type: Node, name: leg, id: leg}, {type: Node, name: tail}]},\n"
        "  {type: Mesh, name: box, id: box, translation: [1, 2, 3], geometry: {type: Box},\n"
        "   states: [{type: Material}, {type: TextureState, texture: {type: Texture, name: "
        "old}}]},\n"
        "  {type: Mesh, name: ball, geometry: {type: Sphere}},\n"
        "  {type: Mesh, name: face, geometry: {type: VertexGeometry, indices: [0, 1, 2],\n"
        "   positions: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}}]}\n"
        "clips:\n"
        "- {type: Clip, name: hop, repeat: wrap, events: [{type: ClipEvent, name: land, time: "
        "0.5}],\n"
        "   tracks: [{type: KeyframeController, target: {ref: leg}, field: translation.y,\n"
        "   times: [0, 2], values: [0, 2]}]}\n"
        "- {type: Clip, name: kick, tracks: [{type: KeyframeController, target: {ref: leg},\n"
        "   field: translation.x, times: [0, 2], values: [0, 2]}]}\n",
        more);
    take(bough_load_memory(file, size, NULL, NULL));
    must(bough_set_text(script, "script", text, &error));
}

static inline void update(double time) {
    cr_assert(bough_update(scene->root, time));
}

static inline void stage_apply(const char *body) {
    char text[2048];
    snprintf(text, sizeof text, "function apply(self, target, time) %s\nend", body);
    stage_with("", text);
}

static inline void assert_runs(const char *body) {
    stage_apply(body);
    update(1);
    cr_assert_str_empty(logged, "%s\n%s", body, logged);
}

static inline void assert_stopped(const char *body, const char *words) {
    stage_apply(body);
    update(1);
    cr_assert(strstr(logged, words) && strstr(logged, "is stopped"), "%s\n%s", body, logged);
}

static inline BoughVec3 place_of(const char *name) {
    return bough_node_translation(bough_node_find(scene->root, name));
}

static inline void save_and_load(const char *format) {
    BoughError error = {0};
    size_t size;
    void *bytes = bough_save_memory(scene, &size, &(BoughSaveOptions){.format = format}, &error);
    cr_assert(bytes, "%s", error.message);
    BoughScene *again = bough_load_memory(bytes, size, NULL, &error);
    cr_assert(again && !bough_compare(scene, again, NULL, NULL), "%s",
              again ? format : error.message);
    take(again);
    bough_free(bytes);
}
