// Field tables. A type lists its fields once, and saving, loading, cloning, comparing, validation
// and animation all work from that list.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

typedef struct BoughObject BoughObject;
typedef struct BoughType BoughType;
typedef struct BoughField BoughField;
typedef struct BoughArray BoughArray;
typedef struct BoughWeak BoughWeak;

// An ordered list of links; read it with bough_list_count and bough_list_at. The member is private.
typedef struct BoughList {
    void *word;
} BoughList;

// What a field holds, and the C type of its member. Files store these numbers.
typedef enum BoughKind {
    BOUGH_KIND_BOOL,      // bool
    BOUGH_KIND_INT,       // int32_t
    BOUGH_KIND_UINT,      // uint32_t
    BOUGH_KIND_CHOICE,    // an enum that counts from 0
    BOUGH_KIND_DOUBLE,    // double
    BOUGH_KIND_FLOAT,     // float
    BOUGH_KIND_VEC2,      // BoughVec2
    BOUGH_KIND_VEC3,      // BoughVec3
    BOUGH_KIND_VEC4,      // BoughVec4
    BOUGH_KIND_QUAT,      // BoughQuat
    BOUGH_KIND_AFFINE,    // BoughAffine
    BOUGH_KIND_TEXT,      // char *: any bytes but NUL; NULL is empty
    BOUGH_KIND_ARRAY,     // BoughArray *; NULL is empty
    BOUGH_KIND_LINK,      // a counted pointer to an object, or NULL
    BOUGH_KIND_WEAK,      // BoughWeak *
    BOUGH_KIND_LIST,      // BoughList of counted links, none of them NULL
    BOUGH_KIND_WEAK_LIST, // BoughList of weak links
} BoughKind;

// What an array's rows are made of. Files store these numbers.
typedef enum BoughElement {
    BOUGH_ELEMENT_BYTE,   // uint8_t
    BOUGH_ELEMENT_UINT,   // uint32_t
    BOUGH_ELEMENT_FLOAT,  // float
    BOUGH_ELEMENT_DOUBLE, // double
} BoughElement;

typedef enum BoughFieldFlags {
    BOUGH_FIELD_FIXED = 1 << 0,    // controllers may not drive this number
    BOUGH_FIELD_ANIMATED = 1 << 1, // controllers may drive this array of floats
    BOUGH_FIELD_COLOR = 1 << 2,    // editors show it as a colour
    BOUGH_FIELD_OPTIONAL = 1 << 3, // a float or double in which NaN, the default, means unset
    BOUGH_FIELD_SOLE = 1 << 4,     // its targets have one owner, as a node has one parent
    BOUGH_FIELD_COLD = 1 << 5,     // for the library: the member is in the object's cold part
} BoughFieldFlags;

struct BoughField {
    const char *name; // unique in its type, so it may have a prefix; see type.h
    const char *help;
    BoughKind kind;
    uint32_t flags;
    size_t offset;

    // The default of a number, choice or vector. Rotations and matrices start as the identity;
    // text, arrays and links start empty.
    double initial[4];
    double min, max;            // limits on each number of a number or vector, if min < max
    const char *const *choices; // a choice's names, ending with NULL
    const BoughType *target;    // what a link must derive from
    BoughElement element;       // of an array
    uint32_t width;             // elements in an array's row; 0 lets each array choose
    const char *formerly;       // an earlier name, which files may still use

    // Called after a setter or a controller changes the field. Loading and cloning do not call it.
    void (*changed)(BoughObject *object, const BoughField *field);
    void *reserved[3];
};

// clang-format off
// A number, vector or text member. Further arguments set members of BoughField, at least `.help`.
#define BOUGH_FIELD(Struct, member, ...)                                                           \
    BOUGH_FIELD_OF_KIND(Struct, member, BOUGH_KIND_OF(((Struct *)0)->member), __VA_ARGS__)
#define BOUGH_CHOICE_FIELD(Struct, member, names, ...)                                             \
    BOUGH_FIELD_OF_KIND(Struct, member, BOUGH_KIND_CHOICE, .choices = (names), __VA_ARGS__)
#define BOUGH_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
// `Element` is BYTE, UINT, FLOAT or DOUBLE.
#define BOUGH_ARRAY_FIELD(Struct, member, Element, row_width, ...)                                 \
    BOUGH_FIELD_OF_KIND(Struct, member, BOUGH_KIND_ARRAY, .element = BOUGH_ELEMENT_##Element,      \
                        .width = (row_width), __VA_ARGS__)
// `Kind` is LINK, WEAK, LIST or WEAK_LIST.
#define BOUGH_LINK_FIELD(Struct, member, Kind, Target, ...)                                        \
    BOUGH_FIELD_OF_KIND(Struct, member, BOUGH_KIND_##Kind, .target = &Target##_type, __VA_ARGS__)

#define BOUGH_FIELD_OF_KIND(Struct, member, field_kind, ...)                                       \
    {.name = #member, .kind = (field_kind), .offset = offsetof(Struct, member), __VA_ARGS__}
#define BOUGH_KIND_OF(member)                                                                      \
    _Generic((member), bool: BOUGH_KIND_BOOL, int32_t: BOUGH_KIND_INT, uint32_t: BOUGH_KIND_UINT,  \
             double: BOUGH_KIND_DOUBLE, float: BOUGH_KIND_FLOAT, BoughVec2: BOUGH_KIND_VEC2,       \
             BoughVec3: BOUGH_KIND_VEC3, BoughVec4: BOUGH_KIND_VEC4, BoughQuat: BOUGH_KIND_QUAT,   \
             BoughAffine: BOUGH_KIND_AFFINE, char *: BOUGH_KIND_TEXT)
// clang-format on

// Such as "vec3" or "weak_list".
const char *bough_kind_name(BoughKind kind);
// Such as "float".
const char *bough_element_name(BoughElement element);
// How many numbers a value of this kind has: 1 to 12, or 0 for text, arrays and links.
size_t bough_kind_numbers(BoughKind kind);
bool bough_field_is_animatable(const BoughField *field);

BOUGH_END_API
