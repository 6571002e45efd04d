// Setting fields so that it can be taken back. Each change is an object, so that a scene saved in
// mid-play goes on as it would have; and the next frame's change of the same field uses it again.
#include "../../object/access_internal.h"
#include "../../object/describe_internal.h"
#include "../../object/links_internal.h"
#include "../../object/names_internal.h"
#include "../../object/size_internal.h"
#include "../../scene/graph/running_internal.h"
#include "script_internal.h"

enum {
    CHANGE_BYTES = 400,       // about, for one with no long value
    MOST_RESTORED = 16 << 20, // bytes by which taking back a file's change may grow an object
};

typedef struct Side {
    BoughArray *numbers;
    char *text;
    BoughWeak *link;
} Side;

typedef struct BoughScriptChange {
    BoughObject base;
    BoughWeak *target;
    char *field;
    bool is_made;
    Side found, left;
    BoughObject *kept;

    const BoughField *bound; // NULL if it is from a file or a clone
} BoughScriptChange;

typedef BoughScriptChange Change;

static void unbind(BoughObject *object, const BoughField *field) {
    (void)field;
    ((Change *)object)->bound = NULL;
}

#define SIDE_FIELD(side, member, Kind, text, ...)                                                  \
    {                                                                                              \
        .name = #side "_" #member, .kind = BOUGH_KIND_##Kind,                                      \
        .offset = offsetof(Change, side.member), .help = text, __VA_ARGS__                         \
    }

BOUGH_DEFINE_TYPE(
    BoughScriptChange, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "Kept by a ScriptController: a change that it will take back",
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(Change, target, WEAK, BoughObject, .changed = unbind,
                         .help = "What was changed"),
        BOUGH_FIELD(Change, field, .changed = unbind, .help = "Which of its fields"),
        BOUGH_FIELD(Change, is_made, .flags = BOUGH_FIELD_FIXED, .help = "Not yet taken back"),
        SIDE_FIELD(found, numbers, ARRAY, "What it held", .element = BOUGH_ELEMENT_DOUBLE),
        SIDE_FIELD(found, text, TEXT, "The same, for text", .flags = 0),
        SIDE_FIELD(found, link, WEAK, "The same, for a link", .target = &BoughObject_type),
        SIDE_FIELD(left, numbers, ARRAY, "What it was given", .element = BOUGH_ELEMENT_DOUBLE),
        SIDE_FIELD(left, text, TEXT, "The same, for text", .flags = 0),
        SIDE_FIELD(left, link, WEAK, "The same, for a link", .target = &BoughObject_type),
        BOUGH_LINK_FIELD(Change, kept, LINK, BoughObject, .help = "What a counted link held")));

static const BoughField *kept_field(void) {
    return &BoughScriptChange_type.fields[BoughScriptChange_type.field_count - 1];
}

static const BoughArray *array_in(const BoughObject *object, const BoughField *field) {
    return field->kind == BOUGH_KIND_ARRAY ? *(BoughArray *const *)bough_value(object, field)
                                           : NULL;
}

static const char *text_in(const BoughObject *object, const BoughField *field) {
    const char *text =
        field->kind == BOUGH_KIND_TEXT ? *(char *const *)bough_value(object, field) : NULL;
    return text ? text : "";
}

static BoughObject *link_in(const BoughObject *object, const BoughField *field) {
    BoughLinks links =
        bough_kind_is_link(field->kind) ? bough_links(object, field) : (BoughLinks){0};
    return links.count ? bough_links_at(links, 0) : NULL;
}

static size_t count_in(const BoughObject *object, const BoughField *field) {
    return bough_kind_numbers(field->kind) + bough_array_length(array_in(object, field));
}

static double number_in(const BoughObject *object, const BoughField *field, size_t index) {
    return field->kind == BOUGH_KIND_ARRAY
               ? bough_array_number(array_in(object, field), index)
               : bough_value_number(field, bough_value(object, field), index);
}

