// A program of release 1.0.0 and its files, once Bough has built-ins with the same names.
#include "later.h"
#include "program.h"

#define GOLDEN SOURCE_DIR "/tests/names/golden/program"

static const char *const golden[] = {GOLDEN ".bough", GOLDEN ".yaml"};

static void as_program(void) {
    register_later_types();
    must(register_program(&error));
}

static void assert_group_untouched(const void *group) {
    const LaterGroup *later = group;
    cr_assert(!later->dim && later->floor == 9 && later->level == 0 && later->glow == 0);
}

static void assert_is_programs_scene(BoughScene *scene) {
    Hall *hall = bough_cast(Hall, scene->root);
    cr_assert(hall && hall->dim && !strcmp(hall->floor, "oak") && hall->storey == 2);
    cr_assert(bough_type_of(hall->gizmo) == &Gizmo_type && hall->gizmo->power == -7);
    Gadget *first = bough_cast(Gadget, bough_node_find(scene->root, "first"));
    Gadget *second = bough_cast(Gadget, bough_weak_get(first->twin));
    cr_assert(first->power == 5 && second->power == 1);
    cr_assert_eq(bough_cast(Entity, bough_node_find(scene->root, "entity"))->voice->volume, 0.5);
    cr_assert_eq(bough_type_of(bough_node_find(scene->root, "engine")), &Engine_type);
    cr_assert_eq(bough_type_of(bough_node_find(scene->root, "instance")), &Instance_type);
    cr_assert(bough_update(scene->root, 1) && hall->glow == 4);
    assert_group_untouched(hall);
}

static void assert_names_are_the_programs(void) {
    cr_assert(bough_type_find("Gadget") == &Gadget_type && bough_type_find("Hall") == &Hall_type);
    cr_assert_eq(bough_type_find("Motor"), &Engine_type);
    cr_assert_eq(bough_type_find("app:Gadget"), &Gadget_type);
    cr_assert_eq(bough_type_find("bough:Gadget"), &BoughGadget_type);
    cr_assert(!bough_type_find("bough:Engine") && !bough_type_find("app:Node"));
    cr_assert_str_eq(bough_type_name(&Gadget_type), "Gadget");
    cr_assert_str_eq(bough_type_name(&BoughGadget_type), "bough:Gadget");
    for (size_t i = 0; i < bough_type_count(); i++) {
        const char *name = bough_type_name(bough_type_at(i));
        cr_assert_eq(bough_type_find(name), bough_type_at(i), "%s", name);
        cr_assert(!i || strcmp(bough_type_name(bough_type_at(i - 1)), name) < 0, "%s", name);
    }
}

Test(old_program, keeps_its_names_when_it_registers_last, .init = as_program) {
    assert_names_are_the_programs();
}

Test(old_program, keeps_its_names_when_it_registers_first) {
    must(register_program(&error));
    register_later_types();
    assert_names_are_the_programs();
}

Test(old_program, makes_the_scene_and_the_text_that_it_did) {
    must(register_program(&error));
    must(bough_type_register(&BoughGadget_type, &error));
    BoughScene *scene;
    must(scene = until_end(program_scene(&error)));
    cr_assert_str_eq(as_text(scene), file_contents(golden[1], NULL));
    assert_is_programs_scene(scene);
}

Test(old_program, opens_its_files_and_saves_them_again, .init = as_program) {
    for (size_t i = 0; i < 4; i++) {
        BoughScene *scene = opened(golden[i / 2]);
        cr_assert_str_eq(warnings, "");
        assert_is_programs_scene(reopened(scene, forms[i % 2]));
        assert_is_programs_scene(scene);
    }
}

Test(old_program, opens_text_that_declares_nothing, .init = as_program) {
    Hall *hall = opened_text("bough: 1\ntype: Hall\ndim: true\nfloor: oak\nlevel: 2\n"
                             "children: [{type: 'bough:Gadget'}, {type: Gadget}, {type: Motor}]\n");
    cr_assert(hall->dim && !strcmp(hall->floor, "oak") && hall->storey == 2);
    assert_group_untouched(hall);
    const BoughType *wanted[] = {&BoughGadget_type, &Gadget_type, &Engine_type};
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(bough_type_of(bough_node_child((BoughNode *)hall, i)), wanted[i]);
}

Test(old_program, may_have_a_struct_with_boughs_prefix) {
    static BoughType own = {"BoughGadget", &BoughNode_type, .size = sizeof(BoughNode)};
    must(bough_type_register(&own, &error));
    register_later_types();
    void *object = opened_text("bough: 1\ntype: Gadget\n");
    cr_assert_eq(bough_type_of(reopened(object, "bough")), &own);
    assert_contains(as_text(object), "types:\n  Gadget:\n    parent: Node\n");
    must_fail(bough_type_register(&Gadget_type, &error), "already a type named Gadget");
}

