// `bough view`: its state, and what its parts ask of each other. Objects are the shown scene's.
#pragma once

#include "../cli/cli.h"
#include "keys.h"
#include "ui.h"

#include <limits.h>

typedef struct Viewer Viewer;

#define FRAME_STEP (1.0 / 30)

typedef struct Playback {
    double time, speed;
    double fade;   // seconds, from one clip to the next
    double length; // until the clip or the last controller ends; 0 if nothing does
    bool playing, loop, usual_loop, fading;
    BoughClip *clip; // may be NULL
    bool posed;      // the shown scene is updated for `posed_time` and `posed_revision`
    double posed_time;
    uint64_t posed_revision;
    uint64_t poses; // how often it has been
} Playback;

typedef struct Selection {
    BoughNode *node;             // counted, as are `isolated` and `hidden`; may be NULL
    Pointers trail;              // what the inspector has gone into from there, such as a state
    BoughController *controller; // in the timeline; may be NULL
    size_t key;                  // of that controller; SIZE_MAX for none
    BoughNode *isolated;
    Pointers hidden;
} Selection;

typedef struct OutlineRow {
    BoughNode *node;
    size_t depth;
} OutlineRow;

typedef struct Outline {
    VECTOR(OutlineRow) rows;
    bool current;       // the rows are, though a search may still be adding to them
    size_t open_depth;  // above it nodes start open
    PointerMap flipped; // those that are otherwise
    char search[256];
    BoughWalk searching;
    double scroll;
    bool reveal; // the selection is to be scrolled to
} Outline;

typedef struct Inspector {
    double scroll, height;
    const BoughField *unfolded; // a long list, or an identity matrix, shown in full
    // Many angles give one rotation, so those last typed are kept for as long as they fit.
    const void *angles_of;
    Numbers angles;
} Inspector;

typedef struct Timeline {
    const void *subject; // for which `from` and `to` were fitted
    double from, to;     // seconds
    double low, high;    // values
    double playhead;     // as last drawn
    size_t component;    // of the key being dragged
    bool drags_value;
    double start_time, start_value;
} Timeline;

typedef enum Tool {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_SCALE
} Tool;

// Where the gizmo's handles are.
typedef struct Handles {
    BoughVec3 origin, axes[3];
    float size; // in world units
} Handles;

typedef struct Gizmo {
    Tool tool;
    bool local;
    size_t handle; // being dragged: an axis, or 3 for the middle
    Handles start;
    Numbers start_value;
    double angle;
} Gizmo;

typedef struct Overlays {
    bool grid, bounds, skeleton, normals, levels;
} Overlays;

typedef struct Picture {
    BoughView view, frozen_view;
    BoughRect area;
    BoughFrustum frustum;
    BoughDrawList *list;
    bool fly, frozen;
    bool keys_down[128];
    Overlays overlays;
    bool statistics;

    BoughSkip skip;         // why the selected mesh is not drawn; all zeros if it is
    uint64_t explain_after; // microseconds
    bool skip_is_old;
    bool is_new; // no whole frame of this file has been drawn yet
} Picture;

// All that the picture depends on.
typedef struct Likeness {
    BoughView view, frozen_view;
    BoughWindowSize size;
    BoughRect area;
    uint64_t poses;
    const BoughNode *selected, *isolated;
    Overlays overlays;
    bool frozen;
} Likeness;

typedef struct Still {
    Likeness of;           // the last frame
    bool unchanged;        // since the one before
    BoughTexture *texture; // of the whole window; may be NULL
} Still;

typedef void Callback(Viewer *viewer, const void *data);

typedef struct MenuItem {
    char label[96];
    const char *keys; // may be NULL
    bool ticked, starts_group;
    Callback *run;
    const void *data;
} MenuItem;

typedef struct Menu {
    bool open;
    BoughRect anchor;
    VECTOR(MenuItem) items;
    size_t highlighted;
    double scroll;
    void *object; // what its items act on
    const void *detail;
} Menu;

typedef struct Answer {
    const char *label;           // its first letter is its key
    void (*run)(Viewer *viewer); // may be NULL
} Answer;

