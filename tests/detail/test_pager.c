#include "object/memory_internal.h"
#include "shapes.h"
#include "stream/formats/pager/pager_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// A page of 20 by 20 squares has 462 vertices of 20 bytes and 2400 indices, and a few objects.
enum {
    PAGE_DATA = 462 * 20 + 2400 * 4,
    PAGE_MOST = PAGE_DATA + 1500
};

static BoughScene *scene;
static BoughPager *pager;
static char warnings[8192];
static size_t warning_count, uploads;

static void finish(void) {
    bough_pager_free(pager);
    bough_release(scene);
    cr_assert_eq(bough_live_objects(), 0);
}

TestSuite(pager, .fini = finish);

static void note_warning(void *context, const char *message) {
    (void)context;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
    warning_count++;
}

static void write_page(const char *file, const char *name, size_t meshes) {
    BoughScene *page = bough_scene_new();
    for (size_t i = 0; i < meshes; i++) {
        BoughGeometry *geometry = hills_new(20, 0);
        bough_node_new_mesh(page->root, name, geometry, NULL);
        bough_release(geometry);
    }
    must(bough_save(page, scratch_path(file), NULL, &error));
    bough_release(page);
}

// A paged node at this x that shows `file` within 50 units, and a box named "coarse" beyond.
static const char *paged(const char *file, int x) {
    static char text[512];
    snprintf(
        text, sizeof text,
        "{type: PagedNode, translation: [%d, 0, 0], radius: 30, ranges: [[0, 50], [50, .inf]], "
        "children: [{type: Page, file: '%s'}, {type: Mesh, name: coarse, geometry: {type: Box}}]}",
        x, file);
    return text;
}

static const char *write_scene(const char *file, const char *root) {
    char text[32768];
    snprintf(text, sizeof text, "bough: 1\nroot: %s\n", root);
    return scratch_text(file, text);
}

static void open_scene(const char *root, BoughPagerOptions options) {
    options.load.path = write_scene("scene.yaml", root);
    options.load.warn = note_warning;
    must(scene = bough_load(options.load.path, NULL, &error));
    must(pager = bough_pager_new(scene->root, &options, &error));
}

// Pages named 0, 1, 2 and on, `spacing` apart along x.
static void open_row(int count, int spacing, BoughPagerOptions options) {
    char root[32000] = "{type: Node, children: [", *end = root + strlen(root);
    for (int i = 0; i < count; i++) {
        char file[32], name[16];
        snprintf(name, sizeof name, "%d", i);
        snprintf(file, sizeof file, "%d.bough", i);
        write_page(file, name, 1);
        end += sprintf(end, "%s%s", paged(file, spacing * i), i + 1 < count ? ", " : "]}");
    }
    open_scene(root, options);
}

static BoughViewpoint eye_at(float x) {
    return (BoughViewpoint){
        {x, 5, 0}, {0, 0, -1}, {0, 1, 0}, .pixels_per_unit = 100, .lod_bias = 1};
}

static BoughPagerCounters settle(float x) {
    BoughViewpoint eye = eye_at(x);
    must(bough_pager_finish(pager, &eye, 1, &error));
    return bough_pager_counters(pager);
}

static BoughPagerCounters step(float x) {
    BoughViewpoint eye = eye_at(x);
    must(bough_pager_update(pager, &eye, 1, &error));
    return bough_pager_counters(pager);
}

// The name of what is drawn at the origin.
static const char *seen_from(float x) {
    BoughViewpoint eye = eye_at(x);
    BoughRay down = {.origin = {0.1F, 3, 0.2F}, .direction = {0, -1, 0}};
    BoughHit hit = bough_pick(scene->root, down, &(BoughPickOptions){.view = &eye}, NULL);
    return hit.mesh ? bough_name(hit.mesh) : "nothing";
}

static bool is_resident(const char *name) {
    return bough_node_find(scene->root, name) != NULL;
}

