// Addresses of a source's parts: names of nodes, and then fields.
#include "instance_internal.h"

#include "../../../object/containers/sort_internal.h"
#include "../../../object/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_FIELD_NAME = 255,
    MOST_ANCESTORS_TRIED = 16, // to tell a node from others of its name
};

static int by_name_and_order(const void *first, const void *second) {
    const BoughNamedPart *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool is_child(const BoughPart *part) {
    return part->home != BOUGH_NO_PART && part->field->flags & BOUGH_FIELD_PLACES;
}

bool bough_index_names(BoughSourceTables *tables) {
    // First each node's `end` is the size of its branch.
    for (size_t i = tables->count; i--;) {
        BoughPart *part = &tables->parts[i];
        part->end++;
        if (is_child(part)) tables->parts[part->home].end += part->end;
    }
    uint32_t *next =
        bough_allocate(tables->count + 1, sizeof *next); // order below each; 0: no node
    bool ok = next != NULL;
    for (uint32_t i = 0; ok && i < tables->count; i++) {
        BoughPart *part = &tables->parts[i];
        if (i && !(is_child(part) && next[part->home])) continue;
        if (i) part->order = next[part->home];
        part->end += part->order;
        if (i) next[part->home] = part->end;
        next[i] = part->order + 1;
        if (!part->object || !*bough_name(part->object)) continue;
        BoughNamedPart named = {bough_copy_text(bough_name(part->object)), part->order, i};
        if (!(ok = named.name && BOUGH_PUSH(tables->names, named))) bough_free(named.name);
    }
    bough_free(next);
    if (ok && tables->names.count)
        bough_sort_stably(tables->names.items, tables->names.count, sizeof(BoughNamedPart),
                          by_name_and_order);
    return ok;
}

typedef struct Word {
    const char *text;
    size_t size;
} Word;

// The first entry that is not before this name and order.
static size_t first_from(const BoughSourceTables *tables, Word name, uint32_t order) {
    size_t low = 0;
    for (size_t high = tables->names.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const BoughNamedPart *each = &tables->names.items[middle];
        int side = strncmp(each->name, name.text, name.size);
        if (side < 0 || (side == 0 && !each->name[name.size] && each->order < order))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Counts the nodes of this name below `*number`, or in the whole source; and sets it to the first.
// If all the others are below the first, as when a piece is named after its model, that counts
// alone.
static size_t count_named(const BoughSourceTables *tables, Word name, bool is_first,
                          uint32_t *number) {
    const BoughPart *above = &tables->parts[*number];
    size_t first = first_from(tables, name, above->order + !is_first);
    size_t count = first_from(tables, name, above->end) - first;
    if (!count) return 0;
    *number = tables->names.items[first].part;
    return tables->names.items[first + count - 1].order < tables->parts[*number].end ? 1 : count;
}

static BoughFound refuse_name(const BoughSourceTables *tables, Word name, size_t count,
                              bool is_first, BoughError *error) {
    char word[256];
    snprintf(word, sizeof word, "%.*s", (int)(name.size < 200 ? name.size : 200), name.text);
    const char *where = is_first ? "" : " below the one before";
    if (count) {
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "the source has %zu nodes called '%s'%s; put the name of a node above it in "
                   "front, with a slash",
                   count, word, where);
        return BOUGH_FOUND_MANY;
    }
    BoughSuggestion suggestion = {.word = word};
    for (size_t i = 0; is_first && i < tables->names.count && i < 1000; i++)
        bough_suggest(&suggestion, tables->names.items[i].name);
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "the source has no node '%s' (did you mean '%.200s'?)", word, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "the source has no node '%s'%s", word, where);
    return BOUGH_FOUND_NONE;
}

// A name may have slashes of its own, so all that is left is tried first.
static size_t follow_names(const BoughSourceTables *tables, const char *path, uint32_t *number,
                           Word *last) {
    *number = 0;
    for (const char *rest = path, *end = path + strlen(path); rest < end; rest += last->size + 1) {
        *last = (Word){rest, (size_t)(end - rest)};
        size_t count = count_named(tables, *last, rest == path, number);
        if (!count) {
            last->size = strcspn(rest, "/");
            count = count_named(tables, *last, rest == path, number);
        }
        if (count != 1) return count;
    }
    return 1;
}

bool bough_follow_step(BoughObject *holder, const char **rest, BoughLinkPlace *place) {
    size_t size = strcspn(*rest, "/");
    char name[LONGEST_FIELD_NAME + 32];
    if (!holder || size >= sizeof name) return false;
    snprintf(name, sizeof name, "%.*s", (int)size, *rest);
    *rest += size + ((*rest)[size] == '/');
    char *bracket = strrchr(name, '['), *end = NULL;
    size_t index = bracket ? strtoul(bracket + 1, &end, 10) : 0;
    if (bracket && (end == bracket + 1 || strcmp(end, "]") != 0)) return false;
    if (bracket) *bracket = '\0';
    *place = (BoughLinkPlace){holder, bough_type_field(holder->type, name, NULL), index};
    return place->field && bough_kind_is_counted(place->field->kind) &&
           index < bough_link_count(holder, place->field);
}

static bool follow_field(const BoughSourceTables *tables, const char **rest, uint32_t *number) {
    BoughLinkPlace place;
    if (!bough_follow_step(tables->parts[*number].object, rest, &place)) return false;
    *number = bough_part_number(
        tables, bough_list_item(bough_value(place.holder, place.field), place.index));
    return *number != BOUGH_NO_PART;
}

BoughFound bough_find_part(const BoughSourceTables *tables, const char *node, const char *part,
                           uint32_t *number, BoughError *error) {
    Word last = {0};
    size_t count = follow_names(tables, node ? node : "", number, &last);
    if (count != 1) return refuse_name(tables, last, count, last.text == node, error);
    for (const char *rest = part ? part : ""; *rest;) {
        Word step = {rest, strcspn(rest, "/")};
        if (!follow_field(tables, &rest, number)) {
            bough_fail(error, BOUGH_ERROR_INVALID, "the source has nothing at '%.*s' of '%.200s'",
                       (int)(step.size < 200 ? step.size : 200), step.text,
                       node ? node : "its root");
            return BOUGH_FOUND_NONE;
        }
    }
    return BOUGH_FOUND;
}

typedef BOUGH_VECTOR(char) Text;

static bool append(Text *text, const char *more) {
    size_t size = strlen(more);
    if (!BOUGH_RESERVE(*text, text->count + size + 1) || !text->items) return false;
    memcpy(text->items + text->count, more, size + 1);
    text->count += size;
    return true;
}

static const char *name_of(const BoughSourceTables *tables, uint32_t number) {
    return bough_cast(BoughNode, tables->parts[number].object)
               ? bough_name(tables->parts[number].object)
               : "";
}

// Leaves the text empty if no name, alone or after an ancestor's, finds the node.
static bool spell_names(const BoughSourceTables *tables, uint32_t number, Text *text) {
    const char *name = name_of(tables, number);
    // A piece's own name comes first, since the source may well gain another of that piece.
    uint32_t tried[MOST_ANCESTORS_TRIED + 2] = {BOUGH_NO_PART, number};
    size_t count = 2;
    for (; count < BOUGH_COUNT_OF(tried) && tables->parts[tried[count - 1]].home != BOUGH_NO_PART;
         count++) {
        tried[count] = tables->parts[tried[count - 1]].home;
        if (tried[0] == BOUGH_NO_PART &&
            bough_is(tables->parts[tried[count]].object, BOUGH_TYPE(BoughInstance)))
            tried[0] = tried[count];
    }
    for (size_t i = tried[0] == BOUGH_NO_PART; *name && i < count; i++) {
        uint32_t found = 0;
        text->count = 0;
        if ((tried[i] != number &&
             !(append(text, name_of(tables, tried[i])) && append(text, "/"))) ||
            !append(text, name))
            return false;
        if (follow_names(tables, text->items, &found, &(Word){0}) == 1 && found == number)
            return true;
    }
    text->count = 0;
    return true;
}

static bool spell_step(const BoughSourceTables *tables, const BoughPart *part, Text *text) {
    char index[16] = "";
    if (bough_kind_is_list(part->field->kind))
        snprintf(index, sizeof index, "[%u]", part->position);
    return (!text->count || append(text, "/")) &&
           append(text, bough_setting_name(tables->parts[part->home].object->type, part->field)) &&
           append(text, index);
}

char *bough_usual_names(const BoughSourceTables *tables, uint32_t number) {
    Text text = {0};
    bool ok = (!number || spell_names(tables, number, &text)) && append(&text, "");
    if (!ok) bough_free(text.items);
    return ok ? text.items : NULL;
}

// `steps` is only for a shared part whose file chose the way to it.
static bool spell_node(const BoughSourceTables *tables, const BoughSpellings *spellings,
                       uint32_t number, Text *text, Text *steps) {
    const BoughMapEntry *kept = bough_map_find(&spellings->by_part, &tables->parts[number]);
    if (!kept) return !number || spell_names(tables, number, text);
    const char *names = kept->pointer;
    return append(text, names) && (bough_is(tables->parts[number].object, BOUGH_TYPE(BoughNode)) ||
                                   append(steps, names + strlen(names) + 1));
}

bool bough_address_part(const BoughSourceTables *tables, const BoughSpellings *spellings,
                        uint32_t number, void *record, BoughError *error) {
    BOUGH_VECTOR(const BoughPart *) steps = {0};
    Text node = {0}, part = {0};
    bool ok = true;
    while ((ok = spell_node(tables, spellings, number, &node, &part)) && !node.count && number) {
        const BoughPart *way = bough_way_to(spellings, &tables->parts[number]);
        if (!(ok = BOUGH_PUSH(steps, way))) break;
        number = way->home;
    }
    while (ok && steps.count) ok = spell_step(tables, steps.items[--steps.count], &part);
    ok = ok ? bough_set_text(record, "node", node.count ? node.items : NULL, error) &&
                  bough_set_text(record, "part", part.items, error)
            : bough_fail_memory(error);
    bough_free(steps.items);
    bough_free(node.items);
    bough_free(part.items);
    return ok;
}
