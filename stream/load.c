// Loading: from bytes to the reader of their format, and on to the files that they name.
#include "../object/error_internal.h"
#include "../object/platform/locale_internal.h"
#include "budget_internal.h"
#include "form_internal.h"
#include "named_internal.h"
#include "report_internal.h"

#include <libdeflate.h>
#include <string.h>

enum {
    MOST_INCLUDE_DEPTH = 16,
    SMALLEST_CHARGE = 4096, // for opening a file, so that tiny ones cannot be named without end
};

static const double INPUT_SHARE = 0.1; // of the progress, for getting the bytes

typedef struct Load {
    BoughReadContext context;
    BoughLoadOptions options;
    BoughLoadTotals totals;
    BoughError error;
} Load;

void bough_read_warn(BoughReadContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bough_send_warning(context->options->warn, context->options->context, context->path, format,
                       arguments);
    va_end(arguments);
}

static bool report(const BoughReadContext *context, double overall) {
    BoughLoadTotals *totals = context->totals;
    if (!context->includer && overall > totals->progress)
        totals->progress = overall < 1 ? overall : 1;
    const BoughLoadOptions *options = context->options;
    return !options->progress || options->progress(options->context, totals->progress);
}

static bool report_input(void *context, double fraction) {
    return report(context, INPUT_SHARE * fraction);
}

static bool report_no_advance(void *context, double fraction) {
    (void)fraction;
    return report(context, 0);
}

bool bough_read_progress(BoughReadContext *context, double fraction) {
    return report(context, INPUT_SHARE + (1 - INPUT_SHARE) * fraction) ||
           bough_fail(context->error, BOUGH_ERROR_CANCELLED, "cancelled");
}

static BoughByteSource input_for(BoughReadContext *context, BoughProgressFunction *progress) {
    uint64_t limit = context->options->limits.max_bytes;
    return (BoughByteSource){.room = limit - context->totals->spent.bytes,
                             .limit = limit,
                             .progress = progress,
                             .context = context};
}

static void *read_as(BoughReadContext *context, const char *name, const uint8_t *bytes,
                     size_t size) {
    BoughError *error = context->error;
    const BoughFormat *format = NULL;
    if (!size)
        bough_fail(error, BOUGH_ERROR_INVALID, "the file is empty");
    else if (name)
        format = bough_format_named(name, false, error);
    else
        format = bough_format_of(bytes, size, context->path, error);
    BoughFileInHand *outermost = &context->totals->outermost;
    if (!outermost->format) *outermost = (BoughFileInHand){context, format, bytes, size};
    void *object =
        format && bough_read_progress(context, 0) ? format->read(context, bytes, size) : NULL;
    if (outermost->context == context) *outermost = (BoughFileInHand){0};
    if (object && (format->validates || bough_read_charge_and_validate(context, object)) &&
        bough_read_progress(context, 1))
        return object;
    bough_release(object);
    bough_error_in_file(error, context->path);
    return NULL;
}

// A scheme has two letters or more, so a Windows drive is none.
static bool is_url(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-");
    return length > 1 && strncmp(name + length, ":/", 2) == 0;
}

// Fails with BOUGH_ERROR_LIMIT if `resolved` is not within `folder`.
static bool check_within(const char *resolved, const char *folder, const char *name,
                         const char *complaint, BoughError *error) {
    char *bound = bough_path_resolve(folder);
    if (!bound) return bough_fail_memory(error);
    bool within = bough_path_is_within(resolved, bound);
    bough_free(bound);
    return within ||
           bough_fail(error, BOUGH_ERROR_LIMIT, "'%.300s' is outside the folder '%.300s'%s", name,
                      folder, complaint);
}

static bool check_spared(const char *resolved, const char *destination, const char *name,
                         BoughError *error) {
    char *doomed = bough_path_resolve(destination);
    if (!doomed) return bough_fail_memory(error);
    bool is_spared = strcmp(resolved, doomed) != 0;
    bough_free(doomed);
    return is_spared || bough_fail(error, BOUGH_ERROR_LIMIT,
                                   "'%.400s' is needed here, and would be written over; name "
                                   "another `destination`",
                                   name);
}

