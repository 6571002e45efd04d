// Finding textures, on disk and in archives; and names in code pages.
#include "builder.h"

#include "object/memory_internal.h"
#include "stream/encoding_internal.h"

#include <string.h>
#include <unistd.h>

static Bytes textured(const char *path) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .properties = "1");
    add_texturing(nif, 2, 0, NULL);
    add_texture(nif, path);
    return finish(nif);
}

// The red of the image that was found, or -1. Releases the scene.
static int red_of(BoughScene *scene) {
    const BoughTextureState *state = state_at(scene, "root", BOUGH_STATE_TEXTURE);
    BoughImage image;
    int red = bough_texture_image(state->texture, &image, NULL) ? image.pixels[0] : -1;
    bough_release(scene);
    return red;
}

static int find(const char *path, BoughLoadOptions options) {
    BoughScene *scene;
    options.path = place_file("game/Meshes/x/model.nif", textured(path));
    must(scene = try_load(textured(path), options, &error));
    return red_of(scene);
}

static const BoughLoadOptions plain = {0};

Test(search, case_slashes_drives_and_suffixes_do_not_matter) {
    place_file("game/TEXTURES/Armor/Iron.DDS", red_dds(1));
    place_file("game/textures/armor/steel.dds", red_dds(2));
    place_file("game/textures/bare.dds", red_dds(3));
    place_file("game/Meshes/x/Beside.BMP", red_dds(4));
    cr_assert_eq(find("textures\\armor\\iron.dds", plain), 1);
    cr_assert_eq(find("ARMOR//IRON.tga", plain), 1);
    cr_assert_eq(find("C:\\Games\\Data Files\\Textures\\\\ar\rmor\\.\\Steel.bmp ", plain), 2);
    cr_assert_eq(find("..\\elsewhere\\bare", plain), 3);
    cr_assert_eq(find("d:/art/beside.tga", plain), 4);
    cr_assert_str_empty(warnings);
}

Test(search, dds_comes_first_then_the_whole_path_then_the_nearest_folder) {
    place_file("game/Meshes/x/textures/a.tga", red_dds(1));
    place_file("game/textures/a.dds", red_dds(2));
    cr_assert_eq(find("a.tga", plain), 2);
    place_file("game/textures/sub/a.tga", red_dds(3));
    cr_assert_eq(find("sub\\a.tga", plain), 3);
    place_file("game/Meshes/textures/a.dds", red_dds(4));
    cr_assert_eq(find("a.tga", plain), 4);
    place_file("mod/Textures/a.dds", red_dds(5));
    cr_assert_eq(find("a.tga", (BoughLoadOptions){.texture_folders =
                                                      (const char *[]){scratch_path("mod"), NULL}}),
                 5);
}

Test(search, a_missing_texture_says_where_it_was_sought) {
    place_file("game/textures/other.dds", red_dds(1));
    const char *archive = place_file("a.bsa", morrowind_archive(NULL, 0));
    BoughLoadOptions options = {.texture_folders = (const char *[]){"no-such-folder", NULL},
                                .archives = (const char *[]){archive, NULL}};
    cr_assert_eq(find("Lost\xE9.tga", options), -1);
    static const char *const words[] = {"texture 'Lost\u00e9.tga' was not found",
                                        "no-such-folder",
                                        "game/textures",
                                        "game/Meshes/x",
                                        "a.bsa",
                                        "`texture_folders`"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(words); i++) assert_contains(warnings, words[i]);
}

Test(search, a_file_that_is_no_image_is_not_kept) {
    Bytes cut = red_dds(1);
    cut.size--;
    place_file("game/textures/a.dds", cut);
    cr_assert_eq(find("a.dds", plain), -1);
    assert_contains(warnings, "a.dds': the DDS image is cut short");
    place_file("game/textures/a.tga", red_dds(2));
    cr_assert_eq(find("a.dds", plain), 2);
}

Test(search, a_confined_load_looks_nowhere_else) {
    place_file("game/textures/a.dds", red_dds(1));
    BoughLoadOptions options = {.confine = scratch_path("game/Meshes")};
    cr_assert_eq(find("a.dds", options), -1);
    cr_assert_null(strstr(warnings, "game/textures"));
    cr_assert_eq(symlink("../../textures/a.dds", scratch_path("game/Meshes/x/a.dds")), 0);
    options.path = scratch_path("game/Meshes/x/model.nif");
    must_fail(try_load(textured("a.dds"), options, &error), "is outside the folder");
}

