// The programs' option parser, which works from tables.
#pragma once

#include <bough/core.h>

// What an option takes, and the C type of its variable.
typedef enum OptionKind {
    OPTION_FLAG,   // bool
    OPTION_TEXT,   // const char *
    OPTION_TEXTS,  // TextList; may be repeated
    OPTION_NUMBER, // double, finite
    OPTION_COUNT,  // uint64_t from 1; K, M and G multiply by powers of 1024
    OPTION_VEC3,   // BoughVec3, finite, as X,Y,Z
    OPTION_SIZE,   // BoughViewport, as WxH
} OptionKind;

enum {
    MOST_REPEATS = 64
};

typedef struct TextList {
    const char *items[MOST_REPEATS + 1]; // ends with NULL
    size_t count;
} TextList;

// A group of options is an array of these that ends with a zeroed one.
typedef struct Option {
    const char *name; // with its dashes
    const char *value_name;
    OptionKind kind;
    void *variable;
    const char *help; // for print_options
} Option;

typedef struct OptionTable {
    const char *owner;           // in complaints, such as "render"
    const char *call;            // what goes before --help, such as "bough render"
    const Option *const *groups; // any of them may be NULL
    size_t group_count;
} OptionTable;

// Sets the options' variables, and moves the other words to the front. A value follows its option
// as the next word or after "=", and "--" ends the options. Text variables point into `words`.
// On failure, the options before the wrong one are set.
bool parse_options(const OptionTable *table, char **words, size_t *count, BoughError *error);
// A line for each, to standard output.
void print_options(const OptionTable *table);