// False if memory runs out.
static bool note(Side *side, const BoughObject *object, const BoughField *field) {
    if (field->kind == BOUGH_KIND_TEXT) {
        if (side->text && !strcmp(side->text, text_in(object, field))) return true;
        bough_free(side->text);
        side->text = NULL;
        return !*text_in(object, field) || (side->text = bough_copy_text(text_in(object, field)));
    }
    if (bough_kind_is_link(field->kind)) {
        bough_weak_release(side->link);
        side->link = NULL;
        return !link_in(object, field) || (side->link = bough_weak_new(link_in(object, field)));
    }
    size_t count = count_in(object, field), width = bough_array_width(array_in(object, field));
    if (!width) width = count;
    if (bough_array_length(side->numbers) != count || bough_array_width(side->numbers) != width ||
        bough_array_is_shared(side->numbers)) {
        bough_array_release(side->numbers);
        side->numbers =
            count ? bough_array_new(BOUGH_ELEMENT_DOUBLE, count / width, width, NULL) : NULL;
    }
    double *numbers = side->numbers ? bough_array_to_write(side->numbers) : NULL;
    for (size_t i = 0; numbers && i < count; i++) numbers[i] = number_in(object, field, i);
    return numbers || !count;
}

static bool holds(const BoughObject *object, const BoughField *field, const Side *side) {
    if (field->kind == BOUGH_KIND_TEXT)
        return !strcmp(side->text ? side->text : "", text_in(object, field));
    if (bough_kind_is_link(field->kind))
        return link_in(object, field) == bough_weak_target(side->link);
    const double *numbers = bough_array_data(side->numbers);
    size_t count = count_in(object, field);
    bool same = count == bough_array_length(side->numbers);
    for (size_t i = 0; same && i < count; i++) {
        double number = number_in(object, field, i);
        same = number == numbers[i] || (isnan(number) && isnan(numbers[i]));
    }
    return same;
}

static bool store_array(BoughObject *object, const BoughField *field, BoughScriptValue value,
                        BoughError *error) {
    size_t count = value.rows * value.width;
    if (count && field->width && value.width != field->width)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s has rows of %u", field->name,
                          field->width);
    double most = field->element == BOUGH_ELEMENT_BYTE ? UINT8_MAX : UINT32_MAX;
    for (size_t i = 0; field->element < BOUGH_ELEMENT_FLOAT && i < count; i++)
        if (!(value.numbers[i] >= 0 && value.numbers[i] <= most))
            return bough_fail(error, BOUGH_ERROR_INVALID, "%s holds numbers from 0 to %.0f",
                              field->name, most);
    BoughArray *array =
        count ? bough_array_new(field->element, value.rows, value.width, NULL) : NULL;
    if (count && !array) return bough_fail_memory(error);
    void *out = array ? bough_array_to_write(array) : NULL;
    for (size_t i = 0; out && i < count; i++) {
        double number = value.numbers[i];
        if (field->element == BOUGH_ELEMENT_BYTE) ((uint8_t *)out)[i] = (uint8_t)number;
        if (field->element == BOUGH_ELEMENT_UINT) ((uint32_t *)out)[i] = (uint32_t)number;
        if (field->element == BOUGH_ELEMENT_FLOAT) ((float *)out)[i] = (float)number;
        if (field->element == BOUGH_ELEMENT_DOUBLE) ((double *)out)[i] = number;
    }
    bool ok = bough_store_array(object, field, array, error);
    bough_array_release(array);
    return ok;
}

// What a link held may be in the schedule that is being run, so it must outlast the update.
static bool store_link(BoughObject *object, const BoughField *field, BoughObject *link,
                       BoughError *error) {
    if (bough_kind_is_list(field->kind) || field->flags & BOUGH_FIELD_SOLE)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s cannot be set by a script", field->name);
    return (field->kind == BOUGH_KIND_WEAK || bough_update_keep(link_in(object, field), error)) &&
           bough_store_link(object, field, link, error);
}

