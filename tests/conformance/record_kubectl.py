#!/usr/bin/env python3
"""Runs the lines of a recorded kubectl session against a real control plane, and rewrites it."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import yaml  # type: ignore

from control_plane import ControlPlane

FOLDER = Path(__file__).resolve().parent.parent / "model" / "kubectl"
CONTROLLERS = ("--controllers=deployment,replicaset,resourcequota,disruption,endpoint,"
               "endpointslice,garbagecollector")
HEADING = """\
What bash and kubectl 1.34.3 printed for the objects of cluster.scenario.yaml, line after line.
"$" starts a line that succeeded, "!" one that failed.
"""
PODS = "/api/v1/namespaces/default/pods"


def set_up(plane: ControlPlane) -> None:
    """Creates the node and the objects, and reports the Pods Ready as a kubelet would."""
    scenario = yaml.safe_load((FOLDER / "cluster.scenario.yaml").read_text())
    (node,) = scenario["nodes"]
    room = {"pods": "110"} | {key: str(value) for key, value in node["allocatable"].items()}
    plane.request("POST", "/api/v1/nodes", {
        "metadata": {"name": node["name"], "labels": {"kubernetes.io/hostname": node["name"]}},
        "status": {"capacity": room, "allocatable": room,
                   "conditions": [{"type": "Ready", "status": "True"}]}})
    objects = plane.home / "objects.json"
    objects.write_text(json.dumps({"apiVersion": "v1", "kind": "List",
                                   "items": scenario["objects"]}))
    plane.kubectl("default", ["create", "-f", str(objects)]).check_returncode()
    for _ in range(100):
        pods = [pod for pod in plane.request("GET", PODS)["items"] if "nodeName" in pod["spec"]]
        if len(pods) == 2:
            break
        time.sleep(0.3)
    for index, pod in enumerate(pods):
        container = {"name": "web", "image": "web:v1", "ready": True, "state": {"running": {}}}
        plane.request("PATCH", f"{PODS}/{pod['metadata']['name']}/status", {"status": {
            "phase": "Running", "podIP": f"10.244.0.{index + 2}", "containerStatuses": [container],
            "conditions": [{"type": "Ready", "status": "True"}]}})
    time.sleep(3)


def record(plane: ControlPlane, line: str) -> str:
    environment = {"PATH": f"{plane.binaries}:{os.environ['PATH']}", "HOME": str(plane.home),
                   "KUBECONFIG": str(plane.kubeconfig), "LC_ALL": "C"}
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, timeout=30,
                          check=False, env=environment, cwd=plane.home, stdin=subprocess.DEVNULL)
    output = "\n".join(map(str.rstrip, (done.stdout + done.stderr).splitlines())).rstrip()
    return f"\n{'!' if done.returncode else '$'} {line}\n{output}".rstrip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True)
    parser.add_argument("session", type=Path, nargs="?", default=FOLDER / "recorded_session.txt")
    arguments = parser.parse_args()
    lines = [row[2:] for row in arguments.session.read_text().splitlines()
             if row.startswith(("$ ", "! "))]
    with (tempfile.TemporaryDirectory() as home,
          ControlPlane(arguments.bin.resolve(), Path(home), [CONTROLLERS]) as plane):
        set_up(plane)
        with arguments.session.open("w") as session:
            session.write(HEADING)
            for line in lines:
                session.write(record(plane, line))
                session.flush()


if __name__ == "__main__":
    main()
