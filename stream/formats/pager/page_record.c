// One Page, from its name to its content in the scene and out again.
#include "../../../object/containers/vector_internal.h"
#include "../../../object/log.h"
#include "../../../object/owned.h"
#include "../../../scene/geometry.h"
#include "../../../scene/scene.h"
#include "../../../scene/texture.h"
#include "../../file_internal.h"
#include "../../named_internal.h"
#include "pager_internal.h"

#include <string.h>

enum {
    DEEPEST_NESTING = 64
};

static BoughPageFile *file_at(BoughPager *pager, const char *path) {
    char *resolved = bough_path_resolve(path);
    BoughPageFile *file = bough_allocate(1, sizeof *file);
    BoughDictionaryEntry *entry =
        resolved && file && BOUGH_RESERVE(pager->files, pager->files.count + 1)
            ? bough_dictionary_entry(&pager->file_by_path, resolved, strlen(resolved))
            : NULL;
    if (entry && !entry->pointer) {
        file->resolved = resolved;
        return entry->pointer = pager->files.items[pager->files.count++] = file;
    }
    bough_free(resolved);
    bough_free(file);
    return entry ? entry->pointer : NULL;
}

// Resolving a path asks the system about each of its folders, so that is done once for each.
static BoughPageFile *file_named(BoughPager *pager, const char *path) {
    size_t size = strlen(path);
    BoughDictionaryEntry *entry = bough_dictionary_find(&pager->file_by_name, path, size);
    if (entry) return entry->pointer;
    BoughPageFile *file = file_at(pager, path);
    char *key = file ? bough_copy_text(path) : NULL;
    if (key && (entry = bough_dictionary_entry(&pager->file_by_name, key, size)))
        return entry->pointer = file;
    bough_free(key);
    return NULL;
}

static bool locate(BoughPageRecord *self, const char *name, const char *from) {
    char *folder = bough_path_folder(from);
    self->name = bough_copy_text(name);
    self->from = bough_copy_text(from);
    self->path = folder ? bough_path_join(folder, name) : NULL;
    bough_free(folder);
    const char *known_as = bough_path_is_elsewhere(name, from) ? "" : self->path; // it will fail
    self->file = self->path ? file_named(self->pager, known_as) : NULL;
    return self->name && self->from && self->file;
}

BoughPageRecord *bough_page_record_of(BoughPager *pager, BoughPage *page,
                                      const BoughPageRecord *within) {
    if (page->record) return page->record;
    BoughPageRecord *self = bough_allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (BoughPageRecord){.pager = pager,
                              .serial = pager->serials++,
                              .page = bough_weak_new(page),
                              .nesting = within ? within->nesting + 1 : 0};
    const char *from = bough_page_source(page);
    if (!from) from = within ? within->path : pager->path;
    if (!self->page || !locate(self, page->file, from) || !BOUGH_PUSH(pager->records, self)) {
        bough_page_record_free(self);
        return NULL;
    }
    page->renamed = false;
    return page->record = self;
}

void bough_page_record_free(BoughPageRecord *self) {
    BoughPage *page = bough_weak_get(self->page);
    if (page) page->record = NULL;
    bough_weak_release(self->page);
    bough_free(self->name);
    bough_free(self->from);
    bough_free(self->path);
    bough_free(self);
}

void bough_pager_warn(const BoughPager *pager, const char *message) {
    if (pager->options.load.warn)
        pager->options.load.warn(pager->options.load.context, message);
    else
        bough_log(BOUGH_LOG_WARNING, "%s", message);
}

static void give_up(BoughPageRecord *self, const BoughError *error) {
    if (self->file->failed) return;
    self->file->failed = true;
    self->pager->counters.failures++;
    BoughError worded;
    bough_fail(&worded, error->kind, "a page is left out: %s", error->message);
    bough_pager_warn(self->pager, worded.message);
}

// A page may be loaded many times, but its warnings are news only once.
static void pass_on_warning(void *context, const char *message) {
    const BoughPageRecord *self = context;
    if (!self->file->size.of[BOUGH_PAGE_BYTES] && !self->file->failed)
        bough_pager_warn(self->pager, message);
}

// What the pager will keep for the object, if it is a Page within this one.
static uint64_t record_bytes(const BoughPageRecord *self, BoughObject *object) {
    const BoughPage *page = bough_cast(BoughPage, object);
    return page && page->file ? sizeof *self + 2 * (strlen(self->path) + strlen(page->file)) : 0;
}

static bool take_content(BoughPageRecord *self, void *object, BoughError *error) {
    const BoughScene *scene = bough_cast(BoughScene, object);
    self->content = bough_retain(scene ? scene->root : bough_cast(BoughNode, object));
    if (!self->content)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it holds a %s, not a scene",
                          bough_type_name(bough_type_of(object)));
    self->owned = bough_list_owned(self->content, &self->owned_count, error);
    self->uploaded = 0;
    self->size = (BoughPageSize){{[BOUGH_PAGE_BYTES] = self->spent.bytes,
                                  [BOUGH_PAGE_OPTIONAL_BYTES] = self->spent.optional_bytes,
                                  [BOUGH_PAGE_OBJECTS] = self->spent.objects}};
    for (size_t i = 0; self->owned && i < self->owned_count; i++)
        self->size.of[BOUGH_PAGE_FOOTPRINT] +=
            bough_footprint(self->owned[i]) + record_bytes(self, self->owned[i]);
    return self->owned != NULL;
}

