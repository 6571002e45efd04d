// The FBX format: the steps of a load, and what holds for the whole scene.
#include "animation_internal.h"

#include "../../../object/size_internal.h"
#include "../../../object/user_data.h"

enum {
    OLDEST_VERSION = 6000,
    NEWEST_VERSION = 7700,
    FREE_WORK = 1 << 26,
    WORK_PER_BYTE = 1 << 10,
};

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return fbx_is_binary(bytes, size) || fbx_is_text(bytes, size);
}

static bool check_version(FbxDocument *document) {
    unsigned major = document->version / 1000, minor = document->version / 100 % 10;
    if (document->version > NEWEST_VERSION)
        bough_read_warn(document->context, "FBX %u.%u is newer than 7.7, and is read as that",
                        major, minor);
    if (!document->version) return fbx_fail(document, NULL, "the file has no FBXVersion");
    return document->version >= OLDEST_VERSION ||
           fbx_check(document, bough_fail(document->context->error, BOUGH_ERROR_UNSUPPORTED,
                                          "this is FBX %u.%u, and versions 6.1 to 7.7 can be read",
                                          major, minor));
}

// A header from 2019 on may choose a coarser tick, by any definition but 127.
static void read_header(FbxImport *import) {
    const FbxRecord *top = &import->document->top, *header = fbx_child(top, "FBXHeaderExtension");
    const FbxRecord *definition = fbx_child(fbx_child(header, "OtherFlags"), "TCDefinition");
    bool coarse = fbx_number(fbx_child(header, "FBXHeaderVersion"), 0, 0) >= 1004 &&
                  fbx_number(definition, 0, 127) != 127;
    import->ticks_per_second = coarse ? 141120000 : 46186158000;
    import->from_blender = strstr(fbx_text(fbx_child(header, "Creator"), 0), "Blender");
}

static FbxVector axis_of(const FbxObject *settings, const char *axis, const char *sign,
                         size_t fallback) {
    FbxVector unit = {0};
    unit.at[fbx_choice(settings, axis, 3, fallback)] = fbx_rest(settings, sign, 1) < 0 ? -1 : 1;
    return unit;
}

// A scene can only say that a positive axis is up, so the root turns a negative one over.
static void set_axes_and_unit(FbxImport *import) {
    static const BoughUp ups[] = {BOUGH_UP_X, BOUGH_UP_Y, BOUGH_UP_Z};
    const FbxObject *settings = &import->settings;
    BoughScene *scene = import->scene;
    size_t up = fbx_choice(settings, "UpAxis", 3, 1);
    scene->up = ups[up];
    if (fbx_rest(settings, "UpAxisSign", 1) < 0)
        bough_node_set_rotation(scene->root, (BoughQuat){(float)(up != 0), (float)(up == 0), 0, 0});
    FbxVector ahead = fbx_cross(axis_of(settings, "CoordAxis", "CoordAxisSign", 0),
                                axis_of(settings, "UpAxis", "UpAxisSign", 1));
    if (fbx_dot(ahead, axis_of(settings, "FrontAxis", "FrontAxisSign", 2)) < 0)
        fbx_lose(import, "", "the file's axes are left-handed, so the scene shows mirrored");
    double centimetres = fbx_rest(settings, "UnitScaleFactor", 1);
    bool usable = centimetres >= 1e-6 && centimetres <= 1e9;
    scene->unit = (float)((usable ? centimetres : 1) / 100);
    if (!usable) fbx_lose(import, "", "a unit of %g cm is taken as 1 cm", centimetres);
}

// Names keep their bytes, which in old files are in a Windows code page.
static void note_encoding(FbxImport *import) {
    const char *encoding = import->document->context->options->encoding;
    if (!encoding) return;
    void *entry = fbx_new(import, BOUGH_TYPE(BoughUserData), "source_encoding");
    fbx_set_text(import, entry, "text", encoding);
    fbx_append(import, import->scene, "user_data", entry);
}

static bool progress(FbxDocument *document, double fraction) {
    return !document->failed &&
           fbx_check(document, bough_read_progress(document->context, fraction));
}

static void import_scene(FbxImport *import) {
    FbxDocument *document = import->document;
    if (!progress(document, 0.3) || !check_version(document) || !fbx_read_objects(import)) return;
    read_header(import);
    import->scene = fbx_new(import, BOUGH_TYPE(BoughScene), NULL);
    fbx_set_link(import, import->scene, "root", fbx_new(import, BOUGH_TYPE(BoughNode), NULL));
    if (document->failed) return;
    set_axes_and_unit(import);
    note_encoding(import);
    fbx_read_models(import);
    if (progress(document, 0.35)) fbx_read_takes(import);
    if (progress(document, 0.4)) fbx_make_nodes(import);
    if (progress(document, 0.7)) fbx_make_clips(import);
    if (progress(document, 1)) fbx_report_losses(import);
}

static void free_import(FbxImport *import) {
    for (size_t i = import->made.count; i--;) bough_release(import->made.items[i]);
    for (size_t i = 0; i < import->takes.count; i++)
        bough_free(import->takes.items[i].drives.items);
    bough_free(import->made.items);
    bough_free(import->takes.items);
    bough_free(import->bindings.items);
    bough_free(import->losses.items);
    bough_free(import->by_identity.entries);
    bough_free(import->looks.entries);
    bough_free(import->images.entries);
    bough_free(import->embedded.entries);
}

static void *read_fbx(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    uint64_t by_size = bough_capped_sum(FREE_WORK, fbx_product(size, WORK_PER_BYTE));
    uint64_t most = context->options->limits.max_bytes;
    FbxDocument document = {context, .top.name = "", .most_work = by_size < most ? by_size : most};
    FbxImport import = {&document, .error = context->error};
    if (fbx_is_binary(bytes, size) ? fbx_parse_binary(&document, bytes, size)
                                   : fbx_parse_text(&document, bytes, size))
        import_scene(&import);
    void *scene = document.failed ? NULL : bough_retain(import.scene);
    free_import(&import);
    fbx_document_free(&document);
    return scene;
}

BOUGH_DEFINE_FORMAT(fbx, .suffixes = BOUGH_SUFFIXES("fbx"), .recognise = recognise,
                    .read = read_fbx);
