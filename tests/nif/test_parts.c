// Putting files together: parts on a skeleton, and lists of animations.
#include "builder.h"

#include <string.h>

static const char *const NO_BIND = UNTURNED " z12 1.0 z16";

// The hand is at (0, 0, 3), on a spine at (0, 0, 2).
static void place_skeleton(void) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "skeleton", .children = "1");
    NODE("NiNode", .name = "Spine", .transform = AT(0.0, 0.0, 2.0), .children = "2");
    NODE("NiNode", .name = "Hand", .transform = AT(0.0, 0.0, 1.0));
    place_file("skeleton.nif", finish(nif));
}

// The triangle's corners follow a loose bone, which also holds a ring.
static void place_glove(const char *bone) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "glove", .children = "1 2", .properties = "7");
    NODE("NiNode", .name = bone, .transform = AT(0.0, 0.0, 3.0), .children = "6");
    SHAPE("NiTriShape", 3, 4, .name = "leather");
    add_triangle(nif);
    block(nif, "NiSkinInstance", "5 0 [1]");
    block(nif, "NiSkinData", UNTURNED " z12 1.0 1 -1 %s 3h 0h 1.0 1h 1.0 2h 1.0", NO_BIND);
    SHAPE("NiTriShape", 3, 0, .name = "ring", .transform = AT(5.0, 0.0, 0.0));
    add_material(nif, 0, 0.5);
    place_file("glove.nif", finish(nif));
}

// It moves the spine to (0, 7, 0), and keeps the hand 1 above that.
static Bytes sequence(const char *name, const char *spine, const char *hand) {
    Nif *nif = &(Nif){.version = VERSION(20, 1, 0, 3)};
    block(nif, "NiControllerSequence", "'%s' 2 1", name);
    put_track(nif, 1, -1, spine, "NiTransformController", "");
    put_track(nif, 2, -1, hand, "NiTransformController", "");
    put(nif, "1.0 -1 2 1.0 0.0 1.0 -1 ''");
    block(nif, "NiTransformInterpolator", "0.0 7.0 0.0 1.0 z12 1.0 -1");
    block(nif, "NiTransformInterpolator", "0.0 0.0 1.0 1.0 z12 1.0 -1");
    return finish(nif);
}

static BoughScene *assembled;

static void release_assembled(void) {
    bough_release(assembled);
}

TestSuite(parts, .fini = release_assembled);

// Returns the warnings.
static const char *assemble(const char *arguments) {
    CommandResult result = run_command("bough convert %s out.bough", arguments);
    cr_assert_eq(result.status, 0, "%s", result.err);
    bough_release(assembled);
    must(assembled = bough_load(scratch_path("out.bough"), NULL, &error));
    pose(assembled, 0);
    return result.err;
}

static BoughVec3 first_corner(const char *name) {
    BoughPose posed;
    cr_assert(bough_mesh_pose((BoughMesh *)node_named(assembled, name), &posed));
    return bough_affine_point(&posed.world, posed.positions[0]);
}

Test(parts, skins_and_rigid_pieces_follow_the_skeletons_bones) {
    place_skeleton();
    place_glove("HAND");
    place_file("a.kf", sequence("Step", "Spine", "Hand"));
    cr_assert_str_eq(assemble("skeleton.nif --part glove.nif --with a.kf"), "");
    assert_vec3(first_corner("leather"), 0, 0, 3);
    play(assembled, "Step", 0.5);
    assert_vec3(first_corner("leather"), 0, 7, 1);
    assert_vec3(first_corner("ring"), 5, 7, 1);
    cr_assert_null(bough_node_find(assembled->root, "HAND"));
    cr_assert_eq(((BoughMaterial *)state_at(assembled, "ring", BOUGH_STATE_MATERIAL))->opacity,
                 0.5F);
}

