"""Writes SVG, DXF, PDF and zip files. The same contents always give the same bytes."""

import io
import itertools
import re
import zipfile
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

from ezdxf import filemanagement, options, units
from ezdxf.enums import TextEntityAlignment
from ezdxf.math import bulge_radius
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sungkaan_tools.hardware.drawing import (
    CUT,
    ENGRAVE,
    SCORE,
    Circle,
    Drawing,
    Lettering,
    Path,
    Point,
    Shape,
    Style,
    Text,
)

_DXF_COLOURS = {ENGRAVE.layer: 7, SCORE.layer: 5, CUT.layer: 1}  # in the order in which a laser should work
_PICTURE_LAYER = Style().layer
_CAPITAL_HEIGHT = 0.72  # DXF sizes text by its capitals, the others by the em
_DASH_MM = (2, 1.2)
_BLANK_MM = (14, 0.2)  # a line to write on


def _rounded(value: float, digits: int = 3) -> float:
    """Rounds twice, so that a last-bit difference in a platform's sine cannot tip a half either way."""
    return round(round(value, 7), digits) + 0.0


def number(value: float, digits: int = 3) -> str:
    return f"{_rounded(value, digits):.{digits}f}".rstrip("0").rstrip(".")


def _layer(shape: Shape) -> str:
    if isinstance(shape, Lettering):
        return ENGRAVE.layer
    return shape.layer if isinstance(shape, Text) else shape.style.layer


def _in_working_order(shapes: list[Shape]) -> list[Shape]:
    """A part that has been cut free can shift, so marks come first. Other drawings keep their order."""
    ranks = {layer: rank for rank, layer in enumerate(_DXF_COLOURS)}
    return sorted(shapes, key=lambda shape: ranks.get(_layer(shape), -1))


def svg(drawing: Drawing) -> bytes:
    width, height = drawing.size_mm
    root = ElementTree.Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "font-family": "Helvetica, Arial, sans-serif"},
        width=f"{number(width * drawing.zoom)}mm",
        height=f"{number(height * drawing.zoom)}mm",
        viewBox=f"0 0 {number(width)} {number(height)}",
    )
    ElementTree.SubElement(root, "title").text = drawing.title
    groups: dict[str, ElementTree.Element] = {}
    for shape in _in_working_order(drawing.shapes):
        if (layer := _layer(shape)) not in groups:
            groups[layer] = ElementTree.SubElement(root, "g", id=layer)
        groups[layer].append(_svg_element(shape, drawing.size_mm[1]))
    if _PICTURE_LAYER in groups:
        _share_paint(groups[_PICTURE_LAYER])
    ElementTree.indent(root, " ")
    return ElementTree.tostring(root, "unicode").encode() + b"\n"


def _share_paint(layer: ElementTree.Element) -> None:
    """Neighbours that are painted alike go in a group that says so once."""

    def paint(element: ElementTree.Element) -> dict[str, str]:
        return {key: value for key, value in element.items() if key.startswith(("fill", "stroke"))}

    runs = [(shared, list(run)) for shared, run in itertools.groupby(layer, paint)]
    del layer[:]
    for shared, run in runs:
        parent = layer
        if len(run) > 2:
            parent = ElementTree.SubElement(layer, "g", shared)
            for element, key in itertools.product(run, shared):
                del element.attrib[key]
        parent.extend(run)


def _steps(points: tuple[Point, ...], page_height_mm: float) -> str:
    """A line as steps of whole hundredths, which take half the room of places and add up to no error."""
    places = [(0, 0)] + [
        (round(_rounded(x, 2) * 100), round(_rounded(page_height_mm - y, 2) * 100)) for x, y in points
    ]
    steps = [f"{(x - x0) / 100:g} {(y - y0) / 100:g}" for (x0, y0), (x, y) in itertools.pairwise(places)]
    return re.sub(r"(?<!\d)0\.", ".", f"M{steps[0]}l{' '.join(steps[1:])}").replace(" -", "-")


def _svg_element(shape: Shape, page_height_mm: float) -> ElementTree.Element:
    def place(point: Point) -> str:
        return f"{number(point[0])} {number(page_height_mm - point[1])}"

    match shape:
        case Circle():
            x, y = place(shape.centre).split()
            return ElementTree.Element("circle", _paint(shape.style), cx=x, cy=y, r=number(shape.radius_mm))
        case Path() if shape.style.layer == _PICTURE_LAYER and not any(shape.bulges):
            way = _steps(shape.points, page_height_mm) + "Z" * shape.closed
            return ElementTree.Element("path", _paint(shape.style), d=way)
        case Path():
            steps = [f"M{place(shape.points[0])}"]
            for start, end, bulge in shape.sides():
                if bulge:
                    radius = number(bulge_radius(start, end, bulge))
                    steps.append(f"A{radius} {radius} 0 {abs(bulge) > 1:d} {bulge < 0:d} {place(end)}")
                else:
                    steps.append(f"L{place(end)}")
            return ElementTree.Element("path", _paint(shape.style), d="".join(steps) + "Z" * shape.closed)
        case Lettering():
            loops = (_steps(loop, page_height_mm) + "Z" for loop in shape.contours)
            element = ElementTree.Element(
                "path", {**_paint(ENGRAVE), "fill-rule": "evenodd"}, d="".join(loops)
            )
            ElementTree.SubElement(element, "title").text = shape.text
            return element
        case Text():
            x, y = place(shape.at).split()
            font = {"font-size": number(shape.size_mm), "text-anchor": shape.anchor}
            element = ElementTree.Element("text", font, x=x, y=y, fill=shape.colour)
            if shape.bold:
                element.set("font-weight", "bold")
            if shape.degrees:
                element.set("transform", f"rotate({number(-shape.degrees)} {x} {y})")
            element.text = shape.text
            return element


