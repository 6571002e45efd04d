// Controllers written in Lua. docs/scripts.md has what a script can do, and its limits.
//
// A script that fails is stopped until its text changes, and its error goes to the log. All scripts
// of a program run one at a time, on whichever thread updates them.
#pragma once

#include "../scene/node.h"

BOUGH_BEGIN_API

typedef enum BoughParameterKind {
    BOUGH_PARAMETER_NUMBER,
    BOUGH_PARAMETER_FLAG, // true unless `number` is 0
    BOUGH_PARAMETER_VEC2, // these three are in `vector`
    BOUGH_PARAMETER_VEC3,
    BOUGH_PARAMETER_VEC4,
    BOUGH_PARAMETER_ROTATION,
    BOUGH_PARAMETER_TEXT,
    BOUGH_PARAMETER_LINK,
} BoughParameterKind;

// What a script reads as self.NAME. Its own controllers run just before the script.
typedef struct BoughParameter {
    BoughControllable base;
    BoughParameterKind kind;
    double number;
    BoughVec4 vector;
    BoughQuat rotation;
    char *text;
    BoughWeak *link;
} BoughParameter;

BOUGH_DECLARE_TYPE(BoughParameter);

// Set its `script` and its timing through access.h.
typedef struct BoughScriptController BoughScriptController;

BOUGH_DECLARE_TYPE(BoughScriptController);

// Its parameter of this name, borrowed; added as the number 0 if there is none. NULL on failure.
BoughParameter *bough_script_parameter(BoughScriptController *script, const char *name,
                                       BoughError *error);
// Compiles it, and runs none of it. Fails if that does, or if it has been stopped, with the reason.
bool bough_script_check(BoughScriptController *script, BoughError *error);
// Calls its `event` function now, for this scene time. Not during an update. Fails if the script is
// stopped, then or before.
bool bough_script_send(BoughScriptController *script, const char *event, double time,
                       BoughError *error);
// For the whole program. While they are not allowed, script controllers do nothing.
void bough_allow_scripts(bool allowed);

BOUGH_END_API
