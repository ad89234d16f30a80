"""Does through the Python package what a command line of commands.py asks, and prints the CPU
milliseconds. Plain strings are first read into a list; models are loaded and saved, as by the
program. The exit status is 3 if the package has no such call."""

import sys
import time
from functools import partial
from pathlib import Path
from typing import Any, Callable, Optional

import langspan

FLAGS = {"quiet", "json", "open", "prefixes", "online", "drop_open", "finished"}


def parsed(words: list[str]) -> tuple[list[str], dict[str, Any]]:
    positional, options = [], dict[str, Any]()
    rest = iter(words)
    for word in rest:
        name = word.lstrip("-").replace("-", "_")
        if not word.startswith("-"):
            positional.append(word)
        else:
            options[name] = True if name in FLAGS else next(rest)
    return positional, options


def strings(name: str) -> Any:
    path = Path(name)
    return path if path.suffix or path.is_dir() else path.read_text().splitlines()


def learning(data: Any, options: dict[str, Any]) -> Callable[[], object]:
    output = options.pop("o")
    if "negative" in options:
        options["negative"] = strings(options["negative"])
    if judge := options.pop("oracle_lines", None):
        options["oracle"] = langspan.load(judge.split()[-1]).accepts
    return lambda: langspan.learn(data, **options).save(output)


def using(command: str, data: Any, options: dict[str, Any]) -> Optional[Callable[[Any], object]]:
    if command == "check" and "open" in options:
        return lambda model: [model.explain_open(string) for string in data]
    if command == "check" and not options and isinstance(data, list):
        return lambda model: [model.explain(string)
                              for string, good in zip(data, model.check(data)) if not good]
    if command == "show" and data is None:
        return lambda model: model.show(options.get("format", "text"))
    calls: dict[str, Callable[[Any], object]] = {
        "check": lambda model: (model.check if "quiet" in options else model.rejections)(data),
        "score": lambda model: model.score(data),
        "show": lambda model: model.report(data),
        "project": lambda model: model.project(data),
        "parse": lambda model: [model.parse(string) for string in data],
        "generate": lambda model: model.generate(int(options["n"]))}
    return calls.get(command)


def after_loading(path: str, use: Callable[[Any], object]) -> object:
    return use(langspan.load(path))


def call_for(words: list[str]) -> Optional[Callable[[], object]]:
    (command, first, *others), options = parsed(words)
    langspan.set_thread_count(int(options.pop("threads")))
    if command == "learn":
        return learning(strings(first), options)
    if command == "gram":
        return lambda: langspan.gram(first, kernel=options["kernel"])
    if command == "merge":
        return lambda: langspan.merge(map(langspan.load, [first, *others])).save(options["o"])
    use = using(command, strings(others[0]) if others else None, options)
    return None if use is None else partial(after_loading, first, use)


def main() -> None:
    call = call_for(sys.argv[1:])
    if call is None:
        sys.exit(3)
    start = time.process_time()
    call()
    print(1e3 * (time.process_time() - start), file=sys.stderr)


if __name__ == "__main__":
    main()
