#include "advice_internal.h"

#include "../../object/access.h"
#include "../../object/names_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MATERIAL "states: [{type: Material, diffuse: [1, 0, 0]}]"
#define TEXTURE "states: [{type: TextureState, texture: {type: Texture, path: FILE}}]"
#define INSTANCE "{type: Instance, source: FILE}"

// `words` are in lower case, without underscores, and each has a space on both sides.
typedef struct FieldAdvice {
    const char *words;
    const char *field; // which the type must have
    const char *cure;  // NULL if that field is the one meant
} FieldAdvice;

// The first that fits is used.
static const FieldAdvice field_advice[] = {
    {" position localposition pos location origin translate ", "translation", NULL},
    {" quaternion localrotation orientation rotate rot euler eulerangles localeulerangles "
     "rotationdegrees rotationeuler rotationquaternion ",
     "rotation", "did you mean 'rotation'? It may be {axis: [0, 1, 0], degrees: 90}"},
    {" transform basis ", "translation", "give `translation`, `rotation` and `scale` on the node"},
    {" width height depth dimensions extents ", "size", NULL},
    {" localscale scaling size ", "scale", NULL},
    {" hidden hide active enabled isvisible ", "visible", NULL},
    {" enabled playing autoplay ", "active", NULL},
    {" parent ", "children", "write it among the `children` of its parent"},
    {" child nodes ", "children", NULL},
    {" path file src url model scene prefab ", "source", NULL},
    {" file src url source image ", "path", NULL},
    {" path file src url image map ", "texture", "write texture: {type: Texture, path: FILE}"},
    {" clip stream audio ", "sound", NULL},
    {" volume volumedb ", "gain", NULL},
    {" autoplay playonawake ", "playing", NULL},
    {" energy lightenergy power strength brightness ", "intensity", NULL},
    {" distance omnirange spotrange radius ", "range", NULL},
    {" angle spotsize ", "spot_angle", NULL},
    {" lighttype mode ", "kind", NULL},
    {" fieldofview yfov ", "fov", NULL},
    {" nearclipplane clipstart znear ", "near", NULL},
    {" farclipplane clipend zfar ", "far", NULL},
    {" colour lightcolor diffuse ", "color", NULL},
    {" color colour albedo albedocolor basecolor basecolorfactor ", "diffuse", NULL},
    {" emission emissioncolor ", "emissive", NULL},
    {" alpha transparency transparent ", "opacity", NULL},
    {" roughness metallic metalness smoothness glossiness ", "shininess",
     "highlights are set by `specular` and `shininess`"},
    {" texture map maintexture albedotexture ", "diffuse", "a texture is a state too: " TEXTURE},
    {" material materials materialoverride color colour ", "states", "write " MATERIAL},
    {" texture map image ", "states", "write " TEXTURE},
    {" mesh shape ", "geometry", "did you mean 'geometry'? A model from a file is " INSTANCE},
    {" mesh model source src file path prefab ", "children", "a model from a file is " INSTANCE},
    {" castshadow castshadows shadow shadowenabled ", "shadows", NULL},
    {" castshadow castshadows ", "casts_shadows", NULL},
    {" receiveshadow receiveshadows ", "receives_shadows", NULL},
    {" shadow shadows ", "children", "write shadows: true on a Light"},
    {" lookat target ", "children", "write controllers: [{type: LookAtController, at: {ref: ID}}]"},
    {" animation animations clip ", "play", NULL},
    {" animation animations animator components script ", "controllers",
     "what changes it goes in `controllers`"},
    {" children nodes ", "root", "nodes go under `root`, as in root: {type: Node, children: []}"},
    {" speed velocity ", "rate", NULL},
    {" speed timescale ", "frequency", NULL},
    {" loop looping loopmode wrapmode pingpong ", "repeat", "write repeat: wrap, or cycle"},
    {" keys keyframes frames ", "times", "keys are two lists, `times` and `values`"},
    {" property attribute datapath ", "field", NULL},
    {" waypoints path curve ", "points", NULL},
};

