/* The source lines of the Code view, the key that hides them, and the signs of a change. */
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"

const Source *code_source_of(Explorer *explorer, Document *document)
{
    if (!document || !document->cls)
        return NULL;
    if (!document->source_sought && document->entry) {
        SourceFinder *const finder = explorer_source_finder(explorer);
        if (finder)
            document->source_text = source_of_class(finder, document->entry, document->cls);
        document->source_sought = true;
    }
    return document->source_text;
}

/* Beside the Java or the Source view, they would only repeat it. */
static bool shows_lines(const View *view)
{
    return !view->explorer->hides_source && view != view->explorer->scene.views[SLOT_SIDE];
}

const Source *code_source(const View *view)
{
    return shows_lines(view) ? code_source_of(view->explorer, view->document) : NULL;
}

JavaPage *code_java(const View *view, bool starts)
{
    return shows_lines(view) && !code_source(view)
               ? java_page_of(view->explorer, view->document, starts)
               : NULL;
}

bool code_add_novelty_sign(Text *text, Novelty novelty)
{
    if (novelty == NOVELTY_AFTER_GAP)
        text_styled(text, STYLE_REMOVED, "^");
    else if (novelty != NOVELTY_NONE)
        text_styled(text, STYLE_ADDED, novelty == NOVELTY_ADDED ? "+" : "*");
    return novelty != NOVELTY_NONE;
}

bool code_add_change_sign(Text *text, const View *view, const Node *instruction)
{
    return code_add_novelty_sign(text,
                                 change_marks_instruction(view->document->changes, instruction));
}

void request_source(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (!explorer_need_class(explorer))
        return;
    const Source *const source = code_source_of(explorer, explorer->scene.document);
    const bool shows = explorer->scene.shown != SLOT_CODE || explorer->hides_source;
    explorer->hides_source = !shows;
    scene_choose(explorer, SLOT_CODE);
    explorer_say(explorer, STYLE_PLAIN, "%s %s", shows ? "Showing" : "Hiding",
                 source ? source->place
                        : "decompiled Java. No source was found; --source-path says where to look");
}
