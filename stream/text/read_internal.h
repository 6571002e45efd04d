// Reading text has two halves: making the objects that it describes, and linking them.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "advice_internal.h"

typedef struct BoughTextObject {
    const BoughYaml *node;
    BoughObject *object;         // counted
    BoughObject *dropped;        // the schema's
    size_t first_link, link_end; // its own
    size_t owner;                // the last object with a counted link to it, from 1
    uint8_t visit;               // for the search for cycles
    bool included, reached;
} BoughTextObject;

typedef struct BoughTextLink {
    const BoughYaml *node;
    const BoughField *field;  // NULL for the top object and those of `objects`
    const BoughType *implied; // of an object that gives no type, or NULL
    bool dropped;
    bool is_key;          // the node is a parameter's name
    bool owns;            // it is a Setting's weak link, to an object that is written here
    bool goes_inside;     // it is a ref to something in an Instance
    const BoughYaml *ref; // the id that it names, until that is looked up
    size_t target;        // from 1; 0 is null
} BoughTextLink;

typedef struct BoughTextReader {
    BoughReadContext *context;
    BoughError *error;
    BoughYamlDocument document;
    BoughFileSchema schema;
    BOUGH_VECTOR(BoughTextObject) objects;
    BOUGH_VECTOR(BoughTextLink) links; // the first is to the top object
    BoughDictionary ids;
    BOUGH_VECTOR(const char *) id_names;
    BOUGH_VECTOR(BoughObject *) scenes; // included ones whose roots were taken; counted
    BOUGH_VECTOR(BoughOriginal) files;  // that are included; `objects` or `scenes` holds them
    BoughDictionary file_numbers;       // from a path as it is written to one of those, plus one
    BoughMap shared_objects, shared_arrays; // by node
    uint64_t alias_budget;
    BoughDoubts doubts;
    bool has_proxies;
} BoughTextReader;

// Returns the top object, checked.
void *bough_link_text_objects(BoughTextReader *reader);
// Notes where each object is written, and what is included, in the context's form.
bool bough_note_text_form(BoughTextReader *reader);
