// Objects that hold a file's bytes, such as textures: reading the file, and linking to it.
#include "../object/platform/path_internal.h"
#include "form_internal.h"
#include "schema_internal.h"

#include <string.h>

static char **path_of(const BoughObject *object) {
    return (char **)((char *)object + object->type->runtime->layout.backing->path_offset);
}

static BoughArray **bytes_of(const BoughObject *object) {
    return (BoughArray **)((char *)object + object->type->runtime->layout.backing->bytes_offset);
}

static bool embed(BoughReadContext *context, BoughObject *object, BoughBytes file) {
    BoughError *error = context->error;
    BoughError why = {.cause = "it is empty or too large"};
    if (!file.size || file.size > UINT32_MAX ||
        !object->type->runtime->layout.backing->accepts(file.data, file.size,
                                                        context->options->limits.max_bytes, &why))
        return why.kind == BOUGH_ERROR_MEMORY
                   ? bough_fail_memory(error)
                   : bough_fail(error, BOUGH_ERROR_IO, "'%.400s': %s", *path_of(object), why.cause);
    *bytes_of(object) = bough_array_new(BOUGH_ELEMENT_BYTE, file.size, 1, file.data);
    return *bytes_of(object) || bough_fail_memory(error);
}

static bool read_backing(BoughReadContext *context, BoughObject *object) {
    const char *path = *path_of(object);
    const char *suffix = object->type->runtime->layout.backing->text_suffix;
    BoughBytes file = {0};
    BoughError *error = context->error;
    bool ok = (!suffix || bough_path_has_suffix(path, suffix) ||
               bough_fail(error, BOUGH_ERROR_IO, "'%.400s': it must end in .%s", path, suffix)) &&
              bough_read_reference(context, NULL, path, BOUGH_REFERENCE_DECODED, &file, error) &&
              embed(context, object, file);
    bough_free(file.data);
    if (ok) return true;
    if (error->kind != BOUGH_ERROR_IO) return bough_error_in_object(error, object);
    bough_read_warn(context, "missing %s %s", object->type->runtime->layout.backing->noun,
                    error->cause);
    return true;
}

static bool wants_file(const BoughObject *object) {
    return *path_of(object) && !*bytes_of(object) &&
           !object->type->runtime->layout.backing->is_filled(object);
}

// Called before the files are read, to see which are linked, and again once their bytes are there.
static bool note_images(BoughReadContext *context, BoughObject *const *objects, size_t count) {
    for (size_t i = 0; context->form && i < count; i++) {
        BoughFormObject *noted = bough_form_note(context->form, objects[i]);
        if (!noted) return bough_fail_memory(context->error);
        if (noted->is_image) {
            noted->bytes = bough_array_retain(*bytes_of(objects[i]));
            continue;
        }
        noted->is_image = true;
        noted->is_linked = wants_file(objects[i]);
        context->form->links_images |=
            noted->is_linked && !objects[i]->type->runtime->layout.backing->text_suffix;
        if (*path_of(objects[i]) && !(noted->path = bough_copy_text(*path_of(objects[i]))))
            return bough_fail_memory(context->error);
    }
    return true;
}

bool bough_read_backings(BoughReadContext *context, BoughObject *const *objects, size_t count) {
    BoughDictionary first_with_path = {0};
    bool ok = note_images(context, objects, count);
    for (size_t i = 0; ok && i < count; i++) {
        BoughObject *object = objects[i];
        const BoughFileBacking *backing = object->type->runtime->layout.backing;
        const char *path = *path_of(object);
        if (!wants_file(object)) continue;
        BoughDictionaryEntry *entry = bough_dictionary_entry(&first_with_path, path, strlen(path));
        const BoughObject *first = entry ? entry->pointer : NULL;
        if (!entry) {
            ok = bough_fail_memory(context->error);
        } else if (first && first->type->runtime->layout.backing == backing) {
            *bytes_of(object) = bough_array_retain(*bytes_of(first));
        } else {
            entry->pointer = object;
            ok = read_backing(context, object);
        }
    }
    bough_free(first_with_path.entries);
    for (size_t i = 0; ok && i < count; i++) {
        const BoughFileBacking *backing = objects[i]->type->runtime->layout.backing;
        ok = !backing->share || backing->share(objects[i]) || bough_fail_memory(context->error);
    }
    return ok && note_images(context, objects, count);
}

// An image is saved as its file had it. One that is new is linked if its file's others are.
static char *choose_link(BoughWriteContext *context, const BoughObject *object) {
    const BoughFileForm *form = context->options->form;
    const BoughFormObject *noted = bough_form_find(form, bough_original_of(context, object));
    const BoughArray *bytes = *bytes_of(object);
    const char *path = *path_of(object);
    bool is_same = noted && noted->path && strcmp(noted->path, path) == 0 && noted->bytes == bytes;
    if (is_same && noted->is_linked) {
        char *link = bough_form_relocate(form, path, bough_write_place(context));
        if (!link) context->failed = !bough_fail_memory(context->error);
        return link;
    }
    if (!bytes) return NULL;
    const void *data = bough_array_data(bytes);
    if (context->options->link_images)
        return bough_write_link(context, path, data, bough_array_bytes(bytes));
    if (object->type->runtime->layout.backing->text_suffix &&
        strcmp(context->suffix, "bough") != 0) {
        char *link = bough_find_link(context, path, data, bough_array_bytes(bytes));
        if (!link)
            bough_write_warn(context,
                             "'%s' is embedded, as no such file has its text; delete its `file` to "
                             "read that again",
                             path);
        return link;
    }
    bool stays_text = form && form->node_count && strcmp(context->suffix, "bough") != 0;
    if (is_same || !form || !(form->links_images || stays_text)) return NULL;
    char *link = bough_find_link(context, path, data, bough_array_bytes(bytes));
    if (!link && noted && noted->is_linked)
        bough_write_warn(context, "'%s' is embedded, as it has been edited", path);
    return link;
}

BoughObject *bough_saved_view(BoughWriteContext *context, BoughObject *object) {
    const BoughFileBacking *backing = object->type->runtime->layout.backing;
    if (!backing || !*path_of(object) || backing->is_filled(object)) return object;
    char *link = choose_link(context, object);
    if (!link) return context->failed ? NULL : object;
    BoughObject *view = bough_allocate(1, object->type->size);
    if (!view) {
        bough_free(link);
        bough_fail_memory(context->error);
        return NULL;
    }
    memcpy(view, object, object->type->size);
    *path_of(view) = link;
    *bytes_of(view) = NULL;
    return view;
}

void bough_free_saved_view(BoughObject *view, const BoughObject *object) {
    if (!view || view == object) return;
    bough_free(*path_of(view));
    bough_free(view);
}
