"""Charts as inline SVG, drawn by pygal and coloured by the stylesheet, so that they follow the
theme and cost no script. Put each beside its table: to a screen reader it is only its title.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils.safestring import SafeString, mark_safe

Number = Callable[[float], str]


def plain(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def share(value: float) -> str:
    return f"{value:.0%}"


def line_chart(
    title: str,
    series: Mapping[str, Sequence[tuple[float, float]]],
    *,
    x_title: str,
    y_title: str,
    x_format: Number = plain,
    y_format: Number = plain,
    joined: bool = True,
) -> SafeString:
    """Lines through (x, y) points or, when not `joined`, a scatter plot."""
    import pygal

    longest = max(map(len, series.values()), default=0)
    chart = pygal.XY(
        height=340,
        x_title=x_title,
        y_title=y_title,
        stroke=joined,
        show_dots=not joined or longest <= 20,
        dots_size=3.5,
        x_value_formatter=x_format,
    )
    return drawn(chart, title, series, y_format)


def bar_chart(
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    value_format: Number = plain,
    stacked: bool = False,
) -> SafeString:
    """Horizontal bars, the first label at the top."""
    import pygal

    kind = pygal.HorizontalStackedBar if stacked else pygal.HorizontalBar
    bars = len(labels) * (1 if stacked else len(series))
    chart = kind(height=110 + 22 * bars, truncate_label=30)
    chart.x_labels = labels[::-1]
    return drawn(chart, title, {name: row[::-1] for name, row in series.items()}, value_format)


def drawn(
    chart: Any, title: str, series: Mapping[str, Sequence[Any]], value_format: Number
) -> SafeString:
    from lxml import etree
    from pygal.style import Style

    chart.config(
        width=640,
        height=chart.config.height,
        css=[],
        js=[],
        margin=12,
        margin_bottom=12 + 20 * max(0, (len(series) - 1) // 3 - 1),
        include_x_axis=True,
        max_scale=6,
        show_legend=len(series) > 1,
        legend_at_bottom=True,
        legend_at_bottom_columns=min(len(series), 3) or 1,
        truncate_legend=32,
        no_data_text="Nothing to show yet",
        value_formatter=value_format,
        style=Style(label_font_size=12, major_label_font_size=12, legend_font_size=12),
    )
    for name, values in series.items():
        chart.add(name, list(values))
    svg = chart.render_tree()
    etree.strip_elements(svg, "defs", "desc", "title", etree.Comment, etree.PI)
    for element in svg.iter():
        # The content policy forbids inline styles, and a page may hold several charts.
        element.attrib.pop("style", None)
        element.attrib.pop("id", None)
    svg.attrib.update({"class": "chart", "role": "img", "aria-label": title})
    return mark_safe(etree.tostring(svg, encoding="unicode"))
