// The `bough` program. Each command is one file, which enters itself in the table of commands.
#pragma once

#include "../common/options.h"
#include "additions.h"
#include "aim.h"
#include "folders.h"
#include "output.h"
#include "scenes.h"

typedef struct Command {
    const char *name, *arguments, *summary;
    const char *details; // may be NULL
    size_t least_arguments, most_arguments;
    bool takes_wildcards; // in its files' names
    const Option *options[10];
    int (*run)(char **arguments, size_t count); // returns the exit status
    struct Command *next;
} Command;

void add_command(Command *command);

// As main was given them. Ends with NULL.
extern char *const *program_arguments;

#define COMMAND(...)                                                                               \
    static Command command;                                                                        \
    __attribute__((constructor)) static void enter_command(void) {                                 \
        add_command(&command);                                                                     \
    }                                                                                              \
    static Command command = {__VA_ARGS__}

// json.c

extern bool as_json;
extern const Option json_options[];

// input.c

// --plugin and --encoding, which every command takes. start_plugins acts on them.
extern const Option common_options[];
int start_plugins(void);
// Ends with NULL.
const char *const *chosen_plugins(void);

// Limits, --confine, --textures, --archive and the additions.
extern const Option load_options[];
// What those say, without progress or --with.
BoughLoadOptions chosen_load_options(void);
// --part, --with, --markers and --emitters.
const Additions *chosen_additions(void);
// Any top object, with progress shown.
void *load_file(const char *path, BoughError *error);
// As as_scene, with those additions.
BoughScene *finish_scene(void *loaded, const char *path, BoughError *error);
// Both steps. Without a path, the demo scene.
BoughScene *load_scene(const char *path, BoughError *error);

// --only.
extern const Option folder_options[];
// Whether a folder's file is one to load: by --only, or else by a suffix that a reader has.
bool is_chosen_file(const char *name);
// Finds the files that the arguments mean, and returns an exit status. Free `found` either way.
int find_inputs(char **paths, size_t count, FileFilter *is_wanted, FoundFiles *found);
// The same for name_outputs.
int find_outputs(const FoundFiles *inputs, const char *folder, const char *suffix,
                 FoundFiles *outputs);

// --page-budget.
extern const Option page_options[];
extern uint64_t chosen_page_budget; // bytes; 0 if not given

// --time and --clip.
extern const Option pose_options[];
extern double chosen_time;
extern TextList chosen_clips; // they play together
// Plays the chosen clip, if any, from scene time 0.
bool play_chosen_clip(BoughScene *scene, BoughError *error);

// --frames and --step.
extern const Option sequence_options[];
extern uint64_t chosen_frames; // 0 if not given
extern double chosen_step;

// camera.c

// --eye, --target, --fov, --camera, --size, --background, --look and the like.
extern const Option view_options[];
extern BoughViewport chosen_size; // zeros if not given
extern BoughRendererOptions chosen_renderer_options;
// The view that those ask for, without a scene. Returns an exit status.
int start_view(BoughView *view);
Aim chosen_aim(void);
// After aim_view, if the scene was framed: steps back until all of the --frames fit. Leaves the
// scene updated at --time.
bool widen_view_for_sequence(BoughView *view, BoughScene *scene);
