/* One frame: the title line, the panels in their frames, and the bottom line. */
#include "present/explain/label.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "ui/core/revision.h"
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"
#include "ui/views/views.h"

/* For a view that lists none. */
static const Hint MAIN_HINTS[] = {
    {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},
    {REQUEST_STEP, "step"},
    {REQUEST_USAGES, "usages"},
    {REQUEST_DEFINITION, "definition"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_OPEN, "open"},
    {REQUEST_GO_TO, "go to"},
    {REQUEST_FIND, "find"},
    {REQUEST_HIERARCHY, "hierarchy"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_EDIT, "edit"},
    {REQUEST_COPY, "copy"},
    {REQUEST_NONE, NULL},
};

const Hint LIST_HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_BACK, "close"},       {REQUEST_SEARCH, "search"},
    {REQUEST_ZOOM, "zoom"},       {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

static int32_t width_of(const GString *marked)
{
    return marked_width(marked_of(marked), G_MAXINT16);
}

void text_key(Text *text, const Explorer *explorer, Request request)
{
    const Key key = keymap_key(explorer->config.keymap, request, 0);
    g_autofree char *name = key == K_NONE ? g_strdup("(no key)") : key_label(key);
    text_name(text, STYLE_KEY, slice_of(name));
}

static void add_facts(Text *text, Explorer *explorer, bool briefly)
{
    const Document *const document = explorer->scene.document;
    jobs_add_progress(explorer->jobs, text);
    if (!document || scene_shows_program(&explorer->scene))
        return;
    revision_add_state(text, explorer);
    uint32_t problems = 0;
    for (uint32_t i = 0; i < document->findings->len; i++)
        problems += !((const Finding *)document->findings->pdata[i])->is_note;
    if (document->findings->len > 0) {
        text_style(text, problems ? STYLE_PROBLEM : STYLE_NOTE);
        text_add(text, "! ");
        text_count(text, problems ? problems : document->findings->len,
                   problems ? "problem" : "note", problems ? "problems" : "notes");
        text_styled(text, STYLE_DIM, " · ");
    }
    if (document->cls)
        text_version(text, document->cls->major, document->cls->minor);
    if (document->cls && briefly)
        return;
    text_styled(text, STYLE_DIM, document->cls ? " · " : "");
    const bool is_whole = document->cls || !document->entry;
    text_count(text, is_whole ? document_bytes(document).length : document->entry->size, "byte",
               "bytes");
}

/* The larger `brevity` is, the more is left out. */
static void add_breadcrumbs(Text *text, const Scene *scene, uint32_t brevity)
{
    const Document *const document = scene->document;
    const Container *const container = document->entry ? document->entry->container : NULL;
    const Slice name = document->cls ? class_name(document->cls) : (Slice){NULL, 0};
    /* A lone file too damaged to have a name would be named twice. */
    if (container && brevity < 2 && (name.data || container->kind != CONTAINER_FILE)) {
        const bool is_image = container->kind == CONTAINER_IMAGE;
        text_name(text, STYLE_PLAIN, is_image ? slice_of("JDK") : container_short_name(container));
        text_styled(text, STYLE_DIM, " › ");
    }
    if (name.data) {
        TEXT_IN(text, STYLE_HEADING,
                text_escaped(text, brevity > 0 ? slice_tail(name, '/') : name, ESCAPE_DOTTED));
    } else {
        text_name(text, STYLE_HEADING,
                  slice_of(document->entry ? document->entry->name : document->source));
    }
    if (scene->selection && scene->selection->parent) {
        text_styled(text, STYLE_DIM, " › ");
        label_place(text, document->cls, scene->selection);
    }
}

static void add_inputs(Text *text, const Inputs *inputs, uint32_t brevity)
{
    const Input *const first = inputs_get(inputs, 0);
    const Slice typed = slice_of(first->container->source);
    text_name(text, STYLE_HEADING, brevity > 0 ? container_short_name(first->container) : typed);
    if (inputs_count(inputs) > 1) {
        text_add(text, " and ");
        text_count(text, inputs_count(inputs) - 1, "more input", "more inputs");
    }
}

static void draw_title(Explorer *explorer, Rect screen)
{
    g_autoptr(GString) facts = g_string_new(NULL);
    g_autoptr(GString) crumbs = g_string_new(NULL);
    int32_t room = 0;
    for (uint32_t brevity = 0; brevity < 4; brevity++) {
        Text text = text_on(g_string_truncate(facts, 0), TEXT_MARKED);
        add_facts(&text, explorer, brevity == 3);
        room = screen.width - width_of(facts) - 4;
        text = text_on(g_string_truncate(crumbs, 0), TEXT_MARKED);
        if (scene_shows_program(&explorer->scene))
            add_inputs(&text, explorer->inputs, brevity);
        else if (explorer->scene.document)
            add_breadcrumbs(&text, &explorer->scene, brevity);
        else if (explorer->old_inputs)
            comparison_breadcrumbs(&text, explorer);
        if (width_of(crumbs) <= room)
            break;
    }
    room = MAX(room, 0);
    canvas_line(explorer->canvas, (Rect){1, 0, room, 1}, marked_of(crumbs), 0, STYLE_PLAIN);
    canvas_line(explorer->canvas, (Rect){room + 3, 0, screen.width - room - 3, 1}, marked_of(facts),
                0, STYLE_PLAIN);
}

/* Where room is short, the gaps shrink, and then the other views' names go. */
typedef enum { TABS_WIDE, TABS_CLOSE, TABS_UNNAMED } TabSpacing;

static void add_spaced_tabs(Text *text, Explorer *explorer, Rect area, Style current_style,
                            TabSpacing spacing)
{
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        /* Most classes have no source, and it is not looked for until it is wanted. */
        const bool is_idle =
            slot == SLOT_SOURCE && !explorer->recompiler && explorer->scene.shown != slot;
        if (SLOTS[slot].request == REQUEST_NONE || is_idle)
            continue;
        const bool is_current = slot == explorer->scene.shown;
        const Key key = keymap_key(explorer->config.keymap, SLOTS[slot].request, 0);
        g_autofree char *name = key_label(key == K_NONE ? '-' : key);
        text_add(text, spacing == TABS_CLOSE && is_current && slot > 0 ? " " : "");
        text_style(text, is_current ? current_style : STYLE_DIM);
        text_add(text, is_current ? "[" : " ");
        text_untrusted(text, name);
        if (is_current || spacing != TABS_UNNAMED)
            text_printf(text, " %s", SLOTS[slot].type->name);
        text_add(text, is_current ? "]" : spacing == TABS_CLOSE ? "" : " ");
        explorer->tab_ends[slot] = area.x + 1 + width_of(text->out);
    }
}

