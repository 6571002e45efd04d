// Quake's models. Other games' files of this suffix are Assimp's, so the format claims none.
#include "../../../controllers/flip.h"
#include "../../../scene/raster.h"
#include "files_internal.h"
#include "frames_internal.h"

enum {
    VERSION = 6,
    HEADER_SIZE = 84,
    FRAME_NAME_AT = 8,
    FRAME_NAME_SIZE = 16,
    FRAME_HEADER_SIZE = 24,
    FRAMES_A_SECOND = 10,
    PALETTE_SIZE = 768,
    FIRST_BRIGHT = 224, // the colours from here on shine in the dark
    CLEAR = 255,
    HAS_HOLES = 1 << 14, // a flag of later engines, with which that colour is clear
};

// Skins and frames each come singly or in a group, which plays by itself.
typedef struct Group {
    QuakeTable items;
    const float *ends; // NULL if it is single
} Group;

typedef struct Reader {
    QuakeImport *import;
    QuakeSpan file;
    uint64_t at;
    uint32_t width, height, flags;
    uint8_t palette[PALETTE_SIZE];
    bool has_palette;
} Reader;

static QuakeTable take(Reader *reader, uint64_t count, uint64_t stride, const char *what) {
    QuakeTable table =
        bough_quake_table(reader->import, reader->file, reader->at, count, stride, what);
    reader->at += table.count * table.stride;
    return table;
}

static uint32_t take_number(Reader *reader, const char *what) {
    QuakeTable number = take(reader, 1, 4, what);
    return number.count ? bough_le32(number.bytes) : 0;
}

// Some tools write the same time for every frame, and the game takes the first for the pace.
static const float *take_ends(Reader *reader, uint32_t count, const char *what) {
    QuakeTable times = take(reader, count, 4, what);
    float *ends = bough_quake_scratch(reader->import, times.count, sizeof *ends);
    for (size_t i = 0; ends && i < times.count; i++) {
        float before = i ? ends[i - 1] : 0, given = quake_float(quake_row(times, i));
        ends[i] = given > before && given < 1e6F ? given
                                                 : before + (i ? ends[0] : 1.0F / FRAMES_A_SECOND);
    }
    return ends;
}

// A group of frames has `extra` bytes of bounds.
static Group *take_groups(Reader *reader, uint32_t count, uint64_t size, size_t extra,
                          const char *what, size_t *total) {
    QuakeImport *import = reader->import;
    bough_quake_table(import, reader->file, reader->at, count, 4 + size, what);
    Group *groups = bough_quake_scratch(import, count, sizeof *groups);
    for (size_t i = 0; !import->failed && i < count; i++) {
        uint32_t items = 1;
        if (take_number(reader, what)) {
            items = take_number(reader, what);
            take(reader, extra, 1, what);
            groups[i].ends = take_ends(reader, items, what);
        }
        if (!items)
            bough_quake_fail(import, BOUGH_ERROR_INVALID, "group %zu of %s is empty", i, what);
        groups[i].items = take(reader, items, size, what);
        *total += groups[i].items.count;
    }
    return groups;
}

// The game's palette has rows of 16 shades, which grow lighter in its first half and then darker.
static void find_palette(Reader *reader) {
    QuakeImport *import = reader->import;
    const char *const places[] = {"gfx/palette.lmp", bough_quake_beside(import, "palette.lmp"),
                                  bough_quake_beside(import, "colormap.lmp")};
    for (size_t i = 0; !reader->has_palette && i < BOUGH_COUNT_OF(places); i++) {
        QuakeSpan file = bough_quake_file(import, places[i]);
        reader->has_palette = file.size == PALETTE_SIZE;
        if (reader->has_palette) memcpy(reader->palette, file.bytes, PALETTE_SIZE);
    }
    if (reader->has_palette || import->failed) return;
    for (size_t i = 0; i < 256; i++) {
        size_t shade = i < 128 || i >= FIRST_BRIGHT ? i % 16 : 15 - i % 16;
        memset(reader->palette + 3 * i, (int)(15 + 16 * shade), 3);
    }
    bough_read_warn(import->context,
                    "the skins are grey, as the game's gfx/palette.lmp was not found; name its "
                    "place with `texture_folders` or `archives`");
}

