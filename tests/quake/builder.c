#include "builder.h"

#include "object/platform/path_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    ROOM = 1 << 17
};

char warnings[4096];

void put_bytes(Bytes *out, const void *data, size_t size) {
    static uint8_t *blocks[4096];
    static size_t count;
    if (!out->data) {
        cr_assert_lt(count, BOUGH_COUNT_OF(blocks));
        out->data = blocks[count++] = calloc(ROOM, 1);
    }
    cr_assert(out->data && out->size + size <= ROOM);
    if (data && out->data) memcpy(out->data + out->size, data, size);
    out->size += size;
}

Bytes text_of(const char *text) {
    Bytes out = {0};
    put_bytes(&out, text, strlen(text));
    return out;
}

void put_name(Bytes *out, const char *name, size_t size) {
    put_bytes(out, name, strlen(name));
    put_bytes(out, NULL, size - strlen(name));
}

Bytes patched(Bytes bytes, size_t at, uint32_t number) {
    Bytes out = {0};
    put_bytes(&out, bytes.data, bytes.size);
    memcpy(out.data + at, &number, sizeof number);
    return out;
}

uint32_t number_at(Bytes bytes, size_t at) {
    uint32_t number;
    memcpy(&number, bytes.data + at, sizeof number);
    return number;
}

Bytes tga(uint8_t red, uint8_t green, uint8_t blue) {
    Bytes out = {0};
    PUT(&out, uint8_t, 0, 0, 2, [12] = 1, 0, 1, 0, 24, 0, blue, green, red);
    return out;
}

Bytes palette(void) {
    Bytes out = {0};
    for (int i = 0; i < 256; i++) PUT(&out, uint8_t, i, 255 - i, 7);
    return out;
}

Bytes pcx(void) {
    Bytes out = {0};
    PUT(&out, uint8_t, 10, 5, 1, 8, [8] = 2, 0, 1, 0, [65] = 1, 4, 0, 1, [127] = 0);
    PUT(&out, uint8_t, 0xC2, 1, 0xC1, 200, 0, 0xC4, 3, 12);
    put_bytes(&out, palette().data, 768);
    return out;
}

Bytes pk3(const Named *files, bool deflated) {
    Bytes out = {0}, directory = {0};
    uint16_t count = 0;
    for (; files->path; files++, count++) {
        Bytes given = files->bytes, stored = given;
        if (deflated) { // less zlib's header and sum
            uLongf size = compressBound(given.size);
            stored = (Bytes){0};
            put_bytes(&stored, NULL, size);
            cr_assert_eq(compress(stored.data, &size, given.data, given.size), Z_OK);
            stored = (Bytes){stored.data + 2, size - 6};
        }
        Bytes common = {0};
        PUT(&common, uint16_t, 20, 0, deflated ? 8 : 0, 0, 0);
        PUT(&common, uint32_t, crc32(0, given.data, given.size), stored.size, given.size,
            strlen(files->path));
        put_name(&directory, "PK\1\2", 6);
        put_bytes(&directory, common.data, common.size);
        put_bytes(&directory, NULL, 10);
        PUT(&directory, uint32_t, out.size);
        put_name(&directory, files->path, strlen(files->path));
        put_name(&out, "PK\3\4", 4);
        put_bytes(&out, common.data, common.size);
        put_name(&out, files->path, strlen(files->path));
        put_bytes(&out, stored.data, stored.size);
    }
    uint32_t start = out.size;
    put_bytes(&out, directory.data, directory.size);
    put_name(&out, "PK\5\6", 8);
    PUT(&out, uint16_t, count, count);
    PUT(&out, uint32_t, directory.size, start);
    PUT(&out, uint16_t, 0);
    return out;
}

Bytes pak(const Named *files) {
    Bytes out = {0}, directory = {0};
    put_name(&out, "PACK", 12);
    for (; files->path; files++) {
        put_name(&directory, files->path, 56);
        PUT(&directory, uint32_t, out.size, files->bytes.size);
        put_bytes(&out, files->bytes.data, files->bytes.size);
    }
    out = patched(patched(out, 4, out.size), 8, directory.size);
    put_bytes(&out, directory.data, directory.size);
    return out;
}

// For a scale of 0.5.
static void put_packed_triangle(Bytes *out, int moved) {
    PUT(out, uint8_t, moved, 0, 0, 0, moved, 4, 0, 0, moved + 4, 0, 0, 0);
}

