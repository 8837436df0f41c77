/* Asks what a run needs: leave to run code at all, an object, and the arguments. */
#include "ui/actions/run.h"

#include "classfile/signature.h"
#include "present/java/type.h"
#include "present/text/escape.h"
#include "ui/core/program.h"
#include "ui/views/replay/replay.h"

/* A prompt is closed before an edit or a reload could free the method. */
typedef struct {
    const SummaryMember *method;
    char *key;        /* under which its answers are remembered */
    char *parameters; /* "int limit" */
    char *example;
    char *receiver;
    char *input; /* for System.in, as typed; NULL unless the method is known to read it */
} Asking;

static void asking_clear(void *data)
{
    Asking *const asking = data;
    g_free(asking->key);
    g_free(asking->parameters);
    g_free(asking->example);
    g_free(asking->receiver);
    g_free(asking->input);
}

static void asking_release(void *asking)
{
    g_rc_box_release_full(asking, asking_clear);
}

static const char *example_of(Slice type)
{
    static const char *const EXAMPLES[][2] = {{"Z", "true"},
                                              {"C", "'a'"},
                                              {"F", "2.5"},
                                              {"D", "2.5"},
                                              {"Ljava/lang/String;", "\"text\""},
                                              {"[Ljava/lang/String;", "{}"},
                                              {"[I", "{3, 1, 2}"},
                                              {"[J", "{3, 1, 2}"},
                                              {"[D", "{3, 1, 2}"},
                                              {"Ljava/util/List;", "{3, 1, 2}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
        if (slice_is(type, EXAMPLES[i][0]))
            return EXAMPLES[i][1];
    }
    return type.length == 1 ? "5" : type.data[0] == '[' ? "{}" : "null";
}

static void describe_parameters(const ClassFile *cls, const Node *node, Text *names, Text *examples)
{
    Member method;
    Code code;
    Signature signature = {0};
    if (!member_read(cls, node, &method) ||
        !signature_split(method.descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return;
    g_autoptr(DebugInfo) debug = code_read(cls, node, &code) ? debug_info_new(cls, &code) : NULL;
    uint32_t slot = !(method.flags & ACC_STATIC);
    for (Slice type; signature_next_type(&signature.types, &type); slot += signature_slots(type)) {
        const LocalName *const name = debug ? debug_info_local(debug, slot, 0) : NULL;
        text_next_item(names, names->out->len == 0);
        text_type(names, type, NAMES_SIMPLE);
        text_add(names, name ? " " : "");
        text_escaped(names, name ? name->name : slice_of(""), ESCAPE_NAME);
        text_next_item(examples, examples->out->len == 0);
        text_add(examples, example_of(type));
    }
}

static void ask(Explorer *explorer, Asking *asking, Question question)
{
    question.data = g_rc_box_acquire(asking);
    question.free_data = asking_release;
    prompt_open(explorer, &question);
}

/* The prompt's label names the method already. */
static void say_cause(Explorer *explorer, const GError *error)
{
    const char *const cause = strstr(error->message, "): ");
    explorer_say(explorer, STYLE_PROBLEM, "%s", cause ? cause + strlen("): ") : error->message);
}

static void ask_arguments(Explorer *explorer, Asking *asking, const char *initial);

static void take_arguments(Explorer *explorer, const char *answer, void *data)
{
    Asking *const asking = data;
    const char *const line = answer[strspn(answer, " ")] ? answer : asking->example;
    g_auto(GStrv) words = run_split_arguments(line);
    g_autoptr(GError) error = NULL;
    RunRequest *const request =
        run_request_new(program_loader(explorer), asking->method, asking->receiver,
                        (const char *const *)words, &error);
    if (!request) {
        if (*asking->parameters)
            ask_arguments(explorer, asking, answer);
        say_cause(explorer, error);
        return;
    }
    g_hash_table_insert(explorer->run_memory, g_strdup(asking->key), g_strdup(line));
    g_autofree char *key = g_strjoin("\n", asking->key, asking->receiver ? asking->receiver : "",
                                     line, asking->input, NULL);
    g_autoptr(GString) input = g_string_append_c(g_string_new(asking->input), '\n');
    g_string_replace(input, "\\n", "\n", 0);
    replay_start(explorer, request, key, asking->input ? input->str : NULL);
}

static void ask_arguments(Explorer *explorer, Asking *asking, const char *initial)
{
    g_autofree char *label = g_strdup_printf(
        "Run %.*s(%s) with: ", SLICE_ARGS(member_name(asking->method)), asking->parameters);
    const char *const last = g_hash_table_lookup(explorer->run_memory, asking->key);
    if (last) {
        g_free(asking->example);
        asking->example = g_strdup(last);
    }
    if (*asking->parameters)
        ask(explorer, asking,
            (Question){label, initial, asking->example, .accept = take_arguments});
    else
        take_arguments(explorer, "", asking);
}

static void ask_receiver(Explorer *explorer, Asking *asking, const char *initial);

static char *receiver_key(const Asking *asking)
{
    return slice_dup(member_owner(asking->method)->name);
}

static void take_receiver(Explorer *explorer, const char *answer, void *data)
{
    Asking *const asking = data;
    g_autoptr(GError) error = NULL;
    if (!run_takes_receiver(program_loader(explorer), asking->method, answer, &error)) {
        ask_receiver(explorer, asking, answer);
        say_cause(explorer, error);
        return;
    }
    asking->receiver = g_strdup(answer);
    g_hash_table_insert(explorer->run_memory, receiver_key(asking), g_strdup(answer));
    ask_arguments(explorer, asking, NULL);
}

static void ask_receiver(Explorer *explorer, Asking *asking, const char *initial)
{
    const Summary *const owner = member_owner(asking->method);
    g_autofree char *key = receiver_key(asking);
    g_auto(Text) label = text_new(TEXT_PLAIN);
    const bool is_made = !(owner->flags & (ACC_ABSTRACT | ACC_ENUM));
    const SummaryMember *const first = summary_member(owner, true, slice_of("<init>"), (Slice){0});
    text_add(&label, is_made ? "First new " : "It needs an object of ");
    text_class(&label, owner->name, NAMES_SIMPLE);
    if (is_made && first && !summary_next_overload(first))
        text_parameter_types(&label, member_descriptor(first), NAMES_SIMPLE);
    text_add(&label, is_made ? " with: " : ": ");
    const char *const form = is_made                   ? "the constructor's arguments"
                             : owner->flags & ACC_ENUM ? "a constant"
                                                       : "new Subclass(...)";
    ask(explorer, asking,
        (Question){label.out->str,
                   initial ? initial : g_hash_table_lookup(explorer->run_memory, key), form,
                   .accept = take_receiver});
}

/* There is no question where there is no choice. */
static void ask_call(Explorer *explorer, Asking *asking)
{
    const SummaryMember *const method = asking->method;
    const Summary *const owner = member_owner(method);
    const SummaryMember *const first = summary_member(owner, true, slice_of("<init>"), (Slice){0});
    const bool is_plain = first && !summary_next_overload(first) &&
                          !(owner->flags & ACC_ABSTRACT) &&
                          slice_is(member_descriptor(first), "()V");
    if (is_plain || method->flags & ACC_STATIC || slice_is(member_name(method), "<init>"))
        ask_arguments(explorer, asking, NULL);
    else
        ask_receiver(explorer, asking, NULL);
}

static void take_input(Explorer *explorer, const char *answer, void *data)
{
    Asking *const asking = data;
    asking->input = g_strdup(answer);
    g_hash_table_insert(explorer->run_memory, replay_input_key(asking->method), g_strdup(answer));
    ask_call(explorer, asking);
}

static void ask_values(Explorer *explorer, Asking *asking)
{
    g_autofree char *key = replay_input_key(asking->method);
    const char *const last = g_hash_table_lookup(explorer->run_memory, key);
    if (last)
        ask(explorer, asking,
            (Question){"Input for System.in: ", last, "\\n starts another line",
                       .accept = take_input});
    else
        ask_call(explorer, asking);
}

static void take_consent(Explorer *explorer, const char *answer, void *asking)
{
    explorer->may_run = g_ascii_tolower(*answer) == 'y';
    if (explorer->may_run)
        ask_values(explorer, asking);
    else
        explorer_say(explorer, STYLE_PLAIN, "Nothing was run");
}

/* NULL, having said why, if it cannot be run. */
static Asking *asking_new(Explorer *explorer)
{
    const Document *const document = explorer->scene.document;
    const ClassFile *const cls = document->cls;
    const Node *node = node_ancestor(explorer->scene.selection, F_METHOD_INFO);
    node = node ? node : member_find(cls, F_METHODS, slice_of("main"), (Slice){0});
    const Summary *const owner = program_summary(explorer, document);
    g_autoptr(GError) error = NULL;
    g_autofree char *java = run_find_java(explorer->inputs, &error);
    if (!java || !node || !owner ||
        owner->field_count + node_position(node) >= owner->member_count) {
        explorer_say(explorer, STYLE_PLAIN, "%s",
                     error ? error->message : "Put the cursor in a method to run it; } finds one");
        return NULL;
    }
    const SummaryMember *const method = &owner->members[owner->field_count + node_position(node)];
    g_auto(Text) names = text_new(TEXT_PLAIN);
    g_auto(Text) examples = text_new(TEXT_PLAIN);
    describe_parameters(cls, node, &names, &examples);
    Asking *const asking = g_rc_box_new(Asking);
    *asking = (Asking){method,
                       g_strdup_printf("%.*s.%.*s%.*s", SLICE_ARGS(owner->name),
                                       SLICE_ARGS(member_name(method)),
                                       SLICE_ARGS(member_descriptor(method))),
                       g_strdup(names.out->str), g_strdup(examples.out->str)};
    return asking;
}

void request_run(Explorer *explorer, Request request)
{
    if (explorer->old_inputs) {
        explorer_say(explorer, STYLE_PLAIN, "To run a method, open one version alone");
        return;
    }
    if (!explorer_need_class(explorer) || program_defer(explorer, request))
        return;
    Asking *const asking = asking_new(explorer);
    if (!asking)
        return;
    const bool is_demo = explorer->demo && inputs_count(explorer->inputs) == 1 &&
                         explorer->scene.document->entry == inputs_get(explorer->inputs, 0)->entry;
    if (explorer->may_run || is_demo)
        ask_values(explorer, asking);
    else
        ask(explorer, asking,
            (Question){"This runs the code with your rights, like any program. Go on? (y/n) ",
                       .single_key = true, .accept = take_consent});
    asking_release(asking);
}

void run_selection_with(Explorer *explorer, const char *arguments)
{
    Asking *const asking = asking_new(explorer);
    if (!asking)
        return;
    take_arguments(explorer, arguments, asking);
    asking_release(asking);
}
