#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

BoughNode *root;
BoughView view;
BoughDrawList *list;
static BoughGeometry *ball;
static char words[4096];

void open_stage(void) {
    root = bough_new(BoughNode);
    ball = bough_sphere_new(0.5F);
    list = bough_draw_list_new();
    view = (BoughView){.eye = {0, 0, 10}, .fov = 90, .viewport = {0, 0, 100, 100}};
}

void close_stage(void) {
    bough_draw_list_free(list);
    bough_release(root);
    bough_release(ball);
    cr_expect_eq(bough_live_objects(), 0);
}

BoughNode *add_ball(void *parent, const char *name, float x, float y, float z) {
    BoughNode *mesh = bough_node_new_mesh(parent, name, ball, NULL);
    move_to(mesh, x, y, z);
    return mesh;
}

static void add_word(const char *word, const char *reason) {
    size_t used = strlen(words);
    snprintf(words + used, sizeof words - used, "%s%s%s%s", used ? " " : "", word,
             *reason ? ":" : "", reason);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *names_drawn(bool sorted) {
    must(bough_update(root, 0) && bough_cull(list, root, &view, &error));
    size_t count;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    const char *names[64];
    if (count > 64) count = 64;
    for (size_t i = 0; i < count; i++) names[i] = bough_name(draws[i].mesh);
    if (sorted) qsort(names, count, sizeof *names, by_name);
    *words = 0;
    for (size_t i = 0; i < count; i++) add_word(names[i], "");
    return words;
}

const char *drawn(void) {
    return names_drawn(false);
}

const char *drawn_by_name(void) {
    return names_drawn(true);
}

const BoughDraw *draw_of(const BoughNode *mesh) {
    size_t count;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    for (size_t i = 0; i < count; i++)
        if (&draws[i].mesh->base == mesh) return &draws[i];
    return NULL;
}

const char *skipped(void) {
    size_t count;
    const BoughSkip *skips = bough_draw_list_skips(list, &count);
    *words = 0;
    for (size_t i = 0; i < count; i++)
        add_word(bough_name(skips[i].mesh), bough_skip_reason_name(skips[i].reason));
    return words;
}
