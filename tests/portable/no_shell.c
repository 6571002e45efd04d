#include "tests/support/support.h"

CommandResult run_command(const char *format, ...) {
    (void)format;
    cr_skip_test("it goes on to run commands in Linux's shell");
}
