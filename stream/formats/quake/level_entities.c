// Entities: blocks of keys and values. Each becomes a node, named for its class, with user data.
#include "../../../scene/camera.h"
#include "level_internal.h"
#include "words_internal.h"

enum {
    MOST_NUMBERS = 16,
    MODEL_FACES_AT = 24,
    MODEL_BRUSHES_AT = 32,
    EYE_HEIGHT = 26, // above a spawn point
};

// The classes at which a player starts, the best first. Where a level is for teams, the
// others are often left over from its making.
static const char *const SPAWNS[] = {"team_CTF_redplayer",     "team_CTF_blueplayer",
                                     "info_player_deathmatch", "info_player_start",
                                     "team_CTF_redspawn",      "team_CTF_bluespawn"};

static void add_pair(QuakeImport *import, BoughNode *node, QuakeWord key, QuakeWord value) {
    QuakeWords parts = {value.text, value.text + value.length, 1};
    double numbers[MOST_NUMBERS];
    size_t count = 0;
    for (QuakeWord part; (part = bough_quake_word(&parts)).text; count++)
        if (count == MOST_NUMBERS || !bough_quake_word_number(part, &numbers[count])) {
            count = 0;
            break;
        }
    bough_quake_note(import, node, quake_word_text(import, key), quake_word_text(import, value),
                     numbers, count);
}

static void fail_at(QuakeImport *import, const QuakeWords *words, const char *cause) {
    bough_quake_fail(import, BOUGH_ERROR_INVALID, "line %zu of its entities: %s", words->line,
                     cause);
}

static void read_pairs(QuakeImport *import, QuakeWords *words, BoughNode *node) {
    while (!import->failed) {
        QuakeWord key = bough_quake_word(words);
        if (bough_quake_word_is(key, "}")) return;
        QuakeWord value = bough_quake_word(words);
        if (!value.text || bough_quake_word_is(value, "}"))
            fail_at(import, words, key.text ? "a key has no value" : "an entity has no end");
        else
            add_pair(import, node, key, value);
    }
}

// The game takes keys in any case.
static const BoughUserData *entry_of(const BoughNode *node, const char *key) {
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++) {
        const BoughUserData *entry = bough_list_at(node, "user_data", i);
        if (!bough_casecmp(bough_name(entry), key)) return entry;
    }
    return NULL;
}

static const char *text_of(const BoughNode *node, const char *key) {
    const BoughUserData *entry = entry_of(node, key);
    return entry && entry->text ? entry->text : "";
}

static BoughVec3 numbers_of(const BoughNode *node, const char *key) {
    const BoughUserData *entry = entry_of(node, key);
    float parts[3] = {0};
    for (size_t i = 0; entry && i < 3 && i < bough_array_length(entry->numbers); i++)
        parts[i] = (float)((const double *)bough_array_data(entry->numbers))[i];
    return bough_vec3(parts[0], parts[1], parts[2]);
}

// `angles` are pitch, yaw and roll in degrees, and `angle` is the yaw alone.
static BoughQuat turn_of(const BoughNode *node) {
    BoughVec3 angles = numbers_of(node, "angles");
    if (!entry_of(node, "angles")) angles.y = numbers_of(node, "angle").x;
    return bough_quat_euler(
        bough_vec3_scale(bough_vec3(angles.z, angles.x, angles.y), (float)(BOUGH_PI / 180)));
}

// A trigger's brushes only say where it is.
static void add_model(QuakeLevel *level, BoughNode *node, size_t index) {
    QuakeImport *import = level->import;
    const uint8_t *model = quake_row(level->lumps[QUAKE_MODELS], index);
    double bounds[6];
    for (size_t i = 0; i < 6; i++) bounds[i] = quake_float(model + 4 * i);
    bough_quake_note(import, node, "bounds", NULL, bounds, 6);
    if (import->failed || !bough_ncasecmp(bough_name(node), "trigger_", strlen("trigger_"))) return;
    QuakeRange faces =
        bough_quake_range(level, model + MODEL_FACES_AT, QUAKE_FACES, "model", index);
    QuakeRange brushes =
        bough_quake_range(level, model + MODEL_BRUSHES_AT, QUAKE_BRUSHES, "model", index);
    (index ? bough_quake_add_all_meshes : bough_quake_add_world)(level, node, faces);
    bough_quake_add_solids(level, node, brushes, faces);
}

// With a model of brushes, the angle is the way in which it moves, and does not turn it.
static void place_entity(QuakeLevel *level, BoughNode *node, size_t place) {
    const char *model = text_of(node, "model");
    double index = 0;
    bough_node_set_translation(node, numbers_of(node, "origin"));
    if (*model != '*' ||
        !bough_quake_word_number((QuakeWord){model + 1, strlen(model + 1), false}, &index) ||
        index < 1)
        bough_node_set_rotation(node, turn_of(node));
    else if (bough_quake_within(level->import, (uint64_t)index, level->lumps[QUAKE_MODELS].count,
                                "model", "entity", place))
        add_model(level, node, (size_t)index);
}

// The game's view is 90 degrees wide on a screen of 4 by 3.
static void add_camera(QuakeImport *import, BoughNode *spawn) {
    BoughCamera *camera = bough_quake_child(import, spawn, BOUGH_TYPE(BoughCamera), "spawn");
    if (!camera) return;
    bough_node_set_translation(&camera->base, bough_vec3(0, 0, EYE_HEIGHT));
    camera->forward = bough_vec3(1, 0, 0);
    camera->up = bough_vec3(0, 0, 1);
    camera->fov = 73.74F;
    camera->near = 4;
    camera->far = 0;
    bough_quake_note(import, import->scene, "camera", "spawn", NULL, 0);
}

void bough_quake_read_entities(QuakeLevel *level) {
    QuakeImport *import = level->import;
    QuakeTable lump = level->lumps[QUAKE_ENTITIES];
    QuakeWords words = bough_quake_words(import, (QuakeSpan){lump.bytes, lump.count});
    BoughNode *root = import->scene->root, *spawn = NULL;
    BoughNode *world = bough_quake_child(import, root, BOUGH_TYPE(BoughNode), "worldspawn");
    size_t place = 0, best = BOUGH_COUNT_OF(SPAWNS);
    for (QuakeWord word; !import->failed && (word = bough_quake_word(&words)).text; place++) {
        if (!bough_quake_word_is(word, "{")) fail_at(import, &words, "an entity starts with '{'");
        BoughNode *node =
            place ? bough_quake_child(import, root, BOUGH_TYPE(BoughNode), NULL) : world;
        read_pairs(import, &words, node);
        if (import->failed || !place) continue;
        bough_quake_set_text(import, node, "name", text_of(node, "classname"));
        place_entity(level, node, place);
        for (size_t i = 0; i < best; i++)
            if (!bough_casecmp(bough_name(node), SPAWNS[i])) spawn = node, best = i;
    }
    if (!import->failed) add_model(level, world, 0);
    if (spawn) add_camera(import, spawn);
}
