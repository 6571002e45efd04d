// The tree of models, and the nodes that stand for each.
#include "mesh_internal.h"

#include "../../../scene/light.h"
#include "../../../scene/lod_node.h"

// Old files carry the modeller's own viewports.
static bool is_viewport(const FbxObject *object) {
    return !object->sources &&
           (fbx_is(object, "Model", "CameraSwitcher") ||
            (fbx_is(object, "Model", "Camera") && strncmp(object->name, "Producer ", 9) == 0));
}

static bool can_show(const FbxObject *attribute) {
    return fbx_is_among(attribute->kind, FBX_LIST("Mesh", "Camera", "Light", "LodGroup"));
}

static void find_attribute(FbxImport *import, FbxModel *model) {
    FBX_EACH_SOURCE(link, model->object) {
        FbxObject *source = link->source;
        if (!fbx_is(source, "Geometry", NULL) && !fbx_is(source, "NodeAttribute", NULL)) continue;
        if (!model->attribute || !can_show(model->attribute))
            model->attribute = source;
        else if (can_show(source) && source != model->attribute)
            fbx_lose(import, model->object->name,
                     "a model's meshes, cameras and lights after the first are left out");
    }
    if (!model->attribute) model->attribute = model->object;
}

// Pre-rotation, post-rotation and the order count only where "RotationActive" is on.
static void read_model(FbxImport *import, FbxModel *model) {
    const FbxObject *object = model->object;
    model->has_rotation_space = fbx_rest(object, "RotationActive", 1) != 0 &&
                                fbx_rest(object, "RotationSpaceForLimitOnly", 0) == 0;
    if (model->has_rotation_space)
        model->order = (unsigned)fbx_choice(object, "RotationOrder", FBX_ORDER_COUNT, 0);
    find_attribute(import, model);
    import->light_count += fbx_same(model->attribute->kind, "Light");
    FBX_EACH_HOLDER(link, object) {
        const FbxObject *holder = link->holder;
        if (*link->property) continue;
        if (fbx_is(holder, "CollectionExclusive", "DisplayLayer") &&
            fbx_rest(holder, "Show", 1) == 0)
            fbx_lose(import, object->name, "models on a hidden display layer are shown");
        if (holder->model && model->parent && holder->model != model->parent)
            fbx_lose(import, object->name,
                     "a model with several parents shows under the first only");
        if (!model->parent) model->parent = holder->model;
    }
}

// Children are in the order of their connections.
static void list_children(FbxImport *import, FbxModel *parent) {
    FbxModel **end = &parent->first_child;
    FBX_EACH_SOURCE(link, parent->object) {
        FbxModel *child = link->source->model;
        if (!child || child->parent != parent || child->listed) continue;
        child->listed = true;
        import->models[import->model_count++] = *end = child;
        end = &child->next_sibling;
    }
}

void fbx_read_models(FbxImport *import) {
    FbxDocument *document = import->document;
    FbxObject *objects = import->objects, *end = objects + import->object_count;
    for (FbxObject *each = objects; each < end; each++) {
        if (!fbx_is(each, "Model", NULL) || is_viewport(each)) continue;
        each->model = fbx_allocate(document, 1, sizeof(FbxModel));
        if (each->model) each->model->object = each;
    }
    import->models = fbx_allocate(document, import->object_count, sizeof(FbxModel *));
    for (FbxObject *each = objects; each < end && !document->failed; each++) {
        if (!each->model) continue;
        read_model(import, each->model);
        each->model->listed = !each->model->parent;
        if (each->model->listed) import->models[import->model_count++] = each->model;
    }
    for (size_t i = 0; i < import->model_count; i++) list_children(import, import->models[i]);
    for (FbxObject *each = objects; each < end; each++)
        if (each->model && !each->model->listed)
            fbx_fail(document, each->record, "its chain of parents goes round in a circle");
}

static const FbxMesh *mesh_of(FbxImport *import, const FbxModel *model) {
    return fbx_same(model->attribute->kind, "Mesh") ? fbx_mesh_of(import, model->attribute) : NULL;
}

static void make_node(FbxImport *import, FbxModel *model) {
    const FbxMesh *mesh = mesh_of(import, model);
    const BoughType *type = BOUGH_TYPE(BoughNode);
    if (mesh && mesh->part_count == 1 && !fbx_has_geometric_transform(model))
        type = BOUGH_TYPE(BoughMesh);
    if (fbx_same(model->attribute->kind, "Camera")) type = BOUGH_TYPE(BoughCamera);
    if (fbx_same(model->attribute->kind, "Light")) type = BOUGH_TYPE(BoughLight);
    if (fbx_same(model->attribute->kind, "LodGroup")) type = BOUGH_TYPE(BoughLodNode);
    model->node = fbx_new(import, type, model->object->name);
    fbx_plan_transform(import, model);
}

