// From a scene to the blocks of a NIF.
#include "../../../object/compare.h"
#include "edit_internal.h"
#include "origin_internal.h"

static bool refuse_edit(void *error, const BoughDifference *difference) {
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "the scene has been changed since it was read (%.300s: %.100s), and only an "
                      "unchanged one can be written as a NIF; save it as .bough or .glb",
                      difference->path, difference->field);
}

bool bough_nif_export(BoughWriteContext *context, BoughObject *object, NifFile *file) {
    *file = (NifFile){0};
    const NifOrigin *origin = bough_nif_origin(object);
    if (!origin)
        return bough_fail(context->error, BOUGH_ERROR_UNSUPPORTED,
                          "only a scene that was read from a NIF or KF file can be written as one");
    BoughCompareOptions how = {.report = refuse_edit, .context = context->error};
    return !bough_compare(origin->objects[0].pristine, object, &how, context->error) &&
           bough_nif_reopen(file, origin->bytes, origin->size, context->error);
}
