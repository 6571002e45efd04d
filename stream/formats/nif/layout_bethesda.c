// What Fallout 3, Skyrim and its Special Edition add.
#include "layout_internal.h"

const NifLayout bough_nif_bethesda_layouts[] = {
    {"BSTriShape", "NiAVObject",
     "Sphere skin:link shader:link alpha:link vertex_format:u32[2] faces:u16 count:u16 "
     "data_size:u32 data_size{ packed:vertex[count] corners:u16[faces][3] } particle_size:u32 "
     "particle_size{ particle_positions:f16[count][3] particle_normals:f16[count][3] "
     "particle_corners:u16[faces][3] }"},
    {"BSDynamicTriShape", "BSTriShape", "moving_size:u32 moving_positions:vec4[moving_size/16]"},
    {"BSSubIndexTriShape", "BSTriShape", "Segments"},
    {"BSMeshLODTriShape", "BSTriShape", "level_faces:u32[3]"},
    {"BSPackedAdditionalGeometryData", "NiObject", "Streams blocks:PackedBlock[u32]"},
    {"PackedBlock", NULL, "has_bytes?{ StreamBytes shader_index:u32 total_size:u32 }"},
    {"BSFaceGenNiNode", "NiNode", ""},

    {"BSMultiBound", "NiObject", "data:link"},
    {"BSMultiBoundAABB", "NiObject", "center:vec3 extent:vec3"},
    {"BSMultiBoundOBB", "NiObject", "center:vec3 extent:vec3 rotation:mat3"},
    {"BSMultiBoundSphere", "NiObject", "center:vec3 radius:f32"},

    // The lighting shader's kind comes before even its name.
    {"SkyrimShader", NULL, "shader_flags:u32[2] uv_offset:vec2 uv_scale:vec2=1"},
    {"BSLightingShaderProperty", "NiProperty",
     "shader_type:u32 ... SkyrimShader textures:link emissive:vec3 glow:f32=1 clamp:u32=3 "
     "alpha:f32=1 refraction:f32 gloss:f32=80 specular:vec3=1 specular_strength:f32=1 "
     "soft_light:f32=0.3 rim_light:f32=2 shader_type==1{ reflection:f32=1 } "
     "shader_type==5{ tint:vec3=1 } shader_type==6{ tint:vec3=1 } "
     "shader_type==7{ parallax_passes:f32 parallax_scale:f32 } "
     "shader_type==11{ inner_thickness:f32 inner_refraction:f32 inner_uv_scale:vec2=1 "
     "reflection:f32=1 } shader_type==14{ sparkle:vec4 } "
     "shader_type==16{ reflection:f32=1 eye_centers:vec3[2] }"},
    {"BSEffectShaderProperty", "NiProperty",
     "SkyrimShader file:chars clamp:u8=3 lighting:u8=255 least_reflection_level:u8 padding:byte "
     "Falloff color:vec4=1 glow:f32=1 soft_depth:f32=100 palette_file:chars"},
    {"BSWaterShaderProperty", "NiProperty", "SkyrimShader water_flags:u32"},
    {"BSSkyShaderProperty", "NiProperty", "SkyrimShader file:chars sky_part:u32"},
    {"SkyShaderProperty", "BSShaderLightingProperty", "file:chars sky_part:u32"},
    {"TileShaderProperty", "BSShaderLightingProperty", "file:chars"},
    {"TallGrassShaderProperty", "NiProperty", "ShaderCommon file:chars"},
    {"WaterShaderProperty", "NiProperty", "ShaderCommon"},
    {"DistantLODShaderProperty", "NiProperty", "ShaderCommon"},
    {"BSDistantTreeShaderProperty", "NiProperty", "ShaderCommon"},
    {"VolumetricFogShaderProperty", "NiProperty", "ShaderCommon"},
    {"HairShaderProperty", "NiProperty", "ShaderCommon"},

    {"BSFurnitureMarkerNode", "BSFurnitureMarker", ""},
    {"BSInvMarker", "NiExtraData", "integers:u16[3] zoom:f32=1"},
    {"BSBehaviorGraphExtraData", "NiExtraData", "ver>=4.0{ string:text } drives_skeleton:bool"},
    {"BSBoneLODExtraData", "NiExtraData", "strings:BoneDistance[u32]"},
    {"BoneDistance", NULL, "integers:u32 string:text"},
    {"BSDecalPlacementVectorExtraData", "NiFloatExtraData", "groups:DecalPlaces[u16]"},
    {"DecalPlaces", NULL, "count:u16 points:vec3[count] normals:vec3[count]"},
    {"BSWArray", "NiExtraData", "integers:i32[u32]"},
    {"BSDistantObjectLargeRefExtraData", "NiExtraData", "integers:bool"},
    {"BSAnimNotes", "NiObject", "notes:link[u16]"},
    {"BSAnimNote", "NiObject",
     "kind:u32 time:f32 kind==1{ arm:u32 } kind==2{ gain:f32 state:u32 }"},

    {"BSEffectShaderPropertyFloatController", "NiSingleInterpController", "member:u32"},
    {"BSEffectShaderPropertyColorController", "NiSingleInterpController", "member:u32"},
    {"BSLightingShaderPropertyFloatController", "NiSingleInterpController", "member:u32"},
    {"BSLightingShaderPropertyUShortController", "NiSingleInterpController", "member:u32"},
    {"BSLightingShaderPropertyColorController", "NiSingleInterpController", "member:u32"},
    {"BSNiAlphaPropertyTestRefController", "NiSingleInterpController", ""},
    {"BSMaterialEmittanceMultController", "NiSingleInterpController", ""},
    {"BSRefractionStrengthController", "NiSingleInterpController", ""},
    {"BSRefractionFirePeriodController", "NiSingleInterpController", ""},
    {"BSFrustumFOVController", "NiSingleInterpController", ""},
    {"BSLagBoneController", "NiTimeController", "speed:f32 turn_speed:f32 most_distance:f32"},
    {"BSProceduralLightningController", "NiTimeController",
     "interpolators:link[9] subdivisions:u16 branches:u16 branch_spread:u16 length:f32 "
     "length_spread:f32 width:f32 branch_width:f32 arc:f32 fades_bolt:bool fades_branches:bool "
     "moves_arc:bool shader:link"},
    {"BSTreadTransfInterpolator", "NiInterpolator", "treads:Tread[u32] progress:link"},
    {"Tread", NULL, "name:text poses:Pose[2]"},

    {"BSStripParticleSystem", "NiParticleSystem", ""},
    {"BSStripPSysData", "NiPSysData", "most_points:u16 caps:vec2 depth_first:bool"},
    {"BSPSysStripUpdateModifier", "NiPSysModifier", "interval:f32"},
    {"BSPSysInheritVelocityModifier", "NiPSysModifier",
     "frame:back chance:f32 factor:f32 factor_spread:f32"},
    {"BSPSysHavokUpdateModifier", "NiPSysMeshUpdateModifier", "modifier:link"},
    {"BSPSysRecycleBoundModifier", "NiPSysModifier", "center:vec3 extent:vec3 frame:back"},
    {"BSPSysSubTexModifier", "NiPSysModifier",
     "first_frame:f32 first_spread:f32 last_frame:f32 loop_frame:f32 loop_spread:f32 frames:f32 "
     "frames_spread:f32"},
    {"BSPSysLODModifier", "NiPSysModifier", "distances:vec2 far_rate:f32 far_size:f32"},
    {"BSPSysScaleModifier", "NiPSysModifier", "scales:f32[u32]"},
    {"BSPSysSimpleColorModifier", "NiPSysModifier",
     "fade_in:f32 fade_out:f32 color_times:vec4 colors:vec4[3]=1"},
    {"BSPSysMultiTargetEmitterCtlr", "NiPSysEmitterCtlr", "most_emitters:u16 master:back"},
    {0},
};
