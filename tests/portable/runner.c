// `PROGRAM GROUP/NAME` runs one test, and `PROGRAM` lists them. run.py gives each test a process,
// and believes a verdict only if it is the last line and the program then exits with 0.
#include <criterion/criterion.h>

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <unistd.h>

static PortableTest *first, **last = &first;
static atomic_bool failed;

void portable_add(PortableTest *test) {
    *last = test;
    last = &test->next;
}

void portable_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void portable_fail(const char *file, int line, const char *claim, const char *a, const char *b) {
    failed = true;
    portable_log("%s:%d: it is not so that %s", file, line, claim);
    if (a || b) portable_log("  \"%s\"\n  \"%s\"", a ? a : "(NULL)", b ? b : "(NULL)");
}

void portable_end(void) {
    portable_log("\nverdict: %s", failed ? "failed" : "passed");
    exit(0);
}

void portable_skip(const char *reason) {
    if (failed) portable_end();
    portable_log("\nverdict: skipped %s", reason);
    exit(0);
}

static void end_by_signal(int number) {
    (void)number;
    static const char verdict[] = "\nverdict: passed\n";
    _Exit(failed || write(STDOUT_FILENO, verdict, sizeof verdict - 1) < 0);
}

static PortableTest group_of(const PortableTest *test) {
    for (const PortableTest *each = first; each; each = each->next)
        if (!each->name && strcmp(each->group, test->group) == 0) return *each;
    return (PortableTest){0};
}

static void run(const PortableTest *test) {
    PortableTest group = group_of(test);
    if (test->disabled || group.disabled) portable_skip("it is disabled in this build");
    if (test->signal) signal(test->signal, end_by_signal);
    void (*const steps[])(void) = {group.init, test->init, test->run, test->fini, group.fini};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        if (steps[i]) steps[i]();
    cr_assert(!test->signal, "the signal never came");
    portable_end();
}

int main(int count, char **words) {
    for (const PortableTest *test = first; test; test = test->next) {
        if (!test->name) continue;
        char name[512];
        snprintf(name, sizeof name, "%s/%s", test->group, test->name);
        if (count == 1)
            printf("test: %s %g\n", name, test->timeout ? test->timeout : group_of(test).timeout);
        else if (strcmp(name, words[1]) == 0)
            run(test);
    }
    return count == 1 ? 0 : 2;
}