// Polygons name their materials and textures by the order of the model's connections.
static FbxObject *nth_source(FbxImport *import, const FbxObject *holder, const char *const *types,
                             int32_t index) {
    FBX_EACH_SOURCE(link, holder) {
        if (index < 0 || !fbx_work(import->document, 1)) break;
        if (!*link->property && fbx_is_among(link->source->type, types) && !index--)
            return link->source;
    }
    return NULL;
}

static void dress_part(FbxImport *import, const FbxModel *model, const FbxMesh *mesh,
                       const FbxPart *part, BoughNode *node) {
    FbxMaps maps = {0};
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++)
        maps.textures[i] = fbx_plain_texture(
            import, nth_source(import, model->object, FBX_LIST("Texture", "LayeredTexture"),
                               part->textures[i]));
    FbxObject *material = nth_source(import, model->object, FBX_LIST("Material"), part->material);
    if (!material) material = fbx_source(import, model->object, "Material", NULL);
    fbx_dress(import, node, mesh, material, maps);
}

static void add_parts(FbxImport *import, const FbxModel *model, const FbxMesh *mesh) {
    void *skin = mesh->part_count ? fbx_make_skin(import, model, mesh) : NULL;
    for (size_t i = 0; i < mesh->part_count && !import->document->failed; i++) {
        const FbxPart *part = &mesh->parts[i];
        BoughNode *node = model->node;
        if (!bough_is(node, BOUGH_TYPE(BoughMesh))) {
            node = fbx_new(import, BOUGH_TYPE(BoughMesh), NULL);
            fbx_append(import, model->node, "children", node);
            if (fbx_has_geometric_transform(model))
                fbx_bind_geometric_transform(import, model, node);
        }
        fbx_set_link(import, node, "geometry", part->geometry);
        if (skin) fbx_set_link(import, node, "skin", skin);
        if (part->morphs) fbx_bind_morph_weights(import, mesh, node);
        dress_part(import, model, mesh, part, node);
    }
}

static void visibility(FbxMoment *moment, const void *subject, double *out) {
    const FbxModel *model = subject;
    *out = fbx_scalar(moment, model->object, "Visibility", 1) > 1e-3;
}

static bool is_ever_hidden(FbxImport *import, const FbxModel *model) {
    return fbx_rest(model->object, "Visibility", 1) == 0 ||
           fbx_is_animated(import, model->object, "Visibility");
}

static void fill_node(FbxImport *import, FbxModel *model) {
    const FbxModel *parent = model->parent;
    const char *name = model->object->name;
    if (parent && fbx_rest(model->object, "Visibility Inheritance", 1) == 0 &&
        is_ever_hidden(import, parent))
        fbx_lose(import, name,
                 "a model that does not inherit visibility is hidden with its parent");
    fbx_bind_transform(import, model);
    fbx_bind(import, (FbxBinding){model->node, "visible", 1, visibility, model, FBX_SWITCH});
    fbx_add_user_data(import, model->node, model->object);
    const FbxMesh *mesh = mesh_of(import, model);
    if (mesh) add_parts(import, model, mesh);
    if (import->document->failed) return;
    if (bough_is(model->node, BOUGH_TYPE(BoughCamera))) fbx_fill_camera(import, model);
    if (bough_is(model->node, BOUGH_TYPE(BoughLight))) fbx_fill_light(import, model);
    if (bough_is(model->node, BOUGH_TYPE(BoughLodNode))) fbx_fill_levels(import, model);
    fbx_aim(import, model);
}

static void attach(FbxImport *import, BoughNode *parent, const FbxModel *model) {
    if (model->unscaler) fbx_append(import, model->unscaler, "children", model->node);
    fbx_append(import, parent, "children", model->unscaler ? model->unscaler : model->node);
}

// From the leaves up, so that no link has a long way to look for a circle.
void fbx_make_nodes(FbxImport *import) {
    FbxModel *const *models = import->models;
    size_t count = import->model_count;
    for (size_t i = 0; i < count && !import->document->failed; i++) make_node(import, models[i]);
    for (size_t i = 0; i < count && !import->document->failed; i++) fill_node(import, models[i]);
    for (size_t i = count; i--;)
        for (const FbxModel *child = models[i]->first_child; child; child = child->next_sibling)
            attach(import, models[i]->node, child);
    for (size_t i = 0; i < count && !models[i]->parent; i++)
        attach(import, import->scene->root, models[i]);
}
