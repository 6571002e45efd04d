// Making and filling the scene's objects.
#include "import_internal.h"

#include "../../../controllers/channel_internal.h"
#include "../../../object/access.h"
#include "../../../object/user_data.h"

#include <float.h>

float fbx_float(double number) {
    return isnan(number) ? 0 : (float)fmin(fmax(number, -FLT_MAX), FLT_MAX);
}

void *fbx_new(FbxImport *import, const BoughType *type, const char *name) {
    FbxDocument *document = import->document;
    if (document->failed || !fbx_check(document, bough_read_charge_objects(document->context, 1)))
        return NULL;
    void *object = bough_object_new(type, import->error);
    if (!fbx_check(document, object) || !FBX_PUSH(document, import->made, object)) {
        bough_release(object);
        return NULL;
    }
    if (name && *name) fbx_set_text(import, object, "name", name);
    return document->failed ? NULL : object;
}

void fbx_append(FbxImport *import, void *object, const char *field, void *target) {
    if (fbx_charge(import->document, 1, sizeof target))
        fbx_check(import->document, bough_list_append(object, field, target, import->error));
}

void fbx_set_link(FbxImport *import, void *object, const char *field, void *target) {
    if (!import->document->failed)
        fbx_check(import->document, bough_set_link(object, field, target, import->error));
}

void fbx_set_text(FbxImport *import, void *object, const char *field, const char *text) {
    if (fbx_charge(import->document, strlen(text), 1))
        fbx_check(import->document, bough_set_text(object, field, text, import->error));
}

void fbx_set_number(FbxImport *import, void *object, const char *field, double number) {
    if (!import->document->failed)
        fbx_check(import->document, bough_set_number(object, field, number, import->error));
}

void *fbx_new_array(FbxImport *import, void *object, const char *field, size_t rows, size_t width) {
    FbxDocument *document = import->document;
    if (!rows || !fbx_charge(document, rows, width * sizeof(float)) ||
        !fbx_check(document, bough_set_array(object, field, NULL, rows, width, import->error)))
        return NULL;
    void *items = bough_edit_array(object, field, import->error);
    fbx_check(document, items);
    return items;
}

void fbx_bind(FbxImport *import, FbxBinding binding) {
    FbxDocument *document = import->document;
    BoughFieldChannel channel;
    if (document->failed || !FBX_PUSH(document, import->bindings, binding) ||
        !fbx_check(document, bough_channel_bind(&channel, bough_type_of(binding.target),
                                                binding.field, import->error)))
        return;
    double rest[4] = {0};
    float wanted[4] = {0}, present[4] = {0};
    fbx_evaluate_at_rest(import, &binding, rest);
    bough_channel_read(channel, binding.target, present, binding.width);
    bool differs = false;
    for (size_t i = 0; i < binding.width; i++) {
        wanted[i] = fbx_float(rest[i]) + 0.0F; // which makes -0 plain
        differs |= wanted[i] != present[i];
    }
    if (!differs) return;
    // That call cannot say when it finds no memory for a node's rarer fields.
    if (binding.motion == FBX_SWITCH)
        fbx_set_number(import, binding.target, binding.field, wanted[0]);
    else
        bough_channel_write(channel, binding.target, wanted, binding.width);
}

static void add_entry(FbxImport *import, void *target, const FbxProperty *property) {
    const FbxRecord *record = property->record;
    size_t count = 0;
    // A number's limits may follow it, and an enumeration's words.
    while (count < 4 && !isnan(fbx_number(record, property->first + count, NAN))) count++;
    const char *type = fbx_text(record, 1), *text = fbx_text(record, property->first);
    if (count && !strstr(type, "Vector") && !strstr(type, "Color")) count = 1;
    if (!count && !*text) return;
    BoughUserData *entry = fbx_new(import, BOUGH_TYPE(BoughUserData), property->name);
    double *numbers = fbx_new_array(import, entry, "numbers", count, 1);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = fbx_number(record, property->first + i, 0);
    if (*text) fbx_set_text(import, entry, "text", text);
    fbx_append(import, target, "user_data", entry);
}

void fbx_add_user_data(FbxImport *import, void *target, const FbxObject *object) {
    if (!fbx_work(import->document, object->properties.count)) return;
    for (size_t i = 0; i < object->properties.count; i++) {
        const FbxProperty *property = &object->properties.items[i];
        const char *flags = fbx_text(property->record, property->first - 1);
        // Exporters mark their own notes as the user's.
        if (strchr(flags, 'U') && !strchr(flags, 'H') &&
            !fbx_is_among(property->name, FBX_LIST("currentUVSet", "lockInfluenceWeights")))
            add_entry(import, target, property);
    }
}
