// A program's types and fields that have names which release 1.0.0 used.
#include "later.h"

typedef struct Room {
    BoughNode base;
    float mass;
    int32_t lights;
    BoughList controllers;
    BoughWeak *next;
} Room;

BOUGH_DEFINE_TYPE(Room, BoughNode,
                  BOUGH_FIELDS(BOUGH_FIELD(Room, mass, .help = ""),
                               BOUGH_FIELD(Room, lights, .help = ""),
                               BOUGH_LINK_FIELD(Room, controllers, LIST, BoughObject, .help = ""),
                               BOUGH_LINK_FIELD(Room, next, WEAK, Room, .help = "")));

static const char both[] = "bough: 1\n"
                           "type: Room\n"
                           "size: [1, 2, 3]\n"
                           "children:\n"
                           "- {type: Light, id: sun}\n"
                           "- type: app:Room\n"
                           "  id: own\n"
                           "  mass: 2\n"
                           "  next: {ref: own}\n"
                           "  lights: [{ref: sun}]\n"
                           "  app:lights: 7\n";

static void assert_has_both(BoughNode *top) {
    assert_vec3(bough_cast(BoughRoom, top)->size, 1, 2, 3);
    Room *own = bough_cast(Room, bough_node_child(top, 1));
    cr_assert(own && own->mass == 2 && own->lights == 7 && bough_weak_get(own->next) == own);
    cr_assert_eq(bough_list_at(own, "lights", 0), bough_node_child(top, 0));
}

Test(released_names, stay_boughs_and_the_programs_take_a_prefix) {
    must(bough_check_types(&error));
    cr_assert(bough_type_find("Room") == &BoughRoom_type &&
              bough_type_find("bough:Room") == &BoughRoom_type);
    cr_assert_str_eq(bough_type_name(&Room_type), "app:Room");
    Room *room = until_end(bough_object_new_named("app:Room", NULL));
    must(bough_set_number(room, "app:lights", 3, &error));
    must(bough_set_number(room, "app:mass", 4, &error));
    cr_assert(room->lights == 3 && room->mass == 4);
    cr_assert_eq(bough_type_field(&Room_type, "bough:lights", NULL),
                 bough_type_field(&BoughNode_type, "lights", NULL));
    cr_assert(!bough_type_field(&Room_type, "bough:mass", NULL));
    must_fail(bough_set_number(opened_text(both), "mass", 1, &error), "the type 'app:Room'?");
}

Test(released_names, the_librarys_calls_by_name_never_reach_the_programs_field) {
    Room *room = until_end(bough_new(Room));
    cr_assert(bough_new_controller(room, BOUGH_TYPE(BoughSpinController), NULL));
    cr_assert(bough_list_count(room, "controllers") == 1 && !room->controllers.word);
}

Test(released_names, a_graph_with_both_is_saved_and_converted_in_both_forms) {
    void *first = opened_text(both);
    assert_has_both(first);
    for (size_t i = 0; i < 4; i++) {
        assert_has_both(reopened(first, forms[i / 2]));
        cr_assert_str_eq(warnings, "");
        const char *out = i % 2 ? "out.yaml" : "out.bough";
        CommandResult result = run_command("bough convert saved %s", out);
        cr_assert_eq(result.status, 0, "%s", result.err);
        BoughScene *scene = bough_cast(BoughScene, opened(scratch_path(out)));
        assert_has_both(scene ? scene->root : opened(scratch_path(out)));
    }
}

Test(released_names, a_field_that_the_programs_type_declares_is_its_own) {
    Room *room = opened_text("bough: 1\ntypes: {'app:Room': {parent: Object, fields: {lights: "
                             "int}}}\ntype: app:Room\nlights: 7\n");
    cr_assert_eq(room->lights, 7);
}

Test(released_names, are_still_refused_twice_in_one_program) {
    static BoughType twin = {"Room", &BoughNode_type, .size = sizeof(BoughNode)};
    must_fail(bough_type_register(&twin, &error), "already a type named Room");
    static const BoughField fields[] = {{.name = "lights", .kind = BOUGH_KIND_INT}};
    static BoughType cellar = {"Cellar", &Room_type, sizeof(Room), .fields = fields,
                               .field_count = 1};
    must_fail(bough_type_register(&cellar, &error), "lights' of type Cellar is declared twice");
    cr_assert_eq(cellar.fields, fields);
}
