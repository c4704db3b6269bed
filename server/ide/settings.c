#include "ide/settings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static Name name_or_null(Text text) {
    return text.size > 0 ? name_intern(text) : NULL;
}

// The index of `value` among words that NULL ends; the first is the default. -1 for none.
static int choose(const char *value, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (!*value || strcmp(value, words[i]) == 0)
            return i;
    return -1;
}

static const char *set_engine(Settings *settings, const char *value) {
    int choice = choose(value, (const char *[]){"auto", "native", "compiler", NULL});
    if (choice < 0)
        return "auto, native or compiler";
    settings->engine = (Engine)choice;
    return NULL;
}

static const char *set_mode(Settings *settings, const char *value) {
    int choice = choose(value, (const char *[]){"full", "companion", NULL});
    if (choice < 0)
        return "full or companion";
    settings->companion = choice == 1;
    return NULL;
}

static const char *set_decisions(Settings *settings, const char *value) {
    int choice = choose(value, (const char *[]){"all", "notable", "off", NULL});
    if (choice < 0)
        return "all, notable or off";
    settings->decisions = (ShownDecisions)choice;
    return NULL;
}

static const char *set_bounds_hints(Settings *settings, const char *value) {
    int choice = choose(value, (const char *[]){"loops", "all", "off", NULL});
    if (choice < 0)
        return "loops, all or off";
    settings->bounds_hints = (BoundsHints)choice;
    return NULL;
}

static const char *set_hidden(bool *hidden, const char *value) {
    int choice = choose(value, (const char *[]){"true", "false", NULL});
    if (choice < 0)
        return "true or false";
    *hidden = choice == 1;
    return NULL;
}

static const char *set_shown(bool *shown, const char *value) {
    int choice = choose(value, (const char *[]){"false", "true", NULL});
    if (choice < 0)
        return "true or false";
    *shown = choice == 1;
    return NULL;
}

static const char *set_placeholders(Settings *settings, const char *value) {
    return set_shown(&settings->placeholders, value);
}

static const char *set_parameter_hints(Settings *settings, const char *value) {
    return set_shown(&settings->parameter_hints, value);
}

static const char *set_type_hints(Settings *settings, const char *value) {
    return set_shown(&settings->type_hints, value);
}

static const char *set_call_hints(Settings *settings, const char *value) {
    return set_hidden(&settings->hide_call_hints, value);
}

static const char *set_allocation_hints(Settings *settings, const char *value) {
    return set_hidden(&settings->hide_allocation_hints, value);
}

static const char *set_closed_files(Settings *settings, const char *value) {
    return set_hidden(&settings->hide_closed_files, value);
}

static const char *set_lenses(Settings *settings, const char *value) {
    return set_hidden(&settings->hide_lenses, value);
}

static const char *set_cold_hints(Settings *settings, const char *value) {
    return set_hidden(&settings->hide_cold_hints, value);
}

static const char *set_profile(Settings *settings, const char *value) {
    settings->profile = name_or_null(text_of(value));
    return NULL;
}

static const char *set_target(Settings *settings, const char *value) {
    Text arch = text_of(value);
    Text os = strchr(value, '/') ? text_cut(&arch, '/') : text_of("");
    if (strspn(arch.data, "abcdefghijklmnopqrstuvwxyz0123456789") != arch.size)
        return "GOARCH or GOOS/GOARCH, such as linux/arm64";
    settings->goos = name_or_null(os);
    settings->goarch = name_or_null(arch);
    return NULL;
}

static const char *set_compared_targets(Settings *settings, const char *value) {
    Name targets[COUNT_OF(settings->compared_targets)] = {0};
    size_t count = 0;
    for (Text rest = text_of(value); rest.size > 0;) {
        if (count == COMPARED_TARGETS_LIMIT)
            return "a list of at most eight targets";
        targets[count] = name_or_null(text_trim(text_cut(&rest, ',')));
        count += targets[count] != NULL;
    }
    memcpy(settings->compared_targets, targets, sizeof targets);
    return NULL;
}

static const char *set_tags(Settings *settings, const char *value) {
    settings->tags = name_or_null(text_of(value));
    return NULL;
}

static const char *set_vet_off(Settings *settings, const char *value) {
    settings->vet_off = name_or_null(text_of(value));
    return NULL;
}

static const char *set_goroot(Settings *settings, const char *value) {
    settings->goroot = name_or_null(text_of(value));
    return NULL;
}

