#include "form_internal.h"

#include "../object/array_internal.h"

#include <string.h>

void bough_file_form_free(BoughFileForm *form) {
    if (!form) return;
    for (size_t i = 0; i < form->objects.count; i++) {
        bough_weak_release(form->objects.items[i].object);
        bough_free(form->objects.items[i].path);
        bough_array_release(form->objects.items[i].bytes);
    }
    for (size_t i = 0; i < form->includes.count; i++) {
        bough_free(form->includes.items[i].name);
        bough_release(form->includes.items[i].top);
        bough_release(form->includes.items[i].pristine);
    }
    bough_free(form->objects.items);
    bough_free(form->numbers.entries);
    bough_free(form->includes.items);
    bough_free((char *)form->options.encoding);
    bough_free(form->draft);
    bough_free(form->text);
    bough_free(form->path);
    bough_free(form);
}

// The weak reference tells an object from a later one at the same address.
const BoughFormObject *bough_form_find(const BoughFileForm *form, const BoughObject *object) {
    const BoughMapEntry *entry = form ? bough_map_find(&form->numbers, object) : NULL;
    const BoughFormObject *noted = entry ? &form->objects.items[entry->number - 1] : NULL;
    return noted && bough_weak_get(noted->object) == object ? noted : NULL;
}

BoughFormObject *bough_form_note(BoughFileForm *form, BoughObject *object) {
    const BoughFormObject *known = bough_form_find(form, object);
    if (known) return &form->objects.items[known - form->objects.items];
    BoughWeak *weak = BOUGH_RESERVE(form->objects, form->objects.count + 1) &&
                              bough_map_reserve(&form->numbers, form->numbers.count + 1)
                          ? bough_weak_new(object)
                          : NULL;
    if (!weak) return NULL;
    form->objects.items[form->objects.count++] = (BoughFormObject){.object = weak};
    bough_map_entry(&form->numbers, object)->number = form->objects.count;
    return &form->objects.items[form->objects.count - 1];
}

static bool keep_text(BoughFileForm *form, const BoughLoadOptions *options, const void *bytes,
                      size_t size) {
    form->options = (BoughLoadOptions){.format = "yaml",
                                       .limits = options->limits,
                                       .allow_outside_data = options->allow_outside_data,
                                       .isolate_assimp = options->isolate_assimp,
                                       .assimp_seconds = options->assimp_seconds};
    if (options->encoding && !(form->options.encoding = bough_copy_text(options->encoding)))
        return false;
    form->size = size;
    form->text = bough_allocate(size, 1);
    return form->text && memcpy(form->text, bytes, size);
}

bool bough_form_finish(BoughReadContext *context, BoughObject *top, const void *bytes,
                       size_t size) {
    BoughFileForm *form = context->form;
    const char *path = context->path;
    if (path && !(form->path = bough_path_beside(path, bough_path_name(path))))
        return bough_fail_memory(context->error);
    if (!form->node_count) return true;
    return (keep_text(form, context->options, bytes, size) || bough_fail_memory(context->error)) &&
           bough_draft_form(form, top, context->error);
}

char *bough_form_relocate(const BoughFileForm *form, const char *name, const char *to) {
    if (!form->path || !to || bough_path_is_absolute(name)) return bough_copy_text(name);
    char *file = bough_path_beside(form->path, name), *as_it_is = bough_path_beside(to, name);
    char *folder = bough_path_beside(to, "."), *result = NULL;
    if (file && as_it_is && folder)
        result = strcmp(file, as_it_is) ? bough_path_between(folder, file) : bough_copy_text(name);
    bough_free(file);
    bough_free(as_it_is);
    bough_free(folder);
    return result;
}
