// Builds graphs from nothing but the field tables, so that every registered type takes part. Types
// constrain their fields in ways that only validate knows, so each change is tried and, if need
// be, taken back.
#include "fixtures.h"

#include "../../object/containers/vector_internal.h"
#include "object/access_internal.h"
#include "object/links_internal.h"

enum {
    MOST_TRIES = 3000
};

typedef struct Maker {
    uint64_t seed;
    bool wild;
    size_t rows; // what arrays usually have, since many must agree
    BOUGH_VECTOR(BoughObject *) pool;
} Maker;

static bool one_in(Maker *maker, size_t count) {
    return random_below(&maker->seed, count) == 0;
}

static void random_real(Maker *maker, void *out, bool is_double, double tame) {
    static const double edges[] = {-0.0, INFINITY, -INFINITY, NAN, 1e-45, 5e-324, 3.4e38, 0.1, 1e7};
    uint64_t bits = random_bits(&maker->seed);
    bool odd = maker->wild && one_in(maker, 3);
    double number = odd ? edges[bits % BOUGH_COUNT_OF(edges)] : tame;
    if (odd && one_in(maker, 4)) bits |= is_double ? 0x7FF0000000000000U : 0x7F800000U;
    if (odd && one_in(maker, 2))
        memcpy(out, &bits, is_double ? 8 : 4);
    else if (is_double)
        *(double *)out = number;
    else
        *(float *)out = (float)number;
}

static void random_plain(Maker *maker, const BoughField *field, void *value) {
    for (size_t i = 0; i < bough_kind_numbers(field->kind); i++) {
        double tame = (double)random_below(&maker->seed, 33) / 8;
        if (field->kind <= BOUGH_KIND_UINT && maker->wild && one_in(maker, 4))
            tame = (int32_t)random_bits(&maker->seed) * 2.0;
        if (field->kind == BOUGH_KIND_CHOICE)
            tame = (double)random_below(&maker->seed, bough_field_choice_count(field));
        if (field->kind == BOUGH_KIND_BOOL) tame = one_in(maker, 2);
        if (field->kind < BOUGH_KIND_DOUBLE || field->min < field->max)
            bough_value_set_number(field, value, i, tame);
        else
            random_real(maker, (float *)value + i, field->kind == BOUGH_KIND_DOUBLE, tame);
    }
}

static void random_text(Maker *maker, BoughObject *object, const BoughField *field) {
    static const char *const plain[] = {"translation", "lift", "left arm", "mass"};
    static const char *const awkward[] = {"no",
                                          "007",
                                          "1e3",
                                          "~",
                                          "null",
                                          " a",
                                          "a ",
                                          "a: b",
                                          "a #b",
                                          "- a",
                                          "'",
                                          "\"\\",
                                          "a\nb",
                                          "\n",
                                          "a\r\n  b",
                                          "\t",
                                          "\xC2\x85",
                                          "\x7F",
                                          "\033[",
                                          "\xFF\xFE",
                                          "*a",
                                          "&a",
                                          "!a",
                                          "{a}",
                                          "[",
                                          "%TAG",
                                          "---",
                                          "<<",
                                          "é",
                                          "\xEF\xBB\xBF",
                                          "\xE2\x80\xA8",
                                          "\xF0\x9F\xA6\x8A",
                                          "\xEF\xBF\xBF",
                                          "                                    x"};
    char text[400];
    stpcpy(text, plain[random_below(&maker->seed, BOUGH_COUNT_OF(plain))]);
    if (maker->wild && !one_in(maker, 3)) {
        char *end = text;
        for (size_t count = one_in(maker, 2) ? 1 : 8; count--;)
            end = stpcpy(end, awkward[random_below(&maker->seed, BOUGH_COUNT_OF(awkward))]);
    }
    bough_store_text(object, field, text, NULL);
}

static void random_array(Maker *maker, BoughObject *object, const BoughField *field) {
    size_t rows = one_in(maker, 6) ? random_below(&maker->seed, maker->wild ? 80 : 7) : maker->rows;
    size_t width = field->width ? field->width : 1 + random_below(&maker->seed, 4);
    BoughArray *array = rows ? bough_array_new(field->element, rows, width, NULL) : NULL;
    size_t size = bough_element_size(field->element);
    unsigned shift = maker->wild && one_in(maker, 3) ? random_below(&maker->seed, 32) : 0;
    bool counts_up = one_in(maker, 2);
    for (size_t i = 0; i < rows * width; i++) {
        uint32_t whole = (uint32_t)(counts_up ? i : random_below(&maker->seed, 3)) << shift;
        char *out = (char *)bough_array_to_write(array) + i * size;
        if (field->element < BOUGH_ELEMENT_FLOAT)
            memcpy(out, &whole, size);
        else if (counts_up)
            memcpy(out,
                   size == 8 ? (void *)&(double){(double)i / 4} : (void *)&(float){(float)i / 4},
                   size);
        else
            random_real(maker, out, size == 8, whole);
    }
    bough_store_array(object, field, array, NULL);
    bough_array_release(array);
}

static BoughObject *random_target(Maker *maker, const BoughField *field) {
    size_t start = random_bits(&maker->seed) >> 1;
    for (size_t i = 0; i < maker->pool.count; i++) {
        BoughObject *each = maker->pool.items[(start + i) % maker->pool.count];
        if (bough_is(each, field->target)) return each;
    }
    return NULL;
}

