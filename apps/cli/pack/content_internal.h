// The plan of a game's content. A file hook shows which files each scene reads. Another then serves
// the plan as if it were written, to show whether the scene still finds them all.
#pragma once

#include "content.h"

#include <jansson.h>

typedef struct Asset Asset;
typedef BOUGH_VECTOR(Asset *) Assets;

struct Asset {
    const char *path;     // to load it by
    const char *origin;   // with no links
    const char *place;    // in the bundle; NULL at first for one from outside the game's folder
    const uint8_t *bytes; // those to be packed, once they have been needed
    size_t size;
    bool is_named, is_page; // either is loaded by itself, and not only as part of another
    bool is_scene, is_text;
    bool needs_converting, is_converted;
    bool is_packed;
    Assets reads;     // of a scene where it is now, with itself and its pages
    Assets uses;      // the same in the bundle
    size_t last_seen; // the latest listing that has it
};

typedef struct Plan {
    Bundle *bundle;
    const ContentRequest *request;
    const char *real_top; // with no links
    Assets assets;
    json_t *by_origin, *by_place; // indices of assets
    size_t listings;
} Plan;

// watching.c

Asset *find_asset(const Plan *plan, const json_t *index, const char *key);
// Until stop_watching, the files that are asked for become keys of `asked`, as real paths.
bool watch_disk(json_t *asked, BoughError *error);
// Until stop_watching, only the plan's files can be read, below PLANNED_TOP. Each is put in `used`.
bool watch_plan(Plan *plan, Assets *used, BoughError *error);
void stop_watching(void);
#define PLANNED_TOP "/packed game/"

// renaming.c

// Gives a text scene new bytes if any of its names would lead elsewhere in the bundle. All else in
// it stays as it is. A name in a form that this does not know is left.
void rename_files_in(Plan *plan, Asset *scene);
