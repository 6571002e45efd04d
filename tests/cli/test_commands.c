#include "tests/support/support.h"

#include <jansson.h>
#include <string.h>

static void write_scene(void) {
    scratch_text(
        "lift.yaml",
        "bough: 1\n"
        "root:\n"
        "  type: Node\n"
        "  name: yard\n"
        "  states: [{type: Material, name: sand}]\n"
        "  children:\n"
        "    - type: Mesh\n"
        "      id: lift\n"
        "      name: lift\n"
        "      geometry: {type: Box, id: crate}\n"
        "      controllers:\n"
        "        - {type: KeyframeController, field: translation, repeat: cycle,\n"
        "           times: [0, 2], values: [[0, 0, 0], [0, 5, 0]]}\n"
        "    - {type: Mesh, name: \"\\e[2J\\\"\\n\", visible: false, geometry: {ref: crate}}\n"
        "    - type: LodNode\n"
        "      name: tree\n"
        "      ranges: [[0, 20], [20, 100]]\n"
        "      children:\n"
        "        - {type: Mesh, name: near, geometry: {ref: crate}}\n"
        "        - {type: Mesh, name: far, geometry: {ref: crate}}\n"
        "clips:\n"
        "  - type: Clip\n"
        "    name: drop\n"
        "    tracks: [{type: KeyframeController, target: {ref: lift}, field: translation.y,\n"
        "              times: [0, 4], values: [0, -4]}]\n");
}

TestSuite(commands, .init = write_scene);

static const char *output_of(const char *command, int status) {
    CommandResult result = run_command("%s", command);
    cr_assert_eq(result.status, status, "%s: exit %d: %s%s", command, result.status, result.out,
                 result.err);
    cr_assert(!strchr(result.out, '\033') && !strchr(result.err, '\033'), "%s printed an escape",
              command);
    return *result.out ? result.out : result.err;
}

Test(commands, trace_gives_times_transforms_draws_and_reasons) {
    json_t *frame = json_loads(
        output_of("bough trace --json lift.yaml --time 3 --eye 0,0,12 --target 0,0,0", 0), 0, NULL);
    const char *target, *set_by, *odd_name, *reasons[2], *drawn[2];
    double time, measure;
    json_t *world;
    cr_assert_eq(json_unpack(frame,
                             "{s:[{s:s, s:F}!], s:[{}, {s:o}, {s:s}], s:[{s:F}!], s:[{s:s, "
                             "s:[{s:s}]}, {s:s}!], s:[{s:s}, {s:s}!]}",
                             "controllers", "target", &target, "time", &time, "nodes", "world",
                             &world, "name", &odd_name, "lods", "measure", &measure, "draws",
                             "name", &drawn[0], "states", "set_by", &set_by, "name", &drawn[1],
                             "not_drawn", "reason", &reasons[0], "reason", &reasons[1]),
                 0);
    cr_assert(!strcmp(target, "lift") && time == 1 &&
              json_number_value(json_array_get(world, 13)) == 2.5);
    cr_assert(!strcmp(odd_name, "\033[2J\"\n") && measure == 12 && !strcmp(set_by, "yard"));
    cr_assert(!strcmp(drawn[0], "lift") && !strcmp(drawn[1], "near") &&
              !strcmp(reasons[0], "hidden") && !strcmp(reasons[1], "lod"));
    json_decref(frame);
    const char *text =
        output_of("bough trace lift.yaml --clip drop --time 0.5 --frames 2 --step 0.25", 0);
    assert_contains(text, "frame 1, time 0.75");
    assert_contains(text, "Mesh 'lift': (1 0 0) (0 1 0) (0 0 1) (0 -0.75 0)");
    assert_contains(text, "Material 'sand' from Node 'yard'");
}

