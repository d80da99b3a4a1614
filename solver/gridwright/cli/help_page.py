"""A long `--help` page, in sections."""

from typing import Any

from typer.core import TyperCommand

_LONGEST_PLAIN = 11  # Options.
_USUAL = """--output --words --theme --theme-file --size --rules --count --min-score --time-limit
    --first --language --json --help"""
_SECTIONS = {
    "Word lists": "--rescale --clued-only --store",
    "Which words": """--good-score --style --include --prefer --ban --avoid --floor --max-weak
        --near-duplicates --pangram""",
    "Rules and shape": """--symmetry --min-length --checking --connected --allow-repeats --max-words
        --min-words --max-blocks --min-blocks --max-threes --max-cheaters --longest --max-word-len
        --max-black-len""",
    "The search": "--seed --threads --engine --scheduler",
    "Saving and printing": """--format --title --author --copyright --notes --solution --paper
        --font --manuscript --contact""",
    "Reading grid text": "--block --empty",
}


class SectionedCommand(TyperCommand):
    """The options that most runs need come first, with those that are the command's own."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        records = {x: record for x in self.get_params(ctx) if (record := x.get_help_record(ctx))}
        options = [x for x in records if x.param_type_name == "option"]
        arguments = [x for x in records if x not in options]
        # Without Python's types.
        records |= {x: (x.metavar or "", records[x][1]) for x in arguments}

        def named(flags: str) -> list[Any]:
            return [x for flag in flags.split() for x in options if flag in x.opts]

        sections = {heading: named(flags) for heading, flags in _SECTIONS.items()}
        usual = named(_USUAL)
        own = [x for x in options if not any(x in group for group in (usual, *sections.values()))]
        sections = {"Common options": usual, "This command's options": own} | sections
        sections = sections if len(options) > _LONGEST_PLAIN else {"Options": options}
        for heading, members in {"Arguments": arguments, **sections}.items():
            if members:
                with formatter.section(heading):
                    formatter.write_dl([records[x] for x in members])
