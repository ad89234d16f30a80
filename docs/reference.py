#!/usr/bin/env python3
"""Writes reference.md from the headers' declarations and their /// comments.

It reads by indentation, which clang-format keeps regular. With --check it writes nothing, and fails
if the page is out of date.
"""

import itertools
import re
import sys
from pathlib import Path
from typing import Iterator, NamedTuple

PAGE = Path(__file__).resolve().with_name("reference.md")
HEADERS = PAGE.parents[1] / "include" / "langspan"
PUBLIC_NAMESPACES = {"langspan": "", "langspan::io": "io::"}

INTRODUCTION = """# C++ reference

The public names, by folder. They are in the namespace `langspan`. The entry headers in
[Using the library](library.md#headers) include them, and each link leads to the full declarations.
This page is written by `docs/reference.py` from the headers' comments.
"""


class Declaration(NamedTuple):
    comment: str
    head: str  # on one line, without its template header and its body
    body: list[str]  # the lines inside, unindented


def declarations(lines: list[str]) -> Iterator[Declaration]:
    """Those that start in the first column."""
    comment: list[str] = []
    for number, line in enumerate(lines):
        if line.startswith("///"):
            comment.append(line[3:].strip())
        elif not line:
            comment = []
        elif re.match(r"(?!template\b|requires\b)[\w\[]", line):
            rest = list(itertools.takewhile(lambda later: later[:1] in " ", lines[number + 1:]))
            text = re.sub(r"\s+", " ", re.sub(r"//.*", "", "\n".join([line, *rest])))
            head = re.sub(r"\[\[\w+\]\] |\b(inline|constexpr|LANGSPAN_INLINE) ", "", text)
            yield Declaration(" ".join(comment), head, [later[2:] if later.startswith("  ")
                                                        else later.strip() for later in rest])
            comment = []


def without(pattern: str, text: str) -> str:
    """Removes nested brackets from the inside out."""
    while (shorter := re.sub(pattern, "", text)) != text:
        text = shorter
    return text


def name_in(head: str) -> str:
    """The name of a variable, or of a function with its parameters. Empty for an operator."""
    if re.match(r"[^({;]*\b(operator|static_assert|friend)\b", head):
        return ""
    head = without(r"<[^<>]*>|decltype\(auto\)", head)
    found = re.match(r"[^(){};=]*?(?<![\w:~])(\w+) ?([({;=])(.*)", head)
    if not found or found[2] != "(":
        return found[1] if found else ""
    parameters = without(r"\([^()]*\)|{[^{}]*}", found[3]).split(")")[0]
    names = re.findall(r"(\w+)(?:\*/)? *(?:=[^,]*)?(?:,|$)", parameters)
    return f"{found[1]}({', '.join(names)})"


def members(name: str, kind: str, body: list[str]) -> list[str]:
    public, lines = kind == "struct", []
    for line in body:
        if line in ("public:", "protected:", "private:"):
            public = line == "public:"
        elif public:
            lines.append(line)
    names = (name_in(member.head) for member in declarations(lines)
             if not re.match(r"using \w+::|[^{;]* override\b", member.head))
    return [member for member in dict.fromkeys(names)
            if member and member != f"{name}()"]


def describe(declaration: Declaration) -> tuple[str, str]:
    """Its name, and what to say of it."""
    head, said = declaration.head, declaration.comment
    if found := re.match(r"enum class (\w+).*?{(.*?)}", head):
        return found[1], said + listed("Values", re.findall(r"(?:^|,) *(\w+)", found[2]))
    if found := re.match(r"(class|struct) (\w+)(?: final)?(?: : public (\w+)\b(?!::))?", head):
        if re.match(r"\w+ \w+[;<:]", head):  # declared ahead, specialised, or nested
            return "", ""
        said += f" Derives from `{found[3]}`." if found[3] else ""
        return found[2], said + listed("Members", members(found[2], found[1], declaration.body))
    if found := re.match(r"concept (\w+)", head):
        return found[1], "Concept. " + said
    if found := re.match(r"using (\w+) = (.*);", head):
        return found[1], said or f"`{found[2]}`"
    # Limits have their own page. The others are deduction guides and borrowed names.
    return ("" if re.search(r"^Limit |^[^{;=]*\) ->|^using ", head) else name_in(head)), said


def listed(label: str, names: list[str]) -> str:
    return f" {label}: " + ", ".join(f"`{name}`" for name in names) + "." if names else ""


def public_names(header: Path) -> dict[str, str]:
    open_namespaces: list[str] = []
    lines: dict[str, list[str]] = {}
    for line in header.read_text().splitlines():
        if opening := re.match(r"namespace ([\w:]*) ?{", line):
            open_namespaces.append(opening[1])
        elif line.startswith("}  // namespace"):
            open_namespaces.pop()
        else:
            lines.setdefault("::".join(open_namespaces), []).append(line)
    entries: dict[str, str] = {}
    for namespace, prefix in PUBLIC_NAMESPACES.items():
        for name, said in map(describe, declarations(lines.get(namespace, []))):
            if name:
                entries[prefix + name] = f"{entries.get(prefix + name, '')} {said}".strip()
    return entries


def page() -> str:
    paths = [path.relative_to(HEADERS) for path in HEADERS.rglob("*.hpp")]
    paths = [path for path in paths if "detail" not in path.parts and "_impl" not in path.name]
    text = INTRODUCTION
    for folder, group in itertools.groupby(sorted(paths), lambda path: path.parts[0].split(".")[0]):
        rows = [f"| [`{name}`](../include/langspan/{path}) | {said.replace('|', '&#124;')} |\n"
                for path in group for name, said in public_names(HEADERS / path).items()]
        if rows:
            text += f"\n## {folder}\n\n| Name | About |\n|---|---|\n" + "".join(rows)
    return text


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PAGE.write_text(page())
    elif PAGE.read_text() != page():
        sys.exit("docs/reference.md is out of date: run docs/reference.py")
