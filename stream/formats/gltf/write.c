// Writing glTF. A .gltf file holds its buffer as a data URI, so that it too is replaced in one
// step.
#include "write_internal.h"

#include "../../../object/text/base64_internal.h"
#include "../../../object/text/string_internal.h"
#include "../names_internal.h"

#include <stdlib.h>
#include <string.h>

static json_t *data_uri(const uint8_t *bytes, size_t size) {
    static const char head[] = "data:application/octet-stream;base64,";
    char *text = bough_allocate(sizeof head + (size + 2) / 3 * 4, 1);
    if (!text) return NULL;
    char *out = bough_put_base64(bough_put_text(text, head), bytes, size);
    json_t *uri = json_stringn_nocheck(text, (size_t)(out - text));
    bough_free(text);
    return uri;
}

static int take_text(const char *text, size_t size, void *context) {
    return bough_write_bytes(context, text, size) ? 0 : -1;
}

static void write_words(BoughWriteContext *context, const size_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        bough_write_bytes(context, &(uint8_t){(uint8_t)(words[i / 4] >> i % 4 * 8)}, 1);
}

static void write_glb(BoughGltfWriter *writer, size_t flags) {
    BoughWriteContext *context = writer->context;
    char *text = json_dumps(writer->file, flags | JSON_COMPACT);
    if (!bough_gltf_memory_ok(writer, text)) {
        free(text);
        return;
    }
    size_t length = strlen(text), padded = (length + 3) / 4 * 4, binary = writer->binary.count;
    size_t total = 20 + padded + (binary ? 8 + binary : 0);
    if (total > UINT32_MAX)
        context->failed =
            !bough_fail(context->error, BOUGH_ERROR_LIMIT,
                        "a .glb file holds at most 4 GiB, and this needs %zu bytes", total);
    write_words(context, (size_t[]){BOUGH_GLB_MAGIC, 2, total, padded, BOUGH_GLB_JSON}, 5);
    bough_write_bytes(context, text, length);
    bough_write_bytes(context, "   ", padded - length);
    free(text);
    if (!binary) return;
    write_words(context, (size_t[]){binary, BOUGH_GLB_BINARY}, 2);
    bough_write_bytes(context, writer->binary.items, binary);
}

static void write_file(BoughGltfWriter *writer) {
    bool binary = strcmp(writer->context->suffix, "glb") == 0;
    size_t size = writer->binary.count,
           flags = JSON_REAL_PRECISION(writer->needs_doubles ? 17U : 9U);
    json_t *buffer =
        size ? bough_gltf_append(writer, writer->file, "buffers", json_object()) : NULL;
    if (buffer) bough_gltf_put(writer, buffer, "byteLength", bough_gltf_index(size));
    if (binary) {
        write_glb(writer, flags);
        return;
    }
    if (buffer) bough_gltf_put(writer, buffer, "uri", data_uri(writer->binary.items, size));
    bough_gltf_memory_ok(writer, json_dump_callback(writer->file, take_text, writer->context,
                                                    flags | JSON_INDENT(1)) == 0);
    bough_write_text(writer->context, "\n");
}

void bough_gltf_report_losses(const BoughGltfWriter *writer) {
    const char *what;
    json_t *place;
    json_object_foreach(writer->losses, what, place) {
        if (json_string_length(place))
            bough_write_warn(writer->context, "not carried: %s (first at '%s')", what,
                             json_string_value(place));
        else
            bough_write_warn(writer->context, "not carried: %s", what);
    }
}

void bough_gltf_free_writer(BoughGltfWriter *writer) {
    json_t *values[] = {writer->file, writer->known, writer->losses, writer->parts};
    void *blocks[] = {
        writer->entries.items,    writer->entry_of.entries, writer->state_sets.items,
        writer->copies.items,     writer->channels.items,   writer->binary.items,
        writer->written.entries,  writer->parts_of.entries, writer->accessor_of.entries,
        writer->reaching.entries, writer->users.items,      writer->last_user.entries};
    for (size_t i = 0; i < BOUGH_COUNT_OF(values); i++) json_decref(values[i]);
    for (size_t i = 0; i < BOUGH_COUNT_OF(blocks); i++) bough_free(blocks[i]);
    bough_gltf_free_bakes(writer);
}

bool bough_gltf_write(BoughWriteContext *context, BoughObject *object) {
    static void (*const steps[])(BoughGltfWriter *) = {bough_gltf_plan, bough_gltf_write_animations,
                                                       bough_gltf_write_nodes,
                                                       bough_gltf_write_channels, write_file};
    BoughGltfWriter writer = {.context = context, .scene = bough_cast(BoughScene, object)};
    writer.top = writer.scene ? writer.scene->root : bough_cast(BoughNode, object);
    if (!writer.top)
        return bough_fail(context->error, BOUGH_ERROR_ARGUMENT,
                          "only a scene or a node can be saved as glTF");
    writer.encoding = bough_source_encoding(object);
    writer.file = json_pack("{s{ssss}si}", "asset", "version", "2.0", "generator",
                            "Bough " BOUGH_VERSION, "scene", 0);
    writer.known = json_object();
    writer.losses = json_object();
    writer.parts = json_object();
    writer.roots = bough_gltf_append(&writer, writer.file, "scenes", json_object());
    if (writer.scene) bough_gltf_describe(&writer, writer.roots, writer.scene);
    for (size_t i = 0; i < BOUGH_COUNT_OF(steps) && !context->failed; i++) steps[i](&writer);
    if (!context->failed) bough_gltf_report_losses(&writer);
    bough_gltf_free_writer(&writer);
    return !context->failed;
}
