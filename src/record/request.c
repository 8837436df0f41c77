/* Which method or constructor is meant, and the call of it. */
#include "record/arguments.h"

#include "base/error.h"
#include "base/suggest.h"
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/signature.h"
#include "input/entry.h"
#include "query/class_lookup.h"
#include "query/typed_name.h"

enum { COST_GATHERED = 64, MOST_LISTED = 6 };

static bool is_constructor(const SummaryMember *method)
{
    return slice_is(member_name(method), "<init>");
}

static bool needs_receiver(const SummaryMember *method)
{
    return !(method->flags & ACC_STATIC) && !is_constructor(method);
}

static GArray *parameters_of(const SummaryMember *method)
{
    GArray *const types = g_array_new(FALSE, FALSE, sizeof(Slice));
    Signature signature = {0};
    signature_split(member_descriptor(method), SYNTAX_METHOD_DESCRIPTOR, &signature);
    for (Slice type; signature_next_type(&signature.types, &type);)
        g_array_append_val(types, type);
    return types;
}

/* "Loop.sum(int)", "new Point(int, int)". */
static void add_heading(GString *out, const SummaryMember *method)
{
    g_string_append(out, is_constructor(method) ? "new " : "");
    mutf8_decode(out, slice_tail(member_owner(method)->name, '/'));
    if (!is_constructor(method))
        mutf8_decode(g_string_append_c(out, '.'), member_name(method));
    g_autoptr(GArray) types = parameters_of(method);
    g_string_append_c(out, '(');
    for (uint32_t i = 0; i < types->len; i++) {
        g_autofree char *type = argument_type_name(g_array_index(types, Slice, i));
        g_string_append_printf(out, "%s%s", i > 0 ? ", " : "", type);
    }
    g_string_append_c(out, ')');
}

static bool encode_arguments(ArgumentEncoder *encoder, const SummaryMember *method,
                             const char *const *words)
{
    g_autoptr(GArray) types = parameters_of(method);
    const uint32_t count = g_strv_length((char **)words);
    const Slice last = types->len > 0 ? g_array_index(types, Slice, types->len - 1) : (Slice){0};
    const char *const final = count > 0 ? words[count - 1] : "";
    const bool is_whole =
        count == types->len && (strspn(final, "{[") > 0 || g_str_equal(final, "null") ||
                                (g_str_has_prefix(final, "new ") && strchr(final, '[')));
    const bool gathers = name_is_array(last) && count + 1 >= types->len && !is_whole;
    if (count != types->len && !gathers)
        return fail(encoder->error, FAIL_FORMAT, "it takes %u argument%s, not %u", types->len,
                    types->len == 1 ? "" : "s", count);
    for (uint32_t i = 0; i < types->len - gathers; i++) {
        if (!encode_value(encoder, words[i], g_array_index(types, Slice, i)))
            return false;
    }
    encoder->cost += gathers ? COST_GATHERED : 0;
    return !gathers || encode_elements(encoder, words + types->len - 1, slice_after(last, 1));
}

static void encode_head(ArgumentEncoder *encoder, const SummaryMember *method)
{
    g_autoptr(GArray) types = parameters_of(method);
    const char tag = (char)(is_constructor(method)                      ? 'n'
                            : slice_is(member_name(method), "<clinit>") ? 'c'
                            : needs_receiver(method)                    ? 'v'
                                                                        : 's');
    put_number(encoder->out, (uint8_t)tag, 1);
    encode_text(encoder, member_owner(method)->name);
    encode_text(encoder, member_name(method));
    encode_text(encoder, member_descriptor(method));
    put_number(encoder->out, types->len + needs_receiver(method), 4);
}

static void fail_among(GError **error, Failure code, const char *start, const GPtrArray *methods)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(methods->len, MOST_LISTED); i++)
        add_heading(g_string_append(list, i > 0 ? ", " : ""), methods->pdata[i]);
    fail(error, code, "%s %s%s", start, list->str, methods->len > MOST_LISTED ? ", ..." : "");
}

