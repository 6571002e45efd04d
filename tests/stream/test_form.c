// Saving a file as it was.
#include "fixtures.h"

#include <stdio.h>
#include <sys/stat.h>

static BoughFileForm *form;
static BoughScene *scene;

static void close_scene(void) {
    bough_file_form_free(form);
    bough_release(scene);
    form = NULL;
    scene = NULL;
}

TestSuite(form, .fini = close_scene);

static void open_file(const char *path) {
    close_scene();
    must(scene = bough_load(path, &(BoughLoadOptions){.form = &form}, &error));
    cr_assert(form);
}

static void open_text(const char *text) {
    open_file(scratch_text("scene.yaml", text));
}

static const char *saved_to(const char *name) {
    warnings[0] = '\0';
    must(bough_save(scene, scratch_path(name),
                    &(BoughSaveOptions){.form = form, .warn = keep_warning}, &error));
    return file_contents(scratch_path(name), NULL);
}

static BoughNode *node(const char *name) {
    BoughNode *found = bough_node_find(scene->root, name);
    cr_assert(found, "%s", name);
    return found;
}

// The saved text must be `text` with these two swapped, and nothing else.
static void assert_saved_with(const char *text, const char *from, const char *to) {
    const char *at = strstr(text, from);
    cr_assert(at, "%s", from);
    char wanted[4096];
    snprintf(wanted, sizeof wanted, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    const char *got = saved_to("scene.yaml");
    cr_assert_str_empty(warnings);
    cr_assert(strcmp(got, wanted) == 0, "got\n%s\nand not\n%s", got, wanted);
}

static const char room[] = "# A room, née cell.\n"
                           "bough: 1\n"
                           "root:\n"
                           "  name: room   # the top\n"
                           "  type: Node\n"
                           "  children:\n"
                           "    # The floor comes first.\n"
                           "    - type: Mesh\n"
                           "      name: floor\n"
                           "      translation: [0.50, 0, 1e1]  # by the door\n"
                           "      rotation: {axis: [0, 1, 0], degrees: 45}\n"
                           "      geometry: {type: Box, id: crate, size: &size [1, 2, 3]}\n"
                           "      states: [{type: Material, unlit: yes}]\n"
                           "\n"
                           "    - {type: Mesh, name: spare, geometry: {ref: crate}} # a copy\n"
                           "    - type: Node\n"
                           "      name: shelf\n"
                           "      scale: *size\n"
                           "      children:\n"
                           "      - type: Light\n"
                           "        name: lamp\n"
                           "# The end.\n";

Test(form, text_changes_only_where_the_scene_has) {
    open_text(room);
    assert_saved_with(room, "room", "room");
    bough_node_set_translation(node("floor"), bough_vec3(0.5F, 2, 10));
    assert_saved_with(room, "[0.50, 0, 1e1]", "[0.50, 2, 1e1]");
    bough_node_set_translation(node("floor"), bough_vec3(0, 0, 0));
    assert_saved_with(room, "translation: [0.50, 0, 1e1]  # by", "# by");

    open_text(room);
    bough_node_set_translation(node("spare"), bough_vec3(4, 0, 0));
    assert_saved_with(room, "spare,", "spare, translation: [4, 0, 0],");

    open_text(room);
    bough_node_set_visible(node("lamp"), false);
    assert_saved_with(room, "lamp\n", "lamp\n        visible: false\n");

    open_text(room);
    must(bough_set_number(bough_list_at(node("floor"), "states", 0), "lit", 1, &error));
    assert_saved_with(room, ", unlit: yes", "");
}

Test(form, a_node_that_moves_takes_its_comments_and_leaves_what_it_shared) {
    open_text(room);
    BoughNode *floor = bough_retain(node("floor"));
    bough_node_detach(floor);
    must(bough_node_attach(node("shelf"), floor, &error));
    bough_release(floor);
    assert_contains(saved_to("scene.yaml"), "        name: lamp\n"
                                            "      # The floor comes first.\n"
                                            "      - type: Mesh\n"
                                            "        name: floor\n"
                                            "        translation: [0.50, 0, 1e1]  # by the door\n");
    cr_assert_str_empty(warnings);

    open_text(room);
    bough_node_detach(node("floor"));
    const char *text = saved_to("scene.yaml");
    cr_assert_str_empty(warnings);
    assert_contains(text,
                    "spare, geometry: {type: Box, id: crate, size: &size [1, 2, 3]}} # a copy");
    cr_assert_null(strstr(text, "floor"));
}

Test(form, an_alias_keeps_its_value_when_its_anchor_changes) {
    open_text(room);
    must(bough_set_floats(bough_get_link(node("floor"), "geometry"), "size", (float[]){1, 2, 9}, 3,
                          &error));
    saved_to("scene.yaml");
    cr_assert_str_empty(warnings);
    assert_same_graph(loaded_file(scratch_path("scene.yaml"), (BoughLoadOptions){0}), scene);
}

Test(form, a_new_link_gives_its_target_an_id_that_is_free) {
    const char *text = "bough: 1\r\nroot:\r\n  type: Node\r\n  id: lamp\r\n  children:\r\n"
                       "    - {type: Light, name: lamp}\r\n";
    open_text(text);
    must(bough_list_append(scene->root, "lights", node("lamp"), &error));
    assert_saved_with(
        text, "  children:\r\n    - {type: Light, ",
        "  lights:\r\n    - {ref: lamp-2}\r\n  children:\r\n    - {type: Light, id: lamp-2, ");
}

static const char leaf[] =
    "bough: 1\nroot: {type: Node, name: leaf, children: [{type: Node, name: vein, id: v}]}\n"
    "clips: [{type: Clip, name: sway, tracks: [{type: SpinController, target: {ref: v}}]}]\n";

Test(form, includes_stay_links_until_they_are_edited) {
    scratch_text("leaf.yaml", leaf);
    const char *text = "bough: 1\nroot: {type: Node, name: top, children: [{file: leaf.yaml}]}\n";
    open_text(text);
    bough_set_name(scene->root, "tree");
    assert_saved_with(text, "top", "tree");
    cr_assert_eq(mkdir(scratch_path("below"), 0777), 0);
    assert_contains(saved_to("below/scene.yaml"), "[{file: ../leaf.yaml}]");

    must(
        bough_set_link(bough_new_controller(scene->root, BOUGH_TYPE(BoughLookAtController), &error),
                       "at", node("vein"), &error));
    saved_to("scene.yaml");
    assert_contains(warnings,
                    "'leaf.yaml' is copied in, as there is a link to something inside it");
    assert_same_graph(loaded_file(scratch_path("scene.yaml"), (BoughLoadOptions){0}), scene);

    open_text(text);
    bough_node_set_visible(node("vein"), false);
    saved_to("scene.yaml");
    assert_contains(warnings, "'leaf.yaml' is copied in, as it has been edited");
    assert_same_graph(loaded_file(scratch_path("scene.yaml"), (BoughLoadOptions){0}), scene);
}

Test(form, an_edit_in_an_instance_is_one_change) {
    scratch_text("leaf.yaml", leaf);
    const char *text = "bough: 1\n"
                       "root:\n"
                       "  type: Instance\n"
                       "  source: leaf.yaml\n"
                       "  play: [{clip: sway}]  # always\n"
                       "  changes:\n"
                       "    # Wider.\n"
                       "    - {node: vein, set: {scale: [2.0, 1, 1]}}\n";
    open_text(text);
    bough_node_set_scale(node("vein"), bough_vec3(2, 1, 3));
    assert_saved_with(text, "1, 1]", "1, 3]");
    open_text(text);
    bough_node_set_visible(node("leaf"), false);
    assert_saved_with(text, "]}}\n", "]}}\n    - {set: {visible: false}}\n");
}

static void edit_at_random(uint64_t *seed) {
    size_t count;
    BoughObject **all = bough_list_owned(scene->root, &count, NULL);
    BoughNode *some[2];
    for (size_t i = 0; i < 2; i++)
        while (!(some[i] = bough_cast(BoughNode, all[random_below(seed, count)]))) continue;
    bough_free(all);
    BoughNode *copy = NULL;
    switch (random_below(seed, 8)) {
    case 0:
        bough_node_set_translation(some[0], bough_vec3((float)random_below(seed, 2), 0, 0));
        break;
    case 1:
        bough_set_name(some[0],
                       BOUGH_CHOICES("", "no", "a: b", "two\nlines\n")[random_below(seed, 4)]);
        break;
    case 2: bough_node_detach(some[0]); break;
    case 3: bough_node_attach(some[1], some[0], NULL); break;
    case 4: copy = bough_clone(some[0], &(BoughCloneOptions){.share_resources = true}, NULL); break;
    case 5:
        bough_set_link(bough_new_controller(some[0], BOUGH_TYPE(BoughLookAtController), NULL), "at",
                       some[1], NULL);
        break;
    case 6: bough_list_remove(some[0], "states", 0, NULL); break;
    default: bough_node_set_scale(some[0], bough_vec3(1, random_between(seed, 1, 2), 1));
    }
    if (copy) bough_list_insert(some[1], "children", 0, copy, NULL);
    bough_release(copy);
}

Test(form, any_edits_fit_into_any_layout) {
    const char *texts[] = {
        room, yard,
        "{\"bough\": 1,\n \"root\": {\"type\": \"Node\",\n  \"children\": [\n   {\"type\": "
        "\"Node\"},\n   {\"type\": \"Light\"}\n  ]}}",
        "\xEF\xBB\xBF---\nbough: 1\nobjects:\n- &lamp\n  type: Light\n- {type: Material, id: "
        "m}\nroot:\n"
        "    type: Node\n    name: |\n      top\n    states:\n    -   ref: m\n    children:\n"
        "    - *lamp\n    -\n      type: Node\n      name:\n      children: []\n      states: "
        "[{ref: m}]\n...\n"};
    for (uint64_t trial = 0; trial < 400; trial++) {
        uint64_t seed = trial + 1;
        open_text(texts[trial % BOUGH_COUNT_OF(texts)]);
        for (size_t edits = 1 + trial / 40; edits; edits--) edit_at_random(&seed);
        const char *text = saved_to("out.yaml");
        cr_assert(!strstr(warnings, "afresh"), "trial %d:\n%s", (int)trial, text);
        assert_same_graph(loaded_file(scratch_path("out.yaml"), (BoughLoadOptions){0}), scene);
    }
}

Test(form, binary_keeps_its_compression_and_each_images_and_sources_link) {
    uint8_t pixels[4] = {1, 2, 3, 4};
    must(bough_save_png(scratch_path("a.png"), pixels, 1, 1, &error));
    pixels[0] = 9;
    must(bough_save_png(scratch_path("b.png"), pixels, 1, 1, &error));
    scratch_text("leaf.yaml", leaf);
    scratch_text("in.yaml",
                 "bough: 1\nroot: {type: Instance, source: leaf.yaml, states: [\n"
                 "{type: TextureState, texture: {type: Texture, path: a.png}},\n"
                 "{type: TextureState, stage: dark, texture: {type: Texture, path: b.png}}]}\n");
    // The second image has no file to link to by then, so it is embedded.
    cr_assert_eq(
        run_command("bough convert in.yaml whole.bough && mv b.png away && bough convert "
                    "whole.bough a.bough --compress --link-images --link-sources && mv away b.png")
            .status,
        0);
    open_file(scratch_path("a.bough"));
    saved_to("b.bough");
    cr_assert_str_empty(warnings);
    cr_assert_eq(run_command("cmp a.bough b.bough").status, 0);
}

Test(form, convert_loses_nothing_of_its_input_unless_forced) {
    scratch_text("leaf.yaml", "bough: 1\ntype: Mesh\ngeometry: {type: Sphere}\n");
    const char *text = "# Mine.\nbough: 1\ntype: Node\nchildren: [{file: leaf.yaml}]\n";
    scratch_text("a.yaml", text);
    cr_assert_eq(run_command("ln -s a.yaml same.yaml && bough convert a.yaml same.yaml").status, 0);
    CommandResult posed = run_command("bough convert a.yaml a.yaml --clod");
    assert_contains(posed.err, "--force");
    cr_assert_eq(posed.status, 1);
    cr_assert_eq(run_command("bough convert a.yaml a.yaml --to bough").status, 1);
    cr_assert_str_eq(file_contents(scratch_path("a.yaml"), NULL), text);

    cr_assert_eq(run_command("bough convert a.yaml a.glb && touch -d 2001-01-01 a.glb").status, 0);
    cr_assert_eq(run_command("bough convert a.glb --out-dir . --to glb").status, 1);
    cr_assert_eq(run_command("test a.glb -ot leaf.yaml").status, 0);
    cr_assert_eq(
        run_command("bough convert a.glb a.glb --force && test ! a.glb -ot leaf.yaml").status, 0);
}

Test(form, convert_spares_the_files_that_its_input_is_made_of) {
    scratch_text("leaf.yaml", leaf);
    scratch_text("a.yaml", "bough: 1\ntype: Node\nchildren: [{file: b.yaml}]\n");
    scratch_text("b.yaml", "bough: 1\ntype: Instance\nsource: leaf.yaml\n");
    scratch_text("c.yaml", "bough: 1\ntype: Node\n");
    const char *calls[] = {"a.yaml b.yaml", "a.yaml ./leaf.yaml",
                           "c.yaml leaf.yaml --with leaf.yaml", "c.yaml leaf.yaml --with b.yaml"};
    for (size_t i = 0; i < 4; i++) {
        CommandResult refused = run_command("bough convert %s", calls[i]);
        assert_contains(refused.err, "give --force");
        cr_assert_eq(refused.status, 1);
    }
    cr_assert_str_eq(file_contents(scratch_path("leaf.yaml"), NULL), leaf);
    cr_assert_eq(run_command("bough convert a.yaml b.yaml --force").status, 0);
}
