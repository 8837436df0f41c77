#include "ui/views/code/frame_cell.h"

#include "present/text/body.h"
#include "ui/terminal/marked.h"

enum { WIDEST = 400 };

const Value *cell_value(const Snapshot *snapshot, CellPlace place)
{
    const Frame *const frame = place.is_after ? &snapshot->after : &snapshot->before;
    if (place.is_local)
        return local_is_live(&frame->locals[place.at]) ? &frame->locals[place.at] : NULL;
    return place.at < frame->depth ? &frame->stack[place.at] : NULL;
}

static bool changes(const Snapshot *snapshot, const Body *body, CellPlace place)
{
    return place.is_local ? snapshot_changes_local(snapshot, body, place.at)
                          : place.at >= snapshot->before.depth - snapshot->effect.popped;
}

static void add_lead(Text *text, const Snapshot *snapshot, const Body *body, CellPlace place)
{
    if (changes(snapshot, body, place))
        text_styled(text, place.is_after ? STYLE_ADDED : STYLE_REMOVED,
                    place.is_after ? "⊕ " : "⊖ ");
    else
        text_styled(text, STYLE_LINK, place.is_local && place.at == snapshot->local ? "• " : "  ");
    if (place.is_local) {
        text_styled_number(text, STYLE_DIM, place.at);
        text_char(text, ' ');
    }
}

/* A value on the stack is named after the variable that it was loaded from, if only one load can
 * have made it. */
static const LocalName *name_of(const Snapshot *snapshot, const Body *body, CellPlace place)
{
    if (place.is_local) {
        const bool is_new = place.is_after && changes(snapshot, body, place);
        return debug_info_local(body->debug, place.at, is_new ? snapshot->next_pc : snapshot->pc);
    }
    const uint32_t index = graph_index(body->graph, cell_value(snapshot, place)->origin);
    return index == GRAPH_NONE ? NULL
                               : debug_info_operand(body->debug, &body->graph->instructions[index]);
}

static void add_brief(Text *text, const ClassFile *cls, const Value *value)
{
    if (value->flags & VALUE_KNOWN) {
        text_value_constant(text, cls, value);
    } else if (value->kind == VALUE_UNINITIALIZED) {
        text_styled(text, STYLE_NOTE, "new ");
        text_name(text, STYLE_NOTE, slice_tail(value->name, '/'));
    } else if (value->kind == VALUE_UNINITIALIZED_THIS) {
        text_styled(text, STYLE_NOTE, "new this");
    }
}

Cell cell_describe(const Snapshot *snapshot, const Body *body, CellPlace place)
{
    Cell cell = {text_new(TEXT_MARKED), text_new(TEXT_MARKED), text_new(TEXT_MARKED),
                 text_new(TEXT_MARKED), text_new(TEXT_MARKED), place.is_local};
    const Value *const value = cell_value(snapshot, place);
    if (!value)
        return cell;
    cell.name.longest = cell.value.longest = cell.brief.longest = WIDEST;
    add_lead(&cell.lead, snapshot, body, place);
    const LocalName *const name = name_of(snapshot, body, place);
    if (name) {
        text_name(&cell.name, STYLE_PLAIN, name->name);
        text_add(&cell.name, ": ");
    }
    text_value(&cell.value, body->cls, value);
    add_brief(&cell.brief, body->cls, value);
    if (value->origin != ORIGIN_CALLER)
        text_origins(&cell.origin, body, value);
    return cell;
}

void cell_clear(Cell *cell)
{
    text_clear(&cell->lead);
    text_clear(&cell->name);
    text_clear(&cell->value);
    text_clear(&cell->brief);
    text_clear(&cell->origin);
}

static int32_t width_of(const Text *part)
{
    return marked_width(marked_of(part->out), WIDEST);
}

int32_t cell_wanted_width(const Cell *cell, bool with_origin)
{
    const int32_t origin = with_origin ? width_of(&cell->origin) : 0;
    return width_of(&cell->lead) + width_of(&cell->name) + width_of(&cell->value) + origin +
           (origin > 0);
}

bool cell_is_cut(const Cell *cell, int32_t width)
{
    return width_of(&cell->brief) == 0 && width_of(&cell->lead) + width_of(&cell->value) > width;
}

/* Where to break a value that is wider than `room`: before a capital, if the rest then fits. */
static Marked second_half(const Cell *cell, int32_t room)
{
    Marked rest = marked_of(cell->value.out), at_capital = rest, before = rest;
    int32_t used = 0;
    for (Glyph glyph; used <= room; used += glyph.width) {
        before = rest;
        if (!marked_next(&rest, &glyph))
            break;
        if (glyph.characters[0] >= 'A' && glyph.characters[0] <= 'Z')
            at_capital = before;
    }
    return marked_width(at_capital, room) <= room ? at_capital : before;
}

void cell_draw_half(Text *text, const Cell *cell, int32_t width, bool is_second)
{
    const int32_t room = MAX(width - width_of(&cell->lead), 0);
    Marked half = second_half(cell, room);
    if (is_second) {
        text_spaces(text, (size_t)MAX(width - room, 0));
    } else {
        marked_fit(marked_of(cell->lead.out), text, width);
        half = (Marked){cell->value.out->str, half.next};
    }
    text_spaces(text, (size_t)(room - marked_fit(half, text, room)));
}

void cell_draw(Text *text, const Cell *cell, int32_t width)
{
    const bool is_brief = cell_wanted_width(cell, false) > width && width_of(&cell->brief) > 0;
    const Text *const value = is_brief ? &cell->brief : &cell->value;
    int32_t room = width - marked_fit(marked_of(cell->lead.out), text, width);
    if (cell->keeps_name || width_of(&cell->name) + width_of(value) <= room)
        room -= marked_fit(marked_of(cell->name.out), text, room);
    room -= marked_fit(marked_of(value->out), text, room);
    const int32_t origin = width_of(&cell->origin) < room ? width_of(&cell->origin) : 0;
    text_spaces(text, (size_t)MAX(room - origin, 0));
    marked_fit(marked_of(cell->origin.out), text, origin);
}
