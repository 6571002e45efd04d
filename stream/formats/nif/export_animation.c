// Controllers, sequences and the roots of KF files. Morrowind has one timeline, on which text keys
// mark the clips; Oblivion has a sequence for each, and controllers that only blend them.
#include "export_internal.h"

#include <float.h>

enum {
    CLAMPS = 2 << 1,
    ACTIVE = 1 << 3,
    MANAGED = 1 << 5,
};

NifBlock *bough_nif_add_controller(NifExport *out, NifBlock *owner, const char *type) {
    NifFile *file = out->file;
    NifBlock *controller = bough_nif_add_block(file, type);
    bough_nif_put_link(file, nif_fields(controller), "next",
                       bough_nif_linked(file, nif_fields(owner), "controller", 0));
    bough_nif_put_link(file, nif_fields(controller), "target", owner);
    bough_nif_put_link(file, nif_fields(owner), "controller", controller);
    return controller;
}

static bool timeline_loops(const NifExport *out) {
    for (size_t i = 0; !out->has_clips && i < out->plan.loose_count; i++) {
        double start, end;
        bough_controller_span(out->plan.loose[i], &start, &end);
        if (out->plan.loose[i]->timing.repeat != BOUGH_REPEAT_CLAMP || end > DBL_MAX) return true;
    }
    return false;
}

static NifBlock *add_timed(NifExport *out, NifBlock *owner, const char *type, bool loops) {
    NifBlock *controller = bough_nif_add_controller(out, owner, type);
    const NifTake *last = out->takes.count ? &out->takes.items[out->takes.count - 1] : NULL;
    bough_nif_put_uint(out->file, nif_fields(controller), "flags",
                       loops ? ACTIVE : ACTIVE | CLAMPS);
    if (last)
        nif_put_float(out->file, nif_fields(controller), "stop", last->start + last->duration);
    return controller;
}

static NifBlock *add_managed(NifExport *out, NifBlock *owner, const char *type) {
    NifBlock *controller = bough_nif_add_controller(out, owner, type);
    bough_nif_put_uint(out->file, nif_fields(controller), "flags", ACTIVE | CLAMPS | MANAGED);
    nif_put_float(out->file, nif_fields(controller), "start", FLT_MAX);
    nif_put_float(out->file, nif_fields(controller), "stop", -FLT_MAX);
    return controller;
}

static void give_keys(NifExport *out, NifBlock *controller, const NifBlock *keys) {
    bough_nif_put_link(out->file, nif_fields(controller),
                       nif_is(keys, "NiInterpolator") ? "interpolator" : "data", keys);
}

static const char *target_name(NifExport *out, size_t target) {
    return target ? bough_nif_print(out, "Target %zu", target) : "Base";
}

static size_t target_count(const NifExport *out, const NifMorpher *morpher) {
    return 1 + bough_gltf_path_width(&out->plan.entries.items[morpher->entry], BOUGH_GLTF_WEIGHTS);
}

static void fill_morpher(NifExport *out, const NifMorpher *morpher, NifBlock *controller,
                         bool is_managed) {
    NifFile *file = out->file;
    NifRecord *targets = bough_nif_value(nif_fields(morpher->data), "morphs")->records;
    NifNumbers weights = {0};
    bough_nif_put_link(file, nif_fields(controller), "data", morpher->data);
    for (size_t i = 0; i < target_count(out, morpher) && nif_is_well(out); i++) {
        if (bough_nif_can_hold(&targets[i], "keys")) {
            bough_nif_put_weight_keys(out, &targets[i], morpher->entry, NIF_TIMELINE, i);
            continue;
        }
        bough_nif_put_text(file, &targets[i], "name", target_name(out, i));
        nif_add_link(out, &weights,
                     is_managed ? bough_nif_add_block(file, "NiBlendFloatInterpolator")
                                : bough_nif_weight_keys(out, morpher->entry, NIF_TIMELINE, i));
        if (file->version > NIF_OBLIVION) nif_had_memory(out, BOUGH_PUSH(weights, 0)); // its weight
    }
    size_t words = file->version > NIF_OBLIVION ? 2 : 1;
    if (weights.count)
        bough_nif_put(file, nif_fields(controller), "weights", weights.items, weights.count / words,
                      4 * words);
    bough_free(weights.items);
}

