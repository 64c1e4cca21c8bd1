#!/usr/bin/env python3
"""Records which variations of validation/samples.yaml a real API server accepts.

Each is sent as a strict dry run. In validation/answers.jsonl, an object with its answer is
followed by its variations: [path, values that were accepted there, values that were refused].
A value of null removes the field.
"""

from __future__ import annotations

import argparse
import copy
import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from control_plane import ApiError, ControlPlane, Json
from generate_api_table import api_path

FOLDER = Path(__file__).resolve().parent / "validation"
TEXTS = ["", "a", "Not valid!", "A.b", "/a", "a/../b", "0", 1]
NUMBERS = [-1, 0, 1, 3, 644, 70000, 2**31, 0.5, "1"]
# These refusals depend on how a cluster is set up, and not on the object alone.
CLUSTER_SETTINGS = re.compile("disallowed by cluster policy|not configured on this cluster")
PLACES: dict[str, tuple[str | int, ...]] = {
    "container": ("spec", "template", "spec", "containers", 0),
    "pod": ("spec", "template", "spec"),
    "object": (),
}
DEPLOYMENT = {
    "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "a"},
    "spec": {"selector": {"matchLabels": {"a": "b"}}, "template": {
        "metadata": {"labels": {"a": "b"}},
        "spec": {"containers": [{"name": "app", "image": "app"}]}}},
}

Keys = tuple[str | int, ...]


def at(tree: Any, path: Keys) -> Any:
    for key in path:
        tree = tree[key]
    return tree


def with_value(tree: Json, path: Keys, value: Any) -> Json:
    tree = json.loads(json.dumps(tree))
    parent = at(tree, path[:-1])
    if value is None:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return tree


def fields(tree: Any, path: Keys) -> Iterator[tuple[Keys, Any]]:
    children = tree.items() if isinstance(tree, dict) else enumerate(tree)
    for key, value in children:
        yield (*path, key), value
        if isinstance(value, dict | list):
            yield from fields(value, (*path, key))


class Sample:
    def __init__(self, place: Keys, part: Json) -> None:
        self.object: Json = copy.deepcopy(DEPLOYMENT) if place else {}
        at(self.object, place).update(part)
        self.fields = [(path, value) for path, value in fields(part, place)
                       if path not in (("apiVersion",), ("kind",))]
        self.maps = [place, *(path for path, value in self.fields if isinstance(value, dict))]

    def shape(self, path: Keys) -> Keys:
        """Equal for the same field of two samples."""
        return (self.object["kind"], *(key for key in path if isinstance(key, str)))


def variations(sample: Sample, samples: list[Sample]) -> Iterator[tuple[Keys, list[Any]]]:
    """Each field gets bad values and other samples' values; each map, other samples' fields."""
    others = [(other.shape(path), value) for other in samples for path, value in other.fields
              if isinstance(path[-1], str)]
    for path, value in sample.fields:
        if isinstance(value, dict):
            yield path, [None, {}, "a"]
        elif isinstance(value, list):
            yield path, [None, [], "a", [value[0], value[0]]]
        else:
            borrowed = [each for shape, each in others if shape == sample.shape(path)]
            own = [not value, "true"] if isinstance(value, bool) else (
                [*TEXTS, value.lower()] if isinstance(value, str) else NUMBERS)
            yield path, [None, *own, *borrowed]
    for path in sample.maps:
        added = {"colour": "1"} | {str(shape[-1]): value for shape, value in others
                                   if shape[:-1] == sample.shape(path)}
        for key, value in added.items():
            if key not in at(sample.object, path):
                yield (*path, key), [value]


class Server:
    def __init__(self, plane: ControlPlane) -> None:
        self._plane = plane
        self._urls: dict[tuple[str, str], str] = {}

    def refusal(self, tree: Json) -> str:
        """Empty if the object is accepted."""
        try:
            url = self._url(tree["apiVersion"], tree["kind"])
            # A dry run does not hand out node ports, so a Service is made and deleted.
            is_real = tree["kind"] == "Service"
            query = "?fieldValidation=Strict" + ("" if is_real else "&dryRun=All")
            made = self._plane.request("POST", url + query, tree)
            if is_real:
                self._plane.request("DELETE", f"{url}/{made['metadata']['name']}")
        except (ApiError, KeyError) as error:
            return str(error)
        return ""

    def _url(self, version: str, kind: str) -> str:
        if (version, kind) not in self._urls:
            for each in self._plane.request("GET", api_path(version))["resources"]:
                scope = "/namespaces/default" if each["namespaced"] else ""
                self._urls.setdefault((version, each["kind"]),
                                      f"{api_path(version)}{scope}/{each['name']}")
        return self._urls[version, kind]


def rules_in(refusal: str) -> tuple[str, ...]:
    """The same for two values that break the same rules."""
    causes = json.loads(refusal.partition(": ")[2]).get("details", {}).get("causes", [])
    return tuple(re.sub(r'"[^"]*"|-?\d+', "", each.get("field", "") + each["message"])
                 for each in causes) or ("undecodable",)


def record(server: Server, samples: list[Sample], every: bool) -> Iterator[object]:
    seen: set[object] = set()
    for sample in samples:
        accepted = not server.refusal(sample.object)
        yield {"accepted": accepted, "object": sample.object}
        for path, values in variations(sample, samples) if accepted else ():
            answers: tuple[list[Any], list[Any]] = ([], [])
            for value in {json.dumps(each): each for each in values}.values():
                varied = with_value(sample.object, path, value)
                refusal = server.refusal(varied)
                # The server names a nameless LimitRange, but kubectl does not send one.
                if CLUSTER_SETTINGS.search(refusal) or not (
                        refusal or varied.get("metadata", {}).get("name")):
                    continue
                rules = rules_in(refusal) if refusal else ()
                news = sample.shape(path)[-1] if rules == ("undecodable",) else (
                    rules or sample.shape(path))
                if every or news not in seen:
                    seen.add(news)
                    answers[bool(refusal)].append(value)
            if any(answers):
                yield [path, *answers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the Kubernetes binaries")
    parser.add_argument("--every", action="store_true",
                        help="keep every answer, and not only the first of each sort")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, ControlPlane(options.bin, Path(home)) as plane:
        as_json = plane.kubectl("default", ["label", "--local", "-f", str(FOLDER / "samples.yaml"),
                                            "-o", "json", "a=b"])
        as_json.check_returncode()
        parts = json.loads(as_json.stdout)
        samples = [Sample(place, part) for name, place in PLACES.items() for part in parts[name]]
        lines = [json.dumps(line, separators=(",", ":")) + "\n"
                 for line in record(Server(plane), samples, options.every)]
    (FOLDER / "answers.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
