// The − and + on either side of an answer. A phone's number keyboard may have no minus sign.

/** @param {HTMLInputElement} box */
export function setUpSteppers(box) {
  for (const button of box.parentElement?.querySelectorAll("button") ?? []) {
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      const step = Number(box.dataset.step ?? 1) * (button.dataset.icon === "plus" ? 1 : -1);
      box.value = `${(Number(box.value.replace("−", "-")) || 0) + step}`;
    });
  }
}
