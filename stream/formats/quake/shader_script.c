// Reading the scripts of shaders. All are indexed, and a shader is parsed when it is first used.
#include "files_internal.h"
#include "shader_internal.h"
#include "words_internal.h"

typedef struct Script {
    const char *file;
    QuakeWords words; // from after the shader's opening brace
} Script;

typedef struct Parser {
    QuakeImport *import;
    QuakeShader *shader;
    const char *file;
    QuakeWords words;
} Parser;

// The games ignore a suffix, so that a model may name its shader as it would an image.
static const char *shader_key(QuakeImport *import, const char *name) {
    const char *key = bough_quake_key(import, name), *dot = strrchr(bough_path_name(key), '.');
    return dot ? bough_quake_text(import, key, (size_t)(dot - key)) : key;
}

static bool skip_block(QuakeWords *words) {
    for (size_t depth = 1; depth;) {
        QuakeWord word = bough_quake_word(words);
        if (!word.text) return false;
        depth += bough_quake_word_is(word, "{");
        depth -= bough_quake_word_is(word, "}");
    }
    return true;
}

// Stray words and braces between shaders are common, so a name is whatever comes before a block.
static void index_file(QuakeImport *import, const char *file) {
    QuakeWords words = bough_quake_words(import, bough_quake_file(import, file));
    QuakeWord name = {0};
    for (QuakeWord word; !import->failed && (word = bough_quake_word(&words)).text; name = word) {
        if (!bough_quake_word_is(word, "{")) continue;
        const char *key = shader_key(import, quake_word_text(import, name));
        void **known = bough_quake_entry(import, &import->scripts, key);
        Script *script = known && !*known ? bough_quake_scratch(import, 1, sizeof *script) : NULL;
        if (script) *(Script *)(*known = script) = (Script){file, words};
        if (!skip_block(&words)) return;
    }
}

static const Script *find_script(QuakeImport *import, const char *key) {
    if (!import->has_read_scripts) {
        import->has_read_scripts = true;
        QuakeKeys files = bough_quake_list(import, "scripts", "shader");
        for (size_t i = 0; i < files.count; i++) index_file(import, files.items[i]);
    }
    const BoughDictionaryEntry *entry = bough_dictionary_find(&import->scripts, key, strlen(key));
    return entry ? entry->pointer : NULL;
}

static void complain(const Parser *parser, QuakeWord word, const char *wanted) {
    if (parser->import->failed) return;
    bough_read_warn(parser->import->context, "%.200s:%zu: shader '%.200s' has %s%.*s%s for %s",
                    parser->file, parser->words.line, parser->shader->name,
                    word.text ? "'" : "nothing", (int)(word.length < 64 ? word.length : 64),
                    word.text ? word.text : "", word.text ? "'" : "", wanted);
}

static void lose(const Parser *parser, const char *feature) {
    bough_quake_lose(parser->import, feature, parser->shader->name);
}

static QuakeWord argument(Parser *parser) {
    QuakeWord word = bough_quake_word_on_line(&parser->words);
    return bough_quake_word_is(word, "(") ? bough_quake_word_on_line(&parser->words) : word;
}

static float number(Parser *parser) {
    QuakeWord word = argument(parser);
    double value = 0;
    if (!bough_quake_word_number(word, &value)) complain(parser, word, "a number");
    return (float)value;
}

static BoughVec2 pair(Parser *parser) {
    float first = number(parser);
    return (BoughVec2){first, number(parser)};
}

// The word's place in a list that ends with NULL, or -1.
static int choice(QuakeWord word, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (bough_quake_word_is(word, names[i])) return i;
    return -1;
}

#define IS_ONE_OF(word, ...) (choice(word, (const char *const[]){__VA_ARGS__, NULL}) >= 0)

static QuakeWave wave_of_shape(Parser *parser, QuakeWaveShape shape) {
    BoughVec2 size = pair(parser), pace = pair(parser);
    return (QuakeWave){shape, size.x, size.y, pace.x, pace.y};
}

static QuakeWave wave(Parser *parser) {
    static const char *const shapes[] = {
        "sin", "triangle", "square", "sawtooth", "inversesawtooth", "noise", NULL};
    QuakeWord word = argument(parser);
    int shape = choice(word, shapes);
    if (shape < 0) complain(parser, word, "the shape of a wave");
    return wave_of_shape(parser, shape < 0 ? QUAKE_SINE : (QuakeWaveShape)(QUAKE_SINE + shape));
}

