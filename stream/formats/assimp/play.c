// Playing a script, which is checked as any file would be.
#include "../../../scene/states/shared_image_internal.h"
#include "script_internal.h"

#include "../../../object/access.h"
#include "../../../object/array_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../scene/scene.h"
#include "../../../scene/texture.h"
#include "../images/find_internal.h"

#include <string.h>

typedef struct Player {
    BoughReadContext *context;
    BOUGH_VECTOR(void *) objects;
} Player;

static bool fail_garbled(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_INVALID, "Assimp's result is garbled");
}

static bool find_image(BoughReadContext *context, void *object, const char *given) {
    BoughTexture *texture = bough_cast(BoughTexture, object);
    if (!texture) return fail_garbled(context->error);
    // What Assimp leaves of a relative file: URL.
    size_t dots = *given == '/' || *given == '\\' ? strspn(given + 1, ".") : 0;
    if (dots && (given[1 + dots] == '/' || given[1 + dots] == '\\')) given++;
    return bough_find_image(context, texture, given, (const char *const[]){NULL});
}

static bool make(Player *player, const char *type) {
    BoughError *error = player->context->error;
    if (!bough_read_charge_objects(player->context, 1)) return false;
    void *object = bough_object_new_named(type, error);
    if (!object || BOUGH_PUSH(player->objects, object)) return object;
    bough_release(object);
    return bough_fail_memory(error);
}

static bool set_array(void *object, const BoughScriptStep *step, BoughError *error) {
    const BoughField *field = bough_type_field(bough_type_of(object), step->field, error);
    if (!field) return false;
    size_t rows = step->number ? step->size / bough_element_size(field->element) / step->number : 0;
    return bough_set_array(object, step->field, step + 1, rows, step->number, error);
}

static bool set_link(const Player *player, void *object, const BoughScriptStep *step) {
    BoughError *error = player->context->error;
    const BoughField *field = bough_type_field(bough_type_of(object), step->field, error);
    if (!field || step->number >= player->objects.count) return fail_garbled(error);
    void *target = player->objects.items[step->number];
    return field->kind == BOUGH_KIND_LIST || field->kind == BOUGH_KIND_WEAK_LIST
               ? bough_list_append(object, step->field, target, error)
               : bough_set_link(object, step->field, target, error);
}

static BoughTexture *texture_at(const Player *player, size_t number) {
    return number < player->objects.count ? bough_cast(BoughTexture, player->objects.items[number])
                                          : NULL;
}

static bool apply_mask(const Player *player, const BoughScriptStep *step) {
    const BoughScriptMask *how = (const void *)(step + 1);
    BoughTexture *result = texture_at(player, step->object);
    if (!result || step->size != sizeof *how) return fail_garbled(player->context->error);
    return bough_assimp_apply_mask(player->context, result, texture_at(player, how->base),
                                   texture_at(player, how->mask), (char)how->channel);
}

static bool change(Player *player, void *object, const BoughScriptStep *step) {
    BoughError *error = player->context->error;
    const void *data = step + 1;
    switch (step->kind) {
    case BOUGH_STEP_TEXT: return bough_set_text(object, step->field, data, error);
    case BOUGH_STEP_FLOATS:
        return bough_set_floats(object, step->field, data, step->size / sizeof(float), error);
    case BOUGH_STEP_ARRAY:
        return set_array(object, step, error) &&
               (!bough_is(object, BOUGH_TYPE(BoughTexture)) || bough_texture_share_bytes(object) ||
                bough_fail_memory(error));
    case BOUGH_STEP_LINK: return set_link(player, object, step);
    case BOUGH_STEP_IMAGE: return find_image(player->context, object, data);
    case BOUGH_STEP_MASK: return apply_mask(player, step);
    case BOUGH_STEP_LOCAL:
        if (step->size != sizeof(BoughAffine) || !bough_is(object, BOUGH_TYPE(BoughNode))) break;
        return bough_node_set_local(object, data) || bough_fail_memory(error);
    default: break;
    }
    return fail_garbled(error);
}

static bool play_step(Player *player, const BoughScriptStep *step) {
    BoughError *error = player->context->error;
    const char *text = (const char *)(step + 1);
    if (step->field[sizeof step->field - 1] || text[step->size]) return fail_garbled(error);
    if (step->kind == BOUGH_STEP_NEW) return make(player, step->field);
    if (step->kind == BOUGH_STEP_FAIL) {
        bool known = step->number > BOUGH_ERROR_NONE && step->number < BOUGH_ERROR_CANCELLED;
        return bough_fail(error, known ? (BoughErrorKind)step->number : BOUGH_ERROR_INVALID, "%s",
                          text);
    }
    if (step->kind == BOUGH_STEP_WARN) {
        bough_read_warn(player->context, "%s", text);
        return true;
    }
    return step->object < player->objects.count
               ? change(player, player->objects.items[step->object], step)
               : fail_garbled(error);
}

void *bough_script_play(const BoughScript *script, BoughReadContext *context) {
    Player player = {.context = context};
    const BoughScriptStep *step = (const BoughScriptStep *)script->bytes.items;
    bool ok = bough_read_charge_bytes(context, script->bytes.count);
    for (; ok && step->kind != BOUGH_STEP_DONE;
         step = (const BoughScriptStep *)((const uint64_t *)(step + 1) + step->size / 8 + 1))
        if (!(ok = play_step(&player, step))) break;
    void *scene = ok && player.objects.count
                      ? bough_retain(bough_cast(BoughScene, *player.objects.items))
                      : NULL;
    if (ok && !scene) fail_garbled(context->error);
    for (size_t i = player.objects.count; i--;) bough_release(player.objects.items[i]);
    bough_free(player.objects.items);
    return scene;
}