Test(search, paths_are_read_in_the_encoding) {
    place_file("game/textures/\u041c\u0415\u0427.dds", red_dds(1));
    place_file("game/textures/\u30bd.dds", red_dds(2));
    cr_assert_eq(find("\xEC\xE5\xF7.dds", (BoughLoadOptions){.encoding = "windows-1251"}), 1);
    // The second byte of this letter is that of a backslash.
    cr_assert_eq(find("textures\\\x83\x5C.dds", (BoughLoadOptions){.encoding = "Shift-JIS"}), 2);
    must_fail(try_load(textured("a"), (BoughLoadOptions){.encoding = "klingon"}, &error),
              "no encoding 'klingon'");
}

// The letters are those of Unicode's table for code page 1252.
Test(search, the_default_encoding_needs_no_converter) {
    static const char bytes[] = "\x80\x82\x83\x84\x85\x86\x87\x88\x89\x8A\x8B\x8C\x8E\x91\x92\x93"
                                "\x94\x95\x96\x97\x98\x99\x9A\x9B\x9C\x9E\x9F\xA0\xFF",
                      letters[] = "€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ\u00a0\u00ff";
    char *text, *back;
    must(text = bough_decode_text(bytes, NULL, &error));
    cr_assert_str_eq(text, letters);
    must(back = bough_encode_text(text, NULL, &error));
    cr_assert_str_eq(back, bytes);
    bough_free(text);
    bough_free(back);
    must(text = bough_decode_text("\x81", NULL, &error));
    cr_assert_str_eq(text, "\ufffd");
    bough_free(text);
    static const char *const lacking[] = {"\ufffd", "\xC2\x80", "\u0141", "\xFF"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(lacking); i++)
        must_fail(bough_encode_text(lacking[i], NULL, &error), "cannot be written in");
}