Test(commands, trace_names_the_first_departure) {
    output_of("bough trace lift.yaml --json --frames 30 --step 0.1 > ours.jsonl", 0);
    assert_contains(output_of("bough trace lift.yaml --against ours.jsonl", 0),
                    "the same for 30 frames");
    output_of("sed s/cycle/wrap/ lift.yaml > wrap.yaml", 0);
    assert_contains(output_of("bough trace wrap.yaml --against ours.jsonl", 1),
                    "frame 20, time 2: KeyframeController of 'lift': time is 0 here and 2 there");

    scratch_text("theirs.jsonl", "\xEF\xBB\xBF{\"nodes\": [{\"name\": \"lift\", \"world\": "
                                 "[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]}\r\n\r\n"
                                 "{\"nodes\": [{\"name\": \"lift\", \"world\": [1,0,0,0, 0,1,0,0, "
                                 "0,0,1,0, 0,2.501,0,1]}]}\r\n"
                                 "{\"nodes\": [{\"name\": \"lift\", \"world\": [1]}]}");
    assert_contains(output_of("bough trace lift.yaml --against theirs.jsonl --step 1", 1),
                    "frame 1, time 1: Mesh 'lift': world[13] is 2.5 here and 2.501 there");
    assert_contains(
        output_of("bough trace lift.yaml --against theirs.jsonl --step 1 --tolerance 0.01", 1),
        "theirs.jsonl:4: a node's `world` must be 16 numbers");
    assert_contains(output_of("sed s/lift/lfit/ theirs.jsonl > typo.jsonl; bough trace lift.yaml "
                              "--against typo.jsonl",
                              1),
                    "they have a node 'lfit'");
    assert_contains(
        output_of("echo {} > none.jsonl; bough trace lift.yaml --against none.jsonl", 1),
        "no `nodes`");
}

Test(commands, trace_against_says_what_it_compared_and_warns_of_unknown_keys) {
    static const char line[] =
        "{\"time\": 1, \"controllers\": [{\"target\": \"lift\", \"time\": 1,"
        " \"feild\": 0}], \"node\": [], \"\\u001b[2J\": 0, \"draws\": [1]}\n";
    scratch_text("line", line);
    CommandResult result =
        run_command("cat line line > odd.jsonl; bough trace lift.yaml --against odd.jsonl");
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert_str_eq(result.out, "the same for 2 frames\ncompared 2 controller times, 0 events, "
                                 "0 world transforms; not compared: draws\n");
    assert_contains(result.err, "odd.jsonl:1: the key 'node' in a frame is unknown, and is not "
                                "compared; did you mean 'nodes'?");
    assert_contains(result.err, "'feild' in controllers");
    cr_assert(!strstr(result.err, "odd.jsonl:2") && !strchr(result.err, '\033'));

    result = run_command("bough trace lift.yaml --json --clip drop > ours.jsonl;"
                         "bough trace lift.yaml --json --clip drop --against ours.jsonl");
    cr_assert_str_eq(result.err, "");
    assert_contains(result.out, "{\"same\": true, \"frames\": 1, \"compared\": {\"controllers\": ");
}

Test(commands, trace_lists_and_compares_events) {
    scratch_text("bell.yaml", "bough: 1\nroot: {type: Node, name: tower}\n"
                              "clips: [{type: Clip, name: ring, end: 1, repeat: wrap,"
                              " events: [{type: ClipEvent, name: \"dong\\e\", time: 0.25}]}]\n");
    // Of the frames at 0, 0.5, 1 and 1.5, the second and the fourth have passed it.
    static const char frames[] = "bough trace bell.yaml --clip ring --frames 4 --step 0.5";
    cr_assert_str_eq(
        run_command("%s --json | tee ours.jsonl | grep -n events | cut -c1", frames).out, "2\n4\n");
    assert_contains(output_of("cat ours.jsonl", 0),
                    "\"events\": [{\"name\": \"dong\\u001B\", \"clip\": \"ring\", \"target\": "
                    "\"tower\", \"time\": 0.25}]");
    assert_contains(output_of("bough trace bell.yaml --clip ring --time 0.5", 0),
                    "events\n  'dong\\x1B' in Clip 'ring' on Node 'tower': time 0.25\n");
    assert_contains(output_of("bough trace bell.yaml --clip ring --against ours.jsonl", 0),
                    "2 events");
    assert_contains(output_of("sed s/0.25/0.75/ bell.yaml > late.yaml;"
                              "bough trace late.yaml --clip ring --against ours.jsonl",
                              1),
                    "frame 1, time 0.5: they have an event 'dong");
    scratch_text("silent.jsonl", "{\"time\": 0.5, \"events\": []}");
    assert_contains(output_of("bough trace bell.yaml --clip ring --against silent.jsonl", 1),
                    "we have an event 'dong");
}

