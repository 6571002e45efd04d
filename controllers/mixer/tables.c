// What a mixer's layers drive: the joints, and the channels of the tracks that are not dense.
#include "../../object/links_internal.h"
#include "../keyframe_internal.h"
#include "mixer_internal.h"

void bough_mixer_unbind(BoughMixer *mixer) {
    BoughMixTables *tables = mixer->tables;
    if (!tables) return;
    mixer->tables = NULL;
    for (size_t i = 0; i < tables->channels.count; i++)
        bough_weak_release(tables->channels.items[i].object);
    for (size_t i = 0; i < tables->tracks.count; i++) {
        const BoughMixTrack *track = &tables->tracks.items[i];
        bough_weak_release(track->link);
        if (track->restores_itself) bough_release(track->controller);
    }
    for (size_t i = 0; i < tables->layer_count; i++) bough_plan_release(tables->layers[i].plan);
    bough_free(tables->tracks.items);
    bough_free(tables->channels.items);
    bough_free(tables);
}

// The fields of a track's target that can be blended, and how many numbers it needs of each.
typedef struct Driven {
    const BoughField *fields[BOUGH_MOST_TRACK_FIELDS];
    uint32_t widths[BOUGH_MOST_TRACK_FIELDS];
    size_t count;
} Driven;

// Keys may make an array longer than it is.
static void add_field(Driven *driven, const BoughMixTrack *track, BoughFieldChannel part) {
    size_t width = bough_channel_width((BoughFieldChannel){part.field, -1}, track->target),
           keyed = 0;
    if (part.field->kind == BOUGH_KIND_ARRAY && part.component >= 0)
        keyed = (size_t)part.component + 1;
    else if (part.field->kind == BOUGH_KIND_ARRAY && track->has_keys)
        keyed = bough_keyframe_width((BoughKeyframeController *)track->controller);
    driven->fields[driven->count] = part.field;
    driven->widths[driven->count++] = (uint32_t)(keyed > width ? keyed : width);
}

// As bough_controller_field, for the layer's target.
static const BoughField *field_of(const BoughMixTrack *track, size_t index) {
    if (track->link == track->controller->target)
        return bough_controller_field(track->controller, index);
    BoughWeak *own = track->controller->target;
    track->controller->target = track->link;
    const BoughField *field = bough_controller_field(track->controller, index);
    track->controller->target = own;
    return field;
}

static Driven find_driven(const BoughMixTrack *track) {
    Driven driven = {0};
    BoughKeyframeController *keys = (BoughKeyframeController *)track->controller;
    if (track->has_keys && bough_keyframe_bind(keys, track->target)) {
        add_field(&driven, track, keys->channel);
        return driven;
    }
    for (size_t i = 0; i < BOUGH_MOST_TRACK_FIELDS; i++) {
        const BoughField *field = field_of(track, i);
        if (!field) break;
        BoughFieldChannel named = {NULL, -1};
        if (field->kind == BOUGH_KIND_ARRAY)
            bough_channel_bind(&named, track->target->type,
                               bough_get_text(track->controller, "field"), NULL);
        if (bough_field_is_animatable(field))
            add_field(&driven, track, (BoughFieldChannel){field, named.component});
    }
    return driven;
}

// A member such as a path's `follow` may be assigned, so each frame checks this.
static bool drives_the_same(const BoughMixTables *tables, const BoughMixTrack *track) {
    if (track->target != bough_weak_target(track->link)) return false;
    Driven driven = find_driven(track);
    bool same = driven.count == track->channel_count;
    for (size_t i = 0; same && i < driven.count; i++)
        same = driven.fields[i] == tables->channels.items[track->channels[i]].channel.field &&
               driven.widths[i] == track->widths[i];
    return same;
}

void bough_forget_checked_plans(BoughMixScratch *scratch) {
    for (BoughClipPlan *plan; (plan = scratch->checked);) {
        scratch->checked = plan->next_checked;
        plan->checked = false;
        bough_plan_release(plan);
    }
}

// A crowd plays few clips, and each is checked once for all of it.
static BoughClipPlan *checked_plan(BoughClip *clip, BoughMixScratch *scratch) {
    if (clip->plan && clip->plan->checked) return clip->plan;
    BoughClipPlan *plan = bough_plan_retain(bough_clip_plan(clip));
    if (!plan) return NULL;
    bough_controller_span(clip, &plan->start, &plan->end);
    plan->checked = true;
    plan->next_checked = scratch->checked;
    return scratch->checked = plan;
}

