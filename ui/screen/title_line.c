/* The top line: the breadcrumb, and facts about the class. */
#include "present/explain/label.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "ui/core/revision.h"
#include "ui/screen/screen.h"
#include "ui/views/diff/comparison.h"

/* The breadcrumb so far leads there, but for what its earlier parts have taken. */
static void end_crumb(Explorer *explorer, int32_t end, Request request, uint32_t levels)
{
    spots_add(&explorer->spots, (Spot){{1, 0, end, 1}, request, levels});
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

/* Each structure around the selection whose own place is the start of `whole`, outermost first. */
static void note_places(Explorer *explorer, int32_t start, const char *whole, const Node *node,
                        uint32_t levels)
{
    if (!node->parent)
        return;
    note_places(explorer, start, whole, node->parent, levels + 1);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    label_place(&text, explorer->scene.document->cls, node);
    if (g_str_has_prefix(whole, text.out->str) && !g_ascii_isalnum(whole[text.out->len]))
        end_crumb(explorer, start + marked_cells(text.out), REQUEST_NONE, levels);
}

static void add_place(Text *text, Explorer *explorer)
{
    const Scene *const scene = &explorer->scene;
    g_auto(Text) whole = text_new(TEXT_PLAIN);
    label_place(&whole, scene->document->cls, scene->selection);
    note_places(explorer, marked_cells(text->out), whole.out->str, scene->selection, 0);
    label_place(text, scene->document->cls, scene->selection);
}

/* The larger `brevity` is, the more is left out. */
static void add_breadcrumbs(Text *text, Explorer *explorer, uint32_t brevity)
{
    const Scene *const scene = &explorer->scene;
    const Document *const document = scene->document;
    const Container *const container = document->entry ? document->entry->container : NULL;
    const Slice name = document->cls ? class_name(document->cls) : (Slice){NULL, 0};
    /* A lone file too damaged to have a name would be named twice. */
    if (container && brevity < 2 && (name.data || container->kind != CONTAINER_FILE)) {
        const bool is_image = container->kind == CONTAINER_IMAGE;
        text_name(text, STYLE_PLAIN, is_image ? slice_of("JDK") : container_short_name(container));
        end_crumb(explorer, marked_cells(text->out), REQUEST_OVERVIEW, 0);
        text_styled(text, STYLE_DIM, " › ");
    }
    if (name.data) {
        TEXT_IN(text, STYLE_HEADING,
                text_escaped(text, brevity > 0 ? slice_tail(name, '/') : name, ESCAPE_DOTTED));
    } else {
        text_name(text, STYLE_HEADING,
                  slice_of(document->entry ? document->entry->name : document->source));
    }
    if (document->cls)
        end_crumb(explorer, marked_cells(text->out), REQUEST_OUTLINE, 0);
    if (scene->selection && scene->selection->parent) {
        text_styled(text, STYLE_DIM, " › ");
        add_place(text, explorer);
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

void screen_draw_title(Explorer *explorer, Rect screen)
{
    g_autoptr(GString) facts = g_string_new(NULL);
    g_autoptr(GString) crumbs = g_string_new(NULL);
    int32_t room = 0;
    const uint32_t spots = explorer->spots.count;
    for (uint32_t brevity = 0; brevity < 4; brevity++) {
        explorer->spots.count = spots;
        Text text = text_on(g_string_truncate(facts, 0), TEXT_MARKED);
        add_facts(&text, explorer, brevity == 3);
        room = screen.width - marked_cells(facts) - 4;
        text = text_on(g_string_truncate(crumbs, 0), TEXT_MARKED);
        if (scene_shows_program(&explorer->scene))
            add_inputs(&text, explorer->inputs, brevity);
        else if (explorer->scene.document)
            add_breadcrumbs(&text, explorer, brevity);
        else if (explorer->old_inputs)
            comparison_breadcrumbs(&text, explorer);
        if (marked_cells(crumbs) <= room)
            break;
    }
    room = MAX(room, 0);
    for (Spot *spot = explorer->spots.items + spots;
         spot < explorer->spots.items + explorer->spots.count; spot++)
        spot->area.width = MIN(spot->area.width, room);
    canvas_line(explorer->canvas, (Rect){1, 0, room, 1}, marked_of(crumbs), 0, STYLE_PLAIN);
    canvas_line(explorer->canvas, (Rect){room + 3, 0, screen.width - room - 3, 1}, marked_of(facts),
                0, STYLE_PLAIN);
}
