// Writes a terrain of 341 pages into a folder, and flies over it with a tenth of the memory that it
// would take. With no display it draws off screen, and leaves FOLDER/flight.png.
//
//     example-paging FOLDER [FRAMES [SQUARES]]    1200 frames, and 32 squares along each tile
#include <bough/bough.h>

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define mkdir(path, rights) mkdir(path)
#endif

enum {
    LEVELS = 6, // of the quadtree
    MOST_SQUARES = 64,
    WIDTH = 640,
    HEIGHT = 360,
    FRAME_US = 16667,
};

static const float EXTENT = 4096;
static const BoughVec3 SKY = {0.62F, 0.74F, 0.88F};

static const char *folder;
static uint32_t squares = 32;
static uint64_t terrain_bytes; // of the vertices and indices in pages

// The terrain

static float height_at(float x, float z) {
    float height = 0, rise = 110;
    for (int octave = 0; octave < 7; octave++) {
        height += rise * sinf(x / 260 + (float)octave) * cosf(z / 310 - (float)octave);
        float turned = 1.6F * x + 1.2F * z;
        z = 1.6F * z - 1.2F * x;
        x = turned;
        rise *= 0.47F;
    }
    return fmaxf(height, -45);
}

static BoughVec4 color_of(float height, BoughVec3 normal) {
    if (height <= -45) return (BoughVec4){0.2F, 0.4F, 0.62F, 1};
    if (height < -39) return (BoughVec4){0.8F, 0.74F, 0.52F, 1};
    if (normal.y < 0.8F) return (BoughVec4){0.48F, 0.44F, 0.4F, 1};
    return height > 105 ? (BoughVec4){0.95F, 0.95F, 1, 1} : (BoughVec4){0.33F, 0.54F, 0.25F, 1};
}

// The outermost vertices hang down as a skirt, which hides the cracks between levels.
static BoughGeometry *tile_new(BoughVec3 corner, float size, BoughError *error) {
    static BoughVec3 positions[(MOST_SQUARES + 3) * (MOST_SQUARES + 3)];
    static BoughVec3 normals[BOUGH_COUNT_OF(positions)];
    static BoughVec4 colors[BOUGH_COUNT_OF(positions)];
    static uint32_t indices[6 * BOUGH_COUNT_OF(positions)];
    uint32_t side = squares + 3, count = side * side, used = 0;
    float step = size / (float)squares;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % side, row = i / side;
        float x = corner.x + step * fminf(fmaxf((float)column - 1, 0), (float)squares);
        float z = corner.z + step * fminf(fmaxf((float)row - 1, 0), (float)squares);
        float y = height_at(x, z);
        bool skirt = !column || !row || column == side - 1 || row == side - 1;
        positions[i] = bough_vec3(x, skirt ? y - step : y, z);
        normals[i] = bough_vec3_normalize(
            bough_vec3(y - height_at(x + step, z), step, y - height_at(x, z + step)));
        colors[i] = color_of(y, normals[i]);
        const uint32_t square[] = {i - side - 1, i - 1, i, i - side - 1, i, i - side};
        for (size_t k = 0; column && row && k < 6; k++) indices[used++] = square[k];
    }
    if (size < EXTENT)
        terrain_bytes += count * (2 * sizeof *normals + sizeof *colors) + used * sizeof *indices;
    BoughVertexOptions options = {.vertex_count = count,
                                  .index_count = used,
                                  .positions = positions,
                                  .normals = normals,
                                  .colors = colors,
                                  .indices = indices};
    return bough_geometry_new(&options, error);
}

