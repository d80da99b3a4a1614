import io
import random
import struct
import zlib
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from gridwright import InputError, read_picture
from gridwright.render.pix.colours import APART, distance

INKS = [(200, 30, 30), (30, 30, 200), (10, 10, 10), (240, 200, 20)]
CELLS = np.random.default_rng(1).integers(len(INKS), size=(12, 16))
ART = Image.fromarray(np.array(INKS, np.uint8)[CELLS])


@pytest.fixture
def prepared(tmp_path):
    def read(image, name="a.png", saving=None, **options):
        image.save(tmp_path / name, **(saving or {}))
        return read_picture(tmp_path / name, **options)

    return read


def colours(picture):
    palette = [tuple(bytes.fromhex(colour[1:])) for colour in picture.palette]
    return np.array([*palette, (255, 255, 255)])[np.array(picture.rows)]


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.bmp", "a.tif", "a.tga", "a.ppm"])
def test_formats(prepared, name):
    assert (colours(prepared(ART, name)) == np.array(ART)).all()


@pytest.mark.parametrize(
    ("scale", "name"), [(2, "a.png"), (9, "a.png"), (4.4, "a.png"), (12, "a.jpg")]
)
def test_enlarged_pixel_art_gets_its_pixels_back(prepared, scale, name):
    large = ART.resize((round(16 * scale), round(12 * scale)), Image.Resampling.NEAREST)
    picture = prepared(ImageOps.expand(large, (3, 7, 20, 1), "white"), name, {"quality": 90})
    assert abs(colours(picture) - np.array(ART)).max() <= (30 if name == "a.jpg" else 0)


def test_a_plain_shape_or_one_small_detail_keeps_the_scale(prepared):
    detailed = ART.resize((48, 36), Image.Resampling.NEAREST)
    assert prepared(detailed, keep_scale=True).width == 48
    detailed.putpixel((10, 10), (0, 200, 0))
    assert (prepared(detailed).width, prepared(Image.new("RGB", (30, 20))).width) == (48, 30)


def test_transparency_is_paper_whatever_it_hides(prepared):
    framed = ImageOps.expand(ART, 2, (0, 255, 0)).quantize(5)
    framed.putpixel((5, 5), framed.getpixel((0, 0)))
    picture = prepared(framed, saving={"transparency": framed.getpixel((0, 0))})
    assert (picture.width, picture.height, picture.rows[3][3], len(picture.palette)) == (
        16,
        12,
        -1,
        4,
    )


def test_exif_rotation(prepared):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert (colours(prepared(ART, saving={"exif": exif})) == np.rot90(np.array(ART), -1)).all()


def test_sixteen_bits(prepared):
    picture = prepared(Image.fromarray(np.array([[0, 0x8080, 0xFFFF, 0x4040]], np.uint16)))
    assert colours(picture)[0, :, 0].tolist() == [0, 128, 255, 64]


@pytest.mark.parametrize(("difference", "count"), [(29, 1), (30, 2)])
def test_close_colours_become_the_commoner(prepared, difference, count):
    image = Image.new("RGB", (3, 1), (100, 100, 100))
    image.putpixel((0, 0), (71, 129, 100 + difference))
    palette = prepared(image).palette
    assert (len(palette), palette[0]) == (count, "#646464")


@pytest.mark.parametrize("options", [{}, {"size": 40, "colours": 4}])
def test_a_photograph_is_reduced_to_few_colours_that_differ(prepared, options):
    blobs = Image.fromarray(np.random.default_rng(2).integers(256, size=(6, 9, 3), dtype=np.uint8))
    picture = prepared(blobs.resize((600, 400), Image.Resampling.BICUBIC), **options)
    assert (picture.width, len(picture.palette)) == (
        options.get("size", 100),
        options.get("colours", 15),
    )
    used = np.unique(colours(picture).reshape(-1, 3), axis=0)
    assert all(abs(one - other).max() >= 30 for one, other in combinations(used, 2))


