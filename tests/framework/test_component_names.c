// Components whose names, and whose fields' names, Bough has too.
#include "tests/support/support.h"

#include <bough/bough.h>

typedef struct Light {
    int32_t name;
    BoughEntity user_data;
} Light;

typedef struct Sound {
    float volume;
} Sound;

BOUGH_DEFINE_COMPONENT(Light, BOUGH_FIELDS(BOUGH_FIELD(Light, name, .help = ""),
                                           BOUGH_ENTITY_FIELD(Light, user_data, .help = "")));
BOUGH_DEFINE_COMPONENT(Sound, BOUGH_FIELDS(BOUGH_FIELD(Sound, volume, .help = "")));

// Spawns the file, checks it, and saves a snapshot in its place.
static void play(const char *from, const char *to) {
    BoughWorld *world = bough_world_new();
    BoughScene *scene, *snapshot;
    BoughEntity top;
    must(scene = bough_load(scratch_path(from), NULL, &error));
    must((top = bough_world_spawn_scene(world, (BoughEntity){0}, scene->root, &error)).index);
    const Light *light = bough_component(world, top, Light);
    cr_assert(light->name == 7 && bough_entity_equal(light->user_data, top));
    cr_assert_eq(bough_component(world, top, Sound)->volume, 0.5);
    cr_assert(bough_is(bough_entity_node(world, top), BOUGH_TYPE(BoughLight)));
    must(snapshot = bough_world_snapshot(world, top, false, &error));
    must(bough_save(snapshot, scratch_path(to), NULL, &error));
    bough_release(snapshot);
    bough_release(scene);
    bough_world_free(world);
}

Test(component_names, last_through_saved_games_and_their_conversion) {
    scratch_text("level.yaml", "bough: 1\n"
                               "root:\n"
                               "  type: Light\n"
                               "  user_data:\n"
                               "  - type: Entity\n"
                               "    id: self\n"
                               "    components:\n"
                               "    - type: app:Light\n"
                               "      app:name: 7\n"
                               "      app:user_data: {ref: self}\n"
                               "    - type: app:Sound\n"
                               "      volume: 0.5\n");
    play("level.yaml", "first.bough");
    cr_assert_eq(run_command("bough convert first.bough first.yaml").status, 0);
    play("first.yaml", "second.yaml");
    cr_assert_eq(run_command("bough convert second.yaml second.bough").status, 0);
    play("second.bough", "third.bough");
}