/* The method that the words fit best. Their encoding is put in `arguments`. */
static const SummaryMember *choose(ArgumentEncoder *encoder, const GPtrArray *methods,
                                   const char *const *words, GString *arguments)
{
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < methods->len; i++) {
        g_clear_error(&cause);
        ArgumentEncoder trial = {encoder->loader, g_string_truncate(out, 0), &cause, 0,
                                 encoder->depth};
        if (!encode_arguments(&trial, methods->pdata[i], words) || trial.cost > least)
            continue;
        g_ptr_array_set_size(best, trial.cost < least ? 0 : (int)best->len);
        g_ptr_array_add(best, methods->pdata[i]);
        put_slice(g_string_truncate(arguments, 0), slice_of_string(out));
        least = trial.cost;
    }
    if (best->len == 1)
        return best->pdata[0];
    if (best->len > 1) {
        fail_among(encoder->error, FAIL_AMBIGUOUS, "that may mean any of", best);
    } else if (methods->len > 1 || !cause) {
        fail_among(encoder->error, FAIL_FORMAT, "the arguments fit none of", methods);
    } else {
        add_heading(g_string_truncate(out, 0), methods->pdata[0]);
        fail(encoder->error, FAIL_FORMAT, "%s: %s", out->str, cause->message);
    }
    return NULL;
}

static void add_matches(GPtrArray *methods, const Summary *of, const TypedName *typed)
{
    for (uint32_t i = of ? of->field_count : 0; of && i < of->member_count; i++) {
        const SummaryMember *const method = &of->members[i];
        if (typed_name_matches(typed, member_name(method), member_descriptor(method)) &&
            (typed->descriptor || !(method->flags & ACC_BRIDGE)) &&
            signature_split(member_descriptor(method), SYNTAX_METHOD_DESCRIPTOR, &(Signature){0}))
            g_ptr_array_add(methods, (void *)method);
    }
}

bool encode_new(ArgumentEncoder *encoder, const Summary *of, const char *line)
{
    g_autoptr(GPtrArray) constructors = g_ptr_array_new();
    add_matches(constructors, of, &(TypedName){(char *)"<init>", .member = (char *)"<init>"});
    if (of->flags & (ACC_ABSTRACT | ACC_INTERFACE) || constructors->len == 0)
        return fail(
            encoder->error, FAIL_REFUSED,
            "%.*s has no objects of its own: write new Name(...) with a class that extends it",
            SLICE_ARGS(slice_tail(of->name, '/')));
    g_auto(GStrv) words = run_split_arguments(line);
    g_autoptr(GString) arguments = g_string_new(NULL);
    const SummaryMember *const chosen =
        choose(encoder, constructors, (const char *const *)words, arguments);
    if (chosen) {
        encode_head(encoder, chosen);
        put_slice(encoder->out, slice_of_string(arguments));
    }
    return chosen != NULL;
}

static bool encode_receiver(ArgumentEncoder *encoder, const Summary *of, const char *receiver)
{
    g_autofree char *line = g_strstrip(g_strdup(receiver ? receiver : ""));
    g_autofree char *type = g_strdup_printf("L%.*s;", SLICE_ARGS(of->name));
    if (!*line && of->flags & ACC_ENUM && of->field_count > 0 && of->members[0].flags & ACC_ENUM) {
        encode_constant(encoder, &of->members[0]);
        return true;
    }
    /* It may be the object itself. An inner class's constructor takes a `new` expression too. */
    g_auto(GStrv) words = run_split_arguments(line);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    if (g_strv_length(words) == 1 && !g_str_equal(words[0], "null") &&
        encode_value(&(ArgumentEncoder){encoder->loader, out, &cause}, words[0], slice_of(type))) {
        put_slice(encoder->out, slice_of_string(out));
        return true;
    }
    if (cause && of->flags & (ACC_ENUM | ACC_ABSTRACT))
        return fail(encoder->error, FAIL_FORMAT, "%s", cause->message);
    return encode_new(encoder, of, line);
}

bool run_takes_receiver(Loader *loader, const SummaryMember *method, const char *receiver,
                        GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    return !needs_receiver(method) ||
           encode_receiver(&(ArgumentEncoder){loader, out, error}, member_owner(method), receiver);
}

