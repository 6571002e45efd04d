// Says whose a type is, gives types and fields their prefixes, and finds a field by any of its
// names. A field's `name` is unique in its type and is what files call it, so most code needs to
// know nothing of prefixes.
#include "memory.h"
#include "text.h"
#include "text/string_internal.h"
#include "type_internal.h"

// The types of release 1.0.0. These lists never grow.
static const char core_names[] =
    " AlphaTestState BillboardNode BlendState Box BspNode Camera Clip ClipEvent ClodMesh"
    " Collapses Controllable Controller CullState Cylinder DepthState DitherState"
    " EulerController FlipController FogState Geometry IkController IkGoal IkJoint"
    " KeyframeController Layer Light LodNode LookAtController Material Mesh MirrorNode Mixer"
    " Modifier Node Object OffsetState OrderState Page PagedNode ParticleController Particles"
    " PathController Plane Portal Program RenderTexture RollController Room RoomGroup Scene"
    " ShadeState ShadowNode Shape Skin SkyBox SpecularState Sphere SpinController State"
    " StencilState SwitchNode Texture TextureState Torus Uniform UserData VertexColorState"
    " VertexGeometry WaveController WireframeState ";
static const char framework_names[] = " Component DelayedCommand Entity Sound SoundSource ";

static bool is_listed(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; (at = strstr(at + 1, name));)
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

const char *bough_bare_name(const char *name) {
    const char *bare = bough_after_prefix(name, BOUGH_LIBRARY_PREFIX);
    if (!bare) bare = bough_after_prefix(name, BOUGH_PROGRAM_PREFIX);
    return bare ? bare : name;
}

const char *bough_record_name(const BoughType *type) {
    const char *rest = bough_after_prefix(type->name, "Bough");
    return rest && *rest >= 'A' && *rest <= 'Z' ? rest : type->name;
}

BoughOrigin bough_record_origin(const BoughType *type) {
    const char *name = bough_record_name(type);
    if (name == type->name) return BOUGH_ORIGIN_PROGRAM;
    if (type->flags & BOUGH_TYPE_ADDED) return BOUGH_ORIGIN_ADDED;
    if (is_listed(core_names, name)) return BOUGH_ORIGIN_CORE;
    return is_listed(framework_names, name) ? BOUGH_ORIGIN_FRAMEWORK : BOUGH_ORIGIN_PROGRAM;
}

const char *bough_type_name(const BoughType *type) {
    if (!type) return "null";
    return type->runtime ? type->runtime->name : bough_record_name(type);
}

const char *bough_type_file_name(const BoughType *type) {
    if (!type->runtime) return bough_record_name(type);
    const BoughTypeRuntime *runtime = type->runtime->exactly->runtime;
    return runtime->origin == BOUGH_ORIGIN_ADDED ? runtime->full_name : runtime->name;
}

size_t bough_type_names_size(const BoughType *type) {
    return sizeof BOUGH_LIBRARY_PREFIX + strlen(type->name);
}

void bough_type_set_names(const BoughType *type, BoughTypeRuntime *runtime, char *room) {
    runtime->origin = bough_record_origin(type);
    runtime->name = bough_record_name(type);
    runtime->full_name = room;
    bool own = runtime->origin == BOUGH_ORIGIN_PROGRAM;
    bough_put_text(bough_put_text(room, own ? BOUGH_PROGRAM_PREFIX : BOUGH_LIBRARY_PREFIX),
                   runtime->name);
}

static bool is_called(const char *name, const char *bare) {
    return name && strcmp(bough_bare_name(name), bare) == 0;
}

// Among the fields that the program declares, or else among Bough's; by present name first.
static const BoughField *field_of_owner(const BoughType *type, const char *bare, bool programs) {
    const BoughField *renamed = NULL;
    for (; type; type = type->parent) {
        if ((type->runtime->origin == BOUGH_ORIGIN_PROGRAM) != programs) continue;
        for (size_t i = 0; i < type->field_count; i++) {
            if (is_called(type->fields[i].name, bare)) return &type->fields[i];
            if (is_called(type->fields[i].formerly, bare)) renamed = &type->fields[i];
        }
    }
    return renamed;
}

static bool needs_prefix(const BoughType *type, const BoughField *field) {
    const BoughField *inherited =
        field->name ? field_of_owner(type->parent, field->name, false) : NULL;
    return inherited && strcmp(inherited->name, field->name) == 0;
}

