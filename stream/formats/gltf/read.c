// Reading glTF: the .glb container, the version, and the extensions that a file requires.
#include "../../../object/containers/little_endian_internal.h"
#include "../draco/draco_internal.h"
#include "../webp/webp_internal.h"
#include "read_internal.h"
#include "write_internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
};

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    BOUGH_GLTF_POINTER,
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "MSFT_lod",
    "MSFT_texture_dds",
};

// The starts of the names of those that leave a model's shape and colours readable.
static const char *const refinements[] = {"KHR_materials_", "EXT_materials_", "ADOBE_materials_",
                                          "EXT_lights_",    "MSFT_packing_",  "KHR_xmp"};

static bool is_glb(const uint8_t *bytes, size_t size) {
    return size >= 4 && bough_le32(bytes) == BOUGH_GLB_MAGIC;
}

static bool check_header(BoughError *error, const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE)
        return bough_fail(error, BOUGH_ERROR_INVALID, "the file is cut short within its header");
    if (bough_le32(bytes + 4) != 2)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "this is version %u of binary glTF, and only version 2 is read",
                          bough_le32(bytes + 4));
    return bough_le32(bytes + 8) <= size ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "the file is cut short: it has %zu of its %u bytes", size,
                      bough_le32(bytes + 8));
}

static bool split_glb(BoughGltfReader *reader, const uint8_t *bytes, size_t size,
                      BoughGltfSpan *json) {
    BoughError *error = reader->context->error;
    if (!check_header(error, bytes, size)) return false;
    size = bough_le32(bytes + 8);
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size;) {
        BoughGltfSpan chunk = {bytes + at + CHUNK_HEADER_SIZE, bough_le32(bytes + at)};
        uint32_t type = bough_le32(bytes + at + 4);
        if (chunk.size > size - at - CHUNK_HEADER_SIZE) {
            bough_fail(error, BOUGH_ERROR_INVALID, "a chunk of %zu bytes runs past the file's end",
                       chunk.size);
            return bough_error_at_offset(error, at);
        }
        at += CHUNK_HEADER_SIZE;
        if (type == BOUGH_GLB_JSON && !reader->json_offset) {
            *json = chunk;
            reader->json_offset = at;
        }
        if (type == BOUGH_GLB_BINARY && !reader->binary.data) reader->binary = chunk;
        at += chunk.size;
    }
    return reader->json_offset ||
           bough_fail(error, BOUGH_ERROR_INVALID, "the file has no JSON chunk");
}

static bool parse(BoughGltfReader *reader, const uint8_t *bytes, size_t size) {
    BoughGltfSpan json = {bytes, size};
    if (is_glb(bytes, size) && !split_glb(reader, bytes, size, &json)) return false;
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0 ||
                      memcmp(bytes, "{", 2) == 0))
        return bough_fail(reader->context->error, BOUGH_ERROR_INVALID,
                          "the file is UTF-16, but glTF must be saved as UTF-8");
    if (!bough_json_parse(&reader->document, json.data, json.size, reader->context)) {
        bough_gltf_locate(reader, reader->document.fault);
        return false;
    }
    reader->top = reader->document.values.items;
    return bough_json_is_object(reader->top) ||
           bough_fail(reader->context->error, BOUGH_ERROR_INVALID,
                      "this is not glTF, whose JSON is an object");
}

static bool check_version(BoughGltfReader *reader) {
    const BoughJson *asset = bough_gltf_need(reader, reader->top, "asset");
    const BoughJson *version = bough_gltf_need(reader, asset, "version");
    const BoughJson *least = bough_gltf_member(reader, asset, "minVersion");
    if (reader->failed) return false;
    const BoughJson *deciding = least ? least : version;
    double number = strtod(deciding->text + bough_json_is_string(deciding), NULL);
    if (least ? number == 2 : number >= 2 && number < 3) return true;
    bough_fail(reader->context->error, BOUGH_ERROR_UNSUPPORTED,
               "the file needs glTF %.1f, and only 2.0 is read", number);
    return bough_gltf_check(reader, deciding, false);
}

static bool is_supported(const char *extension) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(supported_extensions); i++)
        if (strcmp(extension, supported_extensions[i]) == 0) return true;
    return false;
}

static bool check_extension(BoughReadContext *context, const char *name) {
    if (is_supported(name)) return true;
    if (strcmp(name, BOUGH_GLTF_DRACO) == 0) return bough_draco_is_built(context->error);
    if (strcmp(name, "EXT_texture_webp") == 0) return bough_webp_is_built(context->error);
    for (size_t i = 0; i < BOUGH_COUNT_OF(refinements); i++) {
        if (strncmp(name, refinements[i], strlen(refinements[i])) != 0) continue;
        bough_read_warn(context, "the file requires the extension %s, and is shown without it",
                        name);
        return true;
    }
    return bough_fail(context->error, BOUGH_ERROR_UNSUPPORTED,
                      "the file requires the extension %s, which is not supported; export it again "
                      "without that",
                      name);
}

static bool check_extensions(BoughGltfReader *reader) {
    BOUGH_JSON_EACH(name, bough_gltf_array(reader, reader->top, "extensionsRequired")) {
        if (!bough_json_is_string(name)) return bough_gltf_fail(reader, name, "must be a string");
        if (!check_extension(reader->context, bough_json_string(name)))
            return bough_gltf_check(reader, name, false);
    }
    return !reader->failed;
}

static void *read_gltf(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    BoughGltfReader reader = {.context = context};
    BoughScene *scene = NULL;
    if (parse(&reader, bytes, size) && check_version(&reader) && check_extensions(&reader) &&
        bough_gltf_index_lists(&reader)) {
        bough_gltf_survey_pointers(&reader);
        scene = bough_gltf_read_scene(&reader);
        bough_gltf_read_animations(&reader, scene);
        bough_gltf_note_losses(&reader, scene);
        scene = reader.failed ? NULL : bough_retain(scene);
    }
    bough_gltf_free(&reader);
    return scene;
}

// Bough's own text form may be JSON too, so this looks for "asset" among the outermost keys.
static bool has_asset_key(const uint8_t *at, const uint8_t *end) {
    for (size_t depth = 0; at < end; at++) {
        if (*at == '{' || *at == '[') depth++;
        if ((*at == '}' || *at == ']') && !--depth) break;
        if (*at != '"') continue;
        const uint8_t *start = at;
        for (at++; at < end && *at != '"'; at++) at += *at == '\\' && at + 1 < end;
        if (at == end) break;
        if (depth != 1 || at - start != 6) continue;
        if (memcmp(start, "\"asset", 6) == 0) return true;
        if (memcmp(start, "\"bough", 6) == 0) break;
    }
    return false;
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    size_t at = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at])) at++;
    return is_glb(bytes, size) ||
           (at < size && bytes[at] == '{' && has_asset_key(bytes + at, bytes + size));
}

BOUGH_DEFINE_FORMAT(gltf, .suffixes = BOUGH_SUFFIXES("glb", "gltf"),
                    .certainty = BOUGH_BY_SIGNATURE, .recognise = recognise, .read = read_gltf,
                    .write = bough_gltf_write);
