/* Assembler text, for the demo class. What assembles must verify, and go to text and back. */
#include "edit/assemble.h"

#include "classfile/problem.h"
#include "cli/command.h"
#include "fuzz/target.h"
#include "input/open_class.h"
#include "present/assembler.h"

static Loader *loader;
static const Entry *demo;

static void open_demo(void)
{
    /* A JDK would only be slow to search for suggestions. */
    Inputs *const inputs = inputs_new(&(InputOptions){.class_path = "", .jdk = "/dev/null"});
    g_autoptr(GBytes) bytes = demo_class();
    inputs_add_bytes(inputs, "Demo.class", bytes, NULL);
    demo = inputs_get(inputs, 0)->entry;
    loader = loader_new(inputs, LOAD_INPUTS_FIRST);
}

/* Takes the text. */
static GBytes *assembled(char *text, Demand demand, GError **error)
{
    g_autoptr(Script) script = script_new("text", text, loader, demand, error);
    g_auto(OpenClass) open = {0};
    if (!script || !open_class(demo, &open))
        return NULL;
    g_autoptr(Draft) draft = draft_new(open.cls);
    draft->loader = loader;
    draft->entry = demo;
    script_apply(script, draft, 0);
    GBytes *const bytes = draft_finish(draft);
    if (bytes)
        script_check_used(script, error);
    else
        *error = g_error_copy(draft->error);
    return bytes;
}

/* NULL if a method has no text. */
static char *disassembled(GBytes *bytes)
{
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    SkimMember method;
    for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);) {
        if (assembler_method(&text, cls, &method, 0))
            return NULL;
    }
    return class_damage(cls) ? NULL : g_strdup(text.out->str);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!loader)
        open_demo();
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) first = assembled(g_strndup((const char *)bytes, size), DEMAND_ALL, &error);
    char *const text = first ? disassembled(first) : NULL;
    if (!text)
        return 0;
    g_clear_error(&error);
    g_bytes_unref(assembled(text, DEMAND_NOTHING, &error));
    g_assert_no_error(error);
    return 0;
}
