// Breaking a rule that a header states stops a debug or sanitizer build.
#include "object/assert_internal.h"
#include "tests/support/nodes.h"

#include <signal.h>

TestSuite(rules, .timeout = 120, .disabled = !BOUGH_ASSERTING);

static void log_again(void *context, BoughSeverity severity, const char *message) {
    (void)context;
    bough_log(severity, "%s", message);
}

Test(rules, a_log_sink_does_not_log, .signal = SIGABRT) {
    bough_set_log_sink(log_again, NULL);
    bough_log(BOUGH_LOG_INFO, "once");
}

Test(rules, channels_are_freed_before_their_workers, .signal = SIGABRT) {
    BoughWorkers *workers = bough_workers_new(1, NULL);
    bough_channel_new(workers, NULL);
    bough_workers_free(workers);
}

Test(rules, a_suffix_has_no_dot, .signal = SIGABRT) {
    bough_format_register(&(BoughFormat){.name = "map", .suffixes = BOUGH_SUFFIXES(".map")});
}

static bool detach_meshes(void *context, const BoughNode *node) {
    if (node != context) bough_node_detach((BoughNode *)node);
    return true;
}

Test(rules, a_query_s_filter_does_not_edit, .signal = SIGABRT) {
    BoughNode *root = bough_new(BoughNode);
    bough_retain(add_mesh(root, NULL, bough_sphere_new(1)));
    bough_update(root, 0);
    bough_pick(root, (BoughRay){.origin = {0, 0, 5}, .direction = {0, 0, -1}},
               &(BoughPickOptions){.accept = detach_meshes, .context = root}, NULL);
}