static bool is_clear(const Reader *reader, uint8_t index) {
    return index == CLEAR && reader->flags & HAS_HOLES;
}

static bool shines(const Reader *reader, uint8_t index) {
    return reader->has_palette && index >= FIRST_BRIGHT && !is_clear(reader, index);
}

static void *make_skin(const Reader *reader, const uint8_t *indices, bool is_glow) {
    QuakeImport *import = reader->import;
    size_t count = (size_t)reader->width * reader->height;
    void *texture = quake_new(import, BoughTexture);
    bough_quake_set_number(import, texture, "width", reader->width);
    bough_quake_set_number(import, texture, "height", reader->height);
    uint8_t *pixels = bough_quake_array(import, texture, "pixels", count, 4);
    for (size_t i = 0; pixels && i < count; i++) {
        if (shines(reader, indices[i]) == is_glow)
            memcpy(pixels + 4 * i, reader->palette + (size_t)3 * indices[i], 3);
        pixels[4 * i + 3] = is_clear(reader, indices[i]) ? 0 : 255;
    }
    return texture;
}

static void play_first_skin(QuakeImport *import, void *state, Group group, void *const *textures) {
    size_t count = group.items.count;
    float *times = bough_quake_scratch(import, 2 * (count + 1), sizeof *times);
    if (!times) return;
    float *numbers = times + count + 1;
    void *flip = quake_new(import, BoughFlipController);
    for (size_t i = 0; i < count; i++) {
        bough_quake_append(import, flip, "textures", textures[i]);
        times[i + 1] = group.ends[i];
        numbers[i + 1] = (float)(i + 1);
    }
    bough_quake_link(import, flip, "frames",
                     bough_quake_keys(import, NULL, count + 1, 1, times, numbers));
    bough_quake_set_text(import, flip, "repeat", "wrap");
    bough_quake_append(import, state, "controllers", flip);
}

// Returns whether any pixel shines.
static bool add_skins(const Reader *reader, BoughNode *mesh, const Group *groups, size_t total,
                      bool is_glow) {
    QuakeImport *import = reader->import;
    void **textures = bough_quake_scratch(import, total, sizeof *textures);
    bool any_shines = false;
    size_t made = 0;
    for (const Group *group = groups; !import->failed && made < total; group++)
        for (size_t i = 0; i < group->items.count; i++) {
            const uint8_t *indices = quake_row(group->items, i);
            textures[made++] = make_skin(reader, indices, is_glow);
            for (size_t j = 0; j < group->items.stride; j++)
                any_shines |= shines(reader, indices[j]);
        }
    void *state = bough_quake_add_skins(import, mesh, is_glow ? "glow" : "base", textures, total);
    if (state && groups->items.count > 1) play_first_skin(import, state, *groups, textures);
    return any_shines;
}

// The skin has the front on its left, and the back on its right. A vertex on the seam is in both.
static void take_corners(Reader *reader, uint32_t triangle_count, QuakePackedModel *model) {
    QuakeImport *import = reader->import;
    QuakeTable uvs = take(reader, model->position_count, 12, "its texture coordinates");
    QuakeTable triangles = take(reader, triangle_count, 16, "its triangles");
    model->corner_count = 3 * triangles.count;
    model->corners = bough_quake_scratch(import, model->corner_count, sizeof *model->corners);
    float width = fmaxf((float)reader->width, 1), height = fmaxf((float)reader->height, 1);
    for (size_t i = 0; !import->failed && i < model->corner_count; i++) {
        const uint8_t *triangle = quake_row(triangles, i / 3);
        uint32_t position = bough_le32(triangle + 4 + 4 * (i % 3));
        if (!bough_quake_within(import, position, uvs.count, "vertex", "triangle", i / 3)) return;
        const uint8_t *uv = quake_row(uvs, position);
        bool is_behind = bough_le32(uv) && !bough_le32(triangle);
        float across = (float)(int32_t)bough_le32(uv + 4) + (is_behind ? floorf(width / 2) : 0);
        float down = (float)(int32_t)bough_le32(uv + 8);
        model->corners[i] =
            (QuakeCorner){position, is_behind, {(across + 0.5F) / width, (down + 0.5F) / height}};
    }
}

