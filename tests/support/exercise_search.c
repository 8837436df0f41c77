#include "support/exercise_search.h"

#include "present/reports/hit.h"
#include "program/symbol.h"

typedef struct {
    Text text;
    const HitPrinter *printer;
} Output;

static void print_hit(const ClassFile *cls, const Use *use, void *data)
{
    Output *const output = data;
    g_assert_cmpuint(use->offset, <, cls->size);
    hit_row_text(&output->text, output->printer, &(HitClass){cls, "source"}, use);
    hit_row_json(&output->text, output->printer, &(HitClass){cls, "source"}, use);
}

static void run_search(const Search *search, const ClassFile *cls)
{
    g_autoptr(HitPrinter) printer = hit_printer_new(search);
    g_autoptr(GString) out = g_string_new(NULL);
    search_class(search, cls, print_hit, &(Output){text_on(out, TEXT_PLAIN), printer}, NULL);
    g_assert_true(g_utf8_validate_len(out->str, out->len, NULL));
    g_assert_null(strpbrk(out->str, "\033\r\t\a\b"));
}

static void ignore_use(const ClassFile *cls G_GNUC_UNUSED, const Use *use G_GNUC_UNUSED,
                       void *data G_GNUC_UNUSED)
{
}

void exercise_searches(const ClassFile *cls)
{
    static const struct {
        SearchKind kind;
        const char *what;
    } QUESTIONS[] = {{SEARCH_USES, "java.lang.String"},
                     {SEARCH_USES, "java.lang.Object#<init>"},
                     {SEARCH_USES, "zoo.Visible#text"},
                     {SEARCH_STRING, "e"},
                     {SEARCH_NAME, "e"},
                     {SEARCH_NUMBER, "1"},
                     {SEARCH_ANNOTATION, "zoo.Visible"},
                     {SEARCH_SUBTYPES, "java.lang.Object"}};
    /* A file is no JDK, so none is opened for each of the many classes that come here. */
    g_autoptr(Inputs) inputs =
        inputs_new(&(InputOptions){.class_path = "/dev/null/none", .jdk = "/dev/null"});
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    for (size_t i = 0; i < G_N_ELEMENTS(QUESTIONS); i++) {
        g_autoptr(Search) search =
            search_parse(loader, QUESTIONS[i].kind, QUESTIONS[i].what, false, NULL);
        run_search(search, cls);
    }
    uses_walk(cls, &(UseFilter){.tags = ~TAG_BIT(TAG_NONE),
                                .wanted = WANT_ITSELF | WANT_TYPES | WANT_NAME,
                                .visit = ignore_use});
    SummaryStore *const store = summary_store_new(1);
    summary_new(store, cls, NULL);
    summary_store_free(store);
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL))
        g_array_unref(symbols_named(cls, node));
}
