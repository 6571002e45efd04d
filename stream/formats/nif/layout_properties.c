// Properties, textures and pixels.
#include "layout_internal.h"

const NifLayout bough_nif_property_layouts[] = {
    {"NiProperty", "NiObjectNET", ""},
    {"NiAlphaProperty", "NiProperty", "flags:u16=0xED threshold:u8"},
    {"NiDitherProperty", "NiProperty", "flags:u16"},
    {"NiShadeProperty", "NiProperty", "bs<=34{ flags:u16=1 }"},
    {"NiSpecularProperty", "NiProperty", "flags:u16"},
    {"NiWireframeProperty", "NiProperty", "flags:u16"},
    {"NiTransparentProperty", "NiProperty", "unknown:byte[6]"},
    {"NiFogProperty", "NiProperty", "flags:u16 depth:f32=1 color:vec3"},
    {"NiZBufferProperty", "NiProperty",
     "ver<=20.0.0.5{ flags:u16=3 ver>=4.1.0.12{ compare:u32=3 } }else{ flags:u16=15 }"},
    {"NiVertexColorProperty", "NiProperty",
     "ver<=20.0.0.5{ flags:u16 source:u32=2 lighting:u32=1 }else{ flags:u16=40 }"},
    {"NiMaterialProperty", "NiProperty",
     "ver<=10.0.1.2{ old_flags:u16=1 } bs<26{ ambient:vec3=1 diffuse:vec3=1 } specular:vec3 "
     "emissive:vec3 gloss:f32=10 alpha:f32=1 bs>21{ glow:f32=1 }"},
    {"NiStencilProperty", "NiProperty",
     "ver<=10.0.1.2{ old_flags:u16 } ver<=20.0.0.5{ on:u8 compare:u32=4 reference:u32 "
     "mask:u32=0xFFFFFFFF fail:u32 depth_fail:u32 pass:u32=3 draw:u32=3 }"
     "else{ flags:u16=0x4D80 reference:u32 mask:u32=0xFFFFFFFF }"},

    {"NiTexturingProperty", "NiProperty",
     "ver<=10.0.1.2{ old_flags:u16 } ver>=20.1.0.2{ flags:u16=4 }"
     "else{ ver>=3.3.0.13{ apply:u32=2 } } ver<20.2.0.5{ slots:u32=7 }else{ slots:u32=9 } "
     "has_base?{ base:Map } has_dark?{ dark:Map } has_detail?{ detail:Map } "
     "has_gloss?{ gloss:Map } has_glow?{ glow:Map } ver>=3.3.0.13{ slots>5{ "
     "has_bump?{ bump:Map luma_scale:f32=1 luma_offset:f32 bump_matrix:vec4=1,0,0,1 } } } "
     "ver<20.2.0.5{ EarlyDecals }else{ LateDecals } ver>=10.0.1{ shader_maps:ShaderMap[u32] }"},
    {"NiMultiTextureProperty", "NiTexturingProperty", ""},
    {"EarlyDecals", NULL,
     "slots>6{ has_decal0?{ decal0:Map } } slots>7{ has_decal1?{ decal1:Map } } "
     "slots>8{ has_decal2?{ decal2:Map } } slots>9{ has_decal3?{ decal3:Map } }"},
    {"LateDecals", NULL,
     "slots>6{ has_normal?{ normal:Map } } "
     "slots>7{ has_parallax?{ parallax:Map parallax_offset:f32 } } "
     "slots>8{ has_decal0?{ decal0:Map } } slots>9{ has_decal1?{ decal1:Map } } "
     "slots>10{ has_decal2?{ decal2:Map } } slots>11{ has_decal3?{ decal3:Map } }"},
    {"ShaderMap", NULL, "has_map?{ Map id:u32 }"},
    {"Map", NULL,
     "source:link ver<=20.0.0.5{ clamp:u32=3 filter:u32=2 set:u32 }else{ packed:u16=0x3200 } "
     "ver>=20.5.0.4{ anisotropy:u16=1 } ver<=10.4.0.1{ ps2_l:i16 ps2_k:i16=-75 } "
     "ver<=4.1.0.12{ unknown:u16 } "
     "ver>=10.1{ has_transform?{ offset:vec2 tiling:vec2=1 turn:f32 method:u32 pivot:vec2 } }"},

    // Textures before 3.3.
    {"NiTextureModeProperty", "NiProperty",
     "flags:u16 ver>=3.1{ ver<=10.2{ ps2_l:i16 ps2_k:i16=-75 } }"},
    {"NiTextureProperty", "NiProperty", "flags:u16 image:link ver<3.1{ unknown:u32[2] }"},
    {"NiImage", "NiObject",
     "external:u8=1 external{ file:text }else{ raw_pixels:link } quality:u32=7 "
     "ver>=3.1{ unknown:f32 }"},
    {"NiRawImageData", "NiObject",
     "width:u32 height:u32 format:u32=1 format==1{ colors:(r:u8,g:u8,b:u8)[height][width] } "
     "format==2{ colors:(r:u8,g:u8,b:u8,a:u8)[height][width] }"},

    {"ShaderCommon", NULL,
     "bs<=34{ shade_flags:u16=1 shader_type:u32=1 shader_flags:u32[2] reflection:f32=1 }"},
    {"BSShaderLightingProperty", "NiProperty", "ShaderCommon bs<=34{ clamp:u32=3 }"},
    {"BSShaderPPLightingProperty", "BSShaderLightingProperty",
     "textures:link bs>14{ refraction:f32 fire_period:i32 } "
     "bs>24{ parallax_passes:f32=4 parallax_scale:f32=1 } bs>34{ emissive:vec4 }"},
    {"Lighting30ShaderProperty", "BSShaderPPLightingProperty", ""},
    {"BSShaderNoLightingProperty", "BSShaderLightingProperty", "file:chars bs>26{ Falloff }"},
    {"Falloff", NULL, "falloff_angles:vec2=1,0 falloff_opacities:vec2=1,0"},
    {"BSShaderTextureSet", "NiObject", "strings:Chars[u32]"},

    {"NiSourceTexture", "NiObjectNET",
     "external:u8=1 external{ file:text ver>=10.1{ unused_pixels:back } }"
     "else{ ver>=10.1{ file:text } "
     "ver<=10.0.1.3{ has_pixels:u8 has_pixels{ pixels:link } }else{ pixels:link } } "
     "ver<10.0{ pixel_layout:u32=5 }else{ pixel_layout:u32=6 } mipmaps:u32=1 alpha_format:u32=3 "
     "is_static:u8=1 ver>=10.1.0.103{ direct:bool=1 } ver>=20.2.0.4{ persists:bool }"},
    {"NiBltSource", "NiObject",
     "external:u8=1 external{ file:chars }else{ has_pixels:u8 has_pixels{ pixels:link } }"},
    {"NiSourceCubeMap", "NiSourceTexture", ""},
    {"NiPixelFormat", "NiObject",
     "format:u32 ver<=10.4.0.1{ masks:u32[4] bits:u32 signature:byte[8] ver>=10.1{ tiling:u32 } }"
     "else{ bits:u8 renderer_hint:u32=0xFFFFFFFF extra_word:u32 format_flags:u8=1 tiling:u32 "
     "ver>=20.3.0.4{ srgb:bool } channels:Channel[4] } "
     "palette:link count:u32 pixel_size:u32 levels:(width:u32,height:u32,offset:u32)[count]"},
    {"Channel", NULL, "holds:u32 encoding:u32 bits:u8 is_signed:bool"},
    {"NiPixelData", "NiPixelFormat",
     "size:u32 ver>=10.4.0.2{ faces:u32=1 bytes:byte[size][faces] }else{ bytes:byte[size] }"},
    {"NiPersistentSrcTextureRendererData", "NiPixelFormat",
     "size:u32 ver>=20.2.0.6{ padded_size:u32 } faces:u32=1 platform:u32 "
     "bytes:byte[size][faces]"},
    {"NiPalette", "NiObject", "alpha:u8 colors:(r:u8,g:u8,b:u8,a:u8)[u32]"},
    {0},
};