Test(search, text_is_decoded_unless_it_is_utf8) {
    static const char *const cases[][3] = {{"Caf\xE9 \x80", NULL, "Caf\u00e9 \u20ac"},
                                           {"\xA3\xF3\x64\x9F", "1250", "\u0141\u00f3d\u017a"},
                                           {"\xCC\xE5\xF7", "CP1251", "\u041c\u0435\u0447"},
                                           {"\x8C\x95\\\x83", "sjis", "\u5263\\\ufffd"},
                                           {"Caf\u00e9", "1251", "Caf\u00e9"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        char *text;
        must(text = bough_decode_text(cases[i][0], cases[i][1], &error));
        cr_assert_str_eq(text, cases[i][2]);
        bough_free(text);
    }
}

Test(search, any_encoding_of_the_systems_can_be_named) {
    char *text;
    must(text = bough_decode_text("\xB0\xCB", "EUC-KR", &error));
    cr_assert_str_eq(text, "\uac80");
    bough_free(text);
}

static Bytes archive_of_kind(int kind, int red) {
    Packed files[] = {{"textures\\armor", "iron.dds", red_dds(red), kind > 1},
                      {"meshes\\a", "Helm.nif", textured("Armor\\Iron.tga"), kind == 1},
                      {"sound", "empty.wav", {0}, false}};
    if (!kind) return morrowind_archive(files, 3);
    return oblivion_archive(files, 3, kind < 3 ? 103 : 101 + kind, kind == 1 ? 0x703 : 0x707);
}

Test(archive, each_kind_is_listed_read_and_loaded_from) {
    for (int kind = 0; kind < 5; kind++) {
        const char *path = place_file("game/a.bsa", archive_of_kind(kind, 7));
        BoughArchive *archive;
        must(archive = bough_archive_open(path, NULL, &error));
        cr_assert_eq(bough_archive_count(archive), 3);
        cr_assert_str_eq(bough_archive_entry(archive, 0)->path, "meshes\\a\\Helm.nif");
        cr_assert_eq(bough_archive_entry(archive, 2)->compressed, kind > 1);
        size_t size;
        uint8_t *bytes;
        must(bytes = bough_archive_read(archive, "Textures/Armor/IRON.dds", &size, &error));
        cr_assert(size == red_dds(7).size && !memcmp(bytes, red_dds(7).data, size));
        bough_free(bytes);
        must_fail(bough_archive_read(archive, "helm.nif", NULL, &error),
                  "did you mean 'meshes/a/helm.nif'?");
        bough_archive_close(archive);

        BoughScene *scene;
        BoughLoadOptions options = {.archives = (const char *[]){path, NULL}};
        must(scene = bough_load_archived("meshes/A/helm.NIF", &options, &error));
        cr_assert_eq(red_of(scene), 7);
        must_fail(bough_load(path, NULL, &error), "this is an archive");
    }
}

Test(archive, a_later_one_wins_and_a_loose_file_wins_over_both) {
    const char *paths[] = {place_file("game/a.bsa", archive_of_kind(0, 1)),
                           place_file("game/b.bsa", archive_of_kind(2, 2)), NULL};
    BoughLoadOptions options = {.archives = paths};
    cr_assert_eq(find("armor\\iron.dds", options), 2);
    place_file("game/Textures/armor/iron.dds", red_dds(3));
    BoughScene *scene;
    must(scene = bough_load_archived("meshes/a/helm.nif", &options, &error));
    cr_assert_eq(red_of(scene), 3);
}

Test(archive, other_files_are_refused) {
    must_fail(bough_archive_open(place_file("a", red_dds(1)), NULL, &error), "not a BSA archive");
    must_fail(bough_archive_open(place_file("b", oblivion_archive(NULL, 0, 106, 3)), NULL, &error),
              "version 106");
    must_fail(bough_archive_open(place_file("c", oblivion_archive(NULL, 0, 103, 0)), NULL, &error),
              "without the names");
    must_fail(
        try_load(textured("a"),
                 (BoughLoadOptions){.archives = (const char *[]){scratch_path("none.bsa"), NULL}},
                 &error),
        "none.bsa");
}

// How many of its files can be read. One that cannot must say why.
static size_t readable_files(Bytes bytes) {
    const char *path = scratch_path("damaged.bsa");
    FILE *file = fopen(path, "wb");
    fwrite(bytes.data, 1, bytes.size, file);
    fclose(file);
    BoughError error = {0};
    BoughArchive *archive = bough_archive_open(path, NULL, &error);
    size_t count = 0;
    for (size_t i = 0; archive && i < bough_archive_count(archive); i++) {
        void *data =
            bough_archive_read(archive, bough_archive_entry(archive, i)->path, NULL, &error);
        if (!data && !error.cause[0]) cr_assert_fail("no cause");
        count += data != NULL;
        bough_free(data);
    }
    if (!archive && !error.cause[0]) cr_assert_fail("no cause");
    bough_archive_close(archive);
    return count;
}

Test(archive, every_truncation_and_changed_byte_is_survived) {
    for (int kind = 0; kind < 4; kind += 3) {
        Bytes whole = archive_of_kind(kind, 1);
        for (Bytes cut = whole; cut.size-- > 0;) cr_assert_lt(readable_files(cut), 3);
        for (size_t i = 0; i < 512; i++) {
            whole.data[i / 2] ^= i % 2 ? 0xFF : 0x10;
            cr_assert_leq(readable_files(whole), 3);
            whole.data[i / 2] ^= i % 2 ? 0xFF : 0x10;
        }
    }
}

Test(archive, running_out_of_memory_anywhere_leaks_nothing) {
    BoughLoadOptions options = {
        .archives = (const char *[]){place_file("game/a.bsa", archive_of_kind(2, 1)), NULL},
        .confine = scratch_path("game")};
    place_file("game/textures/armor/iron.tga", red_dds(3));
    for (size_t nth = 1, failed = true; failed; nth++) {
        BoughError error = {0};
        bough_fail_allocation(nth);
        BoughScene *scene = bough_load_archived("meshes/a/helm.nif", &options, &error);
        failed = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(scene ? red_of(scene) == 1 : error.kind == BOUGH_ERROR_MEMORY, "%zu: %s", nth,
                  error.message);
        cr_assert_eq(bough_live_objects(), 0);
    }
}
