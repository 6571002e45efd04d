// Making, counting and destroying objects.
#include "object_internal.h"

#include "access_internal.h"
#include "foreign_internal.h"
#include "links_internal.h"
#include "memory.h"
#include "text.h"
#include "user_data.h"

#include <string.h>

static void name_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (layout->renamed) layout->renamed(object);
}

BoughType BoughObject_type = {
    .name = "BoughObject",
    .size = sizeof(BoughObject),
    .help = "The base of every type",
    .flags = BOUGH_TYPE_ABSTRACT,
    .layout = &(const BoughTypeLayout){.cold_size = sizeof(BoughObjectCold)},
    BOUGH_FIELDS(BOUGH_FIELD(BoughObjectCold, name, .flags = BOUGH_FIELD_COLD | BOUGH_FIELD_NAME,
                             .changed = name_changed, .help = "Any bytes; need not be unique"),
                 BOUGH_LINK_FIELD(BoughObjectCold, user_data, LIST, BoughUserData,
                                  .flags = BOUGH_FIELD_COLD, .changed = bough_drop_key_index,
                                  .help = "The application's own values, found by their names"))};

__attribute__((constructor)) static void register_object_type(void) {
    bough_type_register(&BoughObject_type, NULL);
}

void *bough_instantiate(const BoughType *type) {
    void *object = bough_pool_take(&type->runtime->pool);
    if (!object) return NULL;
    if (type->runtime->foreign) bough_foreign_object_made(type);
    return memcpy(object, type->runtime->prototype, type->size);
}

void *bough_object_new(const BoughType *type, BoughError *error) {
    // A static initialiser may come here before the type's own has run.
    if (!(type->runtime && (type->runtime->registered || type->runtime->foreign)) &&
        !bough_type_register((BoughType *)type, error))
        return NULL;
    if (type->flags & BOUGH_TYPE_ABSTRACT) {
        bough_fail(error, BOUGH_ERROR_INVALID, "%s is only a base for other types",
                   bough_type_name(type));
        return NULL;
    }
    BoughObject *object = bough_instantiate(type);
    if (object)
        object->flags |= BOUGH_FLAG_BARE;
    else
        bough_fail_memory(error);
    return object;
}

void *bough_object_new_named(const char *type_name, BoughError *error) {
    const BoughType *type = bough_type_find(type_name);
    if (type) return bough_object_new(type, error);
    BoughSuggestion suggestion = {.word = type_name};
    for (size_t i = 0; (type = bough_type_at(i)); i++)
        bough_suggest(&suggestion, bough_type_name(type));
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID, "there is no type '%s'; did you mean '%s'?",
                   type_name, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "there is no type '%s'", type_name);
    return NULL;
}

void *bough_cold_to_write(void *object) {
    BoughObject *self = object;
    BoughObjectCold *cold = bough_cold_if_made(self);
    if (cold) return cold;
    const BoughTypeRuntime *runtime = self->type->runtime;
    if (!(cold = bough_reallocate(NULL, 1, runtime->layout.cold_size))) return NULL;
    memcpy(cold, runtime->cold_prototype, runtime->layout.cold_size);
    cold->name = *bough_name_slot(self);
    cold->weak = bough_weak_if_made(self);
    self->extra = (char *)cold + BOUGH_EXTRA_COLD;
    return cold;
}

// Any text but a name is the heap's, since a program may have put it there itself.
char *bough_field_text_new(const BoughField *field, const char *text, size_t size) {
    char *copy = field->flags & BOUGH_FIELD_NAME ? bough_small_take(size + 1)
                                                 : bough_reallocate(NULL, size + 1, 1);
    if (!copy) return NULL;
    copy[size] = '\0';
    return memcpy(copy, text, size);
}

void bough_field_text_free(const BoughField *field, char *text) {
    if (text && field->flags & BOUGH_FIELD_NAME)
        bough_small_return(text, strlen(text) + 1);
    else
        bough_free(text);
}

void *bough_retain(void *object) {
    if (object) ((BoughObject *)object)->references++;
    return object;
}

// Finalized objects wait here for their fields to be freed. The chain runs through their counts
// and flags, which they no longer need, so destruction neither recurses nor allocates.
typedef struct Queue {
    BoughObject *first, *last;
} Queue;

static void set_next(BoughObject *object, BoughObject *next) {
    memcpy((char *)object + offsetof(BoughObject, references), &next, sizeof next);
}

static BoughObject *get_next(const BoughObject *object) {
    BoughObject *next;
    memcpy(&next, (const char *)object + offsetof(BoughObject, references), sizeof next);
    return next;
}

