// Opening an MD3, or a .skin file for one. Any part of a player brings the other two.
#include "files_internal.h"
#include "player_internal.h"

enum {
    LEGS,
    TORSO,
    HEAD,
    PARTS,
    FRAMES_A_SECOND = 15, // an MD3 has no rate of its own
};

static const char *const PART_NAMES[PARTS] = {"lower", "upper", "head"};
static const char *const JOINTS[PARTS] = {"tag_torso", "tag_head", NULL}; // hold the next part

typedef struct Player {
    QuakeSpan files[PARTS], animations;
    const char *skin_name;
} Player;

// The part that a stem such as "upper" or "upper_red" is of, or PARTS. Gives what follows its name.
static size_t part_named(const char *stem, const char **ending) {
    size_t part = 0, length = strcspn(stem, "_");
    while (part < PARTS &&
           (strlen(PART_NAMES[part]) != length || strncmp(stem, PART_NAMES[part], length) != 0))
        part++;
    *ending = stem + length;
    return part;
}

// `level` is "" or, for a coarser model, such as "_1".
static bool find_parts(QuakeImport *import, Player *player, const char *level) {
    for (size_t i = 0; i < PARTS; i++) {
        QuakeSpan *file = &player->files[i];
        if (!file->bytes && *level)
            *file = bough_quake_file(import,
                                     bough_quake_beside(import, "%s%s.md3", PART_NAMES[i], level));
        if (!file->bytes)
            *file = bough_quake_file(import, bough_quake_beside(import, "%s.md3", PART_NAMES[i]));
        if (!file->bytes && i != HEAD) return false;
    }
    player->animations = bough_quake_file(import, bough_quake_beside(import, "animation.cfg"));
    return true;
}

// "_default" or, for a player that lacks that skin, the ending of the first that it has.
static const char *usual_skin_name(QuakeImport *import) {
    QuakeKeys skins = bough_quake_list(import, bough_quake_beside(import, "."), "skin");
    const char *chosen = "";
    for (size_t i = 0; i < skins.count; i++) {
        const char *ending;
        if (part_named(bough_path_name(skins.items[i]), &ending) == LEGS &&
            (!*chosen || !strcmp(ending, "_default.skin")))
            chosen = bough_quake_text(import, ending, strlen(ending) - strlen(".skin"));
    }
    return chosen;
}

static QuakeSkin skin_of_part(QuakeImport *import, const Player *player, const char *part) {
    QuakeSpan text =
        bough_quake_file(import, bough_quake_beside(import, "%s%s.skin", part, player->skin_name));
    return text.bytes ? bough_quake_parse_skin(import, text)
                      : bough_quake_usual_skin(import, part, "md3");
}

static BoughNode *joint_in(QuakeImport *import, const QuakePart *part, size_t which) {
    for (size_t i = 0; i < part->tag_count; i++)
        if (!bough_casecmp(bough_name(part->tags[i]), JOINTS[which])) return part->tags[i];
    bough_read_warn(import->context, "%s.md3 has no %s, so %s.md3 stands at its origin",
                    PART_NAMES[which], JOINTS[which], PART_NAMES[which + 1]);
    return NULL;
}

static void add_player(QuakeImport *import, const Player *player) {
    QuakePart parts[PARTS] = {0};
    const char **names[PARTS] = {0};
    BoughNode *node = import->scene->root;
    for (size_t i = 0; !import->failed && i < PARTS; i++) {
        if (!player->files[i].bytes) {
            bough_read_warn(import->context, "the player's head.md3 was not found");
            break;
        }
        BoughNode *joint = i ? joint_in(import, &parts[i - 1], i - 1) : NULL;
        node =
            bough_quake_child(import, joint ? joint : node, BOUGH_TYPE(BoughNode), PART_NAMES[i]);
        QuakeSkin skin = skin_of_part(import, player, PART_NAMES[i]);
        parts[i] = bough_quake_add_md3(import, player->files[i], node, skin, &names[i]);
        if (import->failed) bough_error_in_part(import->error, "%s.md3", PART_NAMES[i]);
    }
    if (import->failed) return;
    if (player->animations.bytes)
        bough_quake_animate_player(import, player->animations, &parts[LEGS], &parts[TORSO]);
    else
        bough_read_warn(import->context, "the player's animation.cfg was not found, so each part "
                                         "has a clip of all its frames");
    for (size_t i = player->animations.bytes ? HEAD : LEGS; i < PARTS; i++)
        if (parts[i].frame_count > 1)
            bough_quake_add_run(
                import, bough_quake_clip(import, PART_NAMES[i], true), &parts[i],
                (QuakeRun){.count = parts[i].frame_count, .loops = true, .rate = FRAMES_A_SECOND});
}

static void add_model(QuakeImport *import, QuakeSpan file, QuakeSkin skin) {
    const char **names = NULL;
    QuakePart part = bough_quake_add_md3(import, file, import->scene->root, skin, &names);
    bough_quake_add_named_runs(import, &part, names,
                               (QuakeRun){.count = part.frame_count, .rate = FRAMES_A_SECOND});
}

static bool is_level(const char *ending) {
    return !*ending || (strlen(ending) == 2 && strchr("0123456789", ending[1]));
}

static void read_md3(QuakeImport *import, QuakeSpan file) {
    const char *stem = bough_quake_stem(import), *ending;
    size_t part = part_named(stem, &ending);
    Player player = {0};
    if (part < PARTS) player.files[part] = file;
    if (part < PARTS && is_level(ending) && find_parts(import, &player, ending)) {
        player.skin_name = usual_skin_name(import);
        add_player(import, &player);
    } else {
        add_model(import, file, bough_quake_usual_skin(import, stem, "md3"));
    }
}

// NAME_SKIN.skin, NAME.skin and NAME.md3_0.skin are all for NAME.md3.
static void read_skin(QuakeImport *import, QuakeSpan file) {
    const char *stem = bough_quake_stem(import);
    Player player = {0};
    if (part_named(stem, &player.skin_name) < PARTS && find_parts(import, &player, "")) {
        add_player(import, &player);
        return;
    }
    for (size_t length = strlen(stem); length; length--) {
        if (stem[length] && !strchr("_.", stem[length])) continue;
        QuakeSpan model =
            bough_quake_file(import, bough_quake_beside(import, "%.*s.md3", (int)length, stem));
        if (!model.bytes) continue;
        add_model(import, model, bough_quake_parse_skin(import, file));
        return;
    }
    bough_quake_fail(import, BOUGH_ERROR_IO, "this is a skin, and no MD3 beside it has its name");
}

static bool is_md3(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return quake_starts_with(bytes, size, "IDP3");
}

static void *read_md3_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_md3);
}

static bool is_skin(const uint8_t *bytes, size_t size, const char *suffix) {
    return !bough_casecmp(suffix, "skin") && memchr(bytes, ',', size);
}

static void *read_skin_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_skin);
}

BOUGH_DEFINE_FORMAT(md3, .suffixes = BOUGH_SUFFIXES("md3"), .recognise = is_md3,
                    .read = read_md3_file);
// It claims no suffix, so that a search of a folder does not find each model once for every skin.
BOUGH_DEFINE_FORMAT(md3_skin, .recognise = is_skin, .read = read_skin_file);
