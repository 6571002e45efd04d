// Models, images and sounds on the disk, and putting them into the document.
#pragma once

#include "pointers.h"

typedef struct Viewer Viewer;

typedef enum AssetKind {
    ASSET_NONE,
    ASSET_MODEL,
    ASSET_IMAGE,
    ASSET_SOUND
} AssetKind;

// By its suffix.
AssetKind asset_kind(const char *path);
// The kind of file whose bytes a type holds.
AssetKind asset_kind_held_by(const BoughType *type);
// The field that names a Texture's or a Sound's file; NULL for other objects.
const BoughField *file_field_of(const void *object);
// A path that the author typed starts from the scene's folder. To free; NULL if memory runs out.
char *path_from_scene(const Viewer *viewer, const char *typed);

// These only make the edits: the caller finishes them. Paths start from the working folder.

// Gives an array of bytes the file's. A Texture or a Sound takes its path too, and a Texture must
// be able to show it.
bool load_bytes(Viewer *viewer, void *object, const BoughField *field, const char *path,
                BoughError *error);
// A new Texture or Sound that belongs to nothing yet.
void *new_from_file(Viewer *viewer, const char *path, BoughError *error);
// An Instance or a SoundSource, in the likeliest group.
BoughNode *add_node_from_file(Viewer *viewer, const char *path, BoughError *error);
// Makes the image the base texture of this node alone.
bool paint(Viewer *viewer, BoughNode *node, const char *path, BoughError *error);
