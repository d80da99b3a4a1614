"""How likely a language model finds each text as an item in a list of words and phrases.

Its answers are kept in likelihoods.tsv.gz, so it runs only for texts that it has not seen.
"""

import gzip
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

MODEL, REVISION = "openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"
LIKELIHOODS = Path(__file__).with_name("likelihoods.tsv.gz")

_LIST = "<|endoftext|>Words and phrases: red herring, Tom Hanks, gave up, NASA, no way, shrugged,"
_CLOSERS = (",", ".", ";", "!", "?", "\n", "...", "<|endoftext|>")
_NODES_AT_ONCE = 400
_SAVE_EVERY = 200

Tokens = tuple[int, ...]


class Likelihood(NamedTuple):
    """Natural logarithms of probabilities."""

    text: float  # That the item begins with these whole words,
    closing: float  # and that it then ends.


def read_likelihoods() -> dict[str, Likelihood]:
    lines = gzip.decompress(LIKELIHOODS.read_bytes()).decode() if LIKELIHOODS.exists() else ""
    rows = (line.split("\t") for line in lines.splitlines())
    return {text: Likelihood(-int(own) / 10, -int(end) / 10) for text, own, end in rows}


def write_likelihoods(known: dict[str, Likelihood]) -> None:
    rows = (f"{x}\t{round(-10 * own)}\t{round(-10 * end)}\n" for x, (own, end) in known.items())
    LIKELIHOODS.write_bytes(gzip.compress("".join(sorted(rows)).encode(), 6, mtime=0))


def likelihoods_of(texts: Collection[str]) -> dict[str, Likelihood]:
    known = read_likelihoods()
    if unseen := [text for text in texts if text not in known]:
        done = 0
        for step, answers in enumerate(_ask(unseen), 1):
            known |= answers
            done += len(answers)
            if step % _SAVE_EVERY == 0:
                print(f"{MODEL}: {done:,} of {len(unseen):,} texts", file=sys.stderr)
                write_likelihoods(known)
        write_likelihoods(known)
    return read_likelihoods() if unseen else known  # Rounded, as the next run will find them.


def _ask(texts: list[str]) -> Iterator[dict[str, Likelihood]]:
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=torch.bfloat16)
    # GPT-2's logits lie near -100, where 16 bits cannot tell them apart. Centring them cures that.
    head = model.lm_head.weight.detach().float()
    head = (head - head.mean(0)).bfloat16()
    pieces = tokenizer.batch_decode([[token] for token in range(len(head))])
    ends_word = torch.tensor([float(not piece[:1].isalpha()) for piece in pieces])
    closers = [tokenizer.encode(closer)[0] for closer in _CLOSERS]
    context = tuple(tokenizer.encode(_LIST))
    encoded = tokenizer([" " + text for text in texts])["input_ids"]
    items = sorted((context + tuple(own), x) for own, x in zip(encoded, texts, strict=True))
    for nodes, batch in _trees(items):
        with torch.inference_mode():
            chances = (_states(model, nodes) @ head.T).softmax(-1, dtype=torch.float32)
            ending = (chances @ ends_word).log().tolist()
            closing = chances[:, closers].sum(-1).log().tolist()
            parents = [nodes.get(node[:-1], 0) for node in nodes]
            steps = chances[parents, [node[-1] for node in nodes]].log().tolist()
        answers = {}
        for tokens, text in batch:
            path = [nodes[tokens[:end]] for end in range(len(context) + 1, len(tokens) + 1)]
            ends = ending[path[-1]]
            answers[text] = Likelihood(sum(steps[x] for x in path) + ends, closing[path[-1]] - ends)
        yield answers


def _trees(
    items: list[tuple[Tokens, str]],
) -> Iterator[tuple[dict[Tokens, int], list[tuple[Tokens, str]]]]:
    """Batches of sorted items, each with its prefixes numbered, so that none is read twice."""
    nodes, batch = dict[Tokens, int](), []
    for item in items:
        batch.append(item)
        for end in range(len(item[0])):
            nodes.setdefault(item[0][: end + 1], len(nodes))
        if len(nodes) >= _NODES_AT_ONCE or item is items[-1]:
            yield nodes, batch
            nodes, batch = {}, []


def _states(model: Any, nodes: dict[Tokens, int]) -> Any:
    """One pass over a tree of tokens, in which each attends to those on its own branch."""
    import torch

    mask = torch.full((len(nodes), len(nodes)), -torch.inf, dtype=model.dtype)
    for node, number in nodes.items():
        if len(node) > 1:
            mask[number] = mask[nodes[node[:-1]]]
        mask[number, number] = 0
    return model.base_model(
        input_ids=torch.tensor([[node[-1] for node in nodes]]),
        position_ids=torch.tensor([[len(node) - 1 for node in nodes]]),
        attention_mask=mask[None, None],
        use_cache=False,
    ).last_hidden_state[0]
