// The short form of a script's parameters.
#pragma once

#include "text_internal.h"

// False for a mapping of the item's own fields. `value` is no alias.
bool bough_is_short_parameter(const BoughYaml *value);
// Into a new item that has its name. If the value is a link, sets `*link` to the field for it.
bool bough_read_parameter(const BoughYaml *value, BoughObject *item, const BoughField **link,
                          BoughError *error);

bool bough_has_short_form(const BoughObject *item, const BoughField *list);
// Its name and its value; but for a link it returns the field, which the caller writes.
const BoughField *bough_emit_parameter(BoughEmitter *emitter, const BoughObject *item);
