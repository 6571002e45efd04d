// Choosing a file from a menu, which goes from folder to folder.
#pragma once

#include "assets.h"

typedef void FileChosen(Viewer *viewer, const char *path);

// In the place of the menu that was last open, whose subject stays. ASSET_NONE lists every file.
void offer_files(Viewer *viewer, AssetKind kind, FileChosen *chosen);
