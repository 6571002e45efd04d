// From FBX's records to a scene. docs/fbx.md says what becomes of each thing.
#pragma once

#include "../../../controllers/clip.h"
#include "../../../object/containers/dictionary_internal.h"
#include "../../../scene/mesh.h"
#include "../../../scene/texture.h"
#include "algebra_internal.h"
#include "document_internal.h"

typedef struct FbxObject FbxObject;

typedef struct FbxProperty {
    const char *name;
    const FbxRecord *record;
    size_t first; // the index of its value; its flags come just before
} FbxProperty;

typedef struct FbxProperties {
    FbxProperty *items; // by name
    size_t count;
} FbxProperties;

// A connection: `source` belongs to `holder`, or to that property of it.
typedef struct FbxLink {
    FbxObject *source, *holder;
    const char *property; // "" for the object as a whole
    struct FbxLink *next_source, *next_holder;
} FbxLink;

struct FbxObject {
    FbxRecord *record;
    const char *type, *kind, *name; // such as "Model", "Mesh" and "door"
    FbxProperties properties, defaults;
    FbxLink *sources, *holders; // in the file's order

    // What has been made of it.
    struct FbxModel *model;
    struct FbxMesh *mesh;
    struct FbxMaps *maps;
    struct FbxCurve *curve;
    BoughTexture *texture;
};

typedef enum FbxInheritance {
    FBX_INHERIT_BY_AXIS,    // RrSs: the parent's scale acts along the child's own axes
    FBX_INHERIT_WHOLE,      // RSrs: matrices multiply
    FBX_INHERIT_COMPENSATE, // Rrs: the parent's own scale moves the child but does not size it
} FbxInheritance;

typedef struct FbxModel {
    FbxObject *object;
    FbxObject *attribute; // what it shows; before version 7 that is often the object itself
    struct FbxModel *parent, *first_child, *next_sibling;
    const struct FbxModel *scale_source; // whose inherited scale multiplies its own
    FbxInheritance inheritance;
    unsigned order; // of its rotation
    bool has_rotation_space, has_pivots;
    bool uneven; // whether its inherited scale ever differs between axes
    bool listed; // in the import's `models`
    BoughNode *node;
    BoughNode *unscaler; // above `node`, where an uneven scale must be undone
} FbxModel;

typedef struct FbxMoment FbxMoment;
typedef struct FbxBinding FbxBinding;

typedef enum FbxMotion {
    FBX_SMOOTH,
    FBX_TURN, // a quaternion
    FBX_SWITCH,
} FbxMotion;

// A field of the scene, as a function of the file's properties. The one function gives both its
// value at rest and its keys in each take.
struct FbxBinding {
    void *target;
    const char *field;
    size_t width; // 4 at most
    void (*evaluate)(FbxMoment *moment, const void *subject, double *out);
    const void *subject;
    FbxMotion motion;
};

typedef struct FbxLoss {
    const char *what, *first_name;
    size_t count;
} FbxLoss;

typedef struct FbxImport {
    FbxDocument *document;
    BoughError *error;
    BoughScene *scene;
    FbxObject *objects, settings;
    size_t object_count;
    BoughDictionary by_identity;
    double ticks_per_second;
    bool from_blender, has_listed_embedded;

    FbxModel **models; // parents first
    size_t model_count, light_count;
    BoughDictionary looks, images, embedded;
    BOUGH_VECTOR(struct FbxTake) takes;
    BOUGH_VECTOR(FbxBinding) bindings;
    BOUGH_VECTOR(FbxLoss) losses;
    BOUGH_VECTOR(void *) made;
} FbxImport;

// objects.c

bool fbx_read_objects(FbxImport *import);
// The object that this value of a record names, or NULL.
FbxObject *fbx_object_at(const FbxImport *import, const FbxRecord *record, size_t index);
// `kind` may be NULL for any.
bool fbx_is(const FbxObject *object, const char *type, const char *kind);
FbxObject *fbx_source(FbxImport *import, const FbxObject *holder, const char *type,
                      const char *kind);
#define FBX_EACH_SOURCE(link, holder)                                                              \
    for (const FbxLink *(link) = (holder)->sources; (link); (link) = (link)->next_source)
