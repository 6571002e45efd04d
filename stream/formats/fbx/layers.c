// A property's value at a moment of a take, from all the layers that drive it.
#include "animation_internal.h"

static int compare_targets(const FbxDrive *drive, const FbxObject *object, const char *property) {
    if (drive->object != object) return drive->object < object ? -1 : 1;
    return strcmp(drive->property, property);
}

int fbx_compare_drives(const void *a, const void *b) {
    const FbxDrive *first = a, *second = b;
    int order = compare_targets(first, second->object, second->property);
    return order ? order : (first->rank > second->rank) - (first->rank < second->rank);
}

static FbxInput input_of(const FbxTake *take, const FbxObject *object, const char *name,
                         double fallback) {
    FbxInput input = {object, name, .rest = fbx_rest_vector(object, name, fallback)};
    size_t low = 0, count = take ? take->drives.count : 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_targets(&take->drives.items[middle], object, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (size_t i = low; i < count && !compare_targets(&take->drives.items[i], object, name); i++) {
        input.drives = &take->drives.items[low];
        input.drive_count++;
    }
    return input;
}

FbxVector fbx_drive_value(const FbxDrive *drive, double time) {
    FbxVector value = drive->fixed;
    for (int i = 0; i < 3; i++)
        if (drive->curves[i]) value.at[i] = fbx_curve_value(drive->curves[i], time);
    return value;
}

static FbxVector compose_turns(const FbxDrive *drive, FbxVector below, FbxVector own,
                               double weight) {
    unsigned order = drive->object->model ? drive->object->model->order : 0;
    FbxTurn from = fbx_turn_of(below, order), to = fbx_turn_of(own, order);
    if (drive->layer->mode == FBX_LAYER_ADD) to = fbx_turn_mul(from, to);
    return fbx_degrees_of(fbx_turn_between(from, to, weight), order);
}

static FbxVector lay_over(const FbxDrive *drive, FbxVector below, double time) {
    const FbxLayer *layer = drive->layer;
    FbxVector own = fbx_drive_value(drive, time);
    if (layer->mode == FBX_LAYER_REPLACE) return own;
    double percent =
        layer->weight_curve ? fbx_curve_value(layer->weight_curve, time) : layer->weight;
    double weight = fmin(fmax(percent / 100, 0), 1);
    double kept = layer->mode == FBX_LAYER_ADD ? 1 : 1 - weight;
    if (layer->composes_turns && fbx_same(drive->property, "Lcl Rotation"))
        return compose_turns(drive, below, own, weight);
    if (!layer->multiplies_scales || !fbx_same(drive->property, "Lcl Scaling"))
        return fbx_add(fbx_scaled(below, kept), fbx_scaled(own, weight));
    for (int i = 0; i < 3; i++) {
        double product = fbx_power(below.at[i], kept) * fbx_power(own.at[i], weight);
        // A mix of two mirrored scales is mirrored.
        bool mirrored = layer->mode == FBX_LAYER_MIX && below.at[i] < 0 && own.at[i] < 0;
        own.at[i] = mirrored ? -fabs(product) : product;
    }
    return own;
}

static FbxVector value_of(const FbxInput *input, double time) {
    FbxVector value = input->rest;
    for (size_t i = 0; i < input->drive_count; i++)
        value = lay_over(&input->drives[i], value, time);
    return value;
}

FbxVector fbx_vector(FbxMoment *moment, const FbxObject *object, const char *name,
                     double fallback) {
    size_t at = moment->next_input++;
    const FbxInput *noted = moment->inputs.items;
    bool is_new = at >= moment->inputs.count;
    if (!is_new && noted[at].object == object && noted[at].name == name)
        return value_of(&noted[at], moment->time);
    FbxInput input = input_of(moment->take, object, name, fallback);
    if (moment->take && is_new) (void)FBX_PUSH(moment->import->document, moment->inputs, input);
    return value_of(&input, moment->time);
}

double fbx_scalar(FbxMoment *moment, const FbxObject *object, const char *name, double fallback) {
    return fbx_vector(moment, object, name, fallback).at[0];
}

void fbx_evaluate_at_rest(FbxImport *import, const FbxBinding *binding, double out[4]) {
    FbxMoment moment = {.import = import};
    binding->evaluate(&moment, binding->subject, out);
    fbx_work(import->document, 4 * moment.next_input);
}

bool fbx_is_animated(FbxImport *import, const FbxObject *object, const char *name) {
    if (!fbx_work(import->document, import->takes.count)) return false;
    for (size_t i = 0; i < import->takes.count; i++)
        if (input_of(&import->takes.items[i], object, name, 0).drive_count) return true;
    return false;
}

// At each key, and between each two.
static bool is_uneven_along(FbxDocument *document, const FbxDrive *drive, const FbxCurve *curve) {
    if (!curve) return false;
    for (size_t i = 0; i < 2 * curve->count - 1 && fbx_work(document, 8); i++) {
        double time = (curve->keys[i / 2].time + curve->keys[(i + 1) / 2].time) / 2;
        if (fbx_is_uneven(fbx_drive_value(drive, time))) return true;
    }
    return false;
}

bool fbx_is_ever_uneven(FbxImport *import, const FbxObject *object, const char *name) {
    for (size_t i = 0; i < import->takes.count && fbx_work(import->document, 1); i++) {
        FbxInput input = input_of(&import->takes.items[i], object, name, 1);
        for (size_t k = 0; k < input.drive_count; k++) {
            const FbxDrive *drive = &input.drives[k];
            if (fbx_is_uneven(fbx_drive_value(drive, 0))) return true;
            for (int axis = 0; axis < 3; axis++)
                if (is_uneven_along(import->document, drive, drive->curves[axis])) return true;
        }
    }
    return false;
}
