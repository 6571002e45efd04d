// Running an import in a child process, so that its crash or hang is only an error.
#include "script_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/platform/clock_internal.h"
#include "../../../object/platform/process_internal.h"

#include <inttypes.h>

enum {
    DEFAULT_SECONDS = 60,
    POLL_MILLISECONDS = 100,
    READ_SIZE = 256 << 10,
    SPARE_MEMORY = 1 << 30,
};

typedef struct Import {
    const BoughAssimpJob *job;
    BoughScript *script;
    void (*work)(const BoughAssimpJob *job, BoughScript *script);
} Import;

static void import_in_child(void *context, const BoughProcess *self) {
    const Import *import = context;
    import->work(import->job, import->script);
    bough_process_send(self, import->script->bytes.items, import->script->bytes.count);
}

// True if the child ended or the script is whole.
static bool receive(BoughReadContext *context, const BoughProcess *child, BoughScript *script,
                    bool *whole) {
    uint64_t seconds =
        context->options->assimp_seconds ? context->options->assimp_seconds : DEFAULT_SECONDS;
    uint64_t start = bough_clock_us();
    for (size_t checked = 0; !(*whole = bough_script_is_whole(script, &checked));) {
        if (!bough_read_progress(context, 0)) return false;
        if ((bough_clock_us() - start) / 1000000 >= seconds)
            return bough_fail(context->error, BOUGH_ERROR_LIMIT,
                              "Assimp did not finish within the limit of %" PRIu64
                              " seconds; raise it with `assimp_seconds`",
                              seconds);
        if (script->bytes.count > script->limit)
            return bough_fail_byte_limit(context->error, script->limit);
        if (!BOUGH_RESERVE(script->bytes, script->bytes.count + READ_SIZE))
            return bough_fail_memory(context->error);
        ptrdiff_t count = bough_process_receive(child, script->bytes.items + script->bytes.count,
                                                READ_SIZE, POLL_MILLISECONDS);
        if (count < 0) break;
        script->bytes.count += (size_t)count;
    }
    return true;
}

bool bough_assimp_isolate(const BoughAssimpJob *job, BoughScript *script,
                          void (*work)(const BoughAssimpJob *job, BoughScript *script)) {
    BoughError *error = job->context->error;
    // The child may grow by twice the limit on bytes, and a little more.
    uint64_t memory =
        script->limit < UINT64_MAX / 4 ? 2 * script->limit + SPARE_MEMORY : UINT64_MAX;
    BoughProcess child;
    if (!bough_process_start(&child, memory, import_in_child, &(Import){job, script, work}))
        return bough_fail_system(error, "cannot start a process for Assimp", NULL);
    bool whole = false, ok = receive(job->context, &child, script, &whole);
    const char *crash = bough_process_finish(&child, !ok);
    if (!ok || whole) return ok;
    return bough_fail(error, BOUGH_ERROR_INVALID, "Assimp crashed on this file (%s)",
                      crash ? crash : "it ended without a result");
}