static void add_timeline(NifExport *out, NifMotion motion) {
    bool loops = timeline_loops(out), is_late = out->file->version >= NIF_VERSION(10, 2, 0, 0);
    for (size_t i = 0; i < out->plan.entries.count && nif_is_well(out); i++) {
        const NifPlaced *placed = &out->placed[i];
        if (placed->runs[BOUGH_GLTF_PRESENCE]) {
            NifBlock *controller = add_timed(out, placed->block, "NiVisController", loops);
            give_keys(out, controller, bough_nif_presence_keys(out, i, NIF_TIMELINE));
        }
        if (placed->moves && motion == NIF_ALL_MOTION) {
            NifBlock *controller =
                add_timed(out, placed->block,
                          is_late ? "NiTransformController" : "NiKeyframeController", loops);
            give_keys(out, controller, bough_nif_transform_keys(out, i, NIF_TIMELINE));
        }
    }
    for (const NifMorpher *each = out->morphers.items;
         each && each < out->morphers.items + out->morphers.count; each++)
        fill_morpher(out, each, add_timed(out, each->shape, "NiGeomMorpherController", loops),
                     false);
    if (out->marked && motion == NIF_ALL_MOTION)
        bough_nif_add_extra(out, nif_block_for(out, out->marked),
                            bough_nif_own_text_keys(out, out->marked));
    if (out->has_clips && motion == NIF_ALL_MOTION)
        bough_nif_add_extra(out, out->root, bough_nif_text_keys(out, NIF_TIMELINE));
}

// Sequences

typedef struct Track {
    NifBlock *interpolator, *controller;
    uint32_t offsets[5]; // of its node, property, driver, detail and part
} Track;

typedef struct Sequencer {
    NifExport *out;
    NifBlock *manager, *mover; // NULL in a KF file
    BOUGH_VECTOR(Track) tracks;
    BOUGH_VECTOR(char) palette;
    BoughDictionary offsets;
} Sequencer;

static uint32_t offset_of(Sequencer *sequencer, const char *word) {
    size_t size = strlen(word) + 1, before = sequencer->offsets.count;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&sequencer->offsets, word, size);
    if (!nif_had_memory(sequencer->out, entry && BOUGH_RESERVE(sequencer->palette,
                                                               sequencer->palette.count + size)) ||
        !entry)
        return NIF_NONE;
    if (sequencer->offsets.count > before) {
        entry->number = sequencer->palette.count;
        memcpy(sequencer->palette.items + entry->number, word, size);
        sequencer->palette.count += size;
    }
    return (uint32_t)entry->number;
}

static NifBlock *controller_on(const NifFile *file, NifBlock *owner, const char *type) {
    NifBlock *controller = bough_nif_linked(file, nif_fields(owner), "controller", 0);
    while (controller && !nif_is(controller, type))
        controller = bough_nif_linked(file, &controller->record, "next", 0);
    return controller;
}

// `owner` is that of the controller, or NULL for a transform.
static void add_track(Sequencer *sequencer, NifBlock *interpolator, NifBlock *owner,
                      const char *node, const char *driver, const char *part) {
    Track track = {interpolator,
                   sequencer->manager && owner ? controller_on(sequencer->out->file, owner, driver)
                                               : sequencer->mover,
                   {NIF_NONE, NIF_NONE, NIF_NONE, NIF_NONE, NIF_NONE}};
    track.offsets[0] = offset_of(sequencer, node);
    track.offsets[2] = offset_of(sequencer, driver);
    if (part) track.offsets[4] = offset_of(sequencer, part);
    nif_had_memory(sequencer->out, BOUGH_PUSH(sequencer->tracks, track));
}

