"""Writing to a message: Discord's limits on its content are checked first."""

from collections.abc import Container

from bot.demo.simulation.world import COMPONENTS_V2, LOADING, Json, Message, Upload, Violation, snowflake

ROW, BUTTON, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 9, 10, 11, 12, 13, 14, 17
STRING_SELECT, USER_SELECT, ROLE_SELECT, CHANNEL_SELECT = 3, 5, 6, 8
SELECTS = {STRING_SELECT, USER_SELECT, ROLE_SELECT, 7, CHANNEL_SELECT}
LINK_STYLE = 5

_BLOCKS = {ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR}
_TOP = {CONTAINER, *_BLOCKS}
_CHILDREN = {ROW: ({BUTTON, *SELECTS}, 5), SECTION: ({TEXT}, 3), CONTAINER: (_BLOCKS, 40)}


class _Parts:
    """A message's components by kind. Each is checked as it is met, in one pass."""

    def __init__(self, components: list[Json], allowed: set[int]) -> None:
        self.count = 0
        self.texts: list[str] = []
        self.buttons: list[Json] = []
        self.selects: list[Json] = []
        self.media: list[str] = []
        self._walk(components, allowed)

    def _walk(self, components: list[Json], allowed: set[int]) -> None:
        self.count += len(components)
        for part in components:
            if (kind := part["type"]) not in allowed:
                raise Violation("a component is out of place")
            if kind == BUTTON:
                self.buttons.append(part)
            elif kind == TEXT:
                self.texts.append(part["content"])
            elif kind in _CHILDREN:
                kinds, most = _CHILDREN[kind]
                if not 0 < len(part["components"]) <= most:
                    raise Violation(f"not 1 to {most} children")
                self._walk(part["components"], kinds)
                if kind == SECTION:
                    self._walk([part["accessory"]], {BUTTON, THUMBNAIL})
            elif kind in SELECTS:
                require(len(components) == 1, "a select shares its row")
                check_select(part)
                self.selects.append(part)
            elif kind == GALLERY:
                self.media += [item["media"]["url"] for item in part["items"]]
            elif kind in (THUMBNAIL, FILE):
                self.media.append(part["media" if kind == THUMBNAIL else "file"]["url"])


def write(message: Message, body: Json, files: dict[str, Upload], emojis: Container[str]) -> None:
    """Applies a create or an edit. `files` maps a form field to its upload."""
    flags = message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
    content = body.get("content", message.content) or ""
    components = body.get("components", message.components) or []
    uploads = {str(snowflake()): upload for upload in files.values()}
    attachments = _kept(message, body, files) + [_attachment(*upload) for upload in uploads.items()]
    require(len(attachments) <= 10, "over 10 attachments")
    parts = _Parts(components, _TOP if flags & COMPONENTS_V2 else {ROW})
    texts = parts.texts
    if flags & COMPONENTS_V2:
        require(not content and not body.get("embeds"), "a V2 message has no content or embeds")
        require(0 < parts.count <= 40, f"{parts.count} components")
        require(all(texts) and sum(map(len, texts)) <= 4000, "text is empty or over 4,000 characters")
    else:
        require(len(components) <= 5 and len(content) <= 2000, "over 5 rows or 2,000 characters")
        require(content or components or attachments or body.get("embeds"), "the message is empty")
    ids = [part["custom_id"] for part in parts.buttons + parts.selects if "custom_id" in part]
    require(len(set(ids)) == len(ids), "a custom_id is repeated")
    require(all(ids) and max(map(len, ids), default=0) <= 100, "a custom_id is empty or too long")
    _check_buttons(parts.buttons, emojis)
    named = {url.removeprefix("attachment://") for url in parts.media if url.startswith("attachment://")}
    require(named <= {kept["filename"] for kept in attachments}, "a component names a missing attachment")

    message.flags, message.content, message.components = flags, content, components
    message.attachments, message.has_picture = attachments, bool(parts.media)
    at_hand = message.files | uploads
    message.files = {one["id"]: at_hand[one["id"]] for one in attachments if one["id"] in at_hand}
    message.buttons = {b["custom_id"]: not b.get("disabled") for b in parts.buttons if "custom_id" in b}
    message.text = content or "\n".join(texts)
    message.writes += 1


def controls(message: Message) -> dict[str, Json]:
    """Its buttons and selects, by custom id."""
    parts = _Parts(message.components, _TOP)
    return {part["custom_id"]: part for part in parts.buttons + parts.selects if "custom_id" in part}


def wording(body: object) -> str:
    """All that a person could read in a message, in lower case. Discord does not say how much AutoMod reads."""
    if isinstance(body, dict):
        read = [body.get(key) or "" for key in ("content", "label", "description", "placeholder")]
        return " ".join([*read, *map(wording, body.values())]).lower()
    return " ".join(map(wording, body)) if isinstance(body, list) else ""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Violation(problem)


def _check_buttons(buttons: list[Json], emojis: Container[str]) -> None:
    for button in buttons:
        label, emoji = button.get("label") or "", button.get("emoji")
        if not (label or emoji) or len(label) > 80:
            raise Violation("a button is blank or its label is over 80 characters")
        if not button.get("url" if button["style"] == LINK_STYLE else "custom_id"):
            raise Violation("a button leads nowhere")
        if emoji and not (str(emoji["id"]) in emojis if emoji.get("id") else not emoji["name"].isascii()):
            raise Violation("invalid emoji")


def check_select(select: Json) -> None:
    least, most = select.get("min_values", 1), select.get("max_values", 1)
    require(0 <= least <= most and 1 <= most <= 25, "a select's range is not within 0 to 25")
    require(len(select.get("default_values") or []) <= most, "a select has too many default values")
    require(len(select.get("placeholder") or "") <= 150, "a placeholder is over 150 characters")
    if select["type"] == STRING_SELECT:
        values = [option["value"] for option in select["options"]]
        require(most <= len(set(values)) == len(values) <= 25, "options are too few, repeated or over 25")
        words = [
            option.get(key) or "" for option in select["options"] for key in ("label", "value", "description")
        ]
        require(max(map(len, words)) <= 100, "an option is over 100 characters")


def _kept(message: Message, body: Json, files: dict[str, Upload]) -> list[Json]:
    """An edit with no list of attachments keeps them all, and one with a list keeps only those in it."""
    kept = message.attachments
    if body.get("attachments") is not None:
        listed = {str(entry["id"]) for entry in body["attachments"]}
        kept = [attachment for attachment in kept if attachment["id"] in listed]
        uploaded = {field.removeprefix("files[").removesuffix("]") for field in files}
        require(listed <= uploaded | {old["id"] for old in kept}, "an unknown attachment is listed")
    return kept


def _attachment(number: str, upload: Upload) -> Json:
    return {"id": number, "filename": upload.name, "size": len(upload.data), "url": "", "proxy_url": ""}
