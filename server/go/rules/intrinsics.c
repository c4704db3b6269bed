#include "go/rules/intrinsics.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"

typedef enum Architectures {
    I386 = 1 << 0,
    AMD64 = 1 << 1,
    ARM = 1 << 2,
    ARM64 = 1 << 3,
    LOONG64 = 1 << 4,
    MIPS = 1 << 5,
    MIPS64 = 1 << 6,
    PPC64 = 1 << 7,
    RISCV64 = 1 << 8,
    RVA22 = 1 << 9, // riscv64 from that profile on
    S390X = 1 << 10,
    WASM = 1 << 11,
    RVA23 = 1 << 12,
    POWER10 = 1 << 13, // ppc64 from that level on

    EVERY = (1 << 14) - 1,
    ATOMIC64 = AMD64 | ARM64 | LOONG64 | MIPS64 | PPC64 | RISCV64 | S390X,
    ATOMIC32 = ATOMIC64 | MIPS,
    ATOMIC_LOGIC = AMD64 | ARM64 | LOONG64,
    WIDE_BITS = AMD64 | ARM64 | LOONG64 | PPC64 | RISCV64 | S390X | WASM,
    BIT_LENGTH = AMD64 | ARM | ARM64 | LOONG64 | MIPS | PPC64 | RVA22 | S390X | WASM,
    BYTE_SWAP = I386 | AMD64 | ARM | ARM64 | LOONG64 | POWER10 | RVA22 | S390X,
    CACHE_HINT = AMD64 | ARM64 | LOONG64 | PPC64,
    MERGED_LOADS = I386 | AMD64 | ARM64 | LOONG64 | PPC64 | S390X,
} Architectures;

typedef struct Row {
    const char *package;
    unsigned architectures;
    const char *names; // between spaces
} Row;

// Rows that hold from one version to another.
typedef struct Table {
    int first;
    int last;
    const Row *rows;
    size_t count;
} Table;

#define TABLE(first, last, rows)                                                                   \
    { first, last, rows, COUNT_OF(rows) }

#define RUNTIME(name) "internal/runtime/" name

