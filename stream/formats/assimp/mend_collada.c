// Collada: cameras, morphs and animation.
#include "outline_internal.h"

#include "../../../object/containers/map_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Mender {
    BoughAssimpHints *hints;
    BoughXmlOutline outline;
    BoughMap morphs;         // from a <morph> to its place among the hints'
    BoughMap kept_samplers;  // those that move nodes
    BoughDictionary targets; // of channels
    bool targets_repeat, has_clips;
} Mender;

#define PRINT(mender, ...)                                                                         \
    bough_assimp_print((mender)->hints->script, &(mender)->outline.insertions, __VA_ARGS__)

static void put(Mender *mender, const char *text, size_t length) {
    bough_assimp_put(mender->hints->script, &mender->outline.insertions, text, length);
}

static void lose(Mender *mender, const char *what, BoughXmlWord place) {
    char text[200];
    snprintf(text, sizeof text, "%.*s", place.length < sizeof text ? (int)place.length : 199,
             place.text);
    bough_assimp_lose(mender->hints, what, text);
}

// Assimp has no orthographic cameras, and is wrong unless it is given a width and an aspect.
static void mend_optics(Mender *mender, const BoughXmlElement *optics) {
    const BoughXmlElement *flat = bough_xml_find(optics, "orthographic");
    const BoughXmlElement *own = flat ? flat : bough_xml_find(optics, "perspective");
    BoughAssimpLens lens = {flat != NULL,
                            bough_xml_number(bough_xml_find(own, flat ? "xmag" : "xfov")),
                            bough_xml_number(bough_xml_find(own, flat ? "ymag" : "yfov")),
                            bough_xml_number(bough_xml_find(own, "aspect_ratio")),
                            bough_xml_number(bough_xml_find(own, "znear")),
                            bough_xml_number(bough_xml_find(own, "zfar"))};
    BoughAssimpHints *hints = mender->hints;
    if (!bough_assimp_have_memory(hints->script, BOUGH_PUSH(hints->lenses, lens))) return;
    PRINT(mender,
          "<optics><technique_common><perspective><znear>%zu</znear></perspective>"
          "</technique_common></optics>",
          hints->lenses.count);
    bough_xml_replace(&mender->outline, optics->start, optics->end);
}

// Assimp makes a weight of 0 into 1.
static void note_morph(Mender *mender, const BoughXmlElement *element) {
    BoughAssimpHints *hints = mender->hints;
    BoughXmlWord base = bough_xml_attribute(element, "source");
    size_t skip = *base.text == '#';
    BoughAssimpMorph morph = {
        bough_assimp_copy(hints->script, base.text + skip, base.length - skip),
        bough_collada_numbers(hints->script, bough_collada_input(&mender->outline,
                                                                 bough_xml_find(element, "targets"),
                                                                 "MORPH_WEIGHT"))};
    BoughMapEntry *entry = morph.geometry ? bough_map_entry(&mender->morphs, element) : NULL;
    if (bough_assimp_have_memory(hints->script, entry && BOUGH_PUSH(hints->morphs, morph))) {
        entry->number = hints->morphs.count - 1;
        return;
    }
    bough_free(morph.geometry);
    bough_free(morph.weights.items);
}

// Assimp finds a geometry's morphs by its name, and never ends if a target has the same.
static void name_geometry(Mender *mender, const BoughXmlElement *geometry) {
    if (bough_xml_attribute(geometry, "name").length) return;
    const char *place = geometry->start + strlen("<geometry");
    PRINT(mender, " name='geometry %td'", geometry - mender->outline.elements.items);
    bough_xml_replace(&mender->outline, place, place);
}

static BoughXmlWord up_to(BoughXmlWord word, const char *stops) {
    size_t length = 0;
    while (length < word.length && !strchr(stops, word.text[length])) length++;
    return (BoughXmlWord){word.text, length};
}

static bool moves_node(const Mender *mender, BoughXmlWord target) {
    static const char *const transforms[] = {"matrix", "translate", "rotate", "scale", "lookat"};
    BoughXmlWord id = up_to(target, "/");
    const BoughXmlElement *node = bough_xml_with_id(&mender->outline, id);
    if (!bough_xml_is(node, "node") || id.length == target.length) return false;
    BoughXmlWord sid =
        up_to((BoughXmlWord){id.text + id.length + 1, target.length - id.length - 1}, ".(");
    BOUGH_XML_EACH(child, node) {
        BoughXmlWord own = bough_xml_attribute(child, "sid");
        if (own.length != sid.length || memcmp(own.text, sid.text, sid.length) != 0) continue;
        for (size_t i = 0; i < BOUGH_COUNT_OF(transforms); i++)
            if (bough_xml_is(child, transforms[i])) return true;
    }
    return false;
}

