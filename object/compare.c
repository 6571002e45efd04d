// Walks two graphs side by side, pairing their objects. Weak links wait until all are paired.
#include "compare.h"

#include "array_internal.h"
#include "containers/map_internal.h"
#include "containers/vector_internal.h"
#include "describe_internal.h"
#include "links_internal.h"
#include "text.h"
#include "text/string_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PATH_STEPS = 32, // a longer path shows only its end
    STEP_SIZE = 80,
    LOOKAHEAD = 16, // how many items in a row can be seen as added to a list, or taken from it
};

typedef struct Pair {
    const BoughObject *objects[2];
    size_t parent; // its number; the top pair is 1
    const BoughField *field;
    size_t index;
} Pair;

typedef struct Comparer {
    BoughCompareOptions options;
    BOUGH_VECTOR(Pair) pairs, waiting;
    BoughMap numbers[2]; // from each side's objects to their pairs
    BoughReach owned[2]; // found when first needed
    size_t count;
    bool stopped, out_of_memory;
} Comparer;

typedef struct Path {
    char text[PATH_STEPS * (STEP_SIZE + 24) + 8];
} Path;

static void run_out_of_memory(Comparer *comparer) {
    comparer->stopped = comparer->out_of_memory = true;
}

static void find_path(const Comparer *comparer, size_t number, size_t side, Path *path) {
    const Pair *steps[PATH_STEPS];
    size_t count = 0;
    for (; number > 1 && count < PATH_STEPS; number = steps[count++]->parent)
        steps[count] = &comparer->pairs.items[number - 1];
    char *end = bough_put_text(path->text, number > 1 ? "..." : count ? "" : "/");
    while (count--) {
        const Pair *step = steps[count];
        const char *name = bough_name(step->objects[side]);
        *end++ = '/';
        end += strlen(bough_printable(end, STEP_SIZE, *name ? name : step->field->name));
        if (!*name && bough_kind_is_list(step->field->kind))
            end += snprintf(end, 24, "[%zu]", step->index);
    }
}

// `index` is SIZE_MAX for the field as a whole.
static void report(Comparer *comparer, size_t number, const char *field, size_t index,
                   const char *first, const char *second) {
    if (comparer->stopped) return;
    comparer->count++;
    if (!comparer->options.report) return;
    Path path;
    char label[300];
    find_path(comparer, number, 0, &path);
    snprintf(label, sizeof label, index == SIZE_MAX ? "%s" : "%s[%zu]", field, index);
    BoughDifference difference = {path.text, label, first, second};
    comparer->stopped = !comparer->options.report(comparer->options.context, &difference);
}

static bool are_near(double a, double b, double tolerance) {
    return a == b || fabs(a - b) <= tolerance || (isnan(a) && isnan(b));
}

static bool are_same_values(const BoughField *const fields[2], const void *const values[2],
                            double tolerance) {
    BoughKind kind = fields[0]->kind;
    if (kind == BOUGH_KIND_TEXT || kind == BOUGH_KIND_CHOICE) {
        const char *texts[2];
        for (size_t side = 0; side < 2; side++) {
            uint32_t choice = *(const uint32_t *)values[side];
            if (kind == BOUGH_KIND_TEXT)
                texts[side] = *(char *const *)values[side];
            else if (choice < bough_field_choice_count(fields[side]))
                texts[side] = fields[side]->choices[choice];
            else
                return choice == *(const uint32_t *)values[1 - side];
        }
        return strcmp(texts[0] ? texts[0] : "", texts[1] ? texts[1] : "") == 0;
    }
    if (kind < BOUGH_KIND_DOUBLE || tolerance == 0)
        return memcmp(values[0], values[1], bough_kind_size(kind)) == 0;
    for (size_t i = 0; i < bough_kind_numbers(kind); i++)
        if (!are_near(bough_value_number(fields[0], values[0], i),
                      bough_value_number(fields[1], values[1], i), tolerance))
            return false;
    return true;
}

// The index of the first element that differs, or the length.
static size_t first_difference(const BoughArray *a, const BoughArray *b, double tolerance) {
    size_t size = bough_element_size(a->element), length = bough_array_length(a), i = 0;
    const char *x = bough_array_data(a), *y = bough_array_data(b);
    if (a == b || memcmp(x, y, length * size) == 0) return length;
    bool exact = tolerance == 0 || a->element < BOUGH_ELEMENT_FLOAT;
    while (i < length &&
           (exact ? memcmp(x + i * size, y + i * size, size) == 0
                  : are_near(bough_array_number(a, i), bough_array_number(b, i), tolerance)))
        i++;
    return i;
}

// An array counts as one difference: its shape, or its first row that differs.
static void compare_arrays(Comparer *comparer, size_t number, const char *name, const BoughArray *a,
                           const BoughArray *b) {
    if (!a && !b) return;
    if (!a || !b || a->rows != b->rows || a->width != b->width || a->element != b->element) {
        report(comparer, number, name, SIZE_MAX, bough_describe_shape(a).text,
               bough_describe_shape(b).text);
        return;
    }
    size_t at = first_difference(a, b, comparer->options.tolerance), row = at / a->width;
    if (row == a->rows) return;
    size_t start = at - at % a->width % BOUGH_MOST_NUMBERS, count = (row + 1) * a->width - start;
    if (count > BOUGH_MOST_NUMBERS) count = BOUGH_MOST_NUMBERS;
    report(comparer, number, name, row, bough_describe_elements(a, start, count).text,
           bough_describe_elements(b, start, count).text);
}

