// An archive's names are not trusted. Each folder is opened from the one above it without following
// links, and each file is made new, so that nothing can be written outside the output folder.
#include "../../object/platform/path_internal.h"
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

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

// The folder that holds `path`'s file, made if need be, or else -1 with errno set.
static int open_folder_of(int top, char *path) {
    int folder = dup(top);
    for (char *slash; folder >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
        if (slash == path) continue;
        *slash = '\0';
        int below = mkdirat(folder, path, 0777) == 0 || errno == EEXIST
                        ? openat(folder, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
                        : -1;
        int cause = errno;
        *slash = '/';
        close(folder);
        errno = cause;
        folder = below;
    }
    return folder;
}

// Leaves no file if it fails, and errno set.
static bool write_new_file(int folder, const char *name, const char *bytes, size_t size) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return false;
    ssize_t written = 0;
    for (; size && (written = write(file, bytes, size)) > 0; size -= (size_t)written)
        bytes += written;
    if (close(file) == 0 && !size) return true;
    int cause = errno;
    unlinkat(folder, name, 0);
    errno = cause;
    return false;
}

// A rename replaces a link itself, and leaves the old file whole until then.
static bool replace_file(int folder, const char *name, const char *bytes, size_t size) {
    char temporary[48];
    snprintf(temporary, sizeof temporary, ".bough-extract-%ld", (long)getpid());
    if (!write_new_file(folder, temporary, bytes, size)) return false;
    if (renameat(folder, temporary, folder, name) == 0) return true;
    int cause = errno;
    unlinkat(folder, temporary, 0);
    errno = cause;
    return false;
}

static bool store(int top, char *path, const char *bytes, size_t size, BoughError *error) {
    int folder = open_folder_of(top, path);
    bool ok = folder >= 0 &&
              (force ? replace_file : write_new_file)(folder, bough_path_name(path), bytes, size);
    if (!ok)
        bough_fail(error, BOUGH_ERROR_IO, "'%s' is not extracted: %s", shown(path),
                   errno == EEXIST ? "a file is there already; --force replaces it"
                   : errno == ELOOP || errno == ENOTDIR
                       ? "a link or a file stands where it needs a folder"
                       : strerror(errno));
    if (folder >= 0) close(folder);
    return ok || bough_error_in_file(error, out_dir);
}

typedef struct Extraction {
    const char *path;
    BoughArchive *archive;
    int top;
    char **patterns;
    bool *matched;
    size_t pattern_count;
} Extraction;

// A pattern that matches a folder takes all below it.
static bool is_wanted(Extraction *job, const char *path) {
    bool wanted = !job->pattern_count;
    for (size_t i = 0; i < job->pattern_count; i++)
        if (!fnmatch(job->patterns[i], path, FNM_CASEFOLD | FNM_LEADING_DIR) ||
            !bough_casecmp(job->patterns[i], path))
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
    bool ok = bytes && store(job->top, path, bytes, size, error);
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

static bool open_out_dir(Extraction *job, BoughError *error) {
    char within[BOUGH_PATH_SIZE + 2];
    snprintf(within, sizeof within, "%s/", out_dir);
    if (!make_folders_above(within, error)) return false;
    job->top = open(out_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->top >= 0) return true;
    bough_fail(error, BOUGH_ERROR_IO, "cannot open the folder: %s", strerror(errno));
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
    Extraction job = {
        .path = words[0], .top = -1, .patterns = words + 1, .pattern_count = count - 1};
    for (size_t i = 0; i < job.pattern_count; i++) tidy_pattern(job.patterns[i]);
    BoughError error;
    bool ok =
        ((job.matched = bough_allocate(count, sizeof(bool))) || bough_fail_memory(&error)) &&
        (job.archive = bough_archive_open(job.path, chosen_load_options().encoding, &error)) &&
        open_out_dir(&job, &error);
    int status = ok && job.matched ? extract_all(&job) : report_error(&error);
    if (job.top >= 0) close(job.top);
    bough_archive_close(job.archive);
    bough_free(job.matched);
    return status;
}

COMMAND(.name = "extract", .arguments = "ARCHIVE [PATH...] --out-dir DIR",
        .summary = "Take files out of a BSA, PAK or PK3 archive",
        .details = "A PATH is a file or folder in the archive, in any case, and may have * and ?. "
                   "Without one,\nall are taken. Nothing is written outside DIR.",
        .least_arguments = 1, .most_arguments = SIZE_MAX, .options = {options}, .run = run);
