"""Writes the manual page of `bough` from the program's own help: manual.py PROGRAM."""

import re
import subprocess
import sys


def output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("`", "")


def print_command(program: str, name: str) -> None:
    usage, about, options = output_of(program, name, "--help").split("\n\n")
    print(".SS", roff(usage.removeprefix("usage: ")))
    for line in about.splitlines():
        print(roff(line))
    for option, value, meaning in re.findall(r"^  (\S+) (\S*) +(.*)$", options, re.MULTILINE):
        print(f".TP\n\\fB{roff(option)}\\fR \\fI{roff(value)}\\fR\n{roff(meaning)}")


def main(program: str) -> None:
    print(f'.TH BOUGH 1 "" "{output_of(program, "--version").strip()}"')
    print(".SH NAME\nbough \\- view, draw, convert and check scene files")
    print(".SH SYNOPSIS\n.B bough\n.I COMMAND\n[\\fIOPTION\\fR...] [\\fIFILE\\fR...]")
    print(".SH DESCRIPTION\nA file's format is known by its content.")
    print("Options may stand anywhere after the command.\n.SH COMMANDS")
    for name in re.findall(r"^  ([a-z]+) ", output_of(program, "--help"), re.MULTILINE):
        print_command(program, name)
    print(".SH EXIT STATUS\n0 for success, 1 for a bad file or a difference, 2 for a wrong call.")
    print(".SH SEE ALSO\nThe pages in share/doc/bough/docs, beside the folder of this program.")


if __name__ == "__main__":
    main(sys.argv[1])