// The games' screens have no alpha, which so reads as 1.
static BoughBlendFactor factor(Parser *parser, QuakeWord word) {
    static const char *const names[] = {"gl_one",
                                        "gl_zero",
                                        "gl_src_color",
                                        "gl_one_minus_src_color",
                                        "gl_dst_color",
                                        "gl_one_minus_dst_color",
                                        "gl_src_alpha",
                                        "gl_one_minus_src_alpha",
                                        NULL};
    int found = choice(word, names);
    if (found >= 0) return (BoughBlendFactor)found;
    if (IS_ONE_OF(word, "gl_one_minus_dst_alpha", "gl_src_alpha_saturate"))
        return BOUGH_FACTOR_ZERO;
    if (!bough_quake_word_is(word, "gl_dst_alpha")) complain(parser, word, "a factor of blending");
    return BOUGH_FACTOR_ONE;
}

static void read_blend(Parser *parser, QuakeStage *stage) {
    static const char *const names[] = {"add", "filter", "blend", NULL};
    static const BoughBlendFactor factors[][2] = {
        {BOUGH_FACTOR_ONE, BOUGH_FACTOR_ONE},
        {BOUGH_FACTOR_DST_COLOR, BOUGH_FACTOR_ZERO},
        {BOUGH_FACTOR_SRC_ALPHA, BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA}};
    QuakeWord word = argument(parser);
    int named = choice(word, names);
    stage->source = named >= 0 ? factors[named][0] : factor(parser, word);
    stage->destination = named >= 0 ? factors[named][1] : factor(parser, argument(parser));
}

static void read_images(Parser *parser, QuakeStage *stage) {
    stage->image_count = 0;
    for (QuakeWord word; (word = argument(parser)).text;) {
        if (bough_quake_word_is(word, "$lightmap"))
            stage->is_light_map = stage->uses_light_map_uvs = true;
        else if (stage->image_count == QUAKE_MOST_IMAGES)
            lose(parser, "images past the 16th");
        else if (!IS_ONE_OF(word, "$whiteimage", "*white"))
            stage->images[stage->image_count++] = quake_word_text(parser->import, word);
        if (stage->images_a_second == 0) break;
    }
}

static void read_colors(Parser *parser, QuakeStage *stage) {
    QuakeWord word = argument(parser);
    if (bough_quake_word_is(word, "wave")) {
        stage->color_wave = wave(parser);
    } else if (IS_ONE_OF(word, "const", "constant")) {
        BoughVec2 first = pair(parser);
        stage->color = (BoughVec4){first.x, first.y, number(parser), stage->color.w};
    } else if (IS_ONE_OF(word, "vertex", "exactvertex")) {
        stage->colors = QUAKE_BY_VERTEX;
        if (bough_quake_word_is(word, "vertex") && !stage->alphas && !stage->alpha_wave.shape &&
            stage->color.w == 1)
            stage->alphas = QUAKE_BY_VERTEX;
    } else if (bough_quake_word_is(word, "oneminusvertex")) {
        stage->colors = QUAKE_BY_INVERSE_VERTEX;
    } else if (bough_quake_word_is(word, "lightingdiffuse")) {
        stage->colors = QUAKE_BY_LIGHTS;
    } else if (!IS_ONE_OF(word, "identity", "identitylighting", "entity", "oneminusentity")) {
        complain(parser, word, "rgbGen");
    }
}

static void read_alphas(Parser *parser, QuakeStage *stage) {
    QuakeWord word = argument(parser);
    stage->alphas = QUAKE_PLAIN;
    if (bough_quake_word_is(word, "wave")) {
        stage->alpha_wave = wave(parser);
    } else if (IS_ONE_OF(word, "const", "constant")) {
        stage->color.w = number(parser);
    } else if (bough_quake_word_is(word, "vertex")) {
        stage->alphas = QUAKE_BY_VERTEX;
    } else if (bough_quake_word_is(word, "oneminusvertex")) {
        stage->alphas = QUAKE_BY_INVERSE_VERTEX;
    } else if (bough_quake_word_is(word, "lightingspecular")) {
        stage->color.w = 0; // as it is away from the highlight
        lose(parser, "alphaGen lightingSpecular");
    } else if (!IS_ONE_OF(word, "identity", "entity", "oneminusentity", "portal")) {
        complain(parser, word, "alphaGen");
    }
}

static void read_coordinates(Parser *parser, QuakeStage *stage) {
    QuakeWord word = argument(parser);
    stage->is_environment = bough_quake_word_is(word, "environment");
    stage->uses_light_map_uvs = bough_quake_word_is(word, "lightmap");
    if (bough_quake_word_is(word, "vector"))
        lose(parser, "tcGen vector");
    else if (!IS_ONE_OF(word, "environment", "lightmap", "base", "texture"))
        complain(parser, word, "tcGen");
}