def test_despeckling_and_black_and_white(prepared):
    image = Image.new("RGB", (7, 5), "navy")
    for cell in ((1, 2), (4, 1), (5, 2)):
        image.putpixel(cell, (255, 220, 0))
    rows = prepared(image, despeckle=True).rows
    assert (rows[2][1], rows[1][4], rows[2][5]) == (0, 1, 1)
    picture = prepared(image, black_and_white=True)
    assert (picture.palette, picture.rows[2]) == (("#000000",), (0, -1, 0, 0, 0, -1, 0))


def test_thin_lines_survive_a_great_reduction(prepared):
    drawing = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(drawing).ellipse((20, 20, 580, 580), outline="black", width=2)
    painted = np.array(prepared(drawing, size=30).rows) >= 0
    assert painted.shape == (30, 30)
    assert painted.any(0).all() and painted.any(1).all()
    assert not painted[8:22, 8:22].any()


def test_white_is_painted_on_request(prepared):
    ghost = ImageOps.expand(Image.new("RGBA", (4, 3), "white"), 2, (0, 0, 0, 0))
    assert prepared(ghost, paint_white=True).rows == ((0,) * 4,) * 3


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + png(ART)[24:29]
    return png(ART)[:12] + header + struct.pack(">I", zlib.crc32(header)) + png(ART)[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (claiming(9000), "9000x9000, more than the limit"),
        (claiming(100_000), "more than the limit"),
        (png(ART)[:90], "cut short"),
        (png(Image.new("RGB", (4, 4), "white")), "nothing is left"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not an image"),
    ],
    ids=["large", "huge", "cut", "white", "postscript"],
)
def test_an_image_that_cannot_be_used(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_picture(write("a.png", content))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP"])
def test_damage_raises_only_our_error(write, kind):
    file, chance, refused = io.BytesIO(), random.Random(1), 0
    ART.save(file, kind)
    for _ in range(60):
        content = bytearray(file.getvalue())
        content[chance.randrange(min(len(content), 200))] = chance.randrange(256)
        try:
            read_picture(write("a", bytes(content)))
        except InputError:
            refused += 1
    assert refused


def test_a_webp_with_an_endless_canvas_is_refused_before_it_is_opened(write, monkeypatch):
    frames, file = [Image.new("RGB", (4, 2), x) for x in ("red", "blue")], io.BytesIO()
    frames[0].save(file, "WEBP", save_all=True, append_images=frames[1:])
    content = file.getvalue()
    path = write("a.webp", content[:24] + (15_999_999).to_bytes(3, "little") + content[27:])
    monkeypatch.setattr(Image, "open", None)
    with pytest.raises(InputError, match="16000000x2, and a side may have 16,384 pixels"):
        read_picture(path)


def test_a_damaged_tiff_gets_only_our_line(write, capfd):
    Image.effect_noise((60, 60), 90).save(file := io.BytesIO(), "TIFF", compression="tiff_lzw")
    path = write("a.tif", file.getvalue()[:20] + b"\xff" * 380 + file.getvalue()[400:])
    with pytest.raises(InputError, match="damaged"):
        read_picture(path)
    assert capfd.readouterr().err == ""


def test_colours_that_a_colour_blind_player_would_confuse_move_apart(write):
    """For an eye without green cones, this red and this green are all but the same."""
    image = Image.new("RGB", (4, 1), "#c03c28")
    image.putpixel((0, 0), (0x64, 0x78, 0x1E))
    image.putpixel((1, 0), (0, 0, 255))
    image.save(path := write("a.png", b""))
    red, green, blue = sorted(read_picture(path).palette, reverse=True)
    assert (red, blue) == ("#c03c28", "#0000ff")
    assert (
        distance(red, "#64781e") < 5
        and distance(red, green) >= APART > distance(green, "#64781e") / 2
    )
