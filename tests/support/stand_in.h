// A test that defines a shared library's function stands in for it in all of Bough's calls.
#pragma once

#include <dlfcn.h>

// The library's own.
#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))
