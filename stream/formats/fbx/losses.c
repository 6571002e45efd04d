// Warnings of what is left out, one for each kind of thing.
#include "import_internal.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_KINDS = 60 // since a file's own words are in some
};

void fbx_lose(FbxImport *import, const char *name, const char *what, ...) {
    char clause[256] = "things of further kinds are left out";
    va_list arguments;
    va_start(arguments, what);
    if (import->losses.count < MOST_KINDS) vsnprintf(clause, sizeof clause, what, arguments);
    va_end(arguments);
    for (size_t i = 0; i < import->losses.count; i++) {
        if (!fbx_same(import->losses.items[i].what, clause)) continue;
        if (!*import->losses.items[i].first_name) import->losses.items[i].first_name = name;
        import->losses.items[i].count++;
        return;
    }
    const char *copy = fbx_copy_text(import->document, clause, strlen(clause));
    if (copy) (void)FBX_PUSH(import->document, import->losses, (FbxLoss){copy, name, 1});
}

// What has no bearing on how a scene looks or moves, or is read.
static bool is_accounted_for(const FbxObject *object) {
    if (fbx_is(object, "Deformer", NULL))
        return fbx_is_among(object->kind,
                            FBX_LIST("Skin", "Cluster", "BlendShape", "BlendShapeChannel"));
    if (fbx_is(object, "Geometry", NULL))
        return fbx_is_among(object->kind, FBX_LIST("Mesh", "Shape"));
    if (fbx_is(object, "Model", NULL) || fbx_is(object, "NodeAttribute", NULL))
        return (fbx_is(object, "Model", NULL) && object->model &&
                object->model->attribute != object) ||
               fbx_is_among(object->kind, FBX_LIST("", "Mesh", "Null", "Root", "Limb", "LimbNode",
                                                   "Camera", "CameraSwitcher", "Light", "LodGroup",
                                                   "Marker", "IKEffector", "FKEffector"));
    return fbx_is_among(object->type,
                        FBX_LIST("Material", "Texture", "LayeredTexture", "Video", "Pose",
                                 "AnimationStack", "AnimationLayer", "AnimationCurveNode",
                                 "AnimationCurve", "GlobalSettings", "SceneInfo", "Implementation",
                                 "BindingTable", "CollectionExclusive", "MotionBuilder_System",
                                 "MotionBuilder_Generic", "KTimeWarpManager", "Folder"));
}

static void note_object(FbxImport *import, const FbxObject *object) {
    static const char *const plurals[][2] = {
        {"Nurb", "NURBS"},
        {"TrimNurb", "NURBS"},
        {"Boundary", "NURBS"},
        {"Line", "lines"},
        {"Cache", "vertex caches"},
        {"VertexCache", "vertex caches"},
        {"Constraint", "constraints"},
        {"Audio", "sounds"},
        {"Selection", "selection sets"},
    };
    bool by_kind =
        fbx_is_among(object->type, FBX_LIST("Model", "NodeAttribute", "Geometry", "Deformer"));
    const char *word = by_kind ? object->kind : object->type;
    for (size_t i = 0; i < BOUGH_COUNT_OF(plurals); i++) {
        if (strncmp(word, plurals[i][0], strlen(plurals[i][0])) != 0) continue;
        fbx_lose(import, object->name, "%s are left out", plurals[i][1]);
        return;
    }
    fbx_lose(import, object->name, "objects of the kind '%.60s' are left out", word);
}

void fbx_report_losses(FbxImport *import) {
    for (size_t i = 0; i < import->object_count; i++)
        if (!is_accounted_for(&import->objects[i])) note_object(import, &import->objects[i]);
    for (size_t i = 0; i < import->losses.count && !import->document->failed; i++) {
        const FbxLoss *loss = &import->losses.items[i];
        char which[160] = "";
        if (loss->count > 1 && *loss->first_name)
            snprintf(which, sizeof which, " ('%.100s' and %zu more)", loss->first_name,
                     loss->count - 1);
        else if (*loss->first_name)
            snprintf(which, sizeof which, " ('%.100s')", loss->first_name);
        bough_read_warn(import->document->context, "%s%s", loss->what, which);
    }
}