static const Row always[] = {
    {"internal/abi", EVERY, "EscapeNonString"},

    {RUNTIME("atomic"), ATOMIC32,
     "And And8 Or Or8 Cas CasRel Casint32 Casp1 Casuintptr Load Load8 LoadAcq LoadAcquintptr "
     "Loadint32 Loadp Loaduint Loaduintptr Store Store8 StoreRel StoreReluintptr Storeint32 "
     "Storeuintptr Xadd Xaddint32 Xadduintptr Xchg Xchgint32 Xchguintptr"},
    {RUNTIME("atomic"), ATOMIC64,
     "Cas64 Casint64 Load64 LoadAcq64 Loadint64 Store64 StoreRel64 Storeint64 Xadd64 Xaddint64 "
     "Xchg64 Xchgint64"},
    {RUNTIME("atomic"), ATOMIC32 & ~PPC64, "StorepNoWB"},
    {RUNTIME("atomic"), ATOMIC_LOGIC, "And32 And64 Or32 Or64"},
    {RUNTIME("atomic"), ATOMIC_LOGIC | PPC64, "Xchg8"},
    {RUNTIME("atomic"), ARM64 | LOONG64, "Anduintptr Oruintptr"},
    {RUNTIME("maps"), AMD64,
     "bitsetFirst bitsetLowestSet bitsetRemoveBelow bitsetShiftOutLowest ctrlGroupMatchEmpty "
     "ctrlGroupMatchEmptyOrDeleted ctrlGroupMatchFull ctrlGroupMatchH2"},
    {RUNTIME("math"), ATOMIC64, "Add64"},
    {RUNTIME("math"), (ATOMIC64 | I386) & ~S390X, "MulUintptr"},
    {RUNTIME("sys"), EVERY, "GetCallerPC GetCallerSP GetClosurePtr"},
    {RUNTIME("sys"), BIT_LENGTH, "Len8 Len64"},
    {RUNTIME("sys"), BIT_LENGTH | I386, "TrailingZeros8 TrailingZeros32 TrailingZeros64"},
    {RUNTIME("sys"), BYTE_SWAP, "Bswap32 Bswap64"},
    {RUNTIME("sys"), CACHE_HINT, "Prefetch PrefetchStreamed"},
    {RUNTIME("sys"), WIDE_BITS, "OnesCount64"},

    {"math", EVERY, "sqrt"},
    {"math", ARM | ARM64 | LOONG64 | MIPS | MIPS64 | PPC64 | RISCV64 | WASM, "Abs"},
    {"math", AMD64 | ARM64 | PPC64 | S390X | WASM, "Ceil Floor Trunc"},
    {"math", LOONG64 | PPC64 | RISCV64 | WASM, "Copysign"},
    {"math", (WIDE_BITS | ARM) & ~WASM, "FMA"},
    {"math", ARM64 | PPC64 | S390X, "Round"},
    {"math", AMD64 | ARM64 | S390X | WASM, "RoundToEven"},
    {"math/big", ATOMIC64, "mulWW"},
    {"math/bits", ATOMIC64, "Mul Mul64"},
    {"math/bits", ATOMIC64, "Add Add64 Sub Sub64"},
    {"math/bits", AMD64, "Div Div64"},
    {"math/bits", BIT_LENGTH, "Len Len8 Len16 Len32 Len64"},
    {"math/bits", BIT_LENGTH | I386,
     "TrailingZeros8 TrailingZeros16 TrailingZeros32 TrailingZeros64"},
    {"math/bits", WIDE_BITS,
     "OnesCount OnesCount16 OnesCount32 OnesCount64 RotateLeft RotateLeft64"},
    {"math/bits", PPC64 | RVA22 | S390X | WASM, "OnesCount8"},
    {"math/bits", WIDE_BITS | ARM, "RotateLeft32"},
    {"math/bits", AMD64 | RISCV64, "RotateLeft8 RotateLeft16"},
    {"math/bits", ARM64 | LOONG64, "Reverse Reverse8 Reverse16 Reverse32 Reverse64"},
    {"math/bits", BYTE_SWAP, "ReverseBytes32 ReverseBytes64"},
    {"math/bits", LOONG64 | POWER10 | RVA22, "ReverseBytes16"},

    {"runtime", EVERY, "KeepAlive slicebytetostringtmp"},
    {"runtime", ATOMIC32 & ~(AMD64 | S390X), "publicationBarrier"},
    {"sync/atomic", ATOMIC32,
     "AddInt32 AddUint32 AddUintptr CompareAndSwapInt32 CompareAndSwapUint32 CompareAndSwapUintptr "
     "LoadInt32 LoadPointer LoadUint32 LoadUintptr StoreInt32 StoreUint32 StoreUintptr SwapInt32 "
     "SwapUint32 SwapUintptr"},
    {"sync/atomic", ATOMIC64,
     "AddInt64 AddUint64 CompareAndSwapInt64 CompareAndSwapUint64 LoadInt64 LoadUint64 StoreInt64 "
     "StoreUint64 SwapInt64 SwapUint64"},
    {"sync/atomic", ATOMIC_LOGIC,
     "AndInt32 AndInt64 AndUint32 AndUint64 AndUintptr OrInt32 OrInt64 OrUint32 OrUint64 "
     "OrUintptr"},
};

static const Row until_26[] = {
    {RUNTIME("math"), ATOMIC64, "Mul64"},
    {"sync", ATOMIC32, "runtime_LoadAcquintptr runtime_StoreReluintptr"},
};

static const Row only_26[] = {
    {RUNTIME("math"), WASM, "Mul64"},
};

