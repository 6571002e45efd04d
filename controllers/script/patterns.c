// Lua's patterns, as its manual has them. Its own matcher cannot be stopped, and may take for ever.
#include "script_internal.h"

#include <string.h>

enum {
    MOST_CHOICES = 200 // items with *, +, - or ? that may be open at once
};

static const ptrdiff_t POSITION = -1, STILL_OPEN = -2;

static bool is_between(int letter, int low, int high) {
    return letter >= low && letter <= high;
}

// `name` is what follows a %.
static bool is_of_class(int letter, int name) {
    bool is_small = is_between(letter, 'a', 'z'), is_capital = is_between(letter, 'A', 'Z');
    bool is_digit = is_between(letter, '0', '9'), shows = is_between(letter, '!', '~');
    bool is_opposite = is_between(name, 'A', 'Z'), is_in;
    switch (is_opposite ? name - 'A' + 'a' : name) {
    case 'a': is_in = is_small || is_capital; break;
    case 'c': is_in = letter < ' ' || letter == 127; break;
    case 'd': is_in = is_digit; break;
    case 'g': is_in = shows; break;
    case 'l': is_in = is_small; break;
    case 'p': is_in = shows && !is_small && !is_capital && !is_digit; break;
    case 's': is_in = letter == ' ' || is_between(letter, '\t', '\r'); break;
    case 'u': is_in = is_capital; break;
    case 'w': is_in = is_small || is_capital || is_digit; break;
    case 'x': is_in = is_digit || is_between(letter | 32, 'a', 'f'); break;
    default: return letter == name;
    }
    return is_in != is_opposite;
}

// A stretch of the pattern that matches one letter.
typedef struct Class {
    const uint8_t *start, *end;
} Class;

static Class class_at(const BoughSearch *search, size_t place) {
    const uint8_t *start = (const uint8_t *)search->pattern + place, *at = start + 1;
    const uint8_t *limit = (const uint8_t *)search->pattern + search->pattern_length;
    if (*start == '%' && at == limit) luaL_error(search->lua, "the pattern ends with %%");
    if (*start != '[') return (Class){start, at + (*start == '%')};
    at += at < limit && *at == '^';
    for (const uint8_t *first = at; at < limit; at += *at == '%' && at + 1 < limit ? 2 : 1)
        if (*at == ']' && at > first) return (Class){start, at + 1};
    luaL_error(search->lua, "the pattern has a [ with no ]");
    return (Class){start, start};
}

static bool holds(const BoughSearch *search, Class class, int letter) {
    bough_script_spend(search->lua, 1 + (size_t)(class.end - class.start) / 8);
    if (*class.start == '%') return is_of_class(letter, class.start[1]);
    if (*class.start != '[') return *class.start == '.' || *class.start == letter;
    bool is_opposite = class.start[1] == '^', is_in = false;
    for (const uint8_t *at = class.start + 1 + is_opposite, *end = class.end - 1; at < end; at++) {
        if (*at == '%') {
            is_in |= is_of_class(letter, *++at);
        } else if (at + 2 < end && at[1] == '-') {
            is_in |= is_between(letter, at[0], at[2]);
            at += 2;
        } else {
            is_in |= *at == letter;
        }
    }
    return is_in != is_opposite;
}

static bool holds_at(const BoughSearch *search, Class class, size_t at) {
    return at < search->length && holds(search, class, (uint8_t)search->text[at]);
}

// How far the match has got.
typedef struct Progress {
    size_t place, at; // in the pattern, and in the text
    int capture_count;
    uint32_t open; // a bit for each capture
} Progress;

// An item that could also have matched more or less.
typedef struct Choice {
    Progress after;
    Class class;
    size_t least; // where a greedy one may end
    bool is_lazy;
} Choice;

static void open_capture(BoughSearch *search, Progress *now) {
    if (now->capture_count >= BOUGH_MOST_CAPTURES) {
        luaL_error(search->lua, "the pattern has too many captures");
        return;
    }
    bool is_position = search->pattern[now->place + 1] == ')';
    now->open |= (uint32_t)!is_position << now->capture_count;
    search->captures[now->capture_count++] =
        (BoughCapture){(ptrdiff_t)now->at, is_position ? POSITION : STILL_OPEN};
    now->place += 1U + is_position;
}

static void close_capture(BoughSearch *search, Progress *now) {
    if (!now->open) {
        luaL_error(search->lua, "the pattern has a ) with no (");
        return;
    }
    int last = 31 - __builtin_clz(now->open);
    now->open &= ~(1U << last);
    search->captures[last].end = (ptrdiff_t)now->at;
    now->place++;
}