bool bough_mixer_is_current(BoughMixer *mixer, BoughMixScratch *scratch) {
    const BoughMixTables *tables = mixer->tables;
    bool current = tables && tables->layer_count == bough_list_size(&mixer->layers) &&
                   tables->joint_width == bough_list_size(&mixer->undo_joints) * BOUGH_JOINT_WIDTH;
    for (size_t i = 0; i < bough_list_size(&mixer->layers); i++) {
        const BoughLayer *layer = bough_list_items(&mixer->layers)[i];
        const BoughClipPlan *plan = layer->clip ? checked_plan(layer->clip, scratch) : NULL;
        current = current && tables->layers[i].plan == plan &&
                  tables->layers[i].revision == layer->revision;
    }
    for (size_t i = 0; current && i < tables->tracks.count; i++)
        current = drives_the_same(tables, &tables->tracks.items[i]);
    void *const *joints = bough_list_items(&mixer->undo_joints);
    for (size_t i = current ? bough_list_size(&mixer->undo_joints) : 0; i--;)
        current &= ((const BoughWeak *)joints[i])->object != NULL;
    return current;
}

typedef struct Binding {
    BoughMixer *mixer;
    BoughMixTables *tables;
    bool with_joints;
    BOUGH_VECTOR(BoughWeak *) joints;
    BoughMap joint_numbers, channel_numbers; // each plus one
} Binding;

// BOUGH_NO_JOINT if memory runs out.
static uint32_t joint_for(Binding *binding, BoughWeak *node) {
    BoughMapEntry *entry = bough_map_entry(&binding->joint_numbers, node);
    if (!entry || (!entry->number && !BOUGH_PUSH(binding->joints, node))) return BOUGH_NO_JOINT;
    if (!entry->number) entry->number = binding->joints.count;
    return (uint32_t)entry->number - 1;
}

static bool add_channel(Binding *binding, BoughMixTrack *track, const BoughField *field,
                        uint32_t width) {
    BoughMixTables *tables = binding->tables;
    // A member's address tells apart both the object and the field.
    const void *member = bough_value_to_write(track->target, field);
    BoughMapEntry *entry = member ? bough_map_entry(&binding->channel_numbers, member) : NULL;
    if (!entry) return false;
    if (!entry->number) {
        BoughJointPart part = bough_joint_part_of(field);
        BoughMixChannel channel = {track->link,
                                   {field, -1},
                                   .is_joint = binding->with_joints && part != BOUGH_NO_JOINT_PART};
        size_t joint = channel.is_joint ? joint_for(binding, track->link) : 0;
        channel.first = joint * BOUGH_JOINT_WIDTH + (size_t)4 * part;
        if (joint == BOUGH_NO_JOINT || !BOUGH_PUSH(tables->channels, channel)) return false;
        track->link->references++;
        entry->number = tables->channels.count;
    }
    BoughMixChannel *channel = &tables->channels.items[entry->number - 1];
    if (width > channel->width) channel->width = width;
    track->widths[track->channel_count] = width;
    track->channels[track->channel_count++] = (uint32_t)entry->number - 1;
    return true;
}

static bool add_track(Binding *binding, BoughController *controller, BoughWeak *link) {
    BoughMixTrack track = {controller, link, link->object,
                           .has_keys = bough_is(controller, BOUGH_TYPE(BoughKeyframeController))};
    Driven driven = find_driven(&track);
    for (size_t i = 0; i < driven.count; i++)
        if (!add_channel(binding, &track, driven.fields[i], driven.widths[i])) return false;
    const BoughControllerMethods *methods = bough_methods(controller);
    track.restores_itself = !driven.count && methods->restore && bough_can_be_track(controller);
    if (!BOUGH_PUSH(binding->tables->tracks, track)) return false;
    link->references++;
    if (track.restores_itself) bough_retain(controller);
    binding->tables->may_look_elsewhere |= !bough_minds_only_target(methods);
    binding->tables->some_restore_themselves |= track.restores_itself;
    return true;
}

// For one of the plan's targets.
static BoughWeak *link_of(const BoughLayer *layer, const BoughPlanTarget *target) {
    if (!layer->track_targets) return target->link;
    const uint32_t *places = bough_array_data(layer->track_targets);
    return bough_list_item(&layer->targets, places[target->first_track]);
}

// The motion root takes no dense tracks, since its values are changed after sampling.
static bool choose_joints(Binding *binding, const BoughLayer *layer, BoughMixLayer *bound) {
    for (size_t i = 0; i < bound->plan->target_count; i++) {
        BoughWeak *link = link_of(layer, &bound->plan->targets[i]);
        bool fits = binding->with_joints && bound->plan->targets[i].parts &&
                    link != binding->mixer->motion_root &&
                    bough_is(bough_weak_target(link), BOUGH_TYPE(BoughNode));
        bound->joints[i] = fits ? joint_for(binding, link) : BOUGH_NO_JOINT;
        if (fits && bound->joints[i] == BOUGH_NO_JOINT) return false;
    }
    return true;
}

