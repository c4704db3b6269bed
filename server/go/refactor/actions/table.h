// All refactorings, and the code actions that they give.
#pragma once

#include "go/refactor/actions/draft.h"

// Appends those that are on offer for a span of the file. Each is made when it is resolved.
void refactorings_at(Request *request, GoFile *file, Span span, CodeActions *actions);

extern const Refactoring extract_variable_refactoring;
extern const Refactoring extract_variable_all_refactoring;
extern const Refactoring extract_constant_refactoring;
extern const Refactoring extract_constant_all_refactoring;
extern const Refactoring extract_function_refactoring;
extern const Refactoring extract_method_refactoring;
extern const Refactoring move_to_new_file_refactoring;
extern const Refactoring inline_call_refactoring;
extern const Refactoring inline_variable_refactoring;
extern const Refactoring fill_struct_refactoring;
extern const Refactoring fill_switch_refactoring;
extern const Refactoring invert_if_refactoring;
extern const Refactoring change_quote_refactoring;
extern const Refactoring split_lines_refactoring;
extern const Refactoring join_lines_refactoring;
extern const Refactoring add_tags_refactoring;
extern const Refactoring remove_tags_refactoring;
extern const Refactoring remove_parameter_refactoring;
extern const Refactoring move_parameter_left_refactoring;
extern const Refactoring move_parameter_right_refactoring;
extern const Refactoring qualify_dot_import_refactoring;
extern const Refactoring add_test_refactoring;
