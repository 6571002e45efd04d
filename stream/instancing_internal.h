// What the two forms know of instances. The rest is in formats/instance, above the scene graph.
//
// A file that links to its sources holds a packed graph: each Instance has its changes in place of
// its source's objects, and every link to one of those goes to a proxy.
#pragma once

#include "../object/containers/map_internal.h"
#include "format_internal.h"

// Flags of list fields, for the text form.
enum {
    BOUGH_FIELD_IMPLIED = 1 << 21,  // an item with no `type` is of the field's target type
    BOUGH_FIELD_SETTINGS = 1 << 22, // of Settings, written as a mapping from their names
};

// A value for the field that has its name, in an object whose type is not yet known.
typedef struct BoughSetting {
    BoughObject base;
    char *value;     // as YAML, unless it is objects
    BoughList links; // weak; empty if `owned` has them all
    BoughList owned;
    bool is_list;
} BoughSetting;

BOUGH_DECLARE_TYPE(BoughSetting);

// Says what a proxy stands for in the Instance that owns this.
typedef struct BoughInstanceLink {
    BoughObject base;
    BoughObject *proxy;
    char *node, *part, *clip;
    bool original; // the source's own object, and not the instance's copy
    // In place of a proxy, for a link that found nothing: where it belongs.
    BoughWeak *holder;
    char *field;
    uint32_t index;
} BoughInstanceLink;

BOUGH_DECLARE_TYPE(BoughInstanceLink);

typedef struct BoughInstancing {
    const BoughType *type;
    const BoughField *links; // of that type
    // `lines` maps objects to their lines in a text file. It may be NULL.
    bool (*unpack)(BoughReadContext *context, BoughObject *top, const BoughMap *lines);
    // Calls the format's writer, with the graph as it is to be saved.
    bool (*write)(BoughWriteContext *context, const BoughFormat *format, BoughObject *top);
    // For forecasts: the source of a packed Instance that is sure to keep all its nodes, or NULL;
    // and whether every instance of a source has its own copy of such an object.
    const char *(*source_to_copy)(const BoughObject *object);
    bool (*always_copies)(const BoughObject *object);
} BoughInstancing;

// Filled before main.
extern BoughInstancing bough_instancing;

// The field that lists the setting's objects in order, and the one that holds them.
const BoughField *bough_setting_list(const BoughSetting *setting);
const BoughField *bough_setting_field(bool owned);

// text/settings.c

// A new Setting with the value of a field that is no link. NULL on failure.
BoughSetting *bough_setting_new(const BoughObject *object, const BoughField *field,
                                BoughError *error);
// The field of this type that it is for.
const BoughField *bough_setting_target(const BoughSetting *setting, const BoughType *type,
                                       BoughError *error);
// Stores a setting's `value`. A list of links is added to.
bool bough_setting_apply(BoughReadContext *context, const BoughSetting *setting,
                         BoughObject *object);
// The name by which a setting finds this field, whatever the program gains later.
const char *bough_setting_name(const BoughType *type, const BoughField *field);
