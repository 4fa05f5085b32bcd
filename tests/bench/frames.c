// frames click|pan|edit FILE [CLANG_FLAGS]: drives the real window, and prints each frame's wall and CPU milliseconds.
// A frame is timed from the input to the moment when the display server has its pixels.
#include "ui/canvas/viewport.h"
#include "ui/window/application.h"
#include "ui/window/window.h"

#include <math.h>
#include <time.h>

enum { N_FRAMES = 300, N_EDITS = 15, PAUSE_MS = 60, TYPING_MS = 600, SETTLING_MS = 1500 };

typedef struct Bench Bench;

struct Bench {
    void (*prepare)(Bench *bench); // before each frame, untimed; may be NULL
    void (*act)(Bench *bench);
    UiSession *session;
    GtkWidget *window;
    UiViewport *viewport;
    Result *outdated; // by an edit
    guint n_frames;
    guint frame;
    bool timing;
    double wall;
    double cpu;
};

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static UiViewport *find_viewport(GtkWidget *widget)
{
    UiViewport *found = UI_IS_VIEWPORT(widget) ? UI_VIEWPORT(widget) : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_viewport(child);
    return found;
}

// Far apart, so that each has other partners and another pointer than the last.
static IrValueId next_call(const Bench *bench)
{
    const Result *result = ui_session_get_result(bench->session);
    return result_nth_verdict(result, bench->frame * 37 % result_n_verdicts(result))->call;
}

static GraphRect next_line(const Bench *bench)
{
    return graph_scene_instruction_rect(ui_session_get_scene(bench->session), next_call(bench));
}

static void scroll_to_call(Bench *bench)
{
    GraphRect bounds = graph_scene_bounds(ui_session_get_scene(bench->session));
    ui_viewport_frame(bench->viewport, &(UiFraming){bounds, next_line(bench), 1, 1}, UI_JUMP);
}

static void click_call(Bench *bench)
{
    GdkRectangle line = ui_viewport_area(bench->viewport, next_line(bench));
    GraphHit hit = ui_viewport_hit(bench->viewport, line.x + 30, line.y + line.height / 2.0);
    g_assert_cmpint(hit.kind, ==, GRAPH_HIT_INSTRUCTION);
    GraphView view = *ui_session_get_view(bench->session);
    graph_view_select(&view, hit.instruction);
    ui_session_set_view(bench->session, &view);
    g_assert_cmpint(ui_session_get_verdict(bench->session)->call, ==, next_call(bench));
}

// Down the whole graph, while zooming from 150% out to all of it and back, twice.
static void pan_and_zoom(Bench *bench)
{
    GraphRect bounds = graph_scene_bounds(ui_session_get_scene(bench->session));
    double progress = (double)bench->frame / N_FRAMES;
    double fitting = ui_camera_fitting_zoom(ui_viewport_get_camera(bench->viewport), bounds);
    double zoom = 1.5 * pow(fitting / 1.5, 1 - fabs(fmod(progress * 4, 2) - 1));
    GraphRect anchor = {graph_rect_centre(bounds).x, bounds.y + bounds.height * progress, 1, 1};
    ui_viewport_frame(bench->viewport, &(UiFraming){bounds, anchor, zoom, zoom}, UI_JUMP);
}

// What the editor does when the pause after a keystroke ends.
static void edit_source(Bench *bench)
{
    UiLoadRequest request = *ui_session_get_request(bench->session);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(request.path, &text, NULL, NULL));
    char *edited = g_strdup_printf("%s\nint edit%u;\n", text, bench->frame);
    g_autoptr(GBytes) source = request.source = g_bytes_new_take(edited, strlen(edited));
    bench->outdated = result_ref(ui_session_get_result(bench->session));
    ui_session_reload(bench->session, &request);
}

static gboolean on_tick(GtkWidget *window G_GNUC_UNUSED, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data)
{
    Bench *bench = data;
    bench->timing = true;
    bench->wall = milliseconds(CLOCK_MONOTONIC);
    bench->cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    bench->act(bench);
    return G_SOURCE_REMOVE;
}

static void request_frame(gpointer data)
{
    Bench *bench = data;
    gtk_widget_add_tick_callback(bench->window, on_tick, bench, NULL);
}

// The benchmark compiles the file meanwhile, so that the two take turns.
static void await_turn(gpointer data)
{
    puts("waiting");
    fflush(stdout);
    getchar();
    request_frame(data);
}

static void next_frame(gpointer data)
{
    Bench *bench = data;
    if (bench->frame == bench->n_frames) {
        gtk_window_destroy(GTK_WINDOW(bench->window));
    } else if (bench->prepare) {
        bench->prepare(bench);
        g_timeout_add_once(PAUSE_MS, request_frame, bench);
    } else if (bench->act == edit_source) {
        g_timeout_add_once(TYPING_MS, await_turn, bench);
    } else {
        request_frame(bench);
    }
}

static void after_paint(Bench *bench)
{
    if (!bench->timing || ui_session_get_result(bench->session) == bench->outdated)
        return;
    g_clear_pointer(&bench->outdated, result_unref);
    gdk_display_sync(gtk_widget_get_display(bench->window));
    g_print("%f %f\n", milliseconds(CLOCK_MONOTONIC) - bench->wall, milliseconds(CLOCK_THREAD_CPUTIME_ID) - bench->cpu);
    bench->timing = false;
    bench->frame++;
    g_idle_add_once(next_frame, bench);
}

static void on_opened(GObject *session, GAsyncResult *result, gpointer data)
{
    Bench *bench = data;
    if (!ui_session_open_finish(UI_SESSION(session), result))
        g_error("%s", ui_session_get_failure(bench->session)->error->message);
    bench->viewport = find_viewport(bench->window);
    g_signal_connect_swapped(gtk_widget_get_frame_clock(bench->window), "after-paint", G_CALLBACK(after_paint), bench);
    g_timeout_add_once(SETTLING_MS, next_frame, bench);
}

static void on_activate(GtkApplication *application, Bench *bench)
{
    bench->window = GTK_WIDGET(ui_window_new(application, bench->session));
    gtk_window_present(GTK_WINDOW(bench->window));
}

int main(int count, char **arguments)
{
    g_assert_cmpint(count, >=, 3);
    g_autoptr(UiSession) session = ui_session_new();
    Bench bench = {.act = pan_and_zoom, .session = session, .n_frames = N_FRAMES};
    if (g_str_equal(arguments[1], "click")) {
        bench.prepare = scroll_to_call;
        bench.act = click_call;
    } else if (g_str_equal(arguments[1], "edit")) {
        bench.act = edit_source;
        bench.n_frames = N_EDITS;
    }
    UiLoadRequest request = {.path = arguments[2], .clang_flags = arguments + 3, .pipeline = ARC_DEFAULT_PIPELINE};
    ui_session_open(session, &request, NULL, on_opened, &bench);
    g_autoptr(GtkApplication) application = ui_application_new();
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), &bench);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}
