#include "samples.h"

#include "object/text/base64_internal.h"
#include "stream/budget_internal.h"
#include "stream/formats/fbx/document_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <zlib.h>

enum {
    ROOM = 1 << 22
};

static const double TICKS = 46186158000;

BoughScene *scene;
char warnings[4096];

static char objects[ROOM], links[ROOM];
static size_t objects_size, links_size;
static int next_id = 1000000;

void put(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    objects_size += vsnprintf(objects + objects_size, ROOM - objects_size, format, arguments);
    va_end(arguments);
    if (objects_size >= ROOM) cr_assert_fail("the sample is too large");
}

void join(int source, int holder, const char *property) {
    char *end = links + links_size;
    size_t room = ROOM - links_size;
    links_size += property
                      ? snprintf(end, room, "C: \"OP\",%d,%d,\"%s\"\n", source, holder, property)
                      : snprintf(end, room, "C: \"OO\",%d,%d\n", source, holder);
    if (links_size >= ROOM) cr_assert_fail("the sample is too large");
}

void put_model(int id, const char *name, int parent, const char *properties) {
    put("Model: %d, \"Model::%s\", \"Null\" {" PROPERTIES("%s") "}\n", id, name, properties);
    join(id, parent, NULL);
}

void put_mesh(int id, const char *name, const char *properties, const char *body) {
    put_model(id, name, 0, properties);
    put("Geometry: %d, \"Geometry::\", \"Mesh\" { %s }\n", id + 1, body);
    join(id + 1, id, NULL);
}

void put_take(int id, const char *name, double start, double stop) {
    put("AnimationStack: %d, \"AnimStack::%s\", \"\" {" PROPERTIES(
            P("LocalStart", "%.0f") P("LocalStop", "%.0f")) "}\n",
        id, name, start * TICKS, stop * TICKS);
    put("AnimationLayer: %d, \"AnimLayer::\", \"\" { }\n", id + 1);
    join(id + 1, id, NULL);
}

void put_keys(int layer, int object, const char *property, const char *channel, Keys keys) {
    int node = next_id++, curve = next_id++;
    int32_t bits[2];
    memcpy(bits, keys.slopes, sizeof bits);
    put("AnimationCurveNode: %d, \"AnimCurveNode::\", \"\" { }\n", node);
    put("AnimationCurve: %d, \"AnimCurve::\", \"\" { KeyTime: *%zu { a: ", curve, keys.count);
    for (size_t i = 0; i < keys.count; i++) put("%s%.0f", i ? "," : "", keys.times[i] * TICKS);
    put(" } KeyValueFloat: *%zu { a: ", keys.count);
    for (size_t i = 0; i < keys.count; i++) put("%s%.9g", i ? "," : "", keys.values[i]);
    put(" } KeyAttrFlags: *1 { a: %u } KeyAttrDataFloat: *4 { a: %d,%d,%u,0 }\n"
        "KeyAttrRefCount: *1 { a: %zu } %s }\n",
        keys.flags ? keys.flags : 4, bits[0], bits[1], keys.weights, keys.count,
        keys.more ? keys.more : "");
    join(node, layer, NULL);
    join(node, object, property);
    join(curve, node, channel);
}

const char *finish(void) {
    static char text[2 * ROOM + 100];
    snprintf(text, sizeof text, "; FBX 7.4.0\nObjects: {\n%s}\nConnections: {\n%s}\n", objects,
             links);
    *objects = *links = '\0';
    objects_size = links_size = 0;
    return text;
}

static struct {
    BinaryForm form;
    uint8_t bytes[4 * ROOM];
    size_t size;
} out;

static void set_word(size_t at, uint64_t word, size_t size) {
    for (size_t i = 0; i < size; i++)
        out.bytes[at + (out.form.big_endian ? size - 1 - i : i)] = (uint8_t)(word >> 8 * i);
}

static void add_word(uint64_t word, size_t size) {
    set_word(out.size, word, size);
    out.size += size;
}

static void add_bytes(const void *bytes, size_t size) {
    memcpy(out.bytes + out.size, bytes, size);
    out.size += size;
}

static uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void add_value(const FbxValue *value) {
    if (value->kind != FBX_TEXT) {
        add_word(value->kind == FBX_REAL ? 'D' : value->kind == FBX_LETTER ? 'C' : 'L', 1);
        add_word(value->kind == FBX_REAL ? bits_of(value->real) : (uint64_t)value->integer,
                 value->kind == FBX_LETTER ? 1 : 8);
        return;
    }
    const char *mark = strstr(value->text, "::");
    add_word('S', 1);
    add_word(value->size, 4);
    add_bytes(mark ? mark + 2 : value->text, strlen(mark ? mark + 2 : value->text));
    if (!mark) return;
    add_bytes("\0\1", 2);
    add_bytes(value->text, (size_t)(mark - value->text));
}

static void add_content(const FbxRecord *record) {
    add_word('R', 1);
    size_t at = out.size;
    out.size += 4;
    for (size_t i = 0; i < record->value_count; i++)
        out.size += bough_from_base64(record->values[i].text, record->values[i].size,
                                      BOUGH_BASE64_STRICT, out.bytes + out.size);
    set_word(at, out.size - at - 4, 4);
}

