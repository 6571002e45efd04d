// URIs, buffers and buffer views. Each is read only when something uses it.
#include "read_internal.h"

#include "../../../object/text/base64_internal.h"
#include "../../../object/text/string_internal.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#define MESHOPT "EXT_meshopt_compression"

// In place. A percent sign that starts no escape is kept, as is the escape of a NUL in a path.
static size_t decode_percents(char *text, bool path) {
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool escape = at[0] == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        long byte = escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        if (path && !byte) escape = false;
        *out++ = (char)(escape ? byte : *at);
        if (escape) at += 2;
    }
    *out = '\0';
    return (size_t)(out - text);
}

static const char *uri_text(BoughGltfReader *reader, const BoughJson *uri) {
    if (!bough_json_is_string(uri)) bough_gltf_fail(reader, uri, "must be a string");
    return reader->failed ? NULL
                          : bough_json_string(uri) + strspn(bough_json_string(uri), " \t\r\n");
}

bool bough_gltf_inline_data(BoughGltfReader *reader, const BoughJson *uri, BoughGltfSpan *bytes) {
    const char *text = uri_text(reader, uri);
    if (!text || bough_ncasecmp(text, "data:", 5) != 0) return false;
    const char *comma = strchr(text, ',');
    if (!comma) return bough_gltf_fail(reader, uri, "the data URI has no comma");
    bool base64 = comma - text >= 12 && bough_ncasecmp(comma - 7, ";base64", 7) == 0;
    const char *body = comma + 1;
    size_t size = strlen(body);
    char *decoded = bough_gltf_allocate(reader, size + 1, 1);
    if (!decoded) return false;
    if (!base64 || memchr(body, '%', size)) {
        size = decode_percents(memcpy(decoded, body, size + 1), false);
        body = decoded;
    }
    if (base64) size = bough_from_base64(body, size, BOUGH_BASE64_LENIENT, (uint8_t *)decoded);
    if (size == SIZE_MAX) return bough_gltf_fail(reader, uri, "the data URI is not valid base64");
    *bytes = (BoughGltfSpan){(uint8_t *)decoded, size};
    return true;
}

const char *bough_gltf_path(BoughGltfReader *reader, const BoughJson *uri) {
    const char *text = uri_text(reader, uri);
    char *path = text ? bough_gltf_allocate(reader, uri->count + 1, 1) : NULL, *end = path;
    if (!path) return NULL;
    for (; *text; text++)
        if (!strchr("\t\r\n", *text)) *end++ = (char)(*text == '\\' ? '/' : *text);
    while (end > path && end[-1] == ' ') *--end = '\0';
    decode_percents(path, true);
    return path;
}

bool bough_gltf_read_file(BoughGltfReader *reader, const BoughJson *uri, BoughReferenceKind kind,
                          BoughGltfSpan *bytes, BoughError *missing) {
    const char *path = bough_gltf_path(reader, uri);
    if (!path) return false;
    BoughBytes file;
    BoughError other;
    const BoughError *error = missing;
    bool found = bough_read_reference(reader->context, NULL, path, kind, &file, missing);
    // Some writers do not escape the percent signs in a file's name.
    if (!found && missing->kind == BOUGH_ERROR_IO && strchr(bough_json_string(uri), '%')) {
        found = bough_read_reference(reader->context, NULL, bough_json_string(uri), kind, &file,
                                     &other);
        error = &other;
    }
    if (found) {
        *bytes = (BoughGltfSpan){file.data, file.size};
        return bough_gltf_keep(reader, file.data);
    }
    if (error->kind == BOUGH_ERROR_IO) return false;
    *reader->context->error = *error;
    return bough_gltf_check(reader, uri, false);
}

static bool fetch_buffer(BoughGltfReader *reader, const BoughGltfItem *buffer,
                         BoughGltfSpan *bytes) {
    const BoughJson *uri = bough_gltf_member(reader, buffer->json, "uri");
    if (!uri) {
        *bytes = reader->binary;
        return (bytes->data && buffer == reader->lists[BOUGH_GLTF_BUFFERS].items) ||
               bough_gltf_fail(reader, buffer->json,
                               "it has no uri, and is not the binary chunk of a .glb file");
    }
    BoughError missing;
    if (bough_gltf_inline_data(reader, uri, bytes) ||
        bough_gltf_read_file(reader, uri, BOUGH_REFERENCE_RAW, bytes, &missing))
        return true;
    if (!reader->failed) *reader->context->error = missing;
    return bough_gltf_check(reader, uri, false);
}

