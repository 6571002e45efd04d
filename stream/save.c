// Saving: buffered output to a file, to memory or to the caller's function.
#include "../object/assert_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/error_internal.h"
#include "../object/platform/locale_internal.h"
#include "../object/text/string_internal.h"
#include "form_internal.h"
#include "instancing_internal.h"
#include "report_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    FLUSH_SIZE = 256 << 10
};

// Bytes gather in the buffer. With neither a file nor a function, they stay there.
typedef struct BoughOutput {
    BOUGH_VECTOR(uint8_t) buffer;
    BoughWriteFunction *write;
    void *sink;
    BoughAtomicFile *file;
    double progress;
} Output;

static bool note(BoughWriteContext *context, bool ok) {
    if (!ok) context->failed = true;
    return ok;
}

static bool flush(BoughWriteContext *context) {
    Output *output = context->output;
    size_t size = output->buffer.count;
    if (!size || (!output->file && !output->write)) return true;
    output->buffer.count = 0;
    if (output->file)
        return bough_atomic_write(output->file, output->buffer.items, size, context->error);
    return output->write(output->sink, output->buffer.items, size) ||
           bough_fail(context->error, BOUGH_ERROR_IO, "the write function failed");
}

uint8_t *bough_write_reserve(BoughWriteContext *context, size_t size) {
    Output *output = context->output;
    if (context->failed || (output->buffer.count >= FLUSH_SIZE && !note(context, flush(context))))
        return NULL;
    if (BOUGH_RESERVE(output->buffer, output->buffer.count + size + 1))
        return output->buffer.items + output->buffer.count;
    note(context, bough_fail_memory(context->error));
    return NULL;
}

