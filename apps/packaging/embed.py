"""Turns files into C, for a program that carries them on any platform."""

from pathlib import Path


def table(name: str, folder: Path, files: list[Path]) -> str:
    """An array of BuiltInFile, in which the files have their paths from `folder`."""
    arrays, rows = [], []
    for number, path in enumerate(files):
        data = path.read_bytes()
        numbers = ",".join(map(str, [*data, 0]))
        arrays.append(f"static const unsigned char {name}_{number}[] = {{{numbers}}};\n")
        rows.append(f'{{"{path.relative_to(folder).as_posix()}", {name}_{number}, {len(data)}}},\n')
    return f"{''.join(arrays)}const BuiltInFile {name}[] = {{\n{''.join(rows)}{{0}}}};\n"
