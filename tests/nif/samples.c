// Files that between them reach most of the reader, for the sweeps and as the fuzzer's seeds.
#include "builder.h"

#define LINEAR_FLOATS "2 1 0.0 0.0 2.0 1.0"
#define PLACED UNTURNED " z12 1.0"

static bool since(const Nif *nif, uint32_t version) {
    return nif->version >= version;
}

static void add_embedded_texture(Nif *nif, int pixels) {
    NAMED("NiSourceTexture", .then = since(nif, GAMEBRYO) ? "0b 'inner'" : "0b 1b");
    put(nif, "%d z13 %s %s", pixels, since(nif, GAMEBRYO) ? "T" : "", since(nif, SIZED) ? "F" : "");
    block(nif, "NiPixelData", "2 %s",
          since(nif, OBLIVION)   ? "8b z13 16 3 8b F z30"
          : since(nif, GAMEBRYO) ? "z16 8 z12"
                                 : "z16 8 z8");
    put(nif, "%d 2 1 2 1 0 1 1 2 3 %s 0b 1b 1b", pixels + 1, since(nif, OBLIVION) ? "1" : "");
    block(nif, "NiPalette", "1b [0x11223344 0x55667788]");
}

Bytes sample_scene(uint32_t version) {
    Nif *nif = &(Nif){.version = version};
    bool late = since(nif, GAMEBRYO);
    NODE("NiNode", .name = "root", .extra = 1, .children = "2 3 -1 4 5 6 7", .effects = "6 7",
         .properties = "8 9");
    add_extra(nif, "NiStringExtraData", "note", 0, "'hello'");
    NODE("NiBillboardNode", .name = "sign", .children = "10", .then = late ? "1h" : "");
    NODE("NiLODNode", .name = "levels", .children = "10 -1 11",
         .then = late ? "0h 0 22" : "0 z12 2 0.0 9.0 9.0 99.0");
    NODE("NiFltAnimationNode", .name = "book", .children = "10 10",
         .then = late ? "0h 0 2.0" : "0 2.0");
    SPATIAL("NiCamera", .name = "eye",
            .then = late ? "0h -1.0 1.0 1.0 -1.0 1.0 9.0 F z32" : "-1.0 1.0 1.0 -1.0 1.0 9.0 z28");
    SPATIAL("NiSpotLight", .name = "lamp", .then = late ? "T [0]" : "[]");
    put(nif, "1.0 z12 1.0 1.0 1.0 z12 1.0 z8 30.0 %s 2.0", since(nif, SIZED) ? "0.0" : "");
    SPATIAL("NiTextureEffect", .name = "shine", .then = late ? "T []" : "[]");
    put(nif, PLACED " 3 2 2 14 z17 %s", since(nif, OBLIVION) ? "" : late ? "z4" : "z6");
    NAMED("NiAlphaProperty", .then = "0x12EDh 128b");
    NAMED("NiFogProperty", .then = "1h 0.5 z12");
    SHAPE("NiTriShape", 12, 0, .name = "plain", .properties = "13 17");
    SHAPE("NiTriStrips", 18, 19, .name = "skinned");
    add_triangle(nif);
    add_texturing(nif, 14, 0, late ? "z8 1.0 1.0 0.5 2 z8" : NULL);
    add_embedded_texture(nif, 15);
    add_material(nif, 0, 1);
    add_vertices(nif, "NiTriStripsData", 3, "z12 1.0 z8 0.0 1.0 0.0", "z48", 0, NULL);
    put(nif, "1h 1h 3h %s 0h 1h 2h", late ? "T" : "");
    block(nif, "NiSkinInstance", "20 %s 0 [2]", late ? "21" : "");
    block(nif, "NiSkinData", PLACED " 1 %s " PLACED " z16 %s", late ? "F" : "21",
          late ? "3h" : "1h 0h 1.0");
    const char *has = late ? "T" : "";
    block(nif, "NiSkinPartition", "1 3h 1h 1h 0h 1h 0h %s 0h 1h 2h %s 1.0 1.0 1.0 %s 0h 1h 2h T z3",
          has, has, has);
    block(nif, "NiScreenLODData", "z12 1.0 z16 [0.5 0.1]");
    return finish(nif);
}

