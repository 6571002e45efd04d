// How each type of NIF block is laid out. A layout is a list of items, apart by spaces:
//
//     speed:f32              a field; every field has a name, which a record has only once
//     scale:f32=1            with what a new block starts with, if not 0; a list such as 1,0,0
//                            repeats, `none` is -FLT_MAX, and `#name` follows that array's length
//     children:link[u32]     an array that follows its own count; u16 and u8 likewise
//     normals:vec3[count]    an array whose count is an earlier field; ^count is the outer record's
//     uvs:vec2[sets&63][4]   two counts multiply; one may be masked, or divided as in [size/16];
//                            [+name] is the sum of an array, and [nested] counts bounding volumes
//     weights:(vertex:u16,weight:f32)[u16]   rows of numbers, packed as in the file
//     bones:Bone[u32]        records, by another layout; `Bone` alone puts its fields in line
//     kind:u32 ... size:u32  the parent's fields come at the dots, where there are any, or else
//     first ver>=10.1{ ... }else{ ... }    a choice: a name alone (not 0), or with == != < <= > >=
//     or & has_normals?{ ... }    a bool of this name, and what follows if it is set
//     has_faces?10.1{ ... }  the same from that version; before it there is always what follows
//
// `ver`, `user` and `bs` are the file's three version numbers, and `bs202` is set in Bethesda's
// 20.2.0.7. `exact` is set unless the layout is being read as another's parent, and `editor` in a
// 4.0.0.2 file that is laid out as editors take it to be, not as the engine has it. The types are:
//
//     u8 i8 u16 i16 u32 i32 f16 f32 vec2 vec3 vec4 mat3 bool, and byte for what is not a number
//     link      the number of a block that this one owns; weak, of one that it only points to;
//               back, a weak link that may hold rubbish, as no reader follows it
//     chars     a length, then bytes; text is the same or, from 20.1, one of the header's strings
//     key1 key3 key4 keyq keyb    a key of that many floats, a rotation or a byte, as `kind` says
//     vertex    Special Edition's packed vertex, as `vertex_format` says
//
// A layout is checked, and its choices by version are made, when its type is registered with a
// file. What remains is a list of NifItems.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct NifLayout {
    const char *name;
    const char *parent; // whose items come first; NULL for NiObject, and for what is not a block
    const char *items;
} NifLayout;

// Each ends with an entry that has no name.
extern const NifLayout bough_nif_node_layouts[], bough_nif_geometry_layouts[],
    bough_nif_property_layouts[], bough_nif_animation_layouts[], bough_nif_particle_layouts[],
    bough_nif_havok_layouts[], bough_nif_bethesda_layouts[], bough_nif_mesh_layouts[];

// One number in an item of an array. A string of these repeats until the item's stride is filled.
typedef enum NifCell {
    NIF_U8 = 'B',
    NIF_I8 = 'b',
    NIF_U16 = 'H',
    NIF_I16 = 'h',
    NIF_U32 = 'I',
    NIF_I32 = 'i',
    NIF_F16 = 'e',
    NIF_F32 = 'f',
    NIF_BYTE = 'x',
    NIF_LINK = 'L',
    NIF_WEAK = 'W',
    NIF_BACK = 'P',
} NifCell;

static inline uint32_t nif_cell_size(char cell) {
    if (cell == NIF_U8 || cell == NIF_I8 || cell == NIF_BYTE) return 1;
    return cell == NIF_U16 || cell == NIF_I16 || cell == NIF_F16 ? 2 : 4;
}

static inline bool nif_cell_links(char cell) {
    return cell == NIF_LINK || cell == NIF_WEAK || cell == NIF_BACK;
}

// A test of an earlier field, on which an item's presence depends.
typedef struct NifGuard {
    const struct NifGuard *outer;
    const char *name;
    char sign; // one of = < > &
    uint32_t operand;
    bool negated, is_flag;
} NifGuard;

typedef struct NifDimension {
    enum {
        NIF_FIXED, // `number`
        NIF_OWN,   // a count of `number` bytes comes first
        NIF_NAMED, // (name & mask) / number, or else / divisor
        NIF_SUM,
        NIF_NESTED,
    } kind;
    const char *name, *divisor;
    uint32_t number, mask;
} NifDimension;

typedef enum NifItemKind {
    NIF_NUMBERS,
    NIF_KEYS,
    NIF_VERTICES,
    NIF_CHARS,
    NIF_STRING, // one of the header's
    NIF_RECORDS,
} NifItemKind;

typedef struct NifItem {
    const char *name;
    NifItemKind kind;
    const NifGuard *guard; // NULL if it is always there
    NifDimension dimensions[2];
    uint32_t rank;   // how many of those it has
    uint32_t stride; // of numbers; of keys, the size of the value
    const char *cells;
    const char *columns; // the names of a row's members, or NULL
    const char *initial; // or NULL
    bool has_links, is_rotation;
    const struct NifType *type; // of records
} NifItem;
