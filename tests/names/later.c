#include "later.h"

#include "../../object/containers/vector_internal.h"
#include "object/names_internal.h"

#include <stdio.h>
#include <stdlib.h>

// Before the library's own initialisers, which read the record.
__attribute__((constructor(101))) static void grow_room_group(void) {
    static BoughField fields[32] = {
        BOUGH_ADDED_FIELD(LaterGroup, dim, BOOL, .help = ""),
        BOUGH_ADDED_FIELD(LaterGroup, floor, UINT, .initial = {9}),
        BOUGH_ADDED_FIELD(LaterGroup, level, UINT, .formerly = "bough:storey"),
        BOUGH_ADDED_FIELD(LaterGroup, glow, FLOAT, .help = "")};
    BoughType *type = &BoughRoomGroup_type;
    for (size_t i = 0; i < type->field_count; i++) fields[4 + i] = type->fields[i];
    type->fields = fields;
    type->field_count += 4;
    type->size = sizeof(LaterGroup);
}

BoughType BoughGadget_type = {"BoughGadget", &BoughNode_type, sizeof(BoughGadget),
                              .flags = BOUGH_TYPE_ADDED,
                              BOUGH_FIELDS(BOUGH_FIELD(BoughGadget, power, .initial = {3}))};

typedef struct EncodedSound {
    BoughObject base;
    BoughArray *encoded;
} EncodedSound;

static BoughType others[] = {
    {"BoughGizmo", &BoughNode_type, sizeof(BoughNode), .flags = BOUGH_TYPE_ADDED},
    {"BoughMotor", &BoughNode_type, sizeof(BoughNode), .flags = BOUGH_TYPE_ADDED,
     .formerly = "bough:Hall"},
    {"BoughSound", &BoughObject_type, sizeof(EncodedSound),
     BOUGH_FIELDS(BOUGH_ARRAY_FIELD(EncodedSound, encoded, BYTE, 1, .help = ""))}};

void register_later_types(void) {
    must(bough_type_register(&BoughGadget_type, &error));
    for (size_t i = 0; i < BOUGH_COUNT_OF(others); i++)
        must(bough_type_register(&others[i], &error));
}

const char *const forms[2] = {"bough", "yaml"};
char warnings[4096];

void *until_end(void *object) {
    static BOUGH_VECTOR(void *) reachable;
    cr_assert(BOUGH_PUSH(reachable, object));
    return object;
}

static void note_warning(void *context, const char *message) {
    char *end = strchr(context, '\0');
    snprintf(end, (size_t)(warnings + sizeof warnings - end), "%s\n", message);
}

void *opened(const char *path) {
    void *object;
    warnings[0] = '\0';
    must(object = bough_load(path, &(BoughLoadOptions){.warn = note_warning, .context = warnings},
                             &error));
    return until_end(object);
}

void *opened_text(const char *text) {
    return opened(scratch_text("written.yaml", text));
}

void *reopened(void *object, const char *form) {
    must(bough_save(object, scratch_path("saved"), &(BoughSaveOptions){.format = form}, &error));
    return opened(scratch_path("saved"));
}

const char *as_text(void *object) {
    must(bough_save(object, scratch_path("shown.yaml"), NULL, &error));
    return file_contents(scratch_path("shown.yaml"), NULL);
}
