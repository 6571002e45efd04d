// Programs, resources, and living with other users of OpenGL.
#include "object/memory_internal.h"
#include "picture.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

TestSuite(renderer, .init = open_picture, .fini = close_picture, .timeout = 120);

static BoughProgram *add_program(const char *field, const char *text) {
    BoughProgram *program = add_state(root, BoughProgram);
    must(bough_set_text(program, field, text, &error));
    return program;
}

static BoughUniform *add_uniform(BoughProgram *program, const char *name, BoughVec4 value) {
    BoughUniform *uniform = bough_new(BoughUniform);
    uniform->value = value;
    must(bough_set_name(uniform, name) && bough_list_append(program, "uniforms", uniform, &error));
    bough_release(uniform);
    return uniform;
}

Test(renderer, a_fragment_shader_with_an_animated_uniform) {
    add_patch(root, 0, 0, 0, 0.5F, 1);
    BoughProgram *program =
        add_program("fragment", "uniform float level; uniform int steps;\n"
                                "void main() { bough_fragment(bough_surface() "
                                "+ vec4(level, bough_uv0.y * float(steps), 0, 0)); }");
    add_uniform(program, "steps", (BoughVec4){.x = 2});
    add_uniform(program, "absent", (BoughVec4){.x = 2});
    BoughWaveController *wave =
        bough_new_controller(add_uniform(program, "level", (BoughVec4){.x = 0.2F}),
                             BOUGH_TYPE(BoughWaveController), NULL);
    must(bough_set_text(wave, "field", "value.x", &error));
    wave->amplitude = 0.4F;
    wave->period = 4;
    draw();
    assert_pixel(0, 8, 0.2F, 17 / 32.0F, 0.5F);
    draw_at(1);
    assert_pixel(0, 8, 0.6F, 17 / 32.0F, 0.5F);

    bough_renderer_free(renderer);
    must(renderer = bough_renderer_new(&(BoughRendererOptions){.no_programs = true}, &error));
    assert_middle(0, 0, 0.5F);
}

Test(renderer, a_vertex_shader_moves_vertices) {
    add_patch(root, 0, 1, 1, 1, 1);
    BoughProgram *program =
        add_program("vertex", "uniform vec3 size; void main() { bough_vertex(bough_in_position * "
                              "size, bough_in_normal); }");
    add_uniform(program, "size", (BoughVec4){0.5F, 0.25F, 1, 0});
    draw();
    cr_assert_eq(covered(), 16 * 8);
}

Test(renderer, samplers_of_a_program_s_own_share_no_unit_and_read_black) {
    add_texture(add_patch(root, 0, 1, 1, 1, 1), BOUGH_TEXTURE_BASE, 1, 1, six_colors + 8);
    add_program("fragment",
                "uniform samplerCube sky; uniform sampler2D maps[2]; uniform sampler3D smoke;\n"
                "void main() { vec3 at = bough_normal; bough_fragment(bough_surface() * .5 + "
                "texture(sky, at) + texture(maps[1], at.xy) + texture(smoke, at)); }");
    GLuint stray;
    glGenTextures(1, &stray);
    for (GLenum unit = 0; unit < 32; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, stray);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, six_colors);
    assert_middle(0, 0.5F, 0);
    cr_assert_eq(log_count, 0, "%s", logged);
}

Test(renderer, a_compile_error_gives_its_line) {
    add_patch(root, 0, 1, 0, 0, 1);
    BoughProgram *program =
        add_program("fragment", "\n#version 330\nvoid main() {\n    bough_fragment(missing);\n}\n");
    bough_set_name(program, "water");
    must_fail(bough_renderer_check_program(renderer, program, &error),
              "line 4 of its fragment shader");
    assert_middle(1, 0, 0);
    assert_middle(1, 0, 0);
    cr_assert_eq(log_count, 1);
    assert_contains(logged, "water");
    assert_contains(logged, "missing");
    must(bough_set_text(program, "fragment", "void other() {}", &error));
    must_fail(bough_renderer_check_program(renderer, program, &error), "main");
    must(bough_set_text(program, "fragment", "void main() { bough_out_color = vec4(0, 1, 0, 1); }",
                        &error));
    must(bough_renderer_check_program(renderer, program, &error));
    assert_middle(0, 1, 0);
}

Test(renderer, repeats_are_instanced) {
    BoughMaterial *materials[] = {bough_new(BoughMaterial), bough_new(BoughMaterial)};
    for (int i = 0; i < 2; i++) materials[i]->diffuse = (BoughVec4){(float)i, i ? 0 : 1, 0, 1};
    BoughGeometry *box = bough_box_new(bough_vec3(0.25F, 0.25F, 0.25F));
    for (int i = 0; i < 64; i++) {
        BoughNode *mesh = bough_node_new_mesh(root, NULL, box, NULL);
        int column = i % 8, row = i / 8;
        move_to(mesh, ((float)column - 3.5F) / 4, (3.5F - (float)row) / 4, 0);
        bough_node_add_state(mesh, materials[i % 3 == 0], NULL);
        if (i % 5 == 0) bough_node_set_scale(mesh, bough_vec3(-1, 1, 1));
    }
    draw();
    for (int i = 0; i < 64; i++)
        assert_pixel(i % 8 * 4 + 2, i / 8 * 4 + 2, i % 3 == 0, i % 3 != 0, 0);
    BoughRenderCounters counters = bough_renderer_counters(renderer);
    cr_assert(counters.meshes == 64 && counters.triangles == 12 * counters.meshes);
    cr_assert_eq(counters.draw_calls, 4, "two materials, mirrored or not: %zu",
                 counters.draw_calls);
    cr_assert(counters.state_changes == 2 && counters.shader_changes == 1);
    bough_release(box);
    for (int i = 0; i < 2; i++) bough_release(materials[i]);
}

