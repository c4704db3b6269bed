// The modules of one build, and the folder of each.
#pragma once

#include "go/load/environment.h"
#include "go/load/modfile.h"

typedef enum ModuleKind {
    MODULE_STANDARD, // "std" or "cmd", in the Go root
    MODULE_LOCAL,    // a main module, or a folder that `replace` names
    MODULE_VENDORED,
    MODULE_CACHED,
} ModuleKind;

typedef struct Module {
    Name path;    // "" for the standard library
    Name version; // NULL if nothing requires it
    Name directory;
    ModuleKind kind;
    bool is_main;
    ModuleVersion source; // what stands in for it after `replace`
    const ModFile *file;  // may be NULL
    int language_version; // 0 until modules_language_version
} Module;

typedef struct Modules {
    Environment *environment;
    Name root;           // the folder of go.work or go.mod; NULL outside any module
    const ModFile *work; // NULL if no go.work applies
    bool ignores_work;   // there is one, but it leaves this module out
    Name vendor;         // the vendor folder, if it is in use
    Array(Module *) all; // the main ones first
    uint32_t main_count;
    Map by_path;
    Map by_directory;
    const char *error;
} Modules;

// Finds the main modules for `directory`, lets them choose the Go root, and selects what they
// require. The result lives in the environment's arena.
void modules_load(Modules *modules, Environment *environment, Name directory);

const Modules *workspace_modules(const Workspace *workspace);
// Whether `go` must be given its files one by one, as no import path names it.
bool package_is_ad_hoc(const Package *package);

// The module that a folder belongs to, or NULL.
Module *modules_owner(const Modules *modules, Name directory);
bool module_is_editable(const Module *module);
Name module_import_path(const Module *module, Name directory);
// The N of the go1.N that the module's files are compiled with.
int modules_language_version(const Modules *modules, Module *module);

// For modules.c, requirements.c and vendor.c.

Module *modules_add(Modules *modules, Module module);
// NULL if it cannot be read. Its relative folders start from `directory`.
const ModFile *modules_read_file(const Modules *modules, Name path, Name directory);
// The go.mod of a folder or of a version in the module cache, or NULL.
const ModFile *requirements_read(const Modules *modules, ModuleVersion source);
// Adds every module that the main ones need, at the version that `go` selects.
void requirements_select(Modules *modules);
// What stands in for a module after `replace`; else the module itself.
ModuleVersion requirements_source(const Modules *modules, ModuleVersion module);
// If `go` would use the vendor folder, adds its modules in place of those, and returns true.
// `leading` is go.work or the one go.mod.
bool vendor_select(Modules *modules, const ModFile *leading);