static const struct {
    const char *words, *cure;
} type_advice[] = {
    {" group empty gameobject object3d node3d spatial transform ", "{type: Node}"},
    {" meshinstance meshinstance3d meshrenderer meshfilter ",
     "{type: Mesh, geometry: {type: Box}}"},
    {" model prefab packedscene gltf ", INSTANCE},
    {" cube boxgeometry boxmesh ", "{type: Box}"},
    {" ball uvsphere icosphere spheregeometry spheremesh ", "{type: Sphere}"},
    {" quad quadmesh planegeometry planemesh ", "{type: Plane}"},
    {" cone conegeometry cylindergeometry cylindermesh ", "{type: Cylinder}"},
    {" torusgeometry torusmesh ", "{type: Torus}"},
    {" buffergeometry arraymesh ", "{type: VertexGeometry}"},
    {" pointlight omnilight omnilight3d lamp ", "{type: Light, kind: point}"},
    {" directionallight directionallight3d sun sunlight ", "{type: Light, kind: directional}"},
    {" spotlight spotlight3d ", "{type: Light, kind: spot}"},
    {" ambientlight hemispherelight ", "{type: Light, kind: ambient}"},
    {" perspectivecamera camera3d ", "{type: Camera}"},
    {" orthographiccamera ", "{type: Camera, projection: orthographic}"},
    {" meshstandardmaterial meshphongmaterial meshlambertmaterial standardmaterial3d "
     "principledbsdf ",
     "{type: Material}"},
    {" meshbasicmaterial ", "{type: Material, lit: false}"},
    {" image imagetexture texture2d ", "{type: Texture, path: FILE}"},
    {" audiosource audiostreamplayer3d positionalaudio speaker ", "{type: SoundSource}"},
    {" animation animationplayer animator tween ", "{type: KeyframeController}, or a Clip"},
};

// What a link to each of these usually leads to.
static const struct {
    const char *type, *example;
} examples[] = {
    {"Texture", "{type: Texture, path: FILE}"},
    {"Sound", "{type: Sound, encoded: BASE64}"},
    {"Geometry", "{type: Box}"},
    {"State", "{type: Material}"},
    {"Controller", "{type: SpinController}"},
    {"Node", "{type: Node}"},
};

static bool is_among(const char *words, const char *name) {
    char word[BOUGH_LONGEST_NAME + 3] = " ";
    size_t length = 1;
    for (; *name && *name != ' ' && length < BOUGH_LONGEST_NAME; name++)
        if (*name != '_')
            word[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name + 32 : *name);
    word[length] = ' ';
    return !*name && strstr(words, word);
}

// Adds to the cause, in place of any guess that it has.
BOUGH_PRINTF(2, 3) static bool advise(BoughError *error, const char *format, ...) {
    if (!error || error->kind != BOUGH_ERROR_INVALID) return false;
    BoughError former = *error;
    char cure[400], *guess = strstr(former.cause, "; did you mean");
    if (!guess) guess = strstr(former.cause, "; load its plugin");
    if (guess) *guess = '\0';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cure, sizeof cure, format, arguments);
    va_end(arguments);
    bough_fail(error, former.kind, "%s; %s", former.cause, cure);
    if (*former.object) bough_error_in_part(error, "%s", former.object);
    return former.line && bough_error_at_line(error, former.line, former.column);
}

bool bough_is_named(const BoughObject *object, const char *type) {
    for (const BoughType *each = object->type; each; each = each->parent)
        if (each->runtime->origin != BOUGH_ORIGIN_PROGRAM && strcmp(each->runtime->name, type) == 0)
            return true;
    return false;
}

// As a Mesh has the `geometry` that a Node lacks.
static const BoughType *derived_with(const BoughType *type, const char *name) {
    const BoughType *each;
    for (size_t i = 0; (each = bough_type_at(i)); i++)
        if (each->parent == type && bough_type_field(each, name, NULL)) return each;
    return NULL;
}

bool bough_advise_on_field(const BoughType *type, const char *name, BoughError *error) {
    if (!error || strstr(error->cause, "did you mean the type")) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(field_advice); i++) {
        const FieldAdvice *each = &field_advice[i];
        if (!is_among(each->words, name) || !bough_type_field(type, each->field, NULL)) continue;
        return each->cure ? advise(error, "%s", each->cure)
                          : advise(error, "did you mean '%s'?", each->field);
    }
    const BoughType *other = derived_with(type, name);
    return other && advise(error, "did you mean the type %s?", bough_type_name(other));
}

bool bough_advise_on_type(const char *name, BoughError *error) {
    for (size_t i = 0; error && i < BOUGH_COUNT_OF(type_advice); i++)
        if (is_among(type_advice[i].words, name))
            return advise(error, "Bough's own is %s", type_advice[i].cure);
    return false;
}

