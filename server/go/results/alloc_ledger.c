// To be the same whatever is inlined, a step is placed by the calls that are written around it: a
// literal counts where it stands, and a library's code at the call into the library.
#include "go/results/alloc_ledger.h"

#include <string.h>

#include "base/os/path.h"
#include "go/load/workspace.h"
#include "go/results/alloc_words.h"
#include "go/results/fillings.h"
#include "go/syntax/positions.h"
#include "go/types/check.h"

typedef struct Writer {
    Ledgers *ledgers;
    Arena *scratch;
    GoDecl *decl;
    AllocLedger *ledger;
    Map entries;     // from the Name of a way to the index of its entry, plus one
    Map exits;       // from the Name of a key in a body to the first exit that has it
    Map fillings;    // from a declaration to its Fillings
    bool is_ignored; // the step at hand
} Writer;

// How a step comes to be in the declaration.
typedef struct Way {
    StepPosition own;        // the innermost place in the user's code
    const GoDecl *library;   // the function that is inlined there, or NULL
    const Inlining *outside; // what brought `own`
    Excerpt shown;
    const GoDecl *via;
    Buffer identity;
    bool is_in_loop;
} Way;

Name ledger_key(const GoDecl *decl) {
    Name name = function_key(decl);
    bool is_repeatable = strcmp(name, "init") == 0 || strcmp(name, "_") == 0;
    Buffer key = {0};
    buffer_printf(&key, "%s.%s", decl->file->package->path, name);
    if (is_repeatable)
        buffer_printf(&key, " %s", path_base(decl->file->path));
    for (uint32_t i = 0; is_repeatable && decl->file->decls.items[i] != decl; i++)
        buffer_add(&key, function_key(decl->file->decls.items[i]) == name ? "+" : "");
    Name interned = name_intern(buffer_text(&key));
    buffer_free(&key);
    return interned;
}

static bool is_own(const Writer *writer, const GoDecl *decl) {
    Package *package = decl->file->package;
    return package == writer->decl->file->package || package_is_editable(package);
}

static AllocLedger *require(Ledgers *ledgers, GoDecl *decl) {
    AllocLedger *ledger = map_get(&ledgers->by_decl, decl);
    if (!ledger) {
        ledger = arena_new(ledgers->arena, AllocLedger);
        ledger->key = ledger_key(decl);
        map_put(&ledgers->by_decl, decl, ledger);
        arena_push(ledgers->by_decl.arena, &ledgers->pending, decl);
    }
    return ledger;
}

static bool is_loop_body(Excerpt literal) {
    return text_starts_with(go_decl_text(literal.decl, literal.span), "for");
}

// From a literal, the next inlined call outwards is that of the function that it is written in.
static const Inlining *next_call(const Writer *writer, Way *way, const Inlining *call) {
    if (!call || !call->is_literal)
        return call;
    way->is_in_loop |= is_loop_body(call->callee);
    for (const Inlining *outer = call; outer; outer = outer->outer)
        if (!outer->is_literal && outer->callee.decl == call->callee.decl)
            return outer;
    return call->callee.decl == writer->decl ? NULL : call;
}

// Of two that are written alike in one body and lead to different returns, only one runs.
static bool is_alternative(Writer *writer, const Inlining *body, StepPosition position, Name key) {
    if (position.exit == 0)
        return false;
    Name name = name_of(arena_printf(writer->scratch, "%p %s", (const void *)body, key));
    uint16_t *exit = map_get(&writer->exits, name);
    if (!exit)
        map_put(&writer->exits, name, arena_copy(writer->scratch, &position.exit, sizeof *exit));
    return exit && *exit != position.exit;
}

static void pass(Way *way, StepPosition position) {
    way->shown = position.at;
    way->is_in_loop |= position.loops > 0;
    buffer_printf(&way->identity, "%p:%u-%u ", (const void *)position.at.decl, position.at.anchor,
                  position.at.span.end);
}

// Returns false if only another call that is written alike counts.
static bool climb(Writer *writer, const Outline *outline, Way *way) {
    bool counts = true;
    pass(way, way->own);
    for (const Inlining *call = way->outside; outline; outline = outline->parent) {
        while ((call = next_call(writer, way, call))) {
            pass(way, call->call);
            way->via = call->is_literal ? way->via : call->callee.decl;
            counts &= call->is_literal ||
                      !is_alternative(writer, call->outer, call->call, ledger_key(way->via));
            call = call->outer;
        }
        way->is_in_loop |= outline->kind == IR_RANGE_BODY;
        call = way->shown.decl == writer->decl ? NULL : outline->inlining;
    }
    return counts;
}

