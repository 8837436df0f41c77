/* What ServiceLoader asks of the files in META-INF/services, and of the classes that they name. */
#include "classfile/names.h"
#include "input/entry.h"
#include "input/open_class.h"
#include "input/resource.h"
#include "link/loading.h"
#include "program/ancestry.h"

enum { FIRST_UNWRAPPING_RELEASE = 24 };

static bool is_provider_name(const char *name)
{
    for (const char *at = name; *at; at++) {
        const bool is_letter = g_ascii_isalpha(*at) || *at == '_' || *at == '$' || (*at & 0x80);
        if (!is_letter && (at == name || (!g_ascii_isdigit(*at) && *at != '.')))
            return false;
    }
    return !g_str_has_prefix(name, "\xEF\xBB\xBF");
}

static Cause provider_cause(Checker *checker, const Summary *provider, const Summary *service)
{
    if (!ancestry_is_subtype(checker->loader, provider, service->name))
        return CAUSE_PROVIDER_UNRELATED;
    const SummaryMember *const constructor =
        summary_member(provider, true, slice_of("<init>"), slice_of("()V"));
    if (!constructor || !(constructor->flags & ACC_PUBLIC))
        return CAUSE_PROVIDER_CONSTRUCTOR;
    return (provider->flags & (ACC_PUBLIC | ACC_ABSTRACT)) == ACC_PUBLIC ? CAUSE_NONE
                                                                         : CAUSE_PROVIDER_HIDDEN;
}

static bool asks_service_loader(const Entry *entry, const Summary *service)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(entry, &open))
        return false;
    bool has_loader = false;
    bool has_service = false;
    for (uint32_t i = 1; i < open.cls->pool_readable; i++) {
        const Slice name = pool_class_name(open.cls, i);
        has_loader |= slice_is(name, "java/util/ServiceLoader");
        has_service |= slice_equal(name, service->name);
    }
    return has_loader && has_service;
}

/* Whether a class near `summary`, in or under the package above its own, does so. */
static bool is_asked_near(const Summary *summary, const Summary *service)
{
    const Container *const container = summary->entry->container;
    const Slice above = name_package(name_package(summary->name));
    for (size_t i = 0; i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        if (name.length > above.length && slice_equal((Slice){name.data, above.length}, above) &&
            asks_service_loader(&container->entries[i], service))
            return true;
    }
    return false;
}

/* Libraries such as Jersey and JAXB read these files themselves, by rules of their own. So the
 * shape of a provider is an error only if ServiceLoader is seen to be asked for the service. */
static Fault soften(Fault fault, const Summary *provider, const Summary *service)
{
    if (!fault.cause || service->in_jdk || is_asked_near(service, service) ||
        is_asked_near(provider, service))
        return fault;
    fault.is_warning = true;
    return fault_advise(fault, slice_of("this is no matter if the library reads the list itself, "
                                        "and not through ServiceLoader"));
}

static Fault check_provider(Checker *checker, Slice name, const Summary *service)
{
    const Summary *provider = NULL;
    Fault fault = check_named(checker, name, &provider);
    if (check_is_told_with_input(checker, &fault) || (provider && provider->module.data))
        return (Fault){0};
    if (!provider && !fault.target_entry) {
        fault.cause = CAUSE_NO_PROVIDER;
        fault.other.owner = service->name;
    }
    if (!provider || fault.cause)
        return fault;
    fault = fault_in_class(provider_cause(checker, provider, service), provider);
    fault = soften(fault, provider, service);
    fault.other.owner = service->name;
    LinkFinding reflected;
    if (!fault.cause && check_reflection(checker, provider, true, true, &reflected)) {
        if (checker->release >= FIRST_UNWRAPPING_RELEASE)
            return reflected.fault;
        fault.cause = CAUSE_PROVIDER_SIGNATURE;
        fault.other = reflected.fault.target;
    }
    return fault;
}

static void check_file(Checker *checker, const Entry *entry, const Summary *service,
                       GPtrArray *findings)
{
    g_auto(GStrv) lines = resource_provider_lines(entry);
    for (uint32_t i = 0; lines && lines[i]; i++) {
        char *const name = lines[i];
        /* Some libraries keep properties there, which they read themselves. */
        if (strchr(name, '=') && !service->in_jdk)
            return;
        if (!*name)
            continue;
        LinkFinding finding = {.entry = entry, .line = (uint16_t)MIN(i + 1, UINT16_MAX)};
        const bool is_name = is_provider_name(name);
        if (is_name)
            finding.fault =
                check_provider(checker, slice_of(g_strdelimit(name, ".", '/')), service);
        else
            finding.fault = (Fault){
                .cause = CAUSE_PROVIDER_SYNTAX, .target = {service->name}, .note = slice_of(name)};
        if (finding.fault.cause)
            g_ptr_array_add(findings, finding_copy(&finding));
        if (!is_name)
            return;
    }
}

/* The service that an entry lists providers for. NULL also if that does not load, as then nothing
 * can ask for them. */
static const Summary *service_of(Checker *checker, const Entry *entry)
{
    const Slice dotted = resource_service(entry);
    if (!dotted.data || entry_duplicate(entry) == ENTRY_DUPLICATE_SHADOWED)
        return NULL;
    g_autofree char *name = slice_dup(dotted);
    const Summary *const service =
        loader_find(checker->loader, slice_of(g_strdelimit(name, ".", '/')));
    return service && !check_load(checker, service) ? service : NULL;
}

void check_services(Checker *checker, GPtrArray *findings)
{
    const GArray *const items = inputs_class_path(checker->inputs)->items;
    for (uint32_t i = 0; i < items->len && !inputs_has_filter(checker->inputs); i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        const Container *const container = item->container;
        if (!item->is_input || item->obstacle.kind || container->kind == CONTAINER_IMAGE)
            continue;
        for (size_t k = 0; k < container->count; k++) {
            const Summary *const service = service_of(checker, &container->entries[k]);
            if (service)
                check_file(checker, &container->entries[k], service, findings);
        }
    }
}
