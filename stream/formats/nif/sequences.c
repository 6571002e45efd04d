// Sequences become clips. Those of a KF file drive stand-ins, which are bound later by name.
#include "../../../object/containers/vector_internal.h"
#include "import_internal.h"

typedef enum Word {
    NODE,
    PROPERTY,
    DRIVER,
    DETAIL,
    PART,
} Word;

// From 10.2 to 20.0 a track's words are in a palette of strings.
static const char *word_of(NifImport *import, const NifBlock *sequence, const NifRecord *track,
                           Word word) {
    static const char *const names[] = {"node", "property", "driver", "detail", "part"};
    if (!nif_has(track, "offsets")) return bough_nif_text(import, track, names[word]);
    const NifBlock *palette =
        bough_nif_peek(import, sequence, bough_nif_value(track, "palette"), 0, "NiStringPalette");
    const NifValue *bytes = bough_nif_value(nif_of(nif_keep(import, palette)), "bytes");
    size_t offset = nif_uint_at(bough_nif_value(track, "offsets"), word);
    if (offset >= bytes->count || import->failed) return "";
    const char *text =
        bough_nif_copy_text(import->file, bytes->bytes + offset, bytes->count - offset);
    return bough_nif_check(import, text) && text ? text : "";
}

// False if the file has nodes, and none by this name.
static bool aim(NifImport *import, NifDrive *drive, const char *name) {
    drive->node_name = name;
    drive->node = bough_nif_named(&import->nodes, name);
    return *name && (drive->node || !import->instances.count);
}

static NifDrive drive_of(NifImport *import, const NifBlock *sequence, const NifRecord *track) {
    const NifBlock *controller = bough_nif_peek(
        import, sequence, bough_nif_value(track, "controller"), 0, "NiTimeController");
    // Before there were interpolators, a track was a whole controller.
    if (controller && !nif_has(track, "interpolator")) {
        NifDrive drive = bough_nif_own_drive(import, controller, NULL);
        drive.always_active = true;
        return drive;
    }
    const char *type = word_of(import, sequence, track, DRIVER);
    NifDrive drive = {
        .type = bough_nif_find_type(import->file, type, strlen(type)),
        .source = bough_nif_peek(import, sequence, bough_nif_value(track, "interpolator"), 0,
                                 "NiInterpolator"),
        .detail = word_of(import, sequence, track, DETAIL),
        .part = word_of(import, sequence, track, PART),
    };
    if (controller && !nif_is(controller, "NiMultiTargetTransformController"))
        drive.type = (drive.controller = controller)->type;
    else if (controller || !*type || !strcmp(type, "NiMultiTargetTransformController"))
        drive.type = bough_nif_find_type(import->file, "NiTransformController", 21);
    return drive;
}

static bool is_gate(const NifDrive *drive) {
    return bough_nif_derives(drive->type, "NiPSysEmitterCtlr") &&
           nif_is(drive->source, "NiBoolInterpolator");
}

static void add_tracks(NifImport *import, const NifBlock *sequence, BoughClip *clip) {
    const NifValue *tracks = bough_nif_value(&sequence->record, "tracks");
    NifDrive *drives = bough_nif_scratch(import, tracks->count, sizeof *drives);
    size_t count = 0;
    for (size_t i = 0; drives && i < tracks->count && bough_nif_spend(import, 1); i++) {
        NifDrive drive = drive_of(import, sequence, &tracks->records[i]);
        if (!aim(import, &drive, word_of(import, sequence, &tracks->records[i], NODE))) continue;
        drive.clip = clip;
        NifDrive *last = count ? &drives[count - 1] : NULL;
        bool repeats =
            last && last->type == drive.type && !strcmp(last->node_name, drive.node_name);
        if (repeats) drive.repeats = last->repeats + 1;
        // An emitter has two tracks in a row, for its rate and for when it is on.
        if (repeats && is_gate(&drive) != is_gate(last) && !last->gate) {
            last->gate = is_gate(last) ? last->source : drive.source;
            if (!is_gate(&drive)) last->source = drive.source;
        } else {
            drives[count++] = drive;
        }
    }
    for (size_t i = 0; i < count; i++) bough_nif_animate(import, &drives[i]);
}

