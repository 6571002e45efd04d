// Where the elements of an XML text lie, so that parts of it can be replaced. It checks nothing and
// expands nothing: Assimp parses the result.
#pragma once

#include "hints_internal.h"

// An element's descendants follow it.
typedef struct BoughXmlElement {
    const char *start, *content, *content_end, *end;
    size_t parent; // its place plus one, or 0
    size_t span;   // itself and its descendants
} BoughXmlElement;

typedef struct BoughXmlWord {
    const char *text; // never NULL
    size_t length;
} BoughXmlWord;

typedef struct BoughXmlEdit {
    const char *from, *to;
    size_t first, length; // of what replaces it, in `insertions`
} BoughXmlEdit;

typedef struct BoughXmlOutline {
    BoughScript *script;
    char *text; // a copy, with a NUL after it
    BOUGH_VECTOR(BoughXmlElement) elements;
    BoughDictionary ids; // to elements
    BOUGH_VECTOR(BoughXmlEdit) edits;
    BoughAssimpText insertions;
    size_t placed; // of those, in edits
} BoughXmlOutline;

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is a name
#define BOUGH_XML_EACH(child, element)                                                             \
    for (const BoughXmlElement *child = (element) + 1; child < (element) + (element)->span;        \
         child += child->span)
// NOLINTEND(bugprone-macro-parentheses)

// False if its tags do not pair up. Finish it either way.
bool bough_xml_outline(BoughXmlOutline *outline, const uint8_t *bytes, size_t size);
// Frees it, and returns the edited text, or an empty one if there were no edits.
BoughAssimpText bough_xml_finish(BoughXmlOutline *outline);
// Replaces that part with all that has been put in `insertions` since the last edit.
void bough_xml_replace(BoughXmlOutline *outline, const char *from, const char *to);

// Each `element` may be NULL, as may each result.
bool bough_xml_is(const BoughXmlElement *element, const char *name);
const BoughXmlElement *bough_xml_parent(const BoughXmlOutline *outline,
                                        const BoughXmlElement *element);
// The first descendant with that name.
const BoughXmlElement *bough_xml_find(const BoughXmlElement *element, const char *name);
// The element with this id, before which there may be a '#'.
const BoughXmlElement *bough_xml_with_id(const BoughXmlOutline *outline, BoughXmlWord id);
// Empty if there is none.
BoughXmlWord bough_xml_attribute(const BoughXmlElement *element, const char *name);
bool bough_xml_says(BoughXmlWord word, const char *text);
// The first number in it, or 0.
float bough_xml_number(const BoughXmlElement *element);

// Collada's curves: collada_keys.c.

// The <source> of the child <input> with this semantic.
const BoughXmlElement *bough_collada_input(const BoughXmlOutline *outline,
                                           const BoughXmlElement *element, const char *semantic);
// A source's floats, to free.
BoughAssimpNumbers bough_collada_numbers(BoughScript *script, const BoughXmlElement *source);
bool bough_collada_is_linear(const BoughXmlOutline *outline, const BoughXmlElement *sampler);
// Keys that follow the sampler's steps and curves, to free. There are none if it is unsound.
BoughAssimpKeys bough_collada_keys(BoughAssimpHints *hints, const BoughXmlOutline *outline,
                                   const BoughXmlElement *sampler);
