#include "../common/system.h"
#include "cli.h"
#include "folders.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

char *const *program_arguments;

static Command *commands; // in order of name

void add_command(Command *command) {
    Command **place = &commands;
    while (*place && strcmp((*place)->name, command->name) < 0) place = &(*place)->next;
    command->next = *place;
    *place = command;
}

static void print_help(FILE *to) {
    fputs("usage: bough COMMAND [OPTION...] [FILE...]\n\n", to);
    for (const Command *command = commands; command; command = command->next)
        fprintf(to, "  %-8s %s\n", command->name, command->summary);
    fputs(
        "\n`bough COMMAND --help` tells more. The exit status is 0 for success, 1 for a bad file\n"
        "or a difference, and 2 for a wrong call. `bough --version --verbose` names the "
        "renderer.\n",
        to);
}

static const Command *find_command(const char *name) {
    BoughSuggestion suggestion = {.word = name};
    for (const Command *command = commands; command; command = command->next) {
        if (strcmp(command->name, name) == 0) return command;
        bough_suggest(&suggestion, command->name);
    }
    if (suggestion.best)
        report_wrong_call("there is no command '%s'; did you mean '%s'?", name, suggestion.best);
    else
        report_wrong_call("there is no command '%s'; see `bough --help`", name);
    return NULL;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int print_command_help(const Command *command, const OptionTable *table) {
    printf("usage: %s %s\n\n%s.\n", table->call, command->arguments, command->summary);
    if (command->details) printf("%s\n", command->details);
    putchar('\n');
    print_options(table);
    return EXIT_OK;
}

static int run_command(const Command *command, bool wants_help, char **words, size_t count) {
    const Option *groups[BOUGH_COUNT_OF(command->options) + 1];
    memcpy(groups, command->options, sizeof command->options);
    groups[BOUGH_COUNT_OF(command->options)] = common_options;
    char call[64];
    snprintf(call, sizeof call, "bough %s", command->name);
    OptionTable table = {command->name, call, groups, BOUGH_COUNT_OF(groups)};
    if (wants_help) return print_command_help(command, &table);
    BoughError error;
    if (!parse_options(&table, words, &count, &error)) return report_wrong_call("%s", error.cause);
    if (count < command->least_arguments || count > command->most_arguments)
        return report_wrong_call("usage: %s %s", call, command->arguments);
    int status = start_plugins();
    if (status != EXIT_OK) return status;
    return command->takes_wildcards ? run_on_matches(command->run, words, count)
                                    : command->run(words, count);
}

// A machine that cannot draw is an answer too.
static int print_version(bool with_renderer) {
    printf("bough %s\n", bough_version());
    if (!with_renderer) return EXIT_OK;
    BoughError error;
    BoughOffscreen *offscreen = bough_offscreen_new(1, 1, &error);
    BoughRenderer *renderer = offscreen ? bough_renderer_new(NULL, &error) : NULL;
    if (renderer)
        printf("renderer: %s\n", bough_renderer_driver(renderer));
    else
        printf("renderer: none; %s\n", error.cause);
    bough_renderer_free(renderer);
    bough_offscreen_free(offscreen);
    return EXIT_OK;
}

static int run(char **words, size_t count) {
    bool wants_help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (wants_help && count == 1) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (strcmp(words[0], "--version") == 0)
        return print_version(count > 1 && strcmp(words[1], "--verbose") == 0);
    const Command *command = find_command(words[wants_help]);
    if (!command) return EXIT_WRONG_CALL;
    for (size_t i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        wants_help |= is_help(words[i]);
    return run_command(command, wants_help, words + 1, count - 1);
}

static void print_log(void *context, BoughSeverity severity, const char *message) {
    (void)context;
    if (severity == BOUGH_LOG_INFO) fprintf(stderr, "%s\n", message); // a script's `print`
    if (severity >= BOUGH_LOG_WARNING) report_warning("%s", message);
}

// In one block, since parsing cuts and reorders the originals.
static char **copy_arguments(char **words, size_t count) {
    size_t size = (count + 1) * sizeof *words;
    for (size_t i = 0; i < count; i++) size += strlen(words[i]) + 1;
    char **copies = bough_allocate(size, 1);
    if (!copies) {
        bough_fail_memory(NULL);
        return NULL;
    }
    char *text = (char *)(copies + count + 1);
    for (size_t i = 0; i < count; text += strlen(words[i++]) + 1)
        copies[i] = memcpy(text, words[i], strlen(words[i]) + 1);
    return copies;
}

int main(int argc, char **argv) {
    prepare_streams();
    // A double click, or a file dropped on the program.
    char *viewing[] = {argv[0], (char[]){"view"}, argc > 1 ? argv[1] : NULL, NULL};
    if (is_from_desktop() && (argc == 1 || (argc == 2 && bough_path_is_absolute(argv[1])))) {
        argv = viewing;
        argc++;
    }
    if (argc < 2) {
        print_help(stderr);
        return EXIT_WRONG_CALL;
    }
    bough_set_log_sink(print_log, NULL);
    char **copies = copy_arguments(argv, (size_t)argc);
    program_arguments = copies;
    int status = copies ? run(argv + 1, (size_t)argc - 1) : report_error(bough_last_error());
    bough_free(copies);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "bough: cannot write the output: %s\n", strerror(errno));
    return EXIT_BAD_FILE;
}
