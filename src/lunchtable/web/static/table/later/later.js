// What a table can be drawn without. A browser fetches six files at a time, so these wait their turn.

import { later, redraw, root } from "../state.js";
import { interlude } from "./countdown.js";
import { Scene } from "./motion.js";
import { owedButton, owedDock } from "./owed.js";
import { diceDock, keypad } from "./real-dice.js";
import { closeWriter, resume, write } from "./writer.js";

export const parts = { closeWriter, diceDock, interlude, keypad, owedButton, owedDock, resume, Scene, write };

Object.assign(later, parts);
if (!root.matches(".loading")) {
  redraw();
  resume();
}