static void drop(Queue *queue, BoughObject *object) {
    if (--object->references) return;
    BoughObjectCold *cold = bough_cold_if_made(object);
    if (cold && cold->keys) bough_drop_key_index(object, NULL);
    BoughWeak *weak = bough_weak_if_made(object);
    if (weak) {
        if (cold)
            cold->weak = NULL;
        else
            object->extra = weak->name;
        weak->object = NULL;
        bough_weak_release(weak);
    }
    const BoughTypeRuntime *runtime = object->type->runtime;
    for (size_t i = runtime->depth + 1; i--;)
        if (runtime->lineage[i]->finalize) runtime->lineage[i]->finalize(object);

    // What it solely owned may outlive it, and must not see an owner that is in the queue.
    BoughFieldSet owning = runtime->owning;
    for (size_t f = 0; f < owning.count; f++) {
        if (!(owning.items[f]->flags & BOUGH_FIELD_SOLE) ||
            !bough_kind_is_counted(owning.items[f]->kind))
            continue;
        BoughLinks links = bough_links(object, owning.items[f]);
        for (size_t i = 0; i < links.count; i++)
            bough_disown(links.items[i], owning.items[f], NULL);
    }
    set_next(object, NULL);
    if (queue->first)
        set_next(queue->last, object);
    else
        queue->first = object;
    queue->last = object;
}

static void free_field(Queue *queue, BoughObject *object, const BoughField *field) {
    void *value = (void *)bough_value(object, field), *pointer = *(void **)value;
    if (!pointer) return;
    if (field->kind == BOUGH_KIND_TEXT) {
        bough_field_text_free(field, pointer);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        bough_array_release(pointer);
    } else {
        BoughLinks links = bough_links(object, field);
        for (size_t i = 0; i < links.count; i++) {
            if (links.weak)
                bough_weak_release(links.items[i]);
            else
                drop(queue, links.items[i]);
        }
        if (bough_kind_is_list(field->kind)) bough_list_free(value);
    }
}

__attribute__((noinline)) static void destroy(BoughObject *object) {
    Queue queue = {0};
    drop(&queue, object);
    while (queue.first) {
        BoughObject *dead = queue.first;
        const BoughType *type = dead->type;
        BoughTypeRuntime *runtime = type->runtime;
        for (size_t i = 0; i < runtime->owning.count; i++)
            free_field(&queue, dead, runtime->owning.items[i]);
        queue.first = get_next(dead);
        bough_free(bough_cold_if_made(dead));
        bough_pool_return(&runtime->pool, dead);
        if (runtime->foreign) bough_foreign_object_gone(type);
    }
}

void bough_release(void *object) {
    BoughObject *self = object;
    if (self && self->references > 1)
        self->references--;
    else if (self)
        destroy(self);
}

size_t bough_reference_count(const void *object) {
    return ((const BoughObject *)object)->references;
}

const BoughType *bough_type_of(const void *object) {
    return object ? ((const BoughObject *)object)->type : NULL;
}

bool bough_is(const void *object, const BoughType *base) {
    return object && bough_prepared_type_derives(bough_type_of(object), base);
}

bool bough_is_exactly(const void *object, const BoughType *type) {
    return object && bough_type_of(object)->runtime->exactly == type;
}

void *bough_object_cast(const void *object, const BoughType *base) {
    return bough_is(object, base) ? (void *)object : NULL;
}

const char *bough_name(const void *object) {
    const char *name = *bough_name_slot(object);
    return name ? name : "";
}

bool bough_set_name(void *object, const char *name) {
    return bough_store_text(object, &BoughObject_type.fields[0], name, NULL);
}

static BoughWeak *make_weak(BoughObject *object) {
    BoughWeak *weak = bough_small_take(sizeof *weak);
    if (!weak) return NULL;
    BoughObjectCold *cold = bough_cold_if_made(object);
    *weak = (BoughWeak){object, cold ? NULL : object->extra, 1};
    if (cold)
        cold->weak = weak;
    else
        object->extra = (char *)weak + BOUGH_EXTRA_WEAK;
    return weak;
}

BoughWeak *bough_weak_new(void *object) {
    BoughWeak *weak = object ? bough_weak_if_made(object) : NULL;
    if (object && !weak) weak = make_weak(object);
    if (weak) weak->references++;
    return weak;
}

void *bough_weak_get(const BoughWeak *weak) {
    return bough_weak_target(weak);
}

void bough_weak_release(BoughWeak *weak) {
    if (weak && --weak->references == 0) bough_small_return(weak, sizeof *weak);
}