static size_t number_of(const Comparer *comparer, size_t side, const BoughObject *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&comparer->numbers[side], object) : NULL;
    return entry ? entry->number : 0;
}

// Tells each object by where it was first met, if it has been.
static void report_links(Comparer *comparer, const Pair *link) {
    Path told[2];
    for (size_t side = 0; side < 2; side++) {
        size_t number = number_of(comparer, side, link->objects[side]);
        if (number)
            find_path(comparer, number, side, &told[side]);
        else
            bough_put_text(told[side].text, bough_describe_object(link->objects[side]).text);
    }
    report(comparer, link->parent, link->field->name,
           bough_kind_is_list(link->field->kind) ? link->index : SIZE_MAX, told[0].text,
           told[1].text);
}

static bool have_one_name(const BoughType *a, const BoughType *b) {
    return a == b || strcmp(bough_type_file_name(a), bough_type_file_name(b)) == 0;
}

static bool are_alike(const BoughObject *a, const BoughObject *b) {
    return have_one_name(a->type, b->type) && !strcmp(bough_name(a), bough_name(b));
}

// True if `item` is soon to come in `list`, and the longer list is the one that would catch up.
static bool comes_soon(const BoughObject *item, BoughLinks list, size_t from, size_t surplus) {
    for (size_t i = from + 1; i <= from + surplus && i <= from + LOOKAHEAD; i++)
        if (are_alike(item, list.items[i])) return true;
    return false;
}

// Pairs items in order, but steps over those that only the longer list has.
static void queue_links(Comparer *comparer, size_t number, const BoughField *field, BoughLinks a,
                        BoughLinks b) {
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        BoughObject *x = i < a.count ? a.items[i] : NULL, *y = j < b.count ? b.items[j] : NULL;
        size_t left_a = a.count - i, left_b = b.count - j;
        if (x && y && !are_alike(x, y)) {
            if (left_a > left_b && comes_soon(y, a, i, left_a - left_b))
                y = NULL;
            else if (left_b > left_a && comes_soon(x, b, j, left_b - left_a))
                x = NULL;
        }
        if (!BOUGH_PUSH(comparer->waiting, (Pair){{x, y}, number, field, x ? i : j})) {
            run_out_of_memory(comparer);
            return;
        }
        i += x != NULL;
        j += y != NULL;
    }
}

// NULL unless the object has a field of the same name and kind.
static const BoughField *counterpart(const BoughObject *object, const BoughField *field) {
    const BoughField *other = bough_type_field(object->type, field->name, NULL);
    return other && other->kind == field->kind && !strcmp(other->name, field->name) ? other : NULL;
}

static void compare_field(Comparer *comparer, size_t number, const BoughField *const fields[2]) {
    const BoughObject *const *objects = comparer->pairs.items[number - 1].objects;
    const void *values[2] = {bough_value(objects[0], fields[0]),
                             bough_value(objects[1], fields[1])};
    BoughKind kind = fields[0]->kind;
    if (kind == BOUGH_KIND_ARRAY)
        compare_arrays(comparer, number, fields[0]->name, *(BoughArray *const *)values[0],
                       *(BoughArray *const *)values[1]);
    else if (kind == BOUGH_KIND_LINK || kind == BOUGH_KIND_LIST)
        queue_links(comparer, number, fields[0], bough_links(objects[0], fields[0]),
                    bough_links(objects[1], fields[1]));
    else if (!bough_kind_is_weak(kind) &&
             !are_same_values(fields, values, comparer->options.tolerance))
        report(comparer, number, fields[0]->name, SIZE_MAX,
               bough_describe_value(fields[0], values[0]).text,
               bough_describe_value(fields[1], values[1]).text);
}

// For types of one name from different files: a field that one lacks counts unless it is unused.
static void report_if_used(Comparer *comparer, size_t number, size_t side,
                           const BoughField *field) {
    const BoughObject *object = comparer->pairs.items[number - 1].objects[side];
    const void *value = bough_value(object, field);
    if (bough_kind_is_link(field->kind) ? !bough_links(object, field).count
                                        : !memcmp(value, bough_default_value(object->type, field),
                                                  bough_kind_size(field->kind)))
        return;
    BoughDescription told = {"set"};
    if (field->kind <= BOUGH_KIND_TEXT) told = bough_describe_value(field, value);
    report(comparer, number, field->name, SIZE_MAX, side ? "no such field" : told.text,
           side ? told.text : "no such field");
}

