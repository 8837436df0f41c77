#include "ui/views/trail_pane.h"

#include "ui/core/state.h"
#include "ui/views/views.h"

/* What the words under the tree are given. */
enum { FEWEST_WORD_LINES = 2, USUAL_WORD_LINES = 3 };

int32_t trail_pane_height(const Scene *scene)
{
    if (!scene->step_origin || scene_shows_program(scene))
        return 0;
    g_autoptr(Trail) trail = trail_new(scene->document->cls, scene->step_origin);
    g_autoptr(GArray) tree = trail_tree(trail, trail_length(trail));
    return 1 + (int32_t)tree->len + USUAL_WORD_LINES;
}

static uint32_t line_of(const GArray *tree, uint32_t hop)
{
    uint32_t line = 0;
    while (line + 1 < tree->len && g_array_index(tree, TrailLine, line).last < hop)
        line++;
    return line;
}

/* The lines in sight end just after that of the present hop, or as near to that as fills `room`. */
static uint32_t first_in_sight(const GArray *tree, uint32_t reached, uint32_t room)
{
    const uint32_t end = MIN(line_of(tree, reached) + 1 + (room > 2), tree->len);
    return end - MIN(end, room);
}

void trail_pane_add(Text *text, const View *explain)
{
    const Scene *const scene = &explain->explorer->scene;
    g_autoptr(Trail) trail = trail_new(scene->document->cls, scene->step_origin);
    g_autoptr(GArray) tree = trail_tree(trail, scene->steps);
    g_auto(Text) lines = text_new(TEXT_MARKED);
    Text *const heading = scene->zoomed ? text : &lines;
    trail_heading(heading, trail, scene->steps);
    text_newline(heading);
    const int32_t left = explain->area.height - wrapped_height(explain, marked_of(text->out)) - 1;
    const uint32_t room = scene->zoomed ? tree->len : (uint32_t)MAX(left - FEWEST_WORD_LINES, 1);
    const uint32_t first = first_in_sight(tree, scene->steps, room);
    for (uint32_t i = first; i < MIN(first + room, tree->len); i++) {
        trail_line(&lines, trail, g_array_index(tree, TrailLine, i), scene->steps);
        text_newline(&lines);
    }
    wrapped_add_cut(explain, text, lines.out);
    trail_explain(text, trail, scene->steps);
}

static GString *line_text(const Trail *trail, TrailLine line, uint32_t reached)
{
    Text text = text_new(TEXT_MARKED);
    trail_line(&text, trail, line, reached);
    return text.out;
}

static bool row_shows(const View *explain, uint32_t index, const Trail *trail, TrailLine line)
{
    const Row row = view_row(explain, index);
    g_autoptr(GString) whole = line_text(trail, line, explain->explorer->scene.steps);
    g_auto(Text) drawn = text_new(TEXT_PLAIN);
    g_auto(Text) wanted = text_new(TEXT_PLAIN);
    wrapped_draw(NULL, &row, &drawn);
    marked_fit(marked_of(whole), &wanted, wrapped_width(explain));
    return g_string_equal(drawn.out, wanted.out);
}

/* A hop takes the cells from the end of the one before it to its own end. */
static uint32_t hop_at(const Trail *trail, TrailLine line, uint32_t reached, int32_t x)
{
    for (uint32_t hop = line.first; hop < line.last; hop++) {
        g_autoptr(GString) start = line_text(trail, (TrailLine){line.first, hop}, reached);
        if (marked_width(marked_of(start), x) > x)
            return hop;
    }
    return line.last;
}

/* Lines may look alike, so they are counted from the one with the mark. */
void trail_pane_click(View *explain, uint32_t row, int32_t x)
{
    Scene *const scene = &explain->explorer->scene;
    g_autoptr(Trail) trail = trail_new(scene->document->cls, scene->step_origin);
    g_autoptr(GArray) tree = trail_tree(trail, scene->steps);
    const TrailLine *const lines = &g_array_index(tree, TrailLine, 0);
    const uint32_t present = line_of(tree, scene->steps);
    uint32_t marked = 0;
    while (marked < view_count(explain) && !row_shows(explain, marked, trail, lines[present]))
        marked++;
    const uint32_t clicked = present + row - marked;
    if (clicked >= tree->len || !row_shows(explain, row, trail, lines[clicked]))
        return;
    scene->focus = scene->zoomed ? PANEL_LOWER : PANEL_MAIN;
    step_to(explain->explorer, trail, hop_at(trail, lines[clicked], scene->steps, x));
}
