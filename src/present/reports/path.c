#include "present/reports/path.h"

#include "present/text/json.h"

static const struct {
    const char *name, *words, *explanation;
} HOPS[] = {
    [HOP_NONE] = {"initializer", "needs", "The class is initialised before its first use."},
    [HOP_LOAD] = {"load", "loads",
                  "The class is a supertype, or the verifier or reflection may load it."},
    [HOP_CALL] = {"call", "calls", "The instruction above calls it."},
    [HOP_VIRTUAL] = {"virtual", "may call",
                     "The call above runs it on a class that reachable code creates."},
    [HOP_LAMBDA] = {"lambda", "passes on",
                    "The instruction above makes a lambda or a handle that runs it."},
    [HOP_INITIALIZER] = {"initializer", "runs",
                         "A static initialiser runs at the first use of its class."},
    [HOP_CALLBACK] =
        {"callback", "hands over",
         "The code above creates an object, whose method the JDK or a missing library may call."},
    [HOP_REFLECTION] =
        {"reflection", "names",
         "A string, a class literal or an annotation names it, so reflection may use it."},
    [HOP_SERVICE] = {"service", "may find", "ServiceLoader finds providers in META-INF/services."},
    [HOP_ENTRY] = {"entry", "from", "The path starts here."},
};

const char *hop_explanation(HopKind kind)
{
    return HOPS[kind].explanation;
}

void hop_text(Text *text, const ReachHop *hop, Names names)
{
    const char *const words = HOPS[hop->kind].words;
    text_styled(text,
                hop->kind >= HOP_CALLBACK && hop->kind != HOP_ENTRY ? STYLE_NOTE : STYLE_KEYWORD,
                words);
    text_spaces(text, sizeof "hands over" - MIN(strlen(words), strlen("hands over")));
    if (hop->method)
        text_member(text, hop->cls->name, member_name(hop->method), member_descriptor(hop->method),
                    names);
    else if (hop->cls)
        text_class(text, hop->cls->name, names);
    else
        text_name(text, STYLE_STRING, slice_of(hop->entry->name));
    if (hop->pc >= 0)
        TEXT_IN(text, STYLE_DIM, text_printf(text, "@%d", hop->pc));
}

void path_text(Text *text, const GArray *hops, size_t indent)
{
    for (uint32_t i = 0; i < hops->len; i++) {
        const ReachHop *const hop = &g_array_index(hops, ReachHop, i);
        text_spaces(text, indent);
        hop_text(text, hop, NAMES_QUALIFIED);
        if (i == 0 || hop->entry->container != hop[-1].entry->container) {
            text_styled(text, STYLE_DIM, "  [");
            text_name(text, STYLE_DIM, container_short_name(hop->entry->container));
            text_styled(text, STYLE_DIM, "]");
        }
        text_newline(text);
    }
}

void path_json(Text *text, const GArray *hops)
{
    json_open(text, "path", '[');
    for (uint32_t i = 0; i < hops->len; i++) {
        const ReachHop *const hop = &g_array_index(hops, ReachHop, i);
        const Slice none = {NULL, 0};
        json_open(text, NULL, '{');
        json_method(text, hop->cls ? hop->cls->name : none,
                    hop->method ? member_name(hop->method) : none,
                    hop->method ? member_descriptor(hop->method) : none);
        json_optional(text, "pc", hop->pc >= 0, hop->pc);
        json_string(text, "by", HOPS[hop->kind].name);
        json_source(text, "source", hop->entry);
        text_char(text, '}');
    }
    text_char(text, ']');
}
