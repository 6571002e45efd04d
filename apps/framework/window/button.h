// Keys, mouse buttons and gamepad controls, in one set of numbers.
#pragma once

#include "../../../object/error.h"

BOUGH_BEGIN_API

// A key is a place on the keyboard, named for what a US keyboard has there. One that prints is its
// lower-case ASCII character, such as 'w', '1' or '['.
typedef enum BoughButton {
    BOUGH_BUTTON_NONE,
    BOUGH_KEY_SPACE = ' ',

    BOUGH_KEY_ESCAPE = 128,
    BOUGH_KEY_ENTER,
    BOUGH_KEY_TAB,
    BOUGH_KEY_BACKSPACE,
    BOUGH_KEY_INSERT,
    BOUGH_KEY_DELETE,
    BOUGH_KEY_RIGHT,
    BOUGH_KEY_LEFT,
    BOUGH_KEY_DOWN,
    BOUGH_KEY_UP,
    BOUGH_KEY_PAGE_UP,
    BOUGH_KEY_PAGE_DOWN,
    BOUGH_KEY_HOME,
    BOUGH_KEY_END,
    BOUGH_KEY_CAPS_LOCK,
    BOUGH_KEY_SCROLL_LOCK,
    BOUGH_KEY_NUM_LOCK,
    BOUGH_KEY_PRINT_SCREEN,
    BOUGH_KEY_PAUSE,
    BOUGH_KEY_F1,
    BOUGH_KEY_F2,
    BOUGH_KEY_F3,
    BOUGH_KEY_F4,
    BOUGH_KEY_F5,
    BOUGH_KEY_F6,
    BOUGH_KEY_F7,
    BOUGH_KEY_F8,
    BOUGH_KEY_F9,
    BOUGH_KEY_F10,
    BOUGH_KEY_F11,
    BOUGH_KEY_F12,
    BOUGH_KEY_KEYPAD_0, // the other digits follow
    BOUGH_KEY_KEYPAD_POINT = BOUGH_KEY_KEYPAD_0 + 10,
    BOUGH_KEY_KEYPAD_DIVIDE,
    BOUGH_KEY_KEYPAD_MULTIPLY,
    BOUGH_KEY_KEYPAD_MINUS,
    BOUGH_KEY_KEYPAD_PLUS,
    BOUGH_KEY_KEYPAD_ENTER,
    BOUGH_KEY_LEFT_SHIFT,
    BOUGH_KEY_LEFT_CONTROL,
    BOUGH_KEY_LEFT_ALT,
    BOUGH_KEY_LEFT_SUPER,
    BOUGH_KEY_RIGHT_SHIFT,
    BOUGH_KEY_RIGHT_CONTROL,
    BOUGH_KEY_RIGHT_ALT,
    BOUGH_KEY_RIGHT_SUPER,

    BOUGH_MOUSE_LEFT = 200,
    BOUGH_MOUSE_RIGHT,
    BOUGH_MOUSE_MIDDLE,
    BOUGH_MOUSE_BACK,
    BOUGH_MOUSE_FORWARD,
    // Movement and the wheel, for binding to an axis. Right and up are positive.
    BOUGH_MOUSE_X,
    BOUGH_MOUSE_Y,
    BOUGH_MOUSE_WHEEL,

    // Named as on an Xbox pad.
    BOUGH_PAD_A = 220,
    BOUGH_PAD_B,
    BOUGH_PAD_X,
    BOUGH_PAD_Y,
    BOUGH_PAD_LEFT_BUMPER,
    BOUGH_PAD_RIGHT_BUMPER,
    BOUGH_PAD_BACK,
    BOUGH_PAD_START,
    BOUGH_PAD_GUIDE,
    BOUGH_PAD_LEFT_THUMB,
    BOUGH_PAD_RIGHT_THUMB,
    BOUGH_PAD_UP,
    BOUGH_PAD_RIGHT,
    BOUGH_PAD_DOWN,
    BOUGH_PAD_LEFT,
    // Sticks go from -1 to 1, with right and up positive; triggers from 0 to 1.
    BOUGH_PAD_LEFT_X,
    BOUGH_PAD_LEFT_Y,
    BOUGH_PAD_RIGHT_X,
    BOUGH_PAD_RIGHT_Y,
    BOUGH_PAD_LEFT_TRIGGER,
    BOUGH_PAD_RIGHT_TRIGGER,

    BOUGH_BUTTON_LIMIT = 256,
} BoughButton;

// Such as "w", "comma", "page_up", "mouse_left" or "pad_left_x". NULL if it is no button.
const char *bough_button_name(BoughButton button);
// The reverse, in either case. On failure BOUGH_BUTTON_NONE, and the error suggests the nearest.
BoughButton bough_button_find(const char *name, BoughError *error);

BOUGH_END_API
