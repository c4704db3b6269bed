#include "go/load/interruption.h"

#include "go/load/entry.h"

static bool ask_observer(const Package *package, GoDecl *abandoned) {
    const WorkspaceObserver *observer = &package->workspace->observer;
    return observer->interrupts && observer->interrupts(observer->context, abandoned);
}

bool work_is_interrupted(const Package *package) {
    return ask_observer(package, NULL);
}

bool work_is_abandoned(GoDecl *decl) {
    return ask_observer(decl->file->package, decl);
}
