"""A long `--help` page, in sections."""

from typing import Any

import click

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
    "A language model": "--llm --llm-model",
    "The search": "--seed --threads --engine --scheduler",
    "Saving and printing": """--format --title --author --copyright --notes --solution --paper
        --font --manuscript --contact""",
    "Reading grid text": "--block --empty",
}


class SectionedCommand(click.Command):
    """The options that most runs need come first, with those that are the command's own."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        def piece(argument: click.Parameter) -> str:
            name = f"{argument.metavar}{'...' * (argument.nargs != 1)}"
            return name if argument.required else f"[{name}]"

        return ["[OPTIONS]", *(piece(x) for x in self.params if isinstance(x, click.Argument))]

    def format_arguments(self, ctx: Any, formatter: Any) -> None:
        """They are listed with the options."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        parameters: list[Any] = self.get_params(ctx)
        options = [x for x in parameters if isinstance(x, click.Option)]
        arguments = [x for x in parameters if x not in options]
        records = {x: x.get_help_record(ctx) for x in options}
        records |= {x: (x.metavar, x.help or "") for x in arguments}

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
