"""Writes outlines.txt: the characters of tiles as SVG paths, so that they need no font.

Usage: python3 outlines.py NotoSerifCJK-Bold.ttc > outlines.txt

It needs fontTools. Debian has the font in fonts-noto-cjk; its licence is beside the output.
"""

import sys

from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-untyped]
from fontTools.pens.transformPen import TransformPen  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

XIANGQI_AND_SHOGI = "帥將仕士相象傌馬俥車炮砲包兵卒帅将马车王玉飛角金銀桂香歩龍竜と全圭杏成"
CHU_SHOGI = "奔獅仲銅横竪豹虎鹿太駒反鯨猪牛鷹鷲麒鳳"
# From the font's em of 1000, whose middle is 380 above the baseline, to a box of 200 around 0.
TO_BOX = (0.2, 0, 0, -0.2, -100, 76)


def main(font_file: str) -> None:
    font = TTFont(font_file, fontNumber=0)
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    for character in XIANGQI_AND_SHOGI + CHU_SHOGI:
        pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
        glyphs[names[ord(character)]].draw(TransformPen(pen, TO_BOX))
        print(character, pen.getCommands().replace(" -", "-"))


if __name__ == "__main__":
    main(sys.argv[1])
