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
    BoughMap channels;       // from each that moves a node to its sampler
    BoughMap samplers;       // from each of those to whether it has been given new sources
    BoughDictionary targets; // of channels
    bool targets_repeat, take_has_channels;
} Mender;

#define PRINT(mender, ...)                                                                         \
    bough_assimp_print((mender)->hints->script, &(mender)->outline.insertions, __VA_ARGS__)

static void put(Mender *mender, const char *text, size_t length) {
    bough_assimp_put(mender->hints->script, &mender->outline.insertions, text, length);
}

// Within double quotes.
static void put_value(Mender *mender, BoughXmlWord word) {
    for (size_t i = 0; i < word.length; i++)
        put(mender, word.text[i] == '"' ? "&quot;" : word.text + i, word.text[i] == '"' ? 6 : 1);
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

// Assimp 5.2 reads nothing of a morph, and later ones mistake its weights.
static void note_morph(Mender *mender, const BoughXmlElement *element) {
    BoughAssimpHints *hints = mender->hints;
    BoughXmlOutline *outline = &mender->outline;
    const BoughXmlElement *controller = bough_xml_parent(outline, element);
    if (!bough_xml_is(controller, "controller")) return;
    bough_xml_replace(outline, controller->start, controller->end);
    BoughXmlWord base = bough_xml_attribute(element, "source");
    size_t skip = *base.text == '#';
    BoughAssimpMorph morph = {
        bough_assimp_copy(hints->script, base.text + skip, base.length - skip),
        bough_collada_numbers(
            hints->script,
            bough_collada_input(outline, bough_xml_find(element, "targets"), "MORPH_WEIGHT")),
        .is_relative = bough_xml_says(bough_xml_attribute(element, "method"), "RELATIVE")};
    BoughMapEntry *entry = morph.geometry ? bough_map_entry(&mender->morphs, element) : NULL;
    if (bough_assimp_have_memory(hints->script, entry && BOUGH_PUSH(hints->morphs, morph))) {
        entry->number = hints->morphs.count - 1;
        return;
    }
    bough_free(morph.geometry);
    bough_free(morph.weights.items);
}

// What uses a morph gets its base instead.
static void bypass_morph(Mender *mender, BoughXmlWord url) {
    const BoughXmlElement *morph =
        bough_xml_find(bough_xml_with_id(&mender->outline, url), "morph");
    if (!morph) return;
    BoughXmlWord base = bough_xml_attribute(morph, "source");
    put(mender, base.text, base.length);
    bough_xml_replace(&mender->outline, url.text, url.text + url.length);
}

static void put_targets(Mender *mender, const BoughXmlElement *element, size_t first,
                        size_t count) {
    const BoughXmlElement *source =
        bough_collada_input(&mender->outline, bough_xml_find(element, "targets"), "MORPH_TARGET");
    const BoughXmlElement *names = bough_xml_find(source, "IDREF_array");
    if (!names) names = bough_xml_find(source, "Name_array");
    const char *at = names ? names->content : "";
    for (size_t i = 0; i < count; i++) {
        at += strspn(at, " \t\r\n");
        size_t length = strcspn(at, " \t\r\n<'");
        PRINT(mender, "<node id='$target%zu'><instance_geometry url='#", first + i);
        put(mender, at, length);
        PRINT(mender, "'/></node>");
        at += length;
    }
}

static void add_shelf(Mender *mender) {
    BoughXmlOutline *outline = &mender->outline;
    const BoughXmlElement *use = bough_xml_find(outline->elements.items, "instance_visual_scene");
    const BoughXmlElement *scene = bough_xml_with_id(outline, bough_xml_attribute(use, "url"));
    if (!scene || !mender->morphs.count) return;
    PRINT(mender, "<node id='" BOUGH_ASSIMP_SHELF "' name='" BOUGH_ASSIMP_SHELF "'>");
    for (size_t i = 0, first = 0; i < outline->elements.count; i++) {
        const BoughMapEntry *entry = bough_map_find(&mender->morphs, &outline->elements.items[i]);
        if (!entry) continue;
        BoughAssimpMorph *morph = &mender->hints->morphs.items[entry->number];
        morph->first = first;
        put_targets(mender, &outline->elements.items[i], first, morph->weights.count);
        first += morph->weights.count;
    }
    PRINT(mender, "</node>");
    bough_xml_replace(outline, scene->content_end, scene->content_end);
}

// Assimp does not read one that has no name.
static void name_camera(Mender *mender, const BoughXmlElement *camera) {
    if (*bough_xml_attribute(camera, "name").text) return;
    const char *place = camera->start + strlen("<camera");
    PRINT(mender, " name='camera'");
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
    if (bough_xml_is(sampler, "sampler") && moves_node(mender, target)) {
        BoughMapEntry *kept = bough_map_entry(&mender->channels, channel);
        if (bough_assimp_have_memory(script, kept && bough_map_entry(&mender->samplers, sampler)))
            kept->pointer = (void *)sampler;
    } else if (!take_morph_keys(mender, target, sampler)) {
        lose(mender, "animation of what is no transform or morph", target);
    }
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

// Leaves sources of linear keys in its place, if it needs them.
static void mend_sampler(Mender *mender, const BoughXmlElement *sampler) {
    if (!bough_xml_is(sampler, "sampler")) return;
    BoughXmlOutline *outline = &mender->outline;
    BoughMapEntry *kept = bough_map_find(&mender->samplers, sampler);
    BoughAssimpKeys keys = {0};
    if (kept && !bough_collada_is_linear(outline, sampler))
        keys = bough_collada_keys(mender->hints, outline, sampler);
    if (kept && keys.times.count) {
        char id[48];
        snprintf(id, sizeof id, "bough-times-%td", sampler - outline->elements.items);
        put_source(mender, id, bough_collada_input(outline, sampler, "INPUT"), &keys.times, 1);
        snprintf(id, sizeof id, "bough-values-%td", sampler - outline->elements.items);
        put_source(mender, id, bough_collada_input(outline, sampler, "OUTPUT"), &keys.values,
                   keys.width);
        kept->number = true;
    }
    bough_xml_replace(outline, sampler->start, sampler->end);
    bough_free(keys.times.items);
    bough_free(keys.values.items);
}

// With a sampler of its own.
static void put_channel(Mender *mender, const BoughXmlElement *channel,
                        const BoughXmlElement *sampler) {
    ptrdiff_t source = sampler - mender->outline.elements.items;
    size_t id = mender->outline.insertions.count;
    PRINT(mender, "<sampler id='bough-%012zu'>", id);
    if (bough_map_find(&mender->samplers, sampler)->number)
        PRINT(mender,
              "<input semantic='INPUT' source='#bough-times-%td'/>"
              "<input semantic='OUTPUT' source='#bough-values-%td'/>",
              source, source);
    else
        put(mender, sampler->content, (size_t)(sampler->content_end - sampler->content));
    PRINT(mender, "</sampler><channel source='#bough-%012zu' target=\"", id);
    put_value(mender, bough_xml_attribute(channel, "target"));
    PRINT(mender, "\"/>");
}

// Those below `top`, which may be NULL. Assimp joins animations that have one channel each, so a
// take's first is written twice.
static void put_channels(Mender *mender, const BoughXmlElement *top) {
    for (size_t i = 0; top && i < top->span && !mender->hints->script->failure; i++) {
        const BoughMapEntry *kept = bough_map_find(&mender->channels, top + i);
        if (!kept) continue;
        put_channel(mender, top + i, kept->pointer);
        if (!mender->take_has_channels) put_channel(mender, top + i, kept->pointer);
        mender->take_has_channels = true;
    }
}

// `named` may be NULL.
static void begin_take(Mender *mender, const BoughXmlElement *named) {
    BoughAssimpHints *hints = mender->hints;
    BoughXmlWord name = bough_xml_attribute(named, "name");
    if (!name.length) name = bough_xml_attribute(named, "id");
    PRINT(mender, "<animation name=\"" BOUGH_ASSIMP_TAKE "%zu ", hints->spans.count);
    put_value(mender, name.length ? name : (BoughXmlWord){"animation", strlen("animation")});
    PRINT(mender, "\">");
    BoughAssimpSpan span = {strtof(bough_xml_attribute(named, "start").text, NULL),
                            strtof(bough_xml_attribute(named, "end").text, NULL)};
    bough_assimp_have_memory(hints->script, BOUGH_PUSH(hints->spans, span));
    mender->take_has_channels = false;
}

static void put_clip(Mender *mender, const BoughXmlElement *element) {
    begin_take(mender, element);
    BOUGH_XML_EACH(use, element)
    put_channels(mender, bough_xml_with_id(&mender->outline, bough_xml_attribute(use, "url")));
    PRINT(mender, "</animation>");
}

// Assimp overlooks the file's clips, and makes one of each <animation>, though without clips they
// all play at once. So the channels are written again, with one <animation> for each clip.
static void regroup(Mender *mender) {
    const BoughXmlElement *top = mender->outline.elements.items;
    const BoughXmlElement *library = bough_xml_find(top, "library_animations");
    const BoughXmlElement *clips = bough_xml_find(top, "library_animation_clips");
    const BoughXmlElement *first = bough_xml_find(library, "animation");
    if (!first) return;
    if (clips) bough_xml_replace(&mender->outline, clips->start, clips->end);
    if (clips && bough_xml_find(clips, "animation_clip")) {
        BOUGH_XML_EACH(clip, clips)
        if (bough_xml_is(clip, "animation_clip")) put_clip(mender, clip);
    } else if (mender->targets_repeat) { // so they are takes after all
        BOUGH_XML_EACH(take, library) {
            begin_take(mender, take);
            put_channels(mender, take);
            PRINT(mender, "</animation>");
        }
    } else {
        begin_take(mender, first + first->span == library + library->span ? first : NULL);
        put_channels(mender, top);
        PRINT(mender, "</animation>");
    }
    bough_xml_replace(&mender->outline, library->content_end, library->content_end);
}

static void survey(Mender *mender, const BoughXmlElement *element) {
    static const char *const losses[][2] = {{"spline", "splines"},
                                            {"skew", "skews"},
                                            {"ph", "holes in polygons"},
                                            {"profile_GLSL", "shaders"},
                                            {"profile_CG", "shaders"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(losses); i++)
        if (bough_xml_is(element, losses[i][0])) bough_assimp_lose(mender->hints, losses[i][1], "");
    // Assimp refuses or misreads these if they start with a space.
    static const char *const touchy[] = {"color", "float", "v", "vcount"};
    size_t spaces = strspn(element->content, " \t\r\n");
    for (size_t i = 0; spaces && i < BOUGH_COUNT_OF(touchy); i++)
        if (bough_xml_is(element, touchy[i]))
            bough_xml_replace(&mender->outline, element->content, element->content + spaces);
    if (bough_xml_is(element, "camera")) name_camera(mender, element);
    if (bough_xml_is(element, "optics")) mend_optics(mender, element);
    if (bough_xml_is(element, "morph")) note_morph(mender, element);
}

static void mend_uses(Mender *mender, const BoughXmlElement *element) {
    if (bough_xml_is(element, "channel")) mend_channel(mender, element);
    if (bough_xml_is(element, "skin")) bypass_morph(mender, bough_xml_attribute(element, "source"));
    if (bough_xml_is(element, "instance_controller"))
        bypass_morph(mender, bough_xml_attribute(element, "url"));
}

BoughAssimpText bough_assimp_mend_collada(BoughAssimpHints *hints, const uint8_t *bytes,
                                          size_t size) {
    static void (*const passes[])(Mender *, const BoughXmlElement *) = {survey, mend_uses,
                                                                        mend_sampler};
    Mender mender = {hints, .outline.script = hints->script};
    bool has_outline = bough_xml_outline(&mender.outline, bytes, size);
    if (!has_outline)
        bough_assimp_lose(hints, "any lenses, steps and curves, since its tags do not pair up", "");
    for (size_t pass = 0; has_outline && pass < BOUGH_COUNT_OF(passes); pass++)
        for (size_t i = 0; i < mender.outline.elements.count && !hints->script->failure; i++)
            passes[pass](&mender, &mender.outline.elements.items[i]);
    if (has_outline) regroup(&mender);
    if (has_outline) add_shelf(&mender);
    bough_free(mender.morphs.entries);
    bough_free(mender.channels.entries);
    bough_free(mender.samplers.entries);
    bough_free(mender.targets.entries);
    return bough_xml_finish(&mender.outline);
}
