#include "tests/support/support.h"

#include "object/field_internal.h"
#include "object/memory_internal.h"

#include <string.h>

typedef enum Mood {
    CALM,
    WILD
} Mood;

typedef struct Animal {
    BoughObject base;
    float mass;
    Mood mood;
    BoughVec3 home;
    BoughArray *path;
    struct Animal *mate;
    BoughList young;
    BoughWeak *rival;
} Animal;

typedef struct Fox {
    Animal base;
    int32_t tails;
} Fox;

static char destroyed[16];

static void note_destruction(BoughObject *object) {
    strncat(destroyed, bough_name(object), sizeof destroyed - 1 - strlen(destroyed));
}

BOUGH_DECLARE_TYPE(Animal);
// Before its parent, as static initialisers may run.
BOUGH_DEFINE_TYPE(Fox, Animal, .formerly = "Vixen",
                  BOUGH_FIELDS(BOUGH_FIELD(Fox, tails, .initial = {1})));
BOUGH_DEFINE_TYPE(Animal, BoughObject, .finalize = note_destruction,
                  BOUGH_FIELDS(BOUGH_FIELD(Animal, mass, .initial = {2}, .min = 0.1, .max = 9),
                               BOUGH_CHOICE_FIELD(Animal, mood, BOUGH_CHOICES("calm", "wild"),
                                                  .initial = {CALM}),
                               BOUGH_FIELD(Animal, home, .initial = {1, 2, 3}),
                               BOUGH_ARRAY_FIELD(Animal, path, FLOAT, 2, .help = ""),
                               BOUGH_LINK_FIELD(Animal, mate, LINK, Animal, .help = ""),
                               BOUGH_LINK_FIELD(Animal, young, LIST, Animal, .help = ""),
                               BOUGH_LINK_FIELD(Animal, rival, WEAK, Animal, .help = "")));

static Animal *young_of(Animal *parent, const char *name) {
    Animal *animal = bough_new(Animal);
    bough_set_name(animal, name);
    if (!parent) return animal;
    must(bough_list_append(parent, "young", animal, &error));
    bough_release(animal);
    return animal;
}

Test(types, factory_makes_user_types_with_their_defaults) {
    Fox *fox = bough_object_new_named("Fox", NULL);
    cr_assert(fox->tails == 1 && fox->base.mass == 2 && fox->base.home.z == 3);
    cr_assert(bough_is(fox, BOUGH_TYPE(Animal)) && bough_is(fox, BOUGH_TYPE(BoughObject)));
    cr_assert(bough_is_exactly(fox, BOUGH_TYPE(Fox)) && !bough_is_exactly(fox, BOUGH_TYPE(Animal)));
    cr_assert(bough_cast(Animal, fox) == &fox->base && !bough_cast(BoughUserData, fox));
    cr_assert_eq(bough_type_find("Vixen"), BOUGH_TYPE(Fox));
    must_fail(bough_object_new_named("Fxo", &error), "did you mean 'Fox'");
    must_fail(bough_object_new_named("Object", &error), "only a base");
    bough_release(fox);
}

Test(types, a_duplicate_name_is_an_error) {
    static BoughType twin = {.name = "Fox", .parent = &Animal_type, .size = sizeof(Fox)};
    must(bough_check_types(&error));
    must_fail(bough_type_register(&twin, &error), "already a type named Fox");
    bough_type_register(&twin, NULL);
    must_fail(bough_load(scratch_text("a.yaml", "{bough: 1, root: {type: Hen}}"), NULL, &error),
              "is faulty: there is already a type named Fox");
    must_fail(bough_check_types(&error), "already a type named Fox");
    cr_assert_eq(bough_type_find("Fox"), BOUGH_TYPE(Fox));
}

