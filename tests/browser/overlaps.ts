import type { Page } from "@playwright/test";

/** The pairs of names whose boxes overlap, as the browser draws the SVG that a tab shows. */
export function overlappingNames(svg: Page, selector = "#names text") {
  return svg.evaluate(async (selector) => {
    await document.fonts.ready;
    const names = [...document.querySelectorAll(selector)].map((text) => ({
      name: text.textContent,
      box: text.getBoundingClientRect(),
    }));
    const meet = (one: DOMRect, other: DOMRect) =>
      one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    return names.flatMap((one, index) =>
      names
        .slice(0, index)
        .filter((other) => meet(one.box, other.box))
        .map((other) => [one.name, other.name]),
    );
  }, selector);
}