Test(pager, the_coarser_level_stands_in) {
    open_row(1, 0, (BoughPagerOptions){0});
    cr_assert_eq(settle(60).loads, 0);
    cr_assert_eq(step(10).waiting, 1);
    cr_assert_str_eq(seen_from(10), "coarse");
    BoughPagerCounters counters = settle(10);
    cr_assert(counters.pages == 1 && counters.waiting == 0 && counters.loads == 1);
    cr_assert(counters.bytes > PAGE_DATA && counters.bytes < PAGE_MOST);
    cr_assert_str_eq(seen_from(10), "0");
    cr_assert_str_eq(seen_from(60), "coarse");
    cr_assert(settle(60).pages == 1 && settle(10).loads == 1);
}

Test(pager, every_level_may_be_a_page) {
    write_page("far.bough", "far", 1);
    write_page("middle.bough", "middle", 1);
    open_scene("{type: PagedNode, radius: 30, measure: pixels, ranges: [[20, 60], [60, 300], [300, "
               ".inf]], "
               "children: [{type: Page, file: far.bough}, {type: Page, file: middle.bough}, "
               "{type: Page, file: missing.bough}]}",
               (BoughPagerOptions){0});
    cr_assert_eq(settle(400).pages, 0);
    cr_assert_eq(settle(200).pages, 1);
    cr_assert_str_eq(seen_from(200), "far");
    cr_assert_eq(settle(0).pages, 2);
    cr_assert_str_eq(seen_from(0), "middle");
    cr_assert_str_eq(seen_from(400), "nothing");
}

Test(pager, the_nearest_are_loaded_first_and_kept) {
    open_row(5, 20, (BoughPagerOptions){.budget = 2 * (uint64_t)PAGE_MOST, .loads = 1});
    wait_until(step(45).pages);
    cr_assert(is_resident("2"));
    BoughPagerCounters counters = settle(45);
    cr_assert(counters.pages == 2 && counters.denied == 3 && is_resident("2") && is_resident("3"));
    for (int i = 0; i < 20; i++) cr_assert_eq(settle(i % 2 ? 39.5 : 40.5).loads, counters.loads);
    settle(5);
    cr_assert(is_resident("0") && is_resident("1"));
}

Test(pager, the_longest_unused_goes_first_and_every_view_counts) {
    open_row(4, 200, (BoughPagerOptions){.budget = 3 * (uint64_t)PAGE_MOST});
    must(bough_pager_finish(pager, (BoughViewpoint[]){eye_at(0), eye_at(200)}, 2, &error));
    cr_assert(is_resident("0") && is_resident("1"));
    settle(400);
    settle(0);
    cr_assert_eq(settle(600).evictions, 1);
    cr_assert(is_resident("0") && !is_resident("1") && is_resident("2") && is_resident("3"));
}

// Found without the pager's own accounts.
static uint64_t vertex_bytes_in_scene(void) {
    uint64_t bytes = 0;
    BoughWalk walk = {.top = scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));)
        if (bough_is(node->geometry, BOUGH_TYPE(BoughVertexGeometry))) bytes += PAGE_DATA;
    return bytes;
}

Test(pager, resident_data_stays_within_the_budget) {
    const uint64_t budget = 4 * (uint64_t)PAGE_MOST;
    open_row(48, 15, (BoughPagerOptions){.budget = budget, .loads = 3});
    uint64_t seed = 2;
    float x = 0;
    for (int frame = 0; frame < 1500; frame++) {
        x = random_below(&seed, 40) ? x + 0.5F : random_between(&seed, 0, 700);
        BoughPagerCounters counters = frame % 25 ? step(x) : settle(x);
        uint64_t found = vertex_bytes_in_scene();
        cr_assert(found <= counters.bytes && counters.bytes <= budget);
        cr_assert_eq(found, counters.pages * PAGE_DATA);
    }
    cr_assert_gt(bough_pager_counters(pager).evictions, 48);
}

Test(pager, a_page_larger_than_the_budget_is_read_once) {
    open_row(1, 0, (BoughPagerOptions){.budget = PAGE_DATA});
    settle(0);
    BoughPagerCounters counters = settle(0);
    cr_assert(counters.loads == 1 && counters.denied == 1 && counters.most_bytes == 0);
    cr_assert_str_eq(seen_from(0), "coarse");
}

static void count_upload(void *context, void *resource) {
    (void)context;
    cr_assert(bough_is(resource, BOUGH_TYPE(BoughGeometry)));
    uploads++;
}

