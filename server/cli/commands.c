// What the program is made of. Help lists the commands in this order.
#include "cli/command.h"
#include "go/language.h"
#include "mlir/language.h"

extern const Command allocs_command;
extern const Command asm_command;
extern const Command binary_command;
extern const Command bounds_command;
extern const Command check_command;
extern const Command escape_command;
extern const Command explain_command;
extern const Command fix_command;
extern const Command diff_command;
extern const Command doctor_command;
extern const Command hot_command;
extern const Command inline_command;
extern const Command report_command;
extern const Command serve_command;
extern const Command tokens_command;
extern const Command trace_command;
extern const Command verify_command;

// clang-format off
const Command *const all_commands[] = {
    &inline_command,
    &escape_command,
    &allocs_command,
    &bounds_command,
    &explain_command,
    &hot_command,
    &fix_command,
    &check_command,
    &diff_command,
    &report_command,
    &asm_command,
    &binary_command,
    &verify_command,
    &doctor_command,
    &trace_command,
    &tokens_command,
    &serve_command,
    NULL,
};

// The first takes the targets that are no other's files.
const Language *const all_languages[] = {
    &go_language,
    &mlir_language,
    NULL,
};
// clang-format on
