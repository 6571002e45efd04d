#include "../../object/containers/map_internal.h"
#include "../../object/platform/path_internal.h"
#include "game_files.h"
#include "json.h"
#include "visibility.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORT_TREE = 200,
    DEEPEST_INDENT = 32
};

static bool whole_tree;
static const Option options[] = {
    {"--all", NULL, OPTION_FLAG, &whole_tree, "Show the whole tree, past 200 nodes"}, {0}};

typedef struct Counts {
    size_t nodes, meshes, cameras, lights, vertices, triangles, controllers, textures;
} Counts;

typedef struct Summary {
    Counts counts;
    BoughBound bound;
    BoughObject **owned; // everything in the scene
    size_t owned_count;
} Summary;

static size_t triangles_in(const BoughGeometryData *data) {
    if (data->primitive != BOUGH_PRIMITIVE_TRIANGLES) return 0;
    return (data->index_count ? data->index_count : data->vertex_count) / 3;
}

static const BoughGeometryData *geometry_of(const void *object) {
    const BoughMesh *mesh = bough_cast(BoughMesh, object);
    return mesh && bough_mesh_geometry(mesh) ? bough_geometry_data(bough_mesh_geometry(mesh))
                                             : NULL;
}

// A source's own nodes and their controllers are not in the scene, though its instances own them.
static bool drop_sources_nodes(Summary *summary) {
    BoughMap unseen = {0};
    bool ok = true;
    const BoughType *source = bough_type_find("bough:Source");
    for (size_t i = 0; ok && i < summary->owned_count; i++) {
        if (!bough_is(summary->owned[i], source)) continue;
        BoughWalk walk = {.top =
                              bough_get_link(bough_get_link(summary->owned[i], "scene"), "root")};
        for (BoughNode *node; ok && (node = bough_walk_next(&walk));)
            ok = bough_map_entry(&unseen, node);
        bough_walk_end(&walk);
    }
    size_t kept = 0;
    for (size_t i = 0; ok && i < summary->owned_count; i++) {
        BoughObject *object = summary->owned[i];
        const void *node = bough_is(object, BOUGH_TYPE(BoughController))
                               ? bough_controller_target(object)
                               : object;
        if (!node || !bough_map_find(&unseen, node)) summary->owned[kept++] = object;
    }
    summary->owned_count = kept;
    bough_free(unseen.entries);
    return ok;
}

static Counts count(BoughObject **objects, size_t object_count) {
    Counts counts = {0};
    for (size_t i = 0; i < object_count; i++) {
        const BoughObject *object = objects[i];
        const BoughGeometryData *data = geometry_of(object);
        counts.nodes += bough_is(object, BOUGH_TYPE(BoughNode));
        counts.meshes += bough_is(object, BOUGH_TYPE(BoughMesh));
        counts.cameras += bough_is(object, BOUGH_TYPE(BoughCamera));
        counts.lights += bough_is(object, BOUGH_TYPE(BoughLight));
        counts.textures += bough_is(object, BOUGH_TYPE(BoughTexture));
        counts.controllers += bough_is(object, BOUGH_TYPE(BoughController)) &&
                              !bough_is(object, BOUGH_TYPE(BoughClip));
        counts.vertices += data ? data->vertex_count : 0;
        counts.triangles += data ? triangles_in(data) : 0;
    }
    return counts;
}

// The path of a texture that has no image, or NULL.
static const char *missing_path(const BoughObject *object) {
    const BoughTexture *texture = bough_cast(BoughTexture, object);
    return texture && !texture->encoded && !texture->pixels ? texture->path : NULL;
}

// Where its image came from, or else its name.
static const char *texture_label(const BoughTexture *texture) {
    return texture->path && *texture->path ? texture->path : bough_name(texture);
}

static const char *texture_origin(const BoughTexture *texture) {
    return missing_path(&texture->base)                        ? "missing"
           : texture->path && *texture->path                   ? "file"
           : texture->encoded || texture->pixels               ? "embedded"
           : bough_is(texture, BOUGH_TYPE(BoughRenderTexture)) ? "rendered"
                                                               : "empty";
}

