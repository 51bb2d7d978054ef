// What the style sheet cannot do alone: choosing where the panel goes, and bringing its answers into sight.

import { find } from "./dom.js";

/** About the pixels that style.css gives them. */
const [HEADER, PANEL] = [60, { width: 320, height: 290 }];
const PHONE = matchMedia("(max-width: 34rem)");

/**
 * Picks the picture that shows largest, and puts the panel beside it or under it, whichever leaves it larger.
 * @param {string[]} pictures
 */
export function arrange(pictures) {
  const ways = pictures.flatMap((svg) => {
    const [width, height] = (/viewBox="0 0 (\d+) (\d+)"/.exec(svg) ?? []).slice(1).map(Number);
    const scale = (/** @type {number} */ across, /** @type {number} */ down) =>
      Math.min((innerWidth - across) / width, (innerHeight - HEADER - down) / height);
    // On a phone the page scrolls, and only the top of the panel has to be in sight.
    if (PHONE.matches) return { svg, isStacked: false, scale: scale(0, 0.5 * PANEL.height) };
    const isWorking = document.body.classList.contains("working");
    return [
      { svg, isStacked: false, scale: 1.05 * scale(isWorking ? innerWidth / 2 : PANEL.width, 0) },
      { svg, isStacked: true, scale: scale(0, isWorking ? 0.6 * innerHeight : PANEL.height) },
    ];
  });
  const best = ways.reduce((best, way) => (way.scale > best.scale ? way : best));
  document.body.classList.toggle("stacked", best.isStacked);
  return best.svg;
}

const message = find("#message");
new MutationObserver(() => message.textContent && message.scrollIntoView({ block: "nearest" })).observe(message, { childList: true });

// On a phone the rules begin below the window's edge.
find("#rules-tab").addEventListener("click", () => requestAnimationFrame(() => find("#tabs").scrollIntoView({ block: "nearest" })));
