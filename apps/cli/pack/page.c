// A game for browsers: its module, the kit's page, and game.json, which tells the page of the rest.
#include "../../../object/platform/path_internal.h"
#include "../json.h"
#include "program.h"

static bool add_list(Bundle *bundle, const Program *program, const char *script,
                     BoughError *error) {
    json_t *files = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < bundle->pieces.count; i++) {
        const char *place = name_between(bundle, program->home, bundle->pieces.items[i].place);
        ok = json_array_append_new(files, json_string(place)) == 0 ||
             bough_fail(error, BOUGH_ERROR_INVALID,
                        "a page cannot ask for '%s', which is not UTF-8", place);
    }
    json_t *game = json_pack("{s:o, s:o, s:o}", "title", text_value(program->title), "program",
                             text_value(script), "files", files);
    size_t size = json_dumpb(game, NULL, 0, JSON_INDENT(2));
    char *text = keep(bundle, size ? bough_allocate(size + 1, 1) : NULL);
    if (text) {
        text[json_dumpb(game, text, size, JSON_INDENT(2))] = '\n';
        add_piece(bundle, (Piece){.place = path_in(bundle, program->home, "game.json"),
                                  .bytes = text,
                                  .size = size + 1});
    }
    json_decref(game);
    return ok;
}

bool add_web_page(Bundle *bundle, Program *program, BoughError *error) {
    int length = (int)(bough_path_suffix(program->path) - program->path);
    const char *const parts[] = {formatted(bundle, "%.*sjs", length, program->path),
                                 formatted(bundle, "%.*swasm", length, program->path)};
    if (!add_list(bundle, program, bough_path_name(parts[0]), error)) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++) {
        Piece piece = {.place = path_in(bundle, program->home, bough_path_name(parts[i]))};
        if (!(piece.bytes = read_kept(bundle, parts[i], &piece.size, error))) return false;
        add_piece(bundle, piece);
    }
    return add_folder(bundle, path_in(bundle, program->kit, "page"), program->home) ||
           bough_fail(
               error, BOUGH_ERROR_IO,
               "there is no page in '%s'; install the kit for the web, or name it with --kit",
               program->kit);
}