static void print_textures(const Summary *summary) {
    for (size_t i = 0; i < summary->owned_count; i++) {
        const BoughTexture *texture = bough_cast(BoughTexture, summary->owned[i]);
        if (!texture) continue;
        const char *label = texture_label(texture), *origin = texture_origin(texture);
        if (as_json)
            print_row(json_pack("{s:o, s:s}", "path", text_value(label), "origin", origin),
                      FLOAT_DIGITS);
        else if (strcmp(origin, "file") == 0)
            printf("texture: %s\n", shown(label));
        else
            printf("%s texture: %s\n", origin, *label ? shown(label) : "(no name)");
    }
}

static void print_node(const BoughNode *node, size_t depth) {
    printf("%*s", 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT) printf("(%zu) ", depth);
    fputs(described(node), stdout);
    if (bough_is(node, BOUGH_TYPE(BoughInstance)) && *bough_get_text(node, "source"))
        printf(" of %s", shown(bough_path_name(bough_get_text(node, "source"))));
    const BoughGeometryData *data = geometry_of(node);
    if (data) printf(", %zu vertices", data->vertex_count);
    if (data && triangles_in(data)) printf(", %zu triangles", triangles_in(data));
    if (data && data->morph_count) printf(", %zu morph targets", data->morph_count);
    if (data && bough_get_link(node, "skin"))
        printf(", %zu bones", bough_list_count(bough_get_link(node, "skin"), "bones"));
    if (!bough_node_visible(node)) fputs(", hidden", stdout);
    static const char *const lists[] = {"states", "controllers"};
    for (size_t list = 0; list < BOUGH_COUNT_OF(lists); list++)
        for (size_t i = 0, total = bough_list_count(node, lists[list]); i < total; i++)
            printf("%s%s%s", i ? ", " : "  [",
                   bough_type_name(bough_type_of(bough_list_at(node, lists[list], i))),
                   i + 1 == total ? "]" : "");
    putchar('\n');
}

static void print_text(BoughScene *scene, const Summary *summary) {
    const Counts *counts = &summary->counts;
    BoughWalk walk = {.top = scene->root};
    size_t shown_nodes = 0;
    for (BoughNode *node;
         (whole_tree || shown_nodes < SHORT_TREE) && (node = bough_walk_next(&walk)); shown_nodes++)
        print_node(node, walk.depth);
    bough_walk_end(&walk);
    if (shown_nodes < counts->nodes)
        printf("and %zu more; --all shows them\n", counts->nodes - shown_nodes);

    printf("\nnodes %zu, meshes %zu, cameras %zu, lights %zu\n", counts->nodes, counts->meshes,
           counts->cameras, counts->lights);
    printf("vertices %zu, triangles %zu, textures %zu, controllers %zu\n", counts->vertices,
           counts->triangles, counts->textures, counts->controllers);
    BoughBound bound = summary->bound;
    printf("up %s", bough_get_text(scene, "up"));
    if (scene->unit != 1) printf(", unit %.4g m", scene->unit);
    if (bound.radius >= 0)
        printf(", radius %.4g round %.4g, %.4g, %.4g", bound.radius, bound.center.x, bound.center.y,
               bound.center.z);
    putchar('\n');
    for (size_t i = 0; i < bough_list_count(scene, "clips"); i++) {
        const void *clip = bough_list_at(scene, "clips", i);
        double start, end;
        bough_controller_span(clip, &start, &end);
        printf("clip %zu '%s': %.4g to %.4g s, %zu tracks, %zu events\n", i,
               shown(bough_name(clip)), start, end, bough_list_count(clip, "tracks"),
               bough_list_count(clip, "events"));
    }
    print_textures(summary);
    print_losses(scene);
    print_not_drawn(scene, whole_tree);
}

