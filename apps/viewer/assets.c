#include "assets.h"

#include "../cli/output.h"
#include "adding.h"
#include "files.h"
#include "paths.h"
#include "placing.h"
#include "relinking.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

AssetKind asset_kind(const char *path) {
    static const char *const images[] = {"png", "jpg", "jpeg", "gif", "bmp", "tga", "dds"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(images); i++)
        if (bough_path_has_suffix(path, images[i])) return ASSET_IMAGE;
    if (bough_path_has_suffix(path, "wav") || bough_path_has_suffix(path, "ogg"))
        return ASSET_SOUND;
    return bough_can_load_as(bough_path_suffix(path)) ? ASSET_MODEL : ASSET_NONE;
}

AssetKind asset_kind_held_by(const BoughType *type) {
    return bough_type_derives(type, BOUGH_TYPE(BoughTexture)) ? ASSET_IMAGE
           : bough_type_derives(type, BOUGH_TYPE(BoughSound)) ? ASSET_SOUND
                                                              : ASSET_NONE;
}

char *path_from_scene(const Viewer *viewer, const char *typed) {
    return bough_path_beside(document_path(viewer), typed);
}

const BoughField *file_field_of(const void *object) {
    AssetKind kind = asset_kind_held_by(bough_type_of(object));
    if (kind == ASSET_NONE) return NULL;
    return kind == ASSET_IMAGE ? bough_type_field(BOUGH_TYPE(BoughTexture), "path", NULL)
                               : bough_type_field(BOUGH_TYPE(BoughSound), "bough:filename", NULL);
}

// The path starts from the folder of the file that the scene came from.
static bool name_file(Viewer *viewer, void *object, const char *path, BoughError *error) {
    const char *field = bough_type_field_name(bough_type_of(object), file_field_of(object));
    char *start = bough_path_beside(document_origin(viewer), "."),
         *file = bough_path_beside("", path);
    char *way = start && file ? bough_path_between(start, file) : NULL;
    bool ok =
        way ? edit_text(viewer->document, object, field, way, error) : bough_fail_memory(error);
    bough_free(start);
    bough_free(file);
    bough_free(way);
    if (!bough_is(object, BOUGH_TYPE(BoughTexture))) return ok;
    return ok && edit_value(viewer->document, object, "pixels", (Value){0}, error) &&
           bough_texture_image(object, &(BoughImage){0}, error);
}

bool load_bytes(Viewer *viewer, void *object, const BoughField *field, const char *path,
                BoughError *error) {
    Value value = {.width = field->width ? field->width : 1};
    if (!stamp_of(path).inode)
        return bough_fail(error, BOUGH_ERROR_IO, "there is no file %.400s", shown(path));
    value.bytes = bough_read_file(path, &value.size, error);
    value.rows = value.size / value.width;
    bool is_named = file_field_of(object) && strcmp(field->name, "encoded") == 0;
    bool ok = value.bytes && edit_value(viewer->document, object, field->name, value, error) &&
              (!is_named || name_file(viewer, object, path, error)) &&
              edit_check(viewer->document, object, error);
    bough_free(value.bytes);
    return ok;
}

static bool name_after_file(void *object, const char *path, BoughError *error) {
    const char *name = bough_path_name(path);
    char stem[256];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    return bough_set_text(object, "name", stem, error);
}

void *new_from_file(Viewer *viewer, const char *path, BoughError *error) {
    bool is_sound = asset_kind(path) == ASSET_SOUND;
    const BoughType *type = is_sound ? BOUGH_TYPE(BoughSound) : BOUGH_TYPE(BoughTexture);
    void *authored = bough_object_new(type, error);
    if (authored && is_sound) name_after_file(authored, path, NULL);
    void *object = document_adopt(viewer->document, authored, error);
    return object &&
                   load_bytes(viewer, object, bough_type_field(type, "encoded", NULL), path, error)
               ? object
               : NULL;
}

BoughNode *add_node_from_file(Viewer *viewer, const char *path, BoughError *error) {
    Document *document = viewer->document;
    if (is_same_file(path, document_path(viewer))) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "a scene cannot be put into itself");
        return NULL;
    }
    BoughLoadOptions options = viewer->options->load;
    options.sources = document->sources;
    bool is_sound = asset_kind(path) == ASSET_SOUND;
    void *authored = is_sound ? bough_object_new(BOUGH_TYPE(BoughSoundSource), error)
                              : bough_instance_new(path, document->authored, &options, error);
    if (authored) name_after_file(authored, path, NULL);
    BoughNode *node = put_new_node(viewer, authored, parent_for_new(viewer), SIZE_MAX, error);
    if (!node || !is_sound) return node;
    void *sound = new_from_file(viewer, path, error);
    return sound && edit_link(document, node, "sound", sound, error) ? node : NULL;
}

bool paint(Viewer *viewer, BoughNode *node, const char *path, BoughError *error) {
    Document *document = viewer->document;
    const void *present =
        twin_of(document, bough_node_effective_state(node, BOUGH_STATE_TEXTURE, NULL));
    void *texture = new_from_file(viewer, path, error);
    if (!texture) return false;
    void *state = present
                      ? bough_clone(present, &(BoughCloneOptions){.share_resources = true}, error)
                      : bough_object_new(BOUGH_TYPE(BoughTextureState), error);
    state = document_adopt(document, state, error);
    return state && edit_link(document, state, "texture", texture, error) &&
           put_link(viewer, node, bough_type_field(bough_type_of(node), "states", NULL), state,
                    error) &&
           cut_loose_links(document, error);
}
