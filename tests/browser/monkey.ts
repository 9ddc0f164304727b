import { expect, type Page } from "@playwright/test";
import { dice } from "./dice";

const KEYS = [
  ..."uuurhesaifwcbg.,+-?n",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "Enter",
  "Enter",
  "Delete",
  "Home",
  "End",
  "Escape",
];
const TEXTS = [
  "<img src=x onerror=alert(1)>",
  "0",
  "3",
  "7",
  "-1",
  "",
  "i 1 2 2",
  "c 6 3 3",
  "s 1",
  "18446744073709551615",
];

/**
 * Works whichever control the number picks, of those that are in reach and do not leave the page.
 * It returns whether there was one.
 */
function workControl([pick, text, preferred]: readonly [number, string, string]) {
  const scopes = [...preferred.split(","), "dialog[open]"].filter(Boolean);
  const scope = scopes.map((selector) => document.querySelector(selector)).find(Boolean) ?? document;
  const controls = [
    ...scope.querySelectorAll<HTMLElement>("button, select, textarea, input:not([type=file], [type=color])"),
  ];
  const leavesPage = (control: HTMLElement) => control.closest(".puzzle") && /^Stud/.test(control.textContent);
  const shown = controls.filter((control) => control.checkVisibility() && !leavesPage(control));
  const control = shown[pick % shown.length];
  if (!control) return false;
  if (control instanceof HTMLButtonElement || control.matches("[type=checkbox]")) {
    control.click();
    return true;
  }
  if (control instanceof HTMLSelectElement) control.selectedIndex = pick % control.length;
  else Object.assign(control, { value: text });
  for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
  if (pick % 2) control.closest("form")?.requestSubmit();
  return true;
}

/** Someone who clicks, types and drags at random, and agrees to every question. */
export class Monkey {
  private readonly roll;

  constructor(
    private readonly page: Page,
    seed: number,
  ) {
    this.roll = dice(seed);
    page.on("dialog", (question) =>
      question.type() === "alert" ? Promise.reject(new Error("markup ran")) : question.accept(),
    );
  }

  async act() {
    const { page, roll } = this;
    const [kind, x, y] = [roll(10), 250 + roll(480), 110 + roll(420)];
    if (kind < 3) await page.mouse.click(x, y);
    else if (kind < 6) await page.keyboard.press(KEYS[roll(KEYS.length)]);
    else if (kind < 9) await this.workAControl();
    else {
      await page.mouse.down();
      await page.mouse.move(x, y, { steps: 2 });
      await page.mouse.up();
    }
  }

  /** It takes one in the first of some selectors that the page has. */
  async workAControl(preferred = "") {
    const { page, roll } = this;
    const choice = [roll(1000), TEXTS[roll(TEXTS.length)], preferred] as const;
    // A dialog is empty for a moment as it closes.
    await expect.poll(() => page.evaluate(workControl, choice), "there is a control to work").toBe(true);
  }

  async expectNoHarm() {
    await expect(this.page.locator("#crash")).toBeHidden();
    await expect(this.page.locator("img[src=x]")).toHaveCount(0);
  }
}
