"""Find the block that introduces each list."""

import re
from dataclasses import replace

from ilpsum.inputs.blocks import Block

_POINTS_AHEAD = re.compile(r"\b(?:the following|as follows|listed below)\b[^.!?]*\.?$", re.IGNORECASE)


def with_lead_ins(text: str, blocks: list[Block]) -> list[Block]:
    """Give items their `lead_in`. A list follows its lead-in directly, and a nested one follows its parent item."""
    result: list[Block] = []
    open_lists: list[Block] = []  # the first item of each, outermost first
    for block in blocks:
        if block.kind != "item":
            open_lists.clear()
            result.append(block)
            continue
        while open_lists and open_lists[-1].level > block.level:
            open_lists.pop()
        if open_lists and open_lists[-1].level == block.level:
            result.append(replace(block, lead_in=open_lists[-1].lead_in))
            continue
        if result and _introduces(text, result[-1], block):
            if result[-1].kind == "heading":
                result[-1] = replace(result[-1], kind="paragraph", level=0)
            block = replace(block, lead_in=(result[-1].start, result[-1].end))
        open_lists.append(block)
        result.append(block)
    return result


def _introduces(text: str, before: Block, item: Block) -> bool:
    words = text[max(before.start, before.end - 200) : before.end]
    if before.passage != item.passage or (before.kind == "item" and before.level >= item.level):
        return False
    if words.endswith((":", "—", "--")):
        return True
    if before.kind == "heading":
        return False
    runs_on = words[-1] not in '.!?"”)' and text[item.start].islower()
    return runs_on or bool(_POINTS_AHEAD.search(words))