static Way way_to(const Writer *writer, const Outline *outline, const Step *step) {
    Way way = {.own = step->position, .outside = step->inlining};
    while (!is_own(writer, way.own.at.decl) && (way.outside || outline)) {
        if (!way.outside) {
            way.outside = outline->inlining;
            outline = outline->parent;
            continue;
        }
        way.library = way.outside->callee.decl;
        way.own = way.outside->call;
        way.outside = way.outside->outer;
    }
    return way;
}

// The text of what a step adds to: a map, a receiver, or the first argument.
static Text grown_text(Excerpt at) {
    Text text = go_decl_text(at.decl, at.span);
    size_t open = at.anchor > at.span.start ? at.anchor - at.span.start : 0;
    Text head = text_slice(text, 0, open < text.size ? open : text.size);
    if (open >= text.size || text.data[open] != '(')
        return head;
    while (head.size > 0 && head.data[head.size - 1] != '.')
        head.size--;
    bool is_package = false;
    for (uint32_t i = 0; head.size > 0 && i < at.decl->file->imports.count; i++)
        is_package |= text_is(text_slice(head, 0, head.size - 1),
                              path_base(at.decl->file->imports.items[i].path));
    if (head.size > 0 && !is_package)
        return text_slice(head, 0, head.size - 1);
    return text_trim(text_slice(text, open + 1, open + 1 + strcspn(text.data + open + 1, ",[)")));
}

static FilePlace place_of(Excerpt at) {
    return physical_place(at.decl->file, at.decl->span.start + at.anchor);
}

static Name key_of(Writer *writer, const LedgerEntry *entry, const Way *way) {
    if (entry->callee)
        return entry->callee;
    Text text = entry->class == ALLOC_GROWTH ? grown_text(way->own.at) : text_of(entry->subject);
    return name_of(arena_printf(writer->scratch, "%d %.*s", entry->class, TEXT_FORMAT(text)));
}

// The parts of one call into a library, and the shapes of one site, count as the worst of them.
static bool outweighs(const LedgerEntry *entry, const LedgerEntry *known) {
    if (entry->path != known->path)
        return entry->path > known->path;
    return entry->class != known->class ? entry->class < known->class : entry->size > known->size;
}

static void add_entry(Writer *writer, const Outline *outline, Way way, LedgerEntry entry) {
    entry.key = key_of(writer, &entry, &way);
    entry.is_ignored = writer->is_ignored;
    entry.home = ledger_key(way.own.at.decl);
    entry.exit = way.own.exit;
    entry.body =
        name_of(arena_printf(writer->scratch, "%u %p", outline->index, (const void *)way.outside));
    entry.written = place_of(way.own.at);
    bool counts = climb(writer, outline, &way);
    buffer_add(&way.identity, entry.callee ? entry.callee : entry.is_call ? "" : entry.subject);
    Name identity = name_intern(buffer_text(&way.identity));
    buffer_free(&way.identity);
    Excerpt shown = way.shown.decl == writer->decl ? way.shown : (Excerpt){.decl = writer->decl};
    entry.place = place_of(shown);
    entry.span = go_file_span(shown.decl, shown.span);
    entry.is_in_loop = way.is_in_loop;
    if (way.via)
        entry.via = name_of(declared_name(writer->scratch, way.via, writer->decl->file->package));
    uint32_t *index = map_get(&writer->entries, identity);
    if (index && outweighs(&entry, &writer->ledger->entries.items[*index])) {
        writer->ledger->entries.items[*index] = entry;
    } else if (!index && counts && !is_alternative(writer, way.outside, way.own, entry.key)) {
        uint32_t count = writer->ledger->entries.count;
        map_put(&writer->entries, identity, arena_copy(writer->scratch, &count, sizeof count));
        arena_push(writer->ledgers->arena, &writer->ledger->entries, entry);
    }
}