static void random_links(Maker *maker, BoughObject *object, const BoughField *field) {
    bool weak = bough_kind_is_weak(field->kind);
    if (!bough_kind_is_list(field->kind)) {
        bough_store_link(object, field, random_target(maker, field), NULL);
        return;
    }
    for (size_t count = 1 + random_below(&maker->seed, maker->rows); count--;)
        bough_insert_link(object, field, 0,
                          weak && one_in(maker, 6) ? NULL : random_target(maker, field), NULL);
}

static void randomise(Maker *maker, BoughObject *object, const BoughField *field) {
    if (bough_kind_is_plain(field->kind)) {
        random_plain(maker, field, bough_value_to_write(object, field));
        bough_notify(object, field);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        random_text(maker, object, field);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        random_array(maker, object, field);
    } else {
        random_links(maker, object, field);
    }
}

static void reset(BoughObject *object, const BoughField *field) {
    if (bough_kind_is_plain(field->kind)) {
        bough_value_set_default(field, bough_value_to_write(object, field));
        bough_notify(object, field);
    } else if (field->kind == BOUGH_KIND_TEXT) {
        bough_store_text(object, field, NULL, NULL);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        bough_store_array(object, field, NULL, NULL);
    } else if (!bough_kind_is_list(field->kind)) {
        bough_store_link(object, field, NULL, NULL);
    } else {
        while (bough_links(object, field).count) bough_remove_link(object, field, 0);
    }
}

static bool is_default(const BoughObject *object, const BoughField *field) {
    if (bough_kind_is_link(field->kind)) return !bough_links(object, field).count;
    return memcmp(bough_value(object, field), bough_default_value(object->type, field),
                  bough_kind_size(field->kind)) == 0;
}

// What an object solely owns may depend on it, as a controller does on its owner's fields.
static bool is_valid(BoughObject *object) {
    BoughFieldSet owning = object->type->runtime->owning;
    for (size_t f = 0; f < owning.count; f++) {
        BoughLinks links = owning.items[f]->flags & BOUGH_FIELD_SOLE
                               ? bough_links(object, owning.items[f])
                               : (BoughLinks){0};
        for (size_t i = 0; i < links.count; i++)
            if (!bough_validate_one(links.items[i], NULL)) return false;
    }
    return bough_validate_one(object, NULL);
}

// Tries some of the fields that are still at their defaults, one at a time.
static void vary(Maker *maker, BoughObject *object, bool weak_only) {
    BoughFieldSet fields = object->type->runtime->fields;
    for (size_t i = 0; i < fields.count; i++) {
        const BoughField *field = fields.items[i];
        if ((weak_only && !bough_kind_is_weak(field->kind)) || !is_default(object, field) ||
            one_in(maker, 3))
            continue;
        randomise(maker, object, field);
        BoughObject **owner = bough_owner_slot(object);
        if (!is_valid(object) || (owner && *owner && !is_valid(*owner))) reset(object, field);
    }
}

// Fields that must agree are found by setting many at once.
static BoughObject *random_object(Maker *maker, const BoughType *type) {
    for (size_t try = 0; try < MOST_TRIES; try++) {
        BoughObject *object = bough_object_new(type, NULL);
        BoughFieldSet fields = type->runtime->fields;
        maker->rows = 1 + random_below(&maker->seed, 4);
        for (size_t i = 0, odds = 2 + try % 50 / 8; i < fields.count; i++)
            if (one_in(maker, odds)) randomise(maker, object, fields.items[i]);
        if (is_valid(object)) {
            vary(maker, object, false);
            return object;
        }
        bough_release(object);
    }
    return NULL;
}

bool is_made_by_instances(const BoughType *type) {
    return type == bough_type_find("Source") || type == bough_type_find("Setting") ||
           type == bough_type_find("InstanceLink");
}

// A type may need an object of one that comes later, so those that fail get a second turn.
static void add_one_of_each(Maker *maker) {
    size_t count = bough_type_count();
    bool made[count];
    memset(made, 0, sizeof made);
    for (size_t turn = 0; turn < 2; turn++) {
        for (size_t i = 0; i < count; i++) {
            const BoughType *type = bough_type_at(i);
            if (type->flags & BOUGH_TYPE_ABSTRACT || is_made_by_instances(type) || made[i])
                continue;
            BoughObject *object = random_object(maker, type);
            made[i] = object && BOUGH_PUSH(maker->pool, object);
            cr_assert(made[i] || !turn, "found no valid %s", bough_type_name(type));
        }
    }
}

void *random_graph(uint64_t seed, size_t objects_per_type, bool wild) {
    Maker maker = {.seed = seed, .wild = wild};
    while (objects_per_type--) add_one_of_each(&maker);
    // Weak links can now point forwards too, and make cycles.
    for (size_t i = 0; i < maker.pool.count; i++) vary(&maker, maker.pool.items[i], true);
    Specimen *top = bough_new(Specimen);
    for (size_t i = maker.pool.count; i--;) {
        BoughObject *object = maker.pool.items[i];
        if (bough_reference_count(object) == 1 || one_in(&maker, 8))
            must(bough_list_append(top, "parts", object, &error));
        bough_release(object);
    }
    bough_free(maker.pool.items);
    must(bough_validate(top, &error));
    return top;
}
