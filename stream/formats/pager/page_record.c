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

static bool locate(BoughPageRecord *self, const char *name, const char *from) {
    char *folder = bough_path_folder(from);
    self->name = bough_copy_text(name);
    self->from = bough_copy_text(from);
    self->path = folder ? bough_path_join(folder, name) : NULL;
    bough_free(folder);
    self->file = self->path ? file_at(self->pager, self->path) : NULL;
    return self->name && self->from && self->file;
}

BoughPageRecord *bough_page_record_of(BoughPager *pager, BoughPage *page,
                                      const BoughPageRecord *within) {
    if (page->record) return page->record;
    BoughPageRecord *self = bough_allocate(1, sizeof *self);
    if (!self) return NULL;
    *self = (BoughPageRecord){
        .pager = pager, .page = bough_weak_new(page), .nesting = within ? within->nesting + 1 : 0};
    if (!self->page || !locate(self, page->file, within ? within->path : pager->path) ||
        !BOUGH_PUSH(pager->records, self)) {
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

static void warn(const BoughPager *pager, const char *message) {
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
    warn(self->pager, worded.message);
}

// A page may be loaded many times, but its warnings are news only once.
static void pass_on_warning(void *context, const char *message) {
    const BoughPageRecord *self = context;
    if (!self->file->bytes && !self->file->failed) warn(self->pager, message);
}

static bool take_content(BoughPageRecord *self, void *object, BoughError *error) {
    const BoughScene *scene = bough_cast(BoughScene, object);
    self->content = bough_retain(scene ? scene->root : bough_cast(BoughNode, object));
    if (!self->content)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it holds a %s, not a scene",
                          bough_type_name(bough_type_of(object)));
    self->owned = bough_list_owned(self->content, &self->owned_count, error);
    self->bytes = self->uploaded = 0;
    for (size_t i = 0; self->owned && i < self->owned_count; i++)
        self->bytes += bough_footprint(self->owned[i]);
    return self->owned != NULL;
}

static void arrive(void *context, void *object, const BoughError *error) {
    BoughPageRecord *self = context;
    BoughError own;
    self->pager->loading--;
    self->task = NULL;
    self->state = BOUGH_PAGE_ARRIVED;
    if (object && take_content(self, object, &own)) {
        self->file->bytes = self->bytes;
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
                                                    &options, arrive, error);
    if (!self->task) return false;
    self->state = BOUGH_PAGE_LOADING;
    self->loaded_in = pager->call;
    pager->loading++;
    return true;
}

void bough_page_record_admit(BoughPageRecord *self) {
    BoughPagerCounters *counters = &self->pager->counters;
    counters->bytes += self->bytes;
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
    if (self->state >= BOUGH_PAGE_UPLOADING) self->pager->counters.bytes -= self->bytes;
    if (self->state == BOUGH_PAGE_RESIDENT) {
        self->pager->counters.pages--;
        if (self->content->parent == bough_weak_get(self->page)) bough_node_detach(self->content);
    }
    forget_owned(self);
    bough_release(self->content);
    self->content = NULL;
    self->state = BOUGH_PAGE_ABSENT;
}