static void add_tabs(Text *text, Explorer *explorer, Rect area, Style current_style)
{
    for (TabSpacing spacing = TABS_WIDE; spacing <= TABS_UNNAMED; spacing++) {
        *text = text_on(g_string_truncate(text->out, 0), TEXT_MARKED);
        add_spaced_tabs(text, explorer, area, current_style, spacing);
        if (width_of(text->out) <= area.width - 2)
            break;
    }
}

static void draw_panel_title(Explorer *explorer, Panel panel, View *view)
{
    const Rect area = explorer->panels[panel];
    const bool focused = panel == explorer->scene.focus;
    const Style style = focused ? STYLE_FOCUS : STYLE_PLAIN;
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (panel == PANEL_MAIN && SLOTS[explorer->scene.shown].request != REQUEST_NONE) {
        add_tabs(&text, explorer, area, focused ? STYLE_FOCUS : STYLE_HEADING);
    } else {
        text_styled(&text, style, focused ? "[" : " ");
        text_style(&text, style);
        if (view->type->title)
            view->type->title(view, &text);
        else if (!view->subject)
            text_add(&text, view->type->name);
        if (view->subject)
            text_marked(&text, view->subject);
        text_styled(&text, style, focused ? "]" : " ");
    }
    canvas_line(explorer->canvas, (Rect){area.x + 1, area.y - 1, area.width - 2, 1},
                marked_of(text.out), 0, STYLE_PLAIN);
}