def _paint(style: Style) -> dict[str, str]:
    paint = {"fill": style.fill or "none"}
    if style.stroke:
        paint |= {"stroke": style.stroke, "stroke-width": number(style.width_mm)}
    if style.dashed:
        paint["stroke-dasharray"] = " ".join(map(number, _DASH_MM))
    return paint


def dxf(drawing: Drawing) -> bytes:
    # This is ezdxf's only way to leave out the time and a random identifier.
    before, options.write_fixed_meta_data_for_testing = options.write_fixed_meta_data_for_testing, True
    try:
        return _dxf(drawing)
    finally:
        options.write_fixed_meta_data_for_testing = before


def _dxf(drawing: Drawing) -> bytes:
    def place(point: Point, digits: int = 3) -> Point:
        return _rounded(point[0], digits), _rounded(point[1], digits)

    document = filemanagement.new("R2010", units=units.MM)
    for layer, colour in _DXF_COLOURS.items():
        document.layers.add(layer, color=colour)
    space = document.modelspace()
    for shape in _in_working_order(drawing.shapes):
        attributes = {"layer": _layer(shape)}
        match shape:
            case Circle():
                space.add_circle(place(shape.centre), _rounded(shape.radius_mm), attributes)
            case Path():
                bulges = shape.bulges or (0,) * len(shape.points)
                corners = [(*place(p), _rounded(b, 6)) for p, b in zip(shape.points, bulges, strict=True)]
                space.add_lwpolyline(corners, "xyb", close=shape.closed, dxfattribs=attributes)
            case Lettering():
                for loop in shape.contours:
                    space.add_lwpolyline([place(p, 2) for p in loop], "xy", close=True, dxfattribs=attributes)
            case Text():
                height_mm = _rounded(shape.size_mm * _CAPITAL_HEIGHT)
                text = space.add_text(
                    shape.text, height=height_mm, rotation=_rounded(shape.degrees), dxfattribs=attributes
                )
                align = {"start": "LEFT", "middle": "CENTER", "end": "RIGHT"}[shape.anchor]
                text.set_placement(place(shape.at), align=TextEntityAlignment[align])
    for name in sorted(document.entitydb.dxf_types_in_use()):  # ezdxf would add these in a set's order
        document.classes.add_class(name)
    stream = io.StringIO()
    document.write(stream)
    return stream.getvalue().encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)  # with no date
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # as on Unix, wherever this runs
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED, 9)
    return stream.getvalue()


def pdf(pages: list[Drawing]) -> bytes:
    canvas = Canvas(stream := io.BytesIO(), invariant=True)
    canvas.setTitle(pages[0].title)
    for page in pages:
        canvas.setPageSize((page.size_mm[0] * mm, page.size_mm[1] * mm))
        canvas.scale(mm, mm)
        draw_on_pdf(canvas, page.shapes)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def draw_on_pdf(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    """The canvas must already be scaled to millimetres."""
    for shape in shapes:
        if isinstance(shape, Text):
            _pdf_text(canvas, shape)
            continue
        style = ENGRAVE if isinstance(shape, Lettering) else shape.style
        path = canvas.beginPath()
        match shape:
            case Circle():
                path.circle(*shape.centre, shape.radius_mm)
            case Lettering():
                for first, *others in shape.contours:
                    path.moveTo(_rounded(first[0], 2), _rounded(first[1], 2))
                    for x_mm, y_mm in others:
                        path.lineTo(_rounded(x_mm, 2), _rounded(y_mm, 2))
                    path.close()
            case Path():
                path.moveTo(*shape.points[0])
                for start, end, bulge in shape.sides():
                    if bulge:
                        first, second = _arc_controls(start, end, bulge)
                        path.curveTo(*first, *second, *end)
                    else:
                        path.lineTo(*end)
                if shape.closed:
                    path.close()
        canvas.setStrokeColor(style.stroke or "#000000")
        canvas.setFillColor(style.fill or "#000000")
        canvas.setLineWidth(style.width_mm)
        canvas.setDash(list(_DASH_MM) if style.dashed else [])
        canvas.drawPath(path, stroke=bool(style.stroke), fill=bool(style.fill))


def _arc_controls(start: Point, end: Point, bulge: float) -> tuple[Point, Point]:
    """PDF has no arcs. This Bézier curve strays from a quarter circle by 0.03% of its radius."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along, out = (1 - bulge**2) / 3, 2 * bulge / 3
    return (
        (start[0] + along * dx + out * dy, start[1] + along * dy - out * dx),
        (end[0] - along * dx + out * dy, end[1] - along * dy - out * dx),
    )


def _in_pdf_font(text: str) -> bool:
    return text.encode("cp1252", "ignore").decode("cp1252") == text


def _pdf_text(canvas: Canvas, text: Text) -> None:
    canvas.saveState()
    canvas.translate(*text.at)
    canvas.rotate(text.degrees)
    canvas.setFillColor(text.colour)
    canvas.setFont("Helvetica-Bold" if text.bold else "Helvetica", text.size_mm)
    behind = {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    if _in_pdf_font(text.text):
        canvas.drawString(-behind * canvas.stringWidth(text.text), 0, text.text)
    else:  # it would print as black squares
        canvas.setLineWidth(_BLANK_MM[1])
        canvas.setStrokeColor(text.colour)
        canvas.line(-behind * _BLANK_MM[0], 0, (1 - behind) * _BLANK_MM[0], 0)
    canvas.restoreState()
