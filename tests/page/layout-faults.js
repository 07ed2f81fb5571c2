// Evaluated in the page: everything that scrolls, overlaps, is cut off or is too small to use.

// biome-ignore lint/correctness/noUnusedVariables: the test calls it
function faults() {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetWidth);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel || element.textContent || element.className;
  const inside = (a, b) =>
    a.left >= b.left - 1 &&
    a.right <= b.right + 1 &&
    a.top >= b.top - 1 &&
    a.bottom <= b.bottom + 1;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;

  const { scrollWidth, scrollHeight } = document.body;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push("the page scrolls");

  const felt = box(document.getElementById("felt"));
  const onFelt = all(".card, .fitted, .circle, #side-circles > *, #furniture > div");
  const around = all(
    "header button, #bankroll, #rail > *, #controls button, #controls input, footer button",
  );
  for (const element of onFelt)
    if (!inside(box(element), felt)) found.push(`off: ${name(element)}`);
  for (const element of around) {
    if (!inside(box(element), box(document.body))) found.push(`off: ${name(element)}`);
    if (element.scrollWidth > element.clientWidth + 1) found.push(`clipped: ${name(element)}`);
  }

  const sideLabels = all(".side-circle :is(b, span), .circle .tag");
  for (const a of sideLabels)
    if (sideLabels.some((b) => a.parentElement !== b.parentElement && meet(box(a), box(b))))
      found.push(`overlap: ${name(a)}`);

  for (const tag of all(".tag"))
    if (all("#side-circles > *").some((circle) => meet(box(tag), box(circle))))
      found.push(`covered: ${name(tag)}`);

  const pieces = [...onFelt, ...around];
  pieces.forEach((a, i) => {
    for (const b of pieces.slice(i + 1)) {
      const oneHand = a.matches(".card") && a.dataset.owner === b.dataset.owner;
      if (!oneHand && meet(box(a), box(b))) found.push(`overlap: ${name(a)} and ${name(b)}`);
    }
  });

  for (const text of document.querySelectorAll("#backdrop text")) {
    for (let i = 0; i < text.getNumberOfChars(); i++) {
      const { x, y } = text.getStartPositionOfChar(i);
      const [left, top] = [felt.left + x, felt.top + y - 6];
      const letter = { left, right: left + 5, top, bottom: top + 5 };
      const cover = onFelt.find((element) => meet(letter, box(element)));
      if (cover || !inside(letter, felt)) found.push(`printed rule hidden: ${text.textContent}`);
    }
  }

  for (const card of all(".card")) if (box(card).width < 20) found.push(`tiny: ${name(card)}`);
  for (const button of all("#controls button")) {
    if (box(button).height < 48) found.push(`short: ${name(button)}`);
  }
  const rail = document.getElementById("rail");
  for (const element of all("#rail > *"))
    if (!inside(box(element), box(rail))) found.push(`off the rail: ${name(element)}`);
  return [...new Set([...found, ...smallText(), ...smallTargets()])];
}

function smallTargets() {
  const within = document.querySelector("dialog[open]") ?? document.body;
  return [...within.querySelectorAll("button, input, select, summary")]
    .filter((control) => control.checkVisibility())
    .map((control) => (control.type === "checkbox" ? control.closest("label") : control))
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => `under 44 px: ${control.ariaLabel ?? control.textContent}`);
}

function smallText() {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    if (!text || !holder.checkVisibility() || holder.closest(".unseen")) continue;
    const drawing = holder.closest("svg");
    const scale = drawing
      ? Math.min(
          drawing.clientWidth / drawing.viewBox.baseVal.width,
          drawing.clientHeight / drawing.viewBox.baseVal.height,
        )
      : (holder.getBoundingClientRect().width + 0.5) / holder.offsetWidth;
    const size = Number.parseFloat(getComputedStyle(holder).fontSize) * scale;
    if (size < 11.75) found.push(`${size.toFixed(1)} px: ${text}`);
  }
  return found;
}
