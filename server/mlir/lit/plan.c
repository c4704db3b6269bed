#include "mlir/lit/plan.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/os/path.h"
#include "mlir/lit/programs.h"

typedef struct Planner {
    LitPlan *plan;
    const LitTest *test;
    const char *name; // of the test's file
    const char *filecheck_options;
} Planner;

PRINTF_LIKE(2) static void refuse(LitPlan *plan, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!plan->refusal)
        plan->refusal = arena_vprintf(&plan->arena, format, arguments);
    va_end(arguments);
}

static bool is_saved(const LitTest *test) {
    Buffer saved = {0};
    bool is_same =
        test->path && file_read(test->path, &saved) && text_equal(buffer_text(&saved), test->text);
    buffer_free(&saved);
    return is_same;
}

static void make_folder(const Planner *planner) {
    LitPlan *plan = planner->plan;
    plan->folder = temporary_folder(&plan->arena);
    plan->path = planner->test->path;
    if (!plan->folder.path) {
        refuse(plan, "no temporary folder can be made: %s", strerror(errno));
    } else if (!is_saved(planner->test)) {
        plan->path = arena_printf(&plan->arena, "%s/%s", plan->folder.path, planner->name);
        if (!file_write(plan->path, plan->text))
            refuse(plan, "the unsaved text cannot be written: %s", strerror(errno));
    }
}

// Takes what follows a `%`. NULL for what only a project's lit.cfg.py can define: `%shlibext` is
// not `%s` and some letters.
static const char *take_substitution(const Planner *planner, Text *rest) {
    LitPlan *plan = planner->plan;
    const char *original = planner->test->path;
    if (text_skip(rest, "%"))
        return "%";
    if (text_skip(rest, "{pathsep}"))
        return ":";
    if (text_skip(rest, "basename_t") || text_skip(rest, "{s:basename}"))
        return planner->name;
    text_skip(rest, "/");
    if (rest->size == 0 || (rest->size > 1 && isalpha((unsigned char)rest->data[1])))
        return NULL;
    if (text_skip(rest, "t"))
        return arena_printf(&plan->arena, "%s/%s.tmp", plan->folder.path, planner->name);
    if (rest->size > 1 && rest->data[1] == '_')
        return NULL;
    // A longer name, such as `%s.expected`, is that of a file beside the test.
    if (text_skip(rest, "s"))
        return original && text_starts_with(*rest, ".") ? original : plan->path;
    if (original && (text_skip(rest, "S") || text_skip(rest, "p")))
        return path_directory(original);
    return NULL;
}

static const char *substitute(const Planner *planner, const char *word) {
    if (!word)
        return NULL;
    Buffer result = {0};
    for (const char *sign; (sign = strchr(word, '%')) != NULL;) {
        Text rest = text_of(sign + 1);
        const char *value = take_substitution(planner, &rest);
        if (!value)
            refuse(planner->plan, "only lit knows what %.*s stands for here",
                   (int)strcspn(sign + 1, "%/.,= ") + 1, sign);
        buffer_printf(&result, "%.*s%s", (int)(sign - word), word, value ? value : "");
        word = rest.data;
    }
    buffer_add(&result, word);
    return buffer_finish(&result, &planner->plan->arena);
}

// inlens opens these files itself, so /dev/stdout would be its own.
static const char *redirect(const Planner *planner, const char *written) {
    if (!written)
        return NULL;
    Name path = path_join(planner->plan->folder.path, substitute(planner, written));
    bool is_device = text_starts_with(text_of(written), "/dev/") ||
                     text_starts_with(text_of(written), "/proc/") ||
                     file_status(path).kind == FILE_OTHER;
    if (is_device && strcmp(path, "/dev/null") != 0)
        refuse(planner->plan, "it redirects to or from %s", written);
    return path;
}

static bool changes_shell(const LitCommand *command) {
    static const char *const names[] = {"cd", "export", "pushd", "popd", "ulimit", "umask", "set"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(command->words.items[0], names[i]) == 0)
            return true;
    return false;
}

