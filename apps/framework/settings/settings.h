// Typed, named variables that the player can change, and the file that keeps them:
//
//     # Loudness of everything (0 to 1)
//     audio.volume = 0.5
#pragma once

#include "../../../object/error.h"

BOUGH_BEGIN_API

typedef struct BoughSettings BoughSettings;
typedef struct BoughSetting BoughSetting;

typedef enum BoughSettingKind {
    BOUGH_SETTING_NUMBER,
    BOUGH_SETTING_INT,
    BOUGH_SETTING_BOOL, // true, yes, on or 1; false, no, off or 0
    BOUGH_SETTING_CHOICE,
    BOUGH_SETTING_TEXT, // one line
} BoughSettingKind;

struct BoughSetting {
    const char *name; // one word
    const char *help;
    BoughSettingKind kind;
    const char *initial;        // as it would be typed; NULL is 0, false, the first choice or empty
    double min, max;            // of a number, if min < max
    const char *const *choices; // ending with NULL
    bool transient;             // neither read from the file nor written to it

    // Puts a value to use, the first one too. Failing refuses it. May be NULL.
    bool (*apply)(const BoughSetting *setting, BoughError *error);
    void *context; // for `apply`

    // The value, to read. `number` is 1 for true, and a choice's place.
    const char *text;
    double number;
};

// NULL if memory runs out.
BoughSettings *bough_settings_new(void);
void bough_settings_free(BoughSettings *settings);

// Adds a setting, which takes the file's value if one was loaded. The name is copied; the other
// strings must last. Returns it, to be read for as long as `settings` lasts. NULL if the name is
// taken or the initial value is refused.
const BoughSetting *bough_settings_define(BoughSettings *settings, const BoughSetting *setting,
                                          BoughError *error);
// On failure the error suggests the nearest name.
const BoughSetting *bough_settings_find(const BoughSettings *settings, const char *name,
                                        BoughError *error);
// In order of name. NULL past the last.
const BoughSetting *bough_settings_at(const BoughSettings *settings, size_t index);
// Sets a value as typed, or the initial one if `text` is NULL.
bool bough_settings_set(BoughSettings *settings, const char *name, const char *text,
                        BoughError *error);

// Reads a file; one that is not there counts as empty. A bad line is a warning in the log, with
// its place, and leaves its setting as it was.
bool bough_settings_load(BoughSettings *settings, const char *path, BoughError *error);
// Writes the file atomically. What was loaded stays as it was, comments and unknown names too, but
// for the values that have been set since.
bool bough_settings_save(const BoughSettings *settings, const char *path, BoughError *error);

// The path of a file in an application's folder under $XDG_CONFIG_HOME or ~/.config; on Windows,
// %APPDATA%; in a browser, its storage. Makes the folder. Free the result with bough_free.
char *bough_config_path(const char *application, const char *file, BoughError *error);

BOUGH_END_API
