// Built against release 1.0.0 with -DWRITE_GOLDEN, this wrote the files in golden/.
#include "program.h"

#define RECORD(Name, Struct, Parent, ...)                                                          \
    BoughType Name##_type = {                                                                      \
        .name = #Name, .parent = &Parent##_type, .size = sizeof(Struct), __VA_ARGS__}

RECORD(Gadget, Gadget, BoughNode,
       BOUGH_FIELDS(BOUGH_FIELD(Gadget, power, .initial = {1}),
                    BOUGH_LINK_FIELD(Gadget, twin, WEAK, Gadget, .help = "")));
RECORD(Gizmo, Gizmo, BoughObject, BOUGH_FIELDS(BOUGH_FIELD(Gizmo, power, .help = "")));
RECORD(Hall, Hall, BoughRoomGroup,
       BOUGH_FIELDS(BOUGH_FIELD(Hall, dim, .help = ""), BOUGH_FIELD(Hall, floor, .help = ""),
                    BOUGH_FIELD(Hall, glow, .help = ""),
                    BOUGH_FIELD(Hall, storey, .formerly = "level"),
                    BOUGH_LINK_FIELD(Hall, gizmo, LINK, Gizmo, .help = "")));
RECORD(Sound, Sound, BoughObject, BOUGH_FIELDS(BOUGH_FIELD(Sound, volume, .help = "")));
RECORD(Entity, Entity, BoughNode,
       BOUGH_FIELDS(BOUGH_LINK_FIELD(Entity, voice, LINK, Sound, .help = "")));
RECORD(Engine, BoughNode, BoughNode, .formerly = "Motor");
RECORD(Instance, BoughNode, BoughNode, .version = 3);

bool register_program(BoughError *error) {
    BoughType *types[] = {&Gadget_type, &Gizmo_type,  &Hall_type,    &Sound_type,
                          &Entity_type, &Engine_type, &Instance_type};
    for (size_t i = 0; i < BOUGH_COUNT_OF(types); i++)
        if (!bough_type_register(types[i], error)) return false;
    return true;
}

// Makes an object with a name and links to it from `field` of `owner`.
static void *add(void *owner, const char *field, const char *type, const char *name,
                 BoughError *error) {
    void *object = bough_object_new_named(type, error);
    bool ok = object && bough_set_name(object, name) &&
              (bough_list_append(owner, field, object, NULL) ||
               bough_set_link(owner, field, object, error));
    bough_release(object);
    return ok ? object : NULL;
}

static bool furnish(void *hall, BoughError *error) {
    void *first = add(hall, "children", "Gadget", "first", error);
    void *second = add(hall, "children", "Gadget", "second", error);
    void *gizmo = add(hall, "gizmo", "Gizmo", "gizmo", error);
    void *entity = add(hall, "children", "Entity", "entity", error);
    void *voice = entity ? add(entity, "voice", "Sound", "voice", error) : NULL;
    BoughKeyframeOptions keys = {"glow", .count = 2, .width = 1, .times = (float[]){0, 2},
                                 .values = (float[]){0, 8}};
    return first && second && gizmo && voice && add(hall, "children", "Motor", "engine", error) &&
           add(hall, "children", "Instance", "instance", error) &&
           bough_set_number(first, "power", 5, error) &&
           bough_set_link(first, "twin", second, error) &&
           bough_set_number(gizmo, "power", -7, error) &&
           bough_set_number(voice, "volume", 0.5, error) &&
           bough_set_number(hall, "dim", 1, error) && bough_set_text(hall, "floor", "oak", error) &&
           bough_set_number(hall, "level", 2, error) && bough_animate(hall, &keys, error);
}

BoughScene *program_scene(BoughError *error) {
    BoughScene *scene = bough_object_new_named("Scene", error);
    void *hall = scene ? add(scene, "root", "Hall", "hall", error) : NULL;
    if (hall && furnish(hall, error)) return scene;
    bough_release(scene);
    return NULL;
}

#ifdef WRITE_GOLDEN
int main(void) {
    BoughScene *scene = register_program(NULL) ? program_scene(NULL) : NULL;
    return !(scene && bough_save(scene, "golden/program.bough", NULL, NULL) &&
             bough_save(scene, "golden/program.yaml", NULL, NULL));
}
#endif
