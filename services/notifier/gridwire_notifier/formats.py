"""A moment as each kind of receiver takes it. Its text comes from upstream, and may mention and format nothing."""

import json
import re

from gridwire_schemas.moments import Moment

_INVISIBLE = "\u200b"
# After an at sign, inside a link's scheme or an emoji's name, and after the dot of what may be a host.
_COULD_BECOME_A_LINK = re.compile(r"(?<=@)|(?<=:)(?=[/A-Za-z_+-])|(?<=[A-Za-z0-9]\.)(?=[a-z]{2})")
_MARKDOWN = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]")
_SLACK_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def body_of(moment_json: str, chosen_format: str) -> bytes:
    if chosen_format == "json":
        return moment_json.encode()
    moment = Moment.model_validate_json(moment_json)
    label = "(Simulated) " if moment.simulated else ""
    line = _COULD_BECOME_A_LINK.sub(_INVISIBLE, label + " ".join(moment.text.split()))
    return json.dumps(for_slack(line) if chosen_format == "slack" else _for_discord(line)).encode()


def for_slack(line: str) -> dict[str, object]:
    plain = {"mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}
    return {"text": line.translate(_SLACK_ESCAPES), **plain}


def _for_discord(line: str) -> dict[str, object]:
    no_embeds = 1 << 2
    return {"content": _MARKDOWN.sub(r"\\\g<0>", line), "allowed_mentions": {"parse": []}, "flags": no_embeds}
