// Framing what moves.
#pragma once

typedef struct Viewer Viewer;

// For a view that frames the scene as it is now: moves it to frame all that playing will show.
void cover_motion(Viewer *viewer);
// Moves the view back until it also holds the selected path.
void cover_path(Viewer *viewer);