bool bough_type_prefix_fields(BoughType *type) {
    if (bough_record_origin(type) != BOUGH_ORIGIN_PROGRAM) return true;
    size_t count = type->field_count, text_size = 0;
    for (size_t i = 0; i < count; i++)
        if (needs_prefix(type, &type->fields[i]))
            text_size += sizeof BOUGH_PROGRAM_PREFIX + strlen(type->fields[i].name);
    if (!text_size) return true;
    BoughField *fields = bough_allocate(1, count * sizeof *fields + text_size);
    if (!fields) return false;
    char *text = (char *)(fields + count);
    for (size_t i = 0; i < count; i++) {
        fields[i] = type->fields[i];
        if (!needs_prefix(type, &fields[i])) continue;
        fields[i].name = text;
        text = bough_put_text(bough_put_text(text, BOUGH_PROGRAM_PREFIX), type->fields[i].name) + 1;
    }
    type->fields = fields;
    return true;
}

const BoughField *bough_program_field(const BoughType *type, const char *name) {
    return field_of_owner(type, name, true);
}

static inline const BoughField *field_called(const BoughType *type, const char *name) {
    BoughFieldSet fields = type->runtime->fields;
    for (size_t i = 0; i < fields.count; i++)
        if (fields.items[i]->name[0] == name[0] && strcmp(fields.items[i]->name, name) == 0)
            return fields.items[i];
    return NULL;
}

// By a former name, or with a prefix that the field does not need.
static const BoughField *field_also_called(const BoughType *type, const char *name) {
    BoughFieldSet fields = type->runtime->aliased;
    for (size_t i = 0; i < fields.count; i++)
        if (fields.items[i]->formerly && strcmp(fields.items[i]->formerly, name) == 0)
            return fields.items[i];
    const char *colon = strchr(name, ':');
    if (!colon || bough_bare_name(name) == name) return NULL;
    return field_of_owner(type, colon + 1, bough_after_prefix(name, BOUGH_PROGRAM_PREFIX) != NULL);
}

// By a bare name that no field has without a prefix.
static const BoughField *prefixed_field(const BoughType *type, const char *bare) {
    BoughFieldSet fields = type->runtime->aliased;
    for (size_t i = 0; i < fields.count; i++)
        if (is_called(fields.items[i]->name, bare) || is_called(fields.items[i]->formerly, bare))
            return fields.items[i];
    return NULL;
}

const BoughField *bough_field_for_file_name(const BoughType *type, const char *name) {
    const BoughField *field = field_called(type, name);
    return field ? field : field_also_called(type, name);
}

static inline const BoughField *find_field(const BoughType *type, const char *name) {
    const BoughField *field = field_called(type, name);
    if (!field) field = field_also_called(type, name);
    return field ? field : prefixed_field(type, name);
}

static void refuse_field(const BoughType *type, const char *name, BoughError *error) {
    const BoughTypeRuntime *runtime = type->runtime;
    // Without an error the call is mostly a probe, which should not pay for advice.
    const BoughType *namesake = error ? bough_program_type(runtime->name) : NULL;
    BoughSuggestion suggestion = {.word = name};
    for (size_t i = 0; error && i < runtime->fields.count; i++)
        bough_suggest(&suggestion, bough_type_field_name(type, runtime->fields.items[i]));
    if (namesake && bough_program_field(namesake, name))
        bough_fail(error, BOUGH_ERROR_INVALID, "%s has no field '%s'; did you mean the type '%s'?",
                   runtime->name, name, bough_type_name(namesake));
    else if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID, "%s has no field '%s'; did you mean '%s'?",
                   runtime->name, name, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "%s has no field '%s'", runtime->name, name);
}

const BoughField *bough_type_field(const BoughType *type, const char *name, BoughError *error) {
    if (!type->runtime && !bough_type_prepare(type, error)) return NULL;
    const BoughField *field = find_field(type, name);
    if (!field) refuse_field(type, name, error);
    return field;
}

const char *bough_type_field_name(const BoughType *type, const BoughField *field) {
    const char *bare = bough_bare_name(field->name);
    if (bare == field->name || !bough_type_prepare(type, NULL)) return field->name;
    return find_field(type, bare) == field ? bare : field->name;
}
