/* The source lines of the Code view, and the key that hides them. */
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"

static const char HIDDEN[] = "source-hidden";
static const char FINDER[] = "source-finder";
static const char SOUGHT[] = "source-sought";
static const char SOURCE[] = "source";

/* NULL if an archive on the search path has gone since the start. */
static SourceFinder *finder_of(Explorer *explorer)
{
    if (!g_datalist_get_data(&explorer->input_attachments, FINDER))
        g_datalist_set_data_full(&explorer->input_attachments, FINDER,
                                 source_finder_new(explorer->source_path, NULL),
                                 (GDestroyNotify)source_finder_free);
    return g_datalist_get_data(&explorer->input_attachments, FINDER);
}

static const Source *source_of(Explorer *explorer, Document *document)
{
    if (!g_datalist_get_data(&document->attachments, SOUGHT) && document->entry) {
        SourceFinder *const finder = finder_of(explorer);
        Source *const source =
            finder ? source_of_class(finder, document->entry, document->cls) : NULL;
        g_datalist_set_data(&document->attachments, SOUGHT, document);
        if (source)
            g_datalist_set_data_full(&document->attachments, SOURCE, source,
                                     (GDestroyNotify)source_free);
    }
    return g_datalist_get_data(&document->attachments, SOURCE);
}

const Source *code_source(const View *view)
{
    const bool is_hidden = g_datalist_get_data(&view->explorer->attachments, HIDDEN);
    return is_hidden ? NULL : source_of(view->explorer, view->document);
}

void request_source(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (!explorer_need_class(explorer))
        return;
    const Source *const source = source_of(explorer, explorer->scene.document);
    if (!source) {
        explorer_say(explorer, STYLE_PLAIN,
                     "No source found for this class; --source-path says where to look");
        return;
    }
    const bool shows =
        explorer->scene.shown != SLOT_CODE || g_datalist_get_data(&explorer->attachments, HIDDEN);
    g_datalist_set_data(&explorer->attachments, HIDDEN, shows ? NULL : explorer);
    scene_choose(explorer, SLOT_CODE);
    explorer_say(explorer, STYLE_PLAIN, "%s %s", shows ? "Showing" : "Hiding", source->place);
}
