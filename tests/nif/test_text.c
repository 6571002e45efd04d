// Blocks as text, comparing by block, and replacing textures.
#include "builder.h"

#include "object/memory_internal.h"
#include "stream/formats/nif/half_internal.h"

#include <stdlib.h>

static Bytes converted(Bytes from, const char *format, BoughError *error) {
    BoughScene *scene = try_load(from, (BoughLoadOptions){0}, error);
    size_t size;
    char *saved =
        scene ? bough_save_memory(scene, &size, &(BoughSaveOptions){.format = format}, error)
              : NULL;
    Bytes kept = {0};
    if (saved) add_bytes(&kept, saved, size + 1), kept.size--;
    bough_free(saved);
    bough_release(scene);
    return kept;
}

static void assert_same(Bytes a, Bytes b) {
    cr_assert_eq(a.size, b.size);
    cr_assert_arr_eq(a.data, b.data, a.size);
}

static Bytes bytes_of(const char *text) {
    return (Bytes){(uint8_t *)text, strlen(text), 0};
}

static Bytes nif_of_text(const char *text) {
    Bytes file;
    must((file = converted(bytes_of(text), "nif", &error)).data);
    return file;
}

// Checks that it converts back.
static const char *text_of(Bytes file) {
    Bytes text;
    must((text = converted(file, "niftxt", &error)).data);
    assert_same(nif_of_text((char *)text.data), file);
    return (char *)text.data;
}

static const char *edited(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    cr_assert(at, "there is no '%s'", old);
    Bytes result = {0};
    add_bytes(&result, text, at - text);
    add_bytes(&result, new, strlen(new));
    add_bytes(&result, at + strlen(old), strlen(at + strlen(old)) + 1);
    return (char *)result.data;
}

static Bytes one_shape(uint32_t version) {
    Nif *nif = &(Nif){.version = version};
    NODE("NiNode", .name = "root", .children = "1");
    SHAPE("NiTriShape", 2, 0, .name = "shape", .transform = AT(0.0, 0.0, 2.0));
    add_triangle(nif);
    return finish(nif);
}

Test(text, samples_come_back_with_the_same_bytes) {
    Bytes samples[10];
    for (size_t i = all_samples(samples); i-- > 0;)
        assert_contains(text_of(samples[i]), "\nblock 0 ");
}

Test(text, the_documented_example_is_that_file) {
    Nif *nif = &(Nif){.version = MORROWIND};
    block(nif, "NiTextKeyExtraData", "-1 0 1 0.5 'Walk: Start\r\nSound: Step'");
    cr_assert_str_eq(text_of(finish(nif)), "NIF blocks 1\n"
                                           "heading: \"NetImmerse File Format\"\n"
                                           "version: 4.0.0.2\n"
                                           "roots: [0]\n\n"
                                           "block 0 NiTextKeyExtraData\n"
                                           "  next: none\n"
                                           "  size: 0\n"
                                           "  marks: [{\n"
                                           "    time: 0.5\n"
                                           "    string: \"Walk: Start\"\\x0D\\x0A\"Sound: Step\"\n"
                                           "  }]\n\n"
                                           "end\n");
}

Test(text, odd_floats_bools_and_names_keep_their_bits) {
    Nif *nif = &(Nif){.version = MORROWIND};
    block(nif, "NiFloatsExtraData", "-1 0 [0x7FA00001 0xFFC00000 0x80000000 1 0xFF800000 0.1]");
    block(nif, "NiStringExtraData", "-1 0 256");
    for (int byte = 0; byte < 256; byte++) put(nif, "%db", byte);
    block(nif, "NiStringExtraData", "-1 0 'caf\u00e9 #[\\x41]'");
    block(nif, "NiScreenPolygon", "0h 0x0A3B1234 0 []");
    Bytes file = finish(nif);
    add_words(&file, "1b 255b");
    const char *text = text_of(file);
    assert_contains(text, "[nan(0x7FA00001) nan(0xFFC00000) -0 1.4013e-45 -inf 0.1]");
    assert_contains(text, "\\x1F\" !\"\\x22\"#$");
    assert_contains(text, "\"caf\u00e9 #[\\x41]\"");
    assert_contains(text, "has_uvs: 171643444");
    assert_contains(text, "trailer: [01ff]");
}

Test(text, every_half_float_reads_back_from_five_digits) {
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.5g", nif_from_half(bits));
        if ((bits & 0x7FFF) <= 0x7C00 && nif_to_half(strtof(digits, NULL)) != bits)
            cr_assert_fail("%s", digits);
    }
    cr_assert(nif_from_half(0xC100) == -2.5F && nif_from_half(1) == 0x1p-24F);
}

