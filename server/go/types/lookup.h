// Finding fields and methods, through embedding.
#pragma once

#include "go/types/type.h"

typedef enum MemberStatus {
    MEMBER_MISSING,
    MEMBER_FOUND,
    MEMBER_AMBIGUOUS,
    MEMBER_NEEDS_POINTER, // a pointer method of a value that is not addressable; `object` is set
} MemberStatus;

typedef struct Member {
    MemberStatus status;
    Object *object;       // resolved, and with the type arguments of its owner substituted
    Array(uint32_t) path; // the indices of the embedded fields that lead to it; then a field's own
    bool is_indirect;     // a pointer is followed on the way
    bool is_doubtful;     // it is missing, but an invalid type may hide it
} Member;

typedef Array(Member) Members;

// From now on, on this thread, the methods that test files declare exist only if `file` is a test
// in their folder, or NULL. Returns the file of the call before, for the caller to put back.
const GoFile *type_view_from(const GoFile *file);

// The field or method `name` of a value of `type`, as code in `package` sees it.
// Only the path is made in `arena`; with NULL there is none.
Member type_lookup(Arena *arena, Type *type, bool is_addressable, const Package *package,
                   Name name);
// For hints: a field or method of any package whose name differs at most in case, or NULL.
Object *type_lookup_similar(Type *type, Name name);
// All that type_lookup finds, the least deeply embedded first.
Members type_members(Arena *arena, Type *type, bool is_addressable, const Package *package);
// Appends on the heap what the type and those that it embeds declare, hidden or not, unresolved.
void type_member_candidates(Type *type, Objects *candidates);
// Of a declared method.
bool method_has_pointer_receiver(Object *method);
