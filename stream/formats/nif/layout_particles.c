// Both particle systems: NetImmerse's, run by one controller, and Gamebryo's, made of modifiers.
#include "layout_internal.h"

const NifLayout bough_nif_particle_layouts[] = {
    // Special Edition moves the link to the data down, into NiParticleSystem.
    {"NiParticles", "NiGeometry",
     "bs>=100{ Sphere skin:link shader:link alpha:link }else{ Shape }"},
    {"NiAutoNormalParticles", "NiParticles", ""},
    {"NiRotatingParticles", "NiParticles", ""},
    {"NiParticleMeshes", "NiParticles", ""},
    {"NiParticlesData", "NiGeometryData", "bs202{ ParticleFlags }else{ ParticleArrays }"},
    {"ParticleFlags", NULL,
     "has_radii:bool active:u16 has_sizes:bool has_rotations:bool has_angles:bool "
     "has_axes:bool has_frames:bool bs>34{ frames:vec4[u32] aspect:f32=1 aspect_flags:u16 "
     "fast_aspect:f32 aspect_speeds:vec2 }else{ frames:vec4[u8] }"},
    {"ParticleArrays", NULL,
     "ver<=4.0.0.2{ capacity:u16=#positions } ver<=10.0.1{ radius:f32=1 } "
     "ver>=10.1{ has_radii?{ radii:f32[count] } } active:u16 has_sizes?{ sizes:f32[count] } "
     "ver>=10.0.1{ has_rotations?{ rotations:vec4[count] } } "
     "ver>=20.0.0.4{ has_angles?{ angles:f32[count] } has_axes?{ axes:vec3[count] } }"},
    {"NiAutoNormalParticlesData", "NiParticlesData", ""},
    {"NiRotatingParticlesData", "NiParticlesData",
     "ver<=4.2.2{ has_rotations?{ rotations:vec4[count] } }"},
    {"NiParticleMeshesData", "NiRotatingParticlesData", "container:link"},

    {"Launch", NULL,
     "speed:f32 speed_spread:f32 declination:f32 declination_spread:f32 "
     "azimuth:f32 azimuth_spread:f32"},
    {"NiParticleSystemController", "NiTimeController",
     "Launch normal:vec3=1,0,0 color:vec4=1 size:f32=1 emit_start:f32 emit_stop:f32 "
     "ver>3.1{ resets:u8 } rate:f32 life:f32 life_spread:f32 "
     "ver>3.1{ uses_rate:u8 spawns_on_death:u8 } box:vec3 emitter:weak "
     "ver>3.1{ generations:u16 spawn_share:f32 spawn_count:u16=1 spawn_speed_spread:f32 "
     "spawn_direction_spread:f32 count:u16 active:u16 TurningStates emitter_modifier:link }"
     "else{ old_velocity:vec3 old_axis:vec3 old_life:f32 old_link:link old_time:u32 "
     "old_count:u16 old_vertex:u16 } modifier:link collider:link "
     "ver>=3.3.0.15{ fixed_bound:u8 } "
     "ver<=3.1{ old_colors:link unknown:f32 unknown_floats:f32[old_count] }"},
    {"TurningStates", NULL,
     "states:(velocity:vec3,axis:vec3,age:f32,life:f32,updated:f32,generation:u16,vertex:u16)"
     "[count]"},
    {"ParticleStates", NULL,
     "ver<=10.4.0.1{ TurningStates }else{ "
     "states:(velocity:vec3,age:f32,life:f32,updated:f32,generation:u16,vertex:u16)[count] }"},
    {"NiBSPArrayController", "NiParticleSystemController", ""},
    {"NiEmitterModifier", "NiObject", "next:link system:back"},
    {"NiParticleModifier", "NiObject", "next:link ver>=3.3.0.13{ system:back }"},
    {"NiGravity", "NiParticleModifier",
     "ver>=3.3.0.13{ decay:f32 } strength:f32 central:u32 position:vec3 direction:vec3"},
    {"NiParticleGrowFade", "NiParticleModifier", "grow:f32 fade:f32"},
    {"NiParticleColorModifier", "NiParticleModifier", "data:link"},
    {"NiParticleRotation", "NiParticleModifier", "random_axis:u8 axis:vec3=1,0,0 spin:f32"},
    {"NiParticleMeshModifier", "NiParticleModifier", "models:link[u32]"},
    {"NiParticleBomb", "NiParticleModifier",
     "decay:f32 duration:f32 strength:f32 start:f32 decay_kind:u32 "
     "ver>=4.0.0.2{ editor{ }else{ symmetry:u32 } } "
     "position:vec3 direction:vec3"},
    {"NiParticleCollider", "NiParticleModifier",
     "bounce:f32 ver>=4.2.0.2{ spawns:bool kills:bool }"},
    {"NiPlanarCollider", "NiParticleCollider",
     "height:f32 width:f32 position:vec3 across:vec3 along:vec3 normal:vec3 distance:f32"},
    {"NiSphericalCollider", "NiParticleCollider", "radius:f32 position:vec3"},

    {"NiParticleSystem", "NiParticles",
     "bs>=100{ vertex_format:u32[2] } bs>=83{ far_fade:u16[2] near_fade:u16[2] } "
     "bs>=100{ data:link } ver>=10.1{ in_world:bool=1 modifiers:link[u32] }"},
    {"NiMeshParticleSystem", "NiParticleSystem", ""},
    // From Fallout 3 on it has the flags of geometry data, but none of the arrays.
    {"NiPSysData", "NiObject",
     "bs>=34{ group:i32 count:u16 keep:u8 compress:u8 has_positions:bool=1 sets:u16 "
     "bs>34{ surface:u32 } has_normals:bool Sphere has_colors:bool consistency:u16 streams:back "
     "ParticleFlags }else{ NiParticlesData } bs202{ has_spins:bool }else{ ParticleStates "
     "ver>=20.0.0.2{ has_spins?{ spins:f32[count] } } added:u16 first_added:u16 }"},
    {"NiMeshPSysData", "NiPSysData",
     "ver>=10.2{ pool_size:u32 fills_pools:bool generations:u32[u32] } models:link"},

    {"NiPSysModifier", "NiObject", "name:text order:u32 system:back on:bool=1"},
    {"NiPSysEmitter", "NiPSysModifier",
     "Launch color:vec4=1 size:f32=1 ver>=10.4.0.1{ size_spread:f32 } life:f32 life_spread:f32"},
    {"NiPSysVolumeEmitter", "NiPSysEmitter", "ver>=10.1{ emitter:weak }"},
    {"NiPSysBoxEmitter", "NiPSysVolumeEmitter", "box:vec3"},
    {"NiPSysCylinderEmitter", "NiPSysVolumeEmitter", "radius:f32 height:f32"},
    {"NiPSysSphereEmitter", "NiPSysVolumeEmitter", "radius:f32"},
    {"NiPSysTrailEmitter", "NiPSysSphereEmitter",
     "trail_life:f32 trail_life_spread:f32 trails:i32 trail_gravity:f32 trail_direction:vec3 "
     "turbulence:f32 interval:f32"},
    {"BSPSysArrayEmitter", "NiPSysVolumeEmitter", ""},
    {"NiPSysMeshEmitter", "NiPSysEmitter",
     "meshes:weak[u32] aim:u32 emits_from:u32 axis:vec3=1,0,0"},
    {"NiPSysAgeDeathModifier", "NiPSysModifier", "spawns:bool spawner:link"},
    {"NiPSysBombModifier", "NiPSysModifier",
     "frame:back direction:vec3 decay:f32 strength:f32 decay_kind:u32 symmetry:u32"},
    {"NiPSysBoundUpdateModifier", "NiPSysModifier", "skip:u16"},
    {"NiPSysColliderManager", "NiPSysModifier", "collider:link"},
    {"NiPSysColorModifier", "NiPSysModifier", "data:link"},
    {"NiPSysDragModifier", "NiPSysModifier",
     "frame:back direction:vec3 drag:f32 range:f32 falloff:f32"},
    {"NiPSysGravityModifier", "NiPSysModifier",
     "frame:weak direction:vec3 decay:f32 strength:f32 central:u32 turbulence:f32 "
     "turbulence_scale:f32=1 bs>16{ in_world:bool }"},
    {"NiPSysGrowFadeModifier", "NiPSysModifier",
     "grow:f32 grow_generation:u16 fade:f32 fade_generation:u16 bs>=34{ base_scale:f32=1 }"},
    {"NiPSysMeshUpdateModifier", "NiPSysModifier", "models:link[u32]"},
    {"NiPSysPositionModifier", "NiPSysModifier", ""},
    {"NiPSysRotationModifier", "NiPSysModifier",
     "spin:f32 ver>=20.0.0.2{ spin_spread:f32 angle:f32 angle_spread:f32 either_way:bool } "
     "random_axis:bool=1 axis:vec3=1,0,0"},
    {"NiPSysSpawnModifier", "NiPSysModifier",
     "generations:u16 spawn_share:f32=1 least:u16=1 most:u16=1 speed_spread:f32 "
     "direction_spread:f32 life:f32 life_spread:f32 "
     "ver>=10.2.0.1{ ver<=10.4.0.1{ added_speed:f32 } }"},
    {"NiPSysPartSpawnModifier", "NiPSysModifier", "rate:f32 time:f32 spawner:link"},
    {"BSParentVelocityModifier", "NiPSysModifier", "damping:f32"},
    {"BSWindModifier", "NiPSysModifier", "strength:f32"},
    {"NiPSysFieldModifier", "NiPSysModifier",
     "frame:link strength:f32 attenuation:f32 has_range:bool range:f32"},
    {"NiPSysGravityFieldModifier", "NiPSysFieldModifier", "direction:vec3"},
    {"NiPSysVortexFieldModifier", "NiPSysFieldModifier", "direction:vec3"},
    {"NiPSysDragFieldModifier", "NiPSysFieldModifier", "has_direction:bool direction:vec3"},
    {"NiPSysTurbulenceFieldModifier", "NiPSysFieldModifier", "frequency:f32"},
    {"NiPSysRadialFieldModifier", "NiPSysFieldModifier", "radial_kind:f32"},
    {"NiPSysAirFieldModifier", "NiPSysFieldModifier",
     "direction:vec3 friction:f32 inherited_speed:f32 inherits_rotation:bool only_along:bool "
     "spreads:bool spread:f32"},
    {"NiPSysCollider", "NiObject",
     "bounce:f32=1 spawns:bool kills:bool spawner:link manager:back next:link frame:weak"},
    {"NiPSysPlanarCollider", "NiPSysCollider", "width:f32 height:f32 across:vec3 along:vec3"},
    {"NiPSysSphericalCollider", "NiPSysCollider", "radius:f32"},

    {"NiPSysUpdateCtlr", "NiTimeController", ""},
    {"NiPSysResetOnLoopCtlr", "NiTimeController", ""},
    {"NiPSysModifierCtlr", "NiSingleInterpController", "modifier:text OwnKeys"},
    {"NiPSysEmitterCtlr", "NiPSysModifierCtlr", "ver>=10.1.0.104{ gate:link }"},
    {"NiPSysEmitterCtlrData", "NiObject", "FloatKeys gate:(time:f32,on:u8)[u32]"},
    {"NiPSysModifierActiveCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterSpeedCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterLifeSpanCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterInitialRadiusCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterDeclinationCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterDeclinationVarCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterPlanarAngleCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysEmitterPlanarAngleVarCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysInitialRotSpeedCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysInitialRotSpeedVarCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysInitialRotAngleCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysInitialRotAngleVarCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysGravityStrengthCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysFieldMagnitudeCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysFieldAttenuationCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysFieldMaxDistanceCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysAirFieldAirFrictionCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysAirFieldInheritVelocityCtlr", "NiPSysModifierCtlr", ""},
    {"NiPSysAirFieldSpreadCtlr", "NiPSysModifierCtlr", ""},
    {0},
};