/* Shows on the frame where the rows in sight lie among all of them. */
static void draw_scroll_bar(const Explorer *explorer, const View *view)
{
    static const char THUMB[] = "┃";
    const int64_t count = view_count(view);
    const int64_t height = view->body.height;
    if (count <= height)
        return;
    const int64_t size = MAX(1, height * height / count);
    const int64_t start = view->top * (height - size) / (count - height);
    for (int32_t y = (int32_t)start; y < start + size; y++) {
        /* The frames of the panels to the right may join this one. */
        const int32_t below = view->body.y + y + 1;
        if (below == explorer->panels[PANEL_SIDE].y || below == explorer->panels[PANEL_BYTES].y)
            continue;
        canvas_line(explorer->canvas,
                    (Rect){view->area.x + view->area.width, view->body.y + y, 1, 1},
                    (Marked){THUMB, THUMB + sizeof THUMB - 1, STYLE_BORDER, 0}, 0, STYLE_PLAIN);
    }
}

static void add_hint(Text *text, const Explorer *explorer, Hint hint)
{
    if (keymap_key(explorer->config.keymap, hint.request, 0) == K_NONE)
        return;
    text_key(text, explorer, hint.request);
    text_printf(text, " %s  ", hint.label);
}

/* From the classes of an archive; a list has enough to tell of its own. */
static bool offers_overview(const Explorer *explorer)
{
    const Scene *const scene = &explorer->scene;
    return scene->views[SLOT_CLASSES] && !explorer->old_inputs && scene->shown != SLOT_OVERVIEW &&
           scene->focus != PANEL_LOWER;
}

static void draw_hints(Explorer *explorer, Rect line)
{
    g_auto(Text) last = text_new(TEXT_MARKED);
    if (offers_overview(explorer))
        add_hint(&last, explorer, (Hint){REQUEST_OVERVIEW, "overview"});
    add_hint(&last, explorer, (Hint){REQUEST_HELP, "help"});
    add_hint(&last, explorer, (Hint){REQUEST_QUIT, "quit"});
    g_string_truncate(last.out, last.out->len - MIN(last.out->len, 2));

    g_auto(Text) text = text_new(TEXT_MARKED);
    if (explorer->scene.zoomed)
        add_hint(&text, explorer, (Hint){REQUEST_ZOOM, "unzoom"});
    const Hint *const own = explorer->scene.tour_stop > 0 && !explorer->scene.views[SLOT_LIST]
                                ? TOUR_HINTS
                                : scene_focused(explorer)->type->hints;
    for (const Hint *hint = own ? own : MAIN_HINTS; hint->request != REQUEST_NONE; hint++) {
        const size_t before = text.out->len;
        if (hint->request != REQUEST_ZOOM || !explorer->scene.zoomed)
            add_hint(&text, explorer, *hint);
        if (width_of(text.out) + width_of(last.out) > line.width) {
            g_string_truncate(text.out, before);
            break;
        }
    }
    g_string_append(text.out, last.out->str);
    canvas_line(explorer->canvas, line, marked_of(text.out), 0, STYLE_PLAIN);
}

void explorer_compose(Explorer *explorer)
{
    static const char BUSY[] = "Working… Esc stops";
    const Rect screen = canvas_begin(explorer->canvas);
    const View *const focused = scene_focused(explorer);
    explorer_lay_out(explorer, screen);
    memset(explorer->tab_ends, 0, sizeof explorer->tab_ends);
    draw_title(explorer, screen);
    canvas_frames(explorer->canvas, explorer->panels, PANEL_COUNT);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        if (explorer->panels[panel].width <= 0 || explorer->panels[panel].height <= 0)
            continue;
        View *const view = scene_panel(explorer, panel);
        const bool highlights = view == focused && !view->type->find;
        view_draw(view, explorer->canvas, explorer->panels[panel], view == focused,
                  highlights ? search_pattern(explorer) : NULL);
        draw_panel_title(explorer, panel, view);
        draw_scroll_bar(explorer, view);
    }
    const Rect line = {1, screen.height - 1, screen.width - 2, 1};
    if (explorer->prompt)
        prompt_draw(explorer->prompt, explorer->canvas, line, explorer->message);
    else if (explorer->errand.is_slow)
        canvas_line(explorer->canvas, line, (Marked){BUSY, BUSY + sizeof BUSY - 1, STYLE_NOTE, 0},
                    0, STYLE_PLAIN);
    else if (explorer->message->len > 0)
        canvas_line(explorer->canvas, line, marked_of(explorer->message), 0, STYLE_PLAIN);
    else
        draw_hints(explorer, line);
}
