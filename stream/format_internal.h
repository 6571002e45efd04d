// Choosing from the table of formats, and what only the library's own writers use.
#pragma once

#include "file_internal.h"
#include "format.h"

// By name or suffix in any case, with or without a dot.
const BoughFormat *bough_format_named(const char *name, bool to_write, BoughError *error);
const BoughFormat *bough_format_of(const uint8_t *bytes, size_t size, const char *path,
                                   BoughError *error);

// For a copy of this many objects that shares their arrays.
bool bough_read_charge_copy(BoughReadContext *context, uint64_t object_count);

bool bough_write_text(BoughWriteContext *context, const char *text);
// Room for `size` bytes, or NULL. Fill some, then say how many.
uint8_t *bough_write_reserve(BoughWriteContext *context, size_t size);
void bough_write_advance(BoughWriteContext *context, size_t size);
