// Characters: each step, a mover is made from each one's component and node.
#include "character.h"

#include "../../../object/containers/sort_internal.h"
#include "../../../object/names_internal.h"
#include "../../../scene/update.h"
#include "world_internal.h"

#include <float.h>
#include <string.h>

#define FIELD(member, ...) BOUGH_FIELD(BoughCharacter, member, __VA_ARGS__)

BOUGH_DEFINE_COMPONENT(
    BoughCharacter, .flags = BOUGH_TYPE_ADDED,
    .help = "A capsule that walks, standing on its node's origin",
    BOUGH_FIELDS(FIELD(velocity, .help = "Units a second"),
                 FIELD(gravity, .initial = {9.8}, .help = "Units a second, each second"),
                 FIELD(up, .initial = {0, 1, 0}, .help = "In world space"),
                 FIELD(radius, .initial = {0.4}, .min = 0, .max = FLT_MAX, .help = "Above 0"),
                 FIELD(height, .initial = {1.8}, .min = 0, .max = FLT_MAX, .help = "Of all of it"),
                 FIELD(step_height, .initial = {0.35}, .min = 0, .max = FLT_MAX,
                       .help = "Of the highest step that it walks up"),
                 FIELD(slope_limit, .initial = {50}, .min = 0, .max = 89,
                       .help = "Degrees; it slides down what is steeper"),
                 FIELD(layers, .initial = {1},
                       .help = "The collision layers that it is on, a bit for each"),
                 FIELD(blocked_by, .initial = {1},
                       .help = "Those of the meshes and characters that it meets"),
                 FIELD(hidden_too, .help = "Whether hidden meshes block it"),
                 FIELD(grounded, .help = "Kept by the world: it stands on something"),
                 FIELD(hit_wall, .help = "Kept by the world: its last move met a wall"),
                 FIELD(hit_ceiling, .help = "Kept by the world: its last move met a ceiling"),
                 FIELD(squeezed, .help = "Kept by the world: it has no room"),
                 FIELD(ground_normal, .help = "Kept by the world: zero in the air"),
                 FIELD(travel, .help = "Kept by the world: units a second that it really went")));

static const BoughQuery characters = {.all = {&BoughCharacter_type}};

typedef struct Member {
    BoughCharacter *character;
    BoughHeldNode *held;
    BoughVec3 feet; // at the start of the step
} Member;

// The characters that have nodes, each with a mover at the same index.
typedef struct Crowd {
    BOUGH_VECTOR(Member) members;
    BOUGH_VECTOR(BoughMover) movers;
    BoughMap unsolid; // the set of their nodes, and the triggers'
} Crowd;

void bough_kept_mover_free(BoughKeptMover *kept) {
    if (kept) bough_mover_leave_ground(&kept->mover);
    bough_free(kept);
}

static bool is_solid(void *unsolid, const BoughNode *node) {
    return !bough_map_find(unsolid, node);
}

// NULL if it stands on no mesh of its own graph.
static const BoughNode *holder_of(const BoughNode *node, const BoughMover *mover) {
    const BoughNode *ground = (const BoughNode *)bough_mover_ground(mover);
    while (ground && (node = bough_node_parent(node)))
        for (const BoughNode *above = ground; above; above = bough_node_parent(above))
            if (above == node) return node;
    return NULL;
}

// What moves both a character's node and its ground, as a ship does its crew, has carried it
// already. Its hold on the ground is moved likewise, so that it is not carried twice.
static void move_hold_with_holder(BoughMover *mover, const BoughHeldNode *held) {
    const BoughNode *holder = holder_of(held->node, mover);
    if (!holder || holder != held->kept->holder) return;
    BoughAffine was = held->kept->holder_world, is = bough_node_world(holder), back;
    if (memcmp(&was, &is, sizeof is) == 0 || !bough_affine_invert(&was, &back)) return;
    double *point = mover->ground_point;
    BoughVec3 moved = bough_vec3((float)point[0], (float)point[1], (float)point[2]);
    moved = bough_affine_point(&is, bough_affine_point(&back, moved));
    memcpy(point, (double[]){moved.x, moved.y, moved.z}, sizeof mover->ground_point);
    mover->ground_edge =
        bough_affine_direction(&is, bough_affine_direction(&back, mover->ground_edge));
}

