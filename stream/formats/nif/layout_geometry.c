// Shapes, their vertices, and skins.
#include "layout_internal.h"

const NifLayout bough_nif_geometry_layouts[] = {
    {"NiGeometry", "NiAVObject",
     "data:link skin:link ver>=10.0.1{ Shaders } bs>34{ shader:link alpha:link }"},
    {"Shaders", NULL,
     "ver<=20.1.0.3{ bool{ text u32 } }else{ 8[u32] u32 bool } "
     "ver==10.2{ user==1{ 1 } } ver>=10.3.0.1{ ver<=10.4.0.1{ 4 } }"},
    {"NiTriShape", "NiGeometry", ""},
    {"NiTriStrips", "NiGeometry", ""},
    {"NiLines", "NiGeometry", ""},
    {"BSSegmentedTriShape", "NiTriShape", "9[u32]"},
    {"BSLODTriShape", "NiGeometry", "12"},

    {"NiGeometryData", "NiObject",
     "ver>=10.1.0.114{ 4 } count:u16 ver>=10.1{ 2 } bool{ positions:vec3[count] } "
     "ver>=10.0.1{ sets:u16 } bs>34{ 4 } "
     "bool{ normals:vec3[count] ver>=10.1{ sets&0x3000{ vec3[count][2] } } } vec4 "
     "bool{ colors:vec4[count] } "
     "ver<=4.2.2{ sets:u16 } ver<=4.0.0.2{ bool{ UvSets } }else{ UvSets } "
     "ver>=10.0.1{ 2 } ver>=20.0.0.4{ link }"},
    {"UvSets", NULL, "bs202{ uvs:vec2[sets&1][count] }else{ uvs:vec2[sets&63][count] }"},
    {"NiTriShapeData", "NiGeometryData", "faces:u16 u32 maybe{ corners:u16[faces][3] } Twins[u16]"},
    {"Twins", NULL, "u16[u16]"},
    {"NiTriStripsData", "NiGeometryData",
     "u16 lengths:u16[u16] ver>=10.0.1.3{ bool{ strips:u16[+lengths] } }"
     "else{ strips:u16[+lengths] }"},
    {"NiLinesData", "NiGeometryData", "joined:bool[count]"},
    {"NiAdditionalGeometryData", "NiObject", "u16 25[u32] StreamBlock[u32]"},
    {"StreamBlock", NULL, "bool{ size:u32 4[u32] count:u32 4[count] u8[count][size] }"},

    {"NiSkinInstance", "NiObject",
     "data:link ver>=10.1.0.101{ partition:link } root:link bones:link[u32]"},
    {"BSDismemberSkinInstance", "NiSkinInstance", "4[u32]"},
    {"NiSkinData", "NiObject",
     "Placement count:u32 ver<=10.1{ partition:link } ver>=4.2.1{ weighted:bool } "
     "bones:Bone[count]"},
    {"Placement", NULL, "rotation:mat3 translation:vec3 scale:f32"},
    {"Bone", NULL,
     "Placement vec4 ver<4.2.2{ weights:6[u16] }else{ weighted{ weights:6[u16] }else{ u16 } }"},
    {"NiSkinPartition", "NiObject", "batches:Batch[u32]"},
    {"Batch", NULL,
     "count:u16 faces:u16 bone_count:u16 strip_count:u16 width:u16 bones:u16[bone_count] "
     "maybe{ vertices:u16[count] } maybe{ weights:f32[count][width] } lengths:u16[strip_count] "
     "maybe{ strip_count{ strips:u16[+lengths] }else{ corners:u16[faces][3] } } "
     "bool{ joints:u8[count][width] } bs>34{ 2 }"},
    {0},
};