typedef enum DialogKind {
    DIALOG_NONE,
    DIALOG_QUESTION,
    DIALOG_OPEN,
    DIALOG_SAVE,
    DIALOG_HELP
} DialogKind;

typedef struct Dialog {
    DialogKind kind;
    const char *title;
    char text[PATH_MAX]; // the question, or the path being typed
    Answer answers[3];   // Enter gives the first, and Escape the last
    char folder[PATH_MAX];
    Pointers names; // in `folder`
    double scroll;
} Dialog;

// Tells whether a file has changed. All zeros if it is not there.
typedef struct Stamp {
    int64_t inode, size, seconds, nanoseconds;
} Stamp;

typedef struct Files {
    char path[PATH_MAX];    // the document's; empty for the demo
    char origin[PATH_MAX];  // the one it was loaded from
    char browsed[PATH_MAX]; // the last one asked for, though it may have failed
    Stamp loaded;           // of what the document came from, or was saved as
    Stamp tried, polled;    // at the last load, good or bad; and at the last look
    uint64_t polled_at;
    bool has_scene;      // something has loaded
    bool adds_animation; // --with is for this file

    BoughWorkers *workers;
    BoughChannel *channel;
    struct Load *load; // running, or done and waiting for its turn

    char saving[PATH_MAX];
    bool quit_after_saving;
} Files;

typedef struct Paging {
    BoughPager *pager; // started by the first frame

    bool waiting;
} Paging;

typedef struct Notices {
    char text[1024];
    BoughVec4 color;
    uint64_t until; // microseconds
    bool has_error;
    BoughError error;
    char excerpt[200]; // the error's line
} Notices;

typedef struct Layout {
    bool panels;
    float outline_width, inspector_width, timeline_height;
    BoughRect toolbar, outline, inspector, timeline, picture;
} Layout;

typedef enum Shot {
    SHOT_NONE,
    SHOT_PICTURE,
    SHOT_WINDOW
} Shot;

struct Viewer {
    Ui ui;
    BoughRenderer *renderer;
    BoughDebugDraw *lines;
    BoughDiagnostics *diagnostics;
    Document *document; // never NULL

    Playback playback;
    Selection selection;
    Picture picture;
    Still still;
    Gizmo gizmo;
    Outline outline;
    Inspector inspector;
    Timeline timeline;
    Layout layout;
    Menu menu;
    Dialog dialog;
    Files files;
    Paging paging;
    Notices notices;

    Shot shot;  // wanted of the next frame
    bool stale; // the window must be drawn again
    bool quit;
    int status;
};

// actions.c

extern const char *const action_groups[]; // ends with NULL
// The actions of a group, as items of a menu.
void list_actions(Viewer *viewer, size_t group, void (*take)(void *context, MenuItem item),
                  void *context);
// Does what these keys do, spelt as the help spells them.
void press_keys(Viewer *viewer, const char *keys);
void run_shortcut(Viewer *viewer);

// authoring.c: edits as the user means them. Each shows its own failure, and takes the step back.

bool finish_edit(Viewer *viewer, void *object, bool ok, BoughError *error);
// The object's own controllers, then the playing clip's tracks for it. Free `items`.
Pointers controllers_of(const Viewer *viewer, const void *object);
// The last of those that keys this field, or NULL.
void *keys_of(const Pointers *controllers, const BoughField *field);
// One that has the last word on the field and no keys to edit, as a path has; or NULL.
void *overriding_controller(const Viewer *viewer, const void *object, const BoughField *field);
// What keys give the field now or, without keys, what was authored.
Numbers base_value(const Viewer *viewer, const Pointers *controllers, const void *object,
                   const BoughField *field);
// Sets a key where the field has keys, and otherwise the field.
bool set_base_value(Viewer *viewer, void *object, const BoughField *field, const Numbers *value);
// Keys the field as it is now, adding a controller if it has none.
bool key_field(Viewer *viewer, void *object, const BoughField *field);
void key_selection(Viewer *viewer);
void delete_key(Viewer *viewer, void *keys, size_t index);
// `field` is NULL for a type that does not take one.
void add_controller(Viewer *viewer, void *object, const BoughType *type, const BoughField *field);
void remove_controller(Viewer *viewer, void *controller);