Test(pager, uploads_are_spread_and_come_before_the_page_shows) {
    write_page("big.bough", "big", 7);
    open_scene(paged("big.bough", 0), (BoughPagerOptions){.upload = count_upload,
                                                          .upload_bytes = 2 * (uint64_t)PAGE_DATA});
    wait_until((step(0), uploads));
    for (size_t expected = 2; expected < 7; expected += 2) {
        cr_assert(uploads == expected && !is_resident("big"));
        step(0);
    }
    cr_assert(uploads == 7 && is_resident("big"));
}

Test(pager, a_bad_page_is_reported_once_and_the_rest_goes_on) {
    open_row(5, 5, (BoughPagerOptions){0});
    size_t size;
    const char *bytes = file_contents(scratch_path("1.bough"), &size);
    scratch_file("1.bough", bytes, size / 2);
    unlink(scratch_path("0.bough"));
    BoughGeometry *box = bough_box_new(bough_vec3(1, 1, 1));
    must(bough_save(box, scratch_path("2.bough"), NULL, &error));
    bough_release(box);
    for (int i = 0; i < 6; i++) settle(i % 2 ? 0 : 500);
    BoughPagerCounters counters = bough_pager_counters(pager);
    cr_assert(counters.pages == 2 && counters.failures == 3 && counters.waiting == 0);
    cr_assert_eq(warning_count, 3, "%s", warnings);
    assert_contains(warnings, "'0.bough': cannot open");
    assert_contains(warnings, "1.bough");
    assert_contains(warnings, "2.bough: it holds a Box");
    cr_assert_str_eq(seen_from(0), "coarse");
}

Test(pager, pages_nest_from_their_own_folders_and_go_together) {
    mkdir(scratch_path("sub"), 0777);
    write_page("sub/inner.bough", "inner", 1);
    write_page("other.bough", "other", 2);
    char root[2048];
    int used = sprintf(root, "{type: Node, children: [%s, ", paged("inner.bough", 0));
    sprintf(root + used, "%s]}", paged("gone.bough", 5));
    write_scene("sub/outer.yaml", root);
    used = sprintf(root, "{type: Node, children: [%s, ", paged("sub/outer.yaml", 0));
    sprintf(root + used, "%s]}", paged("other.bough", 500));
    open_scene(root, (BoughPagerOptions){.budget = 2 * (uint64_t)PAGE_MOST});
    for (int i = 0; i < 3; i++) {
        cr_assert_eq(settle(0).pages, 2);
        cr_assert_str_eq(seen_from(0), "inner");
        cr_assert_eq(settle(500).pages, 1);
    }
    cr_assert_eq(warning_count, 1, "%s", warnings);
}

Test(pager, something_is_waiting_until_the_innermost_page_shows) {
    write_page("inner.bough", "inner", 1);
    write_scene("outer.yaml", paged("inner.bough", 0));
    open_scene(paged("outer.yaml", 0), (BoughPagerOptions){0});
    wait_until(!step(0).waiting);
    cr_assert_str_eq(seen_from(0), "inner");
}

Test(pager, the_pages_of_an_instance_are_found_beside_its_source) {
    cr_assert_eq(run_command("mkdir kit out").status, 0);
    write_page("kit/near.bough", "near", 1);
    write_scene("kit/street.yaml", paged("near.bough", 0));
    write_scene("first.yaml", "{type: Instance, source: kit/street.yaml}");
    cr_assert_eq(run_command("bough convert first.yaml out/second.bough").status, 0);
    open_scene("{type: Instance, source: out/second.bough}", (BoughPagerOptions){0});
    cr_assert(settle(0).pages == 1 && is_resident("near"), "%s", warnings);
}

Test(pager, converting_to_another_folder_keeps_the_way_to_the_pages) {
    write_page("near.bough", "near", 1);
    write_scene("first.yaml", paged("near.bough", 0));
    CommandResult result =
        run_command("mkdir -p a/b && bough convert first.yaml a/b/second.yaml && "
                    "bough convert a/b/second.yaml a/third.yaml && "
                    "bough convert a/third.yaml fourth.yaml && "
                    "bough diff first.yaml fourth.yaml");
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    assert_contains(file_contents(scratch_path("a/b/second.yaml"), NULL), "../../near.bough");
    open_scene(paged("a/third.yaml", 0), (BoughPagerOptions){0});
    cr_assert(settle(0).pages == 2 && is_resident("near"));
}