BoughFilesRead *bough_read_note_files(BoughReadContext *context, BoughFilesRead *files) {
    BoughFilesRead *former = context->totals->files;
    context->totals->files = files;
    return former;
}

static bool read_resolved(BoughReadContext *context, const char *name, const char *path,
                          const char *resolved, BoughBytes *bytes, BoughError *error) {
    BoughError cause;
    BoughFilesRead *files = context->totals->files;
    bool is_first = files && !files->stamps.count;
    if (files && !bough_files_read_add(files, resolved, bough_disk_stamp(resolved)))
        return bough_fail_memory(error);
    if (!bough_read_path(path, (BoughOpenOptions){.resolved = resolved},
                         input_for(context, report_no_advance), bytes, &cause))
        return bough_fail(error, cause.kind, "'%.400s': %s", name, cause.cause);
    context->totals->spent.bytes += bytes->size;
    if (is_first) files->first_sum = libdeflate_crc32(0, bytes->data, bytes->size);
    if (bough_note_reading(context->totals, resolved, SMALLEST_CHARGE + bytes->size)) return true;
    bough_free(bytes->data);
    *bytes = (BoughBytes){0};
    return bough_fail_memory(error);
}

static bool read_allowed(BoughReadContext *context, const char *folder, const char *name,
                         const char *path, BoughReferenceKind kind, BoughBytes *bytes,
                         BoughError *error) {
    const BoughLoadOptions *options = context->options;
    char *resolved = bough_path_resolve(path);
    if (!resolved) return bough_fail_memory(error);
    bool ok = !options->confine || check_within(resolved, options->confine, name,
                                                ", to which this load is confined", error);
    if (ok && kind == BOUGH_REFERENCE_RAW && !options->allow_outside_data)
        ok = check_within(resolved, folder, name,
                          "; if you trust the file, allow that with `allow_outside_data`", error);
    ok = ok &&
         (!options->destination || check_spared(resolved, options->destination, name, error)) &&
         bough_charge_bytes(context, SMALLEST_CHARGE, error) &&
         read_resolved(context, name, path, resolved, bytes, error);
    bough_free(resolved);
    return ok;
}

// On success returns the file's path, to be freed.
static char *read_named(BoughReadContext *context, const char *folder, const char *name,
                        BoughReferenceKind kind, BoughBytes *bytes, BoughError *error) {
    *bytes = (BoughBytes){0};
    if (is_url(name) || (!folder && !context->path)) {
        bough_fail(error, BOUGH_ERROR_IO, "'%.400s' %s", name,
                   is_url(name) ? "is a URL, and only files are read"
                                : "cannot be found from a file in memory without options.path");
        return NULL;
    }
    char *own = folder ? NULL : bough_path_folder(context->path);
    if (!folder) folder = own;
    char *path = folder ? bough_path_join(folder, name) : NULL;
    // Merely looking for it would make Windows sign in to a server that the file has chosen.
    bool ok = !path ? bough_fail_memory(error)
              : bough_path_is_elsewhere(name, folder)
                  ? bough_fail(error, BOUGH_ERROR_IO, "'%.400s' is on another machine", name)
                  : read_allowed(context, folder, name, path, kind, bytes, error);
    bough_free(own);
    if (ok) return path;
    bough_free(path);
    return NULL;
}

bool bough_read_reference(BoughReadContext *context, const char *folder, const char *name,
                          BoughReferenceKind kind, BoughBytes *bytes, BoughError *error) {
    char *path = read_named(context, folder, name, kind, bytes, error);
    bool ok = path != NULL;
    bough_free(path);
    return ok;
}

