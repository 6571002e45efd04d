// What a script can do to a scene.
#include "stage.h"

#include <math.h>

TestSuite(controller, .init = open_stage, .fini = close_stage);

typedef struct Crate {
    BoughNode base;
    int32_t nails;
} Crate;

BOUGH_DEFINE_TYPE(Crate, BoughNode,
                  BOUGH_FIELDS(BOUGH_FIELD(Crate, nails, .min = 0, .max = 9, .help = "Nails")));

Test(controller, the_manual_opens_with_one_that_runs) {
    const char *page =
        strstr(file_contents(SOURCE_DIR "/docs/controllers.md", NULL), "```yaml\n") + 8;
    const char *path = scratch_file("lift.yaml", page, strstr(page, "```") - page);
    must(scene = bough_load(path, NULL, &error));
    cr_assert(
        bough_is(bough_list_at(scene->root, "controllers", 0), BOUGH_TYPE(BoughScriptController)));
    update(2.5);
    assert_vec3(bough_node_translation(scene->root), 0, 3 * 1.5, 0);
}

Test(controller, it_reads_and_sets_fields_of_every_kind) {
    assert_runs("local box = find('box')\n"
                "local paint, map = table.unpack(box.states)\n"
                "assert(box.translation == vec(1, 2, 3) and box['translation.y'] == 2)\n"
                "assert(map.wrap_u == 'repeat' and map.texture.name == 'old' and box.visible)\n"
                "assert(parent(box) == parent(target) and world_position(box).z == 8)\n"
                "assert(type_of(paint) == 'Material' and is_a(box, 'Node') and self.start == nil)\n"
                "paint.diffuse = {0.5, 0.25, 0}\n"
                "map.wrap_u, map.texture, box.name, box.visible = 'clamp', nil, 'crate', false\n"
                "box['scale.z'] = 4\n"
                "box.matrix = {1, 0, 0, 7, 0, 1, 0, 0, 0, 0, 1, 0}\n"
                "box.geometry = find('ball').geometry\n"
                "target.rotation = quat(vec(0, 0, 1), math.pi / 2)\n"
                "local face = find('face').geometry\n"
                "local points = face.positions\n"
                "points[4] = target.rotation * points[2] * 2\n"
                "face.indices = {0, 1, 3}\n"
                "face.positions = points");
    const BoughNode *box = bough_node_find(scene->root, "crate");
    const BoughMaterial *paint = bough_list_at(box, "states", 0);
    const BoughTextureState *map = bough_list_at(box, "states", 1);
    cr_assert(paint->diffuse.y == 0.25F && paint->diffuse.w == 1 && !bough_node_visible(box));
    cr_assert(map->wrap_u == BOUGH_WRAP_CLAMP && !map->texture);
    cr_assert(bough_is(box->geometry, BOUGH_TYPE(BoughSphere)));
    assert_vec3(world_point(box, 0, 0, 1), 8, 2, 12);
    assert_vec3(world_point(it, 1, 0, 0), 0, 1, 5);
    assert_vec3(bough_geometry_data(bough_node_find(scene->root, "face")->geometry)->positions[3],
                0, 2, 0);

    // All of it is taken back, after a save too.
    save_and_load("yaml");
    save_and_load("bough");
    bough_remove_controller(script);
    BoughScene *played = bough_retain(scene);
    stage_with("", "");
    bough_remove_controller(script);
    cr_assert_eq(bough_compare(scene, played, NULL, NULL), 0);
    bough_release(played);
}

Test(controller, a_programs_own_type_has_its_fields_and_limits) {
    stage_apply("find('crate').nails = math.floor(time)");
    Crate *crate = bough_node_new_child(scene->root, BOUGH_TYPE(Crate), "crate", NULL);
    update(7.5);
    cr_assert_eq(crate->nails, 7);
    update(10);
    assert_contains(logged, "script:1: nails");
    cr_assert_eq(crate->nails, 0);
}

