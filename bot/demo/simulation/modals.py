"""Discord's limits on a modal, and the data that comes back from one."""

from collections.abc import Mapping

from bot.demo.simulation.content import SELECTS, TEXT, check_select, require
from bot.demo.simulation.world import Json

TEXT_INPUT, LABEL = 4, 18


def checked(modal: Json) -> Json:
    """Allows only what the simulation can fill in: text, and a text input or a select in a label."""
    require(0 < len(modal["title"]) <= 45, "a modal's title is empty or over 45 characters")
    require(0 < len(modal["components"]) <= 5, "a modal has not 1 to 5 components")
    ids = [_checked_field(part)["custom_id"] for part in modal["components"] if part["type"] != TEXT]
    require(len(set(ids)) == len(ids), "a custom_id is repeated")
    require(
        all(0 < len(one) <= 100 for one in (modal["custom_id"], *ids)), "a custom_id is empty or too long"
    )
    return modal


def _checked_field(label: Json) -> Json:
    require(label["type"] == LABEL, "a modal's field has no label")
    require(0 < len(label["label"]) <= 45, "a label is empty or over 45 characters")
    require(0 < len(label.get("description", "-")) <= 100, "a description is empty or over 100 characters")
    control: Json = label["component"]
    require(control["type"] in (TEXT_INPUT, *SELECTS), "a component is out of place")
    require(not control.get("disabled"), "a modal has a disabled component")
    if control["type"] in SELECTS:
        check_select(control)
        require(
            control.get("min_values") != 0 or not control.get("required", True), "a required select takes 0"
        )
    return control


def submission(modal: Json, given: Mapping[str, str]) -> Json:
    """`given` has a text or one value by custom id, and "" for none. Raises ValueError where the app would not send."""

    def filled(part: Json) -> Json:
        if "component" not in part:
            return {"type": part["type"]}
        control = part["component"]
        value = given.get(control["custom_id"], _default(control))
        if not value and control.get("required", True):
            raise ValueError("a required field is empty")
        if "options" in control and value not in ("", *(one["value"] for one in control["options"])):
            raise ValueError("not one of the options")
        answer = {"value": value} if control["type"] == TEXT_INPUT else {"values": [value] if value else []}
        sent = {"type": control["type"], "custom_id": control["custom_id"], **answer}
        return {"type": part["type"], "component": sent}

    return {"custom_id": modal["custom_id"], "components": list(map(filled, modal["components"]))}


def _default(control: Json) -> str:
    chosen = [one["value"] for one in control.get("options", []) if one.get("default")]
    chosen += [one["id"] for one in control.get("default_values", [])]
    return str(chosen[0] if chosen else control.get("value", ""))