// A tile, and but for the last level a Page that replaces it with its four quarters.
static bool add_tile(BoughNode *parent, int level, int column, int row, BoughError *error) {
    float size = ldexpf(EXTENT, -level);
    BoughVec3 corner = {(float)column * size - EXTENT / 2, 0, (float)row * size - EXTENT / 2};
    if (level < LEVELS - 1) {
        BoughPagedNode *paged =
            bough_node_new_child(parent, BOUGH_TYPE(BoughPagedNode), NULL, error);
        parent = (BoughNode *)paged;
        void *page =
            paged ? bough_node_new_child(parent, BOUGH_TYPE(BoughPage), NULL, error) : NULL;
        char name[64];
        snprintf(name, sizeof name, "%d-%d-%d.bough", level, column, row);
        float reach = 1.5F * size, ranges[] = {0, reach, reach, INFINITY};
        if (!page || !bough_set_text(page, "file", name, error) ||
            !bough_set_array(paged, "ranges", ranges, 2, 2, error) ||
            !bough_set_number(paged, "radius", 0.75 * size, error))
            return false;
        float x = corner.x + size / 2, z = corner.z + size / 2;
        paged->base.center = bough_vec3(x, height_at(x, z), z);
    }
    BoughGeometry *tile = tile_new(corner, size, error);
    bool ok = tile && bough_node_new_mesh(parent, NULL, tile, error);
    bough_release(tile);
    return ok;
}

static bool write_page(int level, int column, int row, BoughError *error) {
    BoughScene *page = bough_scene_new();
    bool ok = page != NULL;
    for (int i = 0; ok && i < 4; i++)
        ok = add_tile(page->root, level + 1, 2 * column + i % 2, 2 * row + i / 2, error);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%d-%d-%d.bough", folder, level, column, row);
    ok = ok && bough_save(page, path, NULL, error);
    bough_release(page);
    return ok;
}

static bool write_terrain(const char *path, BoughError *error) {
    static const char stage[] = "bough: 1\n"
                                "root:\n"
                                "  type: Node\n"
                                "  states:\n"
                                "    - {type: VertexColorState, mode: diffuse}\n"
                                "    - {type: FogState, color: [0.62, 0.74, 0.88], end: 3500}\n"
                                "  children:\n"
                                "    - {type: Light, direction: [0.6, -0.6, 0.4]}\n"
                                "    - {type: Light, kind: ambient, color: [0.3, 0.32, 0.38]}\n";
    BoughScene *scene = bough_load_memory(stage, sizeof stage - 1, NULL, error);
    bool ok =
        scene && add_tile(scene->root, 0, 0, 0, error) && bough_save(scene, path, NULL, error);
    bough_release(scene);
    for (int level = 0; level < LEVELS - 1; level++)
        for (int i = 0; ok && i < 1 << 2 * level; i++)
            ok = write_page(level, i % (1 << level), i >> level, error);
    return ok;
}

// The flight

typedef struct Flight {
    BoughScene *scene;
    BoughWindow *window;
    BoughOffscreen *offscreen;
    BoughRenderer *renderer;
    BoughPager *pager;
    BoughView view;
    uint64_t frames, total_us, worst_us, worst_paging_us;
    bool quit;
} Flight;

static void upload(void *renderer, void *resource) {
    bough_renderer_upload(renderer, resource, NULL); // what fails here is tried again when drawn
}

static BoughVec3 place_at(float turn, float lift) {
    float x = 1400 * cosf(turn), z = 1400 * sinf(turn);
    return bough_vec3(x, lift + (height_at(x, z) + 160) / 2, z);
}

static BoughViewpoint aim(Flight *flight, float turn) {
    flight->view.eye = place_at(turn, 60);
    flight->view.target = bough_vec3_add(
        flight->view.eye, bough_vec3(-100 * sinf(turn + 0.3F), -25, 100 * cosf(turn + 0.3F)));
    return bough_view_frustum(&flight->view, bough_node_bound(flight->scene->root)).viewpoint;
}

static void serve_window(Flight *flight) {
    bough_window_present(flight->window);
    for (BoughEvent event; bough_window_next_event(flight->window, &event);)
        flight->quit |= event.kind == BOUGH_EVENT_CLOSE;
    BoughWindowSize size = bough_window_size(flight->window);
    flight->view.viewport = (BoughViewport){0, 0, (uint32_t)size.width, (uint32_t)size.height};
}

