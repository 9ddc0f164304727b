import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const WIDTHS = [320, 360, 390, 560, 600, 690, 760, 768, 900, 1024, 1280, 1920];

/** The controls that overlap another, stick out of the window, or have their text cut off. */
function misplacedControls(page: Page) {
  return page.evaluate(() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const all = [...scope.querySelectorAll<HTMLElement>("button, summary, select, a, label.file, .status")];
    // The rows of a list that scrolls lie under what comes after it.
    const controls = all.filter((control) => control.checkVisibility() && !control.closest(".long-list, .players ul"));
    const name = (control: HTMLElement) => control.ariaLabel ?? control.textContent?.trim();
    const faults: string[] = [];
    for (const control of controls) {
      const box = control.getBoundingClientRect();
      if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`${name(control)} sticks out`);
      if (control.tagName !== "SELECT" && control.scrollWidth > control.clientWidth + 1) {
        faults.push(`${name(control)} is cut off`);
      }
      for (const other of controls.slice(controls.indexOf(control) + 1)) {
        const { left, right, top, bottom } = other.getBoundingClientRect();
        const across = Math.min(right, box.right) - Math.max(left, box.left);
        const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
        // A long form scrolls under its footer.
        const isUnderFooter = !control.closest("dialog footer") && other.closest("dialog footer");
        // So does a long panel under the phone's tabs.
        const isUnderTabs = control.closest(".side") && !control.closest(".sheet-tabs") && other.closest(".sheet-tabs");
        const overlaps = across > 1 && down > 1 && !control.contains(other) && !isUnderFooter && !isUnderTabs;
        if (overlaps) faults.push(`${name(control)} overlaps ${name(other)}`);
      }
    }
    return faults;
  });
}

export async function expectTidy(page: Page, state: string) {
  const faults: string[] = [];
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 900 });
    faults.push(...(await misplacedControls(page)).map((fault) => `${state}, ${width} px: ${fault}`));
  }
  expect.soft(faults).toEqual([]);
}

export async function expectAccessible(page: Page) {
  // The pages have no frames, for whose sake axe would open another page for each check.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