Test(commands, info_counts_and_keeps_names_as_text) {
    const char *text = output_of("bough info lift.yaml", 0);
    assert_contains(text, "Mesh '\\x1B[2J\"\\x0A', 24 vertices, 12 triangles, hidden");
    assert_contains(text, "nodes 6, meshes 4");
    assert_contains(text, "clip 0 'drop': 0 to 4 s");
    json_t *info = json_loads(output_of("bough info lift.yaml --json", 0), 0, NULL);
    cr_assert_eq(json_integer_value(json_object_get(json_object_get(info, "counts"), "triangles")),
                 48);
    json_decref(info);
}

Test(commands, convert_poses_an_obj_and_takes_many_files) {
    assert_contains(output_of("bough convert lift.yaml posed.obj --time 2 && cat posed.obj", 0),
                    "v -0.5 5.5 0.5\n");
    assert_contains(output_of("cp lift.yaml b.c.yaml; bough convert lift.yaml gone.yaml b.c.yaml "
                              "--out-dir out --to glb",
                              1),
                    "2 converted, 1 failed");
    cr_assert_str_eq(output_of("ls out", 0), "b.c.glb\nlift.glb\n");
    assert_contains(output_of("bough convert lift.yaml out/lift.glb --out-dir again", 2),
                    "one file");
    assert_contains(output_of("bough convert lift.yaml lift.txt", 2), ".bough");
}

Test(commands, diff_finds_two_copies_of_a_project_the_same) {
    cr_assert_eq(run_command("mkdir -p a/kit").status, 0);
    scratch_text("a/kit/door.yaml", "bough: 1\nroot: {type: Node, name: door}\n");
    scratch_text("a/level.yaml", "bough: 1\nroot: {type: Instance, source: kit/door.yaml}\n");
    output_of(
        "cp -r a b && bough diff a/level.yaml b/level.yaml && "
        "bough convert b/level.yaml b/kit/level.yaml && bough diff b/level.yaml b/kit/level.yaml",
        0);
    assert_contains(run_command("bough diff a/level.yaml b/kit/level.yaml").out, "source: ");
    scratch_text("b/kit/door.yaml", "bough: 1\nroot: {type: Node, name: gate}\n");
    assert_contains(run_command("bough diff a/level.yaml b/level.yaml").out, "'door' -> 'gate'");
}

Test(commands, wildcards_that_the_shell_left_are_expanded) {
    output_of("mkdir in && for n in b.yaml A.YAML .c.yaml d.yml; do cp lift.yaml in/$n; done", 0);
    cr_assert_str_eq(output_of("bough convert 'in/*.yaml' --out-dir out >log 2>&1; ls -A out", 0),
                     "A.bough\nb.bough\n");
    assert_contains(output_of("bough check 'in/?.yml'", 0), "in/d.yml");
    assert_contains(output_of("bough check 'in/*.nif' 2>&1", 1), "in/*.nif: cannot open");
    assert_contains(output_of("bough convert 'in/*.yaml'", 2), "give IN and OUT");
    output_of("echo bad >'in/?.yml' && bough check 'in/?.yml'", 1);
}

Test(commands, render_writes_one_picture_or_many) {
    output_of("bough render -o demo.png --size 64x40", 0);
    output_of("bough render lift.yaml -o f.png --size 32x32 --frames 3 --step 1 --background 1,0,0",
              0);
    cr_assert_str_eq(output_of("identify -format '%f %wx%h\n' demo.png f-*", 0),
                     "demo.png 64x40\nf-0000.png 32x32\nf-0001.png 32x32\nf-0002.png 32x32\n");
    cr_assert_str_eq(output_of("convert f-0000.png -format '%[hex:p{0,0}]' info: | cut -c1-6", 0),
                     "FF0000\n");
    output_of("cmp f-0000.png f-0001.png", 1);
    cr_assert_str_eq(output_of("bough render lift.yaml -o f.gif --size 32x32 --frames 3 --step 0.5 "
                               "&& identify -format '%T ' f.gif",
                               0),
                     "50 50 50 ");
}

