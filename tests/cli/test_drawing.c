#include "tests/support/support.h"

#include <string.h>

// The camera sees 4 units each way, and the wall behind the square of side 2 fills that.
Test(drawing, render_keeps_the_camera_s_aspect) {
    scratch_text("a.yaml", "bough: 1\nroot: {type: Node, children: [\n"
                           " {type: Camera, projection: orthographic, height: 4, aspect: 1,"
                           " translation: [0, 0, 5]},\n"
                           " {type: Mesh, geometry: {type: Box, size: [2, 2, 2]},"
                           " states: [{type: Material, lit: false, diffuse: [1, 0, 0, 1]}]},\n"
                           " {type: Mesh, geometry: {type: Box, size: [99, 99, 1]},"
                           " states: [{type: Material, lit: false, diffuse: [0, 1, 0, 1]}]}]}\n");
    const char *const cases[][2] = {{"100x40", "100x40 40x40+30+0 20x20+40+10 0000FF"},
                                    {"40x81", "40x81 40x40+0+21 20x20+10+31 0000FF"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        CommandResult result = run_command(
            "bough render a.yaml --camera 0 --size %s --background 0,0,1 -o a.png && convert a.png "
            "-alpha off -print '%%wx%%h %%@ ' -fill blue -opaque lime "
            "-format '%%@ %%[hex:p{0,0}]' info:",
            cases[i][0]);
        cr_assert_str_eq(result.out, cases[i][1], "%s%s", result.out, result.err);
    }
}

Test(drawing, the_version_names_the_renderer_only_if_asked) {
    CommandResult result = run_command("bough --version");
    cr_assert(result.status == 0 && !strstr(result.out, "renderer"));
    result =
        run_command("LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe bough --version --verbose");
    assert_contains(result.out, "\nrenderer: softpipe, OpenGL ");
    result = run_command("__EGL_VENDOR_LIBRARY_FILENAMES=absent bough --version --verbose");
    cr_assert_eq(result.status, 0);
    assert_contains(result.out, "\nrenderer: none; EGL gives no");
}
