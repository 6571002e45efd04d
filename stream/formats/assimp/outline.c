#include "outline_internal.h"

#include "../../../object/containers/sort_internal.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

// Just past the end of what starts at `at`, or NULL.
static const char *end_of_tag(const char *at) {
    const char *ending = strncmp(at, "<!--", 4) == 0        ? "-->"
                         : strncmp(at, "<![CDATA[", 9) == 0 ? "]]>"
                                                            : NULL;
    if (ending) {
        at = strstr(at, ending);
        return at ? at + 3 : NULL;
    }
    while ((at = strpbrk(at + 1, ">\"'")) && *at != '>')
        if (!(at = strchr(at + 1, *at))) return NULL;
    return at ? at + 1 : NULL;
}

static bool find_elements(BoughXmlOutline *outline) {
    size_t open = 0;
    for (const char *at = outline->text, *end; (at = strchr(at, '<')); at = end) {
        if (!(end = end_of_tag(at))) return false;
        if (at[1] == '!' || at[1] == '?') continue;
        if (at[1] != '/') {
            BoughXmlElement element = {at, end, end, end, open, 1};
            if (!bough_assimp_have_memory(outline->script, BOUGH_PUSH(outline->elements, element)))
                return false;
            if (end[-2] != '/') open = outline->elements.count;
            continue;
        }
        if (!open) return false;
        BoughXmlElement *element = &outline->elements.items[open - 1];
        element->content_end = at;
        element->end = end;
        element->span = outline->elements.count - (open - 1);
        open = element->parent;
    }
    return !open && outline->elements.count;
}

bool bough_xml_outline(BoughXmlOutline *outline, const uint8_t *bytes, size_t size) {
    outline->text = bough_assimp_copy(outline->script, bytes, size);
    if (!outline->text || !find_elements(outline)) return false;
    for (size_t i = 0; i < outline->elements.count; i++) {
        BoughXmlWord id = bough_xml_attribute(&outline->elements.items[i], "id");
        if (!id.length) continue;
        BoughDictionaryEntry *entry = bough_dictionary_entry(&outline->ids, id.text, id.length);
        if (!bough_assimp_have_memory(outline->script, entry)) return false;
        // Writers give a node and its geometry one id, and channels mean the node.
        if (!bough_xml_is(entry->pointer, "node")) entry->pointer = &outline->elements.items[i];
    }
    return true;
}

void bough_xml_replace(BoughXmlOutline *outline, const char *from, const char *to) {
    BoughXmlEdit edit = {from, to, outline->placed, outline->insertions.count - outline->placed};
    outline->placed = outline->insertions.count;
    bough_assimp_have_memory(outline->script, BOUGH_PUSH(outline->edits, edit));
}

static int by_place(const void *first, const void *second) {
    const BoughXmlEdit *a = first, *b = second;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

BoughAssimpText bough_xml_finish(BoughXmlOutline *outline) {
    BoughAssimpText out = {0};
    const char *done = outline->text;
    size_t count = outline->edits.count;
    if (count) bough_sort_stably(outline->edits.items, count, sizeof(BoughXmlEdit), by_place);
    for (size_t i = 0; i < count; i++) {
        const BoughXmlEdit *edit = &outline->edits.items[i];
        if (edit->from < done) continue;
        bough_assimp_put(outline->script, &out, done, (size_t)(edit->from - done));
        if (edit->length)
            bough_assimp_put(outline->script, &out, outline->insertions.items + edit->first,
                             edit->length);
        done = edit->to;
    }
    if (count) bough_assimp_put(outline->script, &out, done, strlen(done));
    bough_free(outline->text);
    bough_free(outline->elements.items);
    bough_free(outline->ids.entries);
    bough_free(outline->edits.items);
    bough_free(outline->insertions.items);
    return out;
}

bool bough_xml_is(const BoughXmlElement *element, const char *name) {
    size_t length = strlen(name);
    return element && strncmp(element->start + 1, name, length) == 0 &&
           strchr(SPACES "/>", element->start[1 + length]);
}

const BoughXmlElement *bough_xml_parent(const BoughXmlOutline *outline,
                                        const BoughXmlElement *element) {
    return element && element->parent ? &outline->elements.items[element->parent - 1] : NULL;
}

const BoughXmlElement *bough_xml_find(const BoughXmlElement *element, const char *name) {
    for (size_t i = 1; element && i < element->span; i++)
        if (bough_xml_is(element + i, name)) return element + i;
    return NULL;
}

const BoughXmlElement *bough_xml_with_id(const BoughXmlOutline *outline, BoughXmlWord id) {
    size_t skip = id.length && *id.text == '#';
    const BoughDictionaryEntry *entry =
        bough_dictionary_find(&outline->ids, id.text + skip, id.length - skip);
    return entry ? entry->pointer : NULL;
}

BoughXmlWord bough_xml_attribute(const BoughXmlElement *element, const char *name) {
    for (const char *at = element ? element->start + strcspn(element->start, SPACES ">") : NULL;
         at && at < element->content;) {
        at += strspn(at, SPACES);
        BoughXmlWord key = {at, strcspn(at, SPACES "=>")};
        const char *quote = at + strcspn(at, "\"'>");
        if (quote >= element->content - 1 || !(at = strchr(quote + 1, *quote))) break;
        if (bough_xml_says(key, name)) return (BoughXmlWord){quote + 1, (size_t)(at - quote - 1)};
        at++;
    }
    return (BoughXmlWord){"", 0};
}

bool bough_xml_says(BoughXmlWord word, const char *text) {
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

float bough_xml_number(const BoughXmlElement *element) {
    return element && element->content < element->content_end ? strtof(element->content, NULL) : 0;
}
