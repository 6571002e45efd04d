// A new game, from the files of template/.
#include "../../object/platform/folders_internal.h"
#include "cli.h"
#include "pack/bundle.h"

#include <math.h>
#include <stdio.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    LONGEST_NAME = 64,
    CHIME_RATE = 22050,
    CHIME_SAMPLES = CHIME_RATE / 3
};

// It goes into C, a Makefile and the names of files as it is. NULL if it will do.
static const char *fault_of(const char *name) {
    static const char *const taken[] = {"data", "dist",     "linux",    "windows", "web",
                                        "run",  "clean",    "Makefile", "lib",     "fonts",
                                        "all",  "licences", "outside"};
    if (!*name || *name == '-' || name[strspn(name, LETTERS "0123456789-_")] ||
        strlen(name) > LONGEST_NAME)
        return "use up to 64 of the letters a to z, digits, - and _";
    for (size_t i = 0; i < BOUGH_COUNT_OF(taken); i++)
        if (bough_casecmp(name, taken[i]) == 0) return "the project uses that word itself";
    return NULL;
}

static const char *replaced(Bundle *bundle, const char *text, const char *word, const char *with) {
    const char *done = "";
    for (const char *at; (at = strstr(text, word)); text = at + strlen(word))
        done = formatted(bundle, "%s%.*s%s", done, (int)(at - text), text, with);
    return formatted(bundle, "%s%s", done, text);
}

// Where this program was built or installed, as a Makefile must write it.
static const char *own_prefix(Bundle *bundle) {
    const char *own = keep_text(bundle, bough_program_folder(NULL));
    const char *prefix = absolute_path(bundle, path_in(bundle, own, ".."));
    return replaced(bundle, replaced(bundle, prefix, "$", "$$"), "#", "\\#");
}

// The SConscript embeds these.
extern const unsigned char new_main_bytes[], new_makefile_bytes[], new_readme_bytes[],
    new_gitignore_bytes[], new_level_bytes[], new_coin_bytes[];
extern const size_t new_main_size, new_makefile_size, new_readme_size, new_gitignore_size,
    new_level_size, new_coin_size;

static void add_template(Bundle *bundle, const char *name) {
    const Piece files[] = {
        {"main.c", .bytes = new_main_bytes, .size = new_main_size},
        {"Makefile", .bytes = new_makefile_bytes, .size = new_makefile_size},
        {"README.md", .bytes = new_readme_bytes, .size = new_readme_size},
        {".gitignore", .bytes = new_gitignore_bytes, .size = new_gitignore_size},
        {"data/level.yaml", .bytes = new_level_bytes, .size = new_level_size},
        {"data/coin.yaml", .bytes = new_coin_bytes, .size = new_coin_size},
    };
    const char *prefix = own_prefix(bundle);
    for (size_t i = 0; i < BOUGH_COUNT_OF(files); i++) {
        const char *text =
            formatted(bundle, "%.*s", (int)files[i].size, (const char *)files[i].bytes);
        text = replaced(bundle, replaced(bundle, text, "@NAME@", name), "@BOUGH@", prefix);
        add_piece(bundle, (Piece){files[i].place, .bytes = text, .size = strlen(text)});
    }
}

// Two notes, a fourth apart, that each die away.
static bool add_chime(Bundle *bundle, BoughError *error) {
    static float samples[CHIME_SAMPLES];
    for (size_t i = 0; i < CHIME_SAMPLES; i++) {
        double time = (double)i / CHIME_RATE, since = time < 0.08 ? time : time - 0.08;
        double turns = (time < 0.08 ? 988 : 1319) * since;
        samples[i] = (float)(0.5 * sin(2 * acos(-1) * turns) * exp(-20 * since));
    }
    BoughSound *sound = bough_sound_new(samples, CHIME_SAMPLES, CHIME_RATE, error);
    if (!sound) return false;
    size_t size = bough_array_length(sound->encoded);
    void *bytes = keep(bundle, bough_allocate(size, 1));
    if (bytes) memcpy(bytes, bough_array_data(sound->encoded), size);
    add_piece(bundle, (Piece){.place = "data/chime.wav", .bytes = bytes, .size = size});
    bough_release(sound);
    return true;
}

static int make_project(Bundle *bundle, const char *folder) {
    const char *name = bough_path_name(absolute_path(bundle, folder)), *fault = fault_of(name);
    if (fault) return report_wrong_call("a game cannot be named '%s'; %s", name, fault);
    add_template(bundle, name);
    BoughError error;
    uint64_t bytes;
    if (!add_chime(bundle, &error) || !write_bundle(bundle, folder, &bytes, &error))
        return report_error(&error);
    printf("Made %s. In that folder, `make run` plays it, and README.md tells the rest.\n",
           shown(folder));
    return EXIT_OK;
}

static int run(char **words, size_t count) {
    (void)count;
    if (!*words[0]) return report_wrong_call("give the game a name");
    Bundle bundle = {0};
    int status = make_project(&bundle, words[0]);
    free_bundle(&bundle);
    return status;
}

COMMAND(.name = "new", .arguments = "NAME", .summary = "Start a game of your own, in a new folder",
        .details =
            "It is small and works, with a Makefile for Linux, Windows and the web. NAME may "
            "be a path.\nNothing is ever written over.",
        .least_arguments = 1, .most_arguments = 1, .run = run);
