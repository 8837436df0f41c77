/* check, with its reports, on a class or an archive and the small JDK that tests/fuzz/run makes. */
#include "link/check.h"

#include "fuzz/input.h"
#include "fuzz/program.h"
#include "fuzz/target.h"
#include "present/reports/linkage.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!fuzz_is_input((Slice){bytes, (uint32_t)size}))
        return -1;
    g_autoptr(Inputs) inputs = fuzz_open_program(bytes, size);
    if (!inputs)
        return 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Checker) checker = checker_new(loader, &error);
    g_assert_no_error(error);
    checker_find_deprecated(checker);
    g_autoptr(CheckReport) report = checker_check_inputs(checker, &(CheckOptions){.threads = 1});
    g_auto(Text) text = text_new(TEXT_PLAIN);
    linkage_report(&text, report->findings, true);
    for (uint32_t i = 0; i < report->findings->len; i++)
        linkage_json(&text, report->findings->pdata[i], NULL);
    return 0;
}