static const Row since_26[] = {
    {"crypto/internal/constanttime", EVERY, "boolToUint8"},
    {"crypto/internal/constanttime", AMD64 | ARM64 | LOONG64 | PPC64 | WASM, "Select"},
    {"math/big", WASM, "mulWW"},
    {"math/bits", WASM, "Mul"},
    {"math/bits", EVERY, "Mul64"},
    {"runtime", ARM64, "memequal"},
};

static const Row since_27[] = {
    {"crypto/internal/constanttime", RVA23, "Select"},
    {"math", LOONG64, "Ceil Floor RoundToEven Trunc"},
};

static const Table intrinsics[] = {
    TABLE(0, INT_MAX, always),    TABLE(0, 26, until_26),       TABLE(26, 26, only_26),
    TABLE(26, INT_MAX, since_26), TABLE(27, INT_MAX, since_27),
};

static const Row cheap_functions[] = {
    {"internal/abi", EVERY, "NoEscape"},
    {"internal/byteorder", MERGED_LOADS,
     "BEUint16 BEUint32 BEUint64 BEPutUint16 BEPutUint32 BEPutUint64 BEAppendUint16 BEAppendUint32 "
     "BEAppendUint64 LEUint16 LEUint32 LEUint64 LEPutUint16 LEPutUint32 LEPutUint64 LEAppendUint16 "
     "LEAppendUint32 LEAppendUint64"},
};

// In that package, only the two byte orders have methods of these names.
static const Row cheap_methods[] = {
    {"encoding/binary", MERGED_LOADS,
     "Uint16 Uint32 Uint64 PutUint16 PutUint32 PutUint64 AppendUint16 AppendUint32 AppendUint64"},
};

static unsigned architectures_of(Machine machine) {
    static const struct {
        const char *name;
        int level; // the lowest
        unsigned bit;
    } names[] = {
        {"amd64", 0, AMD64},    {"arm64", 0, ARM64},     {"386", 0, I386},
        {"arm", 0, ARM},        {"wasm", 0, WASM},       {"loong64", 0, LOONG64},
        {"s390x", 0, S390X},    {"mips", 0, MIPS},       {"mipsle", 0, MIPS},
        {"mips64", 0, MIPS64},  {"mips64le", 0, MIPS64}, {"riscv64", 0, RISCV64},
        {"riscv64", 22, RVA22}, {"riscv64", 23, RVA23},  {"ppc64", 0, PPC64},
        {"ppc64", 10, POWER10}, {"ppc64le", 0, PPC64},   {"ppc64le", 10, POWER10},
    };
    unsigned bits = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (machine.level >= names[i].level && !strcmp(names[i].name, machine.arch))
            bits |= names[i].bit;
    return bits;
}

static bool has_word(const char *words, const char *word) {
    size_t size = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + size, word))
        if ((at == words || at[-1] == ' ') && (at[size] == ' ' || !at[size]))
            return true;
    return false;
}

static bool is_listed(const Row *rows, size_t count, Machine machine, const char *package,
                      const char *name) {
    for (size_t i = 0; i < count; i++)
        if (rows[i].package[0] == package[0] && !strcmp(rows[i].package, package) &&
            has_word(rows[i].names, name) && (rows[i].architectures & architectures_of(machine)))
            return true;
    return false;
}

bool is_intrinsic(Machine machine, const char *package, const char *function) {
    int version = machine.rules->version;
    for (const Table *table = intrinsics; table < intrinsics + COUNT_OF(intrinsics); table++)
        if (version >= table->first && version <= table->last &&
            is_listed(table->rows, table->count, machine, package, function))
            return true;
    return false;
}

bool is_cheap_function(Machine machine, const char *package, const char *function) {
    return is_listed(cheap_functions, COUNT_OF(cheap_functions), machine, package, function);
}

bool is_cheap_method(Machine machine, const char *package, const char *method) {
    return is_listed(cheap_methods, COUNT_OF(cheap_methods), machine, package, method);
}
