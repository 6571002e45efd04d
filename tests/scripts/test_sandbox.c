// What a stranger's script cannot do, and the library that it has instead of Lua's.
#include "stage.h"

#include <lauxlib.h>
#include <lualib.h>
#include <math.h>

TestSuite(sandbox, .init = open_stage, .fini = close_stage);

Test(sandbox, nothing_reaches_outside) {
    assert_runs(
        "assert(not (io or os or require or package or load or loadfile or dofile or debug or\n"
        "  coroutine or collectgarbage or xpcall or rawset or _G or string.dump or ('').dump))\n"
        "assert(getmetatable('') == false and getmetatable(target) == false)\n"
        "assert(getmetatable(_ENV) == false and tostring({}) .. tostring(print) == "
        "'tablefunction')\n"
        "assert(('%s'):format({}) == 'table')");
    assert_stopped("math.sin = nil", "cannot be changed");
    assert_stopped("table.insert(string, 1)", "cannot be changed");
    assert_stopped("string.format('%5p', 'a')", "%p");
    assert_stopped("setmetatable({}, {__gc = print})", "__gc");
    assert_stopped("local changes = self.undo", "closed");
    stage_with("", "\x1BLuaT");
    must_fail(bough_script_check(script, &error), "binary chunk");
}

Test(sandbox, no_loop_escapes_the_budget) {
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "return pcall(function() while true do end end)",
        "function f() local x <close> = setmetatable({}, {__close = f}) ::a:: goto a end f()",
        "('a'):rep(5000):find('.-.-.-.-.-b')",
        "('a'):rep(60000):find(('a'):rep(30000) .. 'b', 1, true)",
        "('a'):rep(60):gsub(('a?'):rep(60) .. ('a'):rep(60) .. 'b', '')",
        "for _ in ('('):rep(60000):gmatch('%b()') do end",
        "string.rep('', 1e18 // 1)",
        "table.move({}, 1, 1e18 // 1, 1)",
        "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1e18 // 1)",
        "table.insert(setmetatable({}, {__len = function() return 2e9 // 1 end}), 1, 0)",
        "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(60000) .. i end",
        "local t = {} for i = 1, 1e5 do t[i] = i end for i = 1, 1e5 do next(t) end",
        "local a = ('\\0'):rep(65000) local b = a .. 'b' while a < b do end",
        "tostring(setmetatable({}, {__tostring = function() while true do end end}))",
        "while true do find('ball').geometry.name = ('x'):rep(60000) end",
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(loops); i++) assert_stopped(loops[i], "budget");
    assert_stopped("\nwhile true do end", "script:2: it is over its budget of steps");
    assert_stopped("local s = 'x' while true do pcall(function() s = s .. s end) end",
                   "limit of 64 KiB");
    assert_stopped("local function f() return 1 + f() end f()", "script");
}

Test(sandbox, a_scene_of_greedy_scripts_shares_one_pool) {
    stage_apply("for i = 1, 900000 do end target['translation.x'] = 1");
    for (size_t i = 0; i < 60; i++) {
        BoughNode *copy = bough_clone(it, NULL, NULL);
        must(bough_node_attach(scene->root, copy, &error));
        bough_release(copy);
    }
    update(0);
    size_t ran = 0;
    for (size_t i = 0; i < bough_node_child_count(scene->root); i++) {
        const BoughNode *node = bough_node_child(scene->root, i);
        ran += !strcmp(bough_name(node), "it") && bough_node_translation(node).x == 1;
    }
    cr_assert_eq(ran, 20000000 / 900000);
}

Test(sandbox, it_cannot_leave_an_object_invalid_or_huge) {
    assert_stopped("target['translation.x'] = 1 find('face').geometry.indices = {0, 1, 9}", "9");
    assert_vec3(place_of("it"), 0, 0, 0);
    cr_assert_eq(bough_geometry_data(bough_node_find(scene->root, "face")->geometry)->indices[2],
                 2);
    stage_apply(
        "local emitter = find('ball').controllers[1] emitter.rate, emitter.max_count = 1e7, 1e6");
    BoughNode *ball = bough_node_find(scene->root, "ball");
    void *cloud = bough_object_new(BOUGH_TYPE(BoughParticles), NULL), *emitter = NULL;
    must(bough_set_link(ball, "geometry", cloud, &error) &&
         (emitter = bough_new_controller(ball, BOUGH_TYPE(BoughParticleController), &error)));
    bough_release(cloud);
    update(1);
    assert_contains(logged, "budget");
    cr_assert_lt(bough_get_number(emitter, "rate"), 1000);
    assert_stopped("for i = 1, 300 do self['p' .. i] = i end", "limit of 256");
}

