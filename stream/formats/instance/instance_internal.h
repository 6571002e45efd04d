// Instances in memory, where each has a copy of its source; and the way to and from the packed
// graph of instancing_internal.h.
#pragma once

#include "../../../controllers/mixer.h"
#include "../../../object/access_internal.h"
#include "../../../object/links_internal.h"
#include "../../../scene/node_internal.h"
#include "../../budget_internal.h"
#include "../../instancing_internal.h"
#include "instance.h"

#define BOUGH_NO_PART UINT32_MAX

// A part is an object that the source's root owned when it was read. Parts are known by their
// numbers, and the root's is 0.
typedef struct BoughPart {
    BoughObject *object;     // counted; NULL if it is gone
    uint32_t first_edge;     // from 1, in the list of those that lead to it
    uint32_t home, position; // the first part that links to it, and where in `field`
    const BoughField *field;
    uint32_t order, end; // a node's: its place depth first, and that after the last below it
} BoughPart;

typedef struct BoughPartEdge {
    uint32_t holder, next;
} BoughPartEdge;

typedef struct BoughNamedPart {
    char *name;
    uint32_t order, part;
} BoughNamedPart;

// What is worked out from a source when it is first needed.
typedef struct BoughSourceTables {
    BoughPart *parts;
    size_t count;
    BoughMap numbers; // from an object to its part's number
    BOUGH_VECTOR(BoughPartEdge) edges;
    BOUGH_VECTOR(BoughNamedPart) names; // by name, and then by order
    bool *copied;                       // by every instance
    BoughReach originals;               // those
    BoughCost cost;                     // of copying them
} BoughSourceTables;

typedef struct BoughSource {
    BoughObject base;
    BoughScene *scene;
    BoughList parts;  // weak
    BoughArray *sums; // a BoughPartSums for each part, and then one for all the clips
    uint32_t file_sum;

    BoughSourceTables *tables;
    uint64_t clips_demand; // plus one; 0 until it is needed
    char *path;            // these two unless it came embedded
    BoughFilesRead files;
} BoughSource;

typedef struct BoughPartSums {
    uint32_t values, links;
} BoughPartSums;

struct BoughInstance {
    BoughNode base;
    char *source; // absolute, in memory
    uint32_t up;  // a BoughUp plus one; 0 until it is unpacked
    float unit;
    bool absolute;
    BoughList play, changes;
    BoughSource *loaded;
    BoughList parts; // weak: its copy of each of the source's, or NULL
    BoughWeak *mixer;
    BoughList links;
    char *spellings;
    float length_scale; // what the world lengths of its copies were multiplied by
    bool holds_layers;  // while changes that give it its own are being made, `play` makes none
};

typedef struct BoughCue {
    BoughObject base;
    BoughObject *owner;
    char *clip;
    double at, fade, speed;
    BoughLayerEnd repeat;
    bool keep_others;
} BoughCue;

typedef struct BoughChange {
    BoughObject base;
    char *node, *part;
    bool remove;
    BoughList set, add;
} BoughChange;

typedef struct BoughLinkPlace {
    BoughObject *holder;
    const BoughField *field;
    size_t index;
} BoughLinkPlace;

BOUGH_DECLARE_TYPE(BoughSource);
BOUGH_DECLARE_TYPE(BoughCue);
BOUGH_DECLARE_TYPE(BoughChange);

// Those of `set`, then those of `add`, and then NULL.
static inline BoughSetting *bough_change_setting(const BoughChange *change, size_t index) {
    size_t count = bough_list_size(&change->set);
    return index < count ? bough_list_item(&change->set, index)
                         : bough_list_item(&change->add, index - count);
}

// instance.c

// Notes that a graph may have an Instance from now on, so that saving looks for them.
void bough_note_instances(void);
bool bough_instances_may_exist(void);
// Its copy of a part, or NULL.
BoughObject *bough_instance_copy(const BoughInstance *instance, uint32_t part);
// That, or the source's own if it is one to share.
BoughObject *bough_instance_part(const BoughInstance *instance, uint32_t part);
// Sets `*turner` to a new node that makes the source's root stand right, or to NULL if none is
// needed. False if memory runs out.
bool bough_instance_turner(const BoughInstance *instance, BoughNode **turner);