static void add_old_animation(Nif *nif) {
    NODE("NiNode", .name = "root", .extra = 1, .children = "2 3", .controller = 4);
    add_extra(nif, "NiTextKeyExtraData", "", 0,
              "3 0.0 'Run: Start' 0.5 'Sound: Step' 1.0 'Run: Stop'");
    SHAPE("NiTriShape", 6, 0, .name = "shape", .controller = 7, .properties = "11 12");
    NODE("NiNode", .name = "scout", .controller = 17);
    add_controller(nif, "NiKeyframeController", 0, LOOP, 2, "5");
    block(nif, "NiKeyframeData", "1 4 0 " LINEAR_FLOATS " 0 0 1 2 z40 2 3 0.0 1.0 z12 1.0 2.0 z12");
    add_triangle(nif);
    add_controller(nif, "NiGeomMorpherController", 9, REVERSE, 2, "8 0b");
    block(nif, "NiMorphData", "2 3 1b 0 1 z36 " LINEAR_FLOATS " 1.0 z32");
    add_controller(nif, "NiUVController", 0, CLAMP, 2, "0h 10");
    block(nif, "NiUVData", LINEAR_FLOATS " 0 0 0");
    add_material(nif, 14, 1);
    add_texturing(nif, 13, 16, NULL);
    add_texture(nif, "Textures\\Lost.tga");
    add_controller(nif, "NiAlphaController", 0, LOOP, 2, "15");
    block(nif, "NiFloatData", LINEAR_FLOATS);
    add_controller(nif, "NiFlipController", 0, LOOP, 2, "0 0.0 0.5 [13 13]");
    add_controller(nif, "NiPathController", 18, LOOP | 0x280, 2, "1 0.5 0.0 0h 21 15");
    add_controller(nif, "NiLookAtController", 19, LOOP, 2, "2");
    add_controller(nif, "NiRollController", 20, LOOP, 2, "15");
    add_controller(nif, "NiVisController", 0, LOOP, 2, "22");
    block(nif, "NiPosData", "3 3 z28 0.5 1.0 z20 1.0 1.0 1.0 z16");
    block(nif, "NiVisData", "2 0.0 1b 1.0 0b");
    NAMED("NiSequenceStreamHelper", .extra = 24, .controller = 4);
    add_extra(nif, "NiStringExtraData", "", 0, "'scout'");
    nif->roots = "0 23";
}

// A KF file. Only from 20.1 does a track hold its own names.
static void add_new_animation(Nif *nif) {
    block(nif, "NiControllerSequence", "'Wave' 6 1");
    put_track(nif, 2, -1, "arm", "NiTransformController", "");
    put_track(nif, 5, -1, "arm", "NiTextureTransformController", "0-0-TT_ROTATE");
    put_track(nif, 5, -1, "face", "NiGeomMorpherController", "");
    put_track(nif, 5, -1, "face", "NiGeomMorpherController", "");
    put_track(nif, 7, -1, "lamp", "NiLightColorController", "Ambient");
    put_track(nif, 8, -1, "head", "NiTransformController", "");
    put(nif, "1.0 1 0 1.0 0.0 2.0 -1 'root'");
    add_extra(nif, "NiTextKeyExtraData", "", 0, "2 0.0 'start' 1.0 'hit'");
    block(nif, "NiBSplineCompTransformInterpolator",
          "0.0 2.0 3 4 z12 1.0 z12 1.0 0 0 0xFFFF 0.0 1.0 0.5 0.5 z8");
    block(nif, "NiBSplineData", "0 16 z8 100h 200h 300h z18");
    block(nif, "NiBSplineBasisData", "4");
    block(nif, "NiFloatInterpolator", "0.5 6");
    block(nif, "NiFloatData", LINEAR_FLOATS);
    block(nif, "NiPoint3Interpolator", "1.0 0.5 0.0 -1");
    block(nif, "NiLookAtInterpolator", "2h -1 'arm' z32 7 5 5");
}

Bytes sample_animation(uint32_t version) {
    Nif *nif = &(Nif){.version = version};
    (version == MORROWIND ? add_old_animation : add_new_animation)(nif);
    return finish(nif);
}

static void add_old_particles(Nif *nif) {
    NODE("NiBSParticleNode", .name = "root", .children = "1 2");
    SHAPE("NiRotatingParticles", 3, 0, .name = "cloud", .controller = 4);
    NODE("NiNode", .name = "nozzle", .transform = AT(1.0, 2.0, 3.0));
    add_vertices(nif, "NiRotatingParticlesData", 1, "z12", NULL, 0, NULL);
    put(nif, "1h 0.5 1h T 1.0 F");
    add_controller(nif, "NiParticleSystemController", 0, CLAMP, 4,
                   "6.0 z20 z12 1.0 1.0 1.0 1.0 0.5");
    put(nif, "0.0 1.0 0b 2.0 4.0 0.0 1b 0b z12 2 z16 3h 0h z120 -1 5 10 0b");
    block(nif, "NiGravity", "6 4 0.0 2.0 0 z12 0.0 0.0 -1.0");
    block(nif, "NiParticleGrowFade", "7 4 2.0 1.0");
    block(nif, "NiParticleColorModifier", "8 4 9");
    block(nif, "NiParticleRotation", "11 4 0b z12 3.0");
    block(nif, "NiColorData", "2 1 0.0 1.0 z8 1.0 1.0 z8 1.0 0.0");
    block(nif, "NiPlanarCollider", "-1 4 z64");
    block(nif, "NiParticleBomb", "-1 4 z48");
}