Bytes md2(const char *skin, const char *const *frames) {
    uint32_t count = 0, uvs = 68 + (skin ? 64 : 0);
    while (frames[count]) count++;
    uint32_t end = uvs + 24 + 52 * count;
    Bytes out = text_of("IDP2");
    PUT(&out, uint32_t, 8, 8, 4, 52, skin != NULL, 3, 3, 1, 0, count, 68, uvs, uvs + 12, uvs + 24,
        end, end);
    if (skin) put_name(&out, skin, 64);
    PUT(&out, uint16_t, 7, 3, 1, 2, 0, 0);
    PUT(&out, uint16_t, 0, 1, 2, 1, 2, 0);
    for (uint32_t i = 0; i < count; i++) {
        PUT(&out, float, 0.5F, 0.5F, 0.5F, 10 * i, 0, 0);
        put_name(&out, frames[i], 16);
        put_packed_triangle(&out, 0);
    }
    return out;
}

Bytes mdl(void) {
    static const char *const names[] = {"stand1", "stand2", "flame1", "flame2"};
    Bytes out = text_of("IDPO");
    PUT(&out, uint32_t, 6);
    PUT(&out, float, 0.5F, 0.5F, 0.5F, [9] = 0);
    PUT(&out, uint32_t, 2, 4, 1, 3, 2, 3, 0, 8, 0);
    PUT(&out, uint32_t, 1, 2);
    PUT(&out, float, 0.5F, 2);
    PUT(&out, uint8_t, 1, 2, 3, 240, 5, 6, 7, 8);
    PUT(&out, uint32_t, 0);
    PUT(&out, uint8_t, 9, 9, 9, 9);
    PUT(&out, uint32_t, 32, 1, 0, 0, 0, 0, 0, 1, 0);
    PUT(&out, uint32_t, 1, 0, 1, 2, 0, 0, 1, 2);
    for (int i = 0; i < 4; i++) {
        if (i < 2) PUT(&out, uint32_t, 0);
        if (i == 2) PUT(&out, uint32_t, 1, 2, 0, 0), PUT(&out, float, 0.25F, 1);
        put_bytes(&out, NULL, 8);
        put_name(&out, names[i], 16);
        put_packed_triangle(&out, 20 * i);
    }
    return out;
}

Bytes md3(const char *surface, const char *shader, const char *tag, size_t frames) {
    uint32_t tags = 108 + 56 * frames, surfaces = tags + (tag ? 112 * frames : 0);
    uint32_t size = 212 + 24 * frames;
    Bytes out = text_of("IDP3");
    PUT(&out, uint32_t, 15, [18] = frames, tag != NULL, 1, 0, 108, tags, surfaces, surfaces + size);
    for (size_t i = 0; i < frames; i++) {
        char name[32];
        snprintf(name, sizeof name, "wave_%zu", i);
        put_bytes(&out, NULL, 40);
        put_name(&out, name, 16);
    }
    for (size_t i = 0; tag && i < frames; i++) {
        put_name(&out, tag, 64);
        PUT(&out, float, 0, 0, 5 + i, 0, 1, 0, -1, 0, 0, 0, 0, 1);
    }
    put_name(&out, "IDP3", 4);
    put_name(&out, surface, 68);
    PUT(&out, uint32_t, frames, 1, 3, 1, 176, 108, 188, 212, size);
    put_name(&out, shader, 68);
    PUT(&out, uint32_t, 0, 1, 2);
    PUT(&out, float, 0, 0, 0, 1, 1, 0);
    for (size_t i = 0; i < frames; i++) // the normals are +z, +x and +y
        PUT(&out, uint16_t, 640 * i, 0, 0, 0, 640 * i, 128, 0, 64, 640 * i + 128, 0, 0, 64 * 257);
    return out;
}

static void put_transform(Bytes *out, uint32_t version, float z) {
    PUT(out, float, 0, 0, z, 0, 0, 0);
    if (version == 2) PUT(out, float, -1);
    PUT(out, float, 1, 1, 1);
}

Bytes iqm(uint32_t version) {
    static const char text[] = "\0body\0skin\0arm\0hand\0slide\0\0";
    Bytes out = {0};
    put_name(&out, "INTERQUAKEMODEL", 124);
    uint32_t header[27] = {version, [3] = sizeof text, out.size};
    put_bytes(&out, text, sizeof text);
    header[5] = 1, header[6] = out.size;
    PUT(&out, uint32_t, 1, 6, 0, 3, 0, 1);
    uint32_t data = out.size;
    PUT(&out, float, 0, 0, 0, 0, 2, 0, 2, 0, 0);
    PUT(&out, uint16_t, 0x3800, 0x3C00, 0, 0, 0, 0); // halves: 0.5 and 1
    PUT(&out, uint8_t, 1, 9, 1, 9, 1, 9, 200, 0, 255, 0, 255, 0);
    header[7] = 4, header[8] = 3, header[9] = out.size;
    PUT(&out, uint32_t, 0, 0, 7, 3, data, 1, 0, 6, 2, data + 36, 4, 0, 1, 2, data + 48, 5, 0, 1, 2,
        data + 54);
    header[10] = 1, header[11] = out.size;
    PUT(&out, uint32_t, 0, 1, 2);
    header[13] = 2, header[14] = out.size;
    for (int i = 0; i < 2; i++)
        PUT(&out, int32_t, 11 + 4 * i, i - 1), put_transform(&out, version, (float)i);
    header[15] = 2, header[16] = out.size;
    for (int i = 0; i < 2; i++) {
        PUT(&out, int32_t, i - 1, !i);
        put_transform(&out, version, (float)i);
        PUT(&out, float, 0.5F);
        put_bytes(&out, NULL, (size_t)4 * (7 + version));
    }
    header[17] = 1, header[18] = out.size;
    PUT(&out, uint32_t, 20, 0, 3), PUT(&out, float, 4), PUT(&out, uint32_t, 1);
    header[19] = 3, header[20] = 1, header[21] = out.size;
    PUT(&out, uint16_t, 0, 4, 8);
    header[1] = out.size;
    memcpy(out.data + 16, header, sizeof header);
    return out;
}

