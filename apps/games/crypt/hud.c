#include "crypt.h"

#include <stdio.h>

const BoughVec4 gold = {1, 0.78F, 0.3F, 1};
static const BoughVec4 blood = {0.85F, 0.1F, 0.12F, 1}, dark = {0.1F, 0.08F, 0.1F, 0.8F};

static void draw_heart(BoughCanvas *canvas, BoughVec2 at, BoughVec4 color) {
    bough_canvas_text(canvas, at, "♥",
                      &(BoughTextStyle){.size = 34, .color = color, .shadow = true});
}

// For those that take many blows.
static void draw_health_bars(BoughApp *app, BoughCanvas *canvas) {
    BoughWorld *world = bough_app_world(app);
    BoughQuery monsters = {.all = {BOUGH_TYPE(Monster), BOUGH_TYPE(Fighter)}};
    for (BoughRun run = bough_query(world, &monsters); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            const Fighter *fighter = &bough_column(&run, Fighter)[i];
            BoughVec3 at = bough_entity_position(world, run.entities[i]);
            BoughVec2 above;
            if (!fighter->steady || !bough_column(&run, Monster)[i].awake ||
                !can_see(world, bough_entity_position(world, the_hero(world)), at) ||
                !bough_app_point_on_canvas(app, bough_vec3(at.x, at.y + 3, at.z), &above))
                continue;
            float width = 10 * (float)fighter->health;
            bough_canvas_fill(canvas, (BoughRect){above.x - width / 2, above.y, width, 7}, 3,
                              blood);
        }
}

static void draw_news(BoughCanvas *canvas, const Quest *quest) {
    static const char *const news[] = {
        [NEWS_START] = "The door is locked, and its key lies in the crypt below.",
        [NEWS_LOCKED] = "Locked. Find the stairs, and the key.",
        [NEWS_KEY] = "The key! And now all the dead are awake. Get back to the door.",
        [NEWS_OPEN] = "The key turns."};
    BoughRect area = bough_canvas_area(canvas);
    float alpha = clamp(5 - quest->news_age, 0, 1);
    if (alpha == 0 || quest->outcome != OUTCOME_PLAYING) return;
    BoughTextStyle style = {.size = 22,
                            .color = {gold.x, gold.y, gold.z, alpha},
                            .anchor = {0.5F, 0.5F},
                            .max_width = area.width - 40,
                            .wrap = true,
                            .shadow = true};
    bough_canvas_text(canvas, (BoughVec2){area.width / 2, area.height / 5}, news[quest->news],
                      &style);
}

void draw_hud(BoughApp *app, BoughCanvas *canvas) {
    BoughWorld *world = bough_app_world(app);
    const Quest *quest = bough_resource(world, Quest);
    const Fighter *hero = bough_component(world, the_hero(world), Fighter);
    draw_health_bars(app, canvas);
    for (int32_t i = 0; i < (int32_t)quest->full_health && i < 40; i++)
        draw_heart(canvas, (BoughVec2){20 + 32 * (float)i, 10}, i < hero->health ? blood : dark);
    char text[48];
    snprintf(text, sizeof text, "%s%u of %u slain", quest->has_key ? "The key  ·  " : "",
             quest->slain, quest->monsters);
    bough_canvas_text(
        canvas, (BoughVec2){bough_canvas_area(canvas).width - 22, 22}, text,
        &(BoughTextStyle){.size = 18, .color = gold, .anchor = {1, 0}, .shadow = true});
    if (!bough_app_loop(app)->paused) draw_news(canvas, quest);
}
