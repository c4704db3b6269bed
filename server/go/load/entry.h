// The inside of a Workspace, for go/load alone.
//
// Every folder that is looked at gets an Entry, even one that does not exist: whoever looked is
// noted as its importer, and so hears of it when a package appears there. An Entry is filled in
// stages, each on demand: its folder is listed, its files are scanned, its files are read.
#pragma once

#include "go/load/modules.h"
#include "go/load/read_ahead.h"
#include "go/load/source_file.h"

typedef struct Entry Entry;
typedef Array(Entry *) Entries;
typedef Array(SourceFile) SourceFiles;

struct Entry {
    Package package; // first, so that one address serves both
    Module *module;  // NULL outside any module
    SourceFiles sources;
    Entry *external_tests;
    Map importers; // a set of Entries

    bool is_fixed; // its sources were given, and no folder is listed for it
    bool is_watched;
    bool has_go_files; // whatever their constraints say
    bool has_profile;  // default.pgo
    int listing_error; // an errno value, if the folder is there and cannot be read
    bool is_read;
    bool are_tests_read;
    bool is_pinned;   // a target names one of its files
    size_t text_size; // of its files when it was last assembled
    FileStatus stamp;
    uint64_t names_hash;    // of all that the folder holds
    Strings folders;        // the paths of those in it that `...` enters, on the heap
    uint32_t folders_epoch; // they hold while this is the workspace's `layout_epoch`
    Name test_error;
    Name exclusion; // of the one file of a fixed Entry

    uint32_t cycle_epoch; // `is_acyclic` holds while this is the workspace's `epoch`
    bool is_acyclic;
};

typedef struct PackageList {
    Entries entries; // sorted, on the heap
    Entries unbuilt; // the folders on the way whose Go files are all left out
    uint32_t layout_epoch;
} PackageList;

typedef struct ImportIndex {
    Arena arena;
    Map importers; // Entries, by the path that any file of theirs imports
    Map users;     // likewise, without their tests
    uint32_t epoch;
} ImportIndex;

struct Workspace {
    Arena arena;
    Name directory;
    WorkspaceObserver observer;
    Overlays flag_overlays; // those of -overlay in GOFLAGS
    Watch watch;
    Environment environment;
    Modules modules;
    Common common;

    Entries entries;
    Map by_directory;
    Map lone_files; // fixed Entries by the path of their one file
    Map failures;   // Entries that stand for a failed import, by message

    uint32_t epoch;        // grows when the files of a package, or their imports, may have changed
    uint32_t layout_epoch; // grows when a package may have come or gone
    PackageList main_packages;
    PackageList standard_packages;
    ImportIndex import_index;
    Map apis; // belongs to api.c

    ReadAhead *ahead;  // or NULL
    const Entry *kept; // see package_keep
    size_t text_size;  // of all entries
    bool is_outdated;
    bool is_foreign; // see inclusion.h
    int64_t refreshed_at;
    size_t refresh_cost; // in files looked at
};

static inline Entry *entry_of(const Package *package) {
    return (Entry *)package;
}

// entry.c

Entry *entry_create(Workspace *workspace, Name directory, Module *module);
// The one Entry of a folder, listed.
Entry *entry_at(Workspace *workspace, Name directory);
// A package of the given files of one folder.
Entry *entry_of_files(Workspace *workspace, Name directory, Strings paths);
void entry_free(Entry *entry);
// The folder's files as they are now, unscanned, on the heap. Sets all that listing tells.
SourceFiles entry_list(Entry *entry);
SourceFile *entry_find_source(const Entry *entry, Name path);
// Gives every source a heading; test files only with `tests`.
void entry_scan(Entry *entry, bool tests);
// Reads what `is_read` and `are_tests_read` call for, and brings the Package up to date.
void entry_assemble(Entry *entry);
// Whether any Go file, if only a test, is built here.
bool entry_is_package(Entry *entry);
// Why none is.
Name entry_describe_emptiness(const Entry *entry);
// Whether the files that are read can be one package: no two declare the same name.
bool entry_is_coherent(const Entry *entry);
// An interned message.
PRINTF_LIKE(1) Name load_message(const char *format, ...);

// import.c

// The Entry that holds the package, or NULL. `from` may be NULL; else it is noted as an importer.
Entry *import_resolve(Workspace *workspace, Entry *from, Name path);
// Why import_resolve found none, and what to do about it.
Name import_describe_failure(Workspace *workspace, Entry *from, Name path);
// The same if the cause is a required module that is not on the disk; else NULL.
Name import_describe_absence(Workspace *workspace, Entry *from, Name path);

// read_ahead.c

// If the entry is among those that are read ahead, this gives its sources their files.
void read_ahead_take(ReadAhead *ahead, Entry *entry);

// closure.c

// Appends on the heap all that the entries import; with `tests`, what their own tests do too.
// Returns the first import_describe_absence that it meets, or NULL.
Name entries_add_imports(Entries *found, bool tests, bool follows_standard);

// walk.c

// Appends on the heap the packages at and below `directory` that `...` would match.
void walk_packages(Workspace *workspace, Name directory, bool with_vendor, Entries *found);
void entries_sort(Entries *entries);
const Entries *workspace_main_packages(Workspace *workspace);
const Entries *workspace_standard_packages(Workspace *workspace);

// workspace.c

// The file as a package of its own; NULL, with the cause in errno, if it cannot be read.
GoFile *workspace_lone_file(Workspace *workspace, Name path, Name exclusion);

// change.c

// Tells the observer that these packages, and so all that have imported them, are about to change.
void entries_announce_change(const Workspace *workspace, Entries entries);