static float moderate(float number) {
    return fminf(fmaxf(number, -1e9F), 1e9F);
}

static BoughVec2 times(BoughVec2 a, BoughVec2 b) {
    return (BoughVec2){moderate(a.x * b.x), moderate(a.y * b.y)};
}

static BoughVec2 plus(BoughVec2 a, BoughVec2 b) {
    return (BoughVec2){a.x + b.x, a.y + b.y};
}

static void scale_by(QuakeStage *stage, BoughVec2 scale) {
    stage->scale = times(stage->scale, scale);
    stage->offset = times(stage->offset, scale);
    stage->scroll = times(stage->scroll, scale);
}

// Turning and stretching are about what has by then become the image's middle.
static void set_pivot(QuakeStage *stage) {
    if (stage->scale.x != 0 && stage->scale.y != 0)
        stage->pivot = (BoughVec2){moderate((0.5F - stage->offset.x) / stage->scale.x),
                                   moderate((0.5F - stage->offset.y) / stage->scale.y)};
}

static void read_modifier(Parser *parser, QuakeStage *stage) {
    QuakeWord word = argument(parser);
    if (bough_quake_word_is(word, "scale")) {
        scale_by(stage, pair(parser));
    } else if (bough_quake_word_is(word, "scroll")) {
        stage->scroll = plus(stage->scroll, pair(parser));
    } else if (bough_quake_word_is(word, "rotate")) {
        stage->turn += number(parser);
        set_pivot(stage);
    } else if (bough_quake_word_is(word, "stretch")) {
        stage->stretch = wave(parser);
        set_pivot(stage);
    } else if (bough_quake_word_is(word, "turb")) {
        QuakeWords before = parser->words; // a shape is often written, though it has none
        if (!bough_quake_word_is(argument(parser), "sin")) parser->words = before;
        stage->turbulence = wave_of_shape(parser, QUAKE_SINE);
    } else if (bough_quake_word_is(word, "transform")) {
        BoughVec2 first = pair(parser), second = pair(parser);
        if (first.y != 0 || second.x != 0)
            lose(parser, "tcMod transform that shears or turns");
        else
            scale_by(stage, (BoughVec2){first.x, second.y});
        stage->offset = plus(stage->offset, pair(parser));
    } else if (!bough_quake_word_is(word, "entitytranslate")) {
        complain(parser, word, "tcMod");
    }
}

static void read_alpha_test(Parser *parser, QuakeStage *stage) {
    static const char *const names[] = {"gt0", "lt128", "ge128", NULL};
    static const BoughCompare tests[] = {BOUGH_COMPARE_GREATER, BOUGH_COMPARE_LESS,
                                         BOUGH_COMPARE_GREATER_EQUAL};
    QuakeWord word = argument(parser);
    int test = choice(word, names);
    if (test < 0) complain(parser, word, "alphaFunc");
    stage->alpha_test = test < 0 ? BOUGH_COMPARE_ALWAYS : tests[test];
}

static void read_stage_line(Parser *parser, QuakeStage *stage, QuakeWord word) {
    if (IS_ONE_OF(word, "map", "clampmap", "animmap")) {
        stage->clamps = bough_quake_word_is(word, "clampmap");
        stage->images_a_second = bough_quake_word_is(word, "animmap") ? number(parser) : 0;
        read_images(parser, stage);
    } else if (bough_quake_word_is(word, "blendfunc")) {
        read_blend(parser, stage);
    } else if (bough_quake_word_is(word, "rgbgen")) {
        read_colors(parser, stage);
    } else if (bough_quake_word_is(word, "alphagen")) {
        read_alphas(parser, stage);
    } else if (IS_ONE_OF(word, "tcgen", "texgen")) {
        read_coordinates(parser, stage);
    } else if (bough_quake_word_is(word, "tcmod")) {
        read_modifier(parser, stage);
    } else if (bough_quake_word_is(word, "alphafunc")) {
        read_alpha_test(parser, stage);
    } else if (bough_quake_word_is(word, "depthfunc")) {
        stage->needs_equal_depth = bough_quake_word_is(argument(parser), "equal");
    } else if (bough_quake_word_is(word, "depthwrite")) {
        stage->writes_depth = true;
    } else if (bough_quake_word_is(word, "videomap")) {
        stage->color = (BoughVec4){0, 0, 0, 1};
        lose(parser, "videoMap");
    } else if (!bough_quake_word_is(word, "detail")) {
        complain(parser, word, "a keyword of a stage");
    }
}

