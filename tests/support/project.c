#include "support/project.h"

#include <string.h>
#include <uv.h>

#include "base/os/directory.h"
#include "base/os/path.h"
#include "base/os/system.h"
#include "support/test.h"

TestProject project_create(void) {
    TestProject project = {.session = session_create(NULL)};
    project.folder = temporary_folder(&project.arena);
    assert_non_null(project.folder.path);
    project.directory = name_of(project.folder.path);
    project_write(&project, "go.mod", "module example.com/m\n\ngo 1.26\n");
    return project;
}

void project_free(TestProject *project) {
    session_free(project->session);
    temporary_remove(&project->folder);
    arena_free(&project->arena);
}

Name project_path(const TestProject *project, const char *path) {
    return path_join(project->directory, path);
}

void project_write(const TestProject *project, const char *path, const char *text) {
    assert_true(directory_make(path_directory(project_path(project, path))));
    assert_true(file_write(project_path(project, path), text_of(text)));
}

void project_link(const TestProject *project, const char *path, const char *target) {
    if (SYSTEM_IS_WINDOWS)
        skip();
    uv_fs_t request;
    assert_int_equal(uv_fs_symlink(NULL, &request, target, project_path(project, path), 0, NULL),
                     0);
    uv_fs_req_cleanup(&request);
}

GoFile *project_edit(TestProject *project, const char *path, const char *text) {
    session_set_text(project->session, project_path(project, path), text_of(text));
    return project_file(project, path);
}

GoFile *project_file(TestProject *project, const char *path) {
    GoFile *file = session_file(project->session, project_path(project, path));
    assert_non_null(file);
    return file;
}

GoFile *project_create_with(TestProject *project, const char *text) {
    *project = project_create();
    project_write(project, "p.go", text);
    return project_file(project, "p.go");
}

const char *project_run(TestProject *project, const char *folder, const char *command) {
    Program program = {.directory = project_path(project, folder)};
    for (Text words = text_of(command); words.size;)
        arena_push(&project->arena, &program.arguments, name_intern(text_cut(&words, '|')));
    ProcessResult result = process_run(&program);
    if (!process_succeeded(&result)) {
        Buffer message = {0};
        process_describe_failure(&program, &result, &message);
        fail_msg("%s", buffer_finish(&message, &project->arena));
    }
    buffer_add_text(&result.output, buffer_text(&result.errors));
    buffer_free(&result.errors);
    return buffer_finish(&result.output, &project->arena);
}

Package *project_import(TestProject *project, const char *file, const char *path) {
    return package_import(project_file(project, file)->package, name_of(path));
}

void assert_mentions(const char *message, const char *part) {
    if (!message || !strstr(message, part))
        fail_msg("\"%s\" lacks \"%s\"", message ? message : "(none)", part);
}