static bool check_distinct(const char *path, const char *includer, const char *name,
                           BoughError *error) {
    char *first = bough_path_resolve(path), *second = bough_path_resolve(includer);
    bool ok = (first && second) || bough_fail_memory(error);
    if (first && second && strcmp(first, second) == 0)
        ok = bough_fail(error, BOUGH_ERROR_INVALID,
                        "'%.400s' is already being read: files may not include each other", name);
    bough_free(first);
    bough_free(second);
    return ok;
}

static bool may_include(const BoughReadContext *included, const char *name, BoughError *error) {
    size_t depth = 0;
    for (const BoughReadContext *each = included->includer; each; each = each->includer, depth++)
        if (!check_distinct(included->path, each->path, name, error)) return false;
    return depth <= MOST_INCLUDE_DEPTH ||
           bough_fail(error, BOUGH_ERROR_LIMIT, "files are included past the limit of %d deep",
                      MOST_INCLUDE_DEPTH);
}

char *(*bough_take_from_archives)(const BoughLoadOptions *, const char *, BoughBytes *,
                                  const char **, BoughError *);

static char *read_archived(BoughReadContext *context, const char *name, BoughBytes *bytes,
                           BoughError *error) {
    const char *archive;
    char *path = bough_take_from_archives(context->options, name, bytes, &archive, error);
    if (!path) return NULL;
    BoughFilesRead *files = context->totals->files;
    if (files && !files->stamps.count)
        files->first_sum = libdeflate_crc32(0, bytes->data, bytes->size);
    if (bough_charge_bytes(context, SMALLEST_CHARGE + bytes->size, error) &&
        (((!files || bough_files_read_add(files, archive, bough_disk_stamp(archive))) &&
          bough_note_reading(context->totals, path, SMALLEST_CHARGE + bytes->size)) ||
         bough_fail_memory(error)))
        return path;
    bough_free(bytes->data);
    bough_free(path);
    return NULL;
}

// A file on the disk comes before one in an archive.
static char *read_scene_file(BoughReadContext *context, const char *name, BoughBytes *bytes,
                             BoughError *error) {
    const char *const *archives = context->options->archives;
    if (!archives || !*archives || !bough_take_from_archives || bough_path_is_absolute(name))
        return read_named(context, NULL, name, BOUGH_REFERENCE_DECODED, bytes, error);
    BoughError on_disk, in_archives;
    char *path = read_named(context, NULL, name, BOUGH_REFERENCE_DECODED, bytes, &on_disk);
    if (path) return path;
    if (on_disk.kind != BOUGH_ERROR_IO)
        bough_fail_with(error, &on_disk);
    else if ((path = read_archived(context, name, bytes, &in_archives)))
        return path;
    else
        bough_fail(error, in_archives.kind, "%s; and %s", on_disk.cause, in_archives.message);
    return NULL;
}

void *bough_read_included(BoughReadContext *context, const char *name, BoughError *error) {
    BoughBytes bytes;
    if (!bough_check_forecast(context, error)) return NULL;
    char *path = read_scene_file(context, name, &bytes, error);
    if (!path) return NULL;
    BoughReadContext included = {.path = path,
                                 .options = context->options,
                                 .error = error ? error : context->error,
                                 .totals = context->totals,
                                 .includer = context};
    void *object = may_include(&included, name, error)
                       ? read_as(&included, NULL, bytes.data, bytes.size)
                       : NULL;
    bough_free(bytes.data);
    bough_free(path);
    return object;
}

static void start(Load *load, const char *path, const BoughLoadOptions *options) {
    load->options = options ? *options : (BoughLoadOptions){0};
    BoughLimits *limits = &load->options.limits;
    if (!limits->max_bytes) limits->max_bytes = BOUGH_DEFAULT_MAX_BYTES;
    // What has been charged then fits a size_t, with room to add to it.
    if (SIZE_MAX == UINT32_MAX && limits->max_bytes > INT32_MAX) limits->max_bytes = INT32_MAX;
    if (!limits->max_objects) limits->max_objects = BOUGH_DEFAULT_MAX_OBJECTS;
    if (!limits->max_nesting) limits->max_nesting = BOUGH_DEFAULT_MAX_NESTING;
    load->totals = (BoughLoadTotals){0};
    load->context = (BoughReadContext){.path = path ? path : load->options.path,
                                       .options = &load->options,
                                       .error = &load->error,
                                       .totals = &load->totals};
    bough_fail(&load->error, BOUGH_ERROR_INVALID, "the file cannot be read");
}

