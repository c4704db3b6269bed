// A slow path that ends in a call of the package's own function needs no new function around it.
// If the call is all there is, the callee only has to stay out of line. What comes before the call
// can move to the top of a callee that nothing else uses.
#include "go/refactor/left_out.h"
#include "go/refactor/part.h"
#include "go/results/decision.h"
#include "go/search/uses.h"
#include "go/syntax/token.h"
#include "ide/words.h"

typedef struct Ending {
    const Part *part;
    const Ast *statement;
    const Ast *call;
    Body callee;
} Ending;

static const Ast *call_in(const Ast *statement) {
    AstList values = statement->kind == AST_RETURN   ? statement->list
                     : statement->kind == AST_ASSIGN ? statement->assign.right
                                                     : (AstList){0};
    const Ast *value = values.count == 1 ? values.items[0] : statement;
    return value->kind == AST_CALL ? value : NULL;
}

static bool find_ending(const Part *part, Ending *ending) {
    const Body *body = part->body;
    uint32_t last = part->statements.count - 1;
    const Ast *statement = part->statements.items[last];
    if (last > 0 && statement->kind == AST_RETURN && statement->list.count == 0)
        statement = part->statements.items[last - 1];
    *ending = (Ending){part, statement, .call = call_in(statement)};
    const Ast *name = ending->call ? ending->call->apply.operand : NULL;
    name = name && name->kind == AST_SELECTOR ? name->pair.right : name;
    const Object *function = name ? fact_of(body->checked, name)->object : NULL;
    GoDecl *decl = function && function->kind == OBJECT_FUNC ? function->place.decl : NULL;
    return decl && decl != body->decl && decl->kind == DECL_FUNC &&
           decl->file->package == body->decl->file->package &&
           body_index(body->arena, decl, &ending->callee);
}

static uint32_t count_in_file(const GoFile *file, Name name) {
    uint32_t count = 0;
    Lexer lexer = lexer_for_file(file->text);
    for (Token token = lexer_next_code(&lexer); token.kind != TOKEN_END;
         token = lexer_next_code(&lexer))
        count += token.kind == TOKEN_NAME && text_is(token_text(file->text, token), name);
    return count;
}

// Whether its name occurs only where it is declared, and at this call.
static bool has_one_use(const GoDecl *decl) {
    Name name = decl->names.items[0].name;
    if (name_is_exported(name))
        return false;
    GoFiles files = {0};
    package_all_files(decl->file->package, true, &files);
    uint32_t count = 0;
    for (uint32_t i = 0; i < files.count; i++)
        count +=
            words_mention(files.items[i]->text, name) ? count_in_file(files.items[i], name) : 0;
    array_free(&files);
    return count == 2 && !left_out_files_mention(decl->file->package, name);
}

static bool is_inlinable(const Body *body) {
    Decision decision;
    return decision_of_function(body->arena, body->decl, &decision) &&
           decision.verdict.inlinability == INLINABILITY_YES;
}

static bool is_passed_as(const Ending *ending, const Ast *argument, const Object *param) {
    const Object *variable = body_variable(ending->part->body, argument);
    return variable && objects_hold(ending->part->given, variable) &&
           variable->name == param->name && type_identical(variable->type, param->type);
}

// Whether the callee has each variable of the part under the same name, and no other.
static bool passes_all(const Ending *ending) {
    const Type *signature = object_type(ending->callee.checked->function);
    const Ast *operand = ending->call->apply.operand;
    AstList arguments = ending->call->apply.arguments;
    const Object *receiver = signature->func.receiver;
    bool passes = !signature->func.is_variadic && signature->func.type_params.count == 0 &&
                  arguments.count == signature->func.params.count &&
                  ending->part->given.count == arguments.count + (receiver != NULL) &&
                  (!receiver || is_passed_as(ending, operand->pair.left, receiver));
    for (uint32_t i = 0; passes && i < arguments.count; i++)
        passes = is_passed_as(ending, arguments.items[i], signature->func.params.items[i]);
    return passes;
}

