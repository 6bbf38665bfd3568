// Draws the characters that the editor's own font lacks, with the system's fonts.
import { need } from "./parts.js";
import { bytesAt } from "./program.js";

let context: CanvasRenderingContext2D | undefined;

export const glyphCalls = {
  page_draw_glyph(
    character: number,
    size: number,
    baseline: number,
    pixels: number,
    width: number,
    height: number,
    stride: number,
  ): number {
    context ??= need(
      document.createElement("canvas").getContext("2d", { willReadFrequently: true }),
    );
    const text = String.fromCodePoint(character);
    Object.assign(context.canvas, { width, height }); // This clears it.
    context.font = `${String(size)}px sans-serif`;
    if (pixels !== 0) {
      context.fillText(text, 0, Math.round(baseline));
      const { data } = context.getImageData(0, 0, width, height);
      const atlas = bytesAt(pixels);
      for (let y = 0; y < height; ++y)
        for (let x = 0; x < width; ++x) atlas[y * stride + x] = data[4 * (y * width + x) + 3] ?? 0;
    }
    return context.measureText(text).width;
  },
};
