// A mesh's polygons and layer elements, as the file has them.
#include "mesh_internal.h"

bool fbx_read_polygons(FbxImport *import, FbxObject *object, FbxPolygons *polygons) {
    FbxDocument *document = import->document;
    FbxRecord *vertices = fbx_child(object->record, "Vertices");
    FbxRecord *list = fbx_child(object->record, "PolygonVertexIndex");
    FbxNumbers points = fbx_numbers(document, vertices), indices = fbx_numbers(document, list);
    if (points.count % 3)
        return fbx_fail(document, vertices, "its %zu coordinates are not in threes", points.count);
    if (points.count / 3 >= INT32_MAX || indices.count >= INT32_MAX / 3)
        return fbx_fail(document, vertices, "a mesh may have 700 million corners at most");
    if (points.mended)
        fbx_lose(import, object->name, "positions that are not finite are taken as 0");
    *polygons = (FbxPolygons){import, object, points.items, points.count / 3,
                              .corner_count = indices.count};
    polygons->corners = fbx_allocate(document, indices.count, sizeof(uint32_t));
    polygons->starts = fbx_allocate(document, indices.count + 1, sizeof(uint32_t));
    // A polygon's last index has its bits turned over.
    for (size_t i = 0; i < indices.count && !document->failed; i++) {
        double given = indices.items[i], point = given < 0 ? -given - 1 : given;
        if (fbx_index(point, polygons->point_count) == SIZE_MAX)
            return fbx_fail(document, list, "corner %zu names vertex %.0f, and there are %zu", i,
                            point, polygons->point_count);
        polygons->corners[i] = (uint32_t)point;
        if (given < 0 || i + 1 == indices.count)
            polygons->starts[++polygons->count] = (uint32_t)i + 1;
    }
    return !document->failed;
}

FbxElement fbx_read_element(const FbxPolygons *polygons, const FbxRecord *record,
                            const char *values, const char *indices, size_t width) {
    static const struct {
        const char *name;
        unsigned mapping;
    } mappings[] = {{"ByPolygonVertex", FBX_BY_CORNER},
                    {"ByVertice", FBX_BY_POINT},
                    {"ByVertex", FBX_BY_POINT},
                    {"ByControlPoint", FBX_BY_POINT},
                    {"ByPolygon", FBX_BY_POLYGON},
                    {"ByEdge", FBX_BY_EDGE},
                    {"AllSame", FBX_BY_MESH}};
    FbxDocument *document = polygons->import->document;
    FbxElement element = {.values = fbx_numbers(document, fbx_child(record, values)),
                          .width = width};
    if (element.values.count < width) return element;
    const char *mapping = fbx_text(fbx_child(record, "MappingInformationType"), 0);
    for (size_t i = 0; i < BOUGH_COUNT_OF(mappings); i++)
        if (fbx_same(mapping, mappings[i].name)) element.mapping = mappings[i].mapping;
    if (!element.mapping && !fbx_same(mapping, "NoMappingInformation"))
        fbx_lose(polygons->import, polygons->object->name,
                 "%s with the mapping '%.40s' are left out", values, mapping);
    if (!indices) return element;
    if (!fbx_same(fbx_text(fbx_child(record, "ReferenceInformationType"), 0), "Direct"))
        element.indices = fbx_numbers(document, fbx_child(record, indices));
    // Some exporters say "by polygon" of what they give for each corner.
    size_t given = element.indices.count ? element.indices.count : element.values.count / width;
    if (element.mapping == FBX_BY_POLYGON && given == polygons->corner_count)
        element.mapping = FBX_BY_CORNER;
    size_t needed[] = {0, polygons->corner_count, polygons->point_count, polygons->count, 0, 1};
    bool lacking = given < needed[element.mapping];
    for (size_t i = 0; i < element.indices.count; i++)
        lacking |= element.indices.items[i] * (double)width >= (double)element.values.count;
    if (lacking)
        fbx_lose(polygons->import, polygons->object->name, "some corners have no entry in %s",
                 values);
    return element;
}

const double *fbx_element_at(const FbxPolygons *polygons, const FbxElement *element, size_t polygon,
                             size_t corner) {
    if (element->mapping == FBX_ABSENT || element->mapping == FBX_BY_EDGE) return NULL;
    size_t at = element->mapping == FBX_BY_CORNER    ? corner
                : element->mapping == FBX_BY_POINT   ? polygons->corners[corner]
                : element->mapping == FBX_BY_POLYGON ? polygon
                                                     : 0;
    size_t count = element->values.count / element->width;
    if (element->indices.count)
        at = at < element->indices.count ? fbx_index(element->indices.items[at], count) : SIZE_MAX;
    return at < count ? element->values.items + at * element->width : NULL;
}

FbxVector fbx_corner_point(const FbxPolygons *polygons, size_t corner) {
    const double *point = polygons->points + 3 * (size_t)polygons->corners[corner];
    return (FbxVector){{point[0], point[1], point[2]}};
}

FbxVector fbx_polygon_normal(const FbxPolygons *polygons, size_t polygon) {
    size_t first = polygons->starts[polygon];
    FbxVector sum = {0}, origin = fbx_corner_point(polygons, first);
    for (size_t i = first + 2; i < polygons->starts[polygon + 1]; i++)
        sum = fbx_add(sum, fbx_cross(fbx_sub(fbx_corner_point(polygons, i - 1), origin),
                                     fbx_sub(fbx_corner_point(polygons, i), origin)));
    return sum;
}
