// The evidence of each response that was missed in the test.

import { fill, pageData } from "../dom.js";
import { passageView } from "./passages.js";

const misses = pageData();
for (const place of document.querySelectorAll("[data-miss]")) {
  fill(place, misses[place.dataset.miss].passages.map(passageView));
}
