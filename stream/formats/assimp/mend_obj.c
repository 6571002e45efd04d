// OBJ and MTL.
#include "hints_internal.h"

#include "../../../object/text/string_internal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SPACES " \t\r"

enum {
    MOST_NUMBERS = 7 // of a vertex: a position, a colour and an alpha
};

typedef struct Lines {
    const uint8_t *at, *end;
    const uint8_t *start; // of the line at hand, which ends at `at`
    char text[2048];      // as much of it as fits, without spaces at its end
    char *rest;           // after the words that have been taken
} Lines;

static bool next_line(Lines *lines) {
    if (lines->at == lines->end) return false;
    lines->start = lines->at;
    while (lines->at < lines->end && *lines->at != '\n' && *lines->at != '\r') lines->at++;
    size_t length = (size_t)(lines->at - lines->start);
    lines->at += lines->at < lines->end;
    if (length >= sizeof lines->text) length = sizeof lines->text - 1;
    while (length && lines->start[length - 1] <= ' ') length--;
    memcpy(lines->text, lines->start, length);
    lines->text[length] = '\0';
    lines->rest = lines->text + (strncmp(lines->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    lines->rest += strspn(lines->rest, SPACES);
    return true;
}

static const char *take_word(Lines *lines) {
    char *word = lines->rest, *end = word + strcspn(word, SPACES);
    lines->rest = end + strspn(end, SPACES);
    *end = '\0';
    return word;
}

// Takes whole words only, so that a file's name may start with a digit.
static size_t take_numbers(Lines *lines, float *out, size_t most) {
    size_t count = 0;
    for (; count < most; count++) {
        char *end;
        float number = strtof(lines->rest, &end);
        if (end == lines->rest || !strchr(SPACES, *end)) break;
        out[count] = number;
        lines->rest = end + strspn(end, SPACES);
    }
    return count;
}

static size_t count_words(const char *text) {
    size_t count = 0;
    for (; *text && *text != '#'; count++) {
        text += strcspn(text, SPACES);
        text += strspn(text, SPACES);
    }
    return count;
}

static bool is(const char *word, const char *name) {
    return bough_casecmp(word, name) == 0;
}

static void keep_line(BoughScript *script, BoughAssimpText *out, const Lines *lines) {
    bough_assimp_put(script, out, lines->start, (size_t)(lines->at - lines->start));
}

// Assimp skips a vertex that has an alpha, and takes the colours that there are in order.
static BoughAssimpText give_all_colors(BoughScript *script, const uint8_t *bytes, size_t size,
                                       float white) {
    BoughAssimpText out = {0};
    for (Lines lines = {bytes, .end = bytes + size}; next_line(&lines);) {
        float v[MOST_NUMBERS];
        size_t count = is(take_word(&lines), "v") ? take_numbers(&lines, v, MOST_NUMBERS) : 0;
        float w = count == 4 && v[3] != 0 ? v[3] : 1;
        if (count < 3)
            keep_line(script, &out, &lines);
        else
            bough_assimp_print(script, &out, "v %.9g %.9g %.9g %.9g %.9g %.9g\n", v[0] / w,
                               v[1] / w, v[2] / w, count < 6 ? white : v[3],
                               count < 6 ? white : v[4], count < 6 ? white : v[5]);
    }
    return out;
}

static bool has_normals(const char *face) {
    size_t length = strcspn(face, SPACES);
    const char *slash = memchr(face, '/', length);
    return slash && memchr(slash + 1, '/', length - (size_t)(slash + 1 - face));
}

BoughAssimpText bough_assimp_mend_obj(BoughAssimpHints *hints, const uint8_t *bytes, size_t size) {
    size_t vertices = 0, colored = 0, with_alpha = 0;
    long group = 0, first_group = -1; // of smoothing, among the faces without normals
    bool groups_differ = false;
    float brightest = 0;
    for (Lines lines = {bytes, .end = bytes + size}; next_line(&lines);) {
        const char *word = take_word(&lines);
        if (is(word, "v")) {
            size_t count = count_words(lines.rest);
            float v[MOST_NUMBERS];
            if (count >= 6 && take_numbers(&lines, v, 6) == 6)
                brightest = fmaxf(fmaxf(brightest, v[3]), fmaxf(v[4], v[5]));
            vertices++;
            colored += count == 6;
            with_alpha += count == MOST_NUMBERS;
        } else if (is(word, "f") && !has_normals(lines.rest)) {
            if (first_group < 0) first_group = group;
            groups_differ |= group != first_group;
        } else if (is(word, "s")) {
            group = is(lines.rest, "on") ? 1 : strtol(lines.rest, NULL, 10) & INT32_MAX;
        } else if (is(word, "curv") || is(word, "surf")) {
            bough_assimp_lose(hints, "free-form curves and surfaces", "");
        }
    }
    hints->smooths = first_group > 0 && !groups_differ;
    if (groups_differ)
        bough_assimp_lose(hints, "smoothing groups, so faces without normals are flat", "");
    if (with_alpha) bough_assimp_lose(hints, "the alpha of vertices", "");
    return with_alpha || (colored && colored < vertices)
               ? give_all_colors(hints->script, bytes, size,
                                 brightest > BOUGH_ASSIMP_BRIGHTEST ? 255 : 1)
               : (BoughAssimpText){0};
}

typedef struct Library {
    BoughAssimpHints *hints;
    BoughAssimpText out;
    Lines lines;
    // Of the material at hand.
    char name[200];
    bool has_dissolve, is_matte;
} Library;

// False if what follows is no option.
static bool take_option(Library *library, BoughAssimpMap *map) {
    static const char *const passed_over[] = {"-blendu", "-blendv", "-cc",  "-texres",
                                              "-boost",  "-bm",     "-type"};
    Lines *lines = &library->lines;
    if (*lines->rest != '-' || !strpbrk(lines->rest, SPACES)) return false;
    const char *option = take_word(lines);
    float numbers[3] = {0, 1};
    if (is(option, "-o") || is(option, "-s")) {
        size_t count = take_numbers(lines, numbers, 3);
        memcpy(is(option, "-o") ? map->offset : map->scale, numbers,
               (count < 2 ? count : 2) * sizeof *numbers);
    } else if (is(option, "-clamp")) {
        map->clamps = is(take_word(lines), "on");
    } else if (is(option, "-imfchan")) {
        map->channel = *take_word(lines);
    } else {
        for (size_t i = 0; i < BOUGH_COUNT_OF(passed_over); i++)
            if (is(option, passed_over[i])) return take_word(lines);
        take_numbers(lines, numbers, 3);
        if (!is(option, "-mm") || numbers[0] != 0 || numbers[1] != 1)
            bough_assimp_lose(library->hints, "textures' options such as -mm and -t",
                              library->name);
    }
    return true;
}

// Assimp passes over the options, and takes a part of the name for one that has few numbers.
static void mend_map(Library *library, const char *statement) {
    BoughAssimpHints *hints = library->hints;
    BoughAssimpMap map = {.scale = {1, 1}};
    while (take_option(library, &map)) continue;
    const char *path = library->lines.rest;
    size_t length = strlen(path), quotes = length > 2 && *path == '"' && path[length - 1] == '"';
    map.path = length ? bough_assimp_copy(hints->script, path + quotes, length - 2 * quotes) : NULL;
    if (map.path && bough_assimp_have_memory(hints->script, BOUGH_PUSH(hints->maps, map)))
        bough_assimp_print(hints->script, &library->out, "%s " BOUGH_ASSIMP_MAP "%zu\n", statement,
                           hints->maps.count - 1);
    else
        bough_free(map.path);
}

// One number is a grey, which Assimp takes for a red.
static void mend_color(Library *library, const char *statement) {
    float color[3];
    size_t count = take_numbers(&library->lines, color, 3);
    if (count)
        bough_assimp_print(library->hints->script, &library->out, "K%c %.9g %.9g %.9g\n",
                           bough_fold_case(statement[1]), color[0], color[count < 3 ? 0 : 1],
                           color[count < 3 ? 0 : 2]);
    else
        bough_assimp_lose(library->hints, "colours that are not RGB", library->name);
}

// Writers disagree on which way Tr runs, so d comes before it.
static void mend_dissolve(Library *library, bool is_inverse) {
    float number;
    if (*library->lines.rest == '-' && is(take_word(&library->lines), "-halo"))
        bough_assimp_lose(library->hints, "halos", library->name);
    if (!take_numbers(&library->lines, &number, 1) || (is_inverse && library->has_dissolve)) return;
    library->has_dissolve |= !is_inverse;
    bough_assimp_print(library->hints->script, &library->out, "d %.9g\n",
                       is_inverse ? 1 - number : number);
}

static void end_material(Library *library) {
    bough_assimp_print(library->hints->script, &library->out, "\n%s",
                       library->is_matte ? "Ks 0 0 0\n" : "");
    library->has_dissolve = library->is_matte = false;
}

static void mend_statement(Library *library) {
    BoughAssimpHints *hints = library->hints;
    Lines *lines = &library->lines;
    const char *word = take_word(lines);
    if (is(word, "newmtl")) {
        end_material(library);
        snprintf(library->name, sizeof library->name, "%s", lines->rest);
        bough_assimp_remember(hints->script, &hints->materials, lines->rest);
        bough_assimp_print(hints->script, &library->out, "newmtl ");
        bough_assimp_put(hints->script, &library->out, lines->rest, strlen(lines->rest));
        bough_assimp_print(hints->script, &library->out, "\n");
    } else if (!hints->materials.count) {
        return;
    } else if (is(word, "Kd") || is(word, "Ks") || is(word, "Ke")) {
        mend_color(library, word);
    } else if (is(word, "d") || is(word, "Tr")) {
        mend_dissolve(library, is(word, "Tr"));
    } else if (is(word, "Ns") || is(word, "illum")) {
        float number;
        if (!take_numbers(lines, &number, 1)) return;
        if (is(word, "illum")) library->is_matte = number < 2;
        bough_assimp_print(hints->script, &library->out, "%s %.9g\n",
                           is(word, "Ns") ? "Ns" : "illum", number);
    } else if (is(word, "map_Kd") || is(word, "map_Ks") || is(word, "map_d")) {
        mend_map(library, is(word, "map_d") ? "map_d" : is(word, "map_Ks") ? "map_Ks" : "map_Kd");
    } else if (is(word, "map_Ke") || is(word, "map_emissive")) {
        mend_map(library, "map_Ke");
    } else if (*lines->rest && !is(word, "map_Ka") && !is(word, "map_aat") &&
               (bough_ncasecmp(word, "map_", 4) == 0 || is(word, "bump") || is(word, "norm") ||
                is(word, "disp") || is(word, "decal") || is(word, "refl"))) {
        char what[48];
        snprintf(what, sizeof what, "the textures of '%.20s'", word);
        bough_assimp_lose(hints, what, library->name);
    }
}

// Only the statements that Bough uses are passed on, since Assimp knows each by its first letters.
BoughAssimpText bough_assimp_mend_mtl(BoughAssimpHints *hints, const uint8_t *bytes, size_t size) {
    Library library = {hints, .lines = {bytes, .end = bytes + size}};
    bough_assimp_print(hints->script, &library.out, "# Assimp refuses a shorter file\n");
    while (next_line(&library.lines)) mend_statement(&library);
    end_material(&library);
    return library.out;
}
