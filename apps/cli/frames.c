#include "json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 256
};

static const char *budget_text;
static const Option options[] = {{"--budget", "MICROSECONDS", OPTION_TEXT, &budget_text,
                                  "A frame that takes longer than this is a hitch"},
                                 {0}};

static bool parse_microseconds(const char *text, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !errno && !*end;
}

// Gives every kind of line end as '\n'.
static int read_byte(FILE *file) {
    int byte = getc(file);
    if (byte != '\r') return byte;
    byte = getc(file);
    if (byte != '\n') ungetc(byte, file);
    return '\n';
}

// Reads a line without the spaces round it. What does not fit, and any zero byte, shows as '?'.
static char *read_line(FILE *file, char line[LONGEST_LINE]) {
    size_t length = 0;
    int byte = read_byte(file);
    if (byte == EOF) return NULL;
    for (; byte != EOF && byte != '\n' && length < LONGEST_LINE - 1; byte = read_byte(file))
        if (length || !byte || !strchr(" \t", byte)) line[length++] = (char)(byte ? byte : '?');
    if (byte != EOF && byte != '\n') line[length - 1] = '?';
    while (length && strchr(" \t", line[length - 1])) length--;
    line[length] = '\0';
    return strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? line + 3 + strspn(line + 3, " \t") : line;
}

// Exact, which a double is not past 2^53.
static const char *milliseconds(char text[32], uint64_t microseconds) {
    snprintf(text, 32, "%" PRIu64 ".%03" PRIu64, microseconds / 1000, microseconds % 1000);
    return text;
}

static void print_frame(const BoughFrameStats *stats) {
    char text[32];
    if (stats->frames == 1) printf("%7s %12s %12s\n", "frame", "ms", "average fps");
    printf("%7" PRIu64 " %12s %12.1f%s\n", stats->frames, milliseconds(text, stats->last_us),
           bough_frame_stats_fps(stats), stats->last_us > stats->budget_us ? "  hitch" : "");
}

static void print_summary(const BoughFrameStats *stats) {
    char worst[32], budget[32];
    if (!as_json) {
        printf("%" PRIu64 " frame%s, average %.1f fps, worst %s ms, %" PRIu64
               " hitch%s over %s ms\n",
               stats->frames, stats->frames == 1 ? "" : "s", bough_frame_stats_fps(stats),
               milliseconds(worst, stats->worst_us), stats->hitches,
               stats->hitches == 1 ? "" : "es", milliseconds(budget, stats->budget_us));
        return;
    }
    // Jansson's integers are signed, and these may not fit.
    printf("{\"frames\": %" PRIu64 ", \"average_fps\": ", stats->frames);
    print_value(json_real(bough_frame_stats_fps(stats)), DOUBLE_DIGITS);
    printf(", \"worst_us\": %" PRIu64 ", \"hitches\": %" PRIu64 ", \"total_us\": %" PRIu64
           ", \"budget_us\": %" PRIu64 "}\n",
           stats->worst_us, stats->hitches, stats->total_us, stats->budget_us);
}

static bool read_stamps(FILE *file, BoughFrameStats *stats, BoughError *error) {
    char buffer[LONGEST_LINE];
    const char *line;
    for (size_t number = 1; (line = read_line(file, buffer)); number++) {
        uint64_t stamp;
        if (!*line) continue;
        if (!parse_microseconds(line, &stamp)) {
            bough_fail(error, BOUGH_ERROR_INVALID,
                       "'%.60s' is not a whole number of microseconds from 0 to %" PRIu64, line,
                       UINT64_MAX);
            return bough_error_at_line(error, number, 0);
        }
        if (!bough_frame_stats_add(stats, stamp, error))
            return bough_error_at_line(error, number, 0);
        if (stats->frames && !as_json) print_frame(stats);
    }
    return !ferror(file) || bough_fail(error, BOUGH_ERROR_IO, "cannot read: %s", strerror(errno));
}

static int run(char **paths, size_t count) {
    BoughFrameStats stats = {0};
    if (!budget_text)
        return report_wrong_call("frames needs --budget MICROSECONDS; 16667 is 60 frames a second");
    if (!parse_microseconds(budget_text, &stats.budget_us))
        return report_wrong_call("--budget takes a whole number of microseconds, not '%s'",
                                 budget_text);
    const char *path = count && strcmp(paths[0], "-") != 0 ? paths[0] : NULL;
    FILE *file = path ? fopen(path, "r") : stdin;
    BoughError error;
    bool ok = file ? read_stamps(file, &stats, &error)
                   : bough_fail(&error, BOUGH_ERROR_IO, "cannot open: %s", strerror(errno));
    if (file && path) fclose(file);
    if (!ok) {
        if (path) bough_error_in_file(&error, path);
        return report_error(&error);
    }
    print_summary(&stats);
    return EXIT_OK;
}

COMMAND(.name = "frames", .arguments = "--budget MICROSECONDS [FILE]",
        .summary = "Give frame statistics from timestamps",
        .details = "The stamps are microseconds, one on each line of FILE or of standard input.\n"
                   "The first is only a baseline.",
        .most_arguments = 1, .options = {options, json_options}, .run = run);