// Whether a statement means the same at the top of the callee, and leaves its meaning alone.
static bool fits_in_callee(const Ending *ending, Span span) {
    const Body *body = ending->part->body;
    Text callee = go_decl_text(ending->callee.decl, ending->callee.function->span);
    Objects results = object_type(ending->callee.checked->function)->func.results;
    for (uint32_t i = 0; i < body->nodes.count; i++) {
        const Ast *node = body->nodes.items[i];
        if (!span_holds(span, node->span.start))
            continue;
        const Object *variable = body_variable(body, node);
        if (node->kind == AST_RETURN || node->kind == AST_DEFER ||
            (variable && body_is_result(body, variable)) ||
            (node->kind == AST_NAME && fact_of(body->checked, node)->is_definition &&
             words_mention(callee, node->name)))
            return false;
    }
    // The call used to copy the variables, which hid them from pointers and literals.
    for (uint32_t i = 0; i < ending->part->given.count; i++)
        if (body_accesses(body, ending->part->given.items[i], span, ACCESS_SHARE))
            return false;
    return results.count == 0 || !results.items[0]->name;
}

static bool can_take_statements(const Ending *ending, Span span) {
    const Part *part = ending->part;
    const GoDecl *callee = ending->callee.decl;
    return ending->statement->kind != AST_ASSIGN && part->changed.count == 0 &&
           callee->file == part->body->decl->file && (callee->pragmas & ~PRAGMA_NOINLINE) == 0 &&
           passes_all(ending) && fits_in_callee(ending, span) && has_one_use(callee);
}

static void keep_out_of_line(const Ending *ending, Rewrite *rewrite) {
    TextEdit edit;
    if (directive_edit(ending->callee.arena, ending->callee.decl, "//go:noinline", &edit))
        arena_push(ending->callee.arena, &rewrite->edits, edit);
}

static void move_statements(const Ending *ending, Span span, Rewrite *rewrite) {
    const Part *part = ending->part;
    const Body *callee = &ending->callee;
    const char *newline = body_newline(callee->decl);
    Text moved = text_trim(go_decl_text(part->body->decl, span));
    Span trimmed = {span.start, span.start + (uint32_t)moved.size};
    AstList statements = callee->function->func_decl.body->list;
    uint32_t top = statements.count > 0 ? body_start_with_comments(callee, statements.items[0])
                                        : callee->decl->body_start + 1;
    Buffer text = {0};
    part_add_text(&text, part, trimmed);
    buffer_printf(&text, "%s\t", newline);
    body_replace(part->body, &rewrite->edits, span, "");
    body_replace(callee, &rewrite->edits, (Span){top, top}, buffer_finish(&text, callee->arena));
    rewrite->title = part_title(part, trimmed, callee->decl->names.items[0].name);
}

bool rewrite_into_callee(const Part *part, Rewrites *rewrites) {
    Ending ending;
    if (!find_ending(part, &ending))
        return false;
    Arena *arena = part->body->arena;
    GoDecl *callee = ending.callee.decl;
    bool is_alone = ending.statement == part->statements.items[0];
    Span before = {part->span.start, body_start_with_comments(part->body, ending.statement)};
    Rewrite rewrite = {
        .title =
            arena_printf(arena, "Keep %s out of line with //go:noinline", function_key(callee)),
        .kind = ACTION_EXTRACT,
        .file = callee->file,
        .moved = part->span,
    };
    if (!is_alone && !can_take_statements(&ending, before))
        return false;
    bool is_inlined = is_inlinable(&ending.callee);
    if (is_inlined)
        keep_out_of_line(&ending, &rewrite);
    if (!is_alone)
        move_statements(&ending, before, &rewrite);
    if (rewrite.edits.count > 0)
        arena_push(arena, rewrites, rewrite);
    // Other callers may need it inlined, and only a wrapper leaves them that.
    return !is_inlined || has_one_use(callee);
}
