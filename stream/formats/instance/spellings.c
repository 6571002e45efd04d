// The ways in which a file named an instance's nodes. An author may give more names than are needed
// today, to be safe from nodes that the source gains later, so saving uses them again.
#include "instance_internal.h"

#include "../../../object/containers/sort_internal.h"

// A shared part can be reached through several nodes, which may not always share it.
static bool note_steps(BoughSpellingNotes *notes, BoughSpellingNote note, const char *steps) {
    const BoughSourceTables *tables = note.instance->loaded->tables;
    uint32_t node = note.part;
    note.steps = steps;
    if (!steps || !*note.names || strpbrk(steps, "\n\t") ||
        bough_find_part(tables, note.names, steps, &note.part, NULL) != BOUGH_FOUND ||
        bough_is(tables->parts[note.part].object, BOUGH_TYPE(BoughNode)))
        return true;
    uint32_t usual = note.part;
    while (usual != BOUGH_NO_PART && usual != node) usual = tables->parts[usual].home;
    return usual == node || BOUGH_PUSH(*notes, note);
}

bool bough_note_spelling(BoughSpellingNotes *notes, BoughInstance *instance, const char *names,
                         const char *steps) {
    const BoughSourceTables *tables = instance->loaded->tables;
    BoughSpellingNote note = {instance, names, .order = notes->count};
    if (!names || strpbrk(names, "\n\t") ||
        bough_find_part(tables, names, NULL, &note.part, NULL) != BOUGH_FOUND)
        return true;
    char *usual = bough_usual_names(tables, note.part);
    bool ok = usual && (strcmp(usual, names) == 0 || BOUGH_PUSH(*notes, note));
    bough_free(usual);
    return ok && note_steps(notes, note, steps);
}

static size_t size_of_line(const BoughSpellingNote *note) {
    return strlen(note->names) + 1 + (note->steps ? strlen(note->steps) + 1 : 0);
}

static char *put_line(char *at, const BoughSpellingNote *note) {
    at = bough_put_text(at, note->names);
    return note->steps ? bough_put_text(bough_put_text(at, "\t"), note->steps) : at;
}

static int by_instance_and_part(const void *first, const void *second) {
    const BoughSpellingNote *a = first, *b = second;
    if (a->instance != b->instance) return (uintptr_t)a->instance < (uintptr_t)b->instance ? -1 : 1;
    return a->part != b->part ? (a->part < b->part ? -1 : 1)
                              : (a->order > b->order) - (a->order < b->order);
}

bool bough_keep_spellings(BoughSpellingNotes *notes) {
    if (notes->count)
        bough_sort_stably(notes->items, notes->count, sizeof *notes->items, by_instance_and_part);
    for (size_t first = 0, end; first < notes->count; first = end) {
        BoughInstance *instance = notes->items[first].instance;
        size_t size = 0;
        for (end = first; end < notes->count && notes->items[end].instance == instance; end++)
            size += size_of_line(&notes->items[end]);
        char *text = bough_allocate(size + 1, 1), *at = text;
        if (!text) return false;
        for (size_t i = first; i < end; i++)
            if (i == first || notes->items[i].part != notes->items[i - 1].part)
                at = put_line(bough_put_text(at, i == first ? "" : "\n"), &notes->items[i]);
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
        char *steps = strchr(line, '\t');
        if (steps) *steps++ = '\0';
        uint32_t part = 0;
        if (!*line || bough_find_part(tables, line, steps, &part, NULL) != BOUGH_FOUND ||
            !steps != bough_is(tables->parts[part].object, BOUGH_TYPE(BoughNode)))
            continue;
        BoughMapEntry *entry = bough_map_entry(&spellings->by_part, &tables->parts[part]);
        if (!entry) return false;
        entry->pointer = line;
    }
    return true;
}

bool bough_prefer_way(BoughSpellings *spellings, const BoughPart *part, BoughPart way) {
    if (bough_map_find(&spellings->way_numbers, part)) return true;
    BoughMapEntry *entry =
        BOUGH_PUSH(spellings->ways, way) ? bough_map_entry(&spellings->way_numbers, part) : NULL;
    if (entry) entry->number = spellings->ways.count - 1;
    return entry != NULL;
}

const BoughPart *bough_way_to(const BoughSpellings *spellings, const BoughPart *part) {
    const BoughMapEntry *entry = bough_map_find(&spellings->way_numbers, part);
    return entry ? &spellings->ways.items[entry->number] : part;
}

void bough_spellings_free(BoughSpellings *spellings) {
    bough_free(spellings->text);
    bough_free(spellings->by_part.entries);
    bough_free(spellings->ways.items);
    bough_free(spellings->way_numbers.entries);
}
