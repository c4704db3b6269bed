#include "mlir/tablegen/project.h"

#include "base/os/path.h"
#include "mlir/tablegen/sources.h"

const Catalog *project_catalog_read(ProjectCatalog *project) {
    if (!project->catalog)
        project->catalog = catalog_read(project->files,
                                        td_list_installed(&project->arena, NULL, NULL, NULL), NULL);
    return project->catalog;
}

static Traits read_traits(const Descriptions *descriptions, Name operation) {
    const Descriptions *read = &project_catalog_read((ProjectCatalog *)descriptions)->descriptions;
    return read->traits(read, operation);
}

static Name repository_of(Name path) {
    for (Name folder = path_directory(path); folder != path; folder = path_directory(path)) {
        if (file_status(path_join(folder, ".git")).kind != FILE_MISSING)
            return folder;
        path = folder;
    }
    return NULL;
}

void project_catalog_move_to(ProjectCatalog *project, Name path) {
    Name root = repository_of(path);
    if (root != project->root) {
        project_catalog_free(project);
        project->root = root;
        if (root)
            td_list_files(&project->arena, root, NULL, &project->files);
    }
    project->descriptions.traits = read_traits;
}

void project_catalog_free(ProjectCatalog *project) {
    catalog_free(project->catalog);
    arena_free(&project->arena);
    *project = (ProjectCatalog){0};
}