void bough_write_advance(BoughWriteContext *context, size_t size) {
    Output *output = context->output;
    BOUGH_ASSERT(size <= output->buffer.capacity - output->buffer.count,
                 "a writer fills no more than it reserved");
    output->buffer.count += size;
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
    if (fraction > context->output->progress)
        context->output->progress = fraction < 1 ? fraction : 1;
    if (!context->failed && options->progress &&
        !options->progress(options->context, context->output->progress))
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
    bool read = path && bough_read_path(path, (BoughOpenOptions){0},
                                        (BoughByteSource){.room = size}, &found, &cause);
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

char *bough_find_link(BoughWriteContext *context, const char *path, const void *bytes,
                      size_t size) {
    const char *source = context->options->source_path;
    const char *starts[] = {bough_write_place(context), source};
    for (size_t i = 0; i < 2 && starts[i]; i++) {
        if (bough_path_is_elsewhere(path, starts[i])) continue;
        char *file = beside(starts[i], path), *link = NULL;
        if (file_holds(context, file, bytes, size)) {
            link = i == 0 ? bough_copy_text(path) : name_from(starts[0], file);
            if (!link) note(context, bough_fail_memory(context->error));
        }
        bough_free(file);
        if (link || context->failed) return link;
    }
    return NULL;
}

char *bough_write_link(BoughWriteContext *context, const char *path, const void *bytes,
                       size_t size) {
    if (!context->options->link_images || context->failed || !path || !*path) return NULL;
    char *link = bough_find_link(context, path, bytes, size);
    if (!link && !context->failed)
        bough_write_warn(context, "'%s' is embedded, as no file there holds the same bytes", path);
    return link;
}

static const BoughFormat *choose_format(BoughWriteContext *context) {
    const char *name = context->options->format;
    if (!name && context->path) name = bough_path_suffix(context->path);
    if (!name || !*name) name = "bough";
    const BoughFormat *format = bough_format_named(name, true, context->error);
    if (!format) return NULL;
    context->suffix = format->suffixes && *format->suffixes ? *format->suffixes : format->name;
    for (const char *const *each = format->suffixes; each && *each; each++)
        if (bough_casecmp(*each, name + (*name == '.')) == 0) context->suffix = *each;
    return format;
}

bool bough_write_graph(BoughWriteContext *context, const BoughFormat *format, BoughObject *top) {
    return bough_instancing.write ? bough_instancing.write(context, format, top)
                                  : format->write(context, top);
}

// Text's choice of sources is not binary's, nor the other way round.
static bool write_in_form(BoughWriteContext *context, const BoughFormat *format, void *object) {
    const BoughSaveOptions *asked = context->options;
    const BoughFileForm *form = asked->form;
    if (!form || !bough_format_is(format, form->node_count ? "yaml" : "bough"))
        return bough_write_graph(context, format, object);
    BoughSaveOptions options = *asked;
    options.compress |= form->is_compressed;
    if (!options.sources) options.sources = form->sources;
    context->options = &options;
    bool ok = (form->node_count ? bough_rewrite_text : bough_write_graph)(context, format, object);
    context->options = asked;
    return ok;
}

static bool write_as(BoughWriteContext *context, const BoughFormat *format, void *object) {
    BoughAtomicFile *file = context->output->file;
    BoughError *error = context->error;
    bough_fail(error, BOUGH_ERROR_INVALID, "the writer of '%s' failed, and gave no reason",
               format->name);
    return (format->validates || bough_validate(object, error)) &&
           (!file || bough_atomic_open(file, context->path, error)) &&
           bough_write_progress(context, 0) && write_in_form(context, format, object) &&
           bough_write_reserve(context, 0) && flush(context) && bough_write_progress(context, 1) &&
           (!file || (bough_atomic_sync(file, error) && bough_atomic_commit(file, error)));
}

static const BoughSaveOptions defaults;

char *bough_write_to_text(bool (*write)(BoughWriteContext *context, const void *data),
                          const void *data, BoughError *error) {
    Output output = {0};
    BoughWriteContext context = {
        .options = &defaults, .suffix = "yaml", .error = error, .output = &output};
    BoughLocale *former = bough_use_plain_locale();
    bool ok = write(&context, data) && bough_write_bytes(&context, "", 1);
    bough_restore_locale(former);
    if (!ok) bough_free(output.buffer.items);
    return ok ? (char *)output.buffer.items : NULL;
}

// Leaves the buffer for the caller to free.
static bool save(void *object, const char *path, Output *output, const BoughSaveOptions *options,
                 BoughError *error) {
    BoughError own;
    BoughWriteContext context = {
        .path = path, .options = options ? options : &defaults, .error = &own, .output = output};
    if (!object) bough_fail(&own, BOUGH_ERROR_ARGUMENT, "there is nothing to save");
    BoughLocale *former = bough_use_plain_locale();
    const BoughFormat *format = object ? choose_format(&context) : NULL;
    bool ok = format && write_as(&context, format, object);
    bough_restore_locale(former);
    if (ok) return true;
    bough_error_in_file(&own, path);
    return bough_fail_with(error, &own);
}

bool bough_save(void *object, const char *path, const BoughSaveOptions *options,
                BoughError *error) {
    BoughAtomicFile file = {0};
    Output output = {.file = &file};
    bool ok = save(object, path, &output, options, error);
    bough_atomic_close(&file);
    bough_free(output.buffer.items);
    return ok;
}

void *bough_save_memory(void *object, size_t *size, const BoughSaveOptions *options,
                        BoughError *error) {
    Output output = {0};
    if (!save(object, NULL, &output, options, error)) {
        bough_free(output.buffer.items);
        return NULL;
    }
    output.buffer.items[output.buffer.count] = 0;
    if (size) *size = output.buffer.count;
    return output.buffer.items;
}

bool bough_save_to(void *object, BoughWriteFunction *write, void *sink,
                   const BoughSaveOptions *options, BoughError *error) {
    Output output = {.write = write, .sink = sink};
    bool ok = save(object, NULL, &output, options, error);
    bough_free(output.buffer.items);
    return ok;
}