Test(parts, what_does_not_fit_is_warned_of) {
    place_skeleton();
    place_glove("Hand");
    place_file("a.kf", sequence("Step", "Spine", "Hand"));
    assert_contains(assemble("glove.nif --with a.kf"), "give this model with --part");
    place_glove("Tail");
    assert_contains(assemble("skeleton.nif --part glove.nif"),
                    "such as 'Tail', will not follow it");
    assert_vec3(first_corner("leather"), 0, 0, 3);
    assert_contains(run_command("bough convert skeleton.nif --part out.bough out.bough").err,
                    "--force");
}

Test(parts, a_rigid_part_goes_on_the_bone_that_it_or_the_user_names) {
    place_skeleton();
    Nif *nif = &(Nif){.version = OBLIVION};
    SHAPE("NiTriShape", 1, 0, .name = "sword", .extra = 2, .transform = AT(1.0, 0.0, 0.0));
    add_triangle(nif);
    add_extra(nif, "NiStringExtraData", "Prn", 0, "'Hand'");
    place_file("sword.nif", finish(nif));
    assemble("skeleton.nif --part sword.nif");
    assert_vec3(first_corner("sword"), 1, 0, 3);
    assemble("skeleton.nif --part sword.nif@spine");
    assert_vec3(first_corner("sword"), 1, 0, 2);
    CommandResult result = run_command("bough info skeleton.nif --part sword.nif@Foot");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "sword.nif: the skeleton has no bone 'Foot'");
}

static void assert_clips(const char *first, const char *second) {
    cr_assert_eq(bough_list_count(assembled, "clips"), 2);
    cr_assert_str_eq(bough_name(bough_list_at(assembled, "clips", 0)), first);
    cr_assert_str_eq(bough_name(bough_list_at(assembled, "clips", 1)), second);
}

static Bytes kfm(bool early) {
    Bytes file = {0};
    const char *start =
        early ? ";Gamebryo KFM File Version 1.2.4b\n" : ";Gamebryo KFM File Version 2.0.0.0b\n\1";
    const char *name = early ? "<name>" : "";
    add_bytes(&file, start, strlen(start));
    add_words(&file, "<skeleton.nif> <root> z16 4");
    add_words(&file, "1 %s <.\\Moves\\B.KF> 0 3  2 5  3 4  4 0 0.5 1 <a> <b> 1 2 0.5", name);
    add_words(&file, "2 %s <gone.kf> 0 0  3 %s <moves/a.kf> 0 0  4 %s <moves/b.kf> 0 0  0", name,
              name, name);
    return file;
}

Test(parts, with_takes_a_folder_or_a_kfm_file) {
    place_skeleton();
    place_file("moves/a.kf", sequence("Walk", "Spine", "Hand"));
    place_file("moves/b.kf", sequence("Run", "Spine", "Hand"));
    place_file("moves/c.kf", sequence("Fly", "Wing", "Tip"));
    assert_contains(assemble("skeleton.nif --with moves"), "c.kf: it animates no node");
    assert_clips("Walk", "Run");
    for (int early = 0; early < 2; early++) {
        Bytes list = kfm(early);
        place_file("a.kfm", list);
        assert_contains(assemble("skeleton.nif --with a.kfm"), "'gone.kf' was not found");
        assert_clips("Run", "Walk");
        list.size -= 9;
        place_file("torn.kfm", list);
        assert_contains(run_command("bough info skeleton.nif --with torn.kfm").err,
                        "torn.kfm: it is cut short");
    }
    assert_contains(run_command("mkdir in; bough info skeleton.nif --with a.kfm --confine in").err,
                    "none of its animations was found");
}

Test(parts, check_names_the_bones_that_an_animation_lacks) {
    place_skeleton();
    place_file("wag.kf", sequence("wag", "Spine", "Tail"));
    CommandResult result = run_command("bough check --strict --json skeleton.nif --with wag.kf");
    cr_assert_eq(result.status, 1);
    assert_contains(result.out, "wag.kf: the scene has no node 'Tail'");
    cr_assert_eq(run_command("bough check skeleton.nif --part none.nif").status, 1);
}
