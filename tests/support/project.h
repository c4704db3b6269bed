// A Go module in a temporary folder, made from strings, and a Session on it.
//
//     TestProject project = project_create();
//     project_write(&project, "a/a.go", "package a\n...");
//     GoFile *file = project_file(&project, "a/a.go");
//     project_free(&project);
#pragma once

#include "base/os/process.h"
#include "base/os/temporary.h"
#include "go/session/session.h"

typedef struct TestProject {
    Arena arena; // for the test too
    Temporary folder;
    Name directory;
    Session *session;
} TestProject;

// It has a go.mod for the module example.com/m, at Go 1.26, which a test may write over.
TestProject project_create(void);
// Frees the session and removes the folder.
void project_free(TestProject *project);

// Paths are relative to the project's folder.
Name project_path(const TestProject *project, const char *path);
// Writes to disk, with any folders that it takes, and does not tell the session.
void project_write(const TestProject *project, const char *path, const char *text);
// Makes a symbolic link. On Windows, where that is a privilege, it skips the test.
void project_link(const TestProject *project, const char *path, const char *target);
// As an editor would, without saving. Returns the file.
GoFile *project_edit(TestProject *project, const char *path, const char *text);
// The file in its package; the test fails if it cannot be read.
GoFile *project_file(TestProject *project, const char *path);
// A new project whose one file, p.go, has that text.
GoFile *project_create_with(TestProject *project, const char *text);

// Runs a command, whose words are separated by `|`, in a folder of the project. Returns its
// standard output and then its standard error; the test fails if it does.
const char *project_run(TestProject *project, const char *folder, const char *command);
// The package that an import path means in that file.
Package *project_import(TestProject *project, const char *file, const char *path);

// Asserts that there is a message, and that it holds `part`.
void assert_mentions(const char *message, const char *part);
