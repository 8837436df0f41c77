#include "ui/views/views.h"

#include "classfile/names.h"
#include "present/java/declaration.h"
#include "present/java/outline.h"
#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "ui/core/program.h"

enum { INDENT = 4 };

void inherited_rows_add(View *view)
{
    const Summary *const summary = program_summary(view->explorer, view->document);
    if (!summary || view_count(view) == 0)
        return;
    g_autoptr(GPtrArray) members = hierarchy_inherited(program_loader(view->explorer), summary);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    const Summary *owner = NULL;
    for (uint32_t i = 0; i < members->len; i++) {
        const SummaryMember *const member = members->pdata[i];
        if (member_owner(member) != owner) {
            rows_add(rows, (Row){.kind = OUTLINE_BLANK});
            rows_add(rows, (Row){.item = member, .kind = OUTLINE_NESTING});
        }
        owner = member_owner(member);
        rows_add(rows, (Row){.item = member, .kind = OUTLINE_MEMBER});
    }
    g_array_insert_vals(view_rows(view), view_count(view) - 1, rows->data, rows->len);
}

void inherited_row_text(Text *text, const View *view, const Row *row)
{
    const SummaryMember *const member = row->item;
    text_spaces(text, INDENT);
    if (row->kind == OUTLINE_NESTING) {
        text_styled(text, STYLE_DIM, "// inherited from ");
        text_class(text, member_owner(member)->name, NAMES_QUALIFIED);
        return;
    }
    text_modifiers(text, view->document->cls, member->is_method ? FLAGS_METHOD : FLAGS_FIELD,
                   member->flags);
    text_type(text, slice_tail(member_descriptor(member), ')'), NAMES_SIMPLE);
    text_char(text, ' ');
    text_member(text, (Slice){NULL, 0}, member_name(member), member_descriptor(member),
                NAMES_SIMPLE);
    text_char(text, ';');
}

bool inherited_row_request(View *view, Request request)
{
    const Row row = view_current(view);
    const SummaryMember *const member = row.item;
    const bool only_goes = request == REQUEST_FOLLOW || request == REQUEST_DEFINITION;
    if (only_goes || request == REQUEST_USAGES || request == REQUEST_HIERARCHY)
        program_show(view->explorer, member_owner(member),
                     row.kind == OUTLINE_MEMBER ? member : NULL, true);
    return only_goes;
}

void request_inherited(Explorer *explorer, Request request)
{
    if (!explorer_need_class(explorer) || program_defer(explorer, request))
        return;
    const bool wanted = explorer->shows_inherited = !explorer->shows_inherited;
    g_clear_pointer(&explorer->scene.views[SLOT_OUTLINE], view_free);
    scene_choose(explorer, SLOT_OUTLINE);
    explorer->scene.focus = PANEL_MAIN;

    const Summary *const summary =
        wanted ? program_summary(explorer, explorer->scene.document) : NULL;
    g_auto(Ancestry) ancestry =
        summary ? ancestry_of(program_loader(explorer), summary) : (Ancestry){0};
    g_autofree char *missing = ancestry.missing ? name_dotted(ancestry.missing->name) : NULL;
    if (missing)
        explorer_say(explorer, STYLE_NOTE,
                     "Some inherited members are unknown: %s is not on the class path", missing);
    else
        explorer_say(explorer, STYLE_PLAIN,
                     wanted ? "Inherited public members follow the class's own"
                            : "Inherited members are hidden");
}