static bool match_balanced(const BoughSearch *search, Progress *now) {
    if (now->place + 3 >= search->pattern_length) luaL_error(search->lua, "%%b needs two letters");
    char opener = search->pattern[now->place + 2], closer = search->pattern[now->place + 3];
    now->place += 4;
    if (now->at == search->length || search->text[now->at++] != opener) return false;
    for (size_t depth = 1; depth; now->at++) {
        if (now->at == search->length) return false;
        bough_script_spend(search->lua, 1);
        char letter = search->text[now->at];
        depth = letter == closer ? depth - 1 : depth + (letter == opener);
    }
    return true;
}

static bool match_frontier(const BoughSearch *search, Progress *now) {
    if (search->pattern[now->place + 2] != '[') luaL_error(search->lua, "%%f needs a set in [ ]");
    Class set = class_at(search, now->place + 2);
    now->place += 2 + (size_t)(set.end - set.start);
    return !holds(search, set, now->at ? (uint8_t)search->text[now->at - 1] : 0) &&
           holds(search, set, (uint8_t)search->text[now->at]);
}

static bool match_again(const BoughSearch *search, Progress *now) {
    int index = search->pattern[now->place + 1] - '1';
    if (index < 0 || index >= now->capture_count || now->open >> index & 1)
        luaL_error(search->lua, "the pattern has no capture %d", index + 1);
    BoughCapture capture = search->captures[index];
    size_t size = (size_t)(capture.end - capture.start), at = now->at;
    if (capture.end == POSITION || size > search->length - at) return false;
    bough_script_spend(search->lua, size / 64);
    now->place += 2, now->at += size;
    return !memcmp(search->text + capture.start, search->text + at, size);
}

typedef struct Choices {
    Choice items[MOST_CHOICES];
    size_t count;
} Choices;

static bool match_class(const BoughSearch *search, Progress *now, Choices *choices) {
    Class class = class_at(search, now->place);
    now->place += (size_t)(class.end - class.start);
    char sign = search->pattern[now->place];
    if (!sign || !strchr("*+-?", sign)) return holds_at(search, class, now->at++);
    now->place++;
    size_t least = now->at + (sign == '+');
    size_t most = sign == '-' ? now->at : sign == '?' ? now->at + 1 : search->length;
    while (now->at < most && holds_at(search, class, now->at)) now->at++;
    if (now->at < least) return false;
    if (sign != '-' && now->at == least) return true;
    if (choices->count == MOST_CHOICES)
        luaL_error(search->lua, "the pattern is over its limit of size");
    choices->items[choices->count++] = (Choice){*now, class, least, sign == '-'};
    return true;
}

// Lua's strings end with a NUL, so the letter after the last can be read.
static bool match_item(BoughSearch *search, Progress *now, Choices *choices) {
    const char *item = search->pattern + now->place;
    if (*item == '(') return open_capture(search, now), true;
    if (*item == ')') return close_capture(search, now), true;
    if (*item == '$' && now->place + 1 == search->pattern_length)
        return now->place++, now->at == search->length;
    if (*item == '%' && item[1] == 'b') return match_balanced(search, now);
    if (*item == '%' && item[1] == 'f') return match_frontier(search, now);
    if (*item == '%' && is_between(item[1], '0', '9')) return match_again(search, now);
    return match_class(search, now, choices);
}

// False if no choice is left.
static bool choose_again(const BoughSearch *search, Progress *now, Choices *choices) {
    for (; choices->count; choices->count--) {
        Choice *last = &choices->items[choices->count - 1];
        if (last->is_lazy ? !holds_at(search, last->class, last->after.at)
                          : last->after.at == last->least)
            continue;
        last->after.at = last->is_lazy ? last->after.at + 1 : last->after.at - 1;
        *now = last->after;
        return true;
    }
    return false;
}

ptrdiff_t bough_script_match(BoughSearch *search, size_t at) {
    Choices choices;
    choices.count = 0;
    Progress now = {.at = at};
    while (now.place < search->pattern_length) {
        bough_script_spend(search->lua, 1);
        if (!match_item(search, &now, &choices) && !choose_again(search, &now, &choices)) return -1;
    }
    if (now.open) luaL_error(search->lua, "the pattern has a ( with no )");
    search->capture_count = now.capture_count;
    return (ptrdiff_t)now.at;
}