static void add_array(const FbxRecord *record) {
    const FbxRecord *items = record->first;
    bool is_bits = fbx_same(record->name, "KeyAttrDataFloat"), is_real = false, is_wide = false;
    for (size_t i = 0; i < items->value_count; i++) {
        is_real |= items->values[i].kind == FBX_REAL;
        is_wide |= is_real || fabs(fbx_number(items, i, 0)) > INT32_MAX;
    }
    add_word(is_bits ? 'f' : is_real ? 'd' : is_wide ? 'l' : 'i', 1);
    add_word(items->value_count, 4);
    add_word(out.form.packed, 4);
    size_t start = out.size += 4;
    for (size_t i = 0; i < items->value_count; i++)
        add_word(is_real ? bits_of(fbx_number(items, i, NAN)) : (uint64_t)items->values[i].integer,
                 is_wide ? 8 : 4);
    if (out.form.packed) {
        uLongf size = ROOM;
        cr_assert_eq(compress(out.bytes + out.size, &size, out.bytes + start, out.size - start),
                     Z_OK);
        memmove(out.bytes + start, out.bytes + out.size, size);
        out.size = start + size;
    }
    set_word(start - 4, out.size - start, 4);
}

// Notes in `place` where the record starts, and returns its first child to write.
static FbxRecord *open_record(FbxRecord *record, size_t width) {
    bool is_array = fbx_child(record, "a"), is_content = fbx_same(record->name, "Content");
    record->place = out.size;
    add_word(0, width);
    add_word(is_array || is_content ? 1 : record->value_count, width);
    add_word(0, width);
    add_word(strlen(record->name), 1);
    add_bytes(record->name, strlen(record->name));
    size_t start = out.size;
    if (is_array) add_array(record);
    if (is_content) add_content(record);
    for (size_t i = 0; !is_array && !is_content && i < record->value_count; i++)
        add_value(&record->values[i]);
    set_word(record->place + 2 * width, out.size - start, width);
    return is_array ? NULL : record->first;
}

static void add_records(FbxRecord *record, size_t width) {
    static const uint8_t zeros[25];
    while (record->parent) {
        FbxRecord *child = open_record(record, width);
        for (; !child && record->parent; record = record->parent) {
            set_word(record->place, out.size, width);
            child = record->next;
            if (!child) add_bytes(zeros, 3 * width + 1);
        }
        if (child) record = child;
    }
}

Bytes binary_of(const char *text, BinaryForm form) {
    BoughError error = {0};
    BoughLoadOptions options = {.limits.max_bytes = UINT32_MAX};
    BoughLoadTotals totals = {0};
    BoughReadContext context = {.options = &options, .error = &error, .totals = &totals};
    FbxDocument document = {.context = &context};
    cr_assert(fbx_parse_text(&document, (const uint8_t *)text, strlen(text)), "%s", error.message);
    if (!form.version) form.version = document.version;
    out.form = form;
    out.size = 0;
    add_bytes("Kaydara FBX Binary  \0\x1A", 22);
    add_word(form.big_endian, 1);
    add_word(form.version, 4);
    add_records(document.top.first, form.version >= 7500 ? 8 : 4);
    fbx_document_free(&document);
    return (Bytes){out.bytes, out.size};
}

static void note(void *context, const char *message) {
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

Bytes bytes_of(const char *text) {
    return (Bytes){text, strlen(text)};
}

BoughScene *try_load(Bytes file, BoughLoadOptions options, BoughError *error) {
    *warnings = '\0';
    options.warn = note;
    options.format = "fbx";
    return bough_load_memory(file.data, file.size, &options, error);
}

void drop_scene(void) {
    bough_release(scene);
    scene = NULL;
}

void load_text(const char *text) {
    drop_scene();
    BoughScene *binary;
    must(binary = try_load(binary_of(text, (BinaryForm){.packed = true}), (BoughLoadOptions){0},
                           &error));
    must(scene = try_load(bytes_of(text), (BoughLoadOptions){0}, &error));
    cr_assert_eq(bough_compare(scene, binary, NULL, NULL), 0);
    bough_release(binary);
    cr_assert(bough_update(scene->root, 0));
}

void load(void) {
    load_text(finish());
}

BoughNode *node_named(const char *name) {
    BoughNode *node = bough_node_find(scene->root, name);
    cr_assert(node, "there is no '%s'", name);
    return node;
}

void pose_at(double time) {
    BoughMixer *mixer = bough_node_mixer(scene->root);
    bough_mixer_stop(mixer, 0, 0);
    must(bough_mixer_play(mixer, bough_list_at(scene, "clips", 0), NULL, &error));
    cr_assert(bough_update(scene->root, time));
}

BoughVec3 world_point_of(const char *name, float x, float y, float z) {
    BoughAffine world = bough_node_world(node_named(name));
    return bough_affine_point(&world, bough_vec3(x, y, z));
}

BoughVec3 posed_vertex(BoughNode *mesh, BoughVec3 rest) {
    BoughPose pose;
    cr_assert(bough_mesh_pose(bough_cast(BoughMesh, mesh), &pose));
    size_t i = 0;
    while (i < pose.data->vertex_count &&
           bough_vec3_length(bough_vec3_sub(pose.data->positions[i], rest)) > 0)
        i++;
    cr_assert_lt(i, pose.data->vertex_count);
    return bough_affine_point(&pose.world, pose.positions[i]);
}
