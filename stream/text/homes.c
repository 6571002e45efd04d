// Finds the objects of a merge, and where each is to be written: where the text has it if that
// still links to it, and otherwise where the ordinary writer would put it.
#include "merge_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef BoughMerger Merger;

bool bough_same_home(BoughMergeHome a, BoughMergeHome b) {
    return a.holder == b.holder && a.key && b.key &&
           strcmp(bough_bare_name(a.key), bough_bare_name(b.key)) == 0;
}

const BoughYaml *bough_written_object(const Merger *merger, size_t number) {
    const BoughYamlDocument *written = &merger->merge->written;
    return number && number <= written->nodes.count ? &written->nodes.items[number - 1] : NULL;
}

static size_t number_of(const Merger *merger, const BoughYaml *written) {
    return (size_t)(written - merger->merge->written.nodes.items) + 1;
}

size_t bough_written_link(const Merger *merger, const BoughYaml *node) {
    node = bough_yaml_follow(node);
    size_t number = number_of(merger, node);
    if (node->kind == BOUGH_YAML_MAPPING && node->count == 2 && !strcmp(node[1].text, "ref")) {
        const BoughYaml *id = bough_yaml_follow(node + 2);
        const BoughDictionaryEntry *entry =
            bough_dictionary_find(&merger->ids, id->text, id->count);
        number = entry ? entry->number : 0;
    }
    return merger->objects[number].before || merger->objects[number].after ? number : 0;
}

static bool is_definition(const BoughYaml *node) {
    return node->count > 2 && bough_drafted_link(node);
}

static BoughMergeHome written_home(const Merger *merger, const BoughYaml *node) {
    for (const BoughYaml *parent; (parent = bough_pen_around(&merger->pen, node)->parent);
         node = parent)
        if (merger->objects[number_of(merger, parent)].before)
            BOUGH_YAML_EACH_KEY (key, parent)
                if (key + 1 == node) return (BoughMergeHome){number_of(merger, parent), key->text};
    return (BoughMergeHome){0};
}

// `objects` keeps whatever it has, as the drafts put nothing there that they need not.
static void note_link(Merger *merger, const BoughYaml *link, BoughMergeHome here) {
    size_t number = bough_drafted_link(link);
    BoughMergedObject *object = &merger->objects[number];
    const BoughYaml *written = bough_written_object(merger, number);
    if (object->stays) return;
    BoughMergeHome home = written ? written_home(merger, written) : (BoughMergeHome){0};
    object->stays =
        bough_same_home(home, here) || bough_same_home(home, (BoughMergeHome){1, "objects"});
    if (object->stays || is_definition(link)) object->home = object->stays ? home : here;
}

static void note_links_of(Merger *merger, const BoughYaml *holder) {
    BOUGH_YAML_EACH_KEY (key, holder) {
        BoughMergeHome here = {bough_drafted_link(holder), key->text};
        for (const BoughYaml *node = key + 1, *end = bough_yaml_skip(node); node < end;) {
            bool is_link = bough_drafted_link(node) && strcmp(key->text, "types") != 0;
            if (is_link) note_link(merger, node, here);
            node = is_link ? bough_yaml_skip(node) : node + 1;
        }
    }
}

static size_t highest_number(const BoughYamlDocument *draft, size_t highest) {
    for (size_t i = 0; i < draft->nodes.count; i++) {
        size_t number = bough_drafted_link(&draft->nodes.items[i]);
        if (number > highest) highest = number;
    }
    return highest;
}

static bool note_ids(Merger *merger) {
    const BoughYamlDocument *written = &merger->merge->written;
    for (size_t i = 0; i < written->nodes.count; i++) {
        const BoughYaml *node = &written->nodes.items[i];
        const BoughYaml *id = node->kind == BOUGH_YAML_MAPPING ? bough_yaml_find(node, "id") : NULL;
        if (!id || id->kind != BOUGH_YAML_SCALAR) continue;
        BoughDictionaryEntry *entry = bough_dictionary_entry(&merger->ids, id->text, id->count);
        if (!entry) return false;
        entry->number = i + 1;
    }
    return true;
}

