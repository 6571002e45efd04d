// Files from other versions of a program. A text file can declare any types, and its binary form
// can then be made to give them the names of this program's.
#include "fixtures.h"

#include <stdio.h>

typedef struct Lamp {
    BoughNode base;
    float lumens, height;
    uint32_t shade;
    BoughObject *bulb;
} Lamp;

// Version 1 had watts, and a list of bulbs. The height was `tallness`, and the type was Lantern.
static bool migrate_lamp(BoughObject *object, uint32_t version, const BoughObject *dropped,
                         BoughError *error) {
    if (version == 0) return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "it is too old");
    if (!dropped) return true;
    ((Lamp *)object)->lumens = 15 * (float)bough_get_number(dropped, "watts");
    return bough_set_link(object, "bulb", bough_list_at(dropped, "bulb", 0), error);
}

BOUGH_DEFINE_TYPE(Lamp, BoughNode, .formerly = "Lantern", .version = 2, .migrate = migrate_lamp,
                  BOUGH_FIELDS(BOUGH_FIELD(Lamp, lumens, .initial = {800}),
                               BOUGH_FIELD(Lamp, height, .formerly = "tallness", .max = 9),
                               BOUGH_CHOICE_FIELD(Lamp, shade,
                                                  BOUGH_CHOICES("none", "paper", "glass"),
                                                  .help = ""),
                               BOUGH_LINK_FIELD(Lamp, bulb, LINK, BoughObject, .help = "")));

// `text` calls the type Xantern. Gives the file that a program with such a Lantern would write.
static Bytes older_file(const char *text, const char *format) {
    Bytes file = saved_as(loaded_text(text), format);
    warnings[0] = '\0';
    if (strcmp(format, "bough") == 0) patch(file, "Xantern", "Lantern");
    for (char *at; (at = memmem(file.data, file.size, "Xantern", 7));) *at = 'L';
    return file;
}

static const char *const forms[] = {"bough", "yaml"};

Test(older_files, take_new_defaults_and_new_names_but_keep_their_own_defaults) {
    const char *text =
        "bough: 1\n"
        "types:\n"
        "  Xantern:\n"
        "    parent: Node\n"
        "    version: 2\n"
        "    fields:\n"
        "      shade: {kind: choice, choices: [glass, silk, none]}\n"
        "      tallness: {kind: float, default: 3}\n"
        "root: {type: Xantern, children: [{type: Xantern, tallness: 0, shade: none}]}\n";
    for (size_t i = 0; i < 2; i++) {
        Lamp *top = (Lamp *)((BoughScene *)loaded(older_file(text, forms[i])))->root;
        Lamp *child = (Lamp *)bough_node_child(&top->base, 0);
        cr_assert(bough_is_exactly(top, BOUGH_TYPE(Lamp)) && top->lumens == 800);
        cr_assert(top->height == 3 && top->shade == 2 && child->height == 0 && child->shade == 0);
        cr_assert_str_eq(warnings, "");
    }
}

Test(older_files, migrate_with_the_fields_that_were_dropped) {
    const char *text =
        "bough: 1\n"
        "types:\n"
        "  Xantern: {parent: Node, version: 1, fields: {watts: uint, bulb: list, wire: weak}}\n"
        "root:\n"
        "  type: Xantern\n"
        "  watts: 60\n"
        "  wire: {ref: spare}\n"
        "  bulb: [{type: Node, name: first}, {type: Node, id: spare}]\n";
    for (size_t i = 0; i < 2; i++) {
        Bytes file = older_file(text, forms[i]);
        size_t before = bough_live_objects();
        Lamp *lamp = (Lamp *)((BoughScene *)loaded(file))->root;
        cr_assert(lamp->lumens == 900 && !strcmp(bough_name(lamp->bulb), "first"));
        cr_assert_eq(bough_live_objects() - before, 3);
        cr_assert_str_eq(warnings, "");
        cr_assert_eq(((Lamp *)loaded(saved_as(lamp, forms[i])))->lumens, 900);
    }
    assert_refused("bough: 1\ntypes: {Lamp: {version: 0}}\nroot: {type: Lamp}\n",
                   "Lamp: it is too old");
    Lamp *by_hand = loaded_text("bough: 1\ntype: Lantern\ntallness: 2\n");
    cr_assert_eq(by_hand->height, 2);
}

Test(older_files, may_use_the_old_and_the_new_name_of_a_type_at_once) {
    Lamp *lamp = loaded_text(
        "bough: 1\n"
        "types: {Lantern: {parent: Lamp, version: 1, fields: {watts: uint}}, Lamp: {}}\n"
        "type: Lantern\nwatts: 2\n");
    cr_assert_eq(lamp->lumens, 30);
}

