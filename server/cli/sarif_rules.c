#include "cli/sarif_rules.h"

#include <string.h>

#include "base/memory.h"

static const char correct_it[] = "Correct the code. What depends on it is not analysed until then.";
static const char nothing_to_do[] = "Nothing needs to be done. A guard would keep it so.";

static const SarifRule rules[] = {
    {"syntax", "Syntax error", "The file cannot be parsed.", correct_it},
    {"type", "Type error", "The code does not pass the type checker.", correct_it},
    {"compiler", "Compiler error", "The Go compiler refuses the code.", correct_it},
    {"load", "File is not part of the build", "go leaves this file out, or refuses it.",
     "Check the file's name, its package clause and its build constraint."},
    {"engine", "Results are estimates", "The results are not known to be the compiler's.",
     "Run `inlens doctor` to see what keeps the compiler from being asked."},
    {"guard", "Broken guard", "The compiler does not do what a guard comment demands.",
     "Run `inlens explain FILE:LINE` for a cost, or `inlens escape --why` for an allocation."},
    {"guard-malformed", "Malformed guard", "A guard comment is misspelt or misplaced.",
     "Write the guard as the message says."},
    {"guard-unchecked", "Guard was not checked", "It is not known whether a guard holds.",
     "Remove the cause that the message names. With `check --strict` this fails the check."},
    {"vet-unchecked", "Code was not vetted", "Not every analyzer could judge a declaration.",
     "Run `go vet` on its package. With `check --strict` this fails the check."},
    {"no-longer-inlinable", "Function is no longer inlinable",
     "The function could be inlined at the base revision, and now cannot.",
     "Run `inlens explain FILE:LINE` to see what each line costs."},
    {"no-longer-inlined", "Call is no longer inlined",
     "The call was inlined at the base revision, and now is not.",
     "Run `inlens inline --all-calls` for the reason."},
    {"new-allocation", "New heap allocation",
     "The function allocates where it did not at the base revision.",
     "Run `inlens allocs PACKAGE.FUNC` for the way to it, and `inlens escape --why` for the "
     "cause."},
    {"larger-allocation", "Allocation is larger",
     "An allocation takes a larger size class than at the base revision.",
     "Shrink or reorder the fields of its type."},
    {"new-unknown-call", "Allocations are no longer known",
     "The function allocated nothing at the base revision, and now calls unknown code.",
     "Run `inlens allocs PACKAGE.FUNC` for the way to the call."},
    {"new-wait", "Function may now wait",
     "The function allocated nothing at the base revision, and now may when it blocks.",
     "Run `inlens allocs PACKAGE.FUNC` for the way to it."},
    {"more-bounds-checks", "More bounds checks",
     "The function keeps bounds checks that it did not have at the base revision.",
     "Run `inlens bounds` for the reasons, and `inlens fix FILE:LINE` for ways to remove them."},
    {"fewer-bounds-checks", "Fewer bounds checks",
     "The function has lost bounds checks that it had at the base revision.", nothing_to_do},
    {"now-inlinable", "Function is now inlinable",
     "The function could not be inlined at the base revision, and now can.", nothing_to_do},
    {"now-inlined", "Call is now inlined",
     "The call was not inlined at the base revision, and now is.", nothing_to_do},
    {"removed-allocation", "Heap allocation is gone",
     "The function no longer allocates where it did at the base revision.", nothing_to_do},
};

SarifRule sarif_rule(const char *code) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (strcmp(rules[i].id, code) == 0)
            return rules[i];
    return (SarifRule){code, code, "A finding of inlens.", "The message says what was found."};
}
