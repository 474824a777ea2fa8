// What does not fit its box flows into further columns, which are shown one at a time.

const LONG_LETTERS = 500;

export class Pages {
  count = 1;
  /** From 0. */
  at = 0;

  /** @param {HTMLElement} box @param {number[]} scales the values of `--scale` to try, largest first */
  constructor(box, scales) {
    this.box = box;
    this.scales = scales;
  }

  fit() {
    const fits = (/** @type {number} */ scale) => {
      this.box.style.setProperty("--scale", `${scale}`);
      this.count = Math.round(this.box.scrollWidth / this.box.clientWidth) || 1;
      return this.count === 1;
    };
    // A long text is slow to lay out, so larger sizes are tried only if the smallest fits.
    const isLong = (this.box.textContent ?? "").length > LONG_LETTERS;
    if (!isLong || fits(Math.min(...this.scales))) this.scales.some(fits);
    this.turnTo(Math.min(this.at, this.count - 1));
  }

  /** After the last page comes the first. @param {number} page */
  turnTo(page) {
    this.at = page % this.count;
    this.box.scrollLeft = this.at * this.box.getBoundingClientRect().width;
  }
}

/** Every paged box on the screen. @type {Pages[]} */
export const paged = [];
