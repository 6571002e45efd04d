// The work of others that a game takes along: fonts, and the terms for them and for libraries.
#include "../../../object/platform/folders_internal.h"
#include "../../framework/canvas/face_files_internal.h"
#include "../output.h"
#include "program.h"

// Bough's own, which the SConscript embeds.
extern const unsigned char licence_bytes[];
extern const size_t licence_size;

static bool is_licence_name(const char *name) {
    return contains_in_any_case(name, "licen") || contains_in_any_case(name, "copyright");
}

// True if there is any.
static bool add_terms_beside(Bundle *bundle, const Program *program, const char *font) {
    const char *folder = folder_of(bundle, font);
    FoundFiles found = {0};
    bool any = find_files(&folder, 1, is_licence_name, &found, NULL);
    for (size_t i = 0; any && i < found.count; i++) {
        const char *place = formatted(bundle, "%sfonts/%s", program->home, found.items[i].inner);
        if (!has_piece(bundle, place))
            add_piece(bundle, (Piece){.place = place,
                                      .origin = formatted(bundle, "%s", found.items[i].path)});
    }
    free_found_files(&found);
    return any;
}

// A face that the game has already, under any of its names, is left to it.
static bool add_face(Bundle *bundle, Program *program, const char *const *names) {
    for (const char *const *name = names; *name; name++)
        if (has_piece(bundle, formatted(bundle, "%sfonts/%s", program->home, *name))) return true;
    char found[BOUGH_PATH_SIZE];
    while (*names && !bough_find_font(*names, bough_can_read_file, found)) names++;
    if (!*names) return false;
    const char *path = formatted(bundle, "%s", found);
    add_piece(bundle, (Piece){.place = formatted(bundle, "%sfonts/%s", program->home, *names),
                              .origin = path});
    bool is_in_kit = *program->kit && !strncmp(*names, "DejaVu", 6) &&
                     is_there(path_in(bundle, program->kit, "licences/fonts-dejavu-core.txt"));
    if (!is_in_kit && !add_terms_beside(bundle, program, path))
        bundle->ran_out |= !BOUGH_PUSH(program->borrowed, path);
    return true;
}

bool add_fonts(Bundle *bundle, Program *program, BoughError *error) {
    static const char *const faces[][4] = {
        {BOUGH_REGULAR_FILES}, {BOUGH_BOLD_FILES}, {BOUGH_MONO_FILES}};
    if (!add_face(bundle, program, faces[0]))
        return bough_fail(error, BOUGH_ERROR_IO,
                          "no font was found; install DejaVu (on Debian, fonts-dejavu-core)");
    for (size_t i = 1; i < BOUGH_COUNT_OF(faces); i++) add_face(bundle, program, faces[i]);
    return true;
}

static bool add_terms(Bundle *bundle, const char *name, const char *path) {
    Piece piece = {.place = formatted(bundle, "licences/%s.txt", name)};
    if (has_piece(bundle, piece.place)) return true;
    if (is_folder(path) || !(piece.bytes = read_kept(bundle, path, &piece.size, NULL)))
        return false;
    add_piece(bundle, piece);
    return true;
}

// Debian's notices point to the well-known licences, and do not hold them.
static void add_common_terms(Bundle *bundle) {
    static const char folder[] = "/usr/share/common-licenses/";
    for (size_t i = 0, count = bundle->pieces.count; i < count; i++) {
        Piece piece = bundle->pieces.items[i];
        if (strncmp(piece.place, "licences/", 9) != 0) continue;
        const char *at = piece.bytes ? piece.bytes : read_kept(bundle, piece.origin, NULL, NULL);
        while (at && (at = strstr(at, folder))) {
            at += strlen(folder);
            int length = (int)strcspn(at, " \t\r\n\"'`,;)>/");
            if (length && at[length - 1] == '.') length--;
            const char *name = formatted(bundle, "%.*s", length, at);
            add_terms(bundle, formatted(bundle, "common/%s", name), path_in(bundle, folder, name));
        }
    }
}

static bool is_package_list(const char *name) {
    return bough_path_has_suffix(name, "list");
}

// dpkg keeps a list of each package's files, in which /usr/lib may be /lib. `sought` has the ends
// of such lines, and each becomes NULL once its terms are added.
static void add_package_terms(Bundle *bundle, const char **sought, size_t count) {
    const char *folder = "/var/lib/dpkg/info";
    FoundFiles lists = {0};
    if (count && is_folder(folder)) find_files(&folder, 1, is_package_list, &lists, NULL);
    for (size_t i = 0; i < lists.count; i++) {
        char *list = bough_read_file(lists.items[i].path, NULL, NULL);
        const char *name = lists.items[i].inner, *colon = strchr(name, ':');
        for (size_t j = 0; list && j < count; j++) {
            if (!sought[j] || !strstr(list, sought[j])) continue;
            const char *end = colon ? colon : strrchr(name, '.');
            const char *package = formatted(bundle, "%.*s", (int)(end - name), name);
            if (add_terms(bundle, package,
                          formatted(bundle, "/usr/share/doc/%s/copyright", package)))
                sought[j] = NULL;
        }
        bough_free(list);
    }
    free_found_files(&lists);
}

void add_licences(Bundle *bundle, const Program *program) {
    const char *own = formatted(bundle, "%.*s", (int)licence_size, (const char *)licence_bytes);
    add_piece(bundle, (Piece){"licences/bough.txt", .bytes = own, .size = strlen(own)});
    if (*program->kit && !add_folder(bundle, path_in(bundle, program->kit, "licences"), "licences"))
        report_warning("there are no licences in '%s'; add those of Bough's libraries yourself",
                       program->kit);
    const Names *borrowed = &program->borrowed;
    const char **sought = keep(bundle, bough_allocate(borrowed->count + 1, sizeof *sought));
    if (!sought) return;
    for (size_t i = 0; i < borrowed->count; i++) {
        const char *real = resolved_path(bundle, borrowed->items[i]);
        sought[i] = formatted(bundle, "%s\n", strncmp(real, "/usr/lib/", 9) ? real : real + 4);
    }
    add_package_terms(bundle, sought, borrowed->count);
    for (size_t i = 0; i < borrowed->count; i++)
        if (sought[i])
            report_warning("the licence of '%s' was not found; add it yourself",
                           borrowed->items[i]);
    add_common_terms(bundle);
}