Test(older_files, are_refused_where_they_would_be_misread) {
    static const char *const cases[][3] = {
        {"height: vec3", "", "height is vec3 in the file, but float in this program"},
        {"height: float, tallness: float", "", "'height' is declared twice"},
        {"height: {kind: float, default: 10}", "", "must be from 0 to 9"},
    };
    for (size_t i = 0; i < 2 * BOUGH_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "bough: 1\ntypes: {Xantern: {parent: Node, version: 2, fields: {%s}}}\nroot: "
                 "{type: Xantern, %s}",
                 cases[i / 2][0], cases[i / 2][1]);
        Bytes file = older_file(text, forms[i % 2]);
        must_fail(bough_load_memory(file.data, file.size, NULL, &error), cases[i / 2][2]);
    }
}

static const char newer[] =
    "bough: 1\n"
    "types:\n"
    "  Barrel: {parent: Crate, fields: {hoops: {kind: array, element: uint}}}\n"
    "  Crate:\n"
    "    parent: Mesh\n"
    "    version: 7\n"
    "    fields:\n"
    "      mass: {kind: float, default: 5}\n"
    "      lid: {kind: link, target: Hinge}\n"
    "      stack: {kind: weak_list, target: Crate}\n"
    "  Hinge: {parent: Object, fields: {side: {kind: choice, choices: [left, right]}, axle: "
    "link}}\n"
    "  Node: {version: 3, fields: {layer: {kind: uint, default: 1}}}\n"
    "root:\n"
    "  type: Node\n"
    "  layer: 4\n"
    "  children:\n"
    "  - type: Barrel\n"
    "    id: barrel\n"
    "    name: barrel\n"
    "    translation: [1, 2, 3]\n"
    "    hoops: [[1, 2], [3, 4]]\n"
    "    geometry: {type: Box, id: box}\n"
    "    lid: {type: Hinge, side: right, axle: {ref: box}}\n"
    "    stack: [{ref: barrel}]\n"
    "    controllers: [{type: KeyframeController, field: mass, times: [0, 2], values: [0, 8]}]\n";

Test(newer_files, unknown_types_act_as_their_nearest_known_ancestors) {
    BoughScene *scene = loaded_text(newer);
    assert_contains(warnings, "the type 'Barrel' is not known here, so it acts as Mesh");
    assert_contains(warnings, "the type 'Hinge' is not known here, so it acts as Object");
    assert_contains(warnings, "the field 'layer' of Node is not known here");
    assert_contains(warnings, "Node has version 3, newer than this program's 0");
    BoughNode *barrel = bough_node_find(scene->root, "barrel");
    cr_assert(bough_is(barrel, BOUGH_TYPE(BoughMesh)) &&
              !bough_is_exactly(barrel, BOUGH_TYPE(BoughMesh)));
    cr_assert(bough_is_exactly(scene->root, BOUGH_TYPE(BoughNode)));
    cr_assert(bough_get_number(barrel, "mass") == 5 && bough_update(scene->root, 1));
    cr_assert_eq(bough_get_number(barrel, "mass"), 4);
    assert_vec3(bough_node_bound(scene->root).center, 1, 2, 3);
}

Test(newer_files, what_is_unknown_survives_load_edit_clone_and_save) {
    Bytes original = saved_as(loaded_text(newer), "bough");
    for (size_t i = 0; i < 2; i++) {
        BoughScene *first = loaded(original);
        assert_same_bytes(saved_as(loaded(saved_as(first, forms[i])), "bough"), original);

        BoughScene *scene = until_end(bough_clone(first, NULL, NULL));
        cr_assert(bough_node_new_child(scene->root, BOUGH_TYPE(BoughNode), "new", NULL));
        BoughScene *again = loaded(saved_as(scene, forms[i]));
        assert_same_graph(scene, again);
        assert_same_bytes(saved_as(again, "bough"), saved_as(scene, "bough"));
        BoughNode *barrel = bough_node_find(again->root, "barrel");
        void *lid = bough_get_link(barrel, "lid");
        cr_assert(bough_get_link(lid, "axle") == bough_get_link(barrel, "geometry"));
        cr_assert(bough_list_at(barrel, "stack", 0) == barrel &&
                  !strcmp(bough_get_text(lid, "side"), "right"));
        cr_assert_eq(bough_get_number(again->root, "layer"), 4);
        cr_assert_eq(bough_get_number(bough_node_find(again->root, "new"), "layer"), 1);
        bough_node_detach(bough_node_find(again->root, "new"));
        assert_same_bytes(saved_as(again, "bough"), original);
    }
}