Test(controller, the_pose_depends_on_the_time_alone) {
    stage_apply("target.translation = target.translation + vec(time, 0, 0)\n"
                "if time > 2 then target.visible = false end");
    bough_node_set_translation(it, bough_vec3(10, 0, 0));
    static const double times[] = {1, 1, 3, 0.5};
    for (size_t i = 0; i < 4; i++) {
        update(times[i]);
        if (i % 2) save_and_load("bough");
        assert_vec3(place_of("it"), 10 + times[i], 0, 0);
        cr_assert_eq(bough_node_visible(it), times[i] <= 2);
    }
}

Test(controller, a_variable_that_seems_to_count_gets_a_warning) {
    for (size_t i = 0; i < 2; i++) {
        stage_with("", i ? "local n = 0 function apply() n = n + 1 end"
                         : "n = 0 function apply() n = n + 1 end");
        update(0);
        assert_contains(logged, "changes 'n', which starts afresh");
    }
}

Test(controller, parameters_have_kinds_and_can_be_animated) {
    stage_with(
        "parameters: {n: 0.1, i: 2, on: true, uv: [1, 2], v: [1, 2, 3], word: 'true', no: 5 m,"
        " goal: {ref: box}, none: null, q: {axis: [0, 0, 1], degrees: 90},"
        " rise: {controllers: [{type: KeyframeController, field: number, times: [0, 4], values: "
        "[0, 8]}]}}",
        "function apply(self, target)\n"
        "  assert(self.n == 0.1 and 'x' .. self.i == 'x2' and self.on == true and #self.uv == 2)\n"
        "  assert(self.word == 'true' and self.no == '5 m' and self.goal.name == 'box')\n"
        "  assert(self.none == nil and self.other == nil)\n"
        "  target.translation = self.q * self.v + vec(0, 0, self.rise)\n"
        "end");
    for (size_t i = 0; i < 3; i++) {
        update(1);
        cr_assert_str_empty(logged, "%s", logged);
        assert_vec3(place_of("it"), -2, 1, 5);
        save_and_load(i ? "bough" : "yaml");
    }
}

Test(controller, plain_parameters_are_written_and_edited_as_a_mapping) {
    const char *path = scratch_text(
        "a.yaml",
        "bough: 1\nroot:\n  type: Node\n  name: it\n  id: it\n  controllers:\n"
        "  - type: ScriptController\n    parameters:\n      speed: 3 # fast\n      who: {ref: it}\n"
        "      says: '12'\n      on: false\n    path: a.lua\n");
    scratch_text("a.lua", "function apply(self, target) target['translation.x'] = self.speed end");
    CommandResult result = run_command("mkdir sub && bough convert a.yaml sub/b.yaml && bough diff "
                                       "a.yaml a.yaml && cat sub/b.yaml");
    assert_contains(result.out, "      speed: 3\n      who: {ref: it}\n");
    assert_contains(result.out, "path: ../a.lua");
    BoughFileForm *form = NULL;
    take(bough_load(path, &(BoughLoadOptions){.form = &form}, NULL));
    bough_script_parameter(script, "speed", NULL)->number = 4;
    must(bough_save(scene, path, &(BoughSaveOptions){.form = form}, &error));
    bough_file_form_free(form);
    assert_contains(file_contents(path, NULL), "speed: 4 # fast\n");
    save_and_load("bough");
    update(0);
    assert_vec3(place_of("it"), 4, 0, 0);
}

Test(controller, it_plays_clips_by_the_clock) {
    for (int frames = 1; frames <= 64; frames *= 8) {
        stage_apply("if time < 3 then play(target, 'hop') else play(target, 'kick', {at = 3}) end");
        update(2.5);
        assert_vec3(place_of("leg"), 0, 0.5, 0);
        for (int i = 1; i <= frames; i++) update(2.5 + 1.0 * i / frames);
        assert_vec3(place_of("leg"), 0.5, 0, 0);
        update(1);
        assert_vec3(place_of("leg"), 0, 1, 0);
        cr_assert_eq(bough_list_count(bough_node_mixer(it), "layers"), 1);
    }
    assert_stopped("play(target, 'hpo')", "hop");
}