bool bough_merger_start(Merger *merger, BoughMerge *merge) {
    size_t written = merge->written.nodes.count;
    *merger = (Merger){merge, .count = highest_number(&merge->after, written) + 1};
    if (!bough_pen_start(&merger->pen, &merge->written) || !note_ids(merger) ||
        !(merger->objects = bough_allocate(merger->count, sizeof *merger->objects)) ||
        !(merger->types = bough_allocate(merger->count, sizeof(void *))))
        return false;
    for (size_t i = 0; i < merge->form->objects.count; i++) {
        const BoughFormObject *noted = &merge->form->objects.items[i];
        merger->types[noted->node] = bough_type_of(bough_weak_get(noted->object));
    }
    const BoughYaml *before = merge->before.nodes.items, *after = merge->after.nodes.items;
    for (const BoughYaml *node = before; node < bough_yaml_skip(before); node++)
        if (is_definition(node) && bough_drafted_link(node) <= written)
            merger->objects[bough_drafted_link(node)].before = node;
    for (const BoughYaml *node = after; node < bough_yaml_skip(after); node++) {
        if (!is_definition(node)) continue;
        merger->objects[bough_drafted_link(node)].after = node;
        note_links_of(merger, node);
    }
    return merger->objects[1].before && merger->objects[1].after == after;
}

void bough_merger_free(Merger *merger) {
    for (size_t i = 0; merger->objects && i < merger->count; i++) bough_free(merger->objects[i].id);
    bough_free(merger->objects);
    bough_free(merger->types);
    bough_free(merger->ids.entries);
    bough_free(merger->pen.around);
    bough_free(merger->pen.out.items);
}

static bool choose_id(Merger *merger, size_t number) {
    BoughMergedObject *object = &merger->objects[number];
    const BoughYaml *name = bough_yaml_find(object->after, "name");
    const BoughYaml *type = bough_yaml_find(object->after, "type");
    char *id = object->id = bough_allocate(BOUGH_ID_SIZE, 1);
    if (!id) return false;
    size_t length = bough_spell_id_stem(name ? name->text : "", type ? type->text : "file", id);
    // After a few tries it jumps to the object's own number, so that many alike cost no more.
    for (size_t tried = 2; bough_dictionary_find(&merger->ids, id, strlen(id)); tried++)
        snprintf(id + length, BOUGH_ID_SIZE - length, "-%zu", tried < 10 ? tried : number + tried);
    BoughDictionaryEntry *entry = bough_dictionary_entry(&merger->ids, id, strlen(id));
    if (entry) entry->number = number;
    return entry != NULL;
}

void bough_write_id(Merger *merger, size_t number, BoughPenPlace place) {
    BoughMergedObject *object = number < merger->count ? &merger->objects[number] : NULL;
    const BoughYaml *written = bough_written_object(merger, number);
    const BoughYaml *id = written ? bough_yaml_find(written, "id") : NULL;
    if (id) {
        bough_pen_copy(&merger->pen, id, place);
    } else if (object && object->after && (object->id || choose_id(merger, number))) {
        object->needs_id = true;
        bough_pen_write(&merger->pen, object->id, strlen(object->id), place);
    } else {
        merger->failed = true;
    }
}

bool bough_drafts_equal(const Merger *merger, const BoughYaml *before, const BoughYaml *after) {
    if (!before || !after) return before == after;
    for (const BoughYaml *end = bough_yaml_skip(before); before < end;) {
        size_t number = bough_drafted_link(before);
        if (number != bough_drafted_link(after) || before->kind != after->kind) return false;
        if (number ? !bough_written_object(merger, number) : before->count != after->count)
            return false;
        if (before->kind == BOUGH_YAML_SCALAR &&
            (before->plain != after->plain || strcmp(before->text, after->text) != 0))
            return false;
        before = number ? bough_yaml_skip(before) : before + 1;
        after = number ? bough_yaml_skip(after) : after + 1;
    }
    return true;
}