static bool draw_frame(Flight *flight, float turn, BoughError *error) {
    uint64_t start = bough_monotonic_us();
    BoughViewpoint eye = aim(flight, turn);
    if (!bough_pager_update(flight->pager, &eye, 1, error)) return false;
    uint64_t paging = bough_monotonic_us() - start;
    if (!bough_update(flight->scene->root, turn) ||
        !bough_render(flight->renderer, flight->scene->root, &flight->view, error))
        return false;
    bough_renderer_finish(flight->renderer);
    uint64_t whole = bough_monotonic_us() - start;
    flight->frames++;
    flight->total_us += whole;
    if (whole > flight->worst_us) flight->worst_us = whole;
    if (paging > flight->worst_paging_us) flight->worst_paging_us = paging;
    if (flight->window)
        serve_window(flight);
    else if (whole < FRAME_US)
        usleep((useconds_t)(FRAME_US - whole));
    return true;
}

// Before the first frame, as behind a loading screen: the first pages, and the shaders.
static bool start_flight(Flight *flight, const char *path, BoughError *error) {
    if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY") || getenv("WINDIR"))
        flight->window =
            bough_window_open(&(BoughWindowOptions){.width = WIDTH, .height = HEIGHT}, error);
    else
        flight->offscreen = bough_offscreen_new(WIDTH, HEIGHT, error);
    if (flight->window || flight->offscreen) flight->renderer = bough_renderer_new(NULL, error);
    if (flight->renderer) flight->scene = bough_load_scene(path, NULL, error);
    if (!flight->scene) return false;
    BoughPagerOptions options = {.load.path = path,
                                 .budget = terrain_bytes / 10,
                                 .upload = upload,
                                 .upload_context = flight->renderer,
                                 .upload_bytes = 128 << 10};
    flight->pager = bough_pager_new(flight->scene->root, &options, error);
    BoughViewpoint eye = aim(flight, 0);
    if (!flight->pager || !bough_pager_finish(flight->pager, &eye, 1, error) ||
        !bough_render(flight->renderer, flight->scene->root, &flight->view, error))
        return false;
    bough_renderer_finish(flight->renderer);
    return true;
}

static bool save_picture(const Flight *flight, BoughError *error) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/flight.png", folder);
    return bough_renderer_read(flight->renderer, flight->view.viewport, pixels, error) &&
           bough_save_png(path, pixels, WIDTH, HEIGHT, error);
}

static void report(const Flight *flight) {
    BoughPagerCounters counters = bough_pager_counters(flight->pager);
    printf("bytes: terrain %" PRIu64 ", budget %" PRIu64 ", most resident %" PRIu64 "\n",
           terrain_bytes, terrain_bytes / 10, counters.most_bytes);
    printf("pages: %" PRIu64 " loaded, %" PRIu64 " evicted, %" PRIu64 " failed\n", counters.loads,
           counters.evictions, counters.failures);
    printf("frames: %" PRIu64 ", mean %.2f ms, worst %.2f ms, worst in the pager %.2f ms\n",
           flight->frames, (double)flight->total_us / (double)flight->frames / 1e3,
           (double)flight->worst_us / 1e3, (double)flight->worst_paging_us / 1e3);
}

int main(int count, char **words) {
    long frames = count > 2 ? strtol(words[2], NULL, 10) : 1200;
    long side = count > 3 ? strtol(words[3], NULL, 10) : (long)squares;
    if (count < 2 || count > 4 || words[1][0] == '-' || frames < 1 || side < 1 ||
        side > MOST_SQUARES) {
        fputs("usage: example-paging FOLDER [FRAMES [SQUARES, up to 64]]\n", stderr);
        return 2;
    }
    folder = words[1];
    squares = (uint32_t)side;
    mkdir(folder, 0777);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/terrain.bough", folder);
    BoughError error = {.message = "out of memory"};
    Flight flight = {
        .view = {.near = 2, .far = 3500, .background = SKY, .viewport = {0, 0, WIDTH, HEIGHT}}};
    bool ok = write_terrain(path, &error) && start_flight(&flight, path, &error);
    for (long frame = 0; ok && !flight.quit && frame < frames; frame++)
        ok = draw_frame(&flight, (float)(2 * BOUGH_PI) * (float)frame / (float)frames, &error);
    ok = ok && (flight.window || save_picture(&flight, &error));
    if (ok)
        report(&flight);
    else
        fprintf(stderr, "%s\n", error.message);
    bough_pager_free(flight.pager);
    bough_release(flight.scene);
    bough_renderer_free(flight.renderer);
    bough_offscreen_free(flight.offscreen);
    bough_window_close(flight.window);
    return !ok;
}
