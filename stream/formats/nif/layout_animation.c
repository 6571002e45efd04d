// Keys, interpolators, controllers and sequences.
#include "layout_internal.h"

const NifLayout bough_nif_animation_layouts[] = {
    {"FloatKeys", NULL, "count:u32 count{ kind:u32=1 keys:key1[count] }"},
    {"PointKeys", NULL, "count:u32 count{ kind:u32=1 keys:key3[count] }"},
    {"ColorKeys", NULL, "count:u32 count{ kind:u32=1 keys:key4[count] }"},
    {"ByteKeys", NULL, "count:u32 count{ kind:u32=1 keys:keyb[count] }"},
    {"TurnKeys", NULL,
     "count:u32 count{ kind:u32=1 "
     "kind==4{ ver<=10.1{ order:u32 } axes:FloatKeys[3] }else{ keys:keyq[count] } }"},
    {"NiFloatData", "NiObject", "FloatKeys"},
    {"NiPosData", "NiObject", "PointKeys"},
    {"NiColorData", "NiObject", "ColorKeys"},
    {"NiBoolData", "NiObject", "ByteKeys"},
    {"NiVisData", "NiObject", "keys:(time:f32,shown:u8)[u32]"},
    {"NiRotData", "NiObject", "TurnKeys"},
    {"NiUVData", "NiObject", "groups:FloatKeys[4]"},
    {"NiKeyframeData", "NiObject", "rotation:TurnKeys translation:PointKeys scale:FloatKeys"},
    {"NiTransformData", "NiKeyframeData", ""},
    {"NiMorphData", "NiObject", "targets:u32 vertices:u32 relative:u8=1 morphs:Morph[targets]"},
    {"Morph", NULL,
     "ver>=10.1.0.106{ name:text } ver<=10.1{ count:u32 kind:u32=1 keys:key1[count] } "
     "ver>=10.1.0.104{ ver<=20.1.0.2{ bs<10{ weight:f32 } } } offsets:vec3[^vertices]"},
    {"NiBSplineData", "NiObject", "floats:f32[u32] shorts:i16[u32]"},
    {"NiBSplineBasisData", "NiObject", "points:u32"},

    {"NiInterpolator", "NiObject", ""},
    {"Pose", NULL,
     "translation:f32[3]=none rotation:f32[4]=none scale:f32=none "
     "ver<=10.1.0.109{ valid:bool[3] }"},
    {"NiTransformInterpolator", "NiInterpolator", "Pose data:link"},
    {"BSRotAccumTransfInterpolator", "NiTransformInterpolator", ""},
    {"NiFloatInterpolator", "NiInterpolator", "value:f32=none data:link"},
    {"NiPoint3Interpolator", "NiInterpolator", "value:f32[3]=none data:link"},
    {"NiColorInterpolator", "NiInterpolator", "value:f32[4]=none data:link"},
    {"NiBoolInterpolator", "NiInterpolator", "value:u8=2 data:link"},
    {"NiBoolTimelineInterpolator", "NiBoolInterpolator", ""},
    {"Path", NULL, "bank_way:i32=1 bank:f32 smoothing:f32 axis:u16 path:link progress:link"},
    {"NiPathInterpolator", "NiInterpolator", "style:u16 Path"},
    {"NiLookAtInterpolator", "NiInterpolator",
     "style:u16 subject:weak subject_name:text ver<=20.4.0.12{ Pose } "
     "moves:link rolls:link scales:link"},

    {"NiBSplineInterpolator", "NiInterpolator", "start:f32 stop:f32 spline:link basis:link"},
    {"NiBSplineFloatInterpolator", "NiBSplineInterpolator", "value:f32=none handles:u32=0xFFFF"},
    {"NiBSplineCompFloatInterpolator", "NiBSplineFloatInterpolator", "ranges:vec2"},
    {"NiBSplinePoint3Interpolator", "NiBSplineInterpolator",
     "value:f32[3]=none handles:u32=0xFFFF"},
    {"NiBSplineCompPoint3Interpolator", "NiBSplinePoint3Interpolator", "ranges:vec2"},
    {"NiBSplineTransformInterpolator", "NiBSplineInterpolator", "Pose handles:u32[3]=0xFFFF"},
    {"NiBSplineCompTransformInterpolator", "NiBSplineTransformInterpolator", "ranges:vec2[3]"},

    {"NiBlendInterpolator", "NiInterpolator",
     "ver>=10.1.0.112{ flags:u8=1 count:u8=2 threshold:f32 flags&1{ }else{ in_use:u8 only_index:u8 "
     "priorities:i8[2] only_time:f32 weight_sums:vec2 ease:f32 BlendInputs } }"
     "else{ ver>=10.1.0.110{ count:u8 BlendInputs }else{ count:u16 growth:u16 "
     "inputs:(interpolator:back,weight:f32,share:f32,priority:i32,ease:f32)[count] } "
     "managed:bool threshold:f32 only_heaviest:bool "
     "ver>=10.1.0.110{ in_use:u8 only_index:u8 }else{ in_use:u16 only_index:u16 } "
     "ver>=10.1.0.108{ only_input:back only_time:f32 } "
     "ver>=10.1.0.110{ priorities:i8[2] }else{ priorities:i32[2] } }"},
    {"BlendInputs", NULL,
     "inputs:(interpolator:back,weight:f32,share:f32,priority:u8,ease:f32)[count]"},
    {"NiBlendBoolInterpolator", "NiBlendInterpolator", "blended:u8=2"},
    {"NiBlendFloatInterpolator", "NiBlendInterpolator", "blended:f32=none"},
    {"NiBlendPoint3Interpolator", "NiBlendInterpolator", "blended:vec3=none"},
    {"NiBlendColorInterpolator", "NiBlendInterpolator", "blended:vec4=none"},
    {"NiBlendTransformInterpolator", "NiBlendInterpolator", "ver<=10.1.0.109{ Pose }"},

    {"NiTimeController", "NiObject",
     "next:link flags:u16=8 frequency:f32=1 phase:f32 start:f32 stop:f32 "
     "ver<=3.1{ target_address:u32 }else{ target:back }"},
    {"NiInterpController", "NiTimeController",
     "ver>=10.1.0.104{ ver<=10.1.0.108{ managed:bool } }"},
    {"NiSingleInterpController", "NiInterpController", "ver>=10.1.0.104{ interpolator:link }"},
    {"OwnKeys", NULL, "ver<=10.1.0.103{ data:link }"},
    {"NiKeyframeController", "NiSingleInterpController", "OwnKeys"},
    {"NiTransformController", "NiKeyframeController", ""},
    {"BSKeyframeController", "NiKeyframeController", "second_data:link"},
    {"NiVisController", "NiSingleInterpController", "OwnKeys"},
    {"NiAlphaController", "NiSingleInterpController", "OwnKeys"},
    {"NiMaterialColorController", "NiSingleInterpController", "ver>=10.1{ color:u16 } OwnKeys"},
    {"NiLightColorController", "NiSingleInterpController", "ver>=10.1{ color:u16 } OwnKeys"},
    {"NiLightDimmerController", "NiSingleInterpController", ""},
    {"NiLightIntensityController", "NiLightDimmerController", ""},
    {"NiRollController", "NiSingleInterpController", "data:link"},
    {"NiFlipController", "NiSingleInterpController",
     "slot:u32 ver<=10.1.0.103{ ver>=3.3.0.13{ elapsed:f32 } delay:f32 } sources:link[u32]"},
    {"NiTextureTransformController", "NiSingleInterpController",
     "of_shader:bool slot:u32 member:u32 OwnKeys"},
    {"NiUVController", "NiTimeController", "set:u16 data:link"},
    {"NiPathController", "NiTimeController", "ver>=10.1{ style:u16 } Path"},
    {"NiLookAtController", "NiTimeController", "ver>=10.1{ style:u16 } subject:weak"},
    {"NiGeomMorpherController", "NiInterpController",
     "ver>=10.0.1.2{ updates_normals:u16 } data:link ver>=4.0.0.2{ always_updates:u8 } "
     "ver>=10.1.0.106{ ver<=20.0.0.5{ weights:link[u32] }"
     "else{ weights:(interpolator:link,weight:f32)[u32] } } "
     "ver>=10.2{ ver<=20.0.0.5{ bs>9{ last_weights:f32[u32] } } }"},
    {"NiMorphController", "NiInterpController", ""},
    {"NiMorpherController", "NiInterpController", "data:link"},
    {"NiMultiTargetTransformController", "NiInterpController", "targets:back[u16]"},
    {"NiExtraDataController", "NiSingleInterpController", "ver>=10.2{ extra_name:text }"},
    {"NiColorExtraDataController", "NiExtraDataController", ""},
    {"NiFloatExtraDataController", "NiExtraDataController",
     "ver<=10.1{ count:u8 unknown:byte[7] unknown_tail:byte[count] } OwnKeys"},
    {"NiFloatsExtraDataController", "NiExtraDataController", "index:i32 OwnKeys"},
    {"NiFloatsExtraDataPoint3Controller", "NiExtraDataController", "index:i32"},
    {"NiBoneLODController", "NiTimeController",
     "level:u32 count:u32 capacity:u32 bone_groups:BoneGroup[count] "
     "ver>=4.2.2{ bs==0{ skin_groups:SkinGroup[u32] shapes:link[u32] } }"},
    {"NiBSBoneLODController", "NiBoneLODController", ""},
    {"BoneGroup", NULL, "bones:weak[u32]"},
    {"SkinGroup", NULL, "skins:(shape:back,skin:back)[u32]"},

    {"NiSequenceStreamHelper", "NiObjectNET", ""},
    {"NiKeyframeManager", "NiTimeController", "layers:ManagedSequence[u32]"},
    {"ManagedSequence", NULL,
     "name:chars external:u8 external{ file:chars }else{ unknown:i32 text_keys:back } "
     "tracks:ManagedTrack[u32]"},
    {"ManagedTrack", NULL, "node:chars controller:back"},
    {"NiControllerManager", "NiTimeController", "cumulative:bool sequences:link[u32] palette:link"},
    {"NiDefaultAVObjectPalette", "NiObject", "scene:back entries:PaletteEntry[u32]"},
    {"PaletteEntry", NULL, "name:chars object:weak"},
    {"NiStringPalette", "NiObject", "bytes:byte[u32] used:u32=#bytes"},
    {"NiSequence", "NiObject",
     "name:text ver<=10.1.0.103{ accumulation_root:text text_keys:link } count:u32 "
     "ver>=10.1.0.106{ growth:u32=1 } tracks:Track[count]"},
    {"NiControllerSequence", "NiSequence",
     "ver>=10.1.0.106{ weight:f32=1 text_keys:link cycle:u32 frequency:f32=1 "
     "ver<=10.4.0.1{ phase:f32 } start:f32 stop:f32 ver==10.1.0.106{ backwards:bool } "
     "manager:back accumulation_root:text } ver>=20.3.0.8{ accumulation_flags:u32 } "
     "ver>=10.1.0.113{ ver<=20.1{ palette:link } } "
     "bs202{ bs>28{ notes:link[u16] }else{ bs>=24{ notes:link } } }"},
    {"Track", NULL,
     "ver<=10.1.0.103{ node:chars } ver>=10.1.0.106{ interpolator:link } "
     "ver<=20.5{ controller:link } "
     "ver>=10.1.0.104{ ver<=10.1.0.110{ blend:back blend_index:u16 } } "
     "ver>=10.1.0.106{ bs{ priority:u8 } } "
     "ver>=10.1.0.104{ ver<=10.1.0.113{ TrackNames } } "
     "ver>=10.2{ ver<=20.1{ palette:link offsets:u32[5]=0xFFFFFFFF }"
     "else{ TrackNames } }"},
    {"TrackNames", NULL, "node:text property:text driver:text detail:text part:text"},
    {0},
};