static const char *set_pgo(Settings *settings, const char *value) {
    settings->pgo = name_or_null(text_of(value));
    return NULL;
}

static const char *set_binary(Settings *settings, const char *value) {
    settings->binary = name_or_null(text_of(value));
    return NULL;
}

// For what is off by default.
static const char *set_code_sizes(Settings *settings, const char *value) {
    return set_shown(&settings->shows_code_sizes, value);
}

static const char *set_nil_check_hints(Settings *settings, const char *value) {
    return set_shown(&settings->shows_nil_checks, value);
}

static const char *set_mlir_tools(Settings *settings, const char *value) {
    settings->mlir_tools = name_or_null(text_of(value));
    return NULL;
}

static const char *set_mlir_opt(Settings *settings, const char *value) {
    if (strchr(value, '/'))
        return "a program's name without its folder";
    settings->mlir_opt = name_or_null(text_of(value));
    return NULL;
}

static const char *set_inlining_threshold(Settings *settings, const char *value) {
    unsigned long long threshold = strtoull(value, NULL, 10);
    if (strspn(value, "0123456789") != strlen(value) || threshold > UINT_MAX)
        return "a whole number, 0 or more";
    settings->has_inlining_threshold = *value != '\0';
    settings->inlining_threshold = (unsigned)threshold;
    return NULL;
}

static const char *set_tablegen_paths(Settings *settings, const char *value) {
    settings->tablegen_paths = name_or_null(text_of(value));
    return NULL;
}

const char *settings_set(Settings *settings, const char *name, const char *value) {
    static const struct {
        const char *name;
        const char *(*set)(Settings *settings, const char *value);
    } setters[] = {
        {"engine", set_engine},
        {"mode", set_mode},
        {"target", set_target},
        {"compareTargets", set_compared_targets},
        {"tags", set_tags},
        {"closedFiles", set_closed_files},
        {"vetOff", set_vet_off},
        {"goroot", set_goroot},
        {"pgo", set_pgo},
        {"binary", set_binary},
        {"codeSizes", set_code_sizes},
        {"nilCheckHints", set_nil_check_hints},
        {"inliningThreshold", set_inlining_threshold},
        {"tablegenPaths", set_tablegen_paths},
        {"decisions", set_decisions},
        {"placeholders", set_placeholders},
        {"parameterHints", set_parameter_hints},
        {"typeHints", set_type_hints},
        {"callHints", set_call_hints},
        {"allocationHints", set_allocation_hints},
        {"boundsHints", set_bounds_hints},
        {"lenses", set_lenses},
        {"mlirTools", set_mlir_tools},
        {"mlirOpt", set_mlir_opt},
        {"profile", set_profile},
        {"coldHints", set_cold_hints},
    };
    for (size_t i = 0; i < COUNT_OF(setters); i++)
        if (strcmp(setters[i].name, name) == 0)
            return setters[i].set(settings, value);
    return NULL;
}

bool settings_equal(const Settings *left, const Settings *right) {
    return left->engine == right->engine && left->companion == right->companion &&
           left->untrusted == right->untrusted && left->goos == right->goos &&
           left->goarch == right->goarch && left->tags == right->tags &&
           left->vet_off == right->vet_off && left->goroot == right->goroot &&
           left->pgo == right->pgo && left->binary == right->binary &&
           left->shows_code_sizes == right->shows_code_sizes &&
           left->shows_nil_checks == right->shows_nil_checks &&
           left->hide_closed_files == right->hide_closed_files &&
           memcmp(left->compared_targets, right->compared_targets, sizeof left->compared_targets) ==
               0 &&
           left->tablegen_paths == right->tablegen_paths && left->mlir_tools == right->mlir_tools &&
           left->mlir_opt == right->mlir_opt &&
           left->has_inlining_threshold == right->has_inlining_threshold &&
           left->inlining_threshold == right->inlining_threshold &&
           left->placeholders == right->placeholders &&
           left->parameter_hints == right->parameter_hints &&
           left->type_hints == right->type_hints && left->decisions == right->decisions &&
           left->hide_call_hints == right->hide_call_hints &&
           left->hide_allocation_hints == right->hide_allocation_hints &&
           left->profile == right->profile && left->hide_cold_hints == right->hide_cold_hints &&
           left->bounds_hints == right->bounds_hints && left->hide_lenses == right->hide_lenses;
}