// Writers name the weights' source or array, or else the controller or its node.
static const BoughXmlElement *morph_of(const Mender *mender, BoughXmlWord target) {
    static const char ending[] = "-weights";
    const BoughXmlOutline *outline = &mender->outline;
    BoughXmlWord id = up_to(target, "/("), path = up_to(target, "(");
    const BoughXmlElement *found = bough_xml_with_id(outline, id);
    if (bough_xml_is(found, "float_array")) found = bough_xml_parent(outline, found);
    if (bough_xml_is(found, "source")) return bough_xml_parent(outline, found);
    size_t length = strlen(ending);
    if (path.length < length || memcmp(path.text + path.length - length, ending, length) != 0)
        return bough_xml_find(bough_xml_is(found, "controller") ? found : NULL, "morph");
    if (!found) found = bough_xml_with_id(outline, (BoughXmlWord){path.text, path.length - length});
    if (bough_xml_is(found, "node"))
        found = bough_xml_with_id(
            outline, bough_xml_attribute(bough_xml_find(found, "instance_controller"), "url"));
    return bough_xml_find(found, "morph");
}

// Assimp numbers the targets by the order of their channels, so these keys go round it.
static bool take_morph_keys(Mender *mender, BoughXmlWord target, const BoughXmlElement *sampler) {
    BoughAssimpHints *hints = mender->hints;
    const BoughXmlElement *element = morph_of(mender, target);
    const BoughMapEntry *morph = element ? bough_map_find(&mender->morphs, element) : NULL;
    if (!morph) return false;
    size_t index_at = up_to(target, "(").length + 1;
    BoughAssimpMorphKeys keys = {
        morph->number, index_at < target.length ? strtoul(target.text + index_at, NULL, 10) : 0,
        bough_collada_keys(hints, &mender->outline, sampler)};
    if (keys.keys.times.count &&
        bough_assimp_have_memory(hints->script, BOUGH_PUSH(hints->morph_keys, keys)))
        return true;
    bough_free(keys.keys.times.items);
    bough_free(keys.keys.values.items);
    return false;
}

static void mend_channel(Mender *mender, const BoughXmlElement *channel) {
    BoughScript *script = mender->hints->script;
    BoughXmlWord target = bough_xml_attribute(channel, "target");
    const BoughXmlElement *sampler =
        bough_xml_with_id(&mender->outline, bough_xml_attribute(channel, "source"));
    BoughDictionaryEntry *seen =
        bough_dictionary_entry(&mender->targets, target.text, target.length);
    if (bough_assimp_have_memory(script, seen) && seen->number++) mender->targets_repeat = true;
    if (moves_node(mender, target)) {
        if (!sampler) return;
        BoughMapEntry *kept = bough_map_entry(&mender->kept_samplers, sampler);
        if (bough_assimp_have_memory(script, kept) && kept->number++)
            lose(mender, "all but one of the channels that share a sampler", target);
        return;
    }
    if (!take_morph_keys(mender, target, sampler))
        lose(mender, "animation of what is no transform or morph", target);
    bough_xml_replace(&mender->outline, channel->start, channel->end);
}

// Its parameters are those of `original`.
static void put_source(Mender *mender, const char *id, const BoughXmlElement *original,
                       const BoughAssimpNumbers *numbers, size_t width) {
    const BoughXmlElement *accessor = bough_xml_find(original, "accessor");
    PRINT(mender, "<source id='%s'><float_array id='%s-array' count='%zu'>", id, id,
          numbers->count);
    for (size_t i = 0; i < numbers->count; i++) PRINT(mender, "%.9g ", numbers->items[i]);
    PRINT(mender,
          "</float_array><technique_common><accessor source='#%s-array' count='%zu' stride='%zu'>",
          id, numbers->count / width, width);
    if (accessor)
        put(mender, accessor->content, (size_t)(accessor->content_end - accessor->content));
    PRINT(mender, "</accessor></technique_common></source>");
}

