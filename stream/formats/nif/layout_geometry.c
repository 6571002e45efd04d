// Shapes, their vertices, and skins.
#include "layout_internal.h"

const NifLayout bough_nif_geometry_layouts[] = {
    {"NiGeometry", "NiAVObject", ""},
    {"Shape", NULL,
     "data:link ver>=3.3.0.13{ skin:link } ver>=10.0.1{ Shaders } "
     "bs>34{ shader:link alpha:link }"},
    {"Shaders", NULL,
     "ver<=20.1.0.3{ has_material?{ material_name:text material_data:i32=-1 } }"
     "else{ material_count:u32 material_names:Name[material_count] "
     "material_data:i32[material_count]=-1 active_material:i32=-1 "
     "ver>=20.2.0.7{ material_is_stale:bool } } "
     "ver==10.2{ user==1{ unknown_byte:u8 } } ver>=10.3.0.1{ ver<=10.4.0.1{ unknown:i32 } }"},
    {"NiTriShape", "NiGeometry", "Shape"},
    {"NiTriStrips", "NiGeometry", "Shape"},
    {"NiLines", "NiGeometry", "Shape"},
    {"BSSegmentedTriShape", "NiTriShape", "Segments"},
    {"Segments", NULL, "segments:(flags:u8,first:u32,faces:u32)[u32]"},
    {"BSLODTriShape", "NiGeometry", "Shape level_faces:u32[3]"},

    {"NiGeometryData", "NiObject",
     "ver>=10.1.0.114{ group:i32 } count:u16 ver>=10.1{ keep:u8 compress:u8 } "
     "has_positions?{ positions:vec3[count] } ver>=10.0.1{ sets:u16 } bs>34{ surface:u32 } "
     "has_normals?{ normals:vec3[count] "
     "ver>=10.1{ sets&0x3000{ tangents:vec3[count] bitangents:vec3[count] } } } Sphere "
     "has_colors?{ colors:vec4[count]=1 } "
     "ver<=4.2.2{ sets:u16 } ver<=4.0.0.2{ has_uvs?{ UvSets } }else{ UvSets } "
     "ver>=10.0.1{ consistency:u16 } ver>=20.0.0.4{ streams:link }"},
    {"UvSets", NULL, "bs202{ uvs:vec2[sets&1][count] }else{ uvs:vec2[sets&63][count] }"},
    {"NiTriShapeData", "NiGeometryData",
     "faces:u16 corner_count:u32=#corners has_corners?10.1{ corners:u16[faces][3] } "
     "ver>=3.1{ twins:Twins[u16] }"},
    {"NiTriShapeDynamicData", "NiTriShapeData", "active_vertices:u16 active_faces:u16"},
    {"Twins", NULL, "vertices:u16[u16]"},
    {"NiTriStripsData", "NiGeometryData",
     "faces:u16 lengths:u16[u16] has_strips?10.0.1.3{ strips:u16[+lengths] }"},
    {"NiLinesData", "NiGeometryData", "editor{ joined:bool[count] }else{ joined:u8[count] }"},
    {"NiAdditionalGeometryData", "NiObject", "Streams blocks:StreamBlock[u32]"},
    {"Streams", NULL,
     "count:u16 streams:(type:u32,unit:u32,size:u32,stride:u32,block:u32,offset:u32,flags:u8)"
     "[u32]"},
    {"StreamBlock", NULL, "has_bytes?{ StreamBytes }"},
    {"StreamBytes", NULL,
     "size:u32 offsets:u32[u32] count:u32 sizes:u32[count] bytes:byte[count][size]"},

    {"NiSkinInstance", "NiObject",
     "data:link ver>=10.1.0.101{ partition:link } root:weak bones:weak[u32]"},
    {"BSDismemberSkinInstance", "NiSkinInstance", "body_parts:(flags:u16,part:u16)[u32]"},
    {"NiSkinData", "NiObject",
     "Placement count:u32 ver>=4.0.0.2{ ver<=10.1{ partition:link } } "
     "ver>=4.2.1{ weighted:bool=1 } bones:Bone[count]"},
    {"Placement", NULL, "rotation:mat3 translation:vec3 scale:f32=1"},
    {"Bone", NULL,
     "Placement Sphere ver<4.2.2{ Weights }else{ ^weighted{ Weights }else{ weight_count:u16 } }"},
    {"Weights", NULL, "weights:(vertex:u16,weight:f32)[u16]"},
    {"NiSkinPartition", "NiObject",
     "batch_count:u32 bs>=100{ data_size:u32 vertex_size:u32 vertex_format:u32[2] "
     "data_size{ packed:vertex[data_size/vertex_size] } } batches:Batch[batch_count]"},
    {"Batch", NULL,
     "count:u16 faces:u16 bone_count:u16 strip_count:u16 width:u16=4 bones:u16[bone_count] "
     "has_vertices?10.1{ vertices:u16[count] } has_weights?10.1{ weights:f32[count][width] } "
     "lengths:u16[strip_count] "
     "has_faces?10.1{ strip_count{ strips:u16[+lengths] }else{ corners:u16[faces][3] } } "
     "ver>4.0.0.2{ has_joints?{ Joints } }"
     "else{ editor{ has_joints:bool }else{ has_joints:u8 } has_joints{ Joints } } "
     "bs>34{ level:u8 shares_vertices:bool } "
     "bs>=100{ vertex_format:u32[2] shape_corners:u16[faces][3] }"},
    {"Joints", NULL, "joints:u8[count][width]"},
    // Skins before 3.3.
    {"NiTriShapeSkinController", "NiTimeController",
     "bone_count:u32 lengths:u32[bone_count] bones:weak[bone_count] "
     "influences:(weight:f32,vertex:u16,offset:vec3)[+lengths]"},
    {0},
};
