#include "present/reports/linkage.h"

#include "classfile/names.h"
#include "input/entry.h"
#include "link/reached.h"
#include "present/java/declaration.h"
#include "present/reports/linkage_digest.h"
#include "present/reports/path.h"
#include "present/text/json.h"

void linkage_symbol(Text *text, const Symbol *symbol, Names names)
{
    Signature signature = {.result = symbol->descriptor};
    const bool is_method =
        signature_split(symbol->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    if (symbol->name.data) {
        text_type(text, is_method ? signature.result : symbol->descriptor, names);
        text_char(text, ' ');
    }
    if (!symbol->owner.data) {
        text_add(text, "a class with no readable name");
        return;
    }
    text_class(text, symbol->owner, names);
    if (!symbol->name.data)
        return;
    text_char(text, '.');
    text_name(text, STYLE_MEMBER, symbol->name);
    text_parameter_types(text, symbol->descriptor, names);
}

void linkage_headline(Text *text, const LinkFinding *finding, Names names)
{
    text_styled(text, finding->fault.is_warning ? STYLE_NOTE : STYLE_PROBLEM,
                link_error_name(finding_error(finding)));
    text_add(text, ": ");
    linkage_symbol(text, &finding->fault.target, names);
}

void linkage_origin(Text *text, const Entry *entry, Names names)
{
    EntryPath path;
    entry_path(entry, &path);
    if (path.module.length > 0) {
        text_add(text, "the JDK's ");
        text_escaped(text, path.module, ESCAPE_NAME);
        return;
    }
    const Slice source = slice_of(entry->container->source);
    const bool shorten = names == NAMES_SIMPLE && entry->container->kind != CONTAINER_DIRECTORY;
    text_escaped(text, shorten ? container_short_name(entry->container) : source, ESCAPE_NAME);
}

static void add_class(Text *text, Slice name)
{
    linkage_symbol(text, &(Symbol){name}, NAMES_QUALIFIED);
}

static void add_placeholder(Text *text, const Fault *fault, char letter)
{
    switch (letter) {
    case 't':
        add_class(text, fault->target.owner);
        break;
    case 'p':
        text_escaped(text, name_package(fault->target.owner), ESCAPE_DOTTED);
        break;
    case 'o':
        linkage_symbol(text, &fault->other, NAMES_QUALIFIED);
        break;
    case 'O':
        add_class(text, fault->other.owner);
        break;
    case 'n':
        text_escaped(text, fault->note, ESCAPE_DOTTED);
        break;
    case 'N':
        text_escaped(text, fault->note, ESCAPE_NAME);
        break;
    case 's':
        if (fault->target_entry)
            linkage_origin(text, fault->target_entry, NAMES_QUALIFIED);
        break;
    case 'v':
        text_version(text, fault->major, fault->minor);
        break;
    default:
        text_release(text, fault->release);
    }
}

void linkage_reason(Text *text, const LinkFinding *finding)
{
    for (const char *at = CAUSES[finding->fault.cause].reason; *at; at++) {
        if (*at == '$')
            add_placeholder(text, &finding->fault, *++at);
        else
            text_char(text, *at);
    }
}

void linkage_near_miss(Text *text, const LinkFinding *finding)
{
    const Fault *const fault = &finding->fault;
    if (fault->near_kind == NEAR_ADVICE) {
        text_escaped(text, fault->advice, ESCAPE_NAME);
    } else if (fault->near_kind == NEAR_UNORDERED) {
        text_add(text, "the copy in ");
        linkage_origin(text, fault->near_entry, NAMES_QUALIFIED);
        text_add(text, " has it, and a wildcard has no fixed order, so either may be loaded");
    } else if (fault->near_kind == NEAR_SHADOWED) {
        text_add(text, "the copy in ");
        linkage_origin(text, fault->near_entry, NAMES_QUALIFIED);
        text_add(text, " has it, but is shadowed by one earlier on the class path");
    } else if (fault->near_kind != NEAR_NONE) {
        text_add(text, "there is ");
        linkage_symbol(text, &fault->near, NAMES_QUALIFIED);
    }
    if (fault->near_kind == NEAR_MOVED) {
        text_add(text, ", in ");
        linkage_origin(text, fault->near_entry, NAMES_QUALIFIED);
    }
}

void linkage_site(Text *text, const LinkFinding *finding)
{
    const Symbol *const site = &finding->site;
    const bool in_code = finding->role >= ROLE_CATCH;
    text_add(text, in_code ? "at " : "in ");
    if (!site->owner.data) {
        g_autofree char *source = entry_source(finding->entry);
        text_untrusted(text, source);
        if (finding->line)
            text_printf(text, ":%u", finding->line);
    } else if (!site->name.data) {
        text_class(text, site->owner, NAMES_QUALIFIED);
    } else if (in_code && finding->line && finding->source_file.data) {
        /* As in a stack trace, which terminals and IDEs turn into a link. */
        text_member(text, site->owner, site->name, (Slice){NULL, 0}, NAMES_QUALIFIED);
        text_char(text, '(');
        text_escaped(text, finding->source_file, ESCAPE_NAME);
        text_printf(text, ":%u)", finding->line);
    } else {
        text_member(text, site->owner, site->name, site->descriptor, NAMES_QUALIFIED);
        if (in_code)
            text_printf(text, finding->line ? " line %u" : " @%u",
                        finding->line ? finding->line : finding->pc);
    }
}

void linkage_circumstances(Text *text, const LinkFinding *finding)
{
    static const char *const verbs[] = {
        [ROLE_EXTENDS] = "extends",
        [ROLE_IMPLEMENTS] = "implements",
        [ROLE_CATCH] = "catches",
        [ROLE_VERIFY] = "the verifier checks against",
    };
    const Fault *const fault = &finding->fault;
    const bool is_indirect = fault->via.data && !slice_equal(fault->via, fault->target.owner);
    const char *const verb = finding_error(finding) == LINK_VERIFY ? NULL : verbs[finding->role];
    if (is_indirect || verb) {
        text_printf(text, ", which %s ", verb ? verb : "uses");
        add_class(text, is_indirect ? fault->via : fault->target.owner);
    }
    if (is_indirect)
        text_add(text, ", which fails to load for this reason");
    if (finding->launched.data) {
        text_add(text, ", whose signature is loaded to launch ");
        add_class(text, finding->launched);
    }
    if (finding->caught.data) {
        text_add(text, ", inside a handler for ");
        text_class(text, finding->caught, NAMES_SIMPLE);
    }
}

/* Writes a phrase of the text report as a JSON string; null if it is empty. */
static void json_phrase(Text *text, const char *key, const LinkFinding *finding,
                        void (*write)(Text *, const LinkFinding *))
{
    g_auto(Text) phrase = text_new(TEXT_PLAIN);
    write(&phrase, finding);
    json_string(text, key, phrase.out->len > 0 ? phrase.out->str : NULL);
}

static void json_target(Text *text, const Symbol *target)
{
    if (target->name.data)
        json_member(text, "target", target->owner, target->name, target->descriptor);
    else
        json_class(text, "target", target->owner);
}

static void full_reason(Text *text, const LinkFinding *finding)
{
    linkage_reason(text, finding);
    if (finding->fault.near_kind != NEAR_NONE)
        text_add(text, "; ");
    linkage_near_miss(text, finding);
}

void linkage_sentence(Text *text, const LinkFinding *finding)
{
    const Fault *const fault = &finding->fault;
    linkage_headline(text, finding, NAMES_SIMPLE);
    if (fault->target_entry && finding_error(finding) != LINK_DUPLICATE) {
        text_add(text, " in ");
        linkage_origin(text, fault->target_entry, NAMES_SIMPLE);
    }
    text_add(text, ": ");
    full_reason(text, finding);
    if (fault->via.data && !slice_equal(fault->via, fault->target.owner)) {
        text_add(text, "; so ");
        text_class(text, fault->via, NAMES_SIMPLE);
        text_add(text, " cannot be loaded");
    }
    if (finding->caught.data) {
        text_add(text, "; it is caught as ");
        text_class(text, finding->caught, NAMES_SIMPLE);
    }
    text_printf(text, " (JVMS %s).", CAUSES[fault->cause].section);
}

void linkage_json(Text *text, const LinkFinding *finding, const Reach *reach)
{
    static const char *const roles[] = {
        [ROLE_CLASS] = "class",   [ROLE_EXTENDS] = "extends", [ROLE_IMPLEMENTS] = "implements",
        [ROLE_METHOD] = "method", [ROLE_CATCH] = "catch",     [ROLE_CODE] = "code",
        [ROLE_VERIFY] = "verify",
    };
    const Fault *const fault = &finding->fault;
    json_open(text, NULL, '{');
    json_string(text, "severity", fault->is_warning ? "warning" : "error");
    json_string(text, "error", link_error_name(finding_error(finding)));
    json_source(text, "source", finding->entry);
    json_method(text, finding->site.owner, finding->site.name, finding->site.descriptor);
    json_position(text, finding->role >= ROLE_CATCH ? (int64_t)finding->pc : -1, finding->line);
    json_string(text, "use", roles[finding->role]);
    json_target(text, &fault->target);
    json_source(text, "target_source", fault->target_entry);
    json_class(text, "via", fault->via);
    json_class(text, "caught", finding->caught);
    json_phrase(text, "reason", finding, full_reason);
    json_phrase(text, "near_miss", finding, linkage_near_miss);
    json_string(text, "kind", linkage_standing_name(finding->kind));
    json_class(text, "library",
               finding->library_length > 0 ? finding_library(finding) : (Slice){NULL, 0});
    json_bool(text, "optional", finding->is_optional);
    g_autoptr(GArray) path = reach ? finding_path(reach, finding) : NULL;
    if (path)
        path_json(text, path);
    text_line(text, "}");
}
