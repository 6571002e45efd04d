// Systems and console commands in Lua.
#include "components.h"

#include <string.h>

static BoughApp *app;
static BoughWorld *world;
static char logged[1024];

static void note_message(void *context, BoughSeverity severity, const char *message) {
    (void)context, (void)severity;
    snprintf(logged + strlen(logged), sizeof logged - strlen(logged), "%s\n", message);
}

static void open_app(void) {
    static const BoughGameState state = {0};
    must(app = bough_app_new(
             &(BoughAppOptions){
                 .name = "test", .state = &state, .headless = true, .log = note_message},
             &error));
    world = bough_app_world(app);
    cr_assert(bough_app_frame(app));
}

static void close_app(void) {
    cr_expect(bough_app_end(app, NULL));
}

TestSuite(scripts, .init = open_app, .fini = close_app, .timeout = 120);

static BoughEntity add_mover(const char *name) {
    BoughEntity entity = bough_entity_spawn(world, NO_ENTITY, NULL);
    BoughNode *node = bough_new(BoughNode);
    must(bough_set_name(node, name) && bough_entity_set_node(world, entity, node, &error) &&
         bough_entity_add(world, entity, BOUGH_TYPE(Motion), &(Motion){{6, 0, 0}}, &error));
    bough_release(node);
    return entity;
}

Test(scripts, a_system_moves_nodes_and_a_command_changes_components) {
    BoughEntity fox = add_mover("fox"), hen = add_mover("hen");
    must(bough_app_add_script(app,
                              scratch_text("game.lua",
                                           "system{name = 'move', all = {'Motion'}, none = "
                                           "{'Health'}, run = function(entity, seconds)\n"
                                           "  entity.node.translation = entity.node.translation + "
                                           "entity.Motion.velocity * seconds\n"
                                           "end}\n"
                                           "system{name = 'count', run = function()\n"
                                           "  for _, hit in ipairs(events('Health')) do "
                                           "resource('Health').points = hit.points end\n"
                                           "end}\n"
                                           "command('hunt', 'NAME: is hunted', function(name)\n"
                                           "  local prey = find_entity(name)\n"
                                           "  prey.Health = {points = #entities('Motion')}\n"
                                           "  spawn().Chase = {prey = prey, eager = true}\n"
                                           "  assert(entities('Chase')[1].Chase.prey == prey)\n"
                                           "  send('Health', {points = 9})\n"
                                           "end)\n"),
                              &error));
    must(bough_console_run(bough_app_console(app), "hunt hen", &error));
    for (int i = 0; i < 10; i++) cr_assert(bough_app_frame(app));
    cr_assert_str_empty(logged, "%s", logged);
    assert_vec3(bough_entity_position(world, fox), 1, 0, 0);
    assert_vec3(bough_entity_position(world, hen), 0, 0, 0);
    cr_assert_eq(bough_component(world, hen, Health)->points, 2);
    cr_assert_eq(bough_resource(world, Health)->points, 9);
    must_fail(bough_console_run(bough_app_console(app), "hunt owl", &error), "game.lua:9:");
}

Test(scripts, what_is_kept_too_long_is_an_error_that_stops_one_system) {
    add_mover("fox");
    must(bough_app_add_script(
        app,
        scratch_text("game.lua", "local node, motion\n"
                                 "system{name = 'a', all = {'Motion'}, run = function(entity)\n"
                                 "  if node then return node.name end\n"
                                 "  node, motion = entity.node, entity.Motion\n"
                                 "end}\n"
                                 "system{name = 'b', run = function() resource('Health').points = "
                                 "resource('Health').points + 1 end}\n"
                                 "command('late', '', function() despawn(find_entity('fox')) "
                                 "return motion.velocity end)\n"
                                 "command('spin', '', function() while true do end end)\n"),
        &error));
    for (int i = 0; i < 3; i++) cr_assert(bough_app_frame(app));
    assert_contains(logged,
                    "the system 'a' is stopped: game.lua:3: this object is from an earlier call");
    cr_assert_eq(bough_resource(world, Health)->points, 10 + 3);
    must_fail(bough_console_run(bough_app_console(app), "late", &error),
              "no longer has this Motion");
    must_fail(bough_console_run(bough_app_console(app), "spin", &error), "budget");
    must_fail(bough_app_add_script(
                  app, scratch_text("bad.lua", "system{name = 'c', all = {'Hleath'}}"), &error),
              "bad.lua:1: there is no component 'Hleath'");
}

Test(scripts, a_file_that_is_added_again_takes_its_own_place) {
    static const char *const texts[] = {
        "system{name = 'a', run = function() resource('Health').points = 1 end}\n"
        "command('old', '', function() end)",
        "system{name = 'a', run = function() resource('Health').points = 2 end}"};
    for (int i = 0; i < 2; i++) {
        must(bough_app_add_script(app, scratch_text("game.lua", texts[i]), &error));
        cr_assert(bough_app_frame(app));
        cr_assert_eq(bough_resource(world, Health)->points, i + 1);
    }
    must_fail(bough_console_run(bough_app_console(app), "old", &error), "old");
}

Test(scripts, misspelt_keys_and_actions_are_errors) {
    must_fail(bough_app_add_script(app, scratch_text("a.lua", "system{al = {'Motion'}}"), &error),
              "but no 'al'");
    must_fail(bough_app_add_script(app, scratch_text("a.lua", "down('mvoe')"), &error),
              "a.lua:1: there is no action 'mvoe'");
}