static void count_event(void *count, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer, (void)event;
    ++*(int *)count;
}

Test(controller, it_hears_each_event_once_at_any_frame_rate_and_the_game_does_too) {
    for (int frames = 1; frames <= 100; frames *= 10) {
        stage_with("", "function apply(self, target) play(target, 'hop') end\n"
                       "function event(self, target, name, time)\n"
                       "  self.heard = (self.heard or '') .. name .. time .. ' '\n"
                       "end");
        int polled = 0;
        for (int i = 0; i <= frames; i++) {
            update(5.0 * i / frames);
            bough_mixer_poll_events(bough_node_mixer(it), 5.0 * i / frames, count_event, &polled);
            update(5.0 * i / frames - 0.01); // as a game draws
            if (i == frames / 2) save_and_load("bough");
        }
        must(bough_script_send(script, "own", 7, &error));
        cr_assert_str_eq(bough_script_parameter(script, "heard", NULL)->text,
                         "land0.5 land2.5 land4.5 own7.0 ");
        cr_assert_eq(polled, 3);
    }
}

Test(controller, going_back_takes_back_what_events_did) {
    stage_with("", "function apply(self, target) play(target, 'hop') end\n"
                   "function event(self, target)\n"
                   "  self.count = (self.count or 0) + 1\n"
                   "  find('box')['translation.x'] = 10 * self.count\n"
                   "  if self.count == 2 then play(target, 'kick', {once = true}) end\n"
                   "end");
    // It lands at 0.5, 2.5 and 4.5.
    static const float times[] = {5, 0, 3, 1, 5, 3, 0.25F, 5};
    for (size_t i = 0; i < BOUGH_COUNT_OF(times); i++) {
        update(times[i]);
        float landings = floorf((times[i] + 1.5F) / 2);
        cr_assert_eq(place_of("box").x, landings ? 10 * landings : 1, "at place %zu", i);
        assert_near(place_of("leg").x, times[i] == 3 ? 0.5 : 0, 1e-6);
    }
    // What a program sends cannot be heard again, so it stays, with all before it.
    must(bough_script_send(script, "own", 5, &error));
    update(0);
    cr_assert_eq(place_of("box").x, 40);
}

Test(controller, it_warns_where_it_looks_at_what_has_yet_to_move) {
    static const char *const others[] = {"top", "leg", "box"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(others); i++) {
        stage_apply("world_position(find('leg')) world_position(find('box'))");
        void *wave = bough_new_controller(bough_node_find(scene->root, others[i]),
                                          BOUGH_TYPE(BoughWaveController), NULL);
        must(bough_set_text(wave, "field", "translation.x", &error));
        update(1);
        cr_assert_eq(strstr(logged, "finds it at rest") != NULL, i > 0, "%s", others[i]);
    }
    bough_node_detach(bough_retain(it));
    must(bough_node_attach(scene->root, it, &error));
    bough_release(it);
    must(bough_set_text(script, "script", "function apply() world_position(find('box')) end",
                        &error));
    logged[0] = '\0';
    update(2);
    cr_assert_str_empty(logged, "%s", logged);
}

Test(controller, an_event_does_not_upset_what_has_built_on_the_script) {
    stage_with("", "function apply(self, target) play(target, 'hop') target.visible = false\n"
                   "  target.translation = target.translation + vec(1, 0, 0) end\n"
                   "function event(self, target) target.visible = false end");
    void *wave = bough_new_controller(it, BOUGH_TYPE(BoughWaveController), NULL);
    must(bough_set_text(wave, "field", "translation.x", &error));
    for (int i = 0; i < 5; i++) update(i + 0.25);
    assert_vec3(place_of("it"), 2, 0, 0);
    cr_assert(bough_restore_controllers(scene->root) && !bough_node_visible(it));
}

