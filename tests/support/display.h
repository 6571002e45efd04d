// A display for tests that open windows.
#pragma once

// Starts an X server of this test's own, with a screen of 1280 by 800 and no window manager, and
// names it in DISPLAY. It ends with the test.
void start_display(void);
