"""Sorts real files of 200 to 2,000 bytes into a folder for each language.

  collect.py OUTPUT ROOT...

A Python expression is the right side of an assignment in some .py file, of 60 to 600 bytes.
"""

import ast
import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path

ENDINGS = {".lua": "lua", ".sql": "sql", ".toml": "toml", ".xml": "xml", ".json": "json",
           ".gv": "dot"}


def expressions(source: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assign) and 60 <= len(text := ast.unparse(node.value)) <= 600:
            yield text


def strings(path: Path) -> Iterator[tuple[str, str]]:
    if path.suffix in ENDINGS and 200 <= path.stat().st_size <= 2000:
        yield ENDINGS[path.suffix], path.read_bytes().decode()
    elif path.suffix == ".py" and path.parent.name.startswith("python3."):
        yield from (("python", text) for text in expressions(path.read_text()))


if __name__ == "__main__":
    for root in sys.argv[2:]:
        for path in filter(Path.is_file, Path(root).rglob("*")):
            try:
                for language, text in strings(path):
                    folder = Path(sys.argv[1], language)
                    folder.mkdir(parents=True, exist_ok=True)
                    name = hashlib.sha1(text.encode()).hexdigest()[:12] + path.suffix
                    (folder / name).write_bytes(text.encode())
            except (UnicodeDecodeError, SyntaxError):
                continue
