#include "drive.h"

#include "tests/support/display.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <dlfcn.h>
#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// Xlib is there for the window already, so the tests need not link to it.
#define XLIB(function) ((__typeof__(function) *)dlsym(dlopen("libX11.so.6", RTLD_NOW), #function))

Control picture;

static Display *display;
static Window window;
static pid_t viewer;
static BoughTexture *pictures[256];
static size_t picture_count;

static void clean_up(void) {
    while (picture_count) bough_release(pictures[--picture_count]);
}

static void connect_display(void) {
    if (display) return;
    start_display();
    display = XLIB(XOpenDisplay)(NULL);
    cr_assert(display);
    // On a busy machine a key can stay down long enough to repeat.
    XLIB(XAutoRepeatOff)(display);
    XLIB(XSync)(display, False);
}

void set_dots_per_inch(int dots) {
    connect_display();
    char text[32];
    int length = snprintf(text, sizeof text, "Xft.dpi: %d\n", dots);
    XLIB(XChangeProperty)
    (display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
     (unsigned char *)text, length);
    XLIB(XSync)(display, False);
}

static const char *messages(void) {
    return file_contents(scratch_path("messages"), NULL);
}

static void wait_a_little(void) {
    cr_assert_eq(waitpid(viewer, NULL, WNOHANG), 0, "the viewer has ended: %s", messages());
    static int waits;
    cr_assert_lt(waits++, 3000, "the viewer never got there: %s", messages());
    usleep(30000);
}

void await_title(const char *name) {
    CommandResult found;
    while ((found = run_command("xdotool search --onlyvisible --name '^%s - Bough$'", name)).status)
        wait_a_little();
    window = strtoul(found.out, NULL, 10);
}

void await_message(const char *words) {
    while (!strstr(messages(), words)) wait_a_little();
}

static bool read_control(const char *name, Control *control) {
    FILE *list = fopen(scratch_path("controls"), "r");
    if (!list) return false;
    bool found = false;
    for (char line[512]; !found && fgets(line, sizeof line, list);) {
        char *rest = line;
        int numbers[4];
        for (size_t i = 0; i < 4; i++) numbers[i] = (int)strtol(rest, &rest, 10);
        rest[strcspn(rest, "\n")] = '\0';
        found = *rest && strcmp(rest + 1, name) == 0;
        *control = (Control){numbers[0] + numbers[2] / 2, numbers[1] + numbers[3] / 2, numbers[2],
                             numbers[3]};
    }
    fclose(list);
    return found;
}

// The mouse goes to a new place on the window's top edge, where there is nothing to point at.
static void await_fresh_controls(void) {
    static int turn;
    int x = 2 + 2 * (turn++ % 100);
    input("mousemove %d 0", x);
    Control mouse;
    while (!read_control("mouse", &mouse) || mouse.x != x || mouse.y != 0) wait_a_little();
}

bool has_control(const char *name) {
    await_fresh_controls();
    return read_control(name, &(Control){0});
}

Control find_control(const char *name) {
    await_fresh_controls();
    Control control;
    for (uint64_t began = wait_clock_us(); !read_control(name, &control);)
        pause_or_give_up(began, name);
    return control;
}

void click_control(const char *name) {
    Control control = find_control(name);
    click(control.x, control.y);
}

void drag_control(const char *name, int right, int down) {
    Control control = find_control(name);
    drag(1, control.x, control.y, control.x + right, control.y + down);
}

void drag_picture(int button, int right, int down) {
    int x = picture.x - picture.width / 3, y = picture.y - picture.height / 4;
    drag(button, x, y, x + right, y + down);
}

static void take_window(const char *name) {
    await_title(name);
    input("set_window --classname used %lu windowfocus --sync %lu", window, window);
    picture = find_control("picture");
}

void launch(const char *name, const char *arguments) {
    connect_display();
    remove(scratch_path("controls"));
    char command[1024];
    snprintf(command, sizeof command,
             "cd '%s' && XDG_STATE_HOME=\"$PWD/state\" BOUGH_VIEW_CONTROLS=controls "
             "exec '%s/bin/bough' view %s 2>'%s'",
             scratch_path(""), BUILD_DIR, arguments, scratch_text("messages", ""));
    viewer = fork();
    if (viewer == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    take_window(name);
}

// The new window may get the old one's number, so that is told by a mark left on it.
void await_new_window(const char *name) {
    wait_until(run_command("xdotool search --onlyvisible --classname '^used$'").status != 0);
    remove(scratch_path("controls"));
    take_window(name);
}

void crash(void) {
    kill(viewer, SIGKILL);
    waitpid(viewer, NULL, 0);
}

int await_exit(void) {
    int status;
    pid_t ended;
    wait_until((ended = waitpid(viewer, &status, WNOHANG)));
    cr_assert_eq(ended, viewer);
    cr_assert(WIFEXITED(status), "the viewer crashed: %s", messages());
    return WEXITSTATUS(status);
}

void quit(void) {
    keys("ctrl+q");
    cr_assert_eq(await_exit(), 0, "%s", messages());
}

void input(const char *format, ...) {
    char commands[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(commands, sizeof commands, format, arguments);
    va_end(arguments);
    CommandResult result = run_command("xdotool %s", commands);
    cr_assert_eq(result.status, 0, "%s: %s", commands, result.err);
}

// GLFW takes a key that comes again within 20 ms for a repeat.
void keys(const char *names) {
    input("key --delay 50 %s", names);
}

void click(int x, int y) {
    input("mousemove %d %d mousedown 1 mouseup 1", x, y);
}

void drag(int button, int from_x, int from_y, int to_x, int to_y) {
    input("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", from_x, from_y, button, to_x,
          to_y, button);
}

void enter(const char *text) {
    input("type --delay 6 -- '%s'", text);
    keys("Return");
}

void go_to_time(const char *seconds) {
    keys("ctrl+t");
    enter(seconds);
}

void select_named(const char *name) {
    keys("ctrl+f");
    enter(name);
    keys("ctrl+f Escape");
}

static Atom atom(const char *name) {
    return XLIB(XInternAtom)(display, name, False);
}

static void send_message(const char *type, long first, long second, long third) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = window,
                                .message_type = atom(type),
                                .format = 32,
                                .data.l = {first, second, third}}};
    XLIB(XSendEvent)(display, window, False, NoEventMask, &event);
    XLIB(XSync)(display, False);
}

