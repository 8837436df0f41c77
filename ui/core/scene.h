/* All that is on the screen, apart from messages: one document, one selection, and the views on
 * them. History is a list of copies of it, which is how going back restores a view exactly. */
#pragma once

#include "ui/core/view.h"

typedef enum {
#define SLOT(id, ...) SLOT_##id,
#include "ui/core/views.def"
#undef SLOT
    SLOT_COUNT
} Slot;

typedef struct {
    const ViewType *type;
    Request request;
    enum { OF_DOCUMENT, OF_PROGRAM } scope;
} SlotInfo;

extern const SlotInfo SLOTS[SLOT_COUNT];

/* In the order of Tab. The lower panel holds a list while one is open, else Explain. */
typedef enum {
    PANEL_CLASSES,
    PANEL_MAIN,
    PANEL_BYTES,
    PANEL_SIDE,
    PANEL_VALUES,
    PANEL_LOWER,
    PANEL_COUNT
} Panel;

typedef struct {
    Document *document;    /* NULL only if the inputs hold nothing */
    const Node *selection; /* NULL if the document is no class */
    uint32_t byte;         /* the cursor of the Bytes panel; within the selection */
    uint32_t span;         /* the cursor of the Java view, if that has one */
    GBytes *lights;        /* a Lit for each byte of the class; NULL unless Java is selected */
    Slot chosen;           /* the main view that the user wants */
    Slot shown;            /* that one, or Structure while it cannot show the selection */
    View *views[SLOT_COUNT];
    Panel focus;
    bool zoomed;
    const Node *step_origin; /* where stepping began, or NULL */
    uint32_t steps;
    uint32_t tour_stop;     /* counted from 1; 0 outside the tour */
    const Node *tour_place; /* what that stop selected; only for comparing */
    uint32_t generation; /* counts reloads: the views of an older scene point into freed inputs */
} Scene;

/* Whether the main view is about the whole program. It then has the full width, with no Classes and
 * no Bytes beside it, and the document is out of sight. */
static inline bool scene_shows_program(const Scene *scene)
{
    return SLOTS[scene->shown].scope == OF_PROGRAM && scene->shown != SLOT_VERSIONS;
}

/* Whether the main view is program text, which has Code beside it. */
static inline bool scene_shows_text(const Scene *scene)
{
    return scene->shown == SLOT_JAVA || scene->shown == SLOT_SOURCE;
}

/* Whether a byte is of an instruction of the selected expression, or only of its statement. */
typedef enum { LIT_NOT, LIT_AROUND, LIT_FULLY } Lit;

static inline Lit scene_light(const Scene *scene, uint32_t offset)
{
    return scene->lights ? slice_of_bytes(scene->lights).data[offset] : LIT_NOT;
}

void scene_copy(Scene *to, const Scene *from);
void scene_clear(Scene *scene);

/* A copy on the heap, and its GDestroyNotify. */
Scene *scene_dup(const Scene *scene);
void scene_free(void *scene);

/* The view in a slot or a panel of the explorer's scene; NULL if there is none now. */
View *scene_view(Explorer *explorer, Slot slot);
View *scene_panel(Explorer *explorer, Panel panel);
View *scene_focused(Explorer *explorer);

/* Shows another document, from its start, in the chosen view. Takes its own reference. */
void scene_set_document(Explorer *explorer, Document *document);

/* Selects a node of the document in every view but `origin`, which may be NULL. */
void scene_select(Explorer *explorer, const Node *node, const View *origin);

/* The same for a view that shows several documents, and stays as it is when the scene's changes. */
void scene_select_across(Explorer *explorer, Document *document, const Node *node, View *origin);

/* Makes a view the main one. One of the document moves the selection if it cannot show it. */
void scene_choose(Explorer *explorer, Slot slot);

/* Selects `node` of `document` in the view that suits it best; with NULL, opens the document at its
 * start. The focus stays, and history is not touched: this is what a preview does. */
void scene_show(Explorer *explorer, Document *document, const Node *node);

/* The same as a move that Back undoes: it closes any list, and focuses the main view. */
void scene_jump(Explorer *explorer, Document *document, const Node *node);

/* Opens a list in the lower panel, focused, and takes it over. Back closes it. Unless its type
 * says otherwise, Enter closes it too, staying at whatever its cursor previews. */
void scene_open_list(Explorer *explorer, View *list);
void scene_close_list(Explorer *explorer);