Test(text, unknown_blocks_and_repeated_strings_stay) {
    Nif *nif = &(Nif){.version = SIZED};
    NODE("NiNode", .name = "twin", .children = "1");
    NODE("NiNode", .name = "twin");
    put(nif, "9b");
    block(nif, "Ni Novelty", "1 2b");
    block(nif, "bhkBoxShape", "z5");
    const char *text = text_of(finish(nif));
    assert_contains(text, "name: \"twin\" at 1\n");
    assert_contains(text, ".rest: [09]");
    assert_contains(text, "block 2 \"Ni Novelty\"\n  .bytes: [0100000002]");
    assert_contains(text, ".bytes: [0000000000]");
    const char *renamed = text_of(nif_of_text(edited(text, "\"twin\" at", "\"single\" at")));
    assert_contains(renamed, "  \"twin\"\n  \"single\"\n]");
}

Test(text, spacing_comments_and_line_ends_are_free) {
    Bytes file = one_shape(OBLIVION);
    const char *text =
        edited(text_of(file), "NIF blocks 1\n", "\xEF\xBB\xBF# mine\r\nNIF blocks 1\r");
    text = edited(text, "children: [1]", "children:[\t0x1 # the shape\r\n]");
    assert_same(nif_of_text(text), file);
}

Test(text, errors_name_the_line_and_the_cause) {
    static const char *const cases[][3] = {
        {"scale: 1", "scale: 1,5", "'1,5' stands where a number such as -1.5 should be"},
        {"scale: 1", "scale: 1e99", "'1e99' stands where a number"},
        {"scale: 1", "scael: 1", "'scael:' stands where 'scale:' should be"},
        {"flags: 0", "flags: 65536", "a whole number from 0 to 65535"},
        {"children: [1]", "children: [3]", "links to block 3, and the file has 3"},
        {"\"root\"", "\"root", "the quotes are not closed"},
        {"\"root\"", "root", "text in double quotes"},
        {"\"root\"", "\"r\xF6t\"", "write \\xF6 outside the quotes"},
        {"positions: [", "positions: [7 8 9", "`positions` has 4 items, and `count` calls for 3"},
        {"twins: []", "twins: [1]", "'1' stands where ']' should be"},
        {"block 1 ", "block 4 ", "this must be 1"},
        {"block 1 NiTriShape", "block 1 NiTriShap", "Bough does not know this type"},
        {"version: 4.0.0.2", "version: 30.1.0.3", "Bough reads 3.0 to 20.6"},
        {"blocks 1", "blocks 2", "Bough reads form 1"},
        {"end\n", "end end", "nothing may follow 'end'"},
        {"end\n", "", "the text ends where 'block' or 'end' should be"}};
    const char *text = text_of(one_shape(MORROWIND));
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughError error;
        cr_assert_null(
            converted(bytes_of(edited(text, cases[i][0], cases[i][1])), "nif", &error).data);
        assert_contains(error.message, cases[i][2]);
        uint32_t line = 1;
        for (const char *at = strstr(text, cases[i][0]); at-- > text;) line += *at == '\n';
        cr_assert_eq(error.line, line, "%s", error.message);
    }
}

Test(text, every_truncation_is_refused) {
    Bytes text = bytes_of(text_of(sample_animation(SIZED)));
    for (text.size--; text.size-- > 0;) {
        BoughError error = {0};
        if (try_load(text, (BoughLoadOptions){.format = "niftxt"}, &error) ||
            error.kind != BOUGH_ERROR_INVALID)
            cr_assert_fail("cut to %zu bytes: %s", text.size, error.message);
    }
}

Test(text, whatever_opens_after_damage_comes_back_with_the_same_bytes) {
    Bytes samples[10];
    uint64_t seed = 18;
    size_t opened = 0;
    for (size_t count = all_samples(samples), round = 0; round < 1000; round++) {
        Bytes file = samples[round % count];
        uint8_t *at = file.data + random_below(&seed, file.size), former = *at;
        *at = (uint8_t)random_below(&seed, round % 2 ? 256 : 4);
        BoughScene *scene = try_load(file, (BoughLoadOptions){.format = "nif"}, NULL);
        bool is_recognised = bough_identify(file.data, file.size, NULL);
        if (scene && is_recognised) text_of(file), opened++;
        bough_release(scene);
        *at = former;
    }
    cr_assert_gt(opened, 300);
}

