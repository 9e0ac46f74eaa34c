"""What can be checked of deploy/ without a container engine or a cluster."""

import json
import os
import re
import shutil
import subprocess
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from prometheus_client import generate_latest
from prometheus_client.metrics import MetricWrapperBase

from gridwire_cli.main import COMMANDS, load_command
from gridwire_cli.options import Service
from gridwire_core import metrics
from gridwire_core.settings import PREFIX, Settings
from gridwire_health.controller import may_write
from tests.support.data import ROOT
from tests.support.programs import program

DEPLOY = ROOT / "deploy"
IMAGE = dict(re.findall(r"(GRIDWIRE_\w+)=(\S+)", (DEPLOY / "Dockerfile").read_text()))


def output(name, *arguments, **environment):
    done = subprocess.run(
        [program(name), *arguments], cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def compose_containers():
    passwords = dict.fromkeys(re.findall(r"^\w+_PASSWORD", (DEPLOY / "env.example").read_text(), re.M), "a1b2c3")
    config = json.loads(
        output(
            "docker-compose",
            "-f",
            DEPLOY / "compose.yaml",
            "--profile=webhooks",
            "config",
            "--format=json",
            **passwords,
        )
    )
    return [(one["command"], one["environment"]) for one in config["services"].values() if one["image"] == "gridwire"]


def kubernetes_containers():
    objects = list(yaml.safe_load_all(output("kubectl", "kustomize", DEPLOY / "kubernetes")))
    (shared,) = (one for one in objects if one["kind"] == "ConfigMap")
    containers = []
    for one in objects:
        if one["kind"] in ("Deployment", "Job"):
            (container,) = one["spec"]["template"]["spec"]["containers"]
            assert container["envFrom"][0] == {"configMapRef": {"name": shared["metadata"]["name"]}}
            assert {
                "resources",
                "securityContext",
                *(["livenessProbe"] if "run" in container["args"] else []),
            } < container.keys()
            own = {
                entry["name"]: entry.get("value", "postgresql://user@db/x" if "DATABASE" in entry["name"] else "")
                for entry in container.get("env", [])
            }
            containers.append((container["args"], shared["data"] | own))
    return containers


@pytest.mark.parametrize("containers", [compose_containers, kubernetes_containers])
def test_every_service_runs_a_real_command_with_valid_settings_and_only_its_own_login(containers):
    logins = {}
    for (command, *arguments), environment in containers():
        load_command(command).make_context(command, list(arguments))
        values = {name.removeprefix(PREFIX).lower(): value for name, value in (IMAGE | environment).items() if value}
        assert may_write(Settings.of(values)) == (arguments == ["health"])
        logins[arguments[0] if arguments else command] = sorted(
            name.split("_")[0] for name in values if name.endswith("database_url")
        )

    assert logins == {service.value: [] for service in Service} | {
        "publisher": ["publisher"],
        "health": ["health"],
        "gateway": ["accounts", "reader"],
        "notifier": ["accounts"],
        "migrate": ["accounts", "database", "health", "publisher", "reader", "sql"],
    }


def rendered_after(folder, file, old, new):
    """The objects by kind and component, once one file of a copy has been edited."""
    shutil.copytree(DEPLOY / "kubernetes", folder)
    text = (folder / file).read_text()
    assert old in text
    (folder / file).write_text(text.replace(old, new))
    return {one["metadata"]["name"]: one for one in yaml.safe_load_all(output("kubectl", "kustomize", folder))}


def test_a_volume_and_a_memory_limit_of_the_operators_own_are_kept(tmp_path):
    text = (DEPLOY / "kubernetes/publisher.yaml").read_text()
    own = (
        "          volumeMounts: [{name: ca, mountPath: /ca}]\n      volumes: [{name: ca, secret: {secretName: ca}}]\n"
    )

    objects = rendered_after(tmp_path / "edited", "publisher.yaml", text, text.replace("512Mi", "2Gi") + own)

    pod = objects["gridwire-publisher"]["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    assert {volume["name"] for volume in pod["volumes"]} == {"ca", "tmp"}
    assert {mount["mountPath"] for mount in container["volumeMounts"]} == {"/ca", "/tmp"}
    assert container["resources"]["limits"]["memory"] == "2Gi"


def test_a_corrected_migrate_job_has_a_new_name_and_an_unchanged_one_keeps_its_own(tmp_path):
    edits = [
        ("publisher.yaml", "replicas: 2", "replicas: 2"),
        ("publisher.yaml", "replicas: 2", "replicas: 3"),
        ("kustomization.yaml", "newName: gridwire", "newName: registry.example/gridwire"),
        ("kustomization.yaml", "kafka:9092", "kafka:9093"),
        ("migrate.yaml", "key: database-url", "key: owner-url"),
    ]

    names = [
        name
        for number, edit in enumerate(edits)
        for name, one in rendered_after(tmp_path / str(number), *edit).items()
        if one["kind"] == "Job"
    ]

    assert (len(names), names[0] == names[1], len(set(names))) == (5, True, 4)


def test_the_pinned_python_and_those_that_ci_tests_are_the_ones_claimed():
    claimed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    versions = list(claimed.filter(f"3.{minor}" for minor in range(8, 40)))

    assert (ROOT / ".python-version").read_text().strip() == versions[0]
    assert f"newest={versions[-1]}\n" in (ROOT / ".ci/run").read_text()
    assert set(re.findall(r"FROM python:([\d.]+)", (DEPLOY / "Dockerfile").read_text())) <= set(versions)


def test_the_dashboard_asks_valid_questions_of_metrics_and_labels_that_exist(tmp_path):
    panels = json.loads((DEPLOY / "dashboard.json").read_text())["panels"]
    targets = [target for panel in panels for target in panel.get("targets", [])]
    declared = [metric for metric in vars(metrics).values() if isinstance(metric, MetricWrapperBase)]
    suffixes = {"counter": "_total", "histogram": "_bucket"}
    labels = {one._name + suffixes.get(one._type, ""): {*one._labelnames, "le"} for one in declared}

    for target in targets:
        (name,) = set(re.findall(r"gridwire_\w+", target["expr"]))
        used = re.findall(r"by \(([^)]*)\)|(\w+)(?:=|!=|=~)\"", target["expr"])
        shown = re.findall(r"{{(\w+)}}", target["legendFormat"])
        assert {*re.findall(r"\w+", str(used)), *shown} <= labels[name], target["expr"]

    rules = [{"record": "panel", "expr": target["expr"].replace("$__rate_interval", "5m")} for target in targets]
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert f"{len(targets)} rules found" in output("promtool", "check", "rules", "--lint=none", tmp_path / "rules.yaml")
    assert len(targets) > 10


def test_every_setting_and_command_that_is_named_anywhere_exists():
    paths = [
        *DEPLOY.rglob("*.*"),
        *ROOT.glob("docs/*.md"),
        ROOT / "README.md",
        *ROOT.glob(".github/*/*"),
        *ROOT.glob(".ci/*"),
    ]
    text = "\n".join(path.read_text() for path in paths)
    commands = {name: load_command(name) for name in COMMANDS}

    named = {name.lower() for name in re.findall(r"GRIDWIRE_(?!TEST_)([A-Z_]*[A-Z])\b", text)}
    assert named - Settings.model_fields.keys() == set()
    for command, rest in re.findall(r"(?:`|^|uv run )gridwire ([a-z][a-z-]+)([^`\n#]*)", text, re.M):
        named = getattr(commands[command], "commands", {}).get([*rest.split(), ""][0], commands[command])
        flags = {flag for option in named.params for flag in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags, command


def test_the_image_pins_every_dependency_within_its_bounds():
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", (DEPLOY / "requirements.txt").read_text(), re.M))
    wanted = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])

    # Only `up` needs py-rattler, to download its servers.
    assert [one.name for one in wanted if not one.specifier.contains(pinned.get(one.name, "0"))] == ["py-rattler"]


def test_alerts_fire_when_they_should_use_real_metrics_and_are_in_the_runbook():
    rules, exposed = (DEPLOY / "alerts.yaml").read_text(), generate_latest().decode()

    assert "SUCCESS" in output("promtool", "test", "rules", "tests/operating/alerts_test.yaml")
    assert [
        name for name in re.findall(r"gridwire_\w+", rules) if f"TYPE {name.removesuffix('_bucket')} " not in exposed
    ] == []
    assert [
        name for name in re.findall(r"alert: (\w+)", rules) if name not in (ROOT / "docs/runbook.md").read_text()
    ] == []


def test_the_workflow_is_valid():
    assert output("actionlint", ROOT / ".github/workflows/checks.yml") == ""
