// Ten thousand lifts, each with a controller of its own: in Lua, and the same in C.
#include "bench.h"

enum {
    LIFTS = 10000
};

typedef struct BenchLift {
    BoughController base;
    double speed;
} BenchLift;

static const char SCRIPT[] = "function apply(self, target, time)\n"
                             "  target.translation = {0, self.speed * time, 0}\n"
                             "end\n";

static void lift(BoughController *self, BoughObject *target, double time) {
    bough_node_set_translation((BoughNode *)target,
                               bough_vec3(0, (float)(((BenchLift *)self)->speed * time), 0));
}

BOUGH_DEFINE_TYPE(BenchLift, BoughController,
                  .methods = &(const BoughControllerMethods){.apply = lift},
                  BOUGH_FIELDS(BOUGH_FIELD(BenchLift, speed, .help = "Units a second")));

static void add_lift(BoughNode *root, bool is_scripted, double speed) {
    BoughNode *node = bough_node_new_child(root, BOUGH_TYPE(BoughNode), NULL, &last_error);
    const BoughType *type = is_scripted ? BOUGH_TYPE(BoughScriptController) : BOUGH_TYPE(BenchLift);
    void *controller = node ? bough_new_controller(node, type, &last_error) : NULL;
    require(controller &&
            (!is_scripted || bough_set_text(controller, "script", SCRIPT, &last_error)));
    void *holder =
        is_scripted ? bough_script_parameter(controller, "speed", &last_error) : controller;
    require(holder &&
            bough_set_number(holder, is_scripted ? "number" : "speed", speed, &last_error));
}

static void update(void *root, int frame) {
    require(bough_update(root, frame / 60.0));
}

void bench_scripts(int nodes) {
    (void)nodes;
    for (int is_scripted = 1; is_scripted >= 0; is_scripted--) {
        BoughNode *root = bough_new(BoughNode);
        require(root != NULL);
        for (int i = 0; i < LIFTS; i++) add_lift(root, is_scripted, i % 4);
        double ms = measure((Steps){update, .context = root}), heights = 0;
        update(root, 120);
        for (size_t i = 0; i < LIFTS; i++)
            heights += bough_node_translation(bough_node_child(root, i)).y;
        report(is_scripted ? "scripts" : "scripts_in_c", LIFTS, ms, "ms", heights);
        expect(100000, heights, 2 * 1.5 * LIFTS, 0, 0);
        bough_release(root);
    }
}