Test(text, damaged_text_gives_a_scene_or_an_error) {
    static const char letters[] = "0123456789[]{}\"#:-. \nx\\";
    Bytes texts[] = {bytes_of(text_of(sample_scene(SIZED))),
                     bytes_of(text_of(sample_physics(OBLIVION)))};
    uint64_t seed = 18;
    for (size_t round = 0; round < 2000; round++) {
        Bytes text = texts[round % 2];
        uint8_t *at = text.data + random_below(&seed, text.size), former = *at;
        *at = letters[random_below(&seed, sizeof letters)];
        BoughError error = {0};
        BoughScene *scene = try_load(text, (BoughLoadOptions){.format = "niftxt"}, &error);
        *at = former;
        bough_release(scene);
        if ((!scene && !error.line && !*error.object) || bough_live_objects())
            cr_assert_fail("round %zu: %s", round, error.message);
    }
}

Test(text, volumes_must_be_those_that_their_unions_count) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .volume = "4 2 0 z16 0 z16");
    const char *text = edited(text_of(finish(nif)), "parts: 2", "parts: 1");
    must_fail(converted(bytes_of(text), "nif", &error).data,
              "block 0 (NiNode): `volumes` has 3 items, and its count calls for 2");
}

Test(text, running_out_of_memory_anywhere_leaks_nothing) {
    Bytes text = bytes_of(text_of(one_shape(SIZED)));
    for (size_t nth = 1, failed = true; failed; nth++) {
        BoughError error = {0};
        bough_fail_allocation(nth);
        Bytes again = converted(text, "niftxt", &error);
        failed = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        if (again.data) assert_same(again, text);
        if ((!again.data && error.kind != BOUGH_ERROR_MEMORY) || bough_live_objects())
            cr_assert_fail("allocation %zu: %s", nth, error.message);
    }
}

static const char *diff_of(const char *first, const char *second, const char *options) {
    place_file("a.nif", nif_of_text(first));
    place_file("b.niftxt", bytes_of(second));
    CommandResult result = run_command("bough diff --blocks a.nif b.niftxt %s", options);
    cr_assert_eq(result.status, *result.out != 0, "%s", result.err);
    return result.out;
}

Test(by_block, a_difference_names_block_field_and_item) {
    const char *text = text_of(one_shape(MORROWIND));
    cr_assert_str_empty(diff_of(text, text, ""));
    const char *moved = edited(text, "translation: 0 0 2", "translation: 0 0 2.5");
    cr_assert_str_eq(diff_of(text, moved, ""),
                     "block 1 (NiTriShape 'shape'): translation: 0 0 2 -> 0 0 2.5\n");
    cr_assert_str_empty(diff_of(text, moved, "--tolerance 0.5"));
    cr_assert_str_eq(diff_of(text, edited(text, "    0 1 0\n", "    0 4 0\n"), ""),
                     "block 2 (NiTriShapeData): positions[2]: 0 1 0 -> 0 4 0\n");
    assert_contains(
        diff_of(text, edited(text, "has_normals: 0", "has_normals: 1 normals: [0 0 1 0 0 1 0 0 1]"),
                ""),
        "normals: absent -> 3 items");
    text = text_of(sample_physics(OBLIVION));
    cr_assert_str_eq(diff_of(text, edited(text, "    cone_angle: 0", "    cone_angle: 1"), ""),
                     "block 14 (bhkMalleableConstraint): joint.cone_angle: 0 -> 1\n");
}

Test(by_block, an_added_block_does_not_make_the_rest_differ) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1 2");
    NODE("NiNode", .name = "new");
    SHAPE("NiTriShape", 3, 0, .name = "shape", .transform = AT(0.0, 0.0, 2.0));
    add_triangle(nif);
    const char *text = text_of(one_shape(MORROWIND));
    cr_assert_str_eq(diff_of(text, text_of(finish(nif)), ""),
                     "block 0 (NiNode 'root'): children: 1 item -> 2 items\n"
                     "block 1 (NiNode 'new'): block: absent -> present\n");
    NODE("NiNode", .name = "root", .children = "2");
    add_triangle(nif);
    SHAPE("NiTriShape", 1, 0, .name = "shape", .transform = AT(0.0, 0.0, 2.0));
    assert_contains(diff_of(text, text_of(finish(nif)), ""), "header: numbering:");
}

Test(by_block, what_is_gone_is_not_paired_with_what_is_new) {
    const char *texts[2];
    for (size_t i = 0; i < 2; i++) {
        Nif *nif = &(Nif){.version = MORROWIND};
        NODE("NiNode", .name = "root", .children = i ? "-1 1" : "1 -1");
        SHAPE("NiTriShape", 2, 0, .name = i ? "new" : "old");
        add_triangle(nif);
        texts[i] = text_of(finish(nif));
    }
    cr_assert_str_eq(diff_of(texts[0], texts[1], ""),
                     "block 0 (NiNode 'root'): children[0]: block 1 (NiTriShape 'old'), which is "
                     "gone -> none\n"
                     "block 1 (NiTriShape 'old'): block: present -> absent\n"
                     "block 2 (NiTriShapeData): block: present -> absent\n"
                     "block 1 (NiTriShape 'new'): block: absent -> present\n"
                     "block 2 (NiTriShapeData): block: absent -> present\n");
}

