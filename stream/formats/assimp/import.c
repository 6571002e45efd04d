// Calling Assimp, which sees only the files that the rules for references allow.
#include "convert_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/platform/thread_internal.h"
#include "../../../object/text/string_internal.h"
#include "library_internal.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_LOGGED = 32
};

// Assimp opens a file many times over, so each is read once and kept.
typedef struct SideFile {
    char *name;
    BoughBytes bytes; // with no data if it could not be read
} SideFile;

typedef struct Files {
    const BoughAssimpJob *job;
    BoughReadContext context;
    BoughAssimpHints hints;
    BoughBytes own; // as Assimp is to see it
    BOUGH_VECTOR(SideFile) side;
    BoughError fatal;
    BoughError missed; // the first file that was refused or, failing that, not found
} Files;

typedef struct OpenFile {
    struct aiFile base;
    const uint8_t *bytes;
    size_t size, at;
} OpenFile;

static size_t on_read(struct aiFile *base, char *out, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)base;
    if (!size) return 0;
    if (count > (file->size - file->at) / size) count = (file->size - file->at) / size;
    memcpy(out, file->bytes + file->at, count * size);
    file->at += count * size;
    return count;
}

static size_t on_tell(struct aiFile *base) {
    return ((OpenFile *)base)->at;
}

static size_t on_size(struct aiFile *base) {
    return ((OpenFile *)base)->size;
}

static enum aiReturn on_seek(struct aiFile *base, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)base;
    size_t place = offset + (origin == aiOrigin_CUR   ? file->at
                             : origin == aiOrigin_END ? file->size
                                                      : 0);
    if (place > file->size) return aiReturn_FAILURE;
    file->at = place;
    return aiReturn_SUCCESS;
}

static void on_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    bough_free(file);
}

// Assimp also asks for files that it only guesses at, so a refusal does not end the import.
static void note_miss(Files *files, const char *name, const BoughError *error) {
    bool refused =
        error->kind == BOUGH_ERROR_LIMIT && strstr(error->cause, "is outside the folder");
    if (error->kind != BOUGH_ERROR_IO && !refused) {
        files->fatal = *error;
    } else if (refused
                   ? files->missed.kind != BOUGH_ERROR_LIMIT
                   : !files->missed.kind && bough_casecmp(bough_path_suffix(name), "mtl") == 0) {
        files->missed = *error;
    }
}

static const BoughBytes *side_file(Files *files, const char *name) {
    for (size_t i = 0; i < files->side.count; i++)
        if (strcmp(files->side.items[i].name, name) == 0) return &files->side.items[i].bytes;
    SideFile file = {.name = bough_copy_text(name)};
    if (!file.name || !BOUGH_PUSH(files->side, file)) {
        bough_free(file.name);
        bough_fail_memory(&files->fatal);
        return NULL;
    }
    BoughBytes *bytes = &files->side.items[files->side.count - 1].bytes;
    BoughError error;
    if (!bough_read_reference(&files->context, NULL, name, BOUGH_REFERENCE_RAW, bytes, &error)) {
        note_miss(files, name, &error);
        return bytes;
    }
    if (files->missed.kind == BOUGH_ERROR_IO)
        files->missed.kind = BOUGH_ERROR_NONE; // found under another name
    if (!bough_assimp_is(&files->hints, "obj")) return bytes;
    BoughAssimpText mended = bough_assimp_mend(&files->hints, "mtl", bytes->data, bytes->size);
    bough_free(bytes->data);
    *bytes = (BoughBytes){(uint8_t *)mended.items, mended.count};
    if (files->hints.script->failure) bough_fail_memory(&files->fatal); // or the limit, named later
    return files->fatal.kind ? NULL : bytes;
}