Test(newer_files, an_unknown_choice_acts_as_the_default_and_is_kept_until_it_is_changed) {
    for (size_t i = 0; i < 2; i++) {
        BoughScene *first = loaded_text(
            "bough: 1\n"
            "types: {Lamp: {fields: {shade: {kind: choice, choices: [silk, glass, wool]}}},\n"
            "        Scene: {fields: {up: {kind: choice, choices: [y, z, x, w]}}}}\n"
            "up: w\n"
            "root: {type: Lamp, shade: wool, children: [{type: Lamp, shade: glass}, {type: Lamp, "
            "shade: silk}]}\n");
        assert_contains(warnings, "the choice 'w' of up is not known here, so it acts as 'y'");
        BoughScene *scene = loaded(saved_as(first, forms[i]));
        assert_same_bytes(saved_as(scene, "bough"), saved_as(first, "bough"));
        cr_assert(scene->up == BOUGH_UP_Y && ((Lamp *)scene->root)->shade == 0);
        must(bough_set_text(bough_node_child(scene->root, 1), "shade", "paper", &error));
        assert_contains((char *)saved_as(scene, "yaml").data,
                        "up: w\nroot:\n  type: Lamp\n  shade: wool\n  children:\n"
                        "  - type: Lamp\n    shade: glass\n  - type: Lamp\n    shade: paper\n");
    }
}

Test(newer_files, a_program_without_the_plugin_gives_back_the_same_bytes) {
    Bytes file = saved_as(until_end(random_graph(5, 2, true)), "bough");
    patch(file, "\10Specimen", "\10Xpecimen");
    void *foreign = loaded(file);
    cr_assert(!bough_is(foreign, BOUGH_TYPE(Specimen)));
    assert_same_bytes(saved_as(foreign, "bough"), file);
    assert_same_bytes(saved_as(loaded(saved_as(foreign, "yaml")), "bough"), file);
}

Test(newer_files, unknown_kinds_of_every_base_load_and_do_nothing) {
    for (size_t i = 0; i < bough_type_count(); i++) {
        const BoughType *base = bough_type_at(i);
        if (!(base->flags & BOUGH_TYPE_ABSTRACT)) continue;
        const char *field = bough_type_derives(base, BOUGH_TYPE(BoughController))
                                ? "controllers: [%s]"
                            : bough_type_derives(base, BOUGH_TYPE(BoughState))    ? "states: [%s]"
                            : bough_type_derives(base, BOUGH_TYPE(BoughGeometry)) ? "geometry: %s"
                            : bough_type_derives(base, BOUGH_TYPE(BoughNode))     ? "children: [%s]"
                                                                                  : "extra: %s";
        const char *slot = strstr(field, "%s");
        char text[256];
        snprintf(text, sizeof text,
                 "bough: 1\ntypes: {Novel: {parent: %s}, Mesh: {fields: {extra: link}}}\n"
                 "root: {type: Mesh, %.*s{type: Novel}%s}\n",
                 bough_type_name(base), (int)(slot - field), field, slot + 2);
        BoughScene *scene = loaded_text(text);
        cr_assert(bough_update(scene->root, 1));
        assert_same_graph(scene, loaded(saved_as(scene, "bough")));
    }
}

Test(newer_files, objects_from_two_of_them_can_be_saved_together) {
    Specimen *both = until_end(bough_new(Specimen));
    must(bough_list_append(
        both, "parts",
        loaded_text("bough: 1\ntypes: {A: {parent: Node, fields: {x: int}}}\ntype: A\nx: 1"),
        &error));
    must(bough_list_append(
        both, "parts",
        loaded_text("bough: 1\ntypes: {A: {parent: Node, fields: {y: int}}}\ntype: A\ny: 2"),
        &error));
    for (size_t i = 0; i < 2; i++) assert_same_graph(both, loaded(saved_as(both, forms[i])));
    must(bough_list_append(
        both, "parts",
        loaded_text("bough: 1\ntypes: {A: {parent: Node, fields: {y: text}}}\ntype: A"), &error));
    must_fail(bough_save_memory(both, NULL, NULL, &error),
              "disagree about the field y of the type A");
}

Test(newer_files, a_field_may_be_called_what_a_key_of_the_file_is) {
    void *top = loaded_text(
        "bough: 1\ntypes: {Box2: {parent: Object, fields: {objects: int, file: text}}}\n"
        "ref: a\nobjects: [{type: Box2, id: a, objects: 3, file: x}]\n");
    cr_assert_eq(bough_get_number(loaded(saved_as(top, "yaml")), "objects"), 3);
}

Test(declarations, are_checked) {
    static const char *const cases[][2] = {
        {"A: {parent: B}, B: {parent: A}", "its own ancestor"},
        {"A: {parent: Nod}", "did you mean 'Node'?"},
        {"A: {}", "A needs a parent"},
        {"A: {parent: Node}, A: {parent: Node}", "declared twice"},
        {"A: {parent: Node, fields: {x: flaot}}", "did you mean 'float'?"},
        {"A: {parent: Node, fields: {x: int, x: int}}", "'x' is repeated"},
        {"A: {parent: Node, fields: {x: choice}}", "needs its choices"},
        {"A: {parent: Node, fields: {x: {kind: choice, choices: [a, a]}}}", "'a' twice"},
        {"A: {parent: Node, fields: {id: int}}", "reserved name"},
        {"A: {parent: Node, fields: {\"\\e[2J\": int}}", "printable"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "bough: 1\ntypes: {%s}\nroot: {type: A}\n", cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
}
