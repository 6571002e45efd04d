// An archive's names are not trusted: nothing can be written outside the output folder.
#include "../../object/platform/path_internal.h"
#include "cli.h"
#include "out_folder.h"

#include <errno.h>
#include <stdio.h>

static const char *out_dir;
static bool force;

static const Option options[] = {
    {"--out-dir", "DIR", OPTION_TEXT, &out_dir, "Put the files in this folder"},
    {"--force", NULL, OPTION_FLAG, &force, "Replace files that are there already"},
    {0}};

// As UTF-8 with forward slashes, to be freed. Decoding comes first: in Shift-JIS, a character's
// second byte may be that of a backslash.
static char *with_slashes(const char *path, BoughError *error) {
    char *text = bough_decode_text(path, chosen_load_options().encoding, error);
    for (char *at = text; at && (at = strchr(at, '\\'));) *at = '/';
    return text;
}

// NULL if it is a plain path below a folder.
static const char *fault_of(const char *path) {
    if (*path == '/' || (*path && path[1] == ':')) return "it is absolute";
    for (const char *at = path; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F) return "it has a control character";
    for (size_t length;; path += length + 1) {
        length = strcspn(path, "/");
        if (length == 2 && !strncmp(path, "..", 2)) return "it has '..' in it";
        if (!path[length]) return length && strcmp(path, ".") != 0 ? NULL : "it names no file";
    }
}

static bool store(char *path, const char *bytes, size_t size, BoughError *error) {
    bool ok = write_below(out_dir, path, bytes, size, force);
    if (!ok)
        bough_fail(error, BOUGH_ERROR_IO, "'%s' is not extracted: %s", shown(path),
                   errno == EEXIST   ? "a file is there already; --force replaces it"
                   : errno == EINVAL ? "no file can have that name here"
                   : errno == ELOOP || errno == ENOTDIR
                       ? "a link or a file stands where it needs a folder"
                       : strerror(errno));
    return ok || bough_error_in_file(error, out_dir);
}

typedef struct Extraction {
    const char *path;
    BoughArchive *archive;
    char **patterns;
    bool *matched;
    size_t pattern_count;
} Extraction;

static bool is_wanted(Extraction *job, const char *path) {
    bool wanted = !job->pattern_count;
    for (size_t i = 0; i < job->pattern_count; i++)
        if (matches_path(job->patterns[i], path) || !bough_casecmp(job->patterns[i], path))
            wanted = job->matched[i] = true;
    return wanted;
}

static bool extract(const Extraction *job, size_t index, char *path, BoughError *error) {
    const char *fault = fault_of(path);
    if (fault) {
        bough_fail(error, BOUGH_ERROR_INVALID, "'%s' is not extracted: %s", shown(path), fault);
        return bough_error_in_file(error, job->path);
    }
    size_t size;
    char *bytes = bough_archive_read(job->archive, bough_archive_entry(job->archive, index)->path,
                                     &size, error);
    bool ok = bytes && store(path, bytes, size, error);
    bough_free(bytes);
    return ok;
}

static int extract_all(Extraction *job) {
    size_t done = 0, failed = 0, count = bough_archive_count(job->archive);
    for (size_t i = 0; i < count; i++) {
        show_progress((void *)job->path, (double)i / (double)count);
        BoughError error;
        char *path = with_slashes(bough_archive_entry(job->archive, i)->path, &error);
        if (!path || is_wanted(job, path)) {
            bool ok = path && extract(job, i, path, &error);
            if (!ok) report_error(&error);
            ++*(ok ? &done : &failed);
        }
        bough_free(path);
    }
    clear_progress();
    for (size_t i = 0; i < job->pattern_count; i++) {
        if (job->matched[i]) continue;
        BoughError error;
        bough_fail(&error, BOUGH_ERROR_IO, "no file in it matches '%s'; `bough info` lists them",
                   shown(job->patterns[i]));
        bough_error_in_file(&error, job->path);
        report_error(&error);
        failed++;
    }
    fprintf(stderr, "%zu extracted, %zu failed\n", done, failed);
    return failed ? EXIT_BAD_FILE : EXIT_OK;
}

static bool make_out_dir(BoughError *error) {
    char within[BOUGH_PATH_SIZE + 2];
    snprintf(within, sizeof within, "%s/", out_dir);
    if (!make_folders_above(within, error)) return false;
    if (is_folder(out_dir)) return true;
    bough_fail(error, BOUGH_ERROR_IO, "cannot open the folder: %s", strerror(ENOTDIR));
    return bough_error_in_file(error, out_dir);
}

static void tidy_pattern(char *pattern) {
    for (char *at = pattern; (at = strchr(at, '\\'));) *at = '/';
    for (size_t length = strlen(pattern); length && pattern[length - 1] == '/';)
        pattern[--length] = '\0';
}

static int run(char **words, size_t count) {
    if (!out_dir || !*out_dir)
        return report_wrong_call("say where the files go with --out-dir DIR");
    Extraction job = {.path = words[0], .patterns = words + 1, .pattern_count = count - 1};
    for (size_t i = 0; i < job.pattern_count; i++) tidy_pattern(job.patterns[i]);
    BoughError error;
    bool ok =
        ((job.matched = bough_allocate(count, sizeof(bool))) || bough_fail_memory(&error)) &&
        (job.archive = bough_archive_open(job.path, chosen_load_options().encoding, &error)) &&
        make_out_dir(&error);
    int status = ok && job.matched ? extract_all(&job) : report_error(&error);
    bough_archive_close(job.archive);
    bough_free(job.matched);
    return status;
}

COMMAND(.name = "extract", .arguments = "ARCHIVE [PATH...] --out-dir DIR",
        .summary = "Take files out of a BSA, PAK or PK3 archive",
        .details = "A PATH is a file or folder in the archive, in any case, and may have * and ?. "
                   "Without one,\nall are taken. Nothing is written outside DIR.",
        .least_arguments = 1, .most_arguments = SIZE_MAX, .options = {options}, .run = run);
