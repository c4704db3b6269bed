#include "ide/request.h"

bool request_stopped(Request *request) {
    return request->should_stop && request->should_stop(request);
}

bool request_defer(Request *request) {
    request->has_deferred |= request->may_defer;
    return request->may_defer;
}

const char *request_argument(Request *request, const char *name) {
    return request->argument ? request->argument(request, name) : NULL;
}

void request_progress(Request *request, const char *title, size_t done, size_t total) {
    if (request->on_progress)
        request->on_progress(request, title, done, total);
}

void request_fail(Request *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    request->failure = arena_vprintf(request->arena, format, arguments);
    va_end(arguments);
}
