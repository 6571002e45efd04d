#include "output.h"

#include "advice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_TEXT = 8192
};

static const char *encoding; // NULL for the default
static _Thread_local double progress_began, progress_drawn;

void clear_progress(void) {
    if (progress_drawn > 0) fputs("\r\033[K", stderr);
    fflush(stderr);
    progress_began = progress_drawn = 0;
}

bool show_progress(void *label, double fraction) {
    double now = (double)bough_monotonic_us() / 1e6;
    if (progress_began == 0) progress_began = now;
    if (now - progress_began < 0.5 || now - progress_drawn < 0.1 || !isatty(STDERR_FILENO))
        return true;
    char short_label[60];
    fprintf(stderr, "\r\033[K%3d%% %s", (int)(100 * fraction),
            bough_printable(short_label, sizeof short_label, label));
    fflush(stderr);
    progress_drawn = now;
    return true;
}

BOUGH_PRINTF(2, 0)
static void report(const char *prefix, const char *format, va_list arguments) {
    char raw[LONGEST_TEXT], message[LONGEST_TEXT];
    vsnprintf(message, sizeof message, format, arguments);
    with_flags(raw, sizeof raw, message);
    clear_progress();
    fflush(stdout);
    fprintf(stderr, "bough: %s%s\n", prefix, bough_printable(message, sizeof message, raw));
    fflush(stderr);
}

int report_error(const BoughError *error) {
    char message[LONGEST_TEXT];
    clear_progress();
    fflush(stdout);
    fprintf(stderr, "bough: %s\n", with_flags(message, sizeof message, error->message));
    fflush(stderr);
    return EXIT_BAD_FILE;
}

int report_wrong_call(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("", format, arguments);
    va_end(arguments);
    return EXIT_WRONG_CALL;
}

static struct {
    void (*warn)(void *context, const char *message);
    void *context;
} diversion;

void divert_warnings(void (*warn)(void *context, const char *message), void *context) {
    diversion.warn = warn;
    diversion.context = context;
}

BOUGH_PRINTF(1, 0) static void send_diverted(const char *format, va_list arguments) {
    char message[LONGEST_TEXT];
    vsnprintf(message, sizeof message, format, arguments);
    void (*warn)(void *, const char *) = diversion.warn;
    diversion.warn = NULL;
    warn(diversion.context, message);
    diversion.warn = warn;
}

void report_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (diversion.warn)
        send_diverted(format, arguments);
    else
        report("warning: ", format, arguments);
    va_end(arguments);
}

void ignore_warning(void *context, const char *message) {
    (void)context, (void)message;
}

static char *next_buffer(void) {
    static char buffers[16][LONGEST_TEXT];
    static size_t turn;
    return buffers[turn++ % BOUGH_COUNT_OF(buffers)];
}

bool choose_encoding(const char *name) {
    char *probe = bough_decode_text("", name, NULL);
    if (probe) encoding = name;
    bough_free(probe);
    return probe != NULL;
}

const char *as_utf8(const char *text) {
    const char *end = text;
    for (size_t length; (length = bough_utf8_decode(end, NULL));) end += length;
    if (!*end) return text;
    char *whole = bough_decode_text(text, encoding, NULL), *converted = next_buffer();
    size_t size = 0;
    for (size_t length;
         whole && size + 4 < LONGEST_TEXT && (length = bough_utf8_decode(whole + size, NULL));)
        size += length;
    snprintf(converted, LONGEST_TEXT, "%.*s", (int)size, whole ? whole : "");
    bough_free(whole);
    return converted;
}

const char *shown(const char *text) {
    const char *converted = as_utf8(text);
    return bough_printable(next_buffer(), LONGEST_TEXT, converted);
}

const char *described(const void *object) {
    const char *type = bough_type_name(bough_type_of(object)), *name = shown(bough_name(object));
    if (!*name) return type;
    char *text = next_buffer();
    snprintf(text, LONGEST_TEXT, "%s '%.4000s'", type, name);
    return text;
}
