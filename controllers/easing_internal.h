#pragma once

typedef enum BoughEasing {
    BOUGH_EASING_NONE,
    BOUGH_EASING_QUAD,
    BOUGH_EASING_CUBIC,
    BOUGH_EASING_SINE,
    BOUGH_EASING_EXPO,
    BOUGH_EASING_BACK,
    BOUGH_EASING_ELASTIC,
    BOUGH_EASING_BOUNCE,
} BoughEasing;

typedef enum BoughEase {
    BOUGH_EASE_IN_OUT,
    BOUGH_EASE_IN,
    BOUGH_EASE_OUT
} BoughEase;

// Takes 0 to 0 and 1 to 1; back and elastic overshoot on the way.
float bough_ease(BoughEasing easing, BoughEase ease, float u);
