// Tests, benchmarks, fuzz tests and examples that `go test` would pass over or refuse.
#include <strings.h>
#include <utf8proc.h>

#include "go/syntax/comment.h"
#include "go/syntax/token.h"
#include "go/vet/analyzers.h"

static bool starts_in_lower_case(Text text) {
    return text.size > 0 && utf8proc_category(text_take_character(&text)) == UTF8PROC_CATEGORY_LL;
}

static Span span_of_head(const Ast *function) {
    return (Span){function->span.start, function->func_decl.name->span.end};
}

// `kind` is "Test", "Benchmark" or "Fuzz", and its initial names the parameter's type.
static void check_test(Pass *pass, const Ast *function, const char *kind, Text rest) {
    const Type *signature = object_type(pass->checked->function);
    if (signature->func.params.count != 1 || signature->func.results.count > 0)
        return;
    const Ast *type = function->func_decl.type->func_type.params.items[0]->field.type;
    if (!vet_is_unary(type, OP_MUL))
        return;
    type = type->operand->kind == AST_SELECTOR ? type->operand->pair.right : type->operand;
    if (type->kind != AST_NAME || type->name[0] != kind[0] || type->name[1] != '\0')
        return;
    const Ast *name = function->func_decl.name;
    if (function->func_decl.type_params.count > 0)
        vet_report(pass, name->span, "go test cannot run %s, which is generic", name->name);
    if (starts_in_lower_case(rest))
        vet_report(pass, name->span, "go test passes over %s, as a lower-case letter follows %s",
                   name->name, kind);
}

// The name of the method of testing.F that a node calls, or NULL.
static Name fuzz_method(const Pass *pass, const Ast *node) {
    const Ast *method = node->kind == AST_CALL ? node->apply.operand : NULL;
    bool is_of_fuzz = method && method->kind == AST_SELECTOR &&
                      vet_is_pointer_to(vet_type(pass, method->pair.left), "testing", "F");
    return is_of_fuzz ? method->pair.right->name : NULL;
}

static bool is_fuzzable(const Type *type) {
    if (type->kind == TYPE_SLICE)
        return type->element->kind == TYPE_UINT8;
    return (type->kind >= TYPE_BOOL && type->kind <= TYPE_FLOAT64 && type->kind != TYPE_UINTPTR) ||
           type->kind == TYPE_STRING;
}

// Where the type of a parameter is written, or else the function.
static Span span_of_parameter(const Ast *target, uint32_t index) {
    AstList fields = target->kind == AST_FUNC_LITERAL ? target->func_literal.type->func_type.params
                                                      : (AstList){0};
    for (uint32_t i = 0; i < fields.count; i++) {
        uint32_t count = fields.items[i]->field.names.count;
        if (index < count || index == 0)
            return fields.items[i]->field.type->span;
        index -= count > 0 ? count : 1;
    }
    return target->span;
}

static bool check_fuzz_parameters(Pass *pass, const Ast *target, Objects params) {
    uint32_t known = pass->run->report.findings.count;
    if (params.count == 0 || !vet_is_pointer_to(params.items[0]->type, "testing", "T"))
        vet_report(pass, span_of_parameter(target, 0), "a fuzz target takes a *testing.T first");
    for (uint32_t i = 1; i < params.count; i++)
        if (!is_fuzzable(params.items[i]->type))
            vet_report(pass, span_of_parameter(target, i),
                       "the fuzzer makes strings, bytes, booleans and numbers, but no %s",
                       vet_spell_type(pass, params.items[i]->type));
    return pass->run->report.findings.count == known;
}

// Returns its signature if the parameters are right.
static const Type *check_fuzz_target(Pass *pass, const Ast *target) {
    const Type *signature = type_underlying(vet_type(pass, target));
    if (signature->kind != TYPE_FUNC) {
        vet_report(pass, target->span, "Fuzz needs a function");
        return NULL;
    }
    if (signature->func.results.count > 0)
        vet_report(pass, target->span, "a fuzz target can have no results");
    for (const Ast *node = target;
         signature->func.params.count > 0 && (node = vet_next(pass, target, node));) {
        Name method = fuzz_method(pass, node);
        if (method && !vet_is_listed("Name Failed", method))
            vet_report(pass, node->span, "a fuzz target must use its *testing.T, and not F.%s",
                       method);
    }
    return check_fuzz_parameters(pass, target, signature->func.params) ? signature : NULL;
}

static void check_seed(Pass *pass, const Ast *call, Objects params) {
    AstList values = call->apply.arguments;
    if (call->has_dots ||
        (values.count == 1 && vet_type(pass, values.items[0])->kind == TYPE_TUPLE))
        return;
    if (values.count != params.count - 1) {
        vet_report(pass, call->span, "the fuzz target takes %u values, but this adds %u",
                   params.count - 1, values.count);
        return;
    }
    uint32_t first = 0;
    uint32_t wrong = 0;
    for (uint32_t i = values.count; i-- > 0;) {
        if (!type_identical(vet_type(pass, values.items[i]), params.items[i + 1]->type)) {
            first = i;
            wrong++;
        }
    }
    if (wrong > 0)
        vet_report(pass, (wrong == 1 ? values.items[first] : call)->span,
                   "%s has type %s, where the fuzz target takes %s",
                   vet_spell(pass, values.items[first]),
                   vet_spell_type(pass, vet_type(pass, values.items[first])),
                   vet_spell_type(pass, params.items[first + 1]->type));
}