static void add_library_call(Writer *writer, const Outline *outline, Way way, const GoDecl *callee,
                             AllocSummary summary) {
    const char *name = declared_name(writer->scratch, callee, writer->decl->file->package);
    AllocSummary plain = {0};
    plain.paths[summary_class(summary)] = ON_NORMAL_PATH;
    LedgerEntry entry = {
        .subject = name_of(name),
        .message = name_of(
            arena_printf(writer->scratch, "calls %s, which %s", name, alloc_summary_words(plain))),
        .class = summary_class(summary),
        .path = summary_path(summary),
        .is_call = true,
    };
    if (entry.path > ON_PANIC_PATH)
        add_entry(writer, outline, way, entry);
}

// A function that is passed to another is taken to be called.
static void add_call(Writer *writer, const Outline *outline, const Step *step, Unit *unit) {
    AllocQuery *query = writer->ledgers->query;
    GoDecl *callee = unit_decl(unit);
    Way way = way_to(writer, outline, step);
    if (is_own(writer, callee)) {
        LedgerEntry entry = {
            .callee = require(writer->ledgers, callee)->key,
            .subject = name_of(declared_name(writer->scratch, callee, writer->decl->file->package)),
            .path = step->path,
            .is_call = true,
        };
        if (callee != writer->decl)
            add_entry(writer, outline, way, entry);
        return;
    }
    Outlines outlines = alloc_outlines(query, unit);
    writer->ledger->has_doubt |= outlines.count == 0;
    if (outlines.count == 0)
        return;
    StepEffect effect = {EFFECT_CALL, .callee = alloc_activation(query, outlines.items)};
    AllocSummary summary = effect_summary(query, step, effect);
    summary.paths[ALLOC_UNKNOWN] *= step->argument_count == 0;
    add_library_call(writer, outline, way, way.library ? way.library : callee, summary);
}

static Sizing sizing_of(const EscapeSite *site) {
    if (site->is_presized)
        return SIZING_CAPACITY;
    Text text = go_decl_text(site->where.written.decl, site->where.written.span);
    return site->kind == SITE_SLICE && text_starts_with(text, "make") ? SIZING_LENGTH : SIZING_NONE;
}

static const Filling *filling_at(Writer *writer, Excerpt at) {
    Fillings *all = map_get(&writer->fillings, at.decl);
    if (!all) {
        all = arena_new(writer->scratch, Fillings);
        *all = fillings_of(writer->scratch, at.decl);
        map_put(&writer->fillings, at.decl, all);
    }
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].anchor == at.anchor)
            return &all->items[i];
    return NULL;
}

// The loop that fills a variable does not repeat its growth; only one around its declaration does.
static void note_filling(Writer *writer, Way *way, LedgerEntry *entry) {
    const Filling *filling = entry->class == ALLOC_GROWTH ? filling_at(writer, way->own.at) : NULL;
    if (filling) {
        way->own.loops = filling->is_repeated;
        entry->is_filling = true;
        entry->message =
            name_of(arena_printf(writer->scratch, "grows %s from nothing", filling->variable));
    }
}

static void add_own_step(Writer *writer, Outline *outline, const Step *step) {
    AllocQuery *query = writer->ledgers->query;
    AllocStep own = {alloc_activation(query, outline), .step = step};
    own.effect = alloc_effect(query, own.owner, step);
    own.summary = effect_summary(query, step, own.effect);
    Way way = way_to(writer, outline, step);
    if (own.effect.kind != EFFECT_OWN || alloc_is_interrupted(query))
        return;
    writer->ledger->has_doubt |= step->kind == STEP_SITE && own.effect.class == ALLOC_UNKNOWN;
    if (way.library) {
        add_library_call(writer, outline, way, way.library, own.summary);
        return;
    }
    StepWords words = alloc_step_words(query, &own, writer->decl->file->package);
    EscapeSite site =
        step->kind == STEP_SITE ? alloc_site(query, own.owner, step) : (EscapeSite){0};
    LedgerEntry entry = {
        .subject = name_of(words.subject),
        .message = name_of(words.message),
        .class = own.effect.class,
        .path = step->path,
        .sizing = step->kind == STEP_SITE ? sizing_of(&site) : SIZING_NONE,
        .is_call = step->kind == STEP_CALL,
        .is_conditional = site.placement == PLACEMENT_STACK_UP_TO,
        .size = words.size,
        .size_class = words.size_class,
    };
    note_filling(writer, &way, &entry);
    add_entry(writer, outline, way, entry);
}

