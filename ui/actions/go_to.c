/* The : prompt. */
#include "query/place.h"
#include "query/reference/lookup.h"
#include "query/target.h"
#include "ui/actions/by_name.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"
#include "ui/core/state.h"
#include "ui/views/program/trace_list.h"
#include "ui/views/reference/reference_view.h"

/* The search of the whole program for what was typed. */
typedef struct {
    Loader *loader;
    char *text;
    Target *target;
    char *refusal; /* why it leads nowhere, or NULL */
    Job *job;
} Lookup;

static void go_to_node(Explorer *explorer, const char *typed, Place place)
{
    Scene *const scene = &explorer->scene;
    if (!g_str_has_prefix(typed, "0")) {
        scene_jump(explorer, scene->document, place.node);
        return;
    }
    /* An offset is no reason to change the view, or to leave the bytes. */
    history_remember(explorer);
    scene_select(explorer, place.node, NULL);
    scene->byte = place.offset;
    if (scene->focus != PANEL_BYTES)
        scene_close_list(explorer);
}

static bool go_to_resource_offset(Explorer *explorer, const char *typed)
{
    Scene *const scene = &explorer->scene;
    const uint32_t size = scene->document ? document_bytes(scene->document).length : 0;
    guint64 offset = 0;
    if (size == 0 || !g_str_has_prefix(typed, "0x") ||
        !g_ascii_string_to_unsigned(typed + 2, 16, 0, size - 1, &offset, NULL))
        return false;
    history_remember(explorer);
    scene->byte = (uint32_t)offset;
    scene->focus = PANEL_BYTES;
    return true;
}

/* Record, Swap or Lpkg/Name; may name a class too, and so leads here only as a last resort. */
static bool go_to_reference(Explorer *explorer, const char *typed, bool is_last_resort)
{
    uint32_t best = 0;
    g_autoptr(GArray) terms = terms_named(typed, &best, NULL);
    const Term *const term = terms ? &g_array_index(terms, Term, 0) : NULL;
    if (!term)
        return false;
    const bool is_plain = term->kind == TERM_TYPE ? *typed == '[' || strpbrk(typed, "(<")
                                                  : term->kind == TERM_OPCODE || strchr(typed, '_');
    if (!is_last_resort && !(is_plain && g_str_equal(term->name, typed)))
        return false;
    reference_view_open(explorer, g_array_set_size(g_steal_pointer(&terms), best));
    return true;
}

/* The JDK has a hidden class for each opcode, such as DUP2_X1. */
static bool is_only_namesake(const Lookup *lookup)
{
    uint32_t best = 0;
    g_autoptr(GArray) terms = terms_named(lookup->text, &best, NULL);
    return terms && g_array_index(terms, Term, 0).kind == TERM_OPCODE && lookup->target &&
           !loader_is_input(lookup->loader, lookup->target->entry);
}

static bool look_up(Job *job G_GNUC_UNUSED, void *data)
{
    Lookup *const lookup = data;
    g_autoptr(GError) error = NULL;
    const Target *const target = lookup->target =
        target_parse(lookup->loader, lookup->text, AMONG_ALL, &error);
    if (!target) {
        lookup->refusal = g_strdup(error->message);
    } else if (!target->entry) {
        g_autofree char *hint = class_lookup_hint(lookup->loader, target->typed.owner, AMONG_ALL);
        g_autofree char *word_hint = terms_hint(lookup->text);
        const bool means_word = *word_hint && (!*hint || g_ascii_islower(*lookup->text));
        lookup->refusal = g_strdup_printf("No member or class is called %s%s", lookup->text,
                                          means_word ? word_hint : hint);
    } else if (target->member && target->declarations->len == 0) {
        lookup->refusal = (target->any_package ? target_remark_on_no_use : target_remark)(target);
    }
    return true;
}

static void lookup_free(void *data)
{
    Lookup *const lookup = data;
    target_free(lookup->target);
    g_free(lookup->refusal);
    g_free(lookup->text);
    g_free(lookup);
}

