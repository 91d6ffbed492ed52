"""Turn LaTeX into MathML while building, so that a formula needs no script."""

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)

REPAIRS = {
    # Unmarked, a bar or a hat is drawn small and far above its letter.
    "<mover>": '<mover accent="true">',
    # As a letter, \iff gets no space around it.
    "<mi>&#x027FA;</mi>": "<mo>&#x027FA;</mo>",
}


def to_mathml(latex: str, *, is_block: bool) -> str:
    mathml = convert(latex, display="block" if is_block else "inline")
    for written, meant in REPAIRS.items():
        mathml = mathml.replace(written, meant)
    return mathml


def write_formula(writer: HTML5Translator, node: nodes.math | nodes.math_block) -> None:
    is_block = isinstance(node, nodes.math_block)
    mathml = to_mathml(node.astext(), is_block=is_block)
    if "\\" in mathml:  # The converter passes on the commands that it does not know.
        logger.warning("unknown LaTeX command in %s", node.astext(), location=node)
    if is_block:
        mathml = f"{writer.starttag(node, 'div', CLASS='formula')}{mathml}</div>"
    writer.body.append(mathml)
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_formula, None), (write_formula, None))