static void *read_with_form(BoughReadContext *context, const void *bytes, size_t size) {
    BoughFileForm *form = context->form = bough_allocate(1, sizeof *form);
    if (!form) {
        bough_fail_memory(context->error);
        return NULL;
    }
    void *object = read_as(context, context->options->format, bytes, size);
    if (object && form->is_own) {
        if (bough_form_finish(context, object, bytes, size)) {
            *context->options->form = form;
            return object;
        }
        bough_release(object);
        object = NULL;
    }
    bough_file_form_free(form);
    return object;
}

// Reads the bytes if `ok`, and hands over the error if there is one.
static void *finish(Load *load, bool ok, const void *bytes, size_t size, BoughError *error) {
    void *object = NULL;
    if (load->options.form) *load->options.form = NULL;
    if (ok && bough_read_charge_bytes(&load->context, size)) {
        load->totals.fresh_bytes = size;
        BoughLocale *former = bough_use_plain_locale();
        object = load->options.form ? read_with_form(&load->context, bytes, size)
                                    : read_as(&load->context, load->options.format, bytes, size);
        bough_restore_locale(former);
    }
    bough_load_totals_free(&load->totals);
    if (object) return object;
    bough_error_in_file(&load->error, load->context.path);
    bough_fail_with(error, &load->error);
    return NULL;
}

void *bough_load(const char *path, const BoughLoadOptions *options, BoughError *error) {
    Load load;
    BoughBytes bytes;
    start(&load, path, options);
    bool ok = bough_read_path(path, (BoughOpenOptions){.allow_pipe = true},
                              input_for(&load.context, report_input), &bytes, &load.error);
    void *object = finish(&load, ok, bytes.data, bytes.size, error);
    bough_free(bytes.data);
    return object;
}

void *bough_load_named(const char *from, const char *name, const BoughLoadOptions *options,
                       BoughSpending *spent, BoughError *error) {
    Load load;
    start(&load, from, options);
    load.options.form = NULL;
    BoughLocale *former = bough_use_plain_locale();
    void *object = bough_read_included(&load.context, name, &load.error);
    bough_restore_locale(former);
    if (spent) *spent = load.totals.spent;
    bough_load_totals_free(&load.totals);
    return object ? object : finish(&load, false, NULL, 0, error);
}

bool bough_read_with(const char *path, const BoughLoadOptions *options,
                     bool (*read)(BoughReadContext *context, void *data), void *data,
                     BoughError *error) {
    Load load;
    start(&load, path, options);
    load.options.form = NULL;
    BoughLocale *former = bough_use_plain_locale();
    bool ok = read(&load.context, data);
    bough_restore_locale(former);
    bough_load_totals_free(&load.totals);
    return ok || finish(&load, false, NULL, 0, error);
}

void *bough_load_memory(const void *bytes, size_t size, const BoughLoadOptions *options,
                        BoughError *error) {
    Load load;
    start(&load, NULL, options);
    return finish(&load, true, bytes, size, error);
}

void *bough_load_from(BoughReadFunction *read, void *source, const BoughLoadOptions *options,
                      BoughError *error) {
    Load load;
    BoughBytes bytes;
    start(&load, NULL, options);
    BoughByteSource input = input_for(&load.context, report_input);
    input.read = read;
    input.source = source;
    bool ok = bough_read_input(&input, &bytes, &load.error);
    void *object = finish(&load, ok, bytes.data, bytes.size, error);
    bough_free(bytes.data);
    return object;
}