static bool arrive(Explorer *explorer, void *data)
{
    const Lookup *const lookup = data;
    if (job_wait(lookup->job, ERRAND_TURN_US) == JOB_RUNNING)
        return false;
    const Target *const target = lookup->target;
    if ((lookup->refusal || is_only_namesake(lookup)) &&
        go_to_reference(explorer, lookup->text, true))
        return true;
    if (lookup->refusal || !target) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", lookup->refusal ? lookup->refusal : "Stopped");
        return true;
    }
    const SummaryMember *const member =
        target->declarations->len > 0 ? target->declarations->pdata[0] : NULL;
    g_autoptr(Document) document =
        explorer_document(explorer, member ? member_owner(member)->entry : target->entry);
    const ClassFile *const cls = document->cls;
    g_autoptr(GError) error = NULL;
    scene_jump(explorer, document,
               member && cls ? place_find_member(cls, &target->typed, class_root(cls), &error)
                             : NULL);
    if (error)
        explorer_say(explorer, STYLE_NOTE, "%c%s", g_ascii_toupper(*error->message),
                     error->message + 1);
    return true;
}

static void abandon(void *lookup)
{
    job_free(((Lookup *)lookup)->job);
}

/* Whether the text can mean something outside the class on the screen, where it has failed so. */
static bool leads_elsewhere(const char *text, const GError *error)
{
    g_auto(TypedName) typed = {0};
    return typed_name_read(&typed, text) && typed.owner &&
           (typed.member || error->code == FAIL_NOT_FOUND);
}

void explorer_go_to(Explorer *explorer, const char *typed)
{
    static const JobType LOOKING_UP = {NULL, look_up, NULL, lookup_free};
    const Scene *const scene = &explorer->scene;
    g_autoptr(GError) error = NULL;
    Place place;
    if (!scene->selection && go_to_resource_offset(explorer, typed))
        return;
    if (scene->selection &&
        place_find(scene->document->cls, typed, scene->selection, &place, &error)) {
        go_to_node(explorer, typed, place);
        return;
    }
    if (action_named(typed) != REQUEST_NONE) {
        explorer_request(explorer, action_named(typed));
        return;
    }
    const bool ends_here = error && !leads_elsewhere(typed, error);
    if ((!error || error->code == FAIL_NOT_FOUND) && go_to_reference(explorer, typed, ends_here))
        return;
    if (ends_here) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
    } else {
        Lookup *const lookup = g_new(Lookup, 1);
        *lookup = (Lookup){program_loader(explorer), g_strdup(typed)};
        lookup->job = job_start(explorer, &LOOKING_UP, lookup);
        errand_start(explorer, arrive, lookup, abandon);
    }
}

static void on_change(Explorer *explorer, const char *answer, void *suggestions)
{
    suggestions_find(suggestions, explorer, answer);
}

static void on_tab(Explorer *explorer, void *suggestions)
{
    suggestions_take_next(suggestions, explorer);
}

/* An action that Tab has taken wins over a member of its name. */
static void on_accept(Explorer *explorer, const char *answer, void *suggestions)
{
    g_autofree char *typed = g_strstrip(g_strdup(answer));
    if (suggestions_taken(suggestions) != REQUEST_NONE)
        explorer_request(explorer, suggestions_taken(suggestions));
    else if (strcmp(typed, "q") == 0)
        explorer_request(explorer, REQUEST_QUIT);
    else if (*typed && !explorer_write(explorer, typed) && !trace_list_take_whole(explorer, typed))
        explorer_go_to(explorer, typed);
}

void request_go_to(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    prompt_open(
        explorer,
        &(Question){.label = ":",
                    .placeholder =
                        "#12, 0x1a4, main@17, a member, a class, an opcode, an action or a trace",
                    .changed = on_change,
                    .accept = on_accept,
                    .complete = on_tab,
                    .data = g_new0(Suggestions, 1),
                    .free_data = g_free,
                    .take_paste = trace_list_take_whole});
}