// A sequence has all that any moves, so that none is left as the last one had it.
static void gather_tracks(Sequencer *sequencer, size_t take) {
    NifExport *out = sequencer->out;
    for (size_t i = 0; i < out->plan.entries.count && nif_is_well(out); i++) {
        const NifPlaced *placed = &out->placed[i];
        if (placed->moves)
            add_track(sequencer, bough_nif_transform_keys(out, i, take), NULL, placed->name,
                      "NiTransformController", NULL);
        if (placed->runs[BOUGH_GLTF_PRESENCE])
            add_track(sequencer, bough_nif_presence_keys(out, i, take), placed->block, placed->name,
                      "NiVisController", NULL);
    }
    for (size_t i = 0; i < out->morphers.count; i++) {
        const NifMorpher *morpher = &out->morphers.items[i];
        for (size_t k = 0;
             out->placed[morpher->entry].runs[BOUGH_GLTF_WEIGHTS] && k < target_count(out, morpher);
             k++)
            add_track(sequencer, bough_nif_weight_keys(out, morpher->entry, take, k),
                      morpher->shape, morpher->name, "NiGeomMorpherController",
                      target_name(out, k));
    }
}

static NifBlock *make_sequence(NifExport *out, size_t index, NifBlock *manager, NifBlock *mover) {
    NifFile *file = out->file;
    const NifTake *take = &out->takes.items[index];
    NifBlock *sequence = bough_nif_add_block(file, "NiControllerSequence"),
             *palette = bough_nif_add_block(file, "NiStringPalette");
    NifRecord *record = nif_fields(sequence);
    Sequencer sequencer = {out, manager, .mover = mover};
    gather_tracks(&sequencer, index);
    bough_nif_put(file, nif_fields(palette), "bytes", sequencer.palette.items,
                  sequencer.palette.count, 1);
    NifRecord *tracks = bough_nif_put_records(file, record, "tracks", sequencer.tracks.count);
    for (size_t i = 0; tracks && i < sequencer.tracks.count; i++) {
        const Track *track = &sequencer.tracks.items[i];
        bough_nif_put_link(file, &tracks[i], "interpolator", track->interpolator);
        bough_nif_put_link(file, &tracks[i], "controller", track->controller);
        bough_nif_put_link(file, &tracks[i], "palette", palette);
        bough_nif_put(file, &tracks[i], "offsets", track->offsets, 5, 4);
    }
    bough_nif_put_text(file, record, "name", take->name);
    bough_nif_put_link(file, record, "text_keys", bough_nif_text_keys(out, index));
    bough_nif_put_uint(file, record, "cycle",
                       take->clip && take->clip->timing.repeat == BOUGH_REPEAT_CLAMP ? 2 : 0);
    nif_put_float(file, record, "stop", take->duration);
    bough_nif_put_link(file, record, "manager", manager);
    bough_nif_put_text(file, record, "accumulation_root", "Scene Root");
    bough_nif_put_link(file, record, "palette", palette);
    bough_free(sequencer.tracks.items);
    bough_free(sequencer.palette.items);
    bough_free(sequencer.offsets.entries);
    return sequence;
}

// The controllers through which sequences show, hide and morph.
static void add_blenders(NifExport *out) {
    for (size_t i = 0; i < out->plan.entries.count; i++) {
        if (!out->placed[i].runs[BOUGH_GLTF_PRESENCE]) continue;
        NifBlock *controller = add_managed(out, out->placed[i].block, "NiVisController");
        give_keys(out, controller, bough_nif_add_block(out->file, "NiBlendBoolInterpolator"));
    }
    for (size_t i = 0; i < out->morphers.count; i++) {
        const NifMorpher *morpher = &out->morphers.items[i];
        fill_morpher(out, morpher, add_managed(out, morpher->shape, "NiGeomMorpherController"),
                     true);
    }
}

// Lists every block that has a name of its own.
static NifBlock *make_object_palette(NifExport *out) {
    NifFile *file = out->file;
    BoughDictionary seen = {0};
    NifNumbers named = {0};
    for (uint32_t i = 0; i < nif_block_limit(file) && nif_is_well(out); i++) {
        const NifBlock *block = nif_block(file, i);
        const NifValue *name =
            bough_nif_value(nif_is(block, "NiAVObject") ? &block->record : NULL, "name");
        if (name->count &&
            nif_had_memory(out, bough_dictionary_entry(&seen, name->bytes, name->count)) &&
            seen.count > named.count)
            nif_add_link(out, &named, block);
    }
    NifBlock *palette = bough_nif_add_block(file, "NiDefaultAVObjectPalette");
    NifRecord *entries = bough_nif_put_records(file, nif_fields(palette), "entries", named.count);
    for (size_t i = 0; entries && i < named.count; i++) {
        bough_nif_put(file, &entries[i], "name", seen.entries[i].key, seen.entries[i].size, 1);
        bough_nif_put_uint(file, &entries[i], "object", named.items[i]);
    }
    bough_nif_put_link(file, nif_fields(palette), "scene", out->root);
    bough_free(seen.entries);
    bough_free(named.items);
    return palette;
}