static Bytes with_textures(uint32_t version, const char *first, const char *second) {
    Nif *nif = &(Nif){.version = version};
    add_texture(nif, first);
    block(nif, "BSShaderTextureSet", "3 <> <%s> <Textures\\wrought_iron.dds>", second);
    return finish(nif);
}

Test(replacing, whole_names_at_the_end_or_folders_at_the_start) {
    static const char *const cases[][3] = {
        {"iron.dds=steel.dds", "Armor\\steel.dds", "old/caf\xE9.dds"},
        {"armor/IRON.dds=a/b.dds", "a\\b.dds", "old/caf\xE9.dds"},
        {"Old/=new/", "Armor\\Iron.dds", "new\\caf\xE9.dds"},
        {"caf\u00e9.dds=th\u00e9.dds", "Armor\\Iron.dds", "old/th\xE9.dds"},
        {"iron.dds=caf\u00e9.dds --replace-texture caf\u00e9.dds=iron.dds", "Armor\\caf\xE9.dds",
         "old/iron.dds"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        place_file("a.nif", with_textures(OBLIVION, "Armor\\Iron.dds", "old/caf\xE9.dds"));
        place_file("b.nif", with_textures(OBLIVION, cases[i][1], cases[i][2]));
        CommandResult result = run_command(
            "bough convert a.nif a.nif --replace-texture %s && cmp a.nif b.nif", cases[i][0]);
        cr_assert_eq(result.status, 0, "%s: %s%s", cases[i][0], result.out, result.err);
    }
}

Test(replacing, many_files_and_what_cannot_be_done) {
    place_file("a.nif", with_textures(SIZED, "iron.dds", "b.dds"));
    place_file("b.nif", with_textures(MORROWIND, "a.dds", "b.dds"));
    CommandResult result =
        run_command("bough convert a.nif b.nif --out-dir new --replace-texture iron.dds=steel.dds "
                    "--replace-texture gold.dds=lead.dds && cmp b.nif new/b.nif && "
                    "bough diff --blocks a.nif new/a.nif");
    cr_assert_str_eq(result.out, "block 0 (NiSourceTexture): file: 'iron.dds' -> 'steel.dds'\n");
    assert_contains(result.err, "no texture's path matches 'gold.dds'");
    cr_assert_null(strstr(result.err, "matches 'iron.dds'"));
    assert_contains(run_command("bough convert a.nif c.nif --replace-texture b.dds=\u0416.dds").err,
                    "cannot be written in the encoding windows-1252");
    cr_assert_eq(run_command("bough convert a.nif c.nif --replace-texture b.dds").status, 2);
    cr_assert_eq(run_command("bough convert a.nif c.nif --replace-texture a/=b").status, 2);
    assert_contains(run_command("echo 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3' > c.obj && "
                                "bough convert c.obj d.glb --replace-texture a=b")
                        .err,
                    "c.obj: --replace-texture is for NIF and KF files");
}

Test(replacing, no_input_is_written_over_with_a_loss) {
    static const char *const refused[][2] = {
        {"xa.nif a.nif --nif-version 4.0.0.2 --kf", "a file that --kf writes"},
        {"b.nif a.nif --with xa.kf --nif-version 4.0.0.2 --kf", "its animation"},
        {"b.nif a.nif --with a_Run.kf --nif-version 20.0.0.5 --kf", "its animation"},
        {"b.nif a.nif --with . --nif-version 20.0.0.5 --kf", "its animation"},
        {"b.nif xa.kf", "give --nif-version"},
        {"b.nif b.nif --time 1", "its rest pose"},
        {"b.niftxt b.niftxt", "any comments"}};
    place_file("b.nif", with_textures(MORROWIND, "a.dds", "b.dds"));
    cr_assert_eq(run_command("cp b.nif xa.nif && cp b.nif xa.kf && cp b.nif a_Run.kf && "
                             "bough convert b.nif b.niftxt")
                     .status,
                 0);
    for (size_t i = 0; i < BOUGH_COUNT_OF(refused); i++) {
        CommandResult result = run_command("bough convert %s", refused[i][0]);
        cr_assert_eq(result.status, 1, "%s", refused[i][0]);
        assert_contains(result.err, refused[i][1]);
    }
    cr_assert_eq(run_command("bough convert xa.nif c.nif --nif-version 4.0.0.2 --kf").status, 0);
}
