/* The decompiler, with its text and spans, on a class or an archive and the small JDK. */
#include "decompile/unit.h"
#include "fuzz/input.h"
#include "fuzz/program.h"
#include "fuzz/target.h"
#include "input/scan.h"
#include "present/java/source/java_text.h"

static void write_unit(Decompiler *decompiler, const Entry *entry, bool shows_made_up)
{
    g_autoptr(Unit) unit = decompile(decompiler, entry, (DecompileOptions){shows_made_up});
    if (!unit)
        return;
    g_autoptr(JavaText) java = java_text_new(unit, TEXT_PLAIN, (JavaOptions){.has_spans = true});
    g_assert_true(g_utf8_validate_len(java->text->str, java->text->len, NULL));
    for (uint32_t origin = 1; origin < unit_origin_count(unit) && !java->is_cut; origin++)
        g_assert_cmpuint(java->owners[origin], <, java->spans->len);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    java_text_json(&text, java);
}

static void visit(const ScanClass *item, void *decompiler)
{
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    write_unit(decompiler, decompiler_top(decompiler, item->entry, cls), cls->minor % 2);
}

static bool deliver(const ScanResult *result G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!fuzz_is_input((Slice){bytes, (uint32_t)size}))
        return -1;
    g_autoptr(Inputs) inputs = fuzz_open_program(bytes, size);
    if (!inputs)
        return 0;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(Decompiler) decompiler = decompiler_new(loader);
    scan_inputs(inputs, &(Scan){visit, deliver, .user = decompiler, .threads = 1});
    return 0;
}
