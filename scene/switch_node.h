// A node that draws one of its children, or none. All of them are updated and bounded.
#pragma once

#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughSwitchNode {
    BoughNode base;
    int32_t index; // of the child to draw; -1, or one past the last, draws none
} BoughSwitchNode;

BOUGH_DECLARE_TYPE(BoughSwitchNode);

BOUGH_END_API
