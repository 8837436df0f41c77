/* The reader of logs, and of the messages of linkage errors. */
#include "fuzz/target.h"
#include "query/trace/complaint.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(Log) log = log_of_text(slice_of_chars((const char *)bytes, size));
    for (uint32_t i = 0; i < log->stacks.count; i++) {
        const Stack *const stack = log->stacks.items[i];
        Complaint complaint = complaint_of(stack);
        complaint_clear(&complaint);
        for (uint32_t k = 0; k < stack->lines.count; k++) {
            const TracedFrame *const frame = stack->lines.items[k].frame;
            g_assert(!frame || (slice_contains(frame->text, frame->class_name) &&
                                slice_contains(frame->text, frame->method)));
        }
    }
    return 0;
}