// lengths.c

// Multiplies the world lengths of a fresh copy, such as a camera's `near`, by `scale`.
bool bough_convert_lengths(BoughObject *copy, float scale, BoughError *error);
// Whether a field that is no link has the value which that would give it.
bool bough_is_as_converted(const BoughObject *original, const BoughObject *copy,
                           const BoughField *field, float scale);

// source.c

// Takes the scene as it is now for what its file holds. NULL on failure.
BoughSource *bough_source_new(BoughScene *scene, BoughError *error);
// NULL if memory runs out.
const BoughSourceTables *bough_source_tables(BoughSource *source);
// The bytes that its clips may ask of each instance that plays them.
uint64_t bough_source_clips_demand(BoughSource *source);
uint32_t bough_part_number(const BoughSourceTables *tables, const void *object);
// Adds to the marked parts all that hold them and, if `with_own`, what those hold that is not made
// to be shared. False if memory runs out.
bool bough_mark_holders(const BoughSourceTables *tables, bool *marked, bool with_own);
// The marked parts, to be freed with bough_reach_free either way. False if memory runs out.
bool bough_list_marked(const BoughSourceTables *tables, const bool *marked, BoughReach *list);

// sums.c

// The sums of the source as it is now. NULL if memory runs out.
BoughArray *bough_source_sums(BoughSource *source);

// spellings.c; each is false if memory runs out

typedef struct BoughSpellingNote {
    BoughInstance *instance;
    const char *names, *steps; // the latter for a shared part, or NULL
    uint32_t part;
    size_t order;
} BoughSpellingNote;

typedef BOUGH_VECTOR(BoughSpellingNote) BoughSpellingNotes;

// Of a Change's `node` and `part`. Each may be NULL, and must last until the notes are kept in
// their instances' `spellings`.
bool bough_note_spelling(BoughSpellingNotes *notes, BoughInstance *instance, const char *names,
                         const char *steps);
bool bough_keep_spellings(BoughSpellingNotes *notes);

typedef struct BoughSpellings {
    char *text;
    BoughMap by_part; // from a BoughPart to its names; a shared part's steps follow their NUL
    BOUGH_VECTOR(BoughPart) ways; // of shared parts, each with another home
    BoughMap way_numbers;         // from a BoughPart to its index in those
} BoughSpellings;

bool bough_take_spellings(BoughSpellings *spellings, BoughInstance *instance);
// Has a shared part named as `way` gives it, unless it has a spelling or a way already.
bool bough_prefer_way(BoughSpellings *spellings, const BoughPart *part, BoughPart way);
// The part itself, if no way to it is preferred.
const BoughPart *bough_way_to(const BoughSpellings *spellings, const BoughPart *part);
void bough_spellings_free(BoughSpellings *spellings);

// address.c

// False if memory runs out.
bool bough_index_names(BoughSourceTables *tables);

typedef enum BoughFound {
    BOUGH_FOUND,
    BOUGH_FOUND_NONE,
    BOUGH_FOUND_MANY
} BoughFound;

// `node` and `part` are as in a Change, and may be NULL. Sets the error unless it finds one.
BoughFound bough_find_part(const BoughSourceTables *tables, const char *node, const char *part,
                           uint32_t *number, BoughError *error);
// Follows the first step of a `part` from any object, and moves past it. False if it leads nowhere.
bool bough_follow_step(BoughObject *holder, const char **rest, BoughLinkPlace *place);
// The names that find a node, or "". Free them; NULL if memory runs out.
char *bough_usual_names(const BoughSourceTables *tables, uint32_t number);
// Sets the `node` and `part` of a Change or an InstanceLink, for a part that has a way home.
bool bough_address_part(const BoughSourceTables *tables, const BoughSpellings *spellings,
                        uint32_t number, void *record, BoughError *error);

// cache.c

// The source that the file being read calls `name`, borrowed from the cache. `path` is absolute.
BoughSource *bough_cached_source(BoughSourceCache *cache, BoughReadContext *context,
                                 const char *name, const char *path);
bool bough_source_has_changed(const BoughSource *source);

// cues.c