/* `named` is the class that was typed, which may inherit the method; or NULL. */
static RunRequest *request_among(Loader *loader, const Summary *named, const GPtrArray *methods,
                                 const char *receiver, const char *const *words, GError **error)
{
    g_autoptr(RunRequest) request = g_new(RunRequest, 1);
    *request = (RunRequest){.encoded = g_string_new(NULL)};
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;
    ArgumentEncoder encoder = {loader, request->encoded, &cause};
    request->method = choose(&encoder, methods, words, arguments);
    if (!request->method) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    encode_head(&encoder, request->method);
    if (needs_receiver(request->method) &&
        !encode_receiver(&encoder, named ? named : member_owner(request->method), receiver)) {
        fail(error, FAIL_REFUSED, "%.*s needs an object: %s",
             SLICE_ARGS(member_name(request->method)), cause->message);
        return NULL;
    }
    put_slice(request->encoded, slice_of_string(arguments));
    return g_steal_pointer(&request);
}

RunRequest *run_request_new(Loader *loader, const SummaryMember *method, const char *receiver,
                            const char *const *words, GError **error)
{
    if (!signature_split(member_descriptor(method), SYNTAX_METHOD_DESCRIPTOR, &(Signature){0})) {
        fail(error, FAIL_FORMAT, "the method's descriptor is damaged");
        return NULL;
    }
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    g_ptr_array_add(methods, (void *)method);
    return request_among(loader, NULL, methods, receiver, words, error);
}

/* The classes that a bare name may be a method of: a jar's main class first, if it has one. */
static void add_input_matches(GPtrArray *methods, Loader *loader, const TypedName *typed,
                              NameHints *hints)
{
    Inputs *const inputs = loader_inputs(loader);
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        const Input *const input = inputs_get(inputs, i);
        const char *const main =
            input->entry ? NULL : container_manifest(input->container, "Main-Class");
        g_autofree char *name = main ? g_strdelimit(g_strdup(main), ".", '/') : NULL;
        add_matches(methods, name ? loader_find(loader, slice_of(name)) : NULL, typed);
        if (methods->len > 0)
            return;
        for (size_t k = 0; k < (input->entry ? 1 : input->container->count); k++) {
            const Entry *const entry = input->entry ? input->entry : &input->container->entries[k];
            const Summary *const of =
                input->entry || (entry_guess_kind(entry) == ENTRY_CLASS &&
                                 entry_is_loaded(entry, inputs_release(inputs)))
                    ? loader_summarize(loader, entry, NULL)
                    : NULL;
            if (!of || !inputs_selects(inputs, of->name))
                continue;
            add_matches(methods, of, typed);
            for (uint32_t m = of->field_count; m < of->member_count && methods->len == 0; m++)
                name_hints_offer(hints, member_name(&of->members[m]));
        }
    }
}

/* Gives the class that was named. */
static const Summary *add_class_matches(GPtrArray *methods, Loader *loader, const TypedName *typed,
                                        NameHints *hints, GError **error)
{
    const Entry *entry = NULL;
    g_free(class_lookup(loader, typed->owner, AMONG_ALL, &entry, error));
    const Summary *const named = entry ? loader_summarize(loader, entry, NULL) : NULL;
    if (!named) {
        g_autofree char *hint = class_lookup_hint(loader, typed->owner, AMONG_ALL);
        fail(error, FAIL_NOT_FOUND, "there is no class %s%s", typed->owner, hint);
    }
    const Summary *of = named;
    for (uint32_t i = 0; of && methods->len == 0 && i < CLASS_NESTING_LIMIT; i++) {
        add_matches(methods, of, typed);
        for (uint32_t m = of->field_count; m < of->member_count; m++)
            name_hints_offer(hints, member_name(&of->members[m]));
        of = loader_superclass(loader, of);
    }
    return named;
}

RunRequest *run_request_find(Loader *loader, const char *method, const char *receiver,
                             const char *const *words, GError **error)
{
    g_auto(TypedName) typed = {0};
    if (!typed_name_read_member(&typed, method) || !typed.member) {
        fail(error, FAIL_FORMAT, "%s is no method: write name, Class.name or 'name(int, String)'",
             method);
        return NULL;
    }
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    NameHints *const hints = name_hints_new(typed.member);
    const Summary *named = NULL;
    if (typed.owner && *typed.owner)
        named = add_class_matches(methods, loader, &typed, hints, error);
    else
        add_input_matches(methods, loader, &typed, hints);
    g_autofree char *hint = name_hints_finish(hints);
    if (methods->len > 0)
        return request_among(loader, named, methods, receiver, words, error);
    fail(error, FAIL_NOT_FOUND, "there is no method %s%s", method, hint);
    return NULL;
}

void run_request_free(RunRequest *request)
{
    g_string_free(request->encoded, TRUE);
    g_free(request);
}
