#include "document.h"

static bool pair(Document *document, void *authored, void *shown, BoughError *error) {
    if (!BOUGH_RESERVE(document->kept, document->kept.count + 2) ||
        !bough_map_reserve(&document->twins, document->twins.count + 2))
        return bough_fail_memory(error);
    document->kept.items[document->kept.count++] = bough_retain(authored);
    document->kept.items[document->kept.count++] = bough_retain(shown);
    bough_map_entry(&document->twins, authored)->pointer = shown;
    bough_map_entry(&document->twins, shown)->pointer = authored;
    return true;
}

static bool list_named_files(Document *document) {
    BoughMap sources = {0};
    bool ok = true;
    document->instances.count = document->scripts.count = 0;
    for (size_t i = 0; ok && i < document->kept.count; i += 2) {
        void *script = bough_cast(BoughScriptController, document->kept.items[i]);
        if (script && *bough_get_text(script, "path")) ok = BOUGH_PUSH(document->scripts, script);
        void *instance = bough_cast(BoughInstance, document->kept.items[i]);
        const void *source = instance ? bough_get_link(instance, "loaded") : NULL;
        if (source && !bough_map_find(&sources, source))
            ok = bough_map_entry(&sources, source) && BOUGH_PUSH(document->instances, instance);
    }
    bough_free(sources.entries);
    return ok;
}

// Makes the links of the twins from `first` on lead to the twins of what the authored ones' do.
static bool relink(const Document *document, size_t first, BoughError *error) {
    bool ok = true;
    for (size_t i = first; ok && i < document->kept.count; i += 2) {
        for (LinkWalk walk = {.object = document->kept.items[i]}; ok && next_link(&walk);) {
            LinkWalk shown = walk;
            shown.object = document->kept.items[i + 1];
            void *wanted = twin_of(document, walk.target);
            ok = wanted == bough_list_at(shown.object, walk.field->name, walk.index) ||
                 replace_link(&shown, wanted, error);
        }
    }
    return ok;
}

// A clone has the same shape, so it lists its objects in the same order.
static bool pair_all(Document *document, void *top, void *clone, BoughError *error) {
    size_t count;
    BoughObject **authored = bough_list_owned(top, &count, error);
    BoughObject **shown = authored ? bough_list_owned(clone, &count, error) : NULL;
    bool is_first = !document->kept.count;
    bool ok = shown && (bough_map_reserve(&document->twins, document->twins.count + 2 * count) ||
                        bough_fail_memory(error));
    for (size_t i = 0; ok && i < count; i++)
        if (is_first || !twin_of(document, authored[i]))
            ok = pair(document, authored[i], shown[i], error);
    bough_free(authored);
    bough_free(shown);
    return ok;
}

bool document_ready_mixer(Document *document, BoughError *error) {
    if (document->mixer || !bough_list_count(document->shown, "clips")) return true;
    document->mixer = bough_new_controller(document->shown->root, BOUGH_TYPE(BoughMixer), error);
    return document->mixer != NULL;
}

Document *document_new(BoughScene *scene, BoughError *error) {
    Document *document = scene ? bough_allocate(1, sizeof *document) : NULL;
    if (!document) {
        bough_release(scene);
        bough_fail_memory(error);
        return NULL;
    }
    document->authored = scene;
    document->shown = bough_clone(scene, NULL, error);
    bool ok = document->shown && pair_all(document, scene, document->shown, error) &&
              ((list_named_files(document) && (document->sources = bough_source_cache_new())) ||
               bough_fail_memory(error));
    ok = ok && document_ready_mixer(document, error);
    if (!ok) document_free(document);
    return ok ? document : NULL;
}

void document_free(Document *document) {
    if (!document) return;
    for (size_t i = 0; i < document->changes.count; i++) free_change(&document->changes.items[i]);
    for (size_t i = 0; i < document->kept.count; i++) bough_release(document->kept.items[i]);
    free_holdings(&document->holdings);
    bough_free(document->overrides.entries);
    bough_source_cache_free(document->sources);
    bough_file_form_free(document->form);
    bough_release(document->shown);
    bough_release(document->authored);
    bough_free(document->changes.items);
    bough_free(document->kept.items);
    bough_free(document->cut.items);
    bough_free(document->instances.items);
    bough_free(document->scripts.items);
    bough_free(document->twins.entries);
    bough_free(document);
}

void *twin_of(const Document *document, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&document->twins, object) : NULL;
    return entry ? entry->pointer : NULL;
}

const void *as_authored(const Document *document, const void *object) {
    const void *authored = twin_of(document, object);
    return authored ? authored : object;
}

bool document_adopt_together(Document *document, const Pointers *authored, BoughError *error) {
    size_t first = document->kept.count;
    bool ok = true;
    for (size_t i = 0; ok && i < authored->count; i++) {
        if (twin_of(document, authored->items[i])) continue;
        void *shown = bough_clone(authored->items[i], NULL, error);
        ok = shown && pair_all(document, authored->items[i], shown, error);
        bough_release(shown);
    }
    if (ok && first == document->kept.count) return true;
    return ok && relink(document, first, error) &&
           (list_named_files(document) || bough_fail_memory(error));
}

void *document_adopt(Document *document, void *authored, BoughError *error) {
    bool ok = authored &&
              document_adopt_together(document, &(Pointers){.items = &authored, .count = 1}, error);
    void *shown = ok ? twin_of(document, authored) : NULL;
    bough_release(authored);
    return shown;
}

void *document_new_object(Document *document, const BoughType *type, BoughError *error) {
    return document_adopt(document, bough_object_new(type, error), error);
}

bool document_mirror(Document *document, void *object, const BoughField *field, BoughError *error) {
    Value wanted = {0}, present = {0};
    bool ok = value_read(twin_of(document, object), field, &wanted, error) &&
              value_read(object, field, &present, error);
    wanted.link = twin_of(document, wanted.link);
    ok = ok && (values_equal(&wanted, &present) || value_write(object, field, &wanted, error));
    bough_free(wanted.bytes);
    bough_free(present.bytes);
    return ok;
}

bool document_unpose(Document *document, void *object, BoughError *error) {
    if (!twin_of(document, object)) return true;
    const BoughType *type = bough_type_of(object);
    bool ok = true;
    for (size_t i = 0; ok && i < bough_type_field_count(type); i++) {
        const BoughField *field = bough_type_field_at(type, i);
        if (bough_field_is_animatable(field) || field->kind == BOUGH_KIND_LINK)
            ok = document_mirror(document, object, field, error);
    }
    return ok;
}
