// Objects, their properties, and the connections between them.
#include "import_internal.h"

#include "../../../object/containers/sort_internal.h"

#include <stdlib.h>

static int by_name(const void *a, const void *b) {
    return strcmp(((const FbxProperty *)a)->name, ((const FbxProperty *)b)->name);
}

static int by_name_then_latest(const void *a, const void *b) {
    size_t first = ((const FbxProperty *)a)->record->place;
    size_t second = ((const FbxProperty *)b)->record->place;
    int order = by_name(a, b);
    return order ? order : (first < second) - (first > second);
}

// Version 7 has a label between a property's type and its flags. Of two with one name, the later
// counts.
static FbxProperties read_properties(FbxDocument *document, const FbxRecord *owner) {
    const FbxRecord *list = fbx_child(owner, "Properties70");
    if (!list) list = fbx_child(owner, "Properties60");
    if (!list) return (FbxProperties){0};
    size_t count = list->child_count, kept = 0;
    FbxProperty *items = fbx_allocate(document, count, sizeof *items), *out = items;
    if (!items) return (FbxProperties){0};
    for (const FbxRecord *each = list->first; each; each = each->next)
        *out++ = (FbxProperty){fbx_text(each, 0), each, fbx_same(each->name, "P") ? 4 : 3};
    bough_sort_stably(items, count, sizeof *items, by_name_then_latest);
    for (size_t i = 0; i < count; i++)
        if (!kept || by_name(&items[kept - 1], &items[i])) items[kept++] = items[i];
    return (FbxProperties){items, kept};
}

static const FbxProperty *find_property(FbxProperties properties, const char *name) {
    if (!properties.count) return NULL;
    return bsearch(&(FbxProperty){.name = name}, properties.items, properties.count,
                   sizeof *properties.items, by_name);
}

const FbxProperty *fbx_own_property(const FbxObject *object, const char *name) {
    return find_property(object->properties, name);
}

const FbxProperty *fbx_property(const FbxObject *object, const char *name) {
    const FbxProperty *own = fbx_own_property(object, name);
    return own ? own : find_property(object->defaults, name);
}

FbxVector fbx_rest_vector(const FbxObject *object, const char *name, double fallback) {
    const FbxProperty *property = fbx_property(object, name);
    FbxVector vector = fbx_all(fallback);
    for (size_t i = 0; property && i < 3; i++)
        vector.at[i] = fbx_number(property->record, property->first + i, fallback);
    return vector;
}

double fbx_rest(const FbxObject *object, const char *name, double fallback) {
    return fbx_rest_vector(object, name, fallback).at[0];
}

const char *fbx_property_text(const FbxObject *object, const char *name) {
    const FbxProperty *property = fbx_property(object, name);
    return property ? fbx_text(property->record, property->first) : "";
}

size_t fbx_choice(const FbxObject *object, const char *name, size_t count, size_t fallback) {
    size_t choice = fbx_index(fbx_rest(object, name, -1), count);
    return choice == SIZE_MAX ? fallback : choice;
}

bool fbx_is(const FbxObject *object, const char *type, const char *kind) {
    return fbx_same(object->type, type) && (!kind || fbx_same(object->kind, kind));
}

FbxObject *fbx_source(FbxImport *import, const FbxObject *holder, const char *type,
                      const char *kind) {
    FBX_EACH_SOURCE(link, holder) {
        if (!fbx_work(import->document, 1)) break;
        if (fbx_is(link->source, type, kind)) return link->source;
    }
    return NULL;
}

// An object is known by a number, or before version 7 by its class and name.
static const void *identity_at(const FbxRecord *record, size_t index, size_t *size) {
    const FbxValue *value = index < record->value_count ? &record->values[index] : NULL;
    if (!value || (value->kind != FBX_INTEGER && value->kind != FBX_TEXT)) return NULL;
    *size = value->kind == FBX_TEXT ? value->size : sizeof value->integer;
    return value->kind == FBX_TEXT ? (const void *)value->text : &value->integer;
}

FbxObject *fbx_object_at(const FbxImport *import, const FbxRecord *record, size_t index) {
    size_t size = 0;
    const void *key = identity_at(record, index, &size);
    const BoughDictionaryEntry *entry =
        key ? bough_dictionary_find(&import->by_identity, key, size) : NULL;
    return entry ? entry->pointer : NULL;
}

typedef struct Template {
    const char *type, *name;
    FbxProperties properties;
} Template;