static bool store(BoughObject *object, const BoughField *field, BoughScriptValue value,
                  BoughError *error) {
    if (field->kind == BOUGH_KIND_TEXT) return bough_store_text(object, field, value.text, error);
    if (field->kind == BOUGH_KIND_ARRAY) return store_array(object, field, value, error);
    if (bough_kind_is_link(field->kind)) return store_link(object, field, value.link, error);
    size_t count = bough_kind_numbers(field->kind);
    void *member = value.rows * value.width == count ? bough_value_to_write(object, field) : NULL;
    if (!member) return bough_fail_memory(error);
    for (size_t i = 0; i < count; i++) bough_value_set_number(field, member, i, value.numbers[i]);
    bough_notify(object, field);
    return true;
}

static void put(const Change *change, const Side *side) {
    BoughScriptValue value = {bough_array_data(side->numbers), bough_array_rows(side->numbers),
                              bough_array_width(side->numbers), side->text,
                              bough_weak_target(side->link)};
    store(bough_weak_target(change->target), change->bound, value, NULL);
}

// Any controller may set such a field to anything that it allows.
static bool is_always_safe(const BoughField *field) {
    return bough_kind_is_plain(field->kind) && bough_field_is_animatable(field);
}

static uint64_t weight_of(const BoughObject *object, const BoughField *field) {
    uint64_t own = bough_kind_is_plain(field->kind)
                       ? 0
                       : sizeof(double) * count_in(object, field) + strlen(text_in(object, field));
    return bough_capped_sum(own, object->type->runtime->demands ? bough_object_demand(object) : 0);
}

// NULL if memory runs out.
static Change *change_for(BoughList *changes, size_t place, BoughObject *object,
                          const BoughField *field) {
    Change *change = bough_list_item(changes, place);
    if (change && change->bound == field && bough_weak_target(change->target) == object)
        return change;
    while (bough_list_size(changes) > place)
        bough_release(bough_list_take(changes, bough_list_size(changes) - 1, 0));
    change = bough_object_new(BOUGH_TYPE(BoughScriptChange), NULL);
    if (change && (change->target = bough_weak_new(object)) &&
        (change->field = bough_copy_text(field->name)) && bough_list_reserve(changes, place + 1) &&
        bough_list_put(changes, place, change, 0)) {
        change->bound = field;
        return change;
    }
    bough_release(change);
    return NULL;
}

// What `event` sets must stay, even if it is just what `apply` had left there.
static void let_stay(lua_State *lua, const BoughList *undo, const BoughObject *object,
                     const BoughField *field) {
    bough_script_spend(lua, bough_list_size(undo) / 8);
    for (size_t i = 0; i < bough_list_size(undo); i++) {
        Change *change = bough_list_item(undo, i);
        if (bough_weak_target(change->target) == object && change->field &&
            !strcmp(change->field, field->name))
            change->is_made = false;
    }
}

void bough_script_set(lua_State *lua, BoughObject *object, const BoughField *field,
                      BoughScriptValue value) {
    BoughScriptCall *call = bough_script_present(lua);
    if (!call->undo && call->controller) let_stay(lua, &call->controller->undo, object, field);
    uint64_t before = weight_of(object, field);
    uint64_t noted = CHANGE_BYTES +
                     sizeof(double) * (count_in(object, field) + value.rows * value.width) +
                     strlen(text_in(object, field)) + (value.text ? strlen(value.text) : 0);
    bough_script_spend_bytes(lua, noted);
    if (call->undo) call->grown += (int64_t)noted;
    if (!is_always_safe(field))
        bough_script_spend(lua, 20 + bough_object_size(object).arrays / 256);
    Change *change =
        change_for(call->undo ? call->undo : &call->changes, call->change_count, object, field);
    BoughError error;
    bool ok = ((change && note(&change->found, object, field)) || bough_fail_memory(&error)) &&
              (field->kind != BOUGH_KIND_LINK ||
               bough_store_link(change, kept_field(), link_in(object, field), &error)) &&
              store(object, field, value, &error);
    if (ok && !note(&change->left, object, field)) {
        put(change, &change->found);
        ok = bough_fail_memory(&error);
    }
    bough_script_require(lua, ok, &error);
    if (ok) change->is_made = true;
    call->change_count++;
    uint64_t after = weight_of(object, field);
    if (after > before) bough_script_spend_bytes(lua, after - before);
    if (after > before || !call->undo) call->grown += (int64_t)(after - before);
}