// Replaces the layers of the instance's own mixer by those that `play` asks for. A clip that the
// source lacks is left out.
bool bough_instance_cue(BoughInstance *instance, BoughError *error);
// The `changed` hook of `play`.
void bough_cues_changed(BoughObject *instance, const BoughField *field);
bool bough_check_cues(const BoughInstance *instance, BoughError *error);
// Sets `*alike` to whether it has that mixer, with just the layers that `play` would give it. The
// mixer must be at rest.
bool bough_plays_as_cued(BoughInstance *instance, bool *alike, BoughError *error);
// Whether two mixers at rest have the same settings, and layers of the same clips. `b` may be NULL.
bool bough_mixers_play_alike(const BoughMixer *a, const BoughMixer *b);
// Removes the instance's own mixer, which must be at rest, if `play` would make it again.
bool bough_drop_cue_mixer(BoughInstance *instance, BoughError *error);

// redirect.c

// Sets `*target` to what is to take its place, which may be NULL; or leaves it. False on failure.
typedef bool BoughRedirect(void *context, BoughLinkPlace place, BoughObject **target);
// Puts that in each of the holder's links, by ordinary edits.
bool bough_redirect_links(BoughObject *holder, BoughRedirect *redirect, void *context,
                          BoughError *error);
bool bough_clear_links(void *object, const BoughField *field, BoughError *error);

// lost_links.c

bool bough_keep_lost_link(BoughInstanceLink *link, BoughLinkPlace place, BoughError *error);
// Gives it a proxy, and its holder a link to that; unless the holder has no room for it any more.
bool bough_put_back_lost_link(BoughInstanceLink *link, BoughError *error);

// unpack.c

bool bough_unpack(BoughReadContext *context, BoughObject *top, const BoughMap *lines);

// diff.c

// Takes back what the controllers among these objects have built on.
void bough_put_at_rest(BoughObject *const *objects, size_t count);
// For a field that is no link.
bool bough_values_equal(const void *a, const void *b, const BoughField *field);
// True for the fields in which controllers keep their notes.
bool bough_is_bookkeeping(const BoughObject *object, const BoughField *field);

// The graph that an instance is packed with.
typedef struct BoughSurroundings {
    bool has_played; // it has been updated, so fields that keys set are left out
    bool (*has)(const void *context, const BoughObject *object);
    const void *context;
} BoughSurroundings;

// Puts before the instance's `changes` those that turn its source into its copy.
bool bough_list_changes(BoughInstance *instance, BoughSpellings *spellings, BoughSurroundings graph,
                        BoughError *error);

// survey.c

typedef struct BoughPacking {
    // The file being written, or "" for memory: a source that it could not link to is kept whole.
    // NULL for a copy that is not to be saved.
    const char *file;
    // Told why a source is kept whole; or, with no `fault`, that its file has changed.
    void (*warn)(void *context, const char *path, const char *fault);
    void *context;
    BoughMap *originals; // unless NULL, is set to what each of the copy's objects is a copy of
} BoughPacking;

// What is known of one source.
typedef struct BoughSurvey {
    BoughSource *source;
    const char *path;
    bool *unsound;     // for each part: it is edited, or the way to it is
    bool *foreign;     // or that is so of something that it holds
    const char *fault; // why the source is kept whole, or NULL
} BoughSurvey;

// Fills in all but its first two members. Free its two arrays whether or not this succeeds.
bool bough_survey_source(BoughSurvey *survey, const BoughPacking *packing, BoughError *error);
// Sets its `fault` unless changes can say all that has become of the instance.
bool bough_survey_instance(BoughSurvey *survey, const BoughInstance *instance, BoughError *error);

// rings.c

// Among instances that are to be packed, some of which may be NULL, finds one that its own changes
// would hold. Without one, `*member` is `count`. False if memory runs out.
bool bough_find_ring(BoughInstance *const *instances, size_t count, size_t *member);

// pack.c

// A packed copy, which shares what it has no need to change. NULL on failure.
BoughObject *bough_pack(BoughObject *top, const BoughPacking *packing, BoughError *error);

// write.c

bool bough_write_with_instances(BoughWriteContext *context, const BoughFormat *format,
                                BoughObject *top);