Test(commands, hello_draws_what_it_saved) {
    output_of("example-hello && bough check hello.bough", 0);
    // The ring is gold: more red than green, and more green than blue.
    cr_assert_str_eq(
        output_of("convert hello.png -format '%[fx:mean.r>mean.g&&mean.g>mean.b]' info:", 0), "1");
}

Test(commands, the_query_example_gives_the_distances_in_its_scene) {
    cr_assert_str_eq(output_of("example-queries", 0),
                     "ray: crate at 4.10\nball: floor at 4.50\nblast: crate at 0.50\n"
                     "blast: floor at 0.75\nthe crate touches the floor\n");
}

Test(commands, a_wrong_call_is_explained) {
    assert_contains(output_of("bough veiw", 2), "did you mean 'view'");
    assert_contains(output_of("bough trace lift.yaml --tme 1", 2), "did you mean --time");
    assert_contains(output_of("bough trace lift.yaml --time 1,5", 2), "a number, such as 1.5");
    assert_contains(output_of("bough trace lift.yaml --eye 0,1e39,0", 2), "three numbers");
    assert_contains(output_of("bough render -o a.png --size 0x9", 2), "640x480");
    assert_contains(output_of("bough trace lift.yaml --clip", 2), "--clip takes NAME");
    assert_contains(output_of("bough trace lift.yaml --clip dorp", 1), "did you mean 'drop'");
    assert_contains(output_of("bough types Mehs", 2), "did you mean 'Mesh'");
    assert_contains(output_of("bough info", 2), "usage: bough info FILE");
    assert_contains(output_of("bough types > /dev/full", 1), "cannot write");
    output_of("for c in view render convert info trace check diff types frames; do bough $c --help "
              "| grep -q usage || exit 1; done",
              0);
}

Test(commands, advice_names_flags_and_not_the_library_s_options) {
    assert_contains(output_of("bough info lift.yaml --max-bytes 9", 1), "with --max-bytes\n");
    assert_contains(output_of("bough info lift.yaml --max-nesting 1", 1), "with --max-nesting, or");
    const char *json = output_of("bough check lift.yaml --json --max-objects 1", 1);
    assert_contains(json, "with --max-objects");
    cr_assert_null(strstr(json, "limits."));
}

Test(commands, the_benchmark_refuses_a_wrong_call) {
    assert_contains(output_of("bough-bench --node 5", 2), "did you mean --nodes?");
    static const char *const wrong[] = {"--nodes 0", "--nodes 100000001",       "--nodes",
                                        "--runs 2",  "--peer none --runs 1001", "biuld"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(wrong); i++)
        cr_assert_eq(run_command("bough-bench %s", wrong[i]).status, 2, "%s", wrong[i]);
    assert_contains(output_of("bough-bench --help", 0), "workloads: build");
    assert_contains(output_of("bough-bench build --nodes=10", 0), "build");
}

Test(commands, clips_that_are_all_named_play_together) {
#define SLIDE(name, field, end)                                                                    \
    "- {type: Clip, name: " name ", tracks: [{type: KeyframeController, target: {ref: dot},\n"     \
    "   field: " field ", times: [0, 1], values: [[1, 1, 1], " end "]}]}\n"
    scratch_text("dot.yaml",
                 "bough: 1\nroot: {type: Mesh, id: dot, geometry: {type: VertexGeometry,\n"
                 "  primitive: points, positions: [[1, 0, 0]]}}\nclips:\n" SLIDE(
                     "rise", "translation", "[0, 5, 0]") SLIDE("grow", "scale", "[3, 3, 3]"));
    assert_contains(
        run_command(
            "bough convert dot.yaml dot.obj --clip rise --clip grow --time 1 && cat dot.obj")
            .out,
        "v 3 5 0\n");
    assert_contains(run_command("bough view dot.yaml --clip rise --clip grow").err,
                    "view takes one --clip");
}
