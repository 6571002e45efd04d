// Collision and physics. None of it is imported, but all of it is written back.
#include "layout_internal.h"

const NifLayout bough_nif_havok_layouts[] = {
    {"NiCollisionObject", "NiObject", "target:back"},
    {"NiCollisionData", "NiCollisionObject",
     "propagation:u32 ver>=10.1{ collision_mode:u32 } has_volumes:u8 "
     "has_volumes==1{ volumes:Volume[nested] }"},
    {"bhkNiCollisionObject", "NiCollisionObject", "flags:u16=1 body:link"},
    {"bhkCollisionObject", "bhkNiCollisionObject", ""},
    {"bhkPCollisionObject", "bhkNiCollisionObject", ""},
    {"bhkSPCollisionObject", "bhkNiCollisionObject", ""},
    {"bhkBlendCollisionObject", "bhkNiCollisionObject",
     "hierarchy_gain:f32=1 velocity_gain:f32=1 bs<9{ unknown:vec2 }"},
    {"bhkBlendController", "NiTimeController", "key_count:u32"},

    // Havok's structs were saved as they lay in memory, with their padding and array headers.
    {"bhkWorldObject", "NiObject",
     "shape:link ver<=10.0.1.2{ unknown:u32 } layer:u8=1 filter_flags:u8 filter_group:u16 "
     "world_padding:byte[4] broad_phase:u8=1 phase_padding:byte[3] "
     "properties_header:u32[3]=0,0,0x80000000"},
    {"bhkAabbPhantom", "bhkWorldObject", "padding:byte[8] low:vec4 high:vec4"},
    {"bhkSimpleShapePhantom", "bhkWorldObject", "padding:byte[8] Frame"},
    {"Frame", NULL, "transform:vec4[4]=1,0,0,0,0"},
    {"bhkRigidBody", "bhkWorldObject",
     "response:u8=1 response_padding:byte callback_delay:u16=0xFFFF "
     "ver>=10.1{ body_padding:byte[4] body_layer:u8=1 body_filter_flags:u8 body_filter_group:u16 "
     "filter_padding:byte[4] bs>34{ unknown_word:u32 } body_response:u8=1 "
     "body_response_padding:byte body_callback_delay:u16=0xFFFF } bs<=34{ padding:byte[4] } "
     "translation:vec4 rotation:vec4=0,0,0,1 velocity:vec4 spin:vec4 inertia:vec4[3] center:vec4 "
     "mass:f32 damping:f32=0.1 spin_damping:f32=0.05 bs>34{ time_factor:f32=1 gravity:f32=1 } "
     "friction:f32=0.5 bs>34{ rolling_friction:f32 } restitution:f32=0.4 "
     "ver>=10.1{ top_speed:f32=104.4 top_spin:f32=31.57 penetration:f32=0.15 } "
     "motion:u8=7 deactivator:u8=1 solver_deactivation:u8=1 quality:u8=1 "
     "bs>34{ removal_level:u8 response_flags:u8 contact_keys:u8 on_main_processor:bool } "
     "end_padding:byte[12] constraints:link[u32] bs<76{ body_flags:u32 }else{ body_flags:u16 }"},
    {"bhkRigidBodyT", "bhkRigidBody", ""},
    {"bhkLiquidAction", "NiObject",
     "padding:byte[12] first_stick:f32 stick:f32 neighbor_distance:f32 neighbor_strength:f32"},
    {"bhkOrientHingedBodyAction", "NiObject",
     "body:back padding:byte[16] hinge_axis:vec4 forward:vec4 strength:f32 damping:f32 "
     "end_padding:byte[8]"},

    {"bhkConstraint", "NiObject", "Bodies"},
    {"Bodies", NULL, "body_count:u32=2 bodies:back[2] priority:u32=1"},
    {"bhkBallAndSocketConstraint", "bhkConstraint", "Ball"},
    {"bhkStiffSpringConstraint", "bhkConstraint", "Ball length:f32"},
    {"bhkHingeConstraint", "bhkConstraint", "Hinge"},
    {"bhkLimitedHingeConstraint", "bhkConstraint", "LimitedHinge"},
    {"bhkPrismaticConstraint", "bhkConstraint", "Slider"},
    {"bhkRagdollConstraint", "bhkConstraint", "Ragdoll"},
    {"bhkMalleableConstraint", "bhkConstraint", "Malleable"},
    {"bhkBreakableConstraint", "bhkConstraint",
     "inner:WrappedJoint threshold:f32 goes_when_broken:bool"},
    {"bhkBallSocketConstraintChain", "NiObject",
     "pivots:vec4[u32] tau:f32=1 damping:f32=0.6 force_mixing:f32 most_error:f32=0.1 "
     "chain:back[u32] Bodies"},
    {"Ball", NULL, "pivot_a:vec4 pivot_b:vec4"},
    {"HingeFrames", NULL,
     "axis_a:vec4 across_a:vec4[2] pivot_a:vec4 axis_b:vec4 across_b:vec4[2] pivot_b:vec4"},
    {"Hinge", NULL,
     "ver<=20.0.0.5{ pivot_a:vec4 across_a:vec4[2] pivot_b:vec4 axis_b:vec4 }else{ HingeFrames }"},
    {"LimitedHinge", NULL,
     "bs<=16{ pivot_a:vec4 axis_a:vec4 across_a:vec4[2] pivot_b:vec4 axis_b:vec4 across_b:vec4 }"
     "else{ HingeFrames } angles:vec2 friction:f32 Motor"},
    {"Slider", NULL,
     "ver<=20.0.0.5{ pivot_a:vec4 turn_a:vec4 plane_a:vec4 slide_a:vec4 slide_b:vec4 pivot_b:vec4 "
     "turn_b:vec4 plane_b:vec4 }else{ slide_a:vec4 turn_a:vec4 plane_a:vec4 pivot_a:vec4 "
     "slide_b:vec4 turn_b:vec4 plane_b:vec4 pivot_b:vec4 } distances:vec2 friction:f32 Motor"},
    {"Ragdoll", NULL,
     "bs<=16{ pivot_a:vec4 plane_a:vec4 twist_a:vec4 pivot_b:vec4 plane_b:vec4 twist_b:vec4 }"
     "else{ twist_a:vec4 plane_a:vec4 motor_a:vec4 pivot_a:vec4 twist_b:vec4 plane_b:vec4 "
     "motor_b:vec4 pivot_b:vec4 } cone_angle:f32 plane_angles:vec2 twist_angles:vec2 friction:f32 "
     "Motor"},
    {"Motor", NULL,
     "bs202{ bs>16{ motor:u8 "
     "motor==1{ forces:vec2 motor_tau:f32 motor_damping:f32 recovery:vec2 motor_on:bool } "
     "motor==2{ forces:vec2 motor_tau:f32 motor_speed:f32 uses_speed:bool motor_on:bool } "
     "motor==3{ forces:vec2 stiffness:f32 motor_damping:f32 motor_on:bool } } }"},
    {"Malleable", NULL, "joint:Joint ver<=20.0.0.5{ tau:f32 damping:f32 }else{ strength:f32 }"},
    {"Joint", NULL,
     "kind:u32 Bodies kind==0{ Ball } kind==1{ Hinge } kind==2{ LimitedHinge } "
     "kind==6{ Slider } kind==7{ Ragdoll } kind==8{ Ball length:f32 }"},
    {"WrappedJoint", NULL, "Joint kind==13{ Malleable }"},

    {"Surface", NULL, "ver<=10.0.1.2{ unknown:u32 } surface:u32"},
    {"Convex", NULL, "Surface radius:f32=0.1"},
    {"Filters", NULL, "filters:(layer:u8,flags:u8,group:u16)[u32]"},
    {"bhkSphereShape", "NiObject", "Convex"},
    {"bhkBoxShape", "NiObject", "Convex padding:byte[8] extent:vec4"},
    {"bhkCapsuleShape", "NiObject",
     "Convex padding:byte[8] start:vec3 start_radius:f32 end:vec3 end_radius:f32"},
    {"bhkCylinderShape", "NiObject",
     "Convex padding:byte[8] start:vec4 end:vec4 cylinder_radius:f32 end_padding:byte[12]"},
    {"bhkPlaneShape", "NiObject", "Surface padding:byte[12] plane:vec4 extent:vec4 center:vec4"},
    {"bhkMultiSphereShape", "NiObject", "Surface spheres_header:u32[3] spheres:vec4[u32]"},
    {"bhkConvexVerticesShape", "NiObject",
     "Convex vertices_header:u32[3] planes_header:u32[3] vertices:vec4[u32] planes:vec4[u32]"},
    {"bhkTransformShape", "NiObject", "shape:link Convex padding:byte[8] Frame"},
    {"bhkConvexTransformShape", "bhkTransformShape", ""},
    {"bhkConvexSweepShape", "NiObject", "shape:link Convex sweep:vec3"},
    {"bhkListShape", "NiObject",
     "shapes:link[u32] Surface shapes_header:u32[3] filters_header:u32[3] Filters"},
    {"bhkConvexListShape", "NiObject",
     "shapes:link[u32] Convex unknown_word:u32 unknown_float:f32 shapes_header:u32[3] "
     "caches_box:bool least_distance:f32"},
    {"bhkMoppBvTreeShape", "NiObject",
     "shape:link padding:byte[12] scale:f32=1 size:u32 ver>=10.1{ origin:vec4 } "
     "bs>34{ build_kind:u8 } code:byte[size]"},
    {"bhkMeshShape", "NiObject",
     "unknown:u32[2] radius:f32 unknown_pair:u32[2] scale:vec4=1 "
     "headers:(data:u32,size:u32,capacity:u32)[u32] unknown_tail:u32[3] "
     "ver<=10.0.1{ strips:link[u32] }"},
    {"bhkNiTriStripsShape", "NiObject",
     "Convex padding:byte[20] growth:u32=1 ver>=10.1{ scale:vec4=1,1,1,0 } strips:link[u32] "
     "Filters"},
    {"bhkPackedNiTriStripsShape", "NiObject",
     "ver<=20.0.0.5{ parts:SubShape[u16] } user_word:u32 padding:byte[4] radius:f32=0.1 "
     "radius_padding:byte[4] Scales"},
    {"Scales", NULL, "scale:vec4=1,1,1,0 radius_again:f32=0.1 scale_again:vec4=1,1,1,0 data:link"},
    {"SubShape", NULL, "layer:u8=1 filter_flags:u8 filter_group:u16 vertex_count:u32 Surface"},
    {"hkPackedNiTriStripsData", "NiObject",
     "ver<=20.0.0.5{ faces:(a:u16,b:u16,c:u16,welding:u16,normal:vec3)[u32] }"
     "else{ faces:(a:u16,b:u16,c:u16,welding:u16)[u32] } count:u32 ver>=20.2.0.7{ halved:bool "
     "halved{ vertices:(x:f16,y:f16,z:f16)[count] }else{ vertices:vec3[count] } "
     "parts:SubShape[u16] }else{ vertices:vec3[count] }"},

    {"bhkCompressedMeshShape", "NiObject",
     "target:back user_word:u32 radius:f32 unknown:f32 Scales"},
    {"bhkCompressedMeshShapeData", "NiObject",
     "index_bits:u32[2] index_masks:u32[2] error:f32 low:vec4 high:vec4 welding_kind:u8 "
     "surface_kind:u8 surfaces32:u32[u32] surfaces16:u32[u32] surfaces8:u32[u32] "
     "surfaces:(surface:u32,layer:u8,flags:u8,group:u16)[u32] named_surfaces:u32 "
     "transforms:(translation:vec4,rotation:vec4)[u32] big_vertices:vec4[u32] "
     "big_faces:(a:u16,b:u16,c:u16,surface:u32,welding:u16)[u32] chunks:Chunk[u32] "
     "convex_pieces:u32"},
    {"Chunk", NULL,
     "translation:vec4 surface:u32 copy_of:u16=0xFFFF transform:u16 coordinates:u16[u32] "
     "corners:u16[u32] lengths:u16[u32] welding:u16[u32]"},
    {"bhkPoseArray", "NiObject", "bones:Name[u32] poses:BonePoses[u32]"},
    {"BonePoses", NULL, "bones:(translation:vec3,rotation:vec4,scale:vec3)[u32]"},
    {"bhkRagdollTemplate", "NiObject", "name:text bones:link[u32]"},
    {"bhkRagdollTemplateData", "NiObject",
     "name:text mass:f32 restitution:f32 friction:f32 radius:f32 Surface joints:WrappedJoint[u32]"},
    {0},
};
