// Finding every use of an object, as far as it can be seen: in its declaration, its file, its
// package or the workspace. It trims the session as it goes, so callers keep only Locations.
#pragma once

#include "go/search/occurrence.h"

typedef enum Reach {
    REACH_DECLARATION,
    REACH_FILE,
    REACH_PACKAGE,
    REACH_WORKSPACE,
} Reach;

typedef struct UseQuery {
    Name name;
    Locations targets; // the declarations whose uses are wanted, all of that name
    Name origin;       // the file in which the user asked
    Reach reach;
    bool is_member; // a field or method, which code may use without importing its package
    // Of a method: also the uses of the methods that it implements, or that implement it.
    bool follows_interfaces;
} UseQuery;

typedef struct Uses {
    Locations all;      // in order; without the targets themselves
    Locations embedded; // those that also declare an embedded field
    Location broken;    // a syntax error that may hide a use; its path is NULL if there is none
} Uses;

UseQuery use_query(Arena *arena, const Occurrence *occurrence);
UseQuery use_query_of(Arena *arena, const Object *object, const GoFile *origin);
bool use_query_targets(const UseQuery *query, Location declaration);
// False if the request was stopped.
bool uses_find(Request *request, Session *session, const UseQuery *query, Uses *uses);

// Appends, on the heap, the files of a package and, if asked, of its tests. It reads them.
void package_all_files(Package *package, bool with_tests, GoFiles *files);
// Appends, on the heap, the packages that a search from `origin` covers: the session's, or for a
// file of another build, those of that build.
void packages_searched_from(Session *session, const Package *origin, Packages *packages);
// Parses those of the declarations that have no tree, on all cores.
void decls_parse(GoDecl **decls, uint32_t count);
