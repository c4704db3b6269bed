// What the parts of records.h share.
#pragma once

#include "mlir/tablegen/records.h"

// A class, a multiclass, a record or a variable outside any other.
typedef struct TdGlobal {
    struct TdGlobal *namesake;
    TdFile *file;
    TdLazy lazy;         // of a class: its syntax, and the scope that it stands in
    const TdLayer *lets; // around a class
} TdGlobal;

// Each is false once the work has to end; what is left is then unknown. td_leave follows a
// td_enter that was true.
bool td_pay(TdWorld *world, size_t steps);
bool td_enter(TdWorld *world);
void td_leave(TdWorld *world);

TdGlobal *td_find(TdWorld *world, const Map *globals, Name name, TdFile *user);
TdLazy *td_lazy(TdWorld *world, const TdNode *node, const TdScope *scope);
TdLazy *td_ready(TdWorld *world, TdValue value);
const TdScope *td_bind(TdWorld *world, const TdScope *outer, Name name, TdLazy *lazy);
// The scope in a class, which `use` gives arguments to from `user`.
const TdScope *td_bind_parameters(TdWorld *world, const TdGlobal *class, const TdNode *use,
                                  const TdScope *user);
TdRecord *td_new_record(TdWorld *world, Name name, const TdNode *node, const TdScope *scope);
const TdLayer *td_add_layer(TdWorld *world, const TdLayer *under, Name class, const TdNode *fields,
                            const TdScope *scope);
// NULL if the record has no such field.
TdLazy *td_find_field(TdWorld *world, TdRecord *record, Name name);

// Unknown for NULL, and for a value that depends on itself.
TdValue td_force(TdWorld *world, TdLazy *lazy);
TdValue td_evaluate(TdWorld *world, const TdNode *node, const TdScope *scope);
// Where a record is named, a word that is no local variable stands for itself.
TdValue td_evaluate_name(TdWorld *world, const TdNode *node, const TdScope *scope);
TdValue td_apply_operator(TdWorld *world, const TdNode *node, const TdScope *scope);

TdValue td_number(int64_t number);
TdValue td_string(Text string);
TdValue td_list(TdValues items);
// A number's digits, or a record's name.
TdValue td_as_string(TdWorld *world, TdValue value);
// Two strings, two lists or two dags as one. An unknown list stays in the result as one item.
TdValue td_join(TdWorld *world, TdValue left, TdValue right);
// From `first` on, in steps, while that is short of `end`.
TdValue td_count(TdWorld *world, int64_t first, int64_t end, int64_t step);