Bytes animation_list(void) {
    Bytes out = text_of("// a player\r\n# sex m\r\nsex f\r\nheadoffset 1 0 -2\r\n");
    for (int i = 0; i < 25; i++) {
        char line[64];
        int looping = i == 15 ? 2 : i == 14;
        snprintf(line, sizeof line, "%d\t%d %d 10 // a name\r\n", 2 * i, i == 16 ? -2 : 2, looping);
        put_name(&out, line, strlen(line));
    }
    return out;
}

enum {
    SHADERS = 1,
    PLANES,
    NODES,
    LEAVES,
    LEAF_FACES,
    MODELS = 7,
    BRUSHES,
    SIDES,
    VERTICES,
    INDICES,
    FACES = 13,
    LIGHT_MAPS,
    VISIBILITY = 16,
    LUMPS
};

static void put_box(Bytes *lumps, uint32_t shader, const float least[3], const float most[3]) {
    PUT(&lumps[BRUSHES], uint32_t, lumps[SIDES].size / 8, 6, shader);
    for (int side = 0; side < 6; side++) {
        float plane[4] = {[3] = side % 2 ? most[side / 2] : -least[side / 2]};
        plane[side / 2] = side % 2 ? 1 : -1;
        PUT(&lumps[SIDES], uint32_t, lumps[PLANES].size / 16, shader);
        put_bytes(&lumps[PLANES], plane, sizeof plane);
    }
}

static void put_vertex(Bytes *lumps, int x, int y, int z) {
    PUT(&lumps[VERTICES], float, x, y, z, x / 64.0, y / 64.0, 0.5F, 0.5F, 0, 0, 1);
    PUT(&lumps[VERTICES], uint8_t, 16, 32, 48, 51);
}

static void put_tile(Bytes *lumps, int x, int y, int z, int32_t light_map) {
    PUT(&lumps[FACES], int32_t, 0, -1, 1, lumps[VERTICES].size / 44, 4, 0, 6, light_map, [25] = 0);
    for (int i = 0; i < 4; i++) put_vertex(lumps, x + (i < 2 ? 0 : 64), y + (i % 3 ? 64 : 0), z);
}

static void put_faces(Bytes *lumps, bool has_light_maps) {
    PUT(&lumps[INDICES], uint32_t, 0, 1, 2, 0, 2, 3);
    for (int i = 0; i < 64; i++) {
        int column = i / 8;
        put_tile(lumps, 64 * column - 256, 64 * (i % 8) - 256, 0, has_light_maps ? i / 32 : -3);
    }
    PUT(&lumps[FACES], int32_t, 2, -1, 2, lumps[VERTICES].size / 44, 9, 0, 0, -3, [24] = 3, 3);
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < 3; i++) put_vertex(lumps, 64 + 64 * i, 128 + 64 * row, i == 1 ? 64 : 0);
    put_tile(lumps, 0, 0, 8, -3);
    for (int i = 0; i < 65; i++) PUT(&lumps[LEAF_FACES], uint32_t, i);
    for (size_t i = 0; has_light_maps && i < (size_t)2 * 128 * 128; i++)
        put_bytes(&lumps[LIGHT_MAPS], i < (size_t)128 * 128 ? "\x0A\x14\x1E" : "\x80\x40", 3);
}