static void compare_objects(Comparer *comparer, size_t number) {
    const BoughObject *const *objects = comparer->pairs.items[number - 1].objects;
    const BoughType *a = objects[0]->type, *b = objects[1]->type;
    bool same_name = have_one_name(a, b);
    if (!same_name)
        report(comparer, number, "type", SIZE_MAX, bough_type_file_name(a),
               bough_type_file_name(b));
    for (size_t side = 0; side < (a == b ? 1U : 2U); side++) {
        BoughFieldSet fields = objects[side]->type->runtime->fields;
        for (size_t i = 0; i < fields.count; i++) {
            const BoughField *field = fields.items[i];
            const BoughField *other = a == b ? field : counterpart(objects[1 - side], field);
            if (a == b || (other && side == 0))
                compare_field(comparer, number, (const BoughField *const[]){field, other});
            else if (!other && same_name)
                report_if_used(comparer, number, side, field);
        }
    }
}

static bool add_pair(Comparer *comparer, Pair pair) {
    if (!BOUGH_PUSH(comparer->pairs, pair)) return false;
    for (size_t side = 0; side < 2; side++) {
        BoughMapEntry *entry = bough_map_entry(&comparer->numbers[side], pair.objects[side]);
        if (!entry) return false;
        entry->number = comparer->pairs.count;
    }
    return true;
}

static void visit(Comparer *comparer, Pair pair) {
    size_t a = number_of(comparer, 0, pair.objects[0]), b = number_of(comparer, 1, pair.objects[1]);
    if (a && a == b) return;
    if (a || b || !pair.objects[0] || !pair.objects[1]) {
        report_links(comparer, &pair);
        return;
    }
    if (!add_pair(comparer, pair)) {
        run_out_of_memory(comparer);
        return;
    }
    size_t first = comparer->waiting.count;
    compare_objects(comparer, comparer->pairs.count);
    // Reversed, so that they come off the stack in order.
    for (size_t last = comparer->waiting.count; first + 1 < last; first++, last--) {
        Pair *items = comparer->waiting.items, held = items[first];
        items[first] = items[last - 1];
        items[last - 1] = held;
    }
}

static bool is_owned(Comparer *comparer, size_t side, const BoughObject *object) {
    BoughReach *owned = &comparer->owned[side];
    if (!owned->objects.count &&
        !bough_reach(owned, (BoughObject *)comparer->pairs.items[0].objects[side], NULL, NULL))
        run_out_of_memory(comparer);
    return bough_map_find(&owned->positions, object) != NULL;
}

// A link that leaves its graph counts as null, as it would in a file.
static const BoughObject *weak_target(Comparer *comparer, size_t side, BoughLinks links, size_t i) {
    const BoughObject *target = i < links.count ? bough_links_at(links, i) : NULL;
    return target && (number_of(comparer, side, target) || is_owned(comparer, side, target))
               ? target
               : NULL;
}

static void compare_weak_field(Comparer *comparer, size_t number, const BoughField *field) {
    const BoughObject *const *objects = comparer->pairs.items[number - 1].objects;
    const BoughField *other = counterpart(objects[1], field);
    if (!other) return;
    BoughLinks a = bough_links(objects[0], field), b = bough_links(objects[1], other);
    if (field->kind == BOUGH_KIND_WEAK_LIST && a.count != b.count) {
        char counts[2][32];
        snprintf(counts[0], sizeof counts[0], "%zu links", a.count);
        snprintf(counts[1], sizeof counts[1], "%zu links", b.count);
        report(comparer, number, field->name, SIZE_MAX, counts[0], counts[1]);
        return;
    }
    for (size_t i = 0; (i < a.count || i < b.count) && !comparer->stopped; i++) {
        Pair link = {
            {weak_target(comparer, 0, a, i), weak_target(comparer, 1, b, i)}, number, field, i};
        if (!link.objects[0] != !link.objects[1] ||
            number_of(comparer, 0, link.objects[0]) != number_of(comparer, 1, link.objects[1]))
            report_links(comparer, &link);
    }
}

ptrdiff_t bough_compare(const void *first, const void *second, const BoughCompareOptions *options,
                        BoughError *error) {
    Comparer comparer = {.options = options ? *options : (BoughCompareOptions){0}};
    if (!first || !second) return first != second;
    visit(&comparer, (Pair){.objects = {first, second}});
    while (comparer.waiting.count && !comparer.stopped)
        visit(&comparer, comparer.waiting.items[--comparer.waiting.count]);
    for (size_t number = 1; number <= comparer.pairs.count && !comparer.stopped; number++) {
        BoughFieldSet owning = comparer.pairs.items[number - 1].objects[0]->type->runtime->owning;
        for (size_t i = 0; i < owning.count; i++)
            if (bough_kind_is_weak(owning.items[i]->kind))
                compare_weak_field(&comparer, number, owning.items[i]);
    }
    for (size_t side = 0; side < 2; side++) {
        bough_free(comparer.numbers[side].entries);
        bough_reach_free(&comparer.owned[side]);
    }
    bough_free(comparer.pairs.items);
    bough_free(comparer.waiting.items);
    if (comparer.out_of_memory) bough_fail_memory(error);
    return comparer.out_of_memory ? -1 : (ptrdiff_t)comparer.count;
}
