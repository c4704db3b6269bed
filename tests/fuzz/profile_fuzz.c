// The pprof reader, and what is made of a profile that it lets through.
#include "fuzz/fuzz.h"
#include "go/hot/report.h"

static void check_report(Arena *arena, const Profile *profile, Packages packages, uint32_t type) {
    HotReport report = hot_report(arena, profile, packages, (HotOptions){type, true, true, true});
    int64_t flat = 0;
    for (uint32_t i = 0; i < report.lines.count; i++)
        flat += report.lines.items[i].heat.flat;
    REQUIRE(flat <= report.total && report.stale <= report.own && report.own <= report.total);
    REQUIRE(hot_summary(arena, &report));
}

// The seeds are profiles of this program.
static const char source[] = "package main\n"
                             "\n"
                             "var kept []int\n"
                             "\n"
                             "func work() {\n"
                             "\tfunc() { kept = append(kept, 1) }()\n"
                             "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Profile profile;
    if (!profile_parse(&arena, (Text){(const char *)data, size}, &profile)) {
        Session *session = session_create(NULL);
        session_set_text(session, name_of("/fuzz/work.go"), text_of(source));
        Package *package = session_file(session, name_of("/fuzz/work.go"))->package;
        check_report(&arena, &profile, (Packages){&package, 1, 1}, profile.default_type);
        session_free(session);
    }
    arena_free(&arena);
    return 0;
}