Bytes level(LevelOptions options) {
    Bytes lumps[LUMPS] = {text_of(options.entities ? options.entities : "{}")};
    const char *const names[] = {options.shader ? options.shader : "textures/floor", "clip", ""};
    for (int i = 0; i < 3; i++) {
        put_name(&lumps[SHADERS], names[i], 64);
        PUT(&lumps[SHADERS], uint32_t, i == 1 ? 0x80 : 0, i == 1 ? 0x10000 : 1);
    }
    PUT(&lumps[PLANES], float, 0, 0, 1, 0, 1, 0, 0, 0);
    PUT(&lumps[NODES], int32_t, 0, 1, -3, [8] = 0, 1, -2, -1, [17] = 0);
    PUT(&lumps[LEAVES], int32_t, 0, [8] = 0, 32, [12] = 1, [20] = 32, 33, [24] = -1, [35] = 0);
    PUT(&lumps[VISIBILITY], uint8_t, 2, 0, 0, 0, 1, 0, 0, 0, 1, 2);
    put_faces(lumps, options.has_light_maps);
    put_box(lumps, 0, (float[]){-256, -256, -16}, (float[]){256, 256, 0});
    put_box(lumps, 1, (float[]){-32, -256, 0}, (float[]){0, 256, 128});
    put_box(lumps, 0, (float[]){-256, -256, 0}, (float[]){-192, 256, 16});
    put_box(lumps, 0, (float[]){0, 0, 0}, (float[]){64, 64, 8});
    PUT(&lumps[MODELS], float, -256, -256, -16, 256, 256, 128);
    PUT(&lumps[MODELS], uint32_t, 0, 65, 0, 3);
    PUT(&lumps[MODELS], float, 0, 0, 0, 64, 64, 8);
    PUT(&lumps[MODELS], uint32_t, 65, 1, 3, 1);
    Bytes out = text_of("IBSP");
    PUT(&out, uint32_t, 46);
    for (size_t i = 0, at = 8 + 8 * LUMPS; i < LUMPS; at += lumps[i++].size)
        PUT(&out, uint32_t, at, lumps[i].size);
    for (size_t i = 0; i < LUMPS; i++) put_bytes(&out, lumps[i].data, lumps[i].size);
    return out;
}

size_t lump_at(Bytes level, size_t lump) {
    return number_at(level, 8 + 8 * lump);
}

const char *write_files(const Named *files) {
    for (const Named *file = files; file->path; file++) {
        char folder[256];
        for (const char *slash = file->path; (slash = strchr(slash + 1, '/'));) {
            snprintf(folder, sizeof folder, "%.*s", (int)(slash - file->path), file->path);
            mkdir(scratch_path(folder), 0777);
        }
        scratch_file(file->path, file->bytes.data, file->bytes.size);
    }
    return scratch_path(files->path);
}

static void note_warning(void *context, const char *message) {
    (void)context;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

BoughScene *open_with(const char *path, BoughLoadOptions options) {
    static BoughScene *scenes[64];
    static size_t count;
    BoughError error;
    warnings[0] = '\0';
    options.warn = note_warning;
    BoughScene *scene =
        (options.archives && !bough_path_is_absolute(path) ? bough_load_archived
                                                           : bough_load)(path, &options, &error);
    cr_assert(scene, "%s", error.message);
    cr_assert(count < BOUGH_COUNT_OF(scenes) && bough_update(scene->root, 0));
    return scenes[count++] = scene;
}

void play(BoughScene *scene, const char *clip, double time) {
    BoughClip *found = NULL;
    must((found = bough_scene_find_clip(scene, clip, &error)));
    bough_mixer_stop(bough_node_mixer(scene->root), 0, 0);
    must(bough_mixer_play(bough_node_mixer(scene->root), found, NULL, &error));
    cr_assert(bough_update(scene->root, time));
}

static BoughPose pose_of(BoughScene *scene, const char *name) {
    BoughMesh *mesh = bough_cast(BoughMesh, bough_node_find(scene->root, name));
    BoughPose pose;
    cr_assert(mesh && bough_mesh_pose(mesh, &pose), "there is no mesh %s", name);
    return pose;
}

BoughVec3 vertex_of(BoughScene *scene, const char *mesh, size_t vertex) {
    BoughPose pose = pose_of(scene, mesh);
    return bough_affine_point(&pose.world, pose.positions[vertex]);
}

BoughVec3 front_of(BoughScene *scene, const char *mesh) {
    BoughPose pose = pose_of(scene, mesh);
    const uint32_t *corners = pose.data->indices;
    BoughVec3 first = pose.positions[corners[0]];
    return bough_vec3_normalize(
        bough_vec3_cross(bough_vec3_sub(pose.positions[corners[1]], first),
                         bough_vec3_sub(pose.positions[corners[2]], first)));
}

void *state_of(BoughNode *mesh, BoughStateKind kind) {
    cr_assert(mesh);
    return bough_node_effective_state(mesh, kind, NULL);
}

uint32_t texel_of(const BoughTextureState *state, size_t index) {
    BoughImage image;
    cr_assert(state && state->texture);
    must(bough_texture_image(state->texture, &image, &error));
    const uint8_t *texel = image.pixels + 4 * index;
    return texel[0] << 16 | texel[1] << 8 | texel[2];
}
