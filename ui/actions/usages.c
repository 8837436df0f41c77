/* The keys that search all inputs: for the uses of the selection, and for what the user types. */
#include "present/text/escape.h"
#include "program/symbol.h"
#include "ui/terminal/marked.h"
#include "ui/views/views.h"

/* A pool entry, and an index of one, have their uses in this class. From that list the same key
 * goes on to all inputs. */
static bool asks_within_class(const Scene *scene, bool names_something)
{
    const Node *const node = scene->selection;
    if (node_ancestor(node, F_POOL) || node_ancestor(node, F_BOOTSTRAP_METHOD))
        return !scene->views[SLOT_LIST] || !names_something;
    const Node *const instruction = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    if (instruction)
        return !names_something && link_users(scene->document->cls, instruction).count > 0;
    return node_pool_index(node) != 0 && !scene->views[SLOT_LIST] &&
           scene->shown == SLOT_STRUCTURE && node->field != F_THIS_CLASS &&
           node->field != F_MEMBER_NAME;
}

void request_usages(Explorer *explorer, Request request)
{
    const Node *const node = program_subject(explorer, request);
    if (!node)
        return;
    const ClassFile *const cls = explorer->scene.document->cls;
    const Scene *const scene = &explorer->scene;
    g_autoptr(GArray) named = symbols_named(cls, node);
    const Node *const instruction = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    Reference symbol;
    if (java_view_type(explorer))
        hit_list_open_uses(
            explorer, &(Reference){.tag = TAG_CLASS, .owner = slice_of(java_view_type(explorer))},
            (NodeUsers){0});
    else if (node == scene->selection && scene->shown != SLOT_JAVA &&
             asks_within_class(scene, named->len > 0))
        node_list_open_users(explorer);
    else if (named->len > 0)
        hit_list_open_uses(explorer, &g_array_index(named, Reference, 0),
                           instruction && scene->shown != SLOT_JAVA ? link_users(cls, instruction)
                                                                    : (NodeUsers){0});
    else if (symbol_around(cls, node, &symbol))
        hit_list_open_uses(explorer, &symbol, (NodeUsers){0});
    else
        explorer_say(explorer, STYLE_PROBLEM, "This class's name cannot be read");
}

static void add_search(GPtrArray *searches, Loader *loader, SearchKind kind, const char *what,
                       GError **error)
{
    Search *const search = search_parse(loader, kind, what, pattern_ignores_case(what), error);
    if (search)
        g_ptr_array_add(searches, search);
}

/* What is no regular expression is taken literally. */
static void add_text_search(GPtrArray *searches, Loader *loader, SearchKind kind, const char *what)
{
    const uint32_t before = searches->len;
    g_autofree char *literal = g_regex_escape_string(what, -1);
    add_search(searches, loader, kind, what, NULL);
    if (searches->len == before)
        add_search(searches, loader, kind, literal, NULL);
}

static void on_accept(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    if (!*answer)
        return;
    Loader *const loader = program_loader(explorer);
    g_autoptr(GPtrArray) searches = g_ptr_array_new_with_free_func((GDestroyNotify)search_free);
    g_autoptr(GError) error = NULL;
    const char sign = answer[1] ? *answer : '\0';
    if (sign == '@' || (sign == '<' && !g_str_has_suffix(answer, ">"))) {
        add_search(searches, loader, sign == '@' ? SEARCH_ANNOTATION : SEARCH_SUBTYPES, answer + 1,
                   &error);
    } else if (sign == '"') {
        g_autofree char *inside =
            g_strndup(answer + 1, strlen(answer + 1) - g_str_has_suffix(answer, "\""));
        add_text_search(searches, loader, SEARCH_STRING, inside);
    } else {
        add_text_search(searches, loader, SEARCH_NAME, answer);
        add_text_search(searches, loader, SEARCH_STRING, answer);
        add_search(searches, loader, SEARCH_NUMBER, answer, NULL);
        if (strpbrk(answer, "#./:"))
            add_search(searches, loader, SEARCH_USES, answer, NULL);
    }
    if (searches->len == 0) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error ? error->message : "That is not UTF-8");
        return;
    }
    const Target *const target = ((const Search *)searches->pdata[0])->target;
    g_autofree char *remark = target ? target_remark(target) : NULL;
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_untrusted(&text, answer);
    hit_list_open(explorer, g_steal_pointer(&searches), "match for ", "matches for ",
                  text.out->str);
    if (remark)
        explorer_say(explorer, STYLE_NOTE, "%s", remark);
}

void request_find(Explorer *explorer, Request request)
{
    if (program_defer(explorer, request))
        return;
    prompt_open(
        explorer,
        &(Question){.label = "find: ",
                    .placeholder = "a name, text or number; \"only text; @Annotation; <Supertype",
                    .accept = on_accept});
}
