#pragma once

#include "../../../object/containers/vector_internal.h"
#include "settings.h"

typedef struct BoughStoredSetting {
    BoughSetting setting; // owns its name and text
    bool edited;          // set since the file was loaded
    bool gives_way;       // to another of its name
} BoughStoredSetting;

// The strings are in one allocation, which starts with `raw`.
typedef struct BoughSettingsLine {
    char *raw;
    const char *name, *value; // NULL unless it is `name = value`
    size_t comment;           // where in `raw` the value ends
} BoughSettingsLine;

struct BoughSettings {
    BOUGH_VECTOR(BoughStoredSetting *) stored; // in order of name
    BOUGH_VECTOR(BoughSettingsLine) lines;
    char *path; // of the lines
};

// For a setting of the library's that release 1.0.0 lacks, whose name a program may have used: if
// the program defines it, before or after, it is the program's.
bool bough_settings_define_added(BoughSettings *settings, const BoughSetting *setting,
                                 BoughError *error);
bool bough_setting_assign(BoughStoredSetting *stored, const char *text, BoughError *error);
// Gives the setting the file's value for it. False if there is none that it takes.
bool bough_setting_take_from_file(const BoughSettings *settings, BoughStoredSetting *stored);
void bough_settings_forget_file(BoughSettings *settings);
// Such as "0 to 1" or "easy, hard"; empty if anything goes. Returns `out`.
char *bough_setting_range(const BoughSetting *setting, char *out, size_t size);
// False if the file that was loaded says it all already.
bool bough_settings_need_saving(const BoughSettings *settings);
