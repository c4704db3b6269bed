// Which functions print like fmt.Print or fmt.Printf, because they hand their `...any` on to one
// that does. That may also be said of a variable that is given such a function literal, and of an
// interface's method for which its own package uses such a method.
#pragma once

#include "go/vet/pass.h"

typedef enum Printer {
    PRINTER_NONE,
    PRINTER_PLAIN,
    PRINTER_FORMAT,
    PRINTER_ERROR // a format that may have %w
} Printer;

// `callee` may be NULL.
Printer printer_of(VetRun *run, Object *callee);
// The same for the callee at hand. The first answer that rests on other bodies becomes the premise
// of the declaration, and so does not count as a look outside it.
Printer printer_of_call(Pass *pass);
bool premise_holds(VetRun *run, const CheckedDecl *checked);
// Reports the calls in a function or literal that would make it a wrapper, but for their `...`.
void report_missing_dots(Pass *pass, const Ast *function);
