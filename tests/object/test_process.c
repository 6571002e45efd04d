#include "tests/support/support.h"

#include "object/platform/clock_internal.h"
#include "object/platform/process_internal.h"

#include <signal.h>
#include <string.h>

static void greet_and_die(void *context, const BoughProcess *self) {
    bough_process_send(self, context, strlen(context));
    raise(SIGTERM);
}

Test(process, a_child_is_heard_to_its_end_and_its_death_is_named) {
    BoughProcess child;
    char greeting[] = "hello", heard[16] = "";
    cr_assert(bough_process_start(&child, UINT64_MAX, greet_and_die, greeting));
    ptrdiff_t count = 0;
    for (uint64_t deadline = bough_clock_us() + 30000000;
         count >= 0 && bough_clock_us() < deadline;)
        count = bough_process_receive(&child, heard + strlen(heard), 5, 100);
    const char *death = bough_process_finish(&child, count >= 0);
    cr_assert_str_eq(heard, greeting);
    cr_assert_str_eq(death, strsignal(SIGTERM));
}