static void arrive(void *context, void *object, const BoughError *error) {
    BoughPageRecord *self = context;
    BoughError own;
    self->pager->loading--;
    self->task = NULL;
    self->state = BOUGH_PAGE_ARRIVED;
    if (object && take_content(self, object, &own)) {
        self->file->size = self->size;
        self->pager->counters.loads++;
    } else {
        if (object) bough_error_in_file(&own, self->path);
        if (object || error->kind != BOUGH_ERROR_CANCELLED) give_up(self, object ? &own : error);
        bough_page_record_drop(self);
    }
    bough_release(object);
}

// Pages that name each other would be loaded one inside another until the budget was full.
static bool check_nesting(const BoughPageRecord *self, BoughError *error) {
    if (self->nesting >= DEEPEST_NESTING)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "pages are nested past the limit of %d deep",
                          DEEPEST_NESTING);
    const BoughNode *node = bough_weak_get(self->page);
    for (size_t found = 0; found < self->nesting && (node = node->parent);) {
        const BoughPage *page = bough_cast(BoughPage, node);
        if (!page || !page->record) continue;
        if (page->record->file == self->file)
            return bough_fail(error, BOUGH_ERROR_INVALID, "'%.400s' is a page of itself",
                              self->name);
        found++;
    }
    return true;
}

static bool open_channel(BoughPager *pager, BoughError *error) {
    if (!pager->options.workers)
        pager->options.workers = pager->own_workers = bough_workers_new(1, error);
    if (!pager->channel && pager->options.workers)
        pager->channel = bough_channel_new(pager->options.workers, error);
    return pager->channel != NULL;
}

bool bough_page_record_load(BoughPageRecord *self, BoughError *error) {
    BoughPager *pager = self->pager;
    BoughError why;
    if (!check_nesting(self, &why)) {
        bough_error_in_file(&why, self->from);
        give_up(self, &why);
        return true;
    }
    BoughLoadOptions options = pager->options.load;
    options.warn = pass_on_warning;
    options.context = self;
    if (open_channel(pager, error))
        self->task = bough_load_named_in_background(pager->channel, self->from, self->name,
                                                    &options, &self->spent, arrive, error);
    if (!self->task) return false;
    self->state = BOUGH_PAGE_LOADING;
    self->loaded_in = pager->call;
    pager->loading++;
    return true;
}

void bough_page_record_admit(BoughPageRecord *self) {
    BoughPagerCounters *counters = &self->pager->counters;
    bough_page_size_add(&self->pager->used, &self->size);
    counters->bytes = self->pager->used.of[BOUGH_PAGE_FOOTPRINT];
    if (counters->bytes > counters->most_bytes) counters->most_bytes = counters->bytes;
    self->state = BOUGH_PAGE_UPLOADING;
}

static void forget_owned(BoughPageRecord *self) {
    bough_free(self->owned);
    self->owned = NULL;
}

bool bough_page_record_upload(BoughPageRecord *self, uint64_t *allowance, BoughError *error) {
    BoughPager *pager = self->pager;
    for (; pager->options.upload && self->uploaded < self->owned_count; self->uploaded++) {
        BoughObject *object = self->owned[self->uploaded];
        if (!bough_is(object, BOUGH_TYPE(BoughGeometry)) &&
            !bough_is(object, BOUGH_TYPE(BoughTexture)))
            continue;
        if (!*allowance) return true;
        uint64_t bytes = bough_footprint(object);
        *allowance -= bytes < *allowance ? bytes : *allowance;
        pager->options.upload(pager->options.upload_context, object);
    }
    if (!bough_node_attach(bough_weak_get(self->page), self->content, error)) return false;
    forget_owned(self);
    self->state = BOUGH_PAGE_RESIDENT;
    pager->counters.pages++;
    pager->attached = true;
    return true;
}

void bough_page_record_drop(BoughPageRecord *self) {
    if (self->state == BOUGH_PAGE_LOADING) {
        bough_task_cancel(self->task);
        return;
    }
    if (self->state >= BOUGH_PAGE_UPLOADING) {
        bough_pager_count_victim(self, false);
        bough_page_size_take(&self->pager->used, &self->size);
        self->pager->counters.bytes = self->pager->used.of[BOUGH_PAGE_FOOTPRINT];
    }
    if (self->state == BOUGH_PAGE_RESIDENT) {
        self->pager->counters.pages--;
        if (self->content->parent == bough_weak_get(self->page)) bough_node_detach(self->content);
    }
    forget_owned(self);
    bough_release(self->content);
    self->content = NULL;
    self->state = BOUGH_PAGE_ABSENT;
}