// chooser.c

void choose_file(Viewer *viewer, DialogKind kind);
void run_chooser(Viewer *viewer);

// curve.c

// Draws the selected controller's curve across the timeline's span, and lets its keys be dragged.
void run_curve(Viewer *viewer, BoughRect area);

// dialog.c

void ask(Viewer *viewer, const char *title, const Answer answers[3], const char *format, ...)
    BOUGH_PRINTF(4, 5);
void close_dialog(Viewer *viewer);
// Dims the window, and draws a titled box in its middle. Returns the inside.
BoughRect dialog_frame(Viewer *viewer, float width, float height);
void run_dialog(Viewer *viewer);

// fields.c and inspector.c

typedef struct Form {
    Viewer *viewer;
    BoughRect area; // its y is where the next row goes
    void *go_to;    // what was clicked, to be inspected next
} Form;

BoughRect form_row(Form *form);
void form_heading(Form *form, const char *title);
// A row's worth of link to another object.
void form_link(Form *form, Id id, BoughRect area, const char *label, void *target);
// The fields that `type` itself declares, under its name.
void form_fields(Form *form, void *object, const BoughType *type);
void form_text(Viewer *viewer, void *object, const BoughField *field, BoughRect area);
// Such as "Keyframe: translation". Lasts until the next call.
const char *controller_label(const void *controller);
void run_inspector(Viewer *viewer);

// files.c

bool start_files(Viewer *viewer, const char *path, BoughError *error);
void stop_files(Viewer *viewer);
// Loads in the background. The scene is replaced only if that succeeds, and the user agrees.
void open_file(Viewer *viewer, const char *path);
void open_neighbour(Viewer *viewer, int way);
void cancel_load(Viewer *viewer);
// Takes up a finished load, and looks for changes on disk.
void poll_files(Viewer *viewer);
// False if nothing is being loaded.
bool load_progress(const Viewer *viewer, const char **name, double *fraction);

// frame.c

// Draws the scene, and the interface over it.
bool draw_frame(Viewer *viewer, BoughError *error);

// gizmo.c

const BoughField *tool_field(Tool tool);
void run_gizmo(Viewer *viewer);

// help.c

void run_help(Viewer *viewer);

// interface.c

void lay_out(Viewer *viewer);
// One pass over everything, for `event`, or for drawing if that is NULL.
void run_interface(Viewer *viewer, const BoughEvent *event);

// menu.c

void open_menu(Viewer *viewer, BoughRect anchor);
void add_menu_item(Viewer *viewer, const char *label, bool ticked, Callback *run, const void *data);
// A press elsewhere closes the menu, and still counts.
void dismiss_menu(Viewer *viewer);
void run_menu(Viewer *viewer);

// notices.c

// Sends the library's warnings to the window too.
void listen_to_log(void);
void notify(Viewer *viewer, BoughVec4 color, const char *format, ...) BOUGH_PRINTF(3, 4);
// Shows it until it is dismissed, and prints it.
void show_error(Viewer *viewer, const BoughError *error);
void poll_notices(Viewer *viewer);
void run_notices(Viewer *viewer);

// outline.c

// For a new scene, or one whose nodes have come or gone.
void reset_outline(Viewer *viewer, bool new_scene);
void free_outline(Outline *outline);
void focus_search(Viewer *viewer);
// Selects the row above or below; and closes or opens the selected one.
void outline_step(Viewer *viewer, int way);
void outline_fold(Viewer *viewer, bool open);
void run_outline(Viewer *viewer);

// overlays.c

// The skins' bones or, where nothing is skinned, the nodes. Free `items`.
Pointers list_joints(const Viewer *viewer);
void draw_overlays(Viewer *viewer);

// paging.c

// Loads and drops pages for this view, without waiting.
bool turn_pages(Viewer *viewer, const BoughView *view, BoughError *error);
void stop_paging(Viewer *viewer);

