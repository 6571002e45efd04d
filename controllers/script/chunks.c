// The one machine of all controllers, and what it has compiled: each text once, however many have
// it.
//
// A script keeps nothing in it from call to call, since each call runs the whole text afresh.
#include "../../object/array.h"
#include "../../object/containers/dictionary_internal.h"
#include "../../object/platform/path_internal.h"
#include "../../object/platform/thread_internal.h"
#include "script_internal.h"

#include <string.h>

struct BoughScriptChunk {
    BoughChained chain;
    size_t users, size;
    int compiled; // its place in the registry, or LUA_NOREF
    char text[];  // after its name and a NUL
};

static BoughMutex lock;
static BoughScriptMachine *machine; // NULL while there are no chunks
static BoughMap chunks;
static _Thread_local bool has_lock; // a script's change may destroy another script

static void release_chunk(BoughScriptChunk *chunk) {
    if (!chunk || --chunk->users) return;
    if (machine) luaL_unref(machine->lua, LUA_REGISTRYINDEX, chunk->compiled);
    bough_chain_remove(&chunks, &chunk->chain);
    bough_free(chunk);
}

static void unlock(void) {
    if (!chunks.count) {
        bough_script_machine_free(machine);
        machine = NULL;
        bough_map_clear(&chunks);
    }
    has_lock = false;
    bough_unlock(&lock);
}

// NULL if memory runs out.
static BoughScriptChunk *chunk_for(const BoughScriptController *self) {
    const char *name = !self->script && self->path ? bough_path_name(self->path) : "script";
    const char *text = self->script ? self->script : self->file ? bough_array_data(self->file) : "";
    size_t size = self->script ? strlen(text) : bough_array_length(self->file),
           skip = strlen(name) + 1;
    uintptr_t hash = (uintptr_t)bough_hash_bytes(text, size);
    BoughScriptChunk *chunk = (BoughScriptChunk *)bough_chain_first(&chunks, hash);
    while (chunk && (chunk->size != size || strcmp(chunk->text, name) != 0 ||
                     memcmp(chunk->text + skip, text, size) != 0))
        chunk = (BoughScriptChunk *)chunk->chain.next;
    if (chunk) return chunk->users++, chunk;
    chunk = bough_allocate(1, sizeof *chunk + skip + size);
    if (!chunk || !bough_chain_add(&chunks, hash, &chunk->chain)) return bough_free(chunk), NULL;
    chunk->users = 1, chunk->size = size, chunk->compiled = LUA_NOREF;
    memcpy(chunk->text, name, skip);
    memcpy(chunk->text + skip, text, size);
    return chunk;
}

void bough_script_push_chunk(lua_State *lua) {
    BoughScriptChunk *chunk = bough_script_present(lua)->controller->chunk;
    if (chunk->compiled == LUA_NOREF) {
        bough_script_compile(lua, chunk->text + strlen(chunk->text) + 1, chunk->size, chunk->text);
        chunk->compiled = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk->compiled);
}

// What `apply` adds is taken back, so only its most counts.
static void count_growth(BoughScriptController *self, const BoughScriptCall *call) {
    int64_t *total = call->undo ? &self->most_in_apply : &self->added_by_events;
    int64_t growth = call->undo ? call->grown - *total : call->grown;
    if (call->undo && growth < 0) return;
    *total += growth;
    machine->grown += growth;
}

bool bough_script_run(BoughScriptController *self, BoughScriptCall *call, BoughError *error) {
    if (has_lock)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a script cannot be run from a script");
    bough_lock(&lock);
    has_lock = true;
    if (self->is_stale || !self->chunk) {
        BoughScriptChunk *old = self->chunk, *new = chunk_for(self);
        if (new) self->chunk = new, self->is_stale = false;
        if (new) release_chunk(old);
    }
    if (!machine) machine = bough_script_machine_new();
    bool ok = (machine && self->chunk && !self->is_stale) || bough_fail_memory(error);
    if (ok) {
        call->controller = self;
        int64_t again = call->undo ? self->most_in_apply : 0;
        machine->grown -= again;
        ok = bough_script_call(machine, call, error);
        machine->grown += again;
        count_growth(self, call);
        bough_script_let_go(machine);
    }
    unlock();
    return ok;
}

void bough_script_drop_chunk(BoughScriptController *self) {
    if (!self->chunk && !self->added_by_events) return;
    bool locks = !has_lock;
    if (locks) bough_lock(&lock);
    if (machine) machine->grown -= self->most_in_apply + self->added_by_events;
    release_chunk(self->chunk);
    if (locks) unlock();
}