enum {
    MOST_TEMPLATES = 128,
    LONGEST_TEMPLATE_NAME = 100,
};

static size_t read_templates(FbxDocument *document, Template *templates) {
    size_t count = 0;
    FBX_EACH(type, fbx_child(&document->top, "Definitions"), "ObjectType") {
        FBX_EACH(each, type, "PropertyTemplate") {
            if (count == MOST_TEMPLATES) return count;
            if (strlen(fbx_text(each, 0)) > LONGEST_TEMPLATE_NAME) continue;
            templates[count++] =
                (Template){fbx_text(type, 0), fbx_text(each, 0), read_properties(document, each)};
        }
    }
    return count;
}

// A file has one template for all its attributes, which is that of the first: "FbxCamera", say.
static bool suits(const Template *template, const FbxObject *object) {
    return fbx_same(template->type, object->type) &&
           (!fbx_is(object, "NodeAttribute", NULL) || strstr(template->name, object->kind));
}

static void read_object(FbxImport *import, FbxRecord *record) {
    size_t label = record->value_count && record->values->kind == FBX_INTEGER, size = 0;
    const char *name = fbx_text(record, label), *mark = strstr(name, "::");
    FbxObject *object = &import->objects[import->object_count++];
    *object = (FbxObject){record, record->name, fbx_text(record, label + 1), mark ? mark + 2 : name,
                          .properties = read_properties(import->document, record)};
    const void *key = identity_at(record, 0, &size);
    if (!key) return;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&import->by_identity, key, size);
    if (!entry)
        fbx_fail_memory(import->document);
    else if (!entry->pointer)
        entry->pointer = object;
    else if (fbx_is_among(object->type, FBX_LIST("Model", "Geometry", "Deformer")))
        fbx_lose(import, object->name, "an object with another's identity gets no connections");
}

// "OO" joins two objects, and "OP" an object to a property. "PO" and "PP" start from a property.
static FbxLink read_link(FbxImport *import, const FbxRecord *record) {
    const char *kind = fbx_text(record, 0);
    FbxLink link = {fbx_object_at(import, record, 1), .property = ""};
    if (fbx_same(kind, "OO") || fbx_same(kind, "OP")) {
        link.holder = fbx_object_at(import, record, 2);
        link.property = fbx_text(record, 3);
    }
    const FbxObject *driven = fbx_same(kind, "PP") ? fbx_object_at(import, record, 3) : NULL;
    if (driven && fbx_is(driven, "Model", NULL) && strncmp(fbx_text(record, 4), "Lcl ", 4) == 0)
        fbx_lose(import, driven->name,
                 "a transform that copies another property does not follow it");
    return link;
}

static void read_links(FbxImport *import, const FbxRecord *section) {
    FbxLink *links = fbx_allocate(import->document, section->child_count, sizeof *links);
    if (!links) return;
    size_t count = 0;
    for (const FbxRecord *each = section->first; each; each = each->next)
        links[count++] = read_link(import, each);
    while (count--) {
        FbxLink *link = &links[count];
        if (!link->source || !link->holder) continue;
        link->next_source = link->holder->sources;
        link->next_holder = link->source->holders;
        link->holder->sources = link->source->holders = link;
    }
}

bool fbx_read_objects(FbxImport *import) {
    FbxDocument *document = import->document;
    const FbxRecord *section = fbx_child(&document->top, "Objects");
    const FbxRecord *connections = fbx_child(&document->top, "Connections");
    if (!section || (document->is_text && (!connections || !connections->end)))
        return fbx_fail(document, NULL, "the file has no %s; it may be cut short",
                        section ? "Connections" : "Objects");
    import->objects = fbx_allocate(document, section->child_count, sizeof *import->objects);
    Template templates[MOST_TEMPLATES];
    size_t template_count = read_templates(document, templates);
    for (FbxRecord *each = section->first; each && !document->failed; each = each->next) {
        read_object(import, each);
        FbxObject *object = &import->objects[import->object_count - 1];
        for (size_t i = template_count; i--;)
            if (suits(&templates[i], object)) object->defaults = templates[i].properties;
    }
    if (connections) read_links(import, connections);
    const FbxRecord *settings = fbx_child(&document->top, "GlobalSettings");
    import->settings.properties =
        read_properties(document, settings ? settings : fbx_child(section, "GlobalSettings"));
    return !document->failed;
}
