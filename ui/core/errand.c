#include "ui/core/errand.h"

#include "ui/core/state.h"

enum { SLOW_US = 200 * 1000 };

void errand_cancel(Explorer *explorer)
{
    Errand errand = explorer->errand;
    explorer->errand = (Errand){0};
    g_clear_handle_id(&errand.source, g_source_remove);
    if (errand.free_data)
        errand.free_data(errand.data);
}

static gboolean on_idle(void *data);

/* The errand is out of the explorer during its turn, which is thus free to start or cancel one. */
static void take_turn(Explorer *explorer, Errand errand)
{
    if (errand.turn(explorer, errand.data)) {
        if (errand.free_data)
            errand.free_data(errand.data);
        explorer_redraw(explorer);
        return;
    }
    if (!errand.is_slow && g_get_monotonic_time() - errand.start > SLOW_US) {
        errand.is_slow = true;
        explorer_redraw(explorer);
    }
    errand.source = g_idle_add(on_idle, explorer);
    explorer->errand = errand;
}

static gboolean on_idle(void *data)
{
    Explorer *const explorer = data;
    const Errand errand = explorer->errand;
    explorer->errand = (Errand){0};
    take_turn(explorer, errand);
    explorer_take_keys(explorer, false);
    return G_SOURCE_REMOVE;
}

void errand_start(Explorer *explorer, ErrandTurn turn, void *data, GDestroyNotify free_data)
{
    errand_cancel(explorer);
    take_turn(explorer, (Errand){turn, data, free_data, g_get_monotonic_time()});
}
