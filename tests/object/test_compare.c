#include "tests/support/support.h"

#include "object/memory_internal.h"

#include <stdio.h>
#include <string.h>

static char lines[2048];

static bool note(void *context, const BoughDifference *difference) {
    size_t used = strlen(lines);
    snprintf(lines + used, sizeof lines - used, "%s %s: %s | %s\n", difference->path,
             difference->field, difference->first, difference->second);
    return !context;
}

static void *node_with(const char *fields) {
    char text[512];
    size_t size = snprintf(text, sizeof text, "{bough: 1, type: Node, %s}", fields);
    void *node;
    must(node = bough_load_memory(text, size, NULL, &error));
    return node;
}

static const char *differences(const char *first, const char *second, double tolerance) {
    void *a = node_with(first), *b = node_with(second);
    lines[0] = '\0';
    ptrdiff_t count = bough_compare(a, b, &(BoughCompareOptions){tolerance, note, NULL}, NULL);
    for (const char *at = lines; (at = strchr(at, '\n')); at++) count--;
    cr_assert_eq(count, 0);
    bough_release(a);
    bough_release(b);
    return lines;
}

Test(compare, names_the_path_the_field_and_both_values) {
    cr_assert_str_eq(differences("name: a, children: [{type: Node, name: arm, children: [{type: "
                                 "Mesh, scale: [1, 0.1, 1]}]}]",
                                 "name: \"b\\e\", children: [{type: Node, name: arm, children: "
                                 "[{type: Node, visible: no}]}]",
                                 0),
                     "/ name: 'a' | 'b\\x1B'\n"
                     "/arm/children[0] type: Mesh | Node\n"
                     "/arm/children[0] scale: [1, 0.1, 1] | [1, 1, 1]\n"
                     "/arm/children[0] visible: true | false\n");
}

Test(compare, floats_are_exact_unless_there_is_a_tolerance) {
    const char *a =
        "scale: [0, .nan, .inf], user_data: [{type: UserData, numbers: [[1, 2], [3, 4]]}]";
    const char *b =
        "scale: [-0.0, .nan, .inf], user_data: [{type: UserData, numbers: [[1, 2], [3, 4.5]]}]";
    cr_assert_str_eq(differences(a, a, 0), "");
    cr_assert_str_eq(differences(a, b, 0), "/ scale: [0, nan, inf] | [-0, nan, inf]\n"
                                           "/user_data[0] numbers[1]: [3, 4] | [3, 4.5]\n");
    cr_assert_str_eq(differences(a, b, 0.49), "/user_data[0] numbers[1]: [3, 4] | [3, 4.5]\n");
    cr_assert_str_eq(differences(a, b, 0.5), "");
    assert_contains(differences("scale: [.nan, 1, 1]", "", 1e30), "scale");
    assert_contains(differences(a, "user_data: [{type: UserData, numbers: [1, 2, 3, 4]}]", 0),
                    "2 rows of 2 | 4 doubles");
}

Test(compare, an_item_added_to_a_list_is_one_difference) {
    const char *two = "children: [{type: Node, name: a}, {type: Node, name: c}]";
    const char *three =
        "children: [{type: Node, name: a}, {type: Mesh, name: b}, {type: Node, name: c}]";
    cr_assert_str_eq(differences(two, three, 0), "/ children[1]: none | Mesh 'b'\n");
    cr_assert_str_eq(differences(three, two, 0), "/ children[1]: Mesh 'b' | none\n");
}

Test(compare, sees_sharing_and_where_weak_links_point) {
    cr_assert_str_eq(differences("states: [&m {type: Material}, *m]",
                                 "states: [{type: Material}, {type: Material}]", 0),
                     "/ states[1]: /states[0] | Material\n");
    cr_assert_str_eq(differences("children: [&a {type: Node, name: a}, {type: Node, name: b}], "
                                 "user_data: [{type: UserData, link: *a}]",
                                 "children: [{type: Node, name: a}, &b {type: Node, name: b}], "
                                 "user_data: [{type: UserData, link: *b}]",
                                 0),
                     "/user_data[0] link: /a | /b\n");
}

Test(compare, sees_fields_that_this_program_does_not_know) {
    const char *newer = "types: {Node: {fields: {layer: int, spare: int}}}, layer: 3";
    cr_assert_str_eq(differences(newer, "", 0), "/ layer: 3 | no such field\n");
    cr_assert_str_eq(differences(newer, "types: {Node: {fields: {layer: int}}}, layer: 4", 0),
                     "/ layer: 3 | 4\n");
}

Test(compare, can_stop_early_and_survives_lack_of_memory) {
    void *a = node_with("name: a, scale: [2, 2, 2], children: [{type: Node}]"),
         *b = node_with("children: [{type: Mesh}]");
    cr_assert_eq(bough_compare(a, b, &(BoughCompareOptions){.report = note, .context = a}, NULL),
                 1);
    ptrdiff_t count = -1;
    for (size_t nth = 1; count < 0; nth++) {
        bough_fail_allocation(nth);
        count = bough_compare(a, b, NULL, NULL);
    }
    cr_assert(count == 3 && bough_allocation_failure_pending());
    bough_fail_allocation(0);
    bough_release(a);
    bough_release(b);
}
