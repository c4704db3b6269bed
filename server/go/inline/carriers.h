// The functions through which a call of one function can get into other packages: the function
// itself, and the inlinable or generic ones that mention it or another such. Code that names none
// of them cannot inline it. Private to this folder.
#pragma once

#include "go/inline/unit.h"

// The packages that its files import, the smallest first, as those are the quickest to search.
Packages direct_imports(Package *package, bool with_tests);

// The carriers that the package's imports offer it. They last for its epoch.
Objects imported_carriers(Package *package, Unit *callee);

// Appends, on the heap, the package's declarations whose text holds the word `name`.
void find_declarations(const Package *package, Name name, GoDecls *found);
// Whether it is a generic function that nothing in its package names, and so has no instances
// there. To list the instances would take lowering the whole package.
bool is_unused_generic(GoDecl *decl);
// Whether a declaration names the function, or an interface's method that may turn out to be it.
bool mentions(GoDecl *decl, const Object *function);