Test(types, a_field_may_not_hide_an_inherited_one) {
    static const BoughField fields[] = {{.name = "mass", .kind = BOUGH_KIND_INT}};
    static BoughType wolf = {"Wolf", &Animal_type, sizeof(Fox), .fields = fields, .field_count = 1};
    must_fail(bough_type_register(&wolf, &error), "'mass' of type Wolf is declared twice");
}

Test(fields, are_set_by_name_within_their_limits) {
    Animal *animal = young_of(NULL, "rex");
    must(bough_set_number(animal, "mass", 0.1, &error));
    must(bough_validate(animal, &error));
    must_fail(bough_set_number(animal, "mass", 10, &error), "Animal 'rex': mass is 10");
    must_fail(bough_set_number(animal, "mass", NAN, &error), "from 0.1 to 9");
    must_fail(bough_set_number(animal, "mas", 1, &error), "did you mean 'mass'");
    must_fail(bough_set_number(animal, "home", 1, &error), "vec3");
    must(bough_set_text(animal, "mood", "Wild", &error));
    cr_assert_str_eq(bough_get_text(animal, "mood"), "wild");
    must_fail(bough_set_text(animal, "mood", "sleepy", &error), "calm, wild");
    must(bough_set_floats(animal, "home", (float[]){4, 5, 6}, 3, &error));
    assert_vec3(animal->home, 4, 5, 6);
    must_fail(bough_set_array(animal, "path", NULL, 1, 3, &error), "takes 2 numbers");
    cr_assert_eq(bough_get_number(animal, "mass"), 0.1F);
    bough_release(animal);
}

typedef struct Herd {
    BoughObject base;
    uint32_t size;
    int32_t change;
} Herd;

BOUGH_DEFINE_TYPE(Herd, BoughObject,
                  BOUGH_FIELDS(BOUGH_FIELD(Herd, size, .min = -1, .max = INFINITY),
                               BOUGH_FIELD(Herd, change, .initial = {1}, .min = 0.5, .max = 1e10)));

Test(fields, wide_limits_stop_at_what_the_member_can_hold) {
    Herd *herd = bough_new(Herd);
    must(bough_set_number(herd, "size", UINT32_MAX, &error));
    must_fail(bough_set_number(herd, "size", 5e9, &error), "from 0 to 4294967295");
    must_fail(bough_set_number(herd, "size", -1, &error), "from 0 to 4294967295");
    must_fail(bough_set_number(herd, "change", 3e9, &error), "from 1 to 2147483647");
    cr_assert(herd->size == UINT32_MAX && herd->change == 1);
    // Controllers store the nearest number that is allowed.
    const BoughField *change = bough_type_field(BOUGH_TYPE(Herd), "change", NULL);
    bough_value_set_number(change, &herd->change, 0, 3e9);
    cr_assert_eq(herd->change, INT32_MAX);
    bough_value_set_number(change, &herd->change, 0, -7);
    cr_assert_eq(herd->change, 1);
    bough_release(herd);
}

Test(lifetime, owners_go_first_and_weak_references_clear) {
    Animal *a = young_of(NULL, "a"), *b = young_of(a, "b");
    young_of(a, "c");
    BoughWeak *weak = bough_weak_new(young_of(b, "d"));
    cr_assert_eq(bough_live_objects(), 4);
    cr_assert_str_eq(bough_name(bough_weak_get(weak)), "d");
    bough_release(a);
    cr_assert_str_eq(destroyed, "abcd");
    cr_assert(!bough_weak_get(weak) && bough_live_objects() == 0);
    bough_weak_release(weak);
}

Test(lifetime, counted_cycles_are_refused) {
    Animal *first = young_of(NULL, "first"), *last = first;
    for (int i = 0; i < 500; i++) last = young_of(last, "");
    must_fail(bough_set_link(last, "mate", first, &error), "below itself");
    must_fail(bough_set_link(last, "mate", last, &error), "below itself");
    must(bough_set_link(first, "mate", last, &error));
    must(bough_set_link(last, "rival", first, &error));
    bough_release(first);
    cr_assert_eq(bough_live_objects(), 0);
}