static void add_sequence(NifImport *import, const NifBlock *sequence) {
    if (!sequence || nif_slot(import, sequence)->kept) return;
    const NifRecord *record = nif_of(nif_keep(import, sequence));
    BoughClip *clip = nif_new(import, BoughClip);
    if (!clip) return;
    bough_nif_set_text(import, clip, "name", bough_nif_text(import, record, "name"));
    if (nif_has(record, "cycle")) bough_nif_set_timing(clip, record, nif_uint(record, "cycle"));
    bough_nif_attribute(import, clip, sequence, NULL);
    add_tracks(import, sequence, clip);
    bough_nif_add_events(import, clip,
                         bough_nif_follow(import, sequence, "text_keys", "NiTextKeyExtraData"));
    bough_nif_append(import, import->scene, "clips", clip);
}

static void add_manager(NifImport *import, const NifBlock *manager) {
    // Where names repeat, the palette says which node is meant.
    const NifBlock *palette =
        bough_nif_follow(import, manager, "palette", "NiDefaultAVObjectPalette");
    const NifValue *entries = bough_nif_value(nif_of(palette), "entries");
    for (size_t i = 0; i < entries->count && bough_nif_spend(import, 1); i++) {
        const NifRecord *entry = &entries->records[i];
        BoughNode *node = nif_node_at(import, palette, bough_nif_value(entry, "object"), 0);
        void **named =
            node ? bough_nif_name(import, &import->nodes, bough_nif_text(import, entry, "name"))
                 : NULL;
        if (named) *named = node;
    }
    const NifValue *sequences = bough_nif_value(&manager->record, "sequences");
    for (size_t i = 0; i < sequences->count; i++)
        add_sequence(import, bough_nif_peek(import, manager, sequences, i, "NiSequence"));
}

// NetImmerse's KF: after the text keys, the k-th string names the target of the k-th controller.
static void add_helper(NifImport *import, const NifBlock *helper) {
    if (nif_slot(import, helper)->kept) return;
    NifChain extras = {.block = nif_keep(import, helper), .link = "extra", .type = "NiExtraData"};
    NifChain controllers = {.block = helper, .link = "controller", .type = "NiTimeController"};
    const NifValue *listed = bough_nif_value(&helper->record, "extras");
    for (size_t i = 0; !import->failed; i++) {
        const NifBlock *extra = i < listed->count
                                    ? bough_nif_peek(import, helper, listed, i, "NiExtraData")
                                    : bough_nif_next(import, &extras);
        if (!extra) break;
        if (nif_is(extra, "NiTextKeyExtraData"))
            bough_nif_add_extra_block(import, import->scene->root, extra);
        const NifBlock *controller =
            nif_is(extra, "NiStringExtraData") ? bough_nif_next(import, &controllers) : NULL;
        if (!controller) continue;
        NifDrive drive = bough_nif_own_drive(import, controller, NULL);
        drive.always_active = true;
        if (aim(import, &drive, bough_nif_text(import, nif_of(nif_keep(import, extra)), "string")))
            bough_nif_animate(import, &drive);
    }
}

void bough_nif_name_nodes(NifImport *import) {
    for (size_t i = 0; i < import->instances.count; i++) {
        BoughNode *node = import->instances.items[i].node;
        void **named =
            *bough_name(node) ? bough_nif_name(import, &import->nodes, bough_name(node)) : NULL;
        if (named && !*named) *named = node;
    }
}

void bough_nif_add_sequences(NifImport *import) {
    const NifFile *file = import->file;
    for (size_t i = 0; i < file->block_count; i++)
        if (import->slots[i].kept && nif_is(&file->blocks[i], "NiControllerManager"))
            add_manager(import, &file->blocks[i]);
    for (size_t i = 0; i < file->roots.count; i++) {
        uint32_t index = nif_uint_at(&file->roots, i);
        const NifBlock *root = index < file->block_count ? &file->blocks[index] : NULL;
        if (nif_is(root, "NiSequence")) add_sequence(import, root);
        if (nif_is(root, "NiSequenceStreamHelper")) add_helper(import, root);
    }
    bough_nif_add_idle_emitters(import);
}
