#include "picture.h"

#include "tests/render/stage.c" // NOLINT(bugprone-suspicious-include): each suite is one program

BoughRenderer *renderer;
uint8_t pixels[SIDE][SIDE][4];
char logged[1024];
int log_count;
const uint8_t six_colors[24] = {255, 0, 0,   255, 0, 255, 255, 255, 0,   255, 0, 255,
                                255, 0, 255, 255, 0, 0,   255, 255, 255, 255, 0, 255};
static BoughOffscreen *offscreen;

static void keep_message(void *context, BoughSeverity severity, const char *message) {
    (void)context, (void)severity;
    snprintf(logged, sizeof logged, "%s", message);
    log_count++;
}

void open_picture(void) {
    open_stage();
    bough_set_log_sink(keep_message, NULL);
    must(offscreen = bough_offscreen_new(SIDE, SIDE, &error));
    must(renderer = bough_renderer_new(NULL, &error));
    view = (BoughView){.eye = {0, 0, 10},
                       .height = 2,
                       .fov = 90,
                       .near = 1,
                       .far = 21,
                       .viewport = {0, 0, SIDE, SIDE}};
}

void close_picture(void) {
    bough_renderer_free(renderer);
    bough_offscreen_free(offscreen);
    close_stage();
}

void draw_at(double time) {
    must(bough_update(root, time) && bough_render(renderer, root, &view, &error));
    must(bough_renderer_read(renderer, (BoughViewport){0, 0, SIDE, SIDE}, **pixels, &error));
}

void draw(void) {
    draw_at(0);
}

BoughNode *add_quad(void *parent, float z) {
    BoughGeometry *quad = bough_geometry_new(
        &(BoughVertexOptions){.vertex_count = 4,
                              .index_count = 6,
                              .positions =
                                  (BoughVec3[]){{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                              .normals = (BoughVec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
                              .uv0 = (BoughVec2[]){{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                              .uv1 = (BoughVec2[]){{1, 0}, {0, 0}, {0, 1}, {1, 1}},
                              .indices = (uint32_t[]){0, 1, 2, 0, 2, 3}},
        NULL);
    BoughNode *mesh = bough_node_new_mesh(parent, NULL, quad, NULL);
    bough_release(quad);
    move_to(mesh, 0, 0, z);
    return mesh;
}

BoughNode *add_patch(void *parent, float z, float red, float green, float blue, float alpha) {
    BoughNode *mesh = add_quad(parent, z);
    BoughMaterial *material = add_state(mesh, BoughMaterial);
    material->diffuse = (BoughVec4){red, green, blue, alpha};
    material->lit = false;
    return mesh;
}

BoughTextureState *add_texture(void *node, BoughTextureStage stage, uint32_t width, uint32_t height,
                               const uint8_t *rgba) {
    BoughTextureState *state = add_state(node, BoughTextureState);
    BoughTexture *texture = bough_texture_new(width, height, rgba, NULL);
    must(bough_set_link(state, "texture", texture, &error));
    bough_release(texture);
    state->stage = stage;
    return state;
}

BoughTextureState *add_four_colors(void *node, BoughTextureStage stage) {
    BoughTextureState *state = add_texture(
        node, stage, 2, 2,
        (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255});
    state->filter = state->min_filter = BOUGH_FILTER_NEAREST;
    state->mipmap = BOUGH_MIPMAP_NONE;
    return state;
}

void assert_pixel_at(int x, int y, BoughVec3 want, const char *file, int line) {
    const uint8_t *got = pixels[y][x];
    want = bough_vec3_scale(want, 255);
    cr_expect(fabsf(got[0] - want.x) <= 1.5F && fabsf(got[1] - want.y) <= 1.5F &&
                  fabsf(got[2] - want.z) <= 1.5F,
              "%s:%d: pixel %d, %d is %d %d %d, not %.1f %.1f %.1f", file, line, x, y, got[0],
              got[1], got[2], want.x, want.y, want.z);
}

int covered(void) {
    int count = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            count += pixels[y][x][0] || pixels[y][x][1] || pixels[y][x][2];
    return count;
}
