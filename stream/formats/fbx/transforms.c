// A model's transform, as a node's translation, rotation and scale. With column vectors FBX has
//
//     translation * rotation offset * rotation pivot * pre-rotation * rotation / post-rotation
//         / rotation pivot * scaling offset * scaling pivot * scaling / scaling pivot
//
// which always comes to those three parts.
#include "import_internal.h"

#include <stdio.h>

static FbxVector own_scale(FbxMoment *moment, const FbxModel *model) {
    return fbx_vector(moment, model->object, "Lcl Scaling", 1);
}

static FbxTurn own_turn(FbxMoment *moment, const FbxModel *model) {
    FbxTurn turn = fbx_turn_of(fbx_vector(moment, model->object, "Lcl Rotation", 0), model->order);
    if (!model->has_rotation_space) return turn;
    FbxTurn pre = fbx_turn_of(fbx_vector(moment, model->object, "PreRotation", 0), 0);
    FbxTurn post = fbx_turn_of(fbx_vector(moment, model->object, "PostRotation", 0), 0);
    return fbx_turn_mul(pre, fbx_turn_mul(turn, fbx_turn_inverse(post)));
}

// The scale at the end of a model's world transform. `model` may be NULL.
static FbxVector inherited_scale(FbxMoment *moment, const FbxModel *model) {
    FbxVector scale = fbx_all(1);
    for (; model; model = model->scale_source) scale = fbx_mul(scale, own_scale(moment, model));
    return scale;
}

// Nothing undoes a scale of 0.
static FbxVector reciprocal(FbxVector scale) {
    for (int i = 0; i < 3; i++) scale.at[i] = fabs(scale.at[i]) > 1e-12 ? 1 / scale.at[i] : 1;
    return scale;
}

static void translation(FbxMoment *moment, const void *subject, double *out) {
    const FbxModel *model = subject;
    const FbxObject *object = model->object;
    FbxVector sum = fbx_vector(moment, object, "Lcl Translation", 0);
    if (model->has_pivots) {
        FbxVector pivot = fbx_vector(moment, object, "RotationPivot", 0);
        FbxVector centre = fbx_vector(moment, object, "ScalingPivot", 0);
        FbxVector arm = fbx_sub(fbx_vector(moment, object, "ScalingOffset", 0), pivot);
        arm = fbx_add(arm, fbx_sub(centre, fbx_mul(centre, own_scale(moment, model))));
        sum = fbx_add(sum, fbx_add(fbx_vector(moment, object, "RotationOffset", 0), pivot));
        sum = fbx_add(sum, fbx_rotate(own_turn(moment, model), arm));
    }
    fbx_put(out, sum);
}

static void put_turn(double *out, FbxTurn turn) {
    fbx_put(out, turn.axis);
    out[3] = turn.w;
}

static void rotation(FbxMoment *moment, const void *subject, double *out) {
    put_turn(out, own_turn(moment, subject));
}

// An even scale passes through a rotation, so it needs no node to undo it.
static void scale(FbxMoment *moment, const void *subject, double *out) {
    const FbxModel *model = subject;
    FbxVector own = model->unscaler ? inherited_scale(moment, model) : own_scale(moment, model);
    if (!model->unscaler && model->inheritance == FBX_INHERIT_COMPENSATE)
        own = fbx_mul(own, reciprocal(own_scale(moment, model->parent)));
    fbx_put(out, own);
}

static void unscale(FbxMoment *moment, const void *subject, double *out) {
    fbx_put(out, reciprocal(inherited_scale(moment, ((const FbxModel *)subject)->parent)));
}

static bool is_ever_set(FbxImport *import, const FbxObject *object, const char *name) {
    return !fbx_is_all(fbx_rest_vector(object, name, 0), 0) ||
           fbx_is_animated(import, object, name);
}

