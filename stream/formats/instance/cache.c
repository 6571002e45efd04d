// Reading sources, each once for as long as its files stay as they are.
#include "instance_internal.h"

#include "../../form_internal.h"

typedef struct Cached {
    BoughSource *source; // counted
    char *confine;       // as it was for the load that read it
} Cached;

struct BoughSourceCache {
    BoughDictionary numbers; // from a path, which it owns, to one of `cached` plus one
    BOUGH_VECTOR(Cached) cached;
};

BoughSourceCache *bough_source_cache_new(void) {
    return bough_allocate(1, sizeof(BoughSourceCache));
}

static void forget(Cached *cached) {
    bough_release(cached->source);
    bough_free(cached->confine);
}

void bough_source_cache_free(BoughSourceCache *cache) {
    if (!cache) return;
    for (size_t i = 0; i < cache->numbers.count; i++)
        bough_free((void *)cache->numbers.entries[i].key);
    for (size_t i = 0; i < cache->cached.count; i++) forget(&cache->cached.items[i]);
    bough_free(cache->numbers.entries);
    bough_free(cache->cached.items);
    bough_free(cache);
}

bool bough_source_has_changed(const BoughSource *source) {
    const BoughDictionary *stamps = &source->files.stamps;
    for (size_t i = 0; i < stamps->count; i++)
        if (bough_disk_stamp(stamps->entries[i].key) != stamps->entries[i].number) return true;
    return false;
}

// Takes the reference. A file may hold a node alone.
static BoughScene *as_scene(BoughObject *top, const char *name, BoughError *error) {
    if (!top || bough_is(top, BOUGH_TYPE(BoughScene))) return (BoughScene *)top;
    BoughScene *scene = NULL;
    if (!bough_is(top, BOUGH_TYPE(BoughNode))) {
        bough_fail(error, BOUGH_ERROR_INVALID, "'%.400s' holds a %s, not a Scene or a Node", name,
                   bough_type_name(top->type));
    } else if ((scene = bough_object_new(BOUGH_TYPE(BoughScene), error)) &&
               !bough_set_link(scene, "root", top, error)) {
        bough_release(scene);
        scene = NULL;
    }
    bough_release(top);
    return scene;
}

static BoughSource *read_source(BoughReadContext *context, const char *name, const char *path) {
    BoughFilesRead files = {0}, *outer = bough_read_note_files(context, &files);
    BoughScene *scene =
        as_scene(bough_read_included(context, name, context->error), name, context->error);
    bough_read_note_files(context, outer);
    BoughSource *source = scene ? bough_source_new(scene, context->error) : NULL;
    bough_release(scene);
    if (!source) {
        bough_files_read_free(&files);
        return NULL;
    }
    source->files = files;
    source->file_sum = files.first_sum;
    if ((source->path = bough_copy_text(path))) return source;
    bough_release(source);
    bough_fail_memory(context->error);
    return NULL;
}

// Takes the reference either way.
static bool keep(BoughSourceCache *cache, BoughSource *source, const char *confine) {
    Cached kept = {source, confine ? bough_copy_text(confine) : NULL};
    size_t size = strlen(source->path);
    BoughDictionaryEntry *entry = bough_dictionary_find(&cache->numbers, source->path, size);
    char *key = entry ? NULL : bough_copy_text(source->path);
    if (key && BOUGH_RESERVE(cache->cached, cache->cached.count + 1) &&
        (entry = bough_dictionary_entry(&cache->numbers, key, size))) {
        cache->cached.items[cache->cached.count++] = (Cached){0};
        entry->number = cache->cached.count;
    } else {
        bough_free(key);
    }
    bool ok = entry && !confine == !kept.confine;
    forget(ok ? &cache->cached.items[entry->number - 1] : &kept);
    if (ok) cache->cached.items[entry->number - 1] = kept;
    return ok;
}

static BoughSource *find_current(const BoughSourceCache *cache, const char *path,
                                 const char *confine) {
    const BoughDictionaryEntry *entry = bough_dictionary_find(&cache->numbers, path, strlen(path));
    const Cached *cached = entry ? &cache->cached.items[entry->number - 1] : NULL;
    if (!cached || !cached->source) return NULL;
    bool allowed = !confine || (cached->confine && strcmp(cached->confine, confine) == 0);
    return allowed && !bough_source_has_changed(cached->source) ? cached->source : NULL;
}

// A source that has instances depends on their files too.
static bool pass_files_on(BoughReadContext *context, const BoughSource *source) {
    BoughFilesRead *outer = bough_read_note_files(context, NULL);
    bough_read_note_files(context, outer);
    const BoughDictionary *stamps = &source->files.stamps;
    for (size_t i = 0; outer && i < stamps->count; i++)
        if (!bough_files_read_add(outer, stamps->entries[i].key, stamps->entries[i].number))
            return false;
    return true;
}

BoughSource *bough_cached_source(BoughSourceCache *cache, BoughReadContext *context,
                                 const char *name, const char *path) {
    const char *confine = context->options->confine;
    if (context->form) context->form->sources = BOUGH_SOURCES_LINKED;
    BoughSource *source = find_current(cache, path, confine);
    bool known = source != NULL;
    if (!known && !(source = read_source(context, name, path))) return NULL;
    if ((known || keep(cache, source, confine)) && pass_files_on(context, source)) return source;
    bough_fail_memory(context->error);
    return NULL;
}