static void add_step(Writer *writer, Outline *outline, const Step *step) {
    ValueKind callee = step->kind == STEP_CALL ? step->callee.kind : VALUE_UNKNOWN;
    if (step->path <= ON_PANIC_PATH || step->kind == STEP_MOVE)
        return;
    writer->is_ignored = ignores_step(writer->ledgers->ignores, step);
    if (callee == VALUE_UNIT)
        add_call(writer, outline, step, step->callee.unit);
    else if (callee == VALUE_UNKNOWN || callee == VALUE_INTERFACE)
        add_own_step(writer, outline, step);
    for (uint32_t i = 0; i < step->argument_count; i++)
        if (step->arguments[i].value.kind == VALUE_UNIT)
            add_call(writer, outline, step, step->arguments[i].value.unit);
}

static void add_unit(Writer *writer, Unit *unit) {
    Outlines outlines = alloc_outlines(writer->ledgers->query, unit);
    writer->ledger->has_doubt |= outlines.doubt != NULL;
    for (uint32_t i = unit_symbol(unit) ? 0 : 1; i < outlines.count; i++) {
        writer->exits = (Map){.arena = writer->scratch};
        for (uint32_t j = 0; j < outlines.items[i].steps.count; j++)
            add_step(writer, &outlines.items[i], &outlines.items[i].steps.items[j]);
    }
}

static void add_mentions(void *context, const Ast *node) {
    Writer *writer = context;
    Object *named = node->kind == AST_NAME ? fact_of(check_decl(writer->decl), node)->object : NULL;
    GoDecl *decl = named ? object_origin(named)->place.decl : NULL;
    bool is_function = named && named->kind == OBJECT_FUNC;
    if (is_function && (!decl || decl->kind != DECL_FUNC || !named->is_global)) {
        arena_push(writer->ledgers->arena, &writer->ledger->mentions, named->name);
    } else if (decl && named->is_global && (is_function || named->kind == OBJECT_VAR) &&
               is_own(writer, decl)) {
        Name key = require(writer->ledgers, decl)->key;
        arena_push(writer->ledgers->arena, &writer->ledger->mentions, key);
    }
    ast_each_child(node, add_mentions, writer);
}

static void write_ledger(Ledgers *ledgers, GoDecl *decl) {
    Arena scratch = {0};
    Writer writer = {ledgers, &scratch, decl, require(ledgers, decl), .entries.arena = &scratch};
    AllocLedger *ledger = writer.ledger;
    writer.fillings.arena = &scratch;
    DeclaredName name = decl->names.items[0];
    Decision decision;
    bool is_function = decision_of_function(&scratch, decl, &decision);
    ledger->package = decl->file->package->path;
    ledger->name = is_function ? name_of(decision_name(&scratch, &decision)) : name.name;
    ledger->method = decl->receiver ? name.name : NULL;
    ledger->span =
        go_file_span(decl, (Span){name.offset, name.offset + (uint32_t)strlen(name.name)});
    ledger->place = physical_place(decl->file, ledger->span.start);
    Units units = decision_units(&scratch, decl, &ledger->is_estimate);
    ledger->is_estimate |= package_inexact_reason(decl->file->package) != NULL;
    ledger->has_doubt = is_function && units.count == 0;
    for (uint32_t i = 0; i < units.count; i++)
        add_unit(&writer, units.items[i]);
    if (ledgers->with_mentions)
        add_mentions(&writer, check_decl(decl)->root);
    arena_push(ledgers->arena, &ledgers->made, ledger);
    arena_free(&scratch);
}

bool ledgers_add(Ledgers *ledgers, GoDecl *decl, uint32_t most) {
    if ((decl->kind != DECL_FUNC && decl->kind != DECL_VAR) || decl->names.count == 0)
        return true;
    ledgers->by_decl.arena = alloc_arena(ledgers->query);
    ledgers->ignores = ledgers->ignores ? ledgers->ignores : ignores_create(ledgers->by_decl.arena);
    require(ledgers, decl)->is_target = true;
    while (ledgers->pending.count > 0 && ledgers->made.count < most &&
           !alloc_is_interrupted(ledgers->query))
        write_ledger(ledgers, array_pop(&ledgers->pending));
    return ledgers->pending.count == 0 && !alloc_is_interrupted(ledgers->query);
}
