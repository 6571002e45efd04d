#include "button.h"

#include "../../../object/text.h"
#include "../../../object/text/string_internal.h"

// clang-format off
static const char *const names[BOUGH_BUTTON_LIMIT] = {
    ['a'] = "a", ['b'] = "b", ['c'] = "c", ['d'] = "d", ['e'] = "e", ['f'] = "f", ['g'] = "g",
    ['h'] = "h", ['i'] = "i", ['j'] = "j", ['k'] = "k", ['l'] = "l", ['m'] = "m", ['n'] = "n",
    ['o'] = "o", ['p'] = "p", ['q'] = "q", ['r'] = "r", ['s'] = "s", ['t'] = "t", ['u'] = "u",
    ['v'] = "v", ['w'] = "w", ['x'] = "x", ['y'] = "y", ['z'] = "z", ['0'] = "0", ['1'] = "1",
    ['2'] = "2", ['3'] = "3", ['4'] = "4", ['5'] = "5", ['6'] = "6", ['7'] = "7", ['8'] = "8",
    ['9'] = "9", ['\''] = "apostrophe", [','] = "comma", ['-'] = "minus", ['.'] = "period",
    ['/'] = "slash", [';'] = "semicolon", ['='] = "equal", ['['] = "left_bracket",
    ['\\'] = "backslash", [']'] = "right_bracket", ['`'] = "grave", [' '] = "space",

    [BOUGH_KEY_ESCAPE] = "escape", "enter", "tab", "backspace", "insert", "delete", "right", "left",
    "down", "up", "page_up", "page_down", "home", "end", "caps_lock", "scroll_lock", "num_lock",
    "print_screen", "pause", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11",
    "f12", "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6",
    "keypad_7", "keypad_8", "keypad_9", "keypad_point", "keypad_divide", "keypad_multiply",
    "keypad_minus", "keypad_plus", "keypad_enter", "left_shift", "left_control", "left_alt",
    "left_super", "right_shift", "right_control", "right_alt", "right_super",

    [BOUGH_MOUSE_LEFT] = "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward",
    "mouse_x", "mouse_y", "mouse_wheel",

    [BOUGH_PAD_A] = "pad_a", "pad_b", "pad_x", "pad_y", "pad_left_bumper", "pad_right_bumper",
    "pad_back", "pad_start", "pad_guide", "pad_left_thumb", "pad_right_thumb", "pad_up",
    "pad_right", "pad_down", "pad_left", "pad_left_x", "pad_left_y", "pad_right_x", "pad_right_y",
    "pad_left_trigger", "pad_right_trigger",
};
// clang-format on

const char *bough_button_name(BoughButton button) {
    return (size_t)button < BOUGH_BUTTON_LIMIT ? names[button] : NULL;
}

BoughButton bough_button_find(const char *name, BoughError *error) {
    BoughSuggestion suggestion = {.word = name};
    for (size_t i = 0; i < BOUGH_BUTTON_LIMIT; i++) {
        if (!names[i]) continue;
        bool is_its_character = i < BOUGH_KEY_ESCAPE && name[0] == (char)i && !name[1];
        if (is_its_character || bough_casecmp(names[i], name) == 0) return (BoughButton)i;
        bough_suggest(&suggestion, names[i]);
    }
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID, "no key or button is named '%s'; did you mean '%s'?",
                   name, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "no key or button is named '%s'", name);
    return BOUGH_BUTTON_NONE;
}
