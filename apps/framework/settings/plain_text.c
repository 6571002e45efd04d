#include "plain_text_internal.h"

#include "../../../object/memory.h"
#include "../../../object/platform/locale_internal.h"
#include "../../../stream/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r"

bool bough_plain_parse(const char *text, double *number) {
    char *end;
    BoughLocale *former = bough_use_plain_locale();
    *number = strtod(text, &end);
    bough_restore_locale(former);
    return end != text && !*end && isfinite(*number);
}

char *bough_plain_format(char out[BOUGH_NUMBER_SIZE], double number, bool single) {
    BoughLocale *former = bough_use_plain_locale();
    bough_print_shortest(out, number, single);
    bough_restore_locale(former);
    return out;
}

char *bough_plain_line(char **rest) {
    char *line = *rest;
    if (!*line) return NULL;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

char *bough_plain_word(char **rest) {
    char *word = *rest + strspn(*rest, SPACES), *end = word + strcspn(word, SPACES);
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

char *bough_plain_trim(char *text) {
    text += strspn(text, SPACES);
    for (size_t end = strlen(text); end && strchr(SPACES, text[end - 1]);) text[--end] = '\0';
    return text;
}

char *bough_plain_read(const char *path, BoughError *error) {
    size_t size;
    char *text = bough_read_file(path, &size, error);
    if (!text) return NULL;
    if (strlen(text) < size) {
        bough_fail(error, BOUGH_ERROR_INVALID, "this is not UTF-8 text: it has a zero byte");
        bough_error_at_offset(error, strlen(text));
        bough_error_in_file(error, path);
        bough_free(text);
        return NULL;
    }
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) memmove(text, text + 3, size - 2);
    return text;
}

bool bough_plain_check_name(const char *name, const char *of_what, BoughError *error) {
    const unsigned char *at = (const unsigned char *)(name ? name : "");
    bool good = *at != '\0';
    for (; good && *at; at++)
        good = *at >= 0x80 || ((*at | 32) >= 'a' && (*at | 32) <= 'z') ||
               (*at >= '0' && *at <= '9') || strchr("_.-", *at);
    return good ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "'%s' cannot be the name of %s; use letters, digits, '_', '.' and '-'",
                      name ? name : "", of_what);
}
