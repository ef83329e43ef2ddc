"""Compare the children that a transformer gets with Lark's trees, on seeded random grammars.

    python3 -m pip install ./crates/pyrowan-python lark
    python3 xtask/scripts/compare_lark.py [GRAMMAR_COUNT]

Each grammar is printed in both notations, and parses five random sentences. The status is 1 if a
tree differs. The grammars avoid most of the differences that `docs/grammar.md` lists, and one is
skipped if either parser rejects it.
"""

import itertools
import random
import sys
from dataclasses import dataclass

import lark
import pyrowan

SENTENCE_COUNT = 5
MAX_GROUP_DEPTH = 2
REPEAT_RANGES = {"?": (0, 1), "*": (0, 2), "+": (1, 2)}


@dataclass
class Group:
    operator: str
    alternatives: list[list["Item"]]


@dataclass
class Rule:
    name: str
    is_collapsing: bool
    alternatives: list[list["Item"]]
    aliases: list[str]


# A string is a keyword, and None is a number.
Item = str | None | Group | Rule


def generate_rules(rng: random.Random) -> list[Rule]:
    """Return rules that refer only to later ones. Each sequence starts with a unique keyword."""
    counter = itertools.count()
    rules: list[Rule] = []

    def generate_alternatives(depth: int) -> list[list[Item]]:
        # With the numbers, no alternative is a lone keyword or differs only by a keyword.
        alternatives: list[list[Item]] = []
        for index in range(rng.choice([1, 1, 2])):
            items = [generate_item(depth) for _ in range(rng.randint(0, 3))]
            alternatives.append([f"k{next(counter)}", *[None] * (1 + depth + 6 * index), *items])
        return alternatives

    def generate_item(depth: int) -> Item:
        random_value = rng.random()
        if depth < MAX_GROUP_DEPTH and random_value < 0.4:
            return Group(rng.choice("???*+"), generate_alternatives(depth + 1))
        if random_value < 0.55:
            return f"k{next(counter)}"
        # An inline rule in an optional has placeholders that Lark omits.
        candidates = [rule for rule in rules if depth == 0 or not rule.name.startswith("_")]
        return rng.choice(candidates) if random_value < 0.8 and candidates else None

    for index in reversed(range(rng.randint(2, 4))):
        is_inline = index > 0 and rng.random() < 0.2
        alternatives = generate_alternatives(0)
        aliases = [
            f" -> a{next(counter)}" if not is_inline and rng.random() < 0.3 else ""
            for _ in alternatives
        ]
        name = f"_r{index}" if is_inline else f"r{index}"
        rules.insert(0, Rule(name, not is_inline and rng.random() < 0.6, alternatives, aliases))
    return rules


def format_grammar(rules: list[Rule], quote: str, collapse_marker: str) -> str:
    def format_sequence(items: list[Item]) -> str:
        return " ".join(map(format_item, items))

    def format_item(item: Item) -> str:
        if isinstance(item, Group):
            body = " | ".join(map(format_sequence, item.alternatives))
            return f"[{body}]" if item.operator == "?" else f"({body}){item.operator}"
        if isinstance(item, Rule):
            return item.name
        return "NUMBER" if item is None else quote + item + quote

    lines = ["start: r0"]
    for rule in rules:
        pairs = zip(rule.alternatives, rule.aliases, strict=True)
        body = " | ".join(format_sequence(items) + alias for items, alias in pairs)
        lines.append(f"{collapse_marker * rule.is_collapsing}{rule.name}: {body}")
    return "\n".join(lines) + "\n"


def generate_words(item: Item, rng: random.Random) -> list[str]:
    if item is None:
        return [str(rng.randrange(99))]
    if isinstance(item, str):
        return [item]
    count = rng.randint(*REPEAT_RANGES[item.operator]) if isinstance(item, Group) else 1
    children = [child for _ in range(count) for child in rng.choice(item.alternatives)]
    return [word for child in children for word in generate_words(child, rng)]


def format_tree(tree: object) -> str:
    if isinstance(tree, lark.Tree):
        return f"{tree.data}({' '.join(map(format_tree, tree.children))})"
    if isinstance(tree, pyrowan.Branch):
        return f"{tree.name}({' '.join(map(format_tree, tree.children))})"
    return str(tree)


def main() -> None:
    grammar_count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    sentence_count = difference_count = 0
    for seed in range(grammar_count):
        rng = random.Random(seed)
        rules = generate_rules(rng)
        text = format_grammar(rules, "'", "~")
        lark_text = format_grammar(rules, '"', "?") + 'NUMBER: /[0-9]+/\n%ignore " "\n'
        try:
            grammar = pyrowan.Grammar(text)
            lark_parser = lark.Lark(lark_text, parser="lalr", lexer="basic")
        except (pyrowan.GrammarError, lark.LarkError):
            continue
        for _ in range(SENTENCE_COUNT):
            sentence = " ".join(generate_words(rules[0], rng))
            expected = format_tree(lark_parser.parse(sentence))
            transformer = pyrowan.Transformer()
            results = [
                transformer.transform(pyrowan.parse(sentence, grammar=grammar)),
                pyrowan.parse(sentence, grammar=grammar, transformer=transformer),
            ]
            sentence_count += 1
            if (actual := set(map(format_tree, results))) != {expected}:
                difference_count += 1
                print(f"seed {seed}\n{text}{sentence}\nLark:    {expected}\npyrowan: {actual}\n")
    print(f"{sentence_count} sentences, {difference_count} differences")
    sys.exit(difference_count > 0 or sentence_count == 0)


if __name__ == "__main__":
    main()