void fbx_plan_transform(FbxImport *import, FbxModel *model) {
    const FbxObject *object = model->object;
    const FbxModel *parent = model->parent;
    if (fbx_rest(object, "QuaternionInterpolate", 0) != 0 &&
        fbx_is_animated(import, object, "Lcl Rotation"))
        fbx_lose(import, object->name,
                 "rotations that ask for quaternions go from key to key by their angles");
    model->has_pivots = is_ever_set(import, object, "RotationPivot") ||
                        is_ever_set(import, object, "RotationOffset") ||
                        is_ever_set(import, object, "ScalingPivot") ||
                        is_ever_set(import, object, "ScalingOffset");
    model->inheritance =
        parent ? (FbxInheritance)fbx_choice(object, "InheritType", 3, FBX_INHERIT_WHOLE)
               : FBX_INHERIT_WHOLE;
    if (parent && model->inheritance != FBX_INHERIT_WHOLE)
        model->scale_source =
            model->inheritance == FBX_INHERIT_BY_AXIS ? parent : parent->scale_source;
    model->uneven = (model->scale_source && model->scale_source->uneven) ||
                    fbx_is_uneven(fbx_rest_vector(object, "Lcl Scaling", 1)) ||
                    fbx_is_ever_uneven(import, object, "Lcl Scaling");
    if (!parent || !parent->uneven || model->inheritance == FBX_INHERIT_WHOLE) return;
    char name[300];
    snprintf(name, sizeof name, "%.255s (unscaled)", object->name);
    model->unscaler = fbx_new(import, BOUGH_TYPE(BoughNode), name);
}

void fbx_bind_transform(FbxImport *import, const FbxModel *model) {
    BoughNode *node = model->node, *outer = model->unscaler ? model->unscaler : node;
    fbx_bind(import, (FbxBinding){outer, "translation", 3, translation, model, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){node, "rotation", 4, rotation, model, FBX_TURN});
    fbx_bind(import, (FbxBinding){node, "scale", 3, scale, model, FBX_SMOOTH});
    if (outer != node)
        fbx_bind(import, (FbxBinding){outer, "scale", 3, unscale, model, FBX_SMOOTH});
}

static void geometric_translation(FbxMoment *moment, const void *object, double *out) {
    fbx_put(out, fbx_vector(moment, object, "GeometricTranslation", 0));
}

static void geometric_rotation(FbxMoment *moment, const void *object, double *out) {
    put_turn(out, fbx_turn_of(fbx_vector(moment, object, "GeometricRotation", 0), 0));
}

static void geometric_scale(FbxMoment *moment, const void *object, double *out) {
    fbx_put(out, fbx_vector(moment, object, "GeometricScaling", 1));
}

bool fbx_has_geometric_transform(const FbxModel *model) {
    return !fbx_is_all(fbx_rest_vector(model->object, "GeometricTranslation", 0), 0) ||
           !fbx_is_all(fbx_rest_vector(model->object, "GeometricRotation", 0), 0) ||
           !fbx_is_all(fbx_rest_vector(model->object, "GeometricScaling", 1), 1);
}

BoughAffine fbx_geometric_transform(const FbxModel *model) {
    FbxTurn turn = fbx_turn_of(fbx_rest_vector(model->object, "GeometricRotation", 0), 0);
    BoughVec3 axis = fbx_vec3(turn.axis);
    return bough_affine_compose(fbx_vec3(fbx_rest_vector(model->object, "GeometricTranslation", 0)),
                                (BoughQuat){axis.x, axis.y, axis.z, (float)turn.w},
                                fbx_vec3(fbx_rest_vector(model->object, "GeometricScaling", 1)));
}

void fbx_bind_geometric_transform(FbxImport *import, const FbxModel *model, BoughNode *node) {
    const FbxObject *object = model->object;
    fbx_bind(import,
             (FbxBinding){node, "translation", 3, geometric_translation, object, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){node, "rotation", 4, geometric_rotation, object, FBX_TURN});
    fbx_bind(import, (FbxBinding){node, "scale", 3, geometric_scale, object, FBX_SMOOTH});
}
