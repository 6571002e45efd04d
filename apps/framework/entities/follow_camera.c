#include "character.h"

#include "../../../object/names_internal.h"
#include "world_internal.h"

#include <float.h>
#include <math.h>

#define FIELD(member, ...) BOUGH_FIELD(BoughFollowCamera, member, __VA_ARGS__)
#define LENGTH_FIELD(member, ...) FIELD(member, .min = 0, .max = FLT_MAX, __VA_ARGS__)

BOUGH_DEFINE_COMPONENT(
    BoughFollowCamera, .flags = BOUGH_TYPE_ADDED,
    .help = "Keeps its node looking at an entity, from outside the walls",
    BOUGH_FIELDS(
        BOUGH_ENTITY_FIELD(BoughFollowCamera, target, .help = "What it follows"),
        FIELD(offset, .initial = {0, 1.5, 0},
              .help = "From the target's origin to what it looks at"),
        FIELD(up, .initial = {0, 1, 0}, .help = "In world space"),
        FIELD(yaw, .help = "Degrees leftwards from looking along -z"),
        FIELD(pitch, .initial = {20}, .help = "Degrees by which it looks down"),
        LENGTH_FIELD(distance, .initial = {5}, .help = "When nothing is in the way"),
        LENGTH_FIELD(radius, .initial = {0.25}, .help = "Kept clear round the eye"),
        LENGTH_FIELD(return_speed, .initial = {6},
                     .help = "Units a second at which it backs off again"),
        FIELD(blocked_by, .initial = {1}, .help = "The collision layers that it stays out of"),
        FIELD(hidden_too, .help = "Whether it stays out of hidden meshes"),
        LENGTH_FIELD(pulled_in, .help = "Kept by the world: how far short of `distance` it is"),
        LENGTH_FIELD(lag, .help = "Seconds in which it makes up most of its target's rise or fall"),
        FIELD(followed_height, .flags = BOUGH_FIELD_OPTIONAL,
              .help = "Kept by the world: of the point that it looks at")));

typedef struct Follower {
    BoughFollowCamera *camera;
    BoughHeldNode *own;
    const BoughHeldNode *target;
    BoughPickOptions solid;
} Follower;

static bool is_in_the_way(void *context, const BoughNode *node) {
    const Follower *follower = context;
    return node != follower->own->node && node != follower->target->node &&
           follower->solid.accept(follower->solid.context, node);
}

static BoughQuat heading_of(const BoughFollowCamera *camera) {
    BoughQuat yaw = bough_quat_axis_angle(bough_vec3(0, 1, 0), camera->yaw * BOUGH_PI / 180);
    BoughQuat pitch = bough_quat_axis_angle(bough_vec3(1, 0, 0), -camera->pitch * BOUGH_PI / 180);
    return bough_quat_mul(bough_quat_between(bough_vec3(0, 1, 0), camera->up),
                          bough_quat_mul(yaw, pitch));
}

// It stays within half the offset, or it might look from under the floor.
static BoughVec3 lagging(BoughFollowCamera *camera, BoughVec3 pivot, float seconds, bool is_cut) {
    BoughVec3 up = bough_vec3_normalize(camera->up);
    float height = bough_vec3_dot(pivot, up), behind = camera->followed_height - height;
    float most = fabsf(bough_vec3_dot(camera->offset, up)) / 2;
    bool lags = camera->lag > 0 && !is_cut && isfinite(behind);
    behind = lags ? fminf(fmaxf(behind * camera->lag / (camera->lag + seconds), -most), most) : 0;
    camera->followed_height = height + behind;
    return bough_vec3_add(pivot, bough_vec3_scale(up, behind));
}

static bool follow(BoughNode *root, Follower *follower, float seconds, BoughError *error) {
    BoughFollowCamera *camera = follower->camera;
    BoughAffine target = bough_node_compute_world(follower->target->node);
    bool is_cut = !follower->target->blending.has_before;
    BoughVec3 pivot = lagging(
        camera, bough_vec3_add(bough_affine_column(&target, 3), camera->offset), seconds, is_cut);
    BoughQuat heading = heading_of(camera);
    BoughVec3 back = bough_quat_rotate(heading, bough_vec3(0, 0, 1));
    BoughPickOptions options = {.hidden_too = camera->hidden_too,
                                .accept = is_in_the_way,
                                .context = follower,
                                .layers = camera->blocked_by};
    BoughError fault = {0};
    BoughHit hit =
        bough_sweep_sphere(camera->blocked_by ? root : NULL,
                           (BoughRay){pivot, bough_vec3_scale(back, camera->distance), true},
                           camera->radius, &options, &fault);
    if (fault.kind != BOUGH_ERROR_NONE) return bough_fail_memory(error);

    float needed = hit.mesh ? camera->distance - hit.distance : 0;
    // Blending a jump would take it through what it has come in to avoid.
    if (is_cut || needed > camera->pulled_in + camera->radius)
        follower->own->blending.has_before = false;
    float eased =
        is_cut ? 0 : fminf(camera->pulled_in - camera->return_speed * seconds, camera->distance);
    camera->pulled_in = fmaxf(needed, eased);

    BoughNode *node = follower->own->node;
    bough_place_in_world(
        node, bough_vec3_add(pivot, bough_vec3_scale(back, camera->distance - camera->pulled_in)));
    BoughVec3 top = bough_quat_rotate(heading, bough_vec3(0, 1, 0));
    bough_node_set_rotation(node,
                            bough_quat_look(bough_direction_for(node, bough_vec3_scale(back, -1)),
                                            bough_direction_for(node, top)));
    return true;
}

bool bough_cameras_follow(BoughWorld *world, double seconds, BoughPickOptions solid,
                          BoughError *error) {
    static const BoughQuery cameras = {.all = {&BoughFollowCamera_type}};
    for (BoughRun run = bough_query(world, &cameras); bough_run_next(&run);) {
        BoughFollowCamera *column = bough_column(&run, BoughFollowCamera);
        for (size_t i = 0; i < run.count; i++) {
            Follower follower = {&column[i],
                                 bough_held_by(world, bough_slot(world, run.entities[i])),
                                 bough_held_by(world, bough_slot(world, column[i].target)), solid};
            if (follower.own && follower.target &&
                !follow(world->root, &follower, (float)seconds, error))
                return false;
        }
    }
    return true;
}