// One with a folder may be made by an earlier command, and is looked for when its turn comes.
static const char *find_program(const Planner *planner, const char *name) {
    if (strchr(name, '/'))
        return path_join(planner->plan->folder.path, name);
    Name path = lit_find_program(planner->test->folders, name);
    if (!path)
        refuse(planner->plan, "%s is neither on PATH nor in the folders of the setting mlirTools",
               name);
    return path ? path : name;
}

static void prepare_command(const Planner *planner, LitCommand *command) {
    Arena *arena = &planner->plan->arena;
    bool has_options = false;
    for (uint32_t i = 0; i < command->words.count; i++)
        command->words.items[i] = substitute(planner, command->words.items[i]);
    for (uint32_t i = 0; i < command->environment.count; i++) {
        command->environment.items[i] = substitute(planner, command->environment.items[i]);
        has_options |= text_starts_with(text_of(command->environment.items[i]), "FILECHECK_OPTS=");
    }
    if (planner->filecheck_options && !has_options)
        arena_push(arena, &command->environment,
                   arena_printf(arena, "FILECHECK_OPTS=%s", planner->filecheck_options));
    command->words.items[0] = find_program(planner, command->words.items[0]);
    command->input = redirect(planner, command->input);
    command->output.path = redirect(planner, command->output.path);
    command->errors.path = redirect(planner, command->errors.path);
}

// Whether it is a file that a line makes and another line names.
static bool is_shared(const char *path, const RunLine *reader) {
    return path && strcmp(path, "-") != 0 && strcmp(path, "/dev/null") != 0 &&
           strstr(reader->text, path);
}

static bool uses_temporary(const RunLine *line) {
    return strstr(line->text, "%t") || strstr(line->text, "%/t");
}

static bool prepares_for(const RunLine *earlier, const RunLine *later) {
    for (uint32_t i = 0; i < earlier->commands.count; i++) {
        const LitCommand *command = &earlier->commands.items[i];
        if (is_shared(command->output.path, later) || is_shared(command->errors.path, later) ||
            is_shared(lit_next_option(command, "o", true, &(uint32_t){1}), later))
            return true;
    }
    return uses_temporary(earlier) && uses_temporary(later);
}

static void choose_lines(LitPlan *plan, const RunLine *first, const RunLine *asked) {
    for (const RunLine *line = first; line <= asked; line++) {
        for (uint32_t i = 0; i < line->commands.count; i++)
            if (changes_shell(&line->commands.items[i]))
                refuse(plan, "the test uses %s, which needs a shell",
                       line->commands.items[i].words.items[0]);
        if (line != asked && !prepares_for(line, asked))
            continue;
        if (line->refusal)
            refuse(plan, "%s%s", line == asked ? "" : "it needs an earlier line, where ",
                   line->refusal);
        arena_push(&plan->arena, &plan->lines, *line);
    }
}

void lit_plan(LitPlan *plan, const LitTest *test, uint32_t offset, uint32_t end) {
    *plan = (LitPlan){0};
    plan->text = (Text){text_copy(&plan->arena, test->text), test->text.size};
    LitScript script = lit_read_script(&plan->arena, plan->text);
    const RunLine *asked = lit_line_at(&script, offset);
    if (!asked) {
        refuse(plan, "there is no RUN line here");
        return;
    }
    choose_lines(plan, script.items, asked);
    if (end < asked->commands.count)
        array_last(&plan->lines).commands.count = end;
    Planner planner = {plan, test, test->path ? path_base(test->path) : "untitled.mlir",
                       test->path ? lit_filecheck_options(&plan->arena, test->path) : NULL};
    if (!plan->refusal)
        make_folder(&planner);
    for (uint32_t i = 0; i < plan->lines.count; i++)
        for (uint32_t j = 0; !plan->refusal && j < plan->lines.items[i].commands.count; j++)
            prepare_command(&planner, &plan->lines.items[i].commands.items[j]);
}

void lit_plan_free(LitPlan *plan) {
    temporary_remove(&plan->folder);
    arena_free(&plan->arena);
}
