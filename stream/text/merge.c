// Writes each value from three: as the text has it, as it was drafted before, and as it is now.
#include "merge_internal.h"

#include "../../object/containers/sizes_internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 2 * BOUGH_DEFAULT_MAX_NESTING // values within values
};

typedef BoughMerger Merger;
typedef BoughPenPlace Place;

// Any may be NULL. With neither draft, the text is kept.
typedef struct Versions {
    const BoughYaml *written, *before, *after;
} Versions;

static const BoughYamlExtent *written_extent(const Merger *merger, const BoughYaml *node) {
    return bough_yaml_extent(&merger->merge->written, node);
}

static const char *drafted_text(const Merger *merger, const BoughYaml *node, size_t *size) {
    const BoughYamlExtent *extent = bough_yaml_extent(&merger->merge->after, node);
    *size = extent->end - extent->start;
    return (const char *)merger->merge->after.source.bytes + extent->start;
}

static bool *has_anchor(const Merger *merger, const BoughYaml *written) {
    return &merger->objects[written - merger->merge->written.nodes.items + 1].has_anchor;
}

static bool is_collection(const BoughYaml *node) {
    return node->kind == BOUGH_YAML_LIST || node->kind == BOUGH_YAML_MAPPING;
}

// What is new goes between brackets if it is short. What is there stays so, unless it is one line
// and gains an object that does not fit.
static bool goes_in_brackets(const Merger *merger, const BoughYaml *written, const BoughYaml *after,
                             Place place) {
    if (place.in_brackets || (written && written_extent(merger, written)->is_block))
        return place.in_brackets;
    if (!after || (written && bough_pen_has(&merger->pen, written, '\n'))) return true;
    bool is_list = after->kind == BOUGH_YAML_LIST;
    if (is_list && (!after->count || after[1].kind == BOUGH_YAML_SCALAR)) return true;
    size_t size;
    drafted_text(merger, after, &size);
    bool is_long = (ptrdiff_t)size + place.column > BOUGH_LINE_WIDTH;
    if (!written && (is_long || (is_list && after[1].kind == BOUGH_YAML_MAPPING))) return false;
    for (const BoughYaml *node = after + 1; node < bough_yaml_skip(after); node++) {
        size_t number = bough_drafted_link(node);
        if (!number || merger->objects[number].after != node || merger->objects[number].stays)
            continue;
        const BoughYaml *moved = bough_written_object(merger, number);
        if (is_long || (moved && written_extent(merger, moved)->is_block)) return false;
    }
    return true;
}