Test(pager, a_page_of_itself_is_refused) {
    open_scene(paged("./scene.yaml", 0), (BoughPagerOptions){0});
    cr_assert_eq(settle(0).pages, 0);
    assert_contains(warnings, "may not include each other");
    write_scene("a.yaml", paged("b.yaml", 0));
    write_scene("b.yaml", paged("c.yaml", 0));
    write_scene("c.yaml", paged("a.yaml", 0));
    must(bough_set_text(bough_node_child(scene->root, 0), "file", "a.yaml", &error));
    cr_assert_eq(settle(0).pages, 3);
    assert_contains(warnings, "'a.yaml' is a page of itself");
}

Test(pager, pages_obey_the_rules_for_references) {
    mkdir(scratch_path("safe"), 0777);
    write_page("secret.bough", "secret", 1);
    write_page("safe/open.bough", "open", 1);
    static const char large[4 * PAGE_DATA];
    scratch_file("safe/large.bough", large, sizeof large);
    write_page("hidden.bough", "hidden", 1);
    cr_assert_eq(symlink("../hidden.bough", scratch_path("safe/link.bough")), 0);
    cr_assert_eq(mkfifo(scratch_path("safe/pipe"), 0666), 0);
    open_scene(paged("safe/open.bough", 0),
               (BoughPagerOptions){.load = {.confine = scratch_path("safe"),
                                            .limits.max_bytes = 3 * (uint64_t)PAGE_DATA}});
    cr_assert_eq(settle(0).pages, 1);
    static const char *const cases[][2] = {
        {"secret.bough", "confined"},       {"safe/../scene.yaml", "confined"},
        {"safe/pipe", "not a file"},        {"safe/large.bough", "`limits.max_bytes`"},
        {"file:///safe/open.bough", "URL"}, {"safe/link.bough", "confined"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        *warnings = '\0';
        must(bough_set_text(bough_node_child(scene->root, 0), "file", cases[i][0], &error));
        cr_assert_eq(settle(0).pages, 0, "%s", cases[i][0]);
        assert_contains(warnings, cases[i][1]);
    }
}

// Each of `levels` files has ten pages of the one before. Opens the last.
static void open_levels(int levels, BoughPagerOptions options) {
    char root[4096] = "{type: Node}", file[32];
    for (int level = 0; level < levels; level++) {
        snprintf(file, sizeof file, "%d.yaml", level);
        write_scene(file, root);
        char *end = stpcpy(root, "{type: Node, children: [");
        for (int i = 0; i < 10; i++)
            end += sprintf(end, "%s%s", paged(file, 0), i < 9 ? ", " : "]}");
    }
    open_scene(root, options);
}

Test(pager, finishing_searches_the_scene_once_for_each_depth) {
    open_levels(3, (BoughPagerOptions){0});
    BoughPagerCounters counters = settle(0);
    cr_assert(counters.pages == 1110 && counters.loads == 1110 && !counters.waiting);
    cr_assert_eq(pager->round, 3 + 1);
}

Test(pager, pages_without_end_stop_at_the_limit_of_objects) {
    open_levels(12, (BoughPagerOptions){.load.limits.max_objects = 1000});
    size_t before = bough_live_objects();
    BoughPagerCounters counters = settle(0);
    // A page has a scene, a root, and ten times a paged node, a page, a mesh and a box.
    cr_assert_eq(counters.pages, 1000 / 42);
    cr_assert_leq(bough_live_objects() - before, 1000);
    cr_assert(counters.denied && counters.over_limits == counters.denied && !counters.failures);
    cr_assert_eq(settle(0).loads, counters.loads);
    cr_assert_eq(warning_count, 1, "%s", warnings);
    assert_contains(warnings, "limit of 1000 objects; raise it with `limits.max_objects`");
}

Test(pager, pages_without_end_stop_at_the_limit_of_bytes_or_the_budget) {
    open_levels(12, (BoughPagerOptions){.load.limits.max_bytes = 1 << 20});
    // Opening a file counts as 4096.
    cr_assert(settle(0).pages > 10 && settle(0).pages < (1 << 20) / 4096);
    assert_contains(warnings, "limit of 1048576 bytes; raise it with `limits.max_bytes`");
    finish();
    open_levels(12, (BoughPagerOptions){.budget = 1 << 20});
    BoughPagerCounters counters = settle(0);
    cr_assert(counters.denied && !counters.over_limits && counters.most_bytes <= 1 << 20);
}

Test(pager, a_page_that_goes_gives_back_its_share_of_the_limits) {
    // A scene, a root, a mesh and its geometry.
    open_row(6, 200, (BoughPagerOptions){.load.limits.max_objects = 2UL * 4});
    for (int i = 0; i < 6; i++) {
        BoughPagerCounters counters = settle(200 * (float)i);
        cr_assert(counters.pages == (i ? 2U : 1U) && !counters.denied);
    }
    cr_assert(is_resident("4") && is_resident("5") && !warning_count);
}

Test(pager, the_scene_may_be_edited_and_is_left_as_it_was) {
    open_row(3, 5, (BoughPagerOptions){.loads = 3});
    BoughScene *before = bough_clone(scene, NULL, NULL);
    settle(0);
    bough_pager_free(pager);
    cr_assert(are_equal(scene, before));
    bough_release(before);

    pager = bough_pager_new(scene->root,
                            &(BoughPagerOptions){.load.path = scratch_path("scene.yaml")}, NULL);
    step(0);
    bough_node_detach(bough_node_child(scene->root, 0));
    cr_assert_eq(settle(0).pages, 2);
    bough_node_detach(bough_node_child(scene->root, 0));
    bough_node_detach(bough_node_parent(bough_node_find(scene->root, "2")));
    cr_assert_eq(step(0).bytes, 0);
    cr_assert(settle(0).pages == 1 && is_resident("2"));
}

Test(pager, hidden_nodes_and_filled_pages_load_nothing) {
    open_row(2, 5, (BoughPagerOptions){0});
    must(bough_node_set_visible(bough_node_child(scene->root, 1), false));
    BoughNode *page = bough_node_child(bough_node_child(scene->root, 0), 0);
    bough_node_new_child(page, BOUGH_TYPE(BoughNode), "own", NULL);
    cr_assert(settle(0).loads == 0 && is_resident("own"));
}

Test(pager, it_goes_on_after_running_out_of_memory) {
    open_row(2, 5, (BoughPagerOptions){0});
    BoughPagerOptions options = {
        .load = {.path = scratch_path("scene.yaml"), .warn = note_warning}};
    BoughViewpoint eye = eye_at(0);
    size_t tries = 0;
    for (bool failed = true; failed; tries++) {
        bough_pager_free(pager);
        pager = bough_pager_new(scene->root, &options, NULL);
        bough_fail_allocation(tries + 1);
        bough_pager_finish(pager, &eye, 1, NULL);
        failed = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        BoughPagerCounters counters = settle(0);
        cr_assert_eq(counters.pages + counters.failures, 2);
    }
    cr_assert_gt(tries, 20);
}

Test(pager, the_example_keeps_to_a_tenth_of_its_terrain) {
    CommandResult result =
        run_command("env -u DISPLAY -u WAYLAND_DISPLAY example-paging land 90 8");
    uint64_t terrain, budget, most, loads, evictions, failures;
    int read = sscanf(result.out,
                      "bytes: terrain %" SCNu64 ", budget %" SCNu64 ", most resident %" SCNu64
                      " pages: %" SCNu64 " loaded, %" SCNu64 " evicted, %" SCNu64,
                      &terrain, &budget, &most, &loads, &evictions, &failures);
    cr_assert(result.status == 0 && read == 6, "%s", result.err);
    // 1364 tiles, each of 11 by 11 vertices of 40 bytes and 600 indices.
    cr_assert_eq(terrain, UINT64_C(1364) * (121 * 40 + 600 * 4));
    cr_assert(budget == terrain / 10 && most <= budget && most > budget / 2 && failures == 0);
}