static void check_fuzz(Pass *pass, const Ast *function) {
    const Type *target = NULL;
    for (const Ast *node = function; node; node = vet_next(pass, function, node)) {
        if (vet_is_listed("Fuzz", fuzz_method(pass, node))) {
            const Type *signature = check_fuzz_target(pass, node->apply.arguments.items[0]);
            target = target ? target : signature;
        }
    }
    for (const Ast *node = function; node && target; node = vet_next(pass, function, node))
        if (vet_is_listed("Add", fuzz_method(pass, node)))
            check_seed(pass, node, target->func.params);
}

// What an example's name may mean: something of its package, or else of any that the package
// imports. False if one of those cannot be read.
static bool find_subjects(const Pass *pass, Name name, Objects *subjects) {
    Arena *scratch = &pass->run->scratch;
    GoFile *file = pass->decl->file;
    Object *own = package_lookup(file->package, name, file);
    if (own)
        arena_push(scratch, subjects, own);
    GoFiles lists[] = {file->package->files, file->package->test_files};
    for (size_t list = 0; list < COUNT_OF(lists) && !own; list++) {
        for (uint32_t i = 0; i < lists[list].count; i++) {
            Objects imports = file_import_objects(scratch, lists[list].items[i]);
            for (uint32_t j = 0; j < imports.count; j++) {
                Package *imported = imports.items[j]->imported;
                if (!imported || imported->error)
                    return false;
                Object *subject = package_lookup(imported, name, file);
                if (subject)
                    arena_push(scratch, subjects, subject);
            }
        }
    }
    return true;
}

static bool has_member(Objects subjects, Name name) {
    for (uint32_t i = 0; i < subjects.count; i++) {
        Object *subject = subjects.items[i];
        Member member = type_lookup(NULL, object_type(subject), true, subject->package, name);
        if (member.object || member.is_doubtful)
            return true;
    }
    return false;
}

static void check_suffix(Pass *pass, const Ast *function, Text suffix) {
    if (!starts_in_lower_case(suffix))
        vet_report(pass, span_of_head(function),
                   "the suffix of %s must start with a lower-case letter",
                   function->func_decl.name->name);
}

// ExampleType_Method_suffix, where each part may be left out.
static void check_example_name(Pass *pass, const Ast *function, Text rest) {
    Name name = function->func_decl.name->name;
    bool has_more = text_find(rest, text_of("_"));
    Name subject = name_intern(text_cut(&rest, '_'));
    Objects subjects = {0};
    if (!*subject) {
        if (has_more)
            check_suffix(pass, function, rest);
        return;
    }
    if (!find_subjects(pass, subject, &subjects))
        return;
    if (subjects.count == 0)
        vet_report(pass, span_of_head(function), "%s is an example of %s, which does not exist",
                   name, subject);
    if (subjects.count == 0 || !has_more)
        return;
    has_more = text_find(rest, text_of("_"));
    Text member = text_cut(&rest, '_');
    if (!starts_in_lower_case(member) && !has_member(subjects, name_intern(member)))
        vet_report(pass, span_of_head(function),
                   "%s is an example of %s.%.*s, which does not exist", name, subject,
                   TEXT_FORMAT(member));
    if (has_more)
        check_suffix(pass, function, rest);
}

static bool states_output(Text comment) {
    Buffer prose = {0};
    go_comment_prose(comment, &prose);
    const char *start = prose.data ? prose.data + strspn(prose.data, " \t\r\n") : "";
    bool does = strncasecmp(start, "output:", strlen("output:")) == 0 ||
                strncasecmp(start, "unordered output:", strlen("unordered output:")) == 0;
    buffer_free(&prose);
    return does;
}

static uint32_t line_ends_between(Text text, uint32_t start, uint32_t end) {
    uint32_t count = 0;
    for (uint32_t i = start; i < end; i++)
        count += text.data[i] == '\n';
    return count;
}

// Comments form a block if no code or empty line parts them. One that follows code on its line
// stands alone.
static void check_example_output(Pass *pass, const Ast *function) {
    Lexer lexer = {.text = go_decl_text(pass->decl, (Span){0, function->span.end})};
    Span block = {0};
    Token last = {0};
    bool follows_code = false;
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END; last = token) {
        if (token.kind != TOKEN_COMMENT)
            continue;
        uint32_t gap = line_ends_between(lexer.text, last.span.end, token.span.start);
        if (last.kind == TOKEN_COMMENT && gap <= (follows_code ? 0 : 1)) {
            block.end = token.span.end;
            continue;
        }
        if (states_output(text_slice(lexer.text, block.start, block.end)))
            vet_report(pass, block, "go test ignores this output, as another comment follows it");
        block = token.span;
        follows_code = gap == 0;
    }
}

static void check_example(Pass *pass, const Ast *function, Text rest) {
    const Type *signature = object_type(pass->checked->function);
    if (signature->func.params.count > 0 || signature->func.results.count > 0 ||
        signature->func.type_params.count > 0)
        vet_report(pass, span_of_head(function),
                   "an example can have no parameters, type parameters or results");
    check_example_name(pass, function, rest);
    check_example_output(pass, function);
}

void vet_tests(Pass *pass, const Ast *function) {
    if (!pass->decl->file->is_test || pass->decl->receiver)
        return;
    Text rest = text_of(function->func_decl.name->name);
    if (text_skip(&rest, "Example")) {
        check_example(pass, function, rest);
    } else if (text_skip(&rest, "Test")) {
        check_test(pass, function, "Test", rest);
    } else if (text_skip(&rest, "Benchmark")) {
        check_test(pass, function, "Benchmark", rest);
    } else if (text_skip(&rest, "Fuzz")) {
        check_test(pass, function, "Fuzz", rest);
        check_fuzz(pass, function);
    }
}
