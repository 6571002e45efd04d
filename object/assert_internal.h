// Checks of the rules that headers state, in the debug and sanitizer builds. They are for a
// program's mistakes: what a file holds gets an error, in every build.
#pragma once

#include <assert.h>

// `rule` is a string literal that says what must hold. The condition is always compiled.
#ifdef BOUGH_ASSERTIONS
#define BOUGH_ASSERT(condition, rule) assert((condition) && (rule))
#define BOUGH_ASSERTING 1
#else
#define BOUGH_ASSERT(condition, rule) ((void)(0 && (condition)))
#define BOUGH_ASSERTING 0
#endif
