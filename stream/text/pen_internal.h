// Writing YAML in the layout of a text that exists. Entries of that text can be written in any
// order and at any depth, with their comments, among new ones.
#pragma once

#include "document_internal.h"

// What lies round a node of the text. An entry is a list's item or a mapping's key.
typedef struct BoughSurroundings {
    const BoughYaml *parent;
    size_t lead, first; // an entry's: where the comments before it start; its key or dash
    size_t gap;         // a value's: just after its colon or dash
} BoughSurroundings;

typedef struct BoughPen {
    const BoughYamlDocument *document; // with extents
    BoughSurroundings *around;         // parallel to its nodes
    const char *line_end;
    BOUGH_VECTOR(char) out;
    size_t line_start;
    bool failed; // memory has run out
} BoughPen;

// Where a value is being written.
typedef struct BoughPenPlace {
    bool in_brackets;
    ptrdiff_t column;       // of the entries of the nearest block
    const BoughYaml *value; // of the text, if it is that node's own entry
    ptrdiff_t shift;        // columns by which that entry has moved
} BoughPenPlace;

// A list or mapping that is being written.
typedef struct BoughPenRun {
    const BoughYaml *written; // the text's, if its layout is being followed
    bool is_list, in_brackets, starts_on_line;
    ptrdiff_t column, shift;
    size_t count;
} BoughPenRun;

// Free `around` and `out`. False if memory runs out.
bool bough_pen_start(BoughPen *pen, const BoughYamlDocument *document);
// Writes what follows the top node.
void bough_pen_finish(BoughPen *pen);
void bough_pen_put(BoughPen *pen, const char *text, size_t size);

static inline const BoughYamlExtent *bough_yaml_extent(const BoughYamlDocument *document,
                                                       const BoughYaml *node) {
    return &document->extents.items[node - document->nodes.items];
}

static inline const BoughSurroundings *bough_pen_around(const BoughPen *pen,
                                                        const BoughYaml *node) {
    return &pen->around[node - pen->document->nodes.items];
}

// Whether the node's part of the text has this byte.
bool bough_pen_has(const BoughPen *pen, const BoughYaml *node, char byte);

// A value that is no block. Further lines of `text` are indented to the place.
void bough_pen_write(BoughPen *pen, const char *text, size_t size, BoughPenPlace place);
void bough_pen_copy(BoughPen *pen, const BoughYaml *node, BoughPenPlace place);

// `written` may be NULL.
BoughPenRun bough_pen_open(BoughPen *pen, const BoughYaml *written, bool is_list, bool in_brackets,
                           BoughPenPlace place);
// Starts an entry: the text's `entry`, or a new one if that is NULL. `key` replaces the entry's,
// unless it is NULL.
BoughPenPlace bough_pen_enter(BoughPen *pen, BoughPenRun *run, const BoughYaml *entry,
                              const char *key, size_t key_size);
void bough_pen_leave(BoughPen *pen, const BoughPenRun *run, const BoughYaml *entry);
// Writes only the comments of a key that is left out.
void bough_pen_pass(BoughPen *pen, const BoughPenRun *run, const BoughYaml *key);
void bough_pen_close(BoughPen *pen, const BoughPenRun *run);
