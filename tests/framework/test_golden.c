// The framework's types in files of format 1, which every later version must open. Never change
// these files; for new types, add others.
#include "tests/support/support.h"

#include <bough/bough.h>

Test(golden, the_frameworks_types_open) {
    BoughScene *binary, *text = NULL;
    must((binary = bough_load(SOURCE_DIR "/tests/framework/golden/format-1.bough", NULL, &error)) &&
         (text = bough_load(SOURCE_DIR "/tests/framework/golden/format-1.yaml", NULL, &error)));
    cr_assert_eq(bough_compare(binary, text, NULL, NULL), 0);
    const BoughSoundSource *source =
        bough_cast(BoughSoundSource, bough_node_child(binary->root, 0));
    cr_assert(source && source->loop && source->gain == 0.5F && source->rolloff == 4);
    cr_assert_eq(bough_array_length(source->sound->encoded), 46);
    void *entity = bough_list_at(source, "user_data", 0),
         *command = bough_list_at(entity, "delayed", 0);
    cr_assert(bough_is_exactly(entity, BOUGH_TYPE(BoughEntityRecord)));
    cr_assert_eq(bough_get_link(entity, "parent"), bough_list_at(binary->root, "user_data", 0));
    cr_assert(bough_type_of(command) == bough_type_find("DelayedCommand") &&
              bough_get_number(command, "seconds") == 1.5);
    bough_release(binary);
    bough_release(text);
}

Test(golden, characters_triggers_and_follow_cameras_open) {
    BoughScene *binary, *text = NULL;
    must((binary =
              bough_load(SOURCE_DIR "/tests/framework/golden/characters.bough", NULL, &error)) &&
         (text = bough_load(SOURCE_DIR "/tests/framework/golden/characters.yaml", NULL, &error)));
    cr_assert_eq(bough_compare(binary, text, NULL, NULL), 0);
    BoughWorld *world = bough_world_new();
    must(bough_world_spawn_scene(world, (BoughEntity){0}, binary->root, &error).index);
    BoughQuery cameras = {.all = {BOUGH_TYPE(BoughFollowCamera), BOUGH_TYPE(BoughTrigger)}};
    BoughRun run = bough_query(world, &cameras);
    cr_assert(bough_run_next(&run) && bough_column(&run, BoughTrigger)->radius == 4);
    const BoughFollowCamera *camera = bough_column(&run, BoughFollowCamera);
    cr_assert(camera->distance == 8 &&
              bough_component(world, camera->target, BoughCharacter)->slope_limit == 40);
    bough_world_free(world);
    bough_release(binary);
    bough_release(text);
}

Test(golden, music_and_a_sounds_filename_open) {
    BoughScene *binary, *text = NULL;
    must((binary = bough_load(SOURCE_DIR "/tests/framework/golden/music.bough", NULL, &error)) &&
         (text = bough_load(SOURCE_DIR "/tests/framework/golden/music.yaml", NULL, &error)));
    cr_assert_eq(bough_compare(binary, text, NULL, NULL), 0);
    const BoughSoundSource *source = bough_cast(BoughSoundSource, binary->root);
    cr_assert(source && source->music && source->sound->encoded);
    cr_assert_str_eq(source->sound->filename, "../tone.ogg");
    bough_release(binary);
    bough_release(text);
}

Test(golden, the_networks_types_open) {
    BoughScene *binary, *text = NULL;
    must((binary = bough_load(SOURCE_DIR "/tests/framework/golden/network.bough", NULL, &error)) &&
         (text = bough_load(SOURCE_DIR "/tests/framework/golden/network.yaml", NULL, &error)));
    cr_assert_eq(bough_compare(binary, text, NULL, NULL), 0);
    BoughWorld *world = bough_world_new();
    BoughEntity top = bough_world_spawn_scene(world, (BoughEntity){0}, binary->root, NULL);
    cr_assert_eq(bough_component(world, top, BoughReplicated)->owner, 2);
    cr_assert_eq(bough_component(world, top, BoughPlayerEvent)->outcome, BOUGH_OUTCOME_TIMED_OUT);
    bough_world_free(world);
    bough_release(binary);
    bough_release(text);
}

Test(golden, agents_open) {
    BoughScene *binary, *text = NULL;
    must((binary = bough_load(SOURCE_DIR "/tests/framework/golden/agents.bough", NULL, &error)) &&
         (text = bough_load(SOURCE_DIR "/tests/framework/golden/agents.yaml", NULL, &error)));
    cr_assert_eq(bough_compare(binary, text, NULL, NULL), 0);
    BoughWorld *world = bough_world_new();
    must(bough_world_spawn_scene(world, (BoughEntity){0}, binary->root, &error).index);
    const BoughAgent *agent = bough_component(world, bough_entity_find(world, "guard"), BoughAgent);
    cr_assert(agent && agent->speed == 2 && agent->next_corner == 3 &&
              bough_entity_equal(agent->target, bough_entity_find(world, "hero")));
    bough_world_free(world);
    bough_release(binary);
    bough_release(text);
}