void close_window(void) {
    send_message("WM_PROTOCOLS", (long)atom("WM_DELETE_WINDOW"), 0, 0);
}

// The source's side of XDND.
void drop_file(const char *path) {
    Window source =
        XLIB(XCreateSimpleWindow)(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XLIB(XSetSelectionOwner)(display, atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", (long)source, 5L << 24, (long)atom("text/uri-list"));
    send_message("XdndDrop", (long)source, 0, CurrentTime);
    XEvent event;
    wait_until(XLIB(XCheckTypedEvent)(display, SelectionRequest, &event));
    XSelectionRequestEvent asked = event.xselectionrequest;
    char uri[1024];
    int length = snprintf(uri, sizeof uri, "file://%s\r\n", path);
    XLIB(XChangeProperty)
    (display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
     (unsigned char *)uri, length);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property};
    XLIB(XSendEvent)(display, asked.requestor, False, NoEventMask, &event);
    XLIB(XSync)(display, False);
}

void compile_plugin(const char *name, const char *source) {
    scratch_text("plugin.c", source);
    CommandResult built =
        run_command("cc -shared -fPIC -I'%s/build/include' plugin.c -o next.so && cp next.so %s",
                    SOURCE_DIR, name);
    cr_assert_eq(built.status, 0, "%s", built.err);
}

BoughImage read_picture(const char *name) {
    size_t size;
    const char *bytes = file_contents(scratch_path(name), &size);
    if (!picture_count) atexit(clean_up);
    cr_assert_lt(picture_count, BOUGH_COUNT_OF(pictures));
    BoughTexture *texture = pictures[picture_count++] = bough_new(BoughTexture);
    BoughImage image;
    must(bough_set_array(texture, "encoded", bytes, size, 1, &error) &&
         bough_texture_image(texture, &image, &error));
    return image;
}

static BoughImage shoot(const char *key) {
    keys(key);
    glob_t found;
    const char *pattern = scratch_path("*-001.png");
    for (; glob(pattern, 0, NULL, &found) != 0; globfree(&found)) wait_a_little();
    cr_assert_eq(rename(found.gl_pathv[0], scratch_path("shot.png")), 0);
    globfree(&found);
    return read_picture("shot.png");
}

BoughImage scene_shot(void) {
    return shoot("F12");
}

BoughImage window_shot(void) {
    return shoot("shift+F12");
}

Patch red_patch(BoughImage image) {
    int left = INT32_MAX, right = -1, top = INT32_MAX, bottom = -1, count = 0;
    for (int y = 0; y < (int)image.height; y++) {
        for (int x = 0; x < (int)image.width; x++) {
            const uint8_t *pixel = image.pixels + 4 * ((size_t)y * image.width + x);
            if (pixel[0] < 40 || pixel[1] > 10 || pixel[2] > 10) continue;
            count++;
            left = x < left ? x : left;
            right = x > right ? x : right;
            top = y < top ? y : top;
            bottom = y;
        }
    }
    if (!count) return (Patch){0};
    return (Patch){count, right - left + 1, bottom - top + 1,
                   (left + right + 1 - (double)image.width) / 2,
                   ((double)image.height - top - bottom - 1) / 2};
}

int count_color(BoughImage image, uint32_t color) {
    const uint8_t wanted[] = {color >> 16, color >> 8, color};
    int count = 0;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        count += memcmp(image.pixels + 4 * i, wanted, 3) == 0;
    return count;
}

int count_differences(BoughImage a, BoughImage b) {
    cr_assert(a.width == b.width && a.height == b.height);
    int count = 0;
    for (size_t i = 0; i < (size_t)a.width * a.height; i++)
        count += memcmp(a.pixels + 4 * i, b.pixels + 4 * i, 3) != 0;
    return count;
}

const double *traced_world(const char *arguments, const char *node) {
    static double world[16];
    CommandResult traced = run_command("bough trace --json %s", arguments);
    cr_assert_eq(traced.status, 0, "%s", traced.err);
    json_t *trace = json_loads(traced.out, 0, NULL), *row, *matrix = NULL;
    size_t index;
    json_array_foreach(json_object_get(trace, "nodes"), index, row) {
        if (strcmp(json_string_value(json_object_get(row, "name")), node) == 0)
            matrix = json_object_get(row, "world");
    }
    cr_assert(matrix, "there is no node %s", node);
    for (size_t i = 0; i < 16; i++) world[i] = json_number_value(json_array_get(matrix, i));
    json_decref(trace);
    return world;
}
