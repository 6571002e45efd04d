#include "tests/support/support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRIANGLE "{type: VertexGeometry, positions: [[0,0,0],[1,0,0],[0,1,0]]"

static const char *as_obj(const char *root) {
    char text[2048];
    snprintf(text, sizeof text, "bough: 1\nroot: %s", root);
    BoughScene *scene;
    must(scene = bough_load(scratch_text("in.yaml", text), NULL, &error));
    must(bough_save(scene, scratch_path("out.obj"), NULL, &error));
    bough_release(scene);
    return strchr(file_contents(scratch_path("out.obj"), NULL), '\n') + 1;
}

Test(obj, holds_what_is_drawn_in_world_space) {
    cr_assert_str_eq(as_obj("{type: Node, translation: [0, 0, 0.1], children: [{type: Mesh, "
                            "visible: false, geometry: {type: Box}},"
                            "{type: Mesh, name: a, morph_weights: [0.5], geometry: " TRIANGLE
                            ", morph_positions: [[4,0,0],[0,0,0],[0,0,0]]}},"
                            "{type: Mesh, name: b, geometry: " TRIANGLE
                            ", primitive: lines, indices: [2, 0]}}]}"),
                     "o a\nv 2 0 0.100000001\nv 1 0 0.100000001\nv 0 1 0.100000001\nf 1 2 3\n"
                     "o b\nv 0 0 0.100000001\nv 1 0 0.100000001\nv 0 1 0.100000001\nl 6 4\n");
}

Test(obj, mirroring_keeps_the_front_and_v_runs_upwards) {
    const char *text =
        as_obj("{type: Mesh, scale: [1, 1, -1], geometry: " TRIANGLE
               ", normals: [[0,0,1],[0,0,1],[0,0,1]], uv0: [[0,0.25],[0,0],[0,0]]}}");
    assert_contains(text, "vt 0 0.75\n");
    assert_contains(text, " -1\nf 3/3/3 2/2/2 1/1/1\n");
}

Test(obj, a_name_cannot_add_lines_and_no_number_is_nan) {
    const char *text = as_obj("{type: Mesh, name: \"a\\nf 1 1 1\\\\\", geometry: {type: "
                              "VertexGeometry, positions: [[0,0,.nan],[1,0,0],[0,1,0]]}}");
    cr_assert_str_eq(text, "o a_x0Af 1 1 1_\nv 0 0 0\nv 1 0 0\nv 0 1 0\n");
}

Test(obj, it_and_gltf_ignore_the_locale) {
    scratch_text("map", "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    scratch_text("rules", "LC_NUMERIC\ndecimal_point \"<U002C>\"\ngrouping -1\nEND LC_NUMERIC\n");
    run_command("localedef -c -f ./map -i ./rules ./comma");
    setenv("LOCPATH", scratch_path(""), true);
    cr_assert(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
    assert_contains(as_obj("{type: Mesh, scale: [1.5e-7, 0.5, 1], geometry: " TRIANGLE "}}"),
                    "v 0 0.5 0\n");
    BoughScene *scene = bough_load(scratch_path("in.yaml"), NULL, NULL);
    must(bough_save(scene, scratch_path("out.gltf"), NULL, &error));
    bough_release(scene);
    must(scene = bough_load(scratch_path("out.gltf"), NULL, &error));
    BoughVec3 scale = bough_node_scale(bough_node_child(scene->root, 0));
    cr_assert(scale.x == 1.5e-7F && scale.y == 0.5F);
    bough_release(scene);
}

Test(obj, vertex_colours_follow_the_positions_and_their_alpha_is_named) {
#define COLORED "{type: Mesh, geometry: " TRIANGLE ", colors: [[1,0,0,1],[0,0.5,0,1],[0,0,2,0.5]]}"
    assert_contains(as_obj(COLORED "}"), "v 0 0 0 1 0 0\nv 1 0 0 0 0.5 0\nv 0 1 0 0 0 1\n");
    assert_contains(run_command("bough convert in.yaml other.obj").err,
                    "the alpha of vertex colours");
    assert_contains(as_obj(COLORED ", states: [{type: VertexColorState, mode: ignore}]}"),
                    "v 0 0 0\nv 1 0 0\n");
}