static void add_manager(NifExport *out) {
    NifFile *file = out->file;
    NifBlock *mover = add_managed(out, out->root, "NiMultiTargetTransformController");
    NifBlock *manager = add_managed(out, out->root, "NiControllerManager");
    NifNumbers links = {0};
    bough_nif_put_uint(file, nif_fields(manager), "flags", ACTIVE | CLAMPS);
    for (size_t i = 0; i < out->plan.entries.count; i++)
        if (out->placed[i].moves) nif_add_link(out, &links, out->placed[i].block);
    nif_put_links(file, nif_fields(mover), "targets", &links);
    for (size_t i = 0; i < out->takes.count; i++)
        nif_add_link(out, &links, make_sequence(out, i, manager, mover));
    nif_put_links(file, nif_fields(manager), "sequences", &links);
    bough_nif_put_link(file, nif_fields(manager), "palette", make_object_palette(out));
}

// Oblivion updates only the models that say they move.
static void mark_as_animated(NifExport *out) {
    const NifValue *extras = bough_nif_value(nif_fields(out->root), "extras");
    NifBlock *flags = NULL;
    for (size_t i = 0; i < extras->count; i++) {
        NifBlock *extra = nif_block(out->file, nif_uint_at(extras, i));
        if (nif_is(extra, "BSXFlags")) flags = extra;
    }
    if (!flags) {
        flags = bough_nif_add_block(out->file, "BSXFlags");
        bough_nif_put_text(out->file, nif_fields(flags), "name", "BSX");
        bough_nif_add_extra(out, out->root, flags);
    }
    bough_nif_put_uint(out->file, nif_fields(flags), "integers",
                       nif_uint(nif_fields(flags), "integers") | 1);
}

void bough_nif_export_animation(NifExport *out, NifMotion motion) {
    if (!nif_is_well(out)) return;
    if (out->file->bethesda_version && out->takes.count) mark_as_animated(out);
    if (!out->has_clips || out->file->version == NIF_MORROWIND) {
        add_timeline(out, motion);
        return;
    }
    add_blenders(out);
    if (motion == NIF_ALL_MOTION) add_manager(out);
}

// After the text keys, the k-th string names the target of the k-th controller.
static NifBlock *make_helper(NifExport *out) {
    NifBlock *helper = bough_nif_add_block(out->file, "NiSequenceStreamHelper");
    bool loops = timeline_loops(out);
    for (size_t i = out->plan.entries.count; i--;) {
        if (!out->placed[i].moves) continue;
        NifBlock *name = bough_nif_add_block(out->file, "NiStringExtraData");
        bough_nif_put_uint(out->file, nif_fields(name), "size",
                           (uint32_t)strlen(out->placed[i].name) + 4);
        bough_nif_put_text(out->file, nif_fields(name), "string", out->placed[i].name);
        bough_nif_add_extra(out, helper, name);
        NifBlock *controller = add_timed(out, helper, "NiKeyframeController", loops);
        bough_nif_put_link(out->file, nif_fields(controller), "target", NULL);
        give_keys(out, controller, bough_nif_transform_keys(out, i, NIF_TIMELINE));
    }
    bough_nif_add_extra(out, helper,
                        out->marked ? bough_nif_own_text_keys(out, out->marked)
                                    : bough_nif_text_keys(out, NIF_TIMELINE));
    return helper;
}

void bough_nif_export_kf(NifExport *out, size_t take) {
    if (!nif_is_well(out)) return;
    if (out->file->version == NIF_MORROWIND) {
        bough_nif_add_root(out->file, make_helper(out));
        return;
    }
    for (size_t i = 0; i < out->takes.count; i++)
        if (take == NIF_TIMELINE || take == i)
            bough_nif_add_root(out->file, make_sequence(out, i, NULL, NULL));
    if (take == NIF_TIMELINE && out->takes.count > 1)
        NIF_LOSE(out, NULL, "for games, all but the first clip of a KF file");
}