// paths.c

const char *file_name(const char *path);
// Without the dot; "" if there is none.
const char *file_suffix(const char *path);
bool is_text_path(const char *path);
bool is_same_file(const char *a, const char *b);
Stamp stamp_of(const char *path);
bool same_stamp(Stamp a, Stamp b);
// The scene files beside `path`, in order, after the folders if wanted, which end in a slash.
void list_folder(const char *path, bool folders_too, Pointers *names);
void free_names(Pointers *names);

// picture.c

// What is drawn: the root, or the isolated node.
BoughNode *shown_top(const Viewer *viewer);
// Fits the view to the layout and the scene.
void settle_view(Viewer *viewer);
// From the world to the canvas. False behind the eye.
bool project(const Picture *picture, BoughVec3 point, BoughVec2 *at);
BoughRay ray_at(const Picture *picture, BoughVec2 at);
void frame_node(Viewer *viewer, const BoughNode *node);
void freeze_frustum(Viewer *viewer);
// `camera` is NULL for the free one.
void look_through(Viewer *viewer, const BoughCamera *camera, bool fly);
// The scene's next camera after `camera`, or its first after NULL. None is from a page.
const BoughCamera *next_camera(const Viewer *viewer, const BoughCamera *camera);
// Flies by the keys that are down. False if none are.
bool fly(Viewer *viewer, double seconds);
void run_picture(Viewer *viewer);

// playback.c

// For a new scene, whose `playback.clip` is set.
void start_playback(Viewer *viewer);
void choose_clip(Viewer *viewer, BoughClip *clip);
void seek(Viewer *viewer, double time);
bool is_moving(const Viewer *viewer);
void advance(Viewer *viewer, double seconds);
// Updates the shown scene, unless it is up to date.
void pose(Viewer *viewer);
// Where a key set now would go. It passes an end that holds, so that keys can be added beyond it.
// `controller` may be NULL for the clip's time, or the scene's.
double key_time(const Viewer *viewer, const void *controller);
// Pauses where the controller has this time.
void seek_control_time(Viewer *viewer, const void *controller, double time);

// saving.c

void save(Viewer *viewer);
void save_as(Viewer *viewer);
// Asks first if something would be lost.
void save_to(Viewer *viewer, const char *path);
void request_quit(Viewer *viewer);

// selection.c

void select_node(Viewer *viewer, BoughNode *node);
void select_controller(Viewer *viewer, void *controller);
// What the inspector shows.
void *inspected(const Viewer *viewer);
void inspect(Viewer *viewer, void *object);
// Drops a controller or key that an edit has taken away.
void check_selection(Viewer *viewer);
bool is_under(const BoughNode *node, const BoughNode *top);
bool is_hidden(const Viewer *viewer, const BoughNode *node);
void toggle_hidden(Viewer *viewer, BoughNode *node);
void isolate(Viewer *viewer, BoughNode *node);
void show_all(Viewer *viewer);
void free_selection(Selection *selection);
// The object's name or, without one, its type's.
const char *label_of(const void *object);

// still.c

// Once a frame: whether draw_still can stand in for the scene and its overlays.
bool has_still(Viewer *viewer);
// After those are drawn: copies them, if that is worth while.
void keep_still(Viewer *viewer);
void draw_still(Viewer *viewer);
void drop_still(Viewer *viewer);

// swap.c

// Replaces the document, which it takes. A reload keeps the camera, the time and the selection.
void install_document(Viewer *viewer, Document *document, bool reload);
// Goes to the view that the command line, or the scene, asks for.
bool go_to_start_view(Viewer *viewer, BoughError *error);

// timeline.c

float time_to_x(const Timeline *timeline, BoughRect area, double time);
// Rounded to a figure that suits the zoom.
double x_to_time(const Timeline *timeline, BoughRect area, float x);
// 1, 2 or 5 times a power of ten, no less than `least`.
double round_step(double least);
void focus_time(Viewer *viewer);
void run_timeline(Viewer *viewer);

// toolbar.c

void run_toolbar(Viewer *viewer);
