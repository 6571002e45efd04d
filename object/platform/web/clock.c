#include "../clock_internal.h"

#include <emscripten.h>

uint64_t bough_clock_us(void) {
    return (uint64_t)(emscripten_get_now() * 1000);
}

// A browser does not tell, but runs nothing else of the page's during a call.
uint64_t bough_thread_time_us(void) {
    return bough_clock_us() + 1;
}

// A program that is linked without Asyncify cannot hand control back, and so spins.
void bough_sleep_us(uint64_t duration) {
    uint64_t end = bough_clock_us() + duration;
    for (uint64_t now; (now = bough_clock_us()) < end;)
        if (emscripten_has_asyncify()) emscripten_sleep((unsigned)((end - now + 999) / 1000));
}