static struct aiFile *on_open(struct aiFileIO *io, const char *name, const char *mode) {
    Files *files = (Files *)io->UserData;
    while (name[0] == '.' && name[1] == '/') name += 1 + strspn(name + 1, "/");
    if (*mode != 'r' || files->fatal.kind) return NULL;
    const BoughBytes *bytes =
        strcmp(name, files->job->name) == 0 ? &files->own : side_file(files, name);
    if (!bytes || !bytes->data) return NULL;
    OpenFile *file = bough_allocate(1, sizeof *file);
    if (!file) {
        bough_fail_memory(&files->fatal);
        return NULL;
    }
    *file = (OpenFile){
        {.ReadProc = on_read, .TellProc = on_tell, .FileSizeProc = on_size, .SeekProc = on_seek},
        bytes->data,
        .size = bytes->size};
    return &file->base;
}

// Most of its log is of no concern to a user.
static void on_log(const char *message, char *hints) {
    static const char *const signs[] = {"not supported", "unsupported", "skipping"};
    const char *text = strstr(message, ": ");
    if (!text || (strncmp(message, "Warn", 4) != 0 && strncmp(message, "Error", 5) != 0)) return;
    if (strstr(text, "TCB animation info")) return; // said of still files too
    BoughAssimpHints *own = (void *)hints;
    char line[300];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text + 2, "\n"), text + 2);
    for (size_t i = 0; i < BOUGH_COUNT_OF(signs) && own->losses.count < MOST_LOGGED; i++)
        if (bough_casestr(line, signs[i]) && bough_assimp_remember(own->script, &own->losses, line))
            bough_script_warn(own->script, "Assimp says: %s", line);
}

// Assimp keeps its last error in one global string.
static const struct aiScene *run_assimp(Files *files) {
    static BoughMutex lock;
    bool shared = !files->context.options->isolate_assimp;
    struct aiFileIO io = {on_open, on_close, (aiUserData)files};
    unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_GenUVCoords;
    if (files->hints.smooths) steps |= aiProcess_GenSmoothNormals;
    if (shared) bough_lock(&lock);
    // Its log is the whole process's, so in the caller's it is left to the caller.
    if (!shared && bough_assimp_library()->attach_log)
        bough_assimp_library()->attach_log(&(struct aiLogStream){on_log, (char *)&files->hints});
    const struct aiScene *scene = bough_assimp_library()->import(files->job->name, steps, &io);
    if (!scene && !files->fatal.kind)
        bough_fail(&files->fatal, BOUGH_ERROR_INVALID, "Assimp cannot read it: %.500s%s%.500s",
                   bough_assimp_library()->last_error(), files->missed.kind ? "; " : "",
                   files->missed.kind ? files->missed.cause : "");
    if (shared) bough_unlock(&lock);
    return scene;
}

void bough_assimp_import(const BoughAssimpJob *job, BoughScript *script) {
    BoughLoadOptions quiet = *job->context->options;
    quiet.progress = NULL;
    Files files = {job, .context = *job->context};
    files.context.options = &quiet;
    files.hints = (BoughAssimpHints){script, .suffix = bough_path_suffix(job->name)};
    BoughAssimpText mended =
        bough_assimp_mend(&files.hints, files.hints.suffix, job->bytes, job->size);
    files.own = mended.items ? (BoughBytes){(uint8_t *)mended.items, mended.count}
                             : (BoughBytes){(uint8_t *)job->bytes, job->size};
    const struct aiScene *scene = script->failure ? NULL : run_assimp(&files);
    if (scene && !files.fatal.kind) {
        files.hints.lacks_material_file |= files.missed.kind != BOUGH_ERROR_NONE;
        if (files.missed.kind) bough_script_warn(script, "not read: %s", files.missed.cause);
        bough_assimp_convert(scene, &files.hints);
        bough_script_add(script, BOUGH_STEP_DONE, 0, "", 0, NULL, 0);
    }
    if (scene) bough_assimp_library()->release(scene);
    if (script->failure == BOUGH_ERROR_LIMIT) bough_fail_byte_limit(&files.fatal, script->limit);
    if (script->failure == BOUGH_ERROR_MEMORY) bough_fail_memory(&files.fatal);
    if (files.fatal.kind) bough_script_fail(script, &files.fatal);
    for (size_t i = 0; i < files.side.count; i++) {
        bough_free(files.side.items[i].name);
        bough_free(files.side.items[i].bytes.data);
    }
    bough_free(files.side.items);
    bough_free(mended.items);
    bough_assimp_free_hints(&files.hints);
}