static bool starts_with(QuakeWord word, const char *start) {
    return word.length >= strlen(start) && bough_ncasecmp(word.text, start, strlen(start)) == 0;
}

static void read_sky(Parser *parser) {
    QuakeShader *shader = parser->shader;
    QuakeWord box = argument(parser);
    double height = 0;
    bough_quake_word_number(argument(parser), &height);
    shader->is_sky = true;
    shader->cloud_height = height > 0 ? (float)height : 512;
    if (box.text && !IS_ONE_OF(box, "-", "full", "half"))
        shader->sky_box = quake_word_text(parser->import, box);
}

static void read_deform(Parser *parser) {
    QuakeShader *shader = parser->shader;
    QuakeWord word = argument(parser);
    QuakeDeform deform = {.is_move = bough_quake_word_is(word, "move")};
    if (bough_quake_word_is(word, "autosprite")) {
        shader->is_sprites = true;
        return;
    }
    if (deform.is_move) {
        BoughVec2 first = pair(parser);
        deform.vector = bough_vec3(first.x, first.y, number(parser));
        deform.wave = wave(parser);
    } else if (bough_quake_word_is(word, "wave")) {
        float length = number(parser);
        deform.wave = wave(parser);
        if (deform.wave.frequency != 0) deform.spread = fabsf(length) > 0.01F ? 1 / length : 100;
    }
    if (shader->deform_count < QUAKE_MOST_DEFORMS &&
        (deform.is_move || deform.wave.shape == QUAKE_SINE))
        shader->deforms[shader->deform_count++] = deform;
    else
        lose(parser, "deformVertexes");
}

static void read_shader_line(Parser *parser, QuakeWord word) {
    QuakeShader *shader = parser->shader;
    if (bough_quake_word_is(word, "cull")) {
        word = argument(parser);
        if (IS_ONE_OF(word, "none", "disable", "twosided")) shader->culled = BOUGH_CULL_NONE;
        if (IS_ONE_OF(word, "back", "backside", "backsided")) shader->culled = BOUGH_CULL_FRONT;
    } else if (bough_quake_word_is(word, "polygonoffset")) {
        shader->is_offset = true;
    } else if (bough_quake_word_is(word, "skyparms")) {
        read_sky(parser);
    } else if (bough_quake_word_is(word, "deformvertexes")) {
        read_deform(parser);
    } else if (bough_quake_word_is(word, "fogparms")) {
        lose(parser, "fog");
    } else if (bough_quake_word_is(word, "portal")) {
        lose(parser, "the views in mirrors and portals");
    } else if (!starts_with(word, "q3map_") && !starts_with(word, "qer") &&
               !IS_ONE_OF(word, "surfaceparm", "sort", "nopicmip", "nomipmaps", "tesssize", "light",
                          "entitymergable", "clamptime")) {
        complain(parser, word, "a keyword");
    }
}

static void parse(Parser *parser) {
    QuakeShader *shader = parser->shader;
    QuakeStage spare, *stage = NULL;
    for (QuakeWord word; (word = bough_quake_word(&parser->words)).text;) {
        if (bough_quake_word_is(word, "}")) {
            if (!stage) return;
            stage = NULL;
        } else if (bough_quake_word_is(word, "{")) {
            if (stage) break;
            bool has_room = shader->stage_count < QUAKE_MOST_STAGES;
            if (!has_room) lose(parser, "stages past the 8th");
            stage = has_room ? &shader->stages[shader->stage_count++] : &spare;
            *stage = (QuakeStage){
                .destination = BOUGH_FACTOR_ZERO, .color = {1, 1, 1, 1}, .scale = {1, 1}};
        } else {
            stage ? read_stage_line(parser, stage, word) : read_shader_line(parser, word);
            bough_quake_skip_line(&parser->words);
        }
    }
    complain(parser, (QuakeWord){0}, "its closing brace");
}

QuakeShader *bough_quake_shader(QuakeImport *import, const char *name) {
    const char *key = shader_key(import, name);
    void **known = bough_quake_entry(import, &import->shaders, key);
    if (!known || *known) return known ? *known : NULL;
    QuakeShader *shader = *known = bough_quake_scratch(import, 1, sizeof *shader);
    const Script *script = *key ? find_script(import, key) : NULL;
    if (!shader) return NULL;
    shader->name = bough_quake_text(import, name, strlen(name));
    shader->is_scripted = script != NULL;
    if (script) parse(&(Parser){import, shader, script->file, script->words});
    shader->is_hidden = script ? !shader->stage_count && !shader->is_sky
                               : !strcmp(bough_path_name(key), "nodraw") || !strcmp(key, "null");
    return import->failed ? NULL : shader;
}
