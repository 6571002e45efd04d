// Saving: buffered output to a file, to memory or to the caller's function.
#include "format_internal.h"
#include "report_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    FLUSH_SIZE = 256 << 10
};

static bool note(BoughWriteContext *context, bool ok) {
    if (!ok) context->failed = true;
    return ok;
}

static bool flush(BoughWriteContext *context) {
    size_t size = context->buffer.count;
    if (!size || (!context->file && !context->write)) return true;
    context->buffer.count = 0;
    if (context->file)
        return bough_atomic_write(context->file, context->buffer.items, size, context->error);
    return context->write(context->sink, context->buffer.items, size) ||
           bough_fail(context->error, BOUGH_ERROR_IO, "the write function failed");
}

uint8_t *bough_write_reserve(BoughWriteContext *context, size_t size) {
    if (context->failed || (context->buffer.count >= FLUSH_SIZE && !note(context, flush(context))))
        return NULL;
    if (BOUGH_RESERVE(context->buffer, context->buffer.count + size + 1))
        return context->buffer.items + context->buffer.count;
    note(context, bough_fail_memory(context->error));
    return NULL;
}

void bough_write_advance(BoughWriteContext *context, size_t size) {
    context->buffer.count += size;
}

bool bough_write_bytes(BoughWriteContext *context, const void *bytes, size_t size) {
    for (size_t done = 0, step; done < size; done += step) {
        step = size - done < FLUSH_SIZE ? size - done : FLUSH_SIZE;
        uint8_t *room = bough_write_reserve(context, step);
        if (!room) return false;
        memcpy(room, (const uint8_t *)bytes + done, step);
        bough_write_advance(context, step);
    }
    return !context->failed;
}

bool bough_write_text(BoughWriteContext *context, const char *text) {
    return bough_write_bytes(context, text, strlen(text));
}

bool bough_write_format(BoughWriteContext *context, const char *format, ...) {
    for (size_t size = 128;;) {
        char *room = (char *)bough_write_reserve(context, size);
        if (!room) return false;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(room, size + 1, format, arguments);
        va_end(arguments);
        if (length < 0) return note(context, bough_fail_memory(context->error));
        if ((size_t)length <= size) {
            bough_write_advance(context, (size_t)length);
            return true;
        }
        size = (size_t)length;
    }
}

bool bough_write_progress(BoughWriteContext *context, double fraction) {
    const BoughSaveOptions *options = context->options;
    if (fraction > context->progress) context->progress = fraction < 1 ? fraction : 1;
    if (!context->failed && options->progress &&
        !options->progress(options->context, context->progress))
        note(context, bough_fail(context->error, BOUGH_ERROR_CANCELLED, "cancelled"));
    return !context->failed;
}

void bough_write_warn(BoughWriteContext *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bough_send_warning(context->options->warn, context->options->context, context->path, format,
                       arguments);
    va_end(arguments);
}

// The path of `name` as the file at `path` means it. NULL if memory runs out.
static char *beside(const char *path, const char *name) {
    char *folder = bough_path_folder(path), *joined = folder ? bough_path_join(folder, name) : NULL;
    bough_free(folder);
    return joined;
}

static bool file_holds(BoughWriteContext *context, const char *path, const void *bytes,
                       size_t size) {
    BoughBytes found = {0};
    BoughError cause = {.kind = BOUGH_ERROR_MEMORY};
    bool read = path && bough_read_path(path, false, (BoughInput){.room = size}, &found, &cause);
    if (!read && cause.kind == BOUGH_ERROR_MEMORY) note(context, bough_fail_memory(context->error));
    bool same = read && found.size == size && memcmp(found.data, bytes, size) == 0;
    bough_free(found.data);
    return same;
}

// How the file at `from` names `file`. NULL if memory runs out.
static char *name_from(const char *from, const char *file) {
    char *folder = bough_path_folder(from), *start = folder ? bough_path_resolve(folder) : NULL;
    char *end = bough_path_resolve(file),
         *way = start && end ? bough_path_between(start, end) : NULL;
    bough_free(folder);
    bough_free(start);
    bough_free(end);
    return way;
}

char *bough_write_link(BoughWriteContext *context, const char *path, const void *bytes,
                       size_t size) {
    const char *source = context->options->source_path;
    if (!context->options->link_images || context->failed || !path || !*path) return NULL;
    const char *starts[] = {context->path ? context->path : source, source};
    for (size_t i = 0; i < 2 && starts[i]; i++) {
        char *file = beside(starts[i], path), *link = NULL;
        if (file_holds(context, file, bytes, size)) {
            link = i == 0 ? bough_copy_text(path) : name_from(starts[0], file);
            if (!link) note(context, bough_fail_memory(context->error));
        }
        bough_free(file);
        if (link || context->failed) return link;
    }
    bough_write_warn(context, "'%s' is embedded, as no file there holds the same image", path);
    return NULL;
}

static const BoughFormat *choose_format(BoughWriteContext *context) {
    const char *name = context->options->format;
    if (!name && context->path) name = bough_path_suffix(context->path);
    if (!name || !*name) name = "bough";
    const BoughFormat *format = bough_format_named(name, true, context->error);
    if (!format) return NULL;
    context->suffix = format->suffixes[0];
    for (const char *const *each = format->suffixes; *each; each++)
        if (strcasecmp(*each, name + (*name == '.')) == 0) context->suffix = *each;
    return format;
}

static bool commit(BoughWriteContext *context) {
    if (!bough_atomic_sync(context->file, context->error)) return false;
    return bough_atomic_commit(context->file, context->error);
}

// Leaves the buffer for the caller to free.
static bool save(BoughWriteContext *context, void *object, BoughError *error) {
    static const BoughSaveOptions defaults;
    BoughError own;
    bough_fail(&own, BOUGH_ERROR_ARGUMENT, "there is nothing to save");
    context->error = &own;
    if (!context->options) context->options = &defaults;
    locale_t former = bough_use_plain_locale();
    const BoughFormat *format = object ? choose_format(context) : NULL;
    bool ok = format && (format->validates || bough_validate(object, &own)) &&
              (!context->file || bough_atomic_open(context->file, context->path, &own)) &&
              bough_write_progress(context, 0) && format->write(context, object) &&
              bough_write_reserve(context, 0) && flush(context) &&
              bough_write_progress(context, 1) && (!context->file || commit(context));
    bough_restore_locale(former);
    context->error = NULL;
    if (!ok && error) *error = own;
    if (!ok) bough_error_in_file(error, context->path);
    return ok;
}

bool bough_save(void *object, const char *path, const BoughSaveOptions *options,
                BoughError *error) {
    BoughAtomicFile file = {.descriptor = -1};
    BoughWriteContext context = {.path = path, .options = options, .file = &file};
    bool ok = save(&context, object, error);
    bough_atomic_close(&file);
    bough_free(context.buffer.items);
    return ok;
}

void *bough_save_memory(void *object, size_t *size, const BoughSaveOptions *options,
                        BoughError *error) {
    BoughWriteContext context = {.options = options};
    if (!save(&context, object, error)) {
        bough_free(context.buffer.items);
        return NULL;
    }
    context.buffer.items[context.buffer.count] = 0;
    if (size) *size = context.buffer.count;
    return context.buffer.items;
}

bool bough_save_to(void *object, BoughWriteFunction *write, void *sink,
                   const BoughSaveOptions *options, BoughError *error) {
    BoughWriteContext context = {.options = options, .write = write, .sink = sink};
    bool ok = save(&context, object, error);
    bough_free(context.buffer.items);
    return ok;
}