static bool add_layer(Binding *binding, const BoughLayer *layer, BoughMixLayer *bound) {
    BoughMixTables *tables = binding->tables;
    const BoughClipPlan *plan = bound->plan;
    if (!bough_map_reserve(&binding->joint_numbers, plan->target_count) ||
        !BOUGH_RESERVE(binding->joints, plan->target_count) ||
        !choose_joints(binding, layer, bound))
        return false;
    if (plan->target_count > tables->most_targets) tables->most_targets = plan->target_count;
    if (plan->timeline_count > tables->most_timelines)
        tables->most_timelines = plan->timeline_count;
    bound->first_track = (uint32_t)tables->tracks.count;
    const uint32_t *targets = bough_array_data(plan->track_targets);
    for (size_t i = 0; i < plan->track_count; i++) {
        if (bound->joints[targets[i]] != BOUGH_NO_JOINT) continue;
        BoughWeak *link = link_of(layer, &plan->targets[targets[i]]);
        if (bough_weak_target(link) && !add_track(binding, plan->tracks[i].controller, link))
            return false;
    }
    bound->end_track = (uint32_t)tables->tracks.count;
    return true;
}

// With room for each layer's joints. NULL if memory runs out.
static BoughMixTables *new_tables(BoughMixer *mixer) {
    size_t count = bough_list_size(&mixer->layers), targets = 0;
    BoughLayer *layer;
    for (size_t i = 0; (layer = bough_list_item(&mixer->layers, i)); i++) {
        BoughClipPlan *plan = layer->clip ? layer->clip->plan : NULL;
        if (layer->clip && !(plan && plan->checked)) plan = bough_clip_plan(layer->clip);
        if (layer->clip && !(plan && bough_layer_follow_plan(layer, mixer, plan))) return NULL;
        if (plan) targets += plan->target_count;
    }
    return bough_allocate(1, sizeof(BoughMixTables) + count * sizeof(BoughMixLayer) +
                                 targets * sizeof(uint32_t));
}

static bool keep_joints(Binding *binding) {
    BoughList joints = {0}, *kept = &binding->mixer->undo_joints;
    if (!bough_list_reserve(&joints, binding->joints.count)) return false;
    for (size_t i = 0; i < binding->joints.count; i++) {
        binding->joints.items[i]->references++;
        bough_list_put(&joints, i, binding->joints.items[i], 0);
    }
    bough_mixer_unclaim(binding->mixer);
    bough_weak_list_clear(kept);
    *kept = joints;
    bough_array_release(binding->mixer->undo_pose);
    binding->mixer->undo_pose = NULL;
    return true;
}

static bool fill_tables(Binding *binding) {
    BoughMixTables *tables = binding->tables;
    const BoughList *layers = &binding->mixer->layers;
    uint32_t *joints = (uint32_t *)(tables->layers + bough_list_size(layers));
    for (size_t i = 0; i < bough_list_size(layers); i++) {
        const BoughLayer *layer = bough_list_items(layers)[i];
        BoughClipPlan *plan = bough_plan_retain(layer->clip ? layer->clip->plan : NULL);
        tables->layers[tables->layer_count++] =
            (BoughMixLayer){plan, layer->revision, .joints = joints};
        if (!plan) continue;
        joints += plan->target_count;
        if (!add_layer(binding, layer, &tables->layers[i])) return false;
    }
    tables->width = tables->joint_width = binding->joints.count * BOUGH_JOINT_WIDTH;
    for (size_t i = 0; i < tables->channels.count; i++) {
        BoughMixChannel *channel = &tables->channels.items[i];
        if (channel->is_joint) continue;
        channel->first = tables->width;
        tables->width += channel->width;
    }
    return !binding->with_joints || keep_joints(binding);
}

bool bough_mixer_bind(BoughMixer *mixer, bool with_joints) {
    bough_mixer_unbind(mixer);
    mixer->tables = new_tables(mixer);
    Binding binding = {mixer, mixer->tables, .with_joints = with_joints};
    if (mixer->tables && !fill_tables(&binding)) bough_mixer_unbind(mixer);
    bough_free(binding.joints.items);
    bough_free(binding.joint_numbers.entries);
    bough_free(binding.channel_numbers.entries);
    return mixer->tables != NULL;
}
