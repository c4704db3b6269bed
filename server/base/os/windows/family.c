// A family is a job, which Windows ends when its last handle is closed.
#include "base/os/request.h"
#include "base/os/system.h"

Family *family_create(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    };
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (job)
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    else
        succeeded(uv_translate_sys_error((int)GetLastError()));
    return job;
}

// An editor has no console, so each program would otherwise open one.
unsigned family_spawn_flags(void) {
    return UV_PROCESS_WINDOWS_HIDE;
}

void family_adopt(Family *family, int head) {
    HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, (DWORD)head);
    if (process) {
        AssignProcessToJobObject(family, process);
        CloseHandle(process);
    }
}

void family_kill(const Family *family) {
    TerminateJobObject((HANDLE)family, 1);
}

void family_free(Family *family) {
    CloseHandle(family);
}