bool bough_script_validate_changes(const BoughList *changes, BoughError *error) {
    for (size_t i = 0; i < bough_list_size(changes); i++) {
        const Change *change = bough_list_items(changes)[i];
        BoughObject *object =
            change->is_made && change->bound ? bough_weak_target(change->target) : NULL;
        if (object && !is_always_safe(change->bound) && !bough_validate_one(object, error))
            return false;
    }
    return true;
}

// A file may hold anything in a change.
static bool bind(Change *change) {
    const BoughObject *object = bough_weak_target(change->target);
    const BoughField *field = object && change->field && !bough_script_is_closed(object->type)
                                  ? bough_type_field(object->type, change->field, NULL)
                                  : NULL;
    if (field && !(field->target && bough_script_is_closed(field->target))) change->bound = field;
    return change->bound;
}

// Returns by how much its object has grown.
static uint64_t take_back(Change *change) {
    const BoughObject *object = bough_weak_target(change->target);
    change->is_made =
        object && (change->bound || bind(change)) && holds(object, change->bound, &change->left);
    if (!change->is_made) return 0;
    uint64_t before = weight_of(object, change->bound);
    put(change, &change->found);
    uint64_t after = weight_of(object, change->bound);
    return after > before ? after - before : 0;
}

// What something else has set meanwhile may not go with the old values. They are then left out.
void bough_script_take_back(const BoughList *changes) {
    Change *const *all = (Change *const *)bough_list_items(changes);
    size_t count = bough_list_size(changes);
    uint64_t grown = 0;
    for (size_t i = count; i--;) {
        bool is_trusted = all[i]->bound;
        uint64_t growth = all[i]->is_made ? take_back(all[i]) : 0;
        if (!is_trusted) grown = bough_capped_sum(grown, growth);
    }
    bool stays = grown <= MOST_RESTORED && bough_script_validate_changes(changes, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!stays && all[i]->is_made) put(all[i], &all[i]->left);
        all[i]->is_made = false;
    }
}

static size_t bytes_of(const Side *side) {
    return sizeof(double) * bough_array_length(side->numbers) +
           (side->text ? strlen(side->text) : 0);
}

// False if memory runs out.
static bool merge(BoughList *all, Change *later) {
    for (size_t i = 0; i < bough_list_size(all); i++) {
        Change *change = bough_list_item(all, i);
        if (change->target != later->target || change->bound != later->bound) continue;
        Side former = change->left;
        change->left = later->left;
        later->left = former;
        return true;
    }
    return bough_list_put(all, bough_list_size(all), later, 0) && bough_retain(later);
}

size_t bough_script_merge_changes(BoughList *all, const BoughList *later) {
    enum {
        MOST_CHANGES = 256 // so that the search stays short
    };
    for (size_t i = 0; i < bough_list_size(later); i++) {
        Change *change = bough_list_item(later, i);
        if (change->is_made && (bough_list_size(all) > MOST_CHANGES || !merge(all, change)))
            return SIZE_MAX;
    }
    size_t bytes = 0;
    for (size_t i = 0; i < bough_list_size(all); i++) {
        const Change *change = bough_list_item(all, i);
        bytes += CHANGE_BYTES + bytes_of(&change->found) + bytes_of(&change->left);
    }
    return bytes;
}

void bough_script_free_changes(BoughList *changes) {
    while (bough_list_size(changes))
        bough_release(bough_list_take(changes, bough_list_size(changes) - 1, 0));
    bough_list_free(changes);
}
