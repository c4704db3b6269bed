#include "go/allocs/library.h"

#include <string.h>

#include "go/load/package.h"
#include "ide/words.h"

typedef struct Entry {
    const char *package; // with a final slash, all below it; NULL for any
    Known known;
    const char *names; // between spaces; NULL for all
} Entry;

// Functions without a body. The first entry that fits counts.
static const Entry bodiless[] = {
    {NULL, KNOWN_NEVER,
     "throw fatal runtime_rand runtime_randn runtime_nanotime runtimeNano runtime_procPin "
     "runtime_procUnpin runtime_Semrelease runtime_canSpin runtime_doSpin runtime_memhash"},
    {NULL, KNOWN_WAITS,
     "runtime_Semacquire runtime_SemacquireMutex runtime_SemacquireRWMutex "
     "runtime_SemacquireRWMutexR runtime_SemacquireWaitGroup runtime_notifyListWait"},

    {"internal/bytealg", KNOWN_ALLOCATES, "MakeNoZero"},
    {"internal/reflectlite", KNOWN_ALLOCATES, "unsafe_New"},
    {"internal/runtime/maps", KNOWN_ALLOCATES, "newarray newobject"},
    {"iter", KNOWN_ALLOCATES, "newcoro"},
    {"maps", KNOWN_ALLOCATES, "clone"},
    {"reflect", KNOWN_ALLOCATES, "unsafe_New unsafe_NewArray makechan makemap"},
    {"reflect", KNOWN_GROWS, "growslice mapassign0 mapassign_faststr0"},
    {"reflect", KNOWN_WAITS, "chanrecv chansend0"},
    {"time", KNOWN_ALLOCATES, "newTimer Sleep"},
    {"weak", KNOWN_ALLOCATES, "runtime_registerWeakPointer"},

    {"crypto/fips140", KNOWN_NEVER, NULL},
    {"crypto/internal/boring/sig", KNOWN_NEVER, NULL},
    {"crypto/internal/constanttime", KNOWN_NEVER, NULL},
    {"crypto/internal/fips140", KNOWN_NEVER, "getIndicator setIndicator"},
    {"crypto/internal/fips140/", KNOWN_NEVER, NULL},
    {"crypto/md5", KNOWN_NEVER, NULL},
    {"crypto/sha1", KNOWN_NEVER, NULL},
    {"hash/crc32", KNOWN_NEVER, NULL},
    {"internal/abi", KNOWN_NEVER, NULL},
    {"internal/bytealg", KNOWN_NEVER, NULL},
    {"internal/chacha8rand", KNOWN_NEVER, NULL},
    {"internal/cpu", KNOWN_NEVER, NULL},
    {"internal/reflectlite", KNOWN_NEVER,
     "resolveNameOff resolveTypeOff chanlen maplen ifaceE2I typedmemmove"},
    {"internal/runtime/atomic", KNOWN_NEVER, NULL},
    {"internal/runtime/maps", KNOWN_NEVER,
     "rand typedmemmove typedmemclr memHashAES memHash32AES memHash64AES"},
    {"internal/runtime/sys", KNOWN_NEVER, NULL},
    {"internal/runtime/syscall", KNOWN_NEVER, NULL},
    {"internal/runtime/syscall/linux", KNOWN_NEVER, NULL},
    {"internal/synctest", KNOWN_NEVER, "IsInBubble"},
    {"math", KNOWN_NEVER, NULL},
    {"math/big", KNOWN_NEVER, NULL},
    {"reflect", KNOWN_NEVER,
     "resolveNameOff resolveTypeOff resolveTextOff getStaticuint64s chancap chanclose chanlen "
     "mapaccess mapaccess_faststr mapdelete mapdelete_faststr maplen mapclear ifaceE2I memmove "
     "typedmemmove typedmemclr typedmemclrpartial typedslicecopy typedarrayclear typehash "
     "verifyNotInHeapPtr unsafeslice"},
    {"runtime", KNOWN_NEVER,
     "memmove memequal memclrNoHeapPointers memhash memhash32 memhash64 strhash cputicks nanotime1 "
     "procyieldAsm publicationBarrier getfp osyield usleep futex time_now"},
    {"sync", KNOWN_NEVER,
     "runtime_notifyListAdd runtime_notifyListNotifyAll runtime_notifyListNotifyOne "
     "runtime_LoadAcquintptr runtime_StoreReluintptr"},
    {"sync/atomic", KNOWN_NEVER, NULL},
    {"syscall", KNOWN_NEVER,
     "runtime_entersyscall runtime_exitsyscall rawSyscallNoError gettimeofday Getpagesize Exit"},
    {"time", KNOWN_NEVER, "now runtimeNow runtimeIsBubbled"},
    {"vendor/golang.org/x/crypto/", KNOWN_NEVER, NULL},
    {"weak", KNOWN_NEVER, "runtime_makeStrongFromWeak"},
};

static bool is_in(const char *path, const char *package) {
    bool is_tree = package && package[strlen(package) - 1] == '/';
    return !package ||
           (is_tree ? text_starts_with(text_of(path), package) : strcmp(path, package) == 0);
}

// The allocator has no site, and what ends the program cannot be counted.
static Known runtime_function(const char *name) {
    if (text_starts_with(text_of(name), "mallocgc"))
        return KNOWN_ALLOCATES;
    return strcmp(name, "throw") == 0 || strcmp(name, "fatal") == 0 ? KNOWN_NEVER : KNOWN_NOTHING;
}

static bool is_method(const GoDecl *decl, const char *package, const char *receiver,
                      const char *name) {
    return decl->file->package->is_standard && decl->receiver &&
           strcmp(decl->names.items[0].name, name) == 0 && strcmp(decl->receiver, receiver) == 0 &&
           strcmp(decl->file->package->path, package) == 0;
}

Known library_function(const GoDecl *decl) {
    const Package *package = decl->file->package;
    // A pool is set up again after each collection.
    if (is_method(decl, "sync", "Pool", "pinSlow"))
        return KNOWN_GROWS;
    if (!package->is_standard || decl->kind != DECL_FUNC || decl->receiver)
        return KNOWN_NOTHING;
    Name name = decl->names.items[0].name;
    if (decl->body_start > 0)
        return strcmp(package->path, "runtime") == 0 ? runtime_function(name) : KNOWN_NOTHING;
    for (size_t i = 0; i < COUNT_OF(bodiless); i++) {
        const Entry *entry = &bodiless[i];
        if (is_in(package->path, entry->package) &&
            (!entry->names || words_mention(text_of(entry->names), name)))
            return entry->known;
    }
    return KNOWN_NOTHING;
}

bool library_makes_room(const GoDecl *decl) {
    return is_method(decl, "bytes", "Buffer", "grow") ||
           is_method(decl, "strings", "Builder", "grow") ||
           is_method(decl, "sync", "Pool", "Get") ||
           is_method(decl, "sync", "poolChain", "pushHead");
}