static void add_new_particles(Nif *nif) {
    NODE("NiNode", .name = "root", .children = "1 2");
    SHAPE("NiParticleSystem", 3, 0, .name = "cloud", .controller = 4,
          .then = "T [6 7 8 9 10 11 12]");
    NODE("NiNode", .name = "nozzle", .transform = AT(1.0, 2.0, 3.0));
    add_vertices(nif, "NiPSysData", 3, "z36", NULL, 0, NULL);
    put(nif, "F 0h F F F F z84 F 0h 0h");
    add_controller(nif, "NiPSysEmitterCtlr", 0, CLAMP, 4, "5 'jet' 13");
    block(nif, "NiFloatInterpolator", "2.0 -1");
    block(nif, "NiPSysAgeDeathModifier", "'age' 0 1 T F -1");
    block(nif, "NiPSysBoxEmitter", "'jet' 0 1 T 6.0 z20 1.0 1.0 1.0 1.0 0.5 0.0 4.0 0.0 2 z12");
    block(nif, "NiPSysGravityModifier", "'fall' 0 1 T 0 0.0 0.0 -1.0 0.0 2.0 0 z8");
    block(nif, "NiPSysGrowFadeModifier", "'grow' 0 1 T 2.0 0h 1.0 0h");
    block(nif, "NiPSysColorModifier", "'tint' 0 1 T 15");
    block(nif, "NiPSysRotationModifier", "'spin' 0 1 T 3.0 z12 F F z12");
    block(nif, "NiPSysBombModifier", "'bang' 0 1 T z32");
    block(nif, "NiBoolInterpolator", "2b 14");
    block(nif, "NiBoolData", "2 5 0.0 1b 1.0 0b");
    block(nif, "NiColorData", "2 1 0.0 1.0 z8 1.0 1.0 z8 1.0 0.0");
}

Bytes sample_particles(uint32_t version) {
    Nif *nif = &(Nif){.version = version};
    (version == MORROWIND ? add_old_particles : add_new_particles)(nif);
    return finish(nif);
}

// The sizes are those of Oblivion. The root comes last, so any slip loses it.
Bytes sample_physics(uint32_t version) {
    static const char *const blocks[][2] = {
        {"NiCollisionData", "-1 0 0 1b 4 2 0 z16 4 1 1 z60"},
        {"bhkCollisionObject", "-1 1h -1"},
        {"bhkBlendCollisionObject", "-1 1h -1 1.0 1.0"},
        {"bhkSPCollisionObject", "-1 1h -1"},
        {"bhkBlendController", "-1 8h z16 -1 0"},
        {"bhkRigidBodyT", "-1 z224 [0 0] 0"},
        {"bhkSimpleShapePhantom", "-1 z96"},
        {"bhkAabbPhantom", "-1 z64"},
        {"bhkBallAndSocketConstraint", "z48"},
        {"bhkStiffSpringConstraint", "z52"},
        {"bhkHingeConstraint", "z96"},
        {"bhkLimitedHingeConstraint", "z140"},
        {"bhkPrismaticConstraint", "z156"},
        {"bhkRagdollConstraint", "z136"},
        {"bhkMalleableConstraint", "z16 7 z16 z120 z8"},
        {"bhkBreakableConstraint", "z16 13 z16 2 z16 z124 z8 1.0 F"},
        {"bhkSphereShape", "z8"},
        {"bhkBoxShape", "z32"},
        {"bhkCapsuleShape", "z48"},
        {"bhkMultiSphereShape", "z16 2 z32"},
        {"bhkConvexVerticesShape", "z32 1 z16 2 z32"},
        {"bhkConvexTransformShape", "-1 z80"},
        {"bhkListShape", "[0] z28 [0]"},
        {"bhkMoppBvTreeShape", "-1 z16 3 z16 z3"},
        {"bhkNiTriStripsShape", "z48 [27] [0]"},
        {"bhkPackedNiTriStripsShape", "1h z12 z52 -1"},
        {"hkPackedNiTriStripsData", "1 z20 3 z36"},
    };
    Nif *nif = &(Nif){.version = version, .bethesda = 11, .roots = "28"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(blocks); i++)
        block(nif, blocks[i][0], "%s", blocks[i][1]);
    add_triangle(nif);
    NODE("BSFadeNode", .name = "root");
    return finish(nif);
}

size_t all_samples(Bytes samples[10]) {
    size_t count = 0;
    samples[count++] = sample_scene(MORROWIND);
    samples[count++] = sample_scene(GAMEBRYO);
    samples[count++] = sample_scene(OBLIVION);
    samples[count++] = sample_scene(SIZED);
    samples[count++] = sample_animation(MORROWIND);
    samples[count++] = sample_animation(SIZED);
    samples[count++] = sample_particles(MORROWIND);
    samples[count++] = sample_particles(OBLIVION);
    samples[count++] = sample_physics(OBLIVION);
    return count;
}