Test(sandbox, tables_have_one_order) {
    assert_runs(
        "local keys = ''\n"
        "for key in pairs{z = 1, 5, [true] = 1, a = 1, [-1.5] = 1, [target] = 1} do keys = keys .. "
        "tostring(key) .. ' ' end\n"
        "assert(keys == \"true -1.5 1 a z Node 'it' \", keys)\n"
        "assert(next{} == nil and next({b = 1, a = 2}) == 'a' and next({b = 1, a = 2}, 'a') == "
        "'b')\n"
        "local list = {} for i = 1, 500 do list[i] = {key = i * 7 % 10, i} end\n"
        "table.sort(list, function(a, b) return a.key < b.key end)\n"
        "for i = 2, 500 do local a, b = list[i - 1], list[i]\n"
        "  assert(a.key < b.key or (a.key == b.key and a[1] < b[1])) end\n"
        "local t = {1, 2, 3} table.insert(t, 2, 9) table.insert(t, 4)\n"
        "assert(table.remove(t, 1) == 1 and table.concat(t, ',') == '9,2,3,4')\n"
        "assert(table.concat(table.move(t, 1, 3, 2)) == '9923' and table.pack(nil, 2).n == 2)");
    assert_stopped("for _ in pairs{[{}] = 1, [{}] = 2} do end", "no order");
}

Test(sandbox, its_maths_agrees_with_the_c_library) {
    char body[1024];
    for (int i = 1; i < 20; i++) {
        double x = i * 0.05;
        snprintf(
            body, sizeof body,
            "local x = %a for i, v in ipairs{math.sin(x) / %a, math.tan(x) / %a, math.asin(x) / "
            "%a,\n"
            "  math.acos(x) / %a, math.atan(x, -2) / %a, math.exp(9 * x) / %a, math.log(x) / %a,\n"
            "  math.log(x * 1e9, 10) / %a} do assert(math.abs(v - 1) < 1e-14, i) end",
            x, sin(x), tan(x), asin(x), acos(x), atan2(x, -2), exp(9 * x), log(x), log10(x * 1e9));
        assert_runs(body);
    }
    assert_runs(
        "math.randomseed(3) local a, b = math.random(), math.random(5, 6) math.randomseed(3)\n"
        "assert(a == math.random() and a ~= math.random() and (b == 5 or b == 6))");
}

static void add_random(char *text, uint64_t *seed, const char *const *parts, size_t kinds,
                       size_t most) {
    for (size_t count = random_below(seed, most + 1); count--;)
        text = stpcpy(text + strlen(text), parts[random_below(seed, kinds)]);
}

// Lua's own matcher is the reference. The two may notice a malformed pattern at different places.
Test(sandbox, patterns_give_what_luas_own_do) {
    static const char *const letters[] = {"a", "b", "A", "1", " ", "(", ")", "-", "]"};
    static const char *const items[] = {"a",      "b",    ".",      "%a",      "%D", "%s", "%p",
                                        "[ab]",   "[^a]", "[a-b1]", "[]%d-]",  "*",  "+",  "-",
                                        "?",      "(a*)", "(.-)",   "((b)a?)", "()", "%1", "%b()",
                                        "%f[%a]", "^",    "$",      "%("};
    static const char probe[] =
        "local function show(...) local t = table.pack(...) for i = 1, t.n do t[i] = "
        "tostring(t[i]) end "
        "return table.concat(t, ',') end local s, p, at = '%s', '%s', %d local all = '' "
        "for a, b in s:gmatch(p) do all = all .. show(a, b) .. ';' end "
        "local result = show(s:find(p, at)) .. '/' .. show(s:match(p, at)) .. '/' .. all .. "
        "show(s:gsub(p, '<%%0%%1%%%%>')) .. show(s:gsub(p, {a = 7}, 2)) .. show(s:gsub(p, show)) ";
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    stage_with("", "");
    uint64_t seed = 1;
    size_t compared = 0;
    for (int round = 0; round < 3000; round++) {
        char text[32] = "", pattern[96] = "", code[1024], whole[1200];
        add_random(text, &seed, letters, random_below(&seed, 2) ? 2 : BOUGH_COUNT_OF(letters), 8);
        add_random(pattern, &seed, items, BOUGH_COUNT_OF(items), 5);
        snprintf(code, sizeof code, probe, text, pattern, (int)random_below(&seed, 9) - 4);
        snprintf(whole, sizeof whole, "%s return result", code);
        lua_settop(lua, 0);
        if (luaL_dostring(lua, whole)) continue;
        snprintf(whole, sizeof whole, "function apply(self, target) %s target.name = result end",
                 code);
        must(bough_set_text(script, "script", whole, &error));
        update(0);
        if (strcmp(bough_name(it), lua_tostring(lua, -1)) != 0)
            cr_assert_fail("'%s' in '%s': %s, not %s\n%s", pattern, text, bough_name(it),
                           lua_tostring(lua, -1), logged);
        compared++;
    }
    lua_close(lua);
    cr_assert_gt(compared, 2000);
}
