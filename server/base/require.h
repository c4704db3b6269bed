// Checks of inlens's own reasoning. Unlike assert, they stay on in every build.
#pragma once

// The doubt of a function in which such a check has failed. Its results become unknown, and
// everything else goes on. `what` is a string literal.
#define INTERNAL_ERROR(what) ("inlens has met " what "; please report this")

// For what no input can break, such as the tables that inlens is built with. Ends the program.
#define REQUIRE(condition) ((condition) ? (void)0 : require_fail(#condition, __func__))

_Noreturn void require_fail(const char *condition, const char *function);
