// What the parts of the timeline share.
#pragma once

#include "menu.h"
#include "playback.h"
#include "timeline.h"
#include "ui.h"

typedef enum ChosenKind {
    CHOSEN_NOTHING,
    CHOSEN_CUE,   // `item` of the instance `holder`
    CHOSEN_EVENT, // `item` of the clip `holder`
    CHOSEN_POINT, // `index` of the path `holder`
    CHOSEN_KEY,   // `index` of `holder`, to which the selected controller links
} ChosenKind;

// What the tools and Delete act on. A key of the selected controller itself is in Selection.
typedef struct Chosen {
    ChosenKind kind;
    void *holder, *item;
    size_t index;
    const void *node, *clip, *controller; // what was selected and playing at the time
} Chosen;

// A drag, of which only one is under way at a time.
typedef struct TimelineDrag {
    double time;      // at the press, as is the rest
    TimeMap map;      // from the ruler to an event's clip
    BoughVec3 value;  // a key's number in x, its angles, or a path's point in the world
    BoughVec3 point;  // that point in the path's space
    double low, high; // the scale of the curve
    size_t line;      // of the curve
    int side;         // -1 and 1 for a key's handles, and 0 for the key
    bool changes_value, adds;
} TimelineDrag;

struct Timeline {
    const void *subject, *performer; // for which `from` and `to` were fitted
    double from, to;                 // seconds
    double playhead;                 // as last drawn
    bool one_curve;                  // only the selected controller's is shown
    Chosen chosen;
    TimelineDrag drag;
    struct Curves *curves;
};

// timeline.c

// Some clock's time along a strip of the panel.
typedef struct TimeAxis {
    const Timeline *timeline;
    BoughRect area;
    TimeMap map; // from the ruler's time to that clock's
} TimeAxis;

// `clock` is from scene time.
TimeAxis time_axis(const Viewer *viewer, BoughRect area, TimeMap clock);
float time_to_x(const TimeAxis *axis, double time);
// Where what was at `drag.time` has been dragged to, rounded to a figure that suits the zoom.
double dragged_time(const TimeAxis *axis, Touch touch);
// Has the span fitted again.
void reset_timeline_span(Viewer *viewer);
// Adds an item for each of the scene's clips to the open menu.
void add_clip_items(Viewer *viewer, const BoughScene *scene, const BoughClip *ticked,
                    Callback *run);
// Selects another controller, leaving in sight the stretch that is.
void select_curve(Viewer *viewer, void *controller);
// Takes the room for a tool, and its label, from the left of `bar`. It is named "timeline/LABEL".
BoughRect labelled(Ui *ui, BoughRect *bar, const char *label, float width, const char *tip);
// The other buttons are left for sliding the ruler and turning the view.
Touch left_touch(Ui *ui, Id id, BoughRect area);

// timeline_chosen.c

void choose(Viewer *viewer, Chosen chosen);
// Drops what an edit has taken away, or the user has turned from.
void check_chosen(Viewer *viewer);
// The controller with the chosen key, or NULL.
void *chosen_key(const Viewer *viewer, size_t *index);
void run_delete_button(Viewer *viewer, BoughRect area);

// timeline_cues.c, timeline_events.c and path_points.c. A lane's button goes at its left.

// The scene time at which the instance's last clip has played once.
double end_of_cues(const void *instance);
void run_cue_lane(Viewer *viewer, BoughRect button, BoughRect lane);
void run_cue_tools(Viewer *viewer, BoughRect bar);
void run_event_lane(Viewer *viewer, BoughRect button, BoughRect lane);
void run_event_tools(Viewer *viewer, BoughRect bar);
// Names the events that have just fired, over the picture.
void draw_fired_events(Viewer *viewer);
void run_point_tools(Viewer *viewer, BoughRect bar);
void delete_chosen_point(Viewer *viewer);

// timeline_keys.c and curve.c

void run_key_tools(Viewer *viewer, BoughRect bar);
// Draws the curves of what is inspected, and lets their keys be dragged.
void run_curves(Viewer *viewer, BoughRect area);
