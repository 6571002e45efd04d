#include "options.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDE = 16384
};

// NULL past the last.
static const Option *option_at(const OptionTable *table, size_t index) {
    for (size_t group = 0; group < table->group_count; group++)
        for (const Option *option = table->groups[group]; option && option->name; option++)
            if (index-- == 0) return option;
    return NULL;
}

// Reads a finite number that `ending` follows, and moves past both.
static bool read_number(const char **text, char ending, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool ok = end != *text && *end == ending && isfinite(*number);
    *text = end + (ok && ending);
    return ok;
}

static bool read_count(const char *text, uint64_t *count) {
    static const char units[] = "KMG";
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, *end) : NULL;
    uint64_t factor = unit ? (uint64_t)1 << 10 * (unit - units + 1) : 1;
    return *text >= '0' && *text <= '9' && !errno && !end[unit != NULL] && *count &&
           !__builtin_mul_overflow(*count, factor, count);
}

static bool is_side(double pixels) {
    return pixels >= 1 && pixels <= LONGEST_SIDE && pixels == floor(pixels);
}

// Returns what the value should have been, or NULL if it is good.
static const char *store(const Option *option, const char *value) {
    double x, y, z;
    TextList *list = option->variable;
    switch (option->kind) {
    case OPTION_FLAG: *(bool *)option->variable = true; return NULL;
    case OPTION_TEXT: *(const char **)option->variable = value; return NULL;
    case OPTION_TEXTS:
        if (list->count == MOST_REPEATS) return "at most 64 values";
        list->items[list->count++] = value;
        return NULL;
    case OPTION_NUMBER:
        return read_number(&value, '\0', option->variable) ? NULL : "a number, such as 1.5";
    case OPTION_COUNT: return read_count(value, option->variable) ? NULL : "a whole number from 1";
    case OPTION_VEC3:
        if (!read_number(&value, ',', &x) || !read_number(&value, ',', &y) ||
            !read_number(&value, '\0', &z) || fmax(fabs(x), fmax(fabs(y), fabs(z))) > FLT_MAX)
            return "three numbers, such as 0,1.5,4";
        *(BoughVec3 *)option->variable = (BoughVec3){(float)x, (float)y, (float)z};
        return NULL;
    default:
        if (!read_number(&value, 'x', &x) || !read_number(&value, '\0', &y) || !is_side(x) ||
            !is_side(y))
            return "a size such as 640x480, up to 16384 a side";
        *(BoughViewport *)option->variable =
            (BoughViewport){.width = (uint32_t)x, .height = (uint32_t)y};
        return NULL;
    }
}

static const Option *find_option(const OptionTable *table, const char *name, BoughError *error) {
    BoughSuggestion suggestion = {.word = name};
    const Option *option;
    for (size_t i = 0; (option = option_at(table, i)); i++) {
        if (strcmp(option->name, name) == 0) return option;
        bough_suggest(&suggestion, option->name);
    }
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s has no option %s; did you mean %s?",
                   table->owner, name, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s has no option %s; see `%s --help`",
                   table->owner, name, table->call);
    return NULL;
}

bool parse_options(const OptionTable *table, char **words, size_t *count, BoughError *error) {
    size_t kept = 0;
    bool options_over = false;
    for (size_t i = 0; i < *count; i++) {
        char *word = words[i];
        if (options_over || word[0] != '-' || !word[1]) {
            words[kept++] = word;
            continue;
        }
        options_over = strcmp(word, "--") == 0;
        if (options_over) continue;
        char *value = strchr(word, '=');
        if (value) *value++ = '\0';
        const Option *option = find_option(table, word, error);
        if (!option) return false;
        bool is_flag = option->kind == OPTION_FLAG;
        if (!is_flag && !value && i + 1 < *count) value = words[++i];
        if (is_flag == (value != NULL))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s takes %s", word,
                              is_flag ? "no value" : option->value_name);
        const char *wanted = store(option, value);
        if (wanted)
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s takes %s, not '%s'", word, wanted,
                              value);
    }
    *count = kept;
    return true;
}

void print_options(const OptionTable *table) {
    const Option *option;
    for (size_t i = 0; (option = option_at(table, i)); i++) {
        int used = printf("  %s %s", option->name, option->value_name ? option->value_name : "");
        printf("%*s%s\n", used < 26 ? 26 - used : 1, "", option->help);
    }
}
