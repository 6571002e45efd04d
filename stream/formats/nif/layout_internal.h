// How each type of NIF block is laid out. A layout is a list of items, apart by spaces:
//
//     speed:f32          a value that is kept under this name; without a name it is passed over
//     12                 a type of that many bytes
//     link[u32]          an array that follows its own count; u16 and u8 likewise
//     vec3[count]        an array whose count was read earlier, here or in an enclosing record
//     vec2[sets&63][4]   counts multiply, and may be masked; [+name] is the sum of a u16 array
//     bones:Bone[u32]    records, by another layout; with no name or count it is read in line
//     ver>=10.1{ ... }else{ ... }    a choice: a name alone (not 0), or with == != < <= > >= or &
//     bool{ ... }        a flag, and what follows if it is set
//     maybe{ ... }       the same from 10.1; earlier files have no flag, and always what follows
//
// `ver`, `user` and `bs` are the file's three version numbers, and `bs202` is set in Bethesda's
// 20.2.0.7. A name that was not read is 0.
// The types are u8 u16 u32 f32 vec2 vec3 vec4 mat3 bool link; chars (a length, then bytes); text
// (the same, or in later files an index into the header's strings); key1 key3 key4 keyq keyb (a
// key of that many floats, a rotation or a byte, as `kind` says); and volume (a bounding volume).
#pragma once

#include <stddef.h>

typedef struct NifLayout {
    const char *name;
    const char *parent; // whose items come first; NULL for NiObject, and for what is not a block
    const char *items;
} NifLayout;

// Each ends with an entry that has no name.
extern const NifLayout bough_nif_node_layouts[], bough_nif_geometry_layouts[],
    bough_nif_property_layouts[], bough_nif_animation_layouts[], bough_nif_particle_layouts[],
    bough_nif_havok_layouts[];