bool bough_advise_on_vector(const BoughYaml *node, const BoughField *field, BoughError *error) {
    size_t count = bough_kind_numbers(field->kind);
    if (node->kind == BOUGH_YAML_LIST && node->count == count) return false;
    if (count == 4 && node->kind == BOUGH_YAML_MAPPING &&
        (bough_yaml_find(node, "axis") || bough_yaml_find(node, "degrees")))
        return false;
    if (field->kind == BOUGH_KIND_QUAT) return advise(error, BOUGH_ROTATION_ADVICE);
    if (field->flags & BOUGH_FIELD_COLOR)
        return advise(error, "a colour is red, green and blue from 0 to 1, as in [1, 0.5, 0]");
    return count < 4 && advise(error, count == 2 ? "write [X, Y]" : "write [X, Y, Z]");
}

bool bough_advise_on_link(const BoughYaml *node, const BoughField *field, BoughError *error) {
    if (!field || bough_kind_is_weak(field->kind))
        return field && advise(error, "give what it leads to an `id`, and write {ref: ID}");
    const char *wanted = bough_type_name(field->target);
    bool is_path = node->kind == BOUGH_YAML_SCALAR && strchr(node->text, '.');
    if (is_path && (strcmp(wanted, "Node") == 0 || strcmp(wanted, "Geometry") == 0))
        return advise(error, "a model from a file is a node of its own, " INSTANCE);
    for (size_t i = 0; i < BOUGH_COUNT_OF(examples); i++)
        if (strcmp(wanted, examples[i].type) == 0)
            return advise(error, "write %s, or {ref: ID}", examples[i].example);
    return advise(error, "write {type: %s}, or {ref: ID}", wanted);
}

bool bough_advise_on_target(const BoughObject *owner, const BoughField *field,
                            const BoughObject *target, BoughError *error) {
    if (!target || bough_is(target, field->target)) return false;
    if (bough_is_named(target, "Geometry") && strcmp(field->name, "children") == 0)
        return advise(error, "write {type: Mesh, geometry: {type: %s}}",
                      bough_type_name(target->type));
    if (bough_is_named(target, "Texture") && strcmp(field->name, "states") == 0)
        return advise(error, "write " TEXTURE);
    const BoughField *best = NULL;
    for (size_t i = 0; i < bough_type_field_count(owner->type); i++) {
        const BoughField *each = bough_type_field_at(owner->type, i);
        if (bough_kind_is_link(each->kind) && !bough_kind_is_weak(each->kind) &&
            each->target->parent && bough_is(target, each->target))
            best = each;
    }
    return best && advise(error, "it goes in `%s`", best->name);
}

// What the controller drives, and the name in its `field` up to any dot.
static const BoughType *find_driven(const BoughObject *controller, const BoughObject *owner,
                                    char stem[BOUGH_LONGEST_NAME], bool *is_part) {
    if (!bough_is_named(controller, "KeyframeController") &&
        !bough_is_named(controller, "WaveController"))
        return NULL;
    const BoughObject *target = bough_get_link(controller, "target");
    const char *name = bough_get_text(controller, "field");
    if (!target) target = owner;
    if (!target || !name || !*name) return NULL;
    snprintf(stem, BOUGH_LONGEST_NAME, "%.*s", (int)strcspn(name, "."), name);
    *is_part = strchr(name, '.') != NULL;
    return target->type;
}

const BoughField *bough_driven_field(const BoughObject *controller, const BoughObject *owner,
                                     bool *is_part) {
    char stem[BOUGH_LONGEST_NAME];
    const BoughType *type = find_driven(controller, owner, stem, is_part);
    return type ? bough_type_field(type, stem, NULL) : NULL;
}

bool bough_advise_on_object(const BoughObject *object, const BoughObject *owner,
                            BoughError *error) {
    if (bough_is_named(object, "LookAtController") && bough_get_link(object, "target"))
        return advise(error, "what it looks at is `at`");
    char stem[BOUGH_LONGEST_NAME];
    bool is_part;
    const BoughType *type = find_driven(object, owner, stem, &is_part);
    const BoughField *field = type ? bough_type_field(type, stem, NULL) : NULL;
    if (type && !field) return bough_advise_on_field(type, stem, error);
    bool has_angles = field && field->kind == BOUGH_KIND_QUAT && !is_part &&
                      bough_is_named(object, "KeyframeController") &&
                      bough_array_width(bough_get_array(object, "values")) != 4;
    return has_angles && advise(error, BOUGH_ROTATION_ADVICE);
}