static void write_scalar(Merger *merger, const BoughYaml *after, Place place) {
    char *block =
        !place.in_brackets && strchr(after->text, '\n') ? bough_yaml_text(after, NULL) : NULL;
    const char *header = block ? block + (after->binary ? strlen("!!binary ") : 0) : "";
    size_t size;
    const char *text = drafted_text(merger, after, &size);
    // The rest of a line of the text would become part of a block.
    bool is_plain_block = !strncmp(header, "|\n", 2) || !strncmp(header, "|-\n", 3);
    if (is_plain_block && (!place.value || bough_pen_has(&merger->pen, place.value, '\n')))
        bough_pen_write(&merger->pen, block, strlen(block) - 1, place);
    else
        bough_pen_write(&merger->pen, text, size, place);
    bough_free(block);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST
static void write_value(Merger *merger, Versions value, Place place);
static void write_collection(Merger *merger, Versions value, const BoughYaml *after, Place place);

static bool is_due(const Merger *merger, size_t number) {
    const BoughMergedObject *object = &merger->objects[number];
    return object->after && !object->is_written && bough_same_home(object->home, merger->present);
}

static void write_object(Merger *merger, size_t number, Place place) {
    BoughMergedObject *object = &merger->objects[number];
    const BoughYaml *written = bough_written_object(merger, number);
    BoughMergeHome outer = merger->present;
    object->is_written = true;
    merger->present = (BoughMergeHome){.holder = number};
    write_collection(merger, (Versions){written, object->before, object->after}, object->after,
                     place);
    merger->present = outer;
}

// `written` is how the text links to it here, or NULL.
static void write_link(Merger *merger, size_t number, const BoughYaml *written, Place place) {
    const BoughYaml *target = written ? bough_yaml_follow(written) : NULL;
    if (is_due(merger, number)) {
        write_object(merger, number, place);
    } else if (target != written && *has_anchor(merger, target)) {
        bough_pen_copy(&merger->pen, written, place);
    } else if (target && target != bough_written_object(merger, number)) {
        write_collection(merger, (Versions){.written = target}, NULL, place);
    } else {
        BoughPenRun run = bough_pen_open(&merger->pen, NULL, false, true, place);
        bough_write_id(merger, number, bough_pen_enter(&merger->pen, &run, NULL, "ref", 3));
        bough_pen_close(&merger->pen, &run);
    }
}

// Lists

static void write_item(Merger *merger, BoughPenRun *run, Versions item) {
    write_value(merger, item, bough_pen_enter(&merger->pen, run, item.written, NULL, 0));
    bough_pen_leave(&merger->pen, run, item.written);
}

// An object that comes from another list brings its comments.
static void write_linked_item(Merger *merger, BoughPenRun *run, const BoughMap *items,
                              const BoughYaml *after) {
    size_t number = bough_drafted_link(after);
    const BoughMapEntry *entry = bough_map_find(items, &merger->objects[number]);
    const BoughYaml *item = entry ? entry->pointer : NULL;
    const BoughYaml *own = is_due(merger, number) ? bough_written_object(merger, number) : NULL;
    const BoughYaml *parent = own ? bough_pen_around(&merger->pen, own)->parent : NULL;
    if (!item && parent && parent->kind == BOUGH_YAML_LIST) item = own;
    write_item(merger, run, item ? (Versions){.written = item} : (Versions){.after = after});
}

static void write_links(Merger *merger, BoughPenRun *run, Versions list) {
    BoughMap items = {0};
    if (list.written) {
        BOUGH_YAML_EACH_ITEM (item, list.written) {
            size_t number = bough_written_link(merger, item);
            BoughMapEntry *entry =
                number ? bough_map_entry(&items, &merger->objects[number]) : NULL;
            if (entry && !entry->pointer) entry->pointer = (void *)item;
        }
    }
    BOUGH_YAML_EACH_ITEM (after, list.after) write_linked_item(merger, run, &items, after);
    bough_free(items.entries);
}

// How many items at their ends the drafts have in common, after `head` at their starts.
static size_t common_tail(const Merger *merger, Versions list, size_t head) {
    size_t before = list.before->count, after = list.after->count, tail = 0;
    size_t most = (before < after ? before : after) - head;
    const BoughYaml *a = list.before + 1, *b = list.after + 1;
    for (size_t i = most; i < before; i++) a = bough_yaml_skip(a);
    for (size_t i = most; i < after; i++) b = bough_yaml_skip(b);
    for (; most; most--, a = bough_yaml_skip(a), b = bough_yaml_skip(b))
        tail = bough_drafts_equal(merger, a, b) ? tail + 1 : 0;
    return tail;
}

// Items keep their places, but for one run that is added or taken out.
static void write_rows(Merger *merger, BoughPenRun *run, Versions list) {
    Versions item = {list.written + 1, list.before + 1, list.after + 1};
    size_t before = list.before->count, after = list.after->count, head = 0;
    for (const BoughYaml *a = item.before, *b = item.after;
         head < before && head < after && bough_drafts_equal(merger, a, b); head++) {
        a = bough_yaml_skip(a);
        b = bough_yaml_skip(b);
    }
    size_t tail = common_tail(merger, list, head);
    while (before || after) {
        bool is_added = before == tail && after > tail, is_gone = after == tail && before > tail;
        if (!is_gone) write_item(merger, run, is_added ? (Versions){.after = item.after} : item);
        if (!is_added) item.written = bough_yaml_skip(item.written);
        if (!is_added) item.before = bough_yaml_skip(item.before);
        if (!is_gone) item.after = bough_yaml_skip(item.after);
        before -= !is_added;
        after -= !is_gone;
    }
}

static const char *word_of(const BoughYaml *change, const char *key) {
    change = bough_yaml_follow(change);
    const BoughYaml *word =
        change->kind == BOUGH_YAML_MAPPING ? bough_yaml_find(change, key) : NULL;
    return word && word->kind == BOUGH_YAML_SCALAR ? word->text : "";
}

// The first of an Instance's changes that is to the same object as `like`, from `from` on.
static const BoughYaml *find_change(const BoughYaml *list, const BoughYaml *from,
                                    const BoughYaml *like) {
    for (; from < bough_yaml_skip(list); from = bough_yaml_skip(from))
        if (!strcmp(word_of(from, "node"), word_of(like, "node")) &&
            !strcmp(word_of(from, "part"), word_of(like, "part")))
            return from;
    return NULL;
}

// A draft has one change for each object, in an order of its own. The text may have several.
static void write_changes(Merger *merger, BoughPenRun *run, Versions list) {
    BOUGH_YAML_EACH_ITEM (written, list.written) {
        Versions change = {written, find_change(list.before, list.before + 1, written),
                           find_change(list.after, list.after + 1, written)};
        if (!bough_drafts_equal(merger, change.before, change.after)) {
            if (!change.after || find_change(list.written, list.written + 1, written) != written)
                continue;
            if (find_change(list.written, bough_yaml_skip(written), written)) change.written = NULL;
        }
        write_item(merger, run, change);
    }
    BOUGH_YAML_EACH_ITEM (after, list.after)
        if (!find_change(list.written, list.written + 1, after) &&
            !bough_drafts_equal(merger, find_change(list.before, list.before + 1, after), after))
            write_item(merger, run, (Versions){.after = after});
}

// What is in `objects` stays while it is in the scene.
static void write_loose_objects(Merger *merger, BoughPenRun *run, Versions list) {
    if (list.written) {
        BOUGH_YAML_EACH_ITEM (item, list.written) {
            size_t number = bough_written_link(merger, item);
            if (!number || merger->objects[number].after)
                write_item(merger, run, (Versions){.written = item});
        }
    }
    if (!list.after) return;
    BOUGH_YAML_EACH_ITEM (item, list.after)
        if (is_due(merger, bough_drafted_link(item)))
            write_item(merger, run, (Versions){.after = item});
}

static bool is_value_of(const BoughYaml *list, const char *key) {
    return list[-1].kind == BOUGH_YAML_SCALAR && strcmp(list[-1].text, key) == 0;
}

static bool has_only_links(const BoughYaml *list) {
    BOUGH_YAML_EACH_ITEM (item, list)
        if (!bough_drafted_link(item)) return false;
    return true;
}

static void write_items(Merger *merger, BoughPenRun *run, Versions list) {
    bool has_all = list.written && list.before && list.after;
    if (!list.after) {
        BOUGH_YAML_EACH_ITEM (item, list.written)
            write_item(merger, run, (Versions){.written = item});
    } else if (has_only_links(list.after)) {
        write_links(merger, run, list);
    } else if (has_all && is_value_of(list.after, "changes")) {
        write_changes(merger, run, list);
    } else if (has_all && list.written->count == list.before->count) {
        write_rows(merger, run, list);
    } else {
        BOUGH_YAML_EACH_ITEM (item, list.after) write_item(merger, run, (Versions){.after = item});
    }
}

// Mappings

typedef struct Pairs {
    BoughPenRun *run;
    Versions mapping;
    size_t number; // if it is an object
} Pairs;

// The text may give a field its former name, or a prefix, or say `unlit` for `lit`.
static bool means(const Merger *merger, const Pairs *pairs, const BoughYaml *written,
                  const BoughYaml *drafted) {
    if (strcmp(written->text, drafted->text) == 0) return true;
    const BoughType *type = pairs->number ? merger->types[pairs->number] : NULL;
    if (!type) return !strncmp(written->text, "un", 2) && !strcmp(written->text + 2, drafted->text);
    const BoughField *field = bough_written_field(type, written->text, &(bool){0}, NULL);
    return field && field == bough_type_field(type, drafted->text, NULL);
}

static const BoughYaml *drafted_key(const Merger *merger, const Pairs *pairs,
                                    const BoughYaml *draft, const BoughYaml *written) {
    if (!draft) return NULL;
    BOUGH_YAML_EACH_KEY (key, draft)
        if (strcmp(key->text, written->text) == 0) return key;
    BOUGH_YAML_EACH_KEY (key, draft)
        if (means(merger, pairs, written, key)) return key;
    return NULL;
}

// `key` is the text's, and `drafted` the present draft's. Either may be NULL.
static void write_pair(Merger *merger, const Pairs *pairs, const BoughYaml *key,
                       const BoughYaml *drafted, Versions value) {
    bool is_respelt = drafted && (!key || (strcmp(key->text, drafted->text) != 0 &&
                                           !bough_drafts_equal(merger, value.before, value.after)));
    const char *name = key ? key->text : drafted->text;
    size_t size = 0;
    const char *spelling = is_respelt ? drafted_text(merger, drafted, &size) : NULL;
    if (is_respelt) value.before = NULL;
    if (pairs->number) merger->present.key = name;
    Place place = bough_pen_enter(&merger->pen, pairs->run, key, spelling, size);
    if (value.after && (!strcmp(name, "ref") || (pairs->number && !strcmp(name, "id")))) {
        bough_write_id(merger, bough_as_size(strtoull(value.after->text, NULL, 10)), place);
    } else if (pairs->number == 1 && !strcmp(name, "objects")) {
        const BoughYaml *list =
            value.written && value.written->kind == BOUGH_YAML_LIST ? value.written : NULL;
        BoughPenRun run = bough_pen_open(
            &merger->pen, list, true,
            place.in_brackets || (list && !written_extent(merger, list)->is_block), place);
        write_loose_objects(merger, &run, (Versions){list, NULL, value.after});
        bough_pen_close(&merger->pen, &run);
    } else {
        write_value(merger, value, place);
    }
    bough_pen_leave(&merger->pen, pairs->run, key);
}

// Declarations that the text did without are still left out.
static bool is_wanted(const Merger *merger, const Pairs *pairs, const BoughYaml *key) {
    const BoughYaml *before = drafted_key(merger, pairs, pairs->mapping.before, key);
    if (pairs->number && !strcmp(key->text, "id")) return merger->objects[pairs->number].needs_id;
    if (pairs->number == 1 && !strcmp(key->text, "types")) return !before;
    if (pairs->number == 1 && !strcmp(key->text, "objects")) {
        BOUGH_YAML_EACH_ITEM (item, key + 1)
            if (!merger->objects[bough_drafted_link(item)].stays) return true;
        return false;
    }
    return !pairs->mapping.written || !before || !bough_drafts_equal(merger, before + 1, key + 1);
}

static bool text_has(const Merger *merger, const Pairs *pairs, const BoughYaml *drafted) {
    if (!pairs->mapping.written) return false;
    BOUGH_YAML_EACH_KEY (key, pairs->mapping.written)
        if (means(merger, pairs, key, drafted)) return true;
    return false;
}

// From `key` of the draft up to the next that the text has.
static void write_new_pairs(Merger *merger, const Pairs *pairs, const BoughYaml *key) {
    for (; key < bough_yaml_skip(pairs->mapping.after) && !text_has(merger, pairs, key);
         key = bough_yaml_skip(key + 1))
        if (is_wanted(merger, pairs, key))
            write_pair(merger, pairs, NULL, key, (Versions){.after = key + 1});
}

static void write_pairs(Merger *merger, const Pairs *pairs) {
    Versions mapping = pairs->mapping;
    if (mapping.after) write_new_pairs(merger, pairs, mapping.after + 1);
    if (!mapping.written) return;
    BOUGH_YAML_EACH_KEY (key, mapping.written) {
        const BoughYaml *before = drafted_key(merger, pairs, mapping.before, key);
        const BoughYaml *after = drafted_key(merger, pairs, mapping.after, key);
        bool is_id = pairs->number && !strcmp(key->text, "id");
        bool stays =
            pairs->number == 1 && (!strcmp(key->text, "objects") || !strcmp(key->text, "types"));
        if (is_id || (stays && !after))
            write_pair(merger, pairs, key, NULL, (Versions){.written = key + 1});
        else if (before && !after)
            bough_pen_pass(&merger->pen, pairs->run, key);
        else
            write_pair(merger, pairs, key, after,
                       (Versions){key + 1, before ? before + 1 : NULL, after ? after + 1 : NULL});
        if (mapping.after && after) write_new_pairs(merger, pairs, bough_yaml_skip(after + 1));
    }
}

// `after` is the draft's even if the text is kept, since objects within it may have changed.
static void write_collection(Merger *merger, Versions value, const BoughYaml *after, Place place) {
    const BoughYaml *written = value.written;
    bool is_list = (written ? written : value.after)->kind == BOUGH_YAML_LIST;
    bool is_object = !merger->present.key;
    if (written && !written->count && !value.after) {
        bough_pen_copy(&merger->pen, written, place);
        return;
    }
    bool in_brackets = goes_in_brackets(merger, written, after, place);
    if (written && in_brackets && written_extent(merger, written)->is_block)
        merger->merge->drops_comments |= bough_pen_has(&merger->pen, written, '#');
    BoughPenRun run = bough_pen_open(&merger->pen, written, is_list, in_brackets, place);
    if (is_list)
        write_items(merger, &run, value);
    else
        write_pairs(merger, &(Pairs){&run, value, is_object ? merger->present.holder : 0});
    bough_pen_close(&merger->pen, &run);
    if (written) *has_anchor(merger, written) = run.written && (is_object || !value.after);
}

static void write_kept(Merger *merger, const BoughYaml *written, const BoughYaml *after,
                       Place place) {
    const BoughYaml *target = bough_yaml_follow(written);
    size_t number = bough_written_link(merger, written);
    if (number) {
        write_link(merger, number, written, place);
    } else if (target != written && *has_anchor(merger, target)) {
        bough_pen_copy(&merger->pen, written, place);
    } else if (is_collection(target)) {
        write_collection(merger, (Versions){.written = target}, after, place);
    } else {
        bough_pen_copy(&merger->pen, target, place);
        *has_anchor(merger, target) = true;
    }
}

// Whether the text's value has the draft's shape, so that a part of it can be changed.
static bool can_merge(const Merger *merger, Versions value) {
    const BoughYaml *written = value.written;
    if (!written || written->kind != value.after->kind || !written->count ||
        bough_written_link(merger, written))
        return false;
    return written->kind == BOUGH_YAML_MAPPING ||
           (value.before && value.before->kind == written->kind && value.before->count &&
            is_collection(bough_yaml_follow(written + 1)) == is_collection(value.before + 1));
}

static void write_value(Merger *merger, Versions value, Place place) {
    merger->failed |= ++merger->depth > DEEPEST;
    if (merger->failed) return;
    if (value.written && bough_drafts_equal(merger, value.before, value.after)) {
        write_kept(merger, value.written, value.after, place);
    } else if (bough_drafted_link(value.after)) {
        write_link(merger, bough_drafted_link(value.after), NULL, place);
    } else if (value.after && is_collection(value.after)) {
        if (!can_merge(merger, value)) value.written = value.before = NULL;
        if (value.before && value.before->kind != value.after->kind) value.before = NULL;
        write_collection(merger, value, value.after, place);
    } else if (value.after) {
        write_scalar(merger, value.after, place);
    }
    merger->depth--;
}
// NOLINTEND(misc-no-recursion)

// The first pass finds which objects need ids.
bool bough_merge_text(BoughMerge *merge) {
    Merger merger;
    bool ok = bough_merger_start(&merger, merge);
    for (int pass = 0; ok && pass < 2; pass++) {
        for (size_t i = 0; i < merger.count; i++)
            merger.objects[i].is_written = merger.objects[i].has_anchor = false;
        merger.pen.out.count = merger.pen.line_start = 0;
        write_object(&merger, 1, (Place){.column = -2, .value = merge->written.nodes.items});
        bough_pen_finish(&merger.pen);
        ok = !merger.failed && !merger.pen.failed;
    }
    merge->result.items = merger.pen.out.items;
    merge->result.count = merger.pen.out.count;
    merger.pen.out.items = NULL;
    bough_merger_free(&merger);
    return ok;
}