#define FBX_EACH_HOLDER(link, source)                                                              \
    for (const FbxLink *(link) = (source)->holders; (link); (link) = (link)->next_holder)

// The object's own property, and its own or else its template's. NULL if there is none.
const FbxProperty *fbx_own_property(const FbxObject *object, const char *name);
const FbxProperty *fbx_property(const FbxObject *object, const char *name);
// At rest. A property of one number has it first.
FbxVector fbx_rest_vector(const FbxObject *object, const char *name, double fallback);
double fbx_rest(const FbxObject *object, const char *name, double fallback);
const char *fbx_property_text(const FbxObject *object, const char *name);
// A property that chooses among `count` things.
size_t fbx_choice(const FbxObject *object, const char *name, size_t count, size_t fallback);

// build.c. Each does nothing once the import has failed.

// The import holds the reference. `name` may be NULL.
void *fbx_new(FbxImport *import, const BoughType *type, const char *name);
void fbx_append(FbxImport *import, void *object, const char *field, void *target);
void fbx_set_link(FbxImport *import, void *object, const char *field, void *target);
void fbx_set_text(FbxImport *import, void *object, const char *field, const char *text);
void fbx_set_number(FbxImport *import, void *object, const char *field, double number);
// Zeroed and charged for, to fill in. NULL on failure, or if it is empty.
void *fbx_new_array(FbxImport *import, void *object, const char *field, size_t rows, size_t width);
// Sets the field to its value at rest, and keeps the binding for the takes.
void fbx_bind(FbxImport *import, FbxBinding binding);
void fbx_add_user_data(FbxImport *import, void *target, const FbxObject *object);
// The nearest finite float.
float fbx_float(double number);

static inline BoughVec3 fbx_vec3(FbxVector v) {
    return bough_vec3(fbx_float(v.at[0]), fbx_float(v.at[1]), fbx_float(v.at[2]));
}

// losses.c

// Notes a thing for one warning of its kind. `what` is a whole clause, and is copied.
void fbx_lose(FbxImport *import, const char *name, const char *what, ...) BOUGH_PRINTF(3, 4);
void fbx_report_losses(FbxImport *import);

// nodes.c and transforms.c

void fbx_read_models(FbxImport *import);
void fbx_make_nodes(FbxImport *import);
// For parents before their children, once the takes are read.
void fbx_plan_transform(FbxImport *import, FbxModel *model);
void fbx_bind_transform(FbxImport *import, const FbxModel *model);
// The transform of what a model shows, which its children do not inherit.
bool fbx_has_geometric_transform(const FbxModel *model);
BoughAffine fbx_geometric_transform(const FbxModel *model);
void fbx_bind_geometric_transform(FbxImport *import, const FbxModel *model, BoughNode *node);

// shapes.c

// Whether the object is a mesh that has been made, with a blend channel of that name.
bool fbx_has_channel(FbxImport *import, const FbxObject *object, const char *name);

// devices.c and levels.c

void fbx_fill_levels(FbxImport *import, const FbxModel *model);
void fbx_fill_camera(FbxImport *import, const FbxModel *model);
void fbx_fill_light(FbxImport *import, const FbxModel *model);
// Turns the model towards its target, if it has one.
void fbx_aim(FbxImport *import, const FbxModel *model);

// animation: takes.c, layers.c and bake.c

void fbx_read_takes(FbxImport *import);
void fbx_make_clips(FbxImport *import);
// Whether any take has keys for the property, and whether any gives its three numbers apart.
bool fbx_is_animated(FbxImport *import, const FbxObject *object, const char *name);
bool fbx_is_ever_uneven(FbxImport *import, const FbxObject *object, const char *name);

// A property's value at a moment. A binding must ask for the same ones, in the same order, each
// time: that is how its keys are found.
FbxVector fbx_vector(FbxMoment *moment, const FbxObject *object, const char *name, double fallback);
double fbx_scalar(FbxMoment *moment, const FbxObject *object, const char *name, double fallback);
// Evaluates a binding with no take playing.
void fbx_evaluate_at_rest(FbxImport *import, const FbxBinding *binding, double out[4]);