Test(lifetime, pools_reuse_blocks_without_overlap) {
    enum {
        COUNT = 5000
    };
    static Fox *foxes[COUNT];
    uint64_t seed = 1;
    for (int step = 0; step < 20 * COUNT; step++) {
        size_t at = random_below(&seed, COUNT);
        if (foxes[at] && foxes[at]->tails != (int32_t)at) cr_assert_fail("fox %zu changed", at);
        bough_release(foxes[at]);
        foxes[at] = step % 3 ? bough_new(Fox) : NULL;
        if (foxes[at]) foxes[at]->tails = (int32_t)at;
    }
    for (size_t i = 0; i < COUNT; i++) bough_release(foxes[i]);
    cr_assert_eq(bough_live_objects(), 0);
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

Test(lifetime, the_sanitizer_sees_a_released_object_as_freed) {
    Fox *fox = bough_new(Fox);
    bough_release(fox);
    cr_assert(__asan_address_is_poisoned(fox));
}
#endif

Test(clone, keeps_sharing_and_remaps_internal_links) {
    Animal *root = young_of(NULL, "root"), *a = young_of(root, "a"), *b = young_of(root, "b");
    Animal *outsider = young_of(NULL, "outsider");
    must(bough_set_link(root, "mate", a, &error) && bough_set_link(a, "rival", b, &error) &&
         bough_set_link(b, "rival", outsider, &error));
    must(bough_set_array(a, "path", (float[]){1, 2}, 1, 2, &error));

    Animal *copy = bough_clone(root, NULL, NULL);
    Animal *copy_a = bough_list_at(copy, "young", 0), *copy_b = bough_list_at(copy, "young", 1);
    cr_assert(copy_a != a && copy->mate == copy_a && !strcmp(bough_name(copy_a), "a"));
    cr_assert(bough_weak_get(copy_a->rival) == copy_b && bough_weak_get(copy_b->rival) == outsider);
    cr_assert_eq(copy_a->path, a->path);
    ((float *)bough_edit_array(copy_a, "path", NULL))[0] = 9;
    cr_assert_eq(*(const float *)bough_array_data(a->path), 1);
    bough_release(copy);
    bough_release(root);
    bough_release(outsider);
}

Test(clone, leaks_nothing_when_memory_runs_out) {
    Animal *root = young_of(NULL, "root");
    must(bough_set_link(young_of(root, "a"), "rival", young_of(root, "b"), &error));
    Animal *copy = NULL;
    for (size_t nth = 1; !copy; nth++) {
        cr_assert_eq(bough_live_objects(), 3);
        bough_fail_allocation(nth);
        copy = bough_clone(root, NULL, NULL);
    }
    cr_assert(bough_allocation_failure_pending());
    bough_release(copy);
    bough_release(root);
}

Test(user_data, is_found_by_key) {
    Fox *fox = bough_new(Fox);
    must(bough_set_text(bough_user_data(fox, "team"), "text", "red", &error));
    cr_assert_str_eq(bough_user_data_find(fox, "team")->text, "red");
    cr_assert(bough_user_data_remove(fox, "team") && !bough_user_data_find(fox, "team"));
    bough_release(fox);
}

Test(errors, keep_users_text_as_text) {
    BoughError error;
    bough_fail(&error, BOUGH_ERROR_INVALID, "no %s", "\033[2J\xFF\xC3\xA9");
    bough_error_at_line(&error, 3, 7);
    bough_error_in_file(&error, "a\n.yaml");
    cr_assert_str_eq(error.message, "a\\x0A.yaml:3:7: no \\x1B[2J\\xFF\xC3\xA9");
    char cut[8];
    cr_assert_str_eq(bough_printable(cut, sizeof cut, "abc\xC3\xA9ghij"), "abc...");
}
