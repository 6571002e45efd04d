// Saving a graph that has instances: packed or whole, and with paths from the file's folder.
#include "instance_internal.h"

#include "../../form_internal.h"

// An instance whose `source` is swapped for the length of the writing.
typedef struct Swapped {
    BoughInstance *instance;
    char *source;
} Swapped;

typedef BOUGH_VECTOR(Swapped) Swaps;

static bool make_relative(Swaps *swaps, BoughInstance *instance, const char *folder) {
    if (!instance->source || instance->absolute || !bough_path_is_absolute(instance->source))
        return true;
    char *relative = bough_path_between(folder, instance->source);
    if (!relative || !BOUGH_PUSH(*swaps, (Swapped){instance, instance->source})) {
        bough_free(relative);
        return false;
    }
    instance->source = relative;
    return true;
}

static bool write_from(BoughWriteContext *context, const BoughFormat *format, BoughObject *top,
                       const char *file) {
    char *folder = bough_path_beside(file, ".");
    BoughReach all = {0};
    Swaps swaps = {0};
    bool ok = folder && bough_reach(&all, top, NULL, NULL);
    for (size_t i = 0; ok && i < all.objects.count; i++)
        if (bough_is(all.objects.items[i], BOUGH_TYPE(BoughInstance)))
            ok = make_relative(&swaps, (BoughInstance *)all.objects.items[i], folder);
    bough_reach_free(&all);
    ok = ok ? format->write(context, top) : bough_fail_memory(context->error);
    for (size_t i = 0; i < swaps.count; i++) {
        bough_free(swaps.items[i].instance->source);
        swaps.items[i].instance->source = swaps.items[i].source;
    }
    bough_free(swaps.items);
    bough_free(folder);
    return ok;
}

static void warn(void *context, const char *path, const char *fault) {
    if (fault)
        bough_write_warn(context, "'%s' is embedded, as %s", path, fault);
    else
        bough_write_warn(context, "'%s' has changed since it was read, and is linked as it is now",
                         path);
}

static bool is_instance(const BoughObject *object, void *found) {
    *(bool *)found |= bough_is(object, BOUGH_TYPE(BoughInstance));
    return *(bool *)found;
}

bool bough_write_with_instances(BoughWriteContext *context, const BoughFormat *format,
                                BoughObject *top) {
    const char *file = bough_write_place(context);
    bool is_text = bough_format_is(format, "yaml"), is_binary = bough_format_is(format, "bough");
    bool found = false;
    BoughReach some = {0};
    bool ok = !file || !(is_text || is_binary) || !bough_instances_may_exist() ||
              bough_reach(&some, top, is_instance, &found);
    bough_reach_free(&some);
    if (!ok) return bough_fail_memory(context->error);
    if (!found) return format->write(context, top);
    BoughSourceSaving how = context->options->sources;
    if (how == BOUGH_SOURCES_USUAL ? is_binary : how == BOUGH_SOURCES_EMBEDDED)
        return write_from(context, format, top, file);
    BoughMap originals = {0};
    BoughPacking packing = {context->path ? context->path : "", warn, context,
                            context->options->form ? &originals : NULL};
    BoughObject *packed =
        bough_validate(top, context->error) ? bough_pack(top, &packing, context->error) : NULL;
    context->is_packed = true;
    context->originals = &originals;
    ok = packed && write_from(context, format, packed, file);
    context->originals = NULL;
    bough_free(originals.entries);
    bough_release(packed);
    return ok;
}
