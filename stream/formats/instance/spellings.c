// The ways in which a file named an instance's nodes. An author may give more names than are needed
// today, to be safe from nodes that the source gains later, so saving uses them again.
#include "instance_internal.h"

#include "../../../object/containers/sort_internal.h"

bool bough_note_spelling(BoughSpellingNotes *notes, BoughInstance *instance, const char *names) {
    const BoughSourceTables *tables = instance->loaded->tables;
    BoughSpellingNote note = {instance, names, 0, notes->count};
    if (!names || strchr(names, '\n') ||
        bough_find_part(tables, names, NULL, &note.node, NULL) != BOUGH_FOUND)
        return true;
    char *usual = bough_usual_names(tables, note.node);
    bool ok = usual && (strcmp(usual, names) == 0 || BOUGH_PUSH(*notes, note));
    bough_free(usual);
    return ok;
}

static int by_instance_and_node(const void *first, const void *second) {
    const BoughSpellingNote *a = first, *b = second;
    if (a->instance != b->instance) return (uintptr_t)a->instance < (uintptr_t)b->instance ? -1 : 1;
    return a->node != b->node ? (a->node < b->node ? -1 : 1)
                              : (a->order > b->order) - (a->order < b->order);
}

bool bough_keep_spellings(BoughSpellingNotes *notes) {
    if (notes->count)
        bough_sort_stably(notes->items, notes->count, sizeof *notes->items, by_instance_and_node);
    for (size_t first = 0, end; first < notes->count; first = end) {
        BoughInstance *instance = notes->items[first].instance;
        size_t size = 0;
        for (end = first; end < notes->count && notes->items[end].instance == instance; end++)
            size += strlen(notes->items[end].names) + 1;
        char *text = bough_allocate(size + 1, 1), *at = text;
        if (!text) return false;
        for (size_t i = first; i < end; i++)
            if (i == first || notes->items[i].node != notes->items[i - 1].node)
                at = bough_put_text(bough_put_text(at, i == first ? "" : "\n"),
                                    notes->items[i].names);
        bough_free(instance->spellings);
        instance->spellings = text;
    }
    return true;
}

bool bough_take_spellings(BoughSpellings *spellings, BoughInstance *instance) {
    const BoughSourceTables *tables = instance->loaded->tables;
    spellings->text = instance->spellings;
    instance->spellings = NULL;
    for (char *line = spellings->text, *next; line; line = next) {
        if ((next = strchr(line, '\n'))) *next++ = '\0';
        uint32_t node = 0;
        if (!*line || bough_find_part(tables, line, NULL, &node, NULL) != BOUGH_FOUND) continue;
        BoughMapEntry *entry = bough_map_entry(&spellings->by_part, &tables->parts[node]);
        if (!entry) return false;
        entry->pointer = line;
    }
    return true;
}