Test(renderer, resources_stay_on_the_gpu_and_go_with_their_objects) {
    BoughNode *quad = add_quad(root, 0);
    BoughTexture *texture = add_four_colors(quad, BOUGH_TEXTURE_BASE)->texture;
    must(bough_renderer_upload(renderer, quad->geometry, &error) &&
         bough_renderer_upload(renderer, texture, &error));
    must_fail(bough_renderer_upload(renderer, quad, &error), "Geometry or a Texture");
    add_quad(root, -1);
    draw();
    size_t quad_bytes = sizeof(float) * 4 * (3 + 3 + 2 + 2) + 6 * sizeof(uint16_t);
    BoughRenderCounters counters = bough_renderer_counters(renderer);
    cr_assert(counters.uploaded_bytes == quad_bytes && counters.geometries == 2 &&
              counters.textures == 1);
    bough_node_detach(quad);
    assert_middle(1, 1, 1);
    counters = bough_renderer_counters(renderer);
    cr_assert(counters.uploaded_bytes == 0 && counters.textures == 0 &&
              counters.resident_bytes == quad_bytes);
}

Test(renderer, indices_past_sixteen_bits) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    BoughGeometry *large = (BoughGeometry *)bough_new(BoughVertexGeometry);
    must(bough_set_array(large, "positions", NULL, 70000, 3, &error) &&
         bough_set_array(large, "indices", (uint32_t[]){69997, 69998, 69999}, 3, 1, &error));
    BoughVec3 *positions = bough_edit_array(large, "positions", NULL);
    positions[69998].x = positions[69999].y = 4;
    must(bough_mesh_set_geometry((BoughMesh *)quad, large, &error));
    bough_release(large);
    draw();
    cr_assert_eq(covered(), 16 * 16);
}

Test(renderer, it_assumes_nothing_of_opengl_and_tidies_up) {
    BoughNode *quad = add_patch(root, 0, 1, 1, 1, 1);
    add_four_colors(quad, BOUGH_TEXTURE_BASE);
    add_state(quad, BoughBlendState);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 0, 0);
    glColorMask(0, 0, 0, 0);
    glDepthMask(0);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 1);
    glEnable(0); // an error that is not the renderer's
    draw();
    assert_pixel(2, 30, 0, 0, 1);
    cr_assert(!glIsEnabled(GL_BLEND) && !glIsEnabled(GL_DEPTH_TEST) && !glIsEnabled(GL_CULL_FACE));
}

// With a new renderer, whose nth allocation fails. Returns whether it made that many.
static bool draw_short_of_memory(size_t nth) {
    bough_renderer_free(renderer);
    must(renderer = bough_renderer_new(NULL, &error));
    BoughError failure;
    bough_fail_allocation(nth);
    bool ok = bough_renderer_draw(renderer, list, NULL, &failure);
    bool reached = !bough_allocation_failure_pending();
    bough_fail_allocation(0);
    cr_assert(reached ? !ok && failure.kind == BOUGH_ERROR_MEMORY : ok, "allocation %zu", nth);
    return reached;
}

Test(renderer, running_out_of_memory_is_an_error) {
    add_four_colors(add_patch(root, 0, 1, 1, 1, 1), BOUGH_TEXTURE_BASE);
    drawn();
    for (size_t nth = 1, reached = true; reached; nth++) {
        reached = draw_short_of_memory(nth);
        draw();
        assert_pixel(2, 2, 1, 0, 0);
    }
}

Test(renderer, a_program_or_texture_that_had_no_memory_is_tried_again) {
    const char *path = scratch_path("red.png");
    must(bough_save_png(path, (const uint8_t[]){255, 0, 0, 255}, 1, 1, &error));
    size_t size;
    const char *png = file_contents(path, &size);
    add_patch(root, 0, 1, 1, 1, 1);
    add_program("fragment", "void main() { bough_fragment(bough_surface().gbra); }");
    BoughTextureState *state = add_state(root, BoughTextureState);
    for (size_t nth = 1, reached = true; reached; nth++) {
        BoughTexture *texture = bough_new(BoughTexture);
        must(bough_set_array(texture, "encoded", png, size, 1, &error) &&
             bough_set_link(state, "texture", texture, &error));
        bough_release(texture);
        drawn();
        reached = draw_short_of_memory(nth);
        assert_middle(0, 0, 1);
    }
}

Test(renderer, a_picture_of_no_size_or_too_large_is_refused) {
    must_fail(bough_offscreen_new(0, 5, &error), "0 by 5");
    must_fail(bough_offscreen_new(1 << 30, 5, &error), "a side");
    add_four_colors(add_patch(root, 0, 1, 1, 1, 1), BOUGH_TEXTURE_BASE);
    drawn();
    must(bough_renderer_draw(renderer, list, NULL, &error)); // in the context that was current
}

Test(renderer, it_needs_a_context) {
    BoughOffscreen *other;
    must(other = bough_offscreen_new(5, 5, &error));
    bough_offscreen_free(other);
    must_fail(bough_renderer_new(NULL, &error), "no OpenGL context");
}
