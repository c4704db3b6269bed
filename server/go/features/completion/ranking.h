// Candidates for completion: which match what was typed, in what order, and what each inserts.
#pragma once

#include "base/map.h"
#include "go/features/completion/expected.h"
#include "go/features/completion/match.h"
#include "go/refactor/spelling.h"

// Where a candidate comes from. The nearer, the likelier.
typedef enum Nearness {
    NEAR_NOT_IMPORTED,
    NEAR_UNIVERSE,
    NEAR_PACKAGE,
    NEAR_MEMBER,
    NEAR_LOCAL,
    NEAR_FIELD_KEY,
} Nearness;

typedef struct Candidate {
    const char *name; // a Name, unless it is a path of several names or has a `snippet`
    Object *object;   // NULL for a keyword, a path, a snippet, or a package that is not imported
    SymbolKind kind;  // where there is no object
    Name import;      // the path that choosing it must import, or NULL
    Nearness nearness;
    bool is_addressable;
    const char *snippet; // what it inserts, if not its name
    const char *detail;
    TextEdits edits; // further ones
    Fit fit;
    int score;      // on entry, a bonus
    uint32_t order; // of arrival, which settles ties
} Candidate;

typedef Array(Candidate) Candidates;

typedef struct Ranking {
    const Cursor *cursor;
    Text typed;
    Expectation want;
    const Ast *operand; // what precedes the dot, or NULL
    bool takes_snippets;
    bool shows_placeholders;
    bool is_prose; // only names are inserted
    Map seen;      // the names so far, which hide later ones
    Map nearby;    // the names that the text around the cursor uses in the same way
    Candidates candidates;
} Ranking;

Ranking ranking_start(const Cursor *cursor, Text typed);
// Whether a name is close enough to what was typed to be offered.
bool ranking_admits(const Ranking *ranking, const char *name);
// Whether the file may use the object: no test's secret, and nothing of a later Go.
bool ranking_allows(const Ranking *ranking, Object *object);
// Scores and adds a name that is in scope, unless it does not match or is hidden.
void ranking_add(Ranking *ranking, Candidate candidate);
// Adds one whose score is final.
void ranking_add_scored(Ranking *ranking, Candidate candidate);
int nearness_score(Nearness nearness);
// Adds the best to `result`, best first.
void ranking_finish(Ranking *ranking, Completions *result);

// In item.c.
Completion candidate_item(const Ranking *ranking, const Candidate *candidate, bool is_documented);
// Text as it must be written in a snippet.
const char *snippet_escape(Arena *arena, const char *text);

// The sources of candidates beyond plain names, each in its own file. They come after the names.

// Keywords that may stand at the cursor. Returns whether nothing else may.
bool add_keywords(Ranking *ranking);
// The fields of a struct literal. Returns whether nothing else may stand at the cursor.
bool add_field_keys(Ranking *ranking);
// Paths such as `cfg.Name`: from the names in scope, or from the members of `operand`.
void add_deep_candidates(Ranking *ranking);
// Values of the expected type, such as `&Config{}`; and the type itself where a type is wanted.
void add_literals(Ranking *ranking);
// `x = append(x, )`, a return of zero values, and the check of an error.
void add_statements(Ranking *ranking);
// The snippet that leaves the function because of `error`, a snippet itself; NULL if it cannot.
const char *error_exit(const Cursor *cursor, Speller *speller, const char *error);
// Forms such as `items.sort!`, which rewrite the operand.
void add_postfix_forms(Ranking *ranking);
// After `package`: the name of the files beside it, that of the folder, and `main`.
void add_package_names(Ranking *ranking);
// The beginnings of tests, in a test file. Returns whether the cursor is at a new function's name.
bool add_test_functions(Ranking *ranking);
// In a comment, the names of the declaration that it belongs to.
void add_comment_names(Ranking *ranking);
