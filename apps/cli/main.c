#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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
        "or a difference, and 2 for a wrong call.\n",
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

static int run(char **words, size_t count) {
    bool wants_help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (wants_help && count == 1) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("bough %s\n", bough_version());
        return EXIT_OK;
    }
    const Command *command = find_command(words[wants_help]);
    if (!command) return EXIT_WRONG_CALL;
    for (size_t i = 1; i < count && strcmp(words[i], "--") != 0; i++)
        wants_help |= is_help(words[i]);
    if (wants_help) {
        print_command_help(command);
        return EXIT_OK;
    }
    count--;
    if (!parse_options(command, words + 1, &count)) return EXIT_WRONG_CALL;
    if (count < command->least_arguments || count > command->most_arguments)
        return report_wrong_call("usage: bough %s %s", command->name, command->arguments);
    int status = start_plugins();
    return status == EXIT_OK ? command->run(words + 1, count) : status;
}

static void print_log(void *context, BoughSeverity severity, const char *message) {
    (void)context;
    if (severity >= BOUGH_LOG_WARNING) report_warning("%s", message);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_WRONG_CALL;
    }
    bough_set_log_sink(print_log, NULL);
    int status = run(argv + 1, (size_t)argc - 1);
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    fprintf(stderr, "bough: cannot write the output: %s\n", strerror(errno));
    return EXIT_BAD_FILE;
}