Test(controller, an_export_has_the_motion_of_every_node_that_it_moves) {
    stage_with("start: 0, end: 2",
               "function apply(_, _, time) find('box')['translation.x'] = 4 * time end");
    must(bough_save(scene, scratch_path("a.glb"), NULL, &error));
    assert_contains(logged, "not carried: scripts");
    take(bough_load(scratch_path("a.glb"), NULL, NULL));
    must(bough_mixer_play(bough_node_mixer(scene->root),
                          bough_scene_find_clip(scene, "timeline", &error), NULL, &error));
    update(1.5);
    assert_vec3(place_of("box"), 6, 2, 3);
}

Test(controller, an_event_can_rearrange_its_own_branch_and_remove_its_script) {
    stage_with("", "function apply(self, target) play(target, 'hop') end\n"
                   "function event(self, target)\n"
                   "  local leg = find('leg')\n"
                   "  target.children, target.controllers = {find('tail')}, {}\n"
                   "  find('tail').children = {leg}\n"
                   "  assert(not pcall(function() parent(target).children = {} end))\n"
                   "end");
    update(1);
    update(2);
    cr_assert_str_empty(logged, "%s", logged);
    cr_assert_str_eq(bough_name(bough_node_parent(bough_node_find(it, "leg"))), "tail");
    cr_assert_eq(bough_list_count(it, "controllers"), 0);
    assert_stopped("target.children = {}", "`event` can change");
}

Test(controller, an_error_gives_its_line_and_stops_only_that_script) {
    stage_apply("target['translation.x'] = 1\n\nif time > 1 then target.tranlsation = 2 end");
    void *other = bough_new_controller(scene->root, BOUGH_TYPE(BoughScriptController), NULL);
    must(bough_set_text(other, "script", "function apply(s, t, time) t['scale.x'] = time end",
                        &error));
    update(2);
    cr_assert_str_eq(logged, "the script of Node 'it' is stopped: script:3: Node has no field "
                             "'tranlsation'; did you mean 'translation'?\n");
    must_fail(bough_script_check(script, &error), "script:3:");
    update(0.5);
    assert_vec3(place_of("it"), 0, 0, 0);
    assert_vec3(bough_node_scale(scene->root), 0.5, 1, 1);
    must(bough_set_text(script, "script", "function apply(s, t) t['translation.x'] = 2 end",
                        &error));
    update(2);
    assert_vec3(place_of("it"), 2, 0, 0);
    assert_stopped("target.translation.y = 1", "translation.y");
}

Test(controller, check_and_info_run_none_and_no_programs_turns_them_off) {
    scratch_text(
        "a.yaml",
        "bough: 1\nroot: {type: Node, controllers: [{type: ScriptController, path: a.lua}]}");
    scratch_text("a.lua", "print('it ran') function apply() end");
    assert_contains(run_command("bough trace a.yaml").err, "it ran");
    CommandResult quiet = run_command(
        "bough check --strict a.yaml && bough info a.yaml && bough trace --no-programs a.yaml");
    cr_assert(!quiet.status && !*quiet.err, "%s", quiet.err);
    scratch_text("a.lua", "\nfunction apply(");
    assert_contains(run_command("bough check a.yaml").err, "a.lua:2:");
    scratch_text(
        "b.yaml",
        "bough: 1\nroot: {type: Node, controllers: [{type: ScriptController, path: a.yaml}]}");
    assert_contains(run_command("bough check b.yaml").err, "must end in .lua");
}

Test(controller, the_golden_files_open) {
    for (size_t i = 0; i < 2; i++) {
        take(bough_load(i ? SOURCE_DIR "/tests/stream/golden/scripts.bough"
                          : SOURCE_DIR "/tests/stream/golden/scripts.yaml",
                        NULL, NULL));
        update(2);
        assert_vec3(place_of("it"), 1, 6, 0);
    }
}
