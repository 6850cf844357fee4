"""`--graph`: graphs as one Mermaid flowchart."""

import re
from collections.abc import Iterator, Sequence

from flake8_agentcap.cli.console import plain
from flake8_agentcap.cli.reports.text import location
from flake8_agentcap.verdict import GraphPicture, PictureEdge, PictureNode

# Every mark is also written in words, so the picture does not depend on colour.
_CLASSES = {
    "unguarded": "stroke:#d1242f,stroke-width:3px",
    "guard": "fill:#dafbe1,stroke:#1a7f37,color:#1f2328",
    "destructive": "fill:#ffebe9,stroke:#d1242f,color:#1f2328",
}
_UNGUARDED_EDGE = "stroke:#d1242f,stroke-width:3px"
_GUARDED_EDGE = "stroke:#1a7f37,stroke-width:2px"
# Inside quotes Mermaid still reads Markdown, HTML, icons, formulas and `direction TB`.
_SPECIAL = re.compile(r"[^\w ]|(?<![^\W_])_|_(?![^\W_])|(?<![^ ]) |(?<=direction) | $")
# Mermaid 11 finds these even when they are escaped, so an invisible word joiner splits them.
_SEQUENCES = re.compile(r"(?<=:)(?=fa-)|(?<=\$)(?=\$)|(?<=\\)(?=n)|(?<=\ufb02)(?=°)|(?<=¶)(?=ß)")


def render(pictures: Sequence[GraphPicture]) -> str:
    lines = ["flowchart TD"]
    members: dict[str, list[str]] = {name: [] for name in _CLASSES}
    for number, picture in enumerate(pictures, 1):
        nodes = _nodes(picture)
        ids = {name: f"g{number}n{index}" for index, name in enumerate(nodes)}
        body = [f"{ids[name]}{_shape(node)}" for name, node in nodes.items()]
        body += [f"{ids[edge.source]} {_arrow(edge)} {ids[edge.target]}" for edge in picture.edges]
        if len(pictures) > 1:
            title = _text(location(picture.place))
            body = [f'subgraph g{number}["{title}"]', *(f"    {line}" for line in body), "end"]
        lines += [f"    {line}" for line in body]
        cycling = {edge.source for edge in picture.edges if edge.unguarded}
        members["unguarded"] += [ids[name] for name in nodes if name in cycling]
        members["guard"] += [ids[name] for name, node in nodes.items() if node.guard]
        members["destructive"] += [ids[name] for name, node in nodes.items() if node.destructive]
    lines += [f"    {line}" for line in _styles(members, [edge for picture in pictures for edge in picture.edges])]
    return "\n".join(lines) + "\n"


def _nodes(picture: GraphPicture) -> dict[str, PictureNode]:
    """An edge may name a node that the source never adds."""
    nodes = {node.name: node for node in picture.nodes}
    for edge in picture.edges:
        for name in (edge.source, edge.target):
            nodes.setdefault(name, PictureNode(name))
    return nodes


def _shape(node: PictureNode) -> str:
    marks = [*(["destructive"] if node.destructive else []), *([f"guard: {_text(node.guard)}"] if node.guard else [])]
    name = node.name.strip("_") if node.terminal else node.name  # `__start__` would need escapes
    label = "<br/>".join((_text(name or " "), *marks))
    if node.terminal:
        return f'(["{label}"])'
    return f'{{{{"{label}"}}}}' if node.destructive else f'["{label}"]'


def _arrow(edge: PictureEdge) -> str:
    arrow = "-.->" if edge.conditional else "-->"
    label = f"guard: {_text(edge.guard)}" if edge.guard else "unguarded" if edge.unguarded else ""
    return f'{arrow}|"{label}"|' if label else arrow


def _styles(members: dict[str, list[str]], edges: list[PictureEdge]) -> Iterator[str]:
    for name, ids in members.items():
        if ids:
            yield f"classDef {name} {_CLASSES[name]}"
            yield f"class {','.join(ids)} {name}"
    unguarded = [index for index, edge in enumerate(edges) if edge.unguarded]
    guarded = [index for index, edge in enumerate(edges) if edge.guard and not edge.unguarded]
    for indexes, style in ((unguarded, _UNGUARDED_EDGE), (guarded, _GUARDED_EDGE)):
        if indexes:
            yield f"linkStyle {','.join(map(str, indexes))} {style}"


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", _SEQUENCES.sub("\u2060", plain(text)))