static BoughMover mover_of(Member member) {
    const BoughCharacter *character = member.character;
    BoughMover mover = member.held->kept->mover;
    mover.position = member.feet;
    mover.up = character->up;
    mover.radius = character->radius;
    mover.height = character->height;
    mover.step_height = character->step_height;
    mover.slope_limit = character->slope_limit;
    mover.layers = character->layers;
    mover.blocked_by = character->blocked_by;
    mover.grounded = character->grounded;
    move_hold_with_holder(&mover, member.held);
    return mover;
}

// `last_step` is the one in which they were last moved; an older hold on the ground is let go.
static bool join(Crowd *crowd, Member member, uint64_t last_step) {
    BoughKeptMover **kept = &member.held->kept;
    if (!*kept && !(*kept = bough_allocate(1, sizeof **kept))) return false;
    if ((*kept)->step != last_step) bough_mover_leave_ground(&(*kept)->mover);
    BoughAffine world = bough_node_compute_world(member.held->node);
    member.feet = bough_affine_column(&world, 3);
    return BOUGH_PUSH(crowd->members, member);
}

static int compare_members(const void *left, const void *right) {
    const Member *a = left, *b = right;
    int order = memcmp(&a->feet, &b->feet, sizeof a->feet);
    return order ? order : (a->held->index > b->held->index) - (a->held->index < b->held->index);
}

// Of two that touch, it matters which moves first. A saved game keeps their places, but not the
// order of their rows.
static bool line_up(Crowd *crowd) {
    if (crowd->members.count)
        bough_sort_stably(crowd->members.items, crowd->members.count, sizeof(Member),
                          compare_members);
    for (size_t i = 0; i < crowd->members.count; i++)
        if (!BOUGH_PUSH(crowd->movers, mover_of(crowd->members.items[i]))) return false;
    return true;
}

static bool gather(Crowd *crowd, BoughWorld *world, uint64_t last_step) {
    static const BoughQuery unsolid = {.any = {&BoughCharacter_type, &BoughTrigger_type}};
    for (BoughRun run = bough_query(world, &unsolid); bough_run_next(&run);) {
        BoughCharacter *column = bough_column(&run, BoughCharacter);
        for (size_t i = 0; i < run.count; i++) {
            const BoughEntitySlot *slot = bough_slot(world, run.entities[i]);
            BoughHeldNode *held = bough_held_by(world, slot);
            bool moves = held && column && !slot->remote;
            if (held && (!bough_map_entry(&crowd->unsolid, held->node) ||
                         (moves && !join(crowd, (Member){&column[i], .held = held}, last_step))))
                return false;
        }
    }
    return line_up(crowd);
}

static void disperse(Crowd *crowd) {
    bough_free(crowd->members.items);
    bough_free(crowd->movers.items);
    bough_free(crowd->unsolid.entries);
}

static bool move_member(BoughWorld *world, Crowd *crowd, size_t index, BoughVec3 move,
                        BoughError *error) {
    Member member = crowd->members.items[index];
    BoughMoveOptions options = {{.hidden_too = member.character->hidden_too,
                                 .accept = is_solid,
                                 .context = &crowd->unsolid},
                                crowd->movers.items,
                                crowd->movers.count};
    if (!bough_mover_move(&crowd->movers.items[index], world->root, move, &options, error))
        return bough_error_in_object(error, member.held->node);
    BoughKeptMover *kept = member.held->kept;
    *kept = (BoughKeptMover){.mover = crowd->movers.items[index], .step = world->steps};
    kept->holder = holder_of(member.held->node, &kept->mover);
    if (kept->holder) kept->holder_world = bough_node_world(kept->holder);
    return true;
}

static bool has_lost_its_ground(const BoughWorld *world, Member member) {
    const BoughHeldNode *held = member.held;
    if (!held || world->slots.items[held->index].remote) return false;
    return member.character->grounded && (!held->kept || held->kept->step != world->steps);
}

