// Makes a report of the safety check part of a result.
#include "core/explain/module-private.h"
#include "core/explain/text/finding.h"

ResultSafety *explain_safety_new(const CheckReport *report, const Result *names)
{
    ResultSafety *safety = result_safety_new();
    safety->coverage = check_coverage_name(report->coverage);
    safety->summary = explain_safety(report);
    for (guint i = 0; i < report->findings->len; i++) {
        const CheckFinding *found = &g_array_index(report->findings, CheckFinding, i);
        bool marks_cause = found->kind == CHECK_EARLY_PUBLICATION && found->cause != IR_NO_VALUE;
        ResultFinding finding = {
            .kind = check_kind_name(found->kind),
            .title = explain_finding_title(found->kind),
            .message = explain_finding(report, names, found),
            .instruction = MAX(marks_cause ? found->cause : found->at, 0),
            .object = found->object,
            .path = g_array_ref(found->path),
            .path_text = explain_finding_path(report, names, found),
        };
        g_array_append_val(safety->findings, finding);
    }
    return safety;
}
