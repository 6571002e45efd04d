#include "file_internal.h"

#include "../object/containers/sizes_internal.h"
#include "../object/memory.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_GUESS = 64 << 10,
    LARGEST_READ = 8 << 20, // between chances to cancel
};

bool bough_fail_byte_limit(BoughError *error, uint64_t limit) {
    return bough_fail(error, BOUGH_ERROR_LIMIT,
                      "there is more data than the limit of %" PRIu64
                      " bytes; raise it with `limits.max_bytes`",
                      limit);
}

static bool read_to_end(const BoughByteSource *input, BoughBytes *bytes, BoughError *error) {
    if (input->expected > input->room) return bough_fail_byte_limit(error, input->limit);
    for (size_t capacity = 0;;) {
        if (bytes->size == capacity) {
            // One byte more than expected shows the end without growing, and holds the NUL.
            capacity = capacity          ? bough_size_product(2, capacity)
                       : input->expected ? bough_as_size(input->expected + 1)
                                         : FIRST_GUESS;
            if (capacity > input->room) capacity = (size_t)input->room + 1;
            uint8_t *larger = bough_reallocate(bytes->data, capacity, 1);
            if (!larger) return bough_fail_memory(error);
            bytes->data = larger;
        }
        size_t wanted =
            capacity - bytes->size < LARGEST_READ ? capacity - bytes->size : LARGEST_READ;
        bough_set_system_failure(BOUGH_SYSTEM_OTHER);
        ptrdiff_t count = input->read(input->source, bytes->data + bytes->size, wanted);
        if (count < 0 || (size_t)count > wanted)
            return bough_fail_system(error, "cannot read", NULL);
        if (count == 0) break;
        bytes->size += (size_t)count;
        if (bytes->size > input->room) return bough_fail_byte_limit(error, input->limit);
        double done = input->expected ? (double)bytes->size / (double)input->expected : 0;
        if (input->progress && !input->progress(input->context, done < 1 ? done : 1))
            return bough_fail(error, BOUGH_ERROR_CANCELLED, "cancelled");
    }
    bytes->data[bytes->size] = 0;
    return true;
}

bool bough_read_input(const BoughByteSource *input, BoughBytes *bytes, BoughError *error) {
    *bytes = (BoughBytes){0};
    if (read_to_end(input, bytes, error)) return true;
    bough_free(bytes->data);
    *bytes = (BoughBytes){0};
    return false;
}

typedef struct Source {
    BoughOpenFile file;
    uint64_t offset;
} Source;

static ptrdiff_t read_next(void *context, void *buffer, size_t size) {
    Source *source = context;
    ptrdiff_t count = bough_file_read(&source->file, source->offset, buffer, size);
    if (count > 0) source->offset += (size_t)count;
    return count;
}

bool bough_read_path(const char *path, BoughOpenOptions options, BoughByteSource input,
                     BoughBytes *bytes, BoughError *error) {
    *bytes = (BoughBytes){0};
    Source source = {0};
    if (!bough_file_open(&source.file, path, options, error))
        return bough_error_in_file(error, path);
    input.read = read_next;
    input.source = &source;
    input.expected = source.file.size;
    bool ok = bough_read_input(&input, bytes, error);
    bough_file_close(&source.file);
    return ok || bough_error_in_file(error, path);
}

void *bough_read_file(const char *path, size_t *size, BoughError *error) {
    BoughBytes bytes;
    BoughByteSource input = {.room = BOUGH_DEFAULT_MAX_BYTES, .limit = BOUGH_DEFAULT_MAX_BYTES};
    if (bough_read_path(path, (BoughOpenOptions){.allow_pipe = true}, input, &bytes, error) && size)
        *size = bytes.size;
    return bytes.data;
}

bool bough_files_read_add(BoughFilesRead *files, const char *path, size_t stamp) {
    size_t size = strlen(path);
    if (bough_dictionary_find(&files->stamps, path, size)) return true;
    char *copy = bough_copy_text(path);
    BoughDictionaryEntry *entry = copy ? bough_dictionary_entry(&files->stamps, copy, size) : NULL;
    if (entry)
        entry->number = stamp;
    else
        bough_free(copy);
    return entry != NULL;
}

void bough_files_read_free(BoughFilesRead *files) {
    for (size_t i = 0; i < files->stamps.count; i++)
        bough_free((void *)files->stamps.entries[i].key);
    bough_free(files->stamps.entries);
    *files = (BoughFilesRead){0};
}