static void print_json(BoughScene *scene, const Summary *summary) {
    const Counts *counts = &summary->counts;
    printf("{\"up\": \"%s\", \"counts\": {\"nodes\": %zu, \"meshes\": %zu, \"cameras\": %zu, "
           "\"lights\": %zu, "
           "\"vertices\": %zu, \"triangles\": %zu, \"textures\": %zu, \"controllers\": %zu}",
           bough_get_text(scene, "up"), counts->nodes, counts->meshes, counts->cameras,
           counts->lights, counts->vertices, counts->triangles, counts->textures,
           counts->controllers);
    begin_rows(", \"nodes\": [");
    BoughWalk walk = {.top = scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));)
        print_row(json_pack("{s:o, s:s, s:I, s:b}", "name", text_value(bough_name(node)), "type",
                            bough_type_name(bough_type_of(node)), "depth", (json_int_t)walk.depth,
                            "visible", bough_node_visible(node)),
                  FLOAT_DIGITS);
    begin_rows("], \"clips\": [");
    for (size_t i = 0; i < bough_list_count(scene, "clips"); i++) {
        const void *clip = bough_list_at(scene, "clips", i);
        double start, end;
        bough_controller_span(clip, &start, &end);
        print_row(json_pack("{s:o, s:o, s:o, s:I, s:I}", "name", text_value(bough_name(clip)),
                            "start", number_value(start), "end", number_value(end), "tracks",
                            (json_int_t)bough_list_count(clip, "tracks"), "events",
                            (json_int_t)bough_list_count(clip, "events")),
                  FLOAT_DIGITS);
    }
    begin_rows("], \"textures\": [");
    print_textures(summary);
    begin_rows("], \"missing_textures\": [");
    for (size_t i = 0; i < summary->owned_count; i++)
        if (missing_path(summary->owned[i]))
            print_row(text_value(missing_path(summary->owned[i])), FLOAT_DIGITS);
    putchar(']');
    print_losses(scene);
    print_not_drawn(scene, true);
    puts("}");
}

static int describe(const char *path) {
    if (bough_is_archive(path)) return list_archive(path);
    bough_allow_scripts(false);
    BoughError error;
    BoughScene *scene = load_scene(path, &error);
    Summary summary = {0};
    bool ok = scene && (bough_update_bounds(scene->root) || bough_fail_memory(&error)) &&
              (summary.owned = bough_list_owned(scene, &summary.owned_count, &error)) &&
              (drop_sources_nodes(&summary) || bough_fail_memory(&error));
    if (ok) {
        summary.counts = count(summary.owned, summary.owned_count);
        summary.bound = bough_node_bound(scene->root);
        (as_json ? print_json : print_text)(scene, &summary);
    }
    bough_free(summary.owned);
    bough_release(scene);
    return ok ? EXIT_OK : report_error(&error);
}

static int describe_each(const FoundFiles *files) {
    size_t bad = 0;
    if (as_json) fputs("{\"files\": [", stdout);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        if (as_json) {
            printf("%s\n{\"file\": ", i ? "," : "");
            print_value(text_value(path), FLOAT_DIGITS);
            fputs(", \"info\": ", stdout);
        } else {
            printf("%s%s:\n", i ? "\n" : "", shown(path));
        }
        bool ok = describe(path) == EXIT_OK;
        bad += !ok;
        if (as_json) fputs(ok ? "}" : "null}", stdout);
    }
    if (as_json)
        printf("], \"ok\": %zu, \"bad\": %zu}\n", files->count - bad, bad);
    else
        printf("\n%zu files: %zu ok, %zu bad\n", files->count, files->count - bad, bad);
    return bad ? EXIT_BAD_FILE : EXIT_OK;
}

static int run(char **paths, size_t path_count) {
    if (path_count == 1 && !is_folder(paths[0])) return describe(paths[0]);
    FoundFiles files = {0};
    int status = find_inputs(paths, path_count, is_chosen_file, &files);
    if (status == EXIT_OK) status = describe_each(&files);
    free_found_files(&files);
    return status;
}

COMMAND(.name = "info", .arguments = "FILE|DIR...",
        .summary = "Show a scene's tree, counts, clips and textures",
        .details = "Also what is not drawn and why, and what a NIF or glTF file held that is "
                   "dropped. For a "
                   "game's archive, its files.",
        .least_arguments = 1, .most_arguments = SIZE_MAX, .takes_wildcards = true,
        .options = {json_options, options, folder_options, load_options}, .run = run);
