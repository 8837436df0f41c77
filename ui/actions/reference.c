/* K: the reference, on the word at the cursor. */
#include "query/reference/example.h"
#include "ui/views/reference/reference_view.h"

void request_reference(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    const Scene *const scene = &explorer->scene;
    const bool has_word =
        scene->selection && !scene_shows_program(scene) && scene->focus != PANEL_CLASSES;
    reference_view_open(explorer,
                        has_word ? terms_at(scene->document->cls, scene->selection) : terms_new());
}
