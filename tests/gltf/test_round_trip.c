// What glTF to glTF keeps, and what it says that it does not.
#include "fixture.h"

#include <string.h>

Test(round_trip, a_clips_events_come_back_at_their_times) {
    scratch_text("a.yaml", "bough: 1\nroot: {type: Node, id: top}\n"
                           "clips: [{type: Clip, name: walk, frequency: 2, user_data: [{type: "
                           "UserData, name: by, text: me}],\n"
                           "  events: [{type: ClipEvent, name: left, time: 0.5}, {type: ClipEvent, "
                           "name: right, time: 3}],\n"
                           "  tracks: [{type: KeyframeController, target: {ref: top}, field: "
                           "translation.x, times: [0, 4], values: [0, 1]}]}]\n");
    cr_assert_eq(run_command("bough convert a.yaml a.glb && bough convert a.glb b.glb").status, 0);
    BoughClip *clip = bough_scene_find_clip(
        keep_scene(bough_load(scratch_path("b.glb"), NULL, NULL)), "walk", NULL);
    cr_assert_eq(bough_list_count(clip, "events"), 2);
    cr_assert_eq(bough_list_count(clip, "user_data"), 1);
    const BoughClipEvent *second = bough_list_at(clip, "events", 1);
    cr_assert_str_eq(bough_name(second), "right");
    cr_assert_eq(second->time, 3.0 / 2);
}

Test(round_trip, another_programs_value_under_the_same_key_stays_user_data) {
    BoughScene *scene = load_members("'animations': [{'extras': {'bough_events': [{'name': 1}]}}]");
    const void *clip = bough_list_at(scene, "clips", 0);
    cr_assert_eq(bough_list_count(clip, "events"), 0);
    cr_assert(bough_user_data_find(clip, "bough_events"));
}

Test(round_trip, material_data_that_is_dropped_is_listed) {
    gltf_file("a.gltf",
              "'materials': [{'normalTexture': {'index': 0}, 'pbrMetallicRoughness': "
              "{'metallicFactor': 0}},"
              " {'normalTexture': {'index': 0}, 'extensions': {'KHR_materials_sheen': {}}}]");
    assert_contains(run_command("bough info a.gltf").out,
                    "2 normal map, 1 metalness, 1 KHR_materials_sheen");
    const char *said =
        run_command("bough convert a.gltf a.bough && bough convert a.bough b.gltf").err;
    assert_contains(said, "not carried: normal map");
    assert_contains(said, "not carried: metalness");
    cr_assert_null(strstr(file_contents(scratch_path("b.gltf"), NULL), "dropped"));
}
