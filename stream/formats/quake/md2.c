// Quake II's models.
#include "files_internal.h"
#include "frames_internal.h"

#include <stdio.h>

// The header's numbers, in order.
enum {
    SKIN_WIDTH = 2,
    SKIN_HEIGHT,
    FRAME_SIZE,
    SKINS,
    POSITIONS,
    UVS,
    TRIANGLES,
    COMMANDS,
    FRAMES,
    SKINS_AT,
    UVS_AT,
    TRIANGLES_AT,
    FRAMES_AT,
    COMMANDS_AT,
    END_AT,
    HEADER_NUMBERS
};

enum {
    VERSION = 8,
    SKIN_NAME_SIZE = 64,
    FRAME_NAME_AT = 24,
    FRAME_NAME_SIZE = 16,
    FRAME_HEADER_SIZE = 40,
    FRAMES_A_SECOND = 10,
};

static void read_corners(QuakeImport *import, QuakeSpan file, const uint32_t *header,
                         QuakePackedModel *model) {
    QuakeTable uvs =
        bough_quake_table(import, file, header[UVS_AT], header[UVS], 4, "its texture coordinates");
    QuakeTable triangles = bough_quake_table(import, file, header[TRIANGLES_AT], header[TRIANGLES],
                                             12, "its triangles");
    model->corner_count = 3 * triangles.count;
    model->corners = bough_quake_scratch(import, model->corner_count, sizeof *model->corners);
    float width = fmaxf((float)header[SKIN_WIDTH], 1),
          height = fmaxf((float)header[SKIN_HEIGHT], 1);
    for (size_t i = 0; !import->failed && i < model->corner_count; i++) {
        const uint8_t *at = quake_row(triangles, i / 3) + 2 * (i % 3);
        QuakeCorner *corner = &model->corners[i];
        corner->position = (uint32_t)bough_le(at, 2);
        corner->variant = uvs.count ? (uint16_t)bough_le(at + 6, 2) : 0;
        if (!bough_quake_within(import, corner->position, header[POSITIONS], "vertex", "triangle",
                                i / 3) ||
            !uvs.count ||
            !bough_quake_within(import, corner->variant, uvs.count, "texture coordinate",
                                "triangle", i / 3))
            continue;
        const uint8_t *uv = quake_row(uvs, corner->variant);
        corner->uv = (BoughVec2){((float)quake_short(uv) + 0.5F) / width,
                                 ((float)quake_short(uv + 2) + 0.5F) / height};
    }
}

// A player's model names no skins. They are the images beside it that have an icon, NAME_i.pcx.
// `*textures` is replaced only if there are some.
static size_t find_players_skins(QuakeImport *import, void ***textures) {
    QuakeKeys images = bough_quake_list(import, bough_quake_beside(import, "."), "pcx");
    size_t count = 0;
    void **found = bough_quake_scratch(import, images.count, sizeof *found);
    for (size_t i = 0; found && i < images.count; i++) {
        size_t stem = strlen(images.items[i]) - strlen(".pcx");
        if (stem < 2 || strncmp(images.items[i] + stem - 2, "_i", 2) != 0) continue;
        char name[BOUGH_PATH_SIZE];
        snprintf(name, sizeof name, "%.*s.pcx", (int)(stem - 2), images.items[i]);
        count += (found[count] = bough_quake_seek_texture(import, name)) != NULL;
    }
    if (count) *textures = found;
    return count;
}

// Such as faerie2.bmp for faerie.md2.
static BoughTexture *find_numbered_skin(QuakeImport *import, const char *stem) {
    static const char *const suffixes[] = {"pcx", "tga", "png", "jpg", "bmp"};
    size_t length = strlen(stem);
    for (size_t kind = 0; length && kind < BOUGH_COUNT_OF(suffixes); kind++) {
        QuakeKeys images =
            bough_quake_list(import, bough_quake_beside(import, "."), suffixes[kind]);
        for (size_t i = 0; i < images.count; i++) {
            const char *name = bough_path_name(images.items[i]);
            if (!strncmp(name, stem, length) &&
                name[length + strspn(name + length, "0123456789_")] == '.')
                return bough_quake_seek_texture(import, images.items[i]);
        }
    }
    return NULL;
}

static void add_skins(QuakeImport *import, QuakeTable names, BoughNode *mesh) {
    void **textures = bough_quake_scratch(import, names.count + 1, sizeof *textures);
    size_t count = 0;
    for (size_t i = 0; textures && i < names.count; i++) {
        const char *name = bough_quake_text(import, quake_row(names, i), SKIN_NAME_SIZE);
        if (*name) textures[count++] = bough_quake_texture(import, name);
    }
    const char *stem = bough_quake_stem(import), *const guesses[] = {stem, "skin"};
    for (size_t i = 0; textures && !count && i < BOUGH_COUNT_OF(guesses); i++) {
        *textures =
            bough_quake_seek_texture(import, bough_quake_beside(import, "%s.pcx", guesses[i]));
        count = *textures != NULL;
    }
    if (!count && !strcmp(stem, "tris")) count = find_players_skins(import, &textures);
    if (textures && !count) count = (*textures = find_numbered_skin(import, stem)) != NULL;
    if (!count && !import->failed)
        bough_read_warn(
            import->context,
            "it names no skin, and so is white; put an image named '%.200s' or 'skin' beside it",
            stem);
    bough_quake_add_skins(import, mesh, "base", textures, count);
}

static void read_md2(QuakeImport *import, QuakeSpan file) {
    uint32_t header[HEADER_NUMBERS];
    if (!bough_quake_header(import, file, sizeof header, "IDP2", VERSION, VERSION)) return;
    for (size_t i = 0; i < HEADER_NUMBERS; i++) header[i] = bough_le32(file.bytes + 4 * i);
    if (header[FRAME_SIZE] < FRAME_HEADER_SIZE + 4 * (uint64_t)header[POSITIONS])
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "a frame of %u bytes cannot hold %u vertices",
                         header[FRAME_SIZE], header[POSITIONS]);
    QuakeTable skins = bough_quake_table(import, file, header[SKINS_AT], header[SKINS],
                                         SKIN_NAME_SIZE, "its skins");
    QuakeTable frames = bough_quake_table(import, file, header[FRAMES_AT], header[FRAMES],
                                          header[FRAME_SIZE], "its frames");
    QuakePackedModel model = {bough_quake_scratch(import, frames.count, sizeof *model.frames),
                              .frame_count = frames.count, .position_count = header[POSITIONS]};
    const char **names = bough_quake_scratch(import, frames.count, sizeof *names);
    read_corners(import, file, header, &model);
    for (size_t i = 0; !import->failed && i < frames.count; i++) {
        const uint8_t *frame = quake_row(frames, i);
        model.frames[i] = (QuakePackedFrame){
            bough_quake_point(import, frame, "a frame's scale"),
            bough_quake_point(import, frame + 12, "a frame's place"), frame + FRAME_HEADER_SIZE};
        names[i] = bough_quake_text(import, frame + FRAME_NAME_AT, FRAME_NAME_SIZE);
    }
    QuakePart part = bough_quake_add_packed(import, &model);
    if (!part.meshes) return;
    add_skins(import, skins, *part.meshes);
    bough_quake_add_named_runs(import, &part, names,
                               (QuakeRun){.count = frames.count, .rate = FRAMES_A_SECOND});
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return quake_starts_with(bytes, size, "IDP2");
}

static void *read_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_md2);
}

BOUGH_DEFINE_FORMAT(md2, .suffixes = BOUGH_SUFFIXES("md2"), .recognise = recognise,
                    .read = read_file);