static void add_clips(QuakeImport *import, const QuakePart *part, const Group *groups, size_t count,
                      const char *const *names) {
    QuakeRun singles = {.rate = FRAMES_A_SECOND};
    for (const Group *group = groups; group < groups + count; group++) {
        singles.count += !group->ends;
        if (!group->ends) continue;
        bough_quake_add_named_runs(import, part, names + singles.first, singles);
        QuakeRun run = {singles.first + singles.count, group->items.count, .loops = true,
                        .ends = group->ends};
        const char *name = bough_quake_run_name(import, names[run.first]);
        bough_quake_add_run(import, bough_quake_clip(import, name, true), part, run);
        singles = (QuakeRun){run.first + run.count, .rate = FRAMES_A_SECOND};
    }
    bough_quake_add_named_runs(import, part, names + singles.first, singles);
}

static void read_mdl(QuakeImport *import, QuakeSpan file) {
    const uint8_t *header = bough_quake_header(import, file, HEADER_SIZE, "IDPO", VERSION, VERSION);
    if (!header) return;
    Reader reader = {import,
                     file,
                     HEADER_SIZE,
                     bough_le32(header + 52),
                     bough_le32(header + 56),
                     .flags = bough_le32(header + 76)};
    QuakePackedModel model = {.position_count = bough_le32(header + 60)};
    uint32_t skin_groups = bough_le32(header + 48), frame_groups = bough_le32(header + 68);
    uint64_t skin_size = (uint64_t)reader.width * reader.height;
    if (skin_groups && !skin_size)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "its skins are empty");
    size_t skin_count = 0, frame = 0;
    Group *skins = take_groups(&reader, skin_groups, skin_size, 0, "its skins", &skin_count);
    take_corners(&reader, bough_le32(header + 64), &model);
    Group *frames =
        take_groups(&reader, frame_groups, FRAME_HEADER_SIZE + 4 * (uint64_t)model.position_count,
                    8, "its frames", &model.frame_count);
    model.frames = bough_quake_scratch(import, model.frame_count, sizeof *model.frames);
    const char **names = bough_quake_scratch(import, model.frame_count, sizeof *names);
    BoughVec3 scale = bough_quake_point(import, header + 8, "its scale");
    BoughVec3 offset = bough_quake_point(import, header + 20, "its place");
    for (size_t i = 0; !import->failed && i < frame_groups; i++)
        for (size_t j = 0; j < frames[i].items.count; j++, frame++) {
            const uint8_t *row = quake_row(frames[i].items, j);
            model.frames[frame] = (QuakePackedFrame){scale, offset, row + FRAME_HEADER_SIZE};
            names[frame] = bough_quake_text(import, row + FRAME_NAME_AT, FRAME_NAME_SIZE);
        }
    QuakePart part = bough_quake_add_packed(import, &model);
    if (!part.meshes) return;
    if (skin_count)
        find_palette(&reader);
    else
        bough_read_warn(import->context, "it has no skin, and so is white");
    if (add_skins(&reader, *part.meshes, skins, skin_count, false))
        add_skins(&reader, *part.meshes, skins, skin_count, true);
    if (reader.flags & HAS_HOLES)
        bough_quake_append(import, *part.meshes, "states", quake_new(import, BoughAlphaTestState));
    if (reader.flags)
        bough_quake_note(import, *part.meshes, "flags", NULL, &(double){reader.flags}, 1);
    add_clips(import, &part, frames, frame_groups, names);
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return quake_starts_with(bytes, size, "IDPO");
}

static void *read_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_mdl);
}

BOUGH_DEFINE_FORMAT(quake_mdl, .recognise = recognise, .read = read_file);
