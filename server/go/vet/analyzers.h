// Every analyzer, by the file that holds it. The table in vet.c says which nodes each is given.
#pragma once

#include "go/vet/pass.h"

// operators.c
void vet_assign(Pass *pass, const Ast *node);
void vet_atomic(Pass *pass, const Ast *node);
void vet_bools(Pass *pass, const Ast *node);
void vet_nilfunc(Pass *pass, const Ast *node);
void vet_shift(Pass *pass, const Ast *node);

// conversions.c
void vet_composites(Pass *pass, const Ast *literal);
void vet_ifaceassert(Pass *pass, const Ast *node);
void vet_stringintconv(Pass *pass, const Ast *call);
void vet_unsafeptr(Pass *pass, const Ast *node);

// library.c
void vet_appends(Pass *pass, const Ast *call);
void vet_defers(Pass *pass, const Ast *statement);
void vet_errorsas(Pass *pass, const Ast *call);
void vet_hostport(Pass *pass, const Ast *call);
void vet_httpresponse(Pass *pass, const Ast *call);
void vet_sigchanyzer(Pass *pass, const Ast *call);
void vet_slog(Pass *pass, const Ast *call);
void vet_timeformat(Pass *pass, const Ast *call);
void vet_unmarshal(Pass *pass, const Ast *call);
void vet_unusedresult(Pass *pass, const Ast *call);

// goroutines.c
void vet_loopclosure(Pass *pass, const Ast *loop);
void vet_testinggoroutine(Pass *pass, const Ast *root);
void vet_waitgroup(Pass *pass, const Ast *statement);

// comments.c
void vet_buildtag(VetRun *run);
void vet_directive(VetRun *run);

// Each of these has a file of its name.
void vet_cgocall(Pass *pass, const Ast *call);
void vet_copylocks(Pass *pass, const Ast *node);
void vet_lostcancel(Pass *pass, const Ast *call);
void vet_printf(Pass *pass, const Ast *node);
void vet_stdmethods(Pass *pass, const Ast *node);
void vet_stdversion(Pass *pass, const Ast *root);
void vet_structtag(Pass *pass, const Ast *node);
void vet_tests(Pass *pass, const Ast *function);
void vet_unreachable(Pass *pass, const Ast *function);