// The part of a buffer that a view, or its compressed form, names.
static bool slice_buffer(BoughGltfReader *reader, const BoughJson *json, BoughGltfSpan *slice) {
    BoughGltfItem *buffer =
        bough_gltf_item(reader, BOUGH_GLTF_BUFFERS, bough_gltf_need(reader, json, "buffer"));
    size_t offset = bough_gltf_size(reader, json, "byteOffset", 0);
    size_t size = bough_gltf_size(reader, json, "byteLength", BOUGH_GLTF_REQUIRED);
    if (!buffer || (!buffer->bytes.data && !fetch_buffer(reader, buffer, &buffer->bytes)))
        return false;
    uint64_t end = (uint64_t)offset + size;
    if (end > buffer->bytes.size)
        return bough_gltf_fail(reader, json, "it ends at byte %llu of a buffer that has %zu",
                               (unsigned long long)end, buffer->bytes.size);
    *slice = (BoughGltfSpan){buffer->bytes.data + offset, size};
    return !reader->failed;
}

enum {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
};
enum {
    UNFILTERED,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL
};

typedef struct Compression {
    size_t mode, filter, count, stride;
} Compression;

// meshoptimizer asserts on each of these.
static bool is_decodable(Compression how) {
    if (how.mode != ATTRIBUTES)
        return (how.stride == 2 || how.stride == 4) && how.filter == UNFILTERED &&
               (how.mode != TRIANGLES || how.count % 3 == 0);
    if (how.filter == OCTAHEDRAL) return how.stride == 4 || how.stride == 8;
    if (how.filter == QUATERNION) return how.stride == 8;
    return how.stride && how.stride % 4 == 0 && how.stride <= 256;
}

static bool decode(Compression how, BoughGltfSpan packed, void *out) {
    if (how.mode == TRIANGLES)
        return !meshopt_decodeIndexBuffer(out, how.count, how.stride, packed.data, packed.size);
    if (how.mode == INDICES)
        return !meshopt_decodeIndexSequence(out, how.count, how.stride, packed.data, packed.size);
    if (meshopt_decodeVertexBuffer(out, how.count, how.stride, packed.data, packed.size))
        return false;
    if (how.filter == OCTAHEDRAL) meshopt_decodeFilterOct(out, how.count, how.stride);
    if (how.filter == QUATERNION) meshopt_decodeFilterQuat(out, how.count, how.stride);
    if (how.filter == EXPONENTIAL) meshopt_decodeFilterExp(out, how.count, how.stride);
    return true;
}

static bool decompress(BoughGltfReader *reader, const BoughJson *json, BoughGltfSpan *bytes) {
    Compression how;
    how.mode =
        bough_gltf_choice(reader, json, "mode", BOUGH_CHOICES("ATTRIBUTES", "TRIANGLES", "INDICES"),
                          BOUGH_GLTF_REQUIRED);
    how.filter =
        bough_gltf_choice(reader, json, "filter",
                          BOUGH_CHOICES("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"), 0);
    how.count = bough_gltf_size(reader, json, "count", BOUGH_GLTF_REQUIRED);
    how.stride = bough_gltf_size(reader, json, "byteStride", BOUGH_GLTF_REQUIRED);
    BoughGltfSpan packed = {0};
    if (!slice_buffer(reader, json, &packed)) return false;
    if (!is_decodable(how))
        return bough_gltf_fail(
            reader, json, "a count of %zu and a byteStride of %zu do not suit its mode and filter",
            how.count, how.stride);
    // No mode packs more than 64 bytes into one, so a false count is caught before it takes memory.
    bool plausible = (uint64_t)how.count * how.stride / 64 <= packed.size;
    void *out = plausible ? bough_gltf_allocate(reader, how.count, how.stride) : NULL;
    if (!out || !decode(how, packed, out))
        return bough_gltf_fail(reader, json, "the compressed data is damaged");
    *bytes = (BoughGltfSpan){out, how.count * how.stride};
    return true;
}

const BoughGltfItem *bough_gltf_view(BoughGltfReader *reader, const BoughJson *index) {
    BoughGltfItem *view = bough_gltf_item(reader, BOUGH_GLTF_VIEWS, index);
    if (!view || view->bytes.data) return view;
    view->stride = bough_gltf_size(reader, view->json, "byteStride", 0);
    const BoughJson *compressed = bough_gltf_extension(reader, view->json, MESHOPT);
    bool ok = compressed ? decompress(reader, compressed, &view->bytes)
                         : slice_buffer(reader, view->json, &view->bytes);
    return ok ? view : NULL;
}
