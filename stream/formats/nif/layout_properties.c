// Properties, textures and pixels.
#include "layout_internal.h"

const NifLayout bough_nif_property_layouts[] = {
    {"NiProperty", "NiObjectNET", ""},
    {"NiAlphaProperty", "NiProperty", "flags:u16 threshold:u8"},
    {"NiDitherProperty", "NiProperty", "flags:u16"},
    {"NiShadeProperty", "NiProperty", "bs<=34{ flags:u16 }"},
    {"NiSpecularProperty", "NiProperty", "flags:u16"},
    {"NiWireframeProperty", "NiProperty", "flags:u16"},
    {"NiTransparentProperty", "NiProperty", "6"},
    {"NiFogProperty", "NiProperty", "flags:u16 depth:f32 color:vec3"},
    {"NiZBufferProperty", "NiProperty", "flags:u16 ver>=4.1.0.12{ ver<=20.0.0.5{ compare:u32 } }"},
    {"NiVertexColorProperty", "NiProperty", "flags:u16 ver<=20.0.0.5{ source:u32 lighting:u32 }"},
    {"NiMaterialProperty", "NiProperty",
     "ver<=10.0.1.2{ u16 } bs<26{ ambient:vec3 diffuse:vec3 } specular:vec3 emissive:vec3 "
     "gloss:f32 alpha:f32 bs>21{ glow:f32 }"},
    {"NiStencilProperty", "NiProperty",
     "ver<=10.0.1.2{ u16 } ver<=20.0.0.5{ on:u8 compare:u32 reference:u32 mask:u32 "
     "fail:u32 depth_fail:u32 pass:u32 draw:u32 }else{ flags:u16 reference:u32 mask:u32 }"},

    {"NiTexturingProperty", "NiProperty",
     "ver<=10.0.1.2{ u16 } ver>=20.1.0.2{ flags:u16 }else{ apply:u32 } slots:u32 "
     "bool{ base:Map } bool{ dark:Map } bool{ detail:Map } bool{ gloss:Map } bool{ glow:Map } "
     "slots>5{ bool{ bump:Map 24 } } ver<20.2.0.5{ EarlyDecals }else{ LateDecals } "
     "ver>=10.0.1{ ShaderMap[u32] }"},
    {"NiMultiTextureProperty", "NiTexturingProperty", ""},
    {"EarlyDecals", NULL,
     "slots>6{ bool{ decal0:Map } } slots>7{ bool{ decal1:Map } } "
     "slots>8{ bool{ decal2:Map } } slots>9{ bool{ decal3:Map } }"},
    {"LateDecals", NULL,
     "slots>6{ bool{ normal:Map } } slots>7{ bool{ parallax:Map f32 } } "
     "slots>8{ bool{ decal0:Map } } slots>9{ bool{ decal1:Map } } "
     "slots>10{ bool{ decal2:Map } } slots>11{ bool{ decal3:Map } }"},
    {"ShaderMap", NULL, "bool{ Map u32 }"},
    {"Map", NULL,
     "source:link ver<=20.0.0.5{ clamp:u32 filter:u32 set:u32 }else{ packed:u16 } "
     "ver<=10.4.0.1{ 4 } ver<=4.1.0.12{ 2 } "
     "ver>=10.1{ bool{ offset:vec2 tiling:vec2 turn:f32 method:u32 pivot:vec2 } }"},

    {"BSShaderLightingProperty", "NiProperty", "bs<=34{ 18 clamp:u32 }"},
    {"BSShaderPPLightingProperty", "BSShaderLightingProperty",
     "textures:link bs>14{ 8 } bs>24{ 8 } bs>34{ 16 }"},
    {"Lighting30ShaderProperty", "BSShaderPPLightingProperty", ""},
    {"BSShaderNoLightingProperty", "BSShaderLightingProperty", "file:chars bs>26{ 16 }"},
    {"BSShaderTextureSet", "NiObject", "strings:Chars[u32]"},

    {"NiSourceTexture", "NiObjectNET",
     "external:u8 external{ file:text ver>=10.1{ 4 } }"
     "else{ ver>=10.1{ file:text } ver<=10.0.1.3{ has:u8 has{ pixels:link } }else{ pixels:link } } "
     "13 ver>=10.1.0.103{ bool } ver>=20.2.0.4{ bool }"},
    {"NiSourceCubeMap", "NiSourceTexture", ""},
    {"NiPixelFormat", "NiObject",
     "format:u32 ver<=10.4.0.1{ masks:u32[4] bits:u32 8 ver>=10.1{ 4 } }"
     "else{ bits:u8 13 channels:Channel[4] } palette:link count:u32 u32 levels:12[count]"},
    {"Channel", NULL, "holds:u32 u32 bits:u8 bool"},
    {"NiPixelData", "NiPixelFormat",
     "size:u32 ver>=10.4.0.2{ faces:u32 bytes:u8[size][faces] }else{ bytes:u8[size] }"},
    {"NiPersistentSrcTextureRendererData", "NiPixelFormat",
     "size:u32 ver>=20.2.0.6{ 4 } faces:u32 4 bytes:u8[size][faces]"},
    {"NiPalette", "NiObject", "alpha:u8 colors:4[u32]"},
    {0},
};
