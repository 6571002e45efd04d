// animation.cfg: a few settings, and then a line for each animation, in the game's order.
#include "player_internal.h"
#include "words_internal.h"

#include <stdio.h>

static const char *const NAMES[] = {
    "BOTH_DEATH1",   "BOTH_DEAD1",      "BOTH_DEATH2",  "BOTH_DEAD2",     "BOTH_DEATH3",
    "BOTH_DEAD3",    "TORSO_GESTURE",   "TORSO_ATTACK", "TORSO_ATTACK2",  "TORSO_DROP",
    "TORSO_RAISE",   "TORSO_STAND",     "TORSO_STAND2", "LEGS_WALKCR",    "LEGS_WALK",
    "LEGS_RUN",      "LEGS_BACK",       "LEGS_SWIM",    "LEGS_JUMP",      "LEGS_LAND",
    "LEGS_JUMPB",    "LEGS_LANDB",      "LEGS_IDLE",    "LEGS_IDLECR",    "LEGS_TURN",
    "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE",
    "TORSO_NEGATIVE"};

enum {
    TORSO_GESTURE = 6,
    TORSO_STAND = 11,
    LEGS_WALKCR = 13,
    LEGS_IDLE = 22,
    USUAL_COUNT = 25, // the rest are Team Arena's
};

typedef struct Animation {
    double first, count, looping, rate;
} Animation;

static void keep_setting(QuakeImport *import, QuakeWords *words, QuakeWord key) {
    const char *start = NULL, *end = NULL;
    double numbers[3];
    size_t count = 0;
    for (QuakeWord word; (word = bough_quake_word_on_line(words)).text;) {
        if (!start) start = word.text;
        end = word.text + word.length;
        if (count < BOUGH_COUNT_OF(numbers))
            count += bough_quake_word_number(word, &numbers[count]);
    }
    bough_quake_note(import, import->scene->root, quake_word_text(import, key),
                     start ? bough_quake_text(import, start, (size_t)(end - start)) : NULL, numbers,
                     count);
}

static size_t parse(QuakeImport *import, QuakeSpan list, Animation *animations) {
    QuakeWords words = bough_quake_words(import, list);
    size_t count = 0;
    for (QuakeWord word; !import->failed && (word = bough_quake_word(&words)).text;) {
        if (*word.text == '#' || *word.text == ';') { // comments in other files of this suffix
            bough_quake_skip_line(&words);
            continue;
        }
        Animation line = {0};
        if (!bough_quake_word_number(word, &line.first) && !count) {
            keep_setting(import, &words, word);
            continue;
        }
        if (count == BOUGH_COUNT_OF(NAMES)) {
            bough_quake_lose(import, "animations past the 31st", "animation.cfg");
            return count;
        }
        if (!bough_quake_word_number(word, &line.first) ||
            !bough_quake_word_number(bough_quake_word_on_line(&words), &line.count) ||
            !bough_quake_word_number(bough_quake_word_on_line(&words), &line.looping) ||
            !bough_quake_word_number(bough_quake_word_on_line(&words), &line.rate)) {
            bough_read_warn(import->context,
                            "animation.cfg:%zu: %s needs its first frame, count, looping frames "
                            "and rate; it and the rest are left out",
                            words.line, NAMES[count]);
            return count;
        }
        animations[count++] = (Animation){trunc(line.first), trunc(line.count), trunc(line.looping),
                                          line.rate >= 1e-3 ? line.rate : 1};
        bough_quake_skip_line(&words);
    }
    if (count < USUAL_COUNT && !import->failed)
        bough_read_warn(import->context, "animation.cfg ends before %s", NAMES[count]);
    return count;
}

static void add_to_part(QuakeImport *import, BoughClip *clip, const QuakePart *part,
                        Animation animation, bool loops) {
    if (!clip || part->frame_count < 2) return;
    double last = (double)part->frame_count - 1, wanted = fmax(fabs(animation.count), 1);
    double first = fmin(fmax(animation.first, 0), last), count = fmin(wanted, last - first + 1);
    if (first != animation.first || count != wanted)
        bough_quake_lose(import, "frames that the model lacks", bough_name(clip));
    bough_quake_add_run(import, clip, part,
                        (QuakeRun){(size_t)first, (size_t)count, animation.count < 0, loops,
                                   .rate = animation.rate});
}

static void add_clip(QuakeImport *import, const char *name, Animation animation, bool loops,
                     const QuakePart *legs, const QuakePart *torso) {
    BoughClip *clip = bough_quake_clip(import, name, loops);
    if (*name != 'T') add_to_part(import, clip, legs, animation, loops);
    if (*name != 'L') add_to_part(import, clip, torso, animation, loops);
}

void bough_quake_animate_player(QuakeImport *import, QuakeSpan list, const QuakePart *legs,
                                const QuakePart *torso) {
    Animation animations[BOUGH_COUNT_OF(NAMES)] = {0};
    size_t count = parse(import, list, animations);
    // The list counts the frames of the torso alone too, which the legs' file lacks.
    double skipped = animations[LEGS_WALKCR].first - animations[TORSO_GESTURE].first;
    for (size_t i = 0; i < count; i++) {
        Animation each = animations[i];
        if (*NAMES[i] == 'L') each.first -= skipped;
        if ((i == LEGS_IDLE || i == TORSO_STAND) && each.first >= 0)
            bough_quake_rest_at(import, i == LEGS_IDLE ? legs : torso, (size_t)each.first);
        bool loops = each.looping > 0 && each.looping >= fabs(each.count);
        add_clip(import, NAMES[i], each, loops, legs, torso);
        if (loops || each.looping <= 0) continue;
        char name[32];
        snprintf(name, sizeof name, "%s_LOOP", NAMES[i]);
        if (each.count > 0) each.first += each.count - each.looping;
        each.count = copysign(each.looping, each.count);
        add_clip(import, name, each, true, legs, torso);
    }
}