Test(old_program, can_use_the_built_ins_beside_its_own, .init = as_program) {
    BoughScene *first = opened(golden[0]);
    void *gadget = bough_node_new_child(first->root, &BoughGadget_type, "built in", NULL);
    must(bough_set_number(gadget, "power", 6, &error));
    must(bough_set_number(first->root, "bough:floor", 4, &error));
    BoughKeyframeOptions keys = {"bough:glow", .count = 2, .width = 1, .times = (float[]){0, 2},
                                 .values = (float[]){0, 2}};
    must(bough_animate(first->root, &keys, &error));
    for (size_t i = 0; i < 2; i++) {
        BoughScene *scene = reopened(first, forms[i]);
        cr_assert_eq(bough_compare(first, scene, NULL, NULL), 0);
        cr_assert_eq(bough_cast(BoughGadget, bough_node_find(scene->root, "built in"))->power, 6);
        cr_assert_eq(bough_cast(Gadget, bough_node_find(scene->root, "first"))->power, 5);
        const LaterGroup *group = (LaterGroup *)scene->root;
        const Hall *hall = (Hall *)scene->root;
        cr_assert(bough_update(scene->root, 1) && group->glow == 1 && hall->glow == 4);
        cr_assert(group->floor == 4 && !strcmp(hall->floor, "oak"));
    }
}

Test(old_program, does_not_take_a_saved_built_in_for_its_own) {
    register_later_types();
    void *group = opened_text("bough: 1\ntype: RoomGroup\ndim: true\nchildren: [{type: Gadget}]\n");
    cr_assert_str_eq(as_text(group), "bough: 1\ntypes:\n  bough:Gadget: {}\ntype: RoomGroup\n"
                                     "dim: true\nchildren:\n- type: Gadget\n");
    must(register_program(&error));
    for (size_t i = 0; i < 2; i++) {
        LaterGroup *again = reopened(group, forms[i]);
        cr_assert(again->dim &&
                  bough_is(bough_node_child((BoughNode *)again, 0), &BoughGadget_type));
    }
}

Test(tool, carries_the_files_whole_within_and_between_the_forms, .init = register_later_types) {
    for (size_t i = 0; i < 4; i++) {
        BoughScene *scene = reopened(opened(golden[i / 2]), forms[i % 2]);
        assert_contains(warnings, "the type 'Gadget' is not known here");
        cr_assert_str_eq(as_text(scene), file_contents(golden[1], NULL));
        cr_assert(!bough_is(bough_node_find(scene->root, "first"), &BoughGadget_type));
        cr_assert(bough_update(scene->root, 1) && bough_get_number(scene->root, "glow") == 4);
        assert_group_untouched(scene->root);
    }
}

Test(tool, keeps_a_field_that_a_file_adds_to_a_built_in_type) {
    void *first = opened_text("bough: 1\ntypes: {RoomGroup: {fields: {dim: bool, floor: text}}}\n"
                              "type: RoomGroup\ndim: true\nfloor: oak\nbough:floor: 4\n");
    assert_contains(warnings, "the field 'dim' of RoomGroup is not known here");
    for (size_t i = 0; i < 2; i++) {
        LaterGroup *group = reopened(first, forms[i]);
        cr_assert(!group->dim && bough_get_number(group, "dim") == 1);
        cr_assert(group->floor == 4 && !strcmp(bough_get_text(group, "floor"), "oak"));
    }
}

Test(tool, carries_the_built_ins_of_a_release_after_its_own) {
    void *first = opened_text("bough: 1\n"
                              "types:\n"
                              "  bough:Kite: {parent: Node, fields: {span: int}}\n"
                              "  Node: {fields: {'bough:windy': bool}}\n"
                              "type: Node\nwindy: true\nchildren: [{type: Kite, span: 2}]\n");
    for (size_t i = 0; i < 2; i++) {
        void *again = reopened(first, forms[i]), *kite = bough_node_child(again, 0);
        cr_assert(bough_get_number(again, "bough:windy") == 1 &&
                  bough_get_number(kite, "span") == 2);
        cr_assert_str_eq(bough_type_name(bough_type_of(kite)), "bough:Kite");
    }
}

Test(tool, tells_a_files_type_from_the_built_in, .init = register_later_types) {
    void *unknown = opened_text("bough: 1\ntypes: {Gadget: {parent: Node}}\ntype: Gadget\n");
    cr_assert_eq(bough_compare(unknown, until_end(bough_new(BoughGadget)), NULL, NULL), 1);
    const char *text = "bough: 1\ntypes: {Gadget: {fields: {x: int}}}\ntype: Gadget\n";
    must_fail(bough_load_memory(text, strlen(text), NULL, &error), "call it 'bough:Gadget'");
}

Test(tool, refuses_to_merge_a_files_sound_with_the_built_in, .init = register_later_types) {
    BoughScene *scene = opened(golden[0]);
    must(bough_set_link(scene->root, "gizmo", opened_text("bough: 1\ntype: Sound\n"), &error));
    must_fail(bough_save_memory(scene, NULL, NULL, &error), "the meaning of the type Sound");
}

Test(tool, bough_convert_gives_the_program_its_scene_back, .init = as_program) {
    for (size_t i = 0; i < 4; i++) {
        const char *out = i % 2 ? "out.yaml" : "out.bough";
        CommandResult result =
            run_command("bough convert %s %s && bough diff %s %s && bough convert %s text.yaml && "
                        "cmp text.yaml %s",
                        golden[i / 2], out, golden[i / 2], out, out, golden[1]);
        cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
        assert_is_programs_scene(opened(scratch_path(out)));
    }
}
