// Nodes, cameras, lights and extra data.
#include "layout_internal.h"

const NifLayout bough_nif_node_layouts[] = {
    {"NiObject", NULL, ""},
    {"NiObjectNET", "NiObject",
     "name:text ver<=4.2.2{ extra:link } ver>=10.0.1{ extras:link[u32] } controller:link"},
    {"NiAVObject", "NiObjectNET",
     "bs>26{ flags:u32=14 }else{ flags:u16 } translation:vec3 rotation:mat3 scale:f32=1 "
     "ver<=4.2.2{ velocity:vec3 } bs<=34{ properties:link[u32] } "
     "ver<=4.2.2{ has_volumes?{ volumes:Volume[nested] } } ver>=10.0.1{ collision:link }"},
    // The parts of a union are the volumes that follow it.
    {"Volume", NULL,
     "kind:u32 kind==0{ center:vec3 radius:f32 } kind==1{ center:vec3 axes:mat3 extent:vec3 } "
     "kind==2{ center:vec3 direction:vec3 length:f32 radius:f32 } kind==4{ parts:u32 } "
     "kind==5{ plane:vec4 center:vec3 }"},
    {"Sphere", NULL, "bound_center:vec3 bound_radius:f32"},
    {"Name", NULL, "name:text"},

    {"NiNode", "NiAVObject", "children:link[u32] effects:link[u32]"},
    {"NiBone", "NiNode", ""},
    {"NiCollisionSwitch", "NiNode", ""},
    {"RootCollisionNode", "NiNode", ""},
    {"AvoidNode", "NiNode", ""},
    {"NiBSAnimationNode", "NiNode", ""},
    {"NiBSAnimationManager", "NiNode", ""},
    {"BSMirroredNode", "NiNode", ""},
    {"NiBSPNode", "NiNode", "plane:vec4"},
    {"NiBSParticleNode", "NiNode", ""},
    {"NiBillboardNode", "NiNode", "ver>=10.1{ mode:u16 }"},
    {"NiSwitchNode", "NiNode", "ver>=10.1{ switch_flags:u16=3 } index:u32"},
    {"NiFltAnimationNode", "NiSwitchNode", "period:f32=1"},
    {"NiLODNode", "NiSwitchNode", "ver<=10.0.1{ Ranges } ver>=10.1{ levels:link }"},
    {"Ranges", NULL,
     "ver>=4.0.0.2{ center:vec3 } "
     "ver<=3.1{ old_ranges:(near:f32,far:f32,center:vec3)[u32] }else{ ranges:vec2[u32] }"},
    {"NiLODData", "NiObject", ""},
    {"NiRangeLODData", "NiLODData", "Ranges"},
    {"NiScreenLODData", "NiLODData", "center:vec3 radius:f32 world_bound:vec4 shares:f32[u32]"},
    {"NiSortAdjustNode", "NiNode", "sorting:u32 ver<=20.0.0.3{ accumulator:link }"},
    {"NiAccumulator", "NiObject", ""},
    {"NiAlphaAccumulator", "NiAccumulator", ""},
    {"NiClusterAccumulator", "NiAccumulator", ""},
    {"NiRoomGroup", "NiNode", "shell:weak rooms:weak[u32]"},
    {"NiRoom", "NiNode",
     "ver<4.0{ walls:link[u32] }else{ wall_planes:vec4[u32] } ways_in:weak[u32] "
     "ways_out:weak[u32] fixtures:weak[u32]"},
    {"NiWall", "NiNode", "plane:vec4"},
    {"NiPortal", "NiAVObject", "portal_flags:u16 plane_count:u16 outline:vec3[u16] beyond:weak"},
    {"BSFadeNode", "NiNode", ""},
    {"BSLeafAnimNode", "NiNode", ""},
    {"BSTreeNode", "NiNode", "trunk_bones:link[u32] branch_bones:link[u32]"},
    {"BSValueNode", "NiNode", "number:u32 value_flags:u8"},
    {"BSOrderedNode", "NiNode", "sort_bound:vec4 is_static:bool"},
    {"BSMultiBoundNode", "NiNode", "bounds:link bs>=83{ culling:u32 }"},
    {"BSMasterParticleSystem", "NiNode", "most_emitters:u16 systems:link[u32]"},
    {"BSRangeNode", "NiNode", "least:u8 most:u8 current:u8"},
    {"BSBlastNode", "BSRangeNode", ""},
    {"BSDamageStage", "BSRangeNode", ""},
    {"BSDebrisNode", "BSRangeNode", ""},

    {"NiCamera", "NiAVObject",
     "ver>=10.1{ camera_flags:u16 } left:f32=-0.5 right:f32=0.5 top:f32=0.5 bottom:f32=-0.5 "
     "near:f32=1 far:f32=5000 ver>=10.1{ orthographic:bool } viewport:vec4=0,1,1,0 "
     "detail_scale:f32=1 scene:back screen_polygons:link[u32] "
     "ver>=4.2.1{ screen_textures:link[u32] } ver<=3.1{ unknown:u32 }"},
    {"NiScreenPolygon", "NiObject",
     "count:u16 positions:vec3[count] has_uvs?{ uvs:vec2[count] } has_colors?{ colors:vec4[count] "
     "} "
     "properties:link[u32]"},
    {"NiDX8Renderer", "NiObject", ""},
    {"NiDynamicEffect", "NiAVObject",
     "ver>=10.1.0.106{ on:bool=1 } "
     "ver==3.3.0.13{ old_reach:back[u32] }else{ ver<=4.0.0.2{ reach_addresses:u32[u32] } } "
     "ver>=10.1{ reach:weak[u32] }"},
    {"NiLight", "NiDynamicEffect", "dimmer:f32=1 ambient:vec3 diffuse:vec3=1 specular:vec3=1"},
    {"NiAmbientLight", "NiLight", ""},
    {"NiDirectionalLight", "NiLight", ""},
    {"NiPointLight", "NiLight", "attenuation:vec3=1,0,0"},
    {"NiSpotLight", "NiPointLight", "angle:f32 ver>=20.2.0.5{ inner_angle:f32 } exponent:f32=1"},
    {"NiTextureEffect", "NiDynamicEffect",
     "projection:mat3 offset:vec3 filter:u32=2 ver>=20.5.0.4{ anisotropy:u16=1 } clamp:u32=3 "
     "effect:u32=2 mapping:u32=2 source:link clips:u8 clip_plane:vec4=1,0,0,0 "
     "ver<=10.2{ ps2_l:i16 ps2_k:i16=-75 } ver<=4.1.0.12{ unknown:u16 }"},

    // `size` is that of what follows it, but is only to be trusted where the type says no more.
    {"NiExtraData", "NiObject",
     "ver>=10.0.1{ name:text } ver<=4.2.2{ next:link "
     "ver<4.0{ string:chars }else{ size:u32 exact{ bytes:byte[size] } } }"},
    {"BrickNiExtraData", "NiExtraData", ""},
    {"TES3ObjectExtraData", "NiExtraData", ""},
    {"NiStringExtraData", "NiExtraData", "ver>=4.0{ string:text }"},
    {"NiStringsExtraData", "NiExtraData", "strings:Chars[u32]"},
    {"Chars", NULL, "string:chars"},
    {"NiTextKeyExtraData", "NiExtraData", "marks:TextKey[u32]"},
    {"TextKey", NULL, "time:f32 string:text"},
    {"NiBinaryExtraData", "NiExtraData", "bytes:byte[u32]"},
    {"NiBooleanExtraData", "NiExtraData", "integers:u8"},
    {"NiIntegerExtraData", "NiExtraData", "integers:u32"},
    {"NiIntegersExtraData", "NiExtraData", "integers:u32[u32]"},
    {"NiFloatExtraData", "NiExtraData", "floats:f32"},
    {"NiFloatsExtraData", "NiExtraData", "floats:f32[u32]"},
    {"NiColorExtraData", "NiExtraData", "floats:f32[4]"},
    {"NiVectorExtraData", "NiExtraData", "floats:f32[4]"},
    {"NiVertWeightsExtraData", "NiExtraData", "floats:f32[u16]"},
    {"BSXFlags", "NiIntegerExtraData", ""},
    {"BSBound", "NiExtraData", "floats:f32[6]"},
    {"BSFurnitureMarker", "NiExtraData",
     "bs<=34{ bytes:(offset:vec3,heading:u16,marker:u8,other_marker:u8)[u32] }"
     "else{ bytes:(offset:vec3,heading:f32,posture:u16,ways_in:u16)[u32] }"},
    {0},
};