static bool any_has_lost_its_ground(BoughWorld *world) {
    for (BoughRun run = bough_query(world, &characters); bough_run_next(&run);) {
        BoughCharacter *column = bough_column(&run, BoughCharacter);
        for (size_t i = 0; i < run.count; i++) {
            Member member = {&column[i],
                             .held = bough_held_by(world, bough_slot(world, run.entities[i]))};
            if (has_lost_its_ground(world, member)) return true;
        }
    }
    return false;
}

bool bough_characters_find_ground(BoughWorld *world, BoughError *error) {
    if (!any_has_lost_its_ground(world)) return true;
    Crowd crowd = {0};
    bool ok = (bough_update(world->root, world->time) && gather(&crowd, world, world->steps)) ||
              bough_fail_memory(error);
    for (size_t i = 0; ok && i < crowd.movers.count; i++)
        if (crowd.movers.items[i].grounded && !bough_mover_ground(&crowd.movers.items[i]))
            ok = move_member(world, &crowd, i, bough_vec3(0, 0, 0), error);
    disperse(&crowd);
    return ok;
}

static void show_result(Member member, const BoughMover *mover, BoughVec3 from) {
    BoughCharacter *character = member.character;
    BoughNode *node = member.held->node;
    character->grounded = mover->grounded;
    character->hit_wall = mover->hit_wall;
    character->hit_ceiling = mover->hit_ceiling;
    character->squeezed = mover->squeezed;
    character->ground_normal = mover->ground_normal;
    if (memcmp(&from, &mover->position, sizeof from) != 0)
        bough_place_in_world(node, mover->position);
    if (mover->turn == 0) return;
    BoughQuat turn = bough_quat_axis_angle(bough_direction_for(node, mover->up), mover->turn);
    bough_node_set_rotation(node,
                            bough_quat_normalize(bough_quat_mul(turn, bough_node_rotation(node))));
}

static bool step_member(BoughWorld *world, Crowd *crowd, size_t index, float seconds,
                        BoughError *error) {
    BoughCharacter *character = crowd->members.items[index].character;
    const BoughMover *mover = &crowd->movers.items[index];
    BoughVec3 from = mover->position, up = bough_vec3_normalize(character->up);
    BoughVec3 after =
        bough_vec3_sub(character->velocity, bough_vec3_scale(up, character->gravity * seconds));
    // The mean of the two velocities keeps a jump on its parabola.
    BoughVec3 move = bough_vec3_scale(bough_vec3_add(character->velocity, after), seconds / 2);
    if (!move_member(world, crowd, index, move, error)) return false;
    float upwards = bough_vec3_dot(after, up);
    bool is_stopped = upwards > 0 ? mover->hit_ceiling : mover->grounded;
    character->velocity = is_stopped ? bough_vec3_sub(after, bough_vec3_scale(up, upwards)) : after;
    character->travel =
        bough_vec3_scale(bough_vec3_sub(mover->position, from), seconds > 0 ? 1 / seconds : 0);
    show_result(crowd->members.items[index], mover, from);
    return true;
}

bool bough_characters_move(BoughWorld *world, double seconds, BoughError *error) {
    static const BoughQuery moved = {.any = {&BoughCharacter_type, &BoughFollowCamera_type}};
    world->unmoved = 0;
    if (!bough_query_count(world, &moved)) return true;
    if (!bough_agents_steer(world, seconds, error)) return false;
    Crowd crowd = {0};
    // They meet what the game has moved in this step where it now is.
    bool ok = (bough_update_bounds(world->root) && gather(&crowd, world, world->steps - 1)) ||
              bough_fail_memory(error);
    for (size_t i = 0; ok && i < crowd.movers.count; i++)
        ok = step_member(world, &crowd, i, (float)seconds, error);
    BoughPickOptions solid = {.accept = is_solid, .context = &crowd.unsolid};
    ok = ok && bough_cameras_follow(world, seconds, solid, error);
    disperse(&crowd);
    return ok;
}
