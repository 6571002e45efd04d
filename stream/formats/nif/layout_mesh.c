// What Gamebryo adds from 20.3: meshes made of streams, evaluators, and shadows.
#include "layout_internal.h"

const NifLayout bough_nif_mesh_layouts[] = {
    {"NiMesh", "NiAVObject",
     "Shaders primitive:u32 parts:u16=1 instanced:bool Sphere streams:StreamUse[u32] "
     "modifiers:link[u32]"},
    {"StreamUse", NULL, "stream:link per_instance:bool regions:u16[u16] meanings:Meaning[u32]"},
    {"Meaning", NULL, "name:text index:u32"},
    // Its use and access follow its type's name in the header, each after a byte of 1.
    {"NiDataStream", "NiObject",
     "size:u32 cloning:u32 regions:(first:u32,count:u32)[u32] formats:u32[u32] bytes:byte[size] "
     "streamable:bool=1"},
    {"NiMeshModifier", "NiObject", "submit_at:u16[u32] complete_at:u16[u32]"},
    {"NiSkinningMeshModifier", "NiMeshModifier",
     "flags:u16 root:weak Placement count:u32 bones:weak[count] binds:Placement[count] "
     "flags&2{ bounds:vec4[count] }"},
    {"NiMorphMeshModifier", "NiMeshModifier", "flags:u8 targets:u16 elements:MorphElement[u32]"},
    {"MorphElement", NULL, "Meaning normalizes:u32"},
    {"NiInstancingMeshModifier", "NiMeshModifier",
     "has_nodes:bool culls_each:bool has_bound:bool mesh:link has_bound{ Sphere } "
     "has_nodes{ nodes:link[u32] }"},
    {"NiMeshHWInstance", "NiAVObject", "mesh:link modifier:link"},
    {"NiMorphWeightsController", "NiInterpController",
     "count:u32 interpolators:link[u32] targets:Name[u32]"},
    {"NiSkinningLODController", "NiTimeController",
     "level:u32 bones:link[u32] skins:link[u32] levels:SkinLevel[u32]"},
    {"SkinLevel", NULL, "bone_count:u32 skins:u32[u32]"},
    {"NiShadowGenerator", "NiObject",
     "name:text flags:u16 casters:link[u32] receivers:link[u32] target:back bias:f32 size:u16 "
     "ver>=20.3.0.7{ near:f32 far:f32 width:f32 }"},

    {"NiSequenceData", "NiObject",
     "name:text ver<=20.5.0.1{ count:u32 growth:u32=1 tracks:Track[count] }"
     "else{ evaluators:link[u32] } text_keys:link stop:f32 cycle:u32 frequency:f32=1 "
     "accumulation_root:text accumulation_flags:u32"},
    {"NiEvaluator", "NiObject", "TrackNames channels:u8[4]"},
    {"NiBoolEvaluator", "NiEvaluator", "data:link"},
    {"NiBoolTimelineEvaluator", "NiBoolEvaluator", ""},
    {"NiColorEvaluator", "NiEvaluator", "data:link"},
    {"NiFloatEvaluator", "NiEvaluator", "data:link"},
    {"NiPoint3Evaluator", "NiEvaluator", "data:link"},
    {"NiQuaternionEvaluator", "NiEvaluator", "data:link"},
    {"NiTransformEvaluator", "NiEvaluator", "Pose data:link"},
    {"NiConstBoolEvaluator", "NiEvaluator", "value:f32"},
    {"NiConstFloatEvaluator", "NiEvaluator", "value:f32"},
    {"NiConstPoint3Evaluator", "NiEvaluator", "value:f32[3]"},
    {"NiConstColorEvaluator", "NiEvaluator", "value:f32[4]"},
    {"NiConstQuaternionEvaluator", "NiEvaluator", "value:f32[4]"},
    {"NiConstTransformEvaluator", "NiEvaluator", "Pose"},
    {"NiBSplineEvaluator", "NiEvaluator", "start:f32 stop:f32 spline:link basis:link"},
    {"NiBSplineFloatEvaluator", "NiBSplineEvaluator", "handles:u32=0xFFFF"},
    {"NiBSplinePoint3Evaluator", "NiBSplineEvaluator", "handles:u32=0xFFFF"},
    {"NiBSplineColorEvaluator", "NiBSplineEvaluator", "handles:u32=0xFFFF"},
    {"NiBSplineTransformEvaluator", "NiBSplineEvaluator", "Pose handles:u32[3]=0xFFFF"},
    {"NiBSplineCompFloatEvaluator", "NiBSplineFloatEvaluator", "ranges:vec2"},
    {"NiBSplineCompPoint3Evaluator", "NiBSplinePoint3Evaluator", "ranges:vec2"},
    {"NiBSplineCompColorEvaluator", "NiBSplineColorEvaluator", "ranges:vec2"},
    {"NiBSplineCompTransformEvaluator", "NiBSplineTransformEvaluator", "ranges:vec2[3]"},
    {"NiLookAtEvaluator", "NiEvaluator",
     "style:u16 subject_name:text driven_name:text moves:link rolls:link scales:link"},
    {"NiPathEvaluator", "NiEvaluator", "style:u16 Path"},
    {0},
};