static void straighten(Mender *mender, const BoughXmlElement *sampler) {
    BoughXmlOutline *outline = &mender->outline;
    BoughAssimpKeys keys = bough_collada_keys(mender->hints, outline, sampler);
    if (keys.times.count) {
        char times[48], values[48];
        snprintf(times, sizeof times, "bough-times-%td", sampler - outline->elements.items);
        snprintf(values, sizeof values, "bough-values-%td", sampler - outline->elements.items);
        put_source(mender, times, bough_collada_input(outline, sampler, "INPUT"), &keys.times, 1);
        put_source(mender, values, bough_collada_input(outline, sampler, "OUTPUT"), &keys.values,
                   keys.width);
        put(mender, sampler->start, (size_t)(sampler->content - sampler->start));
        PRINT(mender,
              "<input semantic='INPUT' source='#%s'/><input semantic='OUTPUT' source='#%s'/>",
              times, values);
        bough_xml_replace(outline, sampler->start, sampler->content_end);
    }
    bough_free(keys.times.items);
    bough_free(keys.values.items);
}

// Without clips, a file's animations all play at once. Assimp would make a clip of each.
static void join_animations(Mender *mender, const BoughXmlElement *library) {
    BoughXmlOutline *outline = &mender->outline;
    const BoughXmlElement *first = bough_xml_find(library, "animation");
    if (!first) return;
    if (first + first->span == library + library->span && first->content != first->end)
        put(mender, first->start, (size_t)(first->content - first->start));
    else
        PRINT(mender, "<animation name='animation'>");
    bough_xml_replace(outline, library->content, library->content);
    for (const BoughXmlElement *each = first; each < library + library->span; each++) {
        if (!bough_xml_is(each, "animation")) continue;
        bough_xml_replace(outline, each->start, each->content);
        if (each->content_end < each->end) bough_xml_replace(outline, each->content_end, each->end);
    }
    PRINT(mender, "</animation>");
    bough_xml_replace(outline, library->content_end, library->content_end);
}

static void survey(Mender *mender, const BoughXmlElement *element) {
    static const char *const losses[][2] = {{"spline", "splines"},
                                            {"skew", "skews"},
                                            {"ph", "holes in polygons"},
                                            {"profile_GLSL", "shaders"},
                                            {"profile_CG", "shaders"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(losses); i++)
        if (bough_xml_is(element, losses[i][0])) bough_assimp_lose(mender->hints, losses[i][1], "");
    if (bough_xml_is(element, "optics")) mend_optics(mender, element);
    if (bough_xml_is(element, "morph")) note_morph(mender, element);
    if (!bough_xml_is(element, "animation_clip")) return;
    mender->has_clips = true;
    if (strtof(bough_xml_attribute(element, "start").text, NULL) > 0)
        lose(mender, "the start and end of clips", bough_xml_attribute(element, "id"));
}

static void mend_uses(Mender *mender, const BoughXmlElement *element) {
    if (bough_xml_is(element, "channel")) mend_channel(mender, element);
    if (bough_xml_is(element, "geometry") && mender->morphs.count) name_geometry(mender, element);
}

static void mend_animation(Mender *mender, const BoughXmlElement *element) {
    if (bough_xml_is(element, "library_animations") && !mender->has_clips &&
        !mender->targets_repeat)
        join_animations(mender, element);
    if (!bough_xml_is(element, "sampler")) return;
    if (!bough_map_find(&mender->kept_samplers, element))
        bough_xml_replace(&mender->outline, element->start, element->end);
    else if (!bough_collada_is_linear(&mender->outline, element))
        straighten(mender, element);
}

BoughAssimpText bough_assimp_mend_collada(BoughAssimpHints *hints, const uint8_t *bytes,
                                          size_t size) {
    static void (*const passes[])(Mender *, const BoughXmlElement *) = {survey, mend_uses,
                                                                        mend_animation};
    Mender mender = {hints, .outline.script = hints->script};
    bool has_outline = bough_xml_outline(&mender.outline, bytes, size);
    if (!has_outline)
        bough_assimp_lose(hints, "any lenses, steps and curves, since the file is not UTF-8", "");
    for (size_t pass = 0; has_outline && pass < BOUGH_COUNT_OF(passes); pass++)
        for (size_t i = 0; i < mender.outline.elements.count && !hints->script->failure; i++)
            passes[pass](&mender, &mender.outline.elements.items[i]);
    bough_free(mender.morphs.entries);
    bough_free(mender.kept_samplers.entries);
    bough_free(mender.targets.entries);
    return bough_xml_finish(&mender.outline);
}
