"use strict";
// The page is whole without this script, which only adds the filters and the copy buttons.
const gpu = document.getElementById("gpu");
const dev = document.getElementById("dev");
const list = document.getElementById("images");
const images = [...list.children];

function filter() {
  const capability = gpu.selectedOptions[0].dataset.capability;
  const arm = "arm" in gpu.selectedOptions[0].dataset;
  const risky = [];
  for (const image of images) {
    const fits = JSON.parse(image.dataset.fit);
    const fit = capability && fits ? fits[capability] : null;
    const suits = capability ? fit !== null && fit.level !== "no" : gpu.value === "" || fits === null;
    image.hidden = arm || !suits || (image.dataset.dev === "true" && !dev.checked);
    const line = image.querySelector(".fit");
    line.hidden = !fit;
    if (fit) {
      line.className = `fit ${fit.level}`;
      const has = image.dataset.read === "true" ? "Has code for" : "Expected to have code for";
      const verdict = fit.level === "fits" ? has : "May not work on";
      line.textContent = `${verdict} your ${gpu.value}${fit.reasons.length ? ": " : ""}${fit.reasons.join("; ")}.`;
      if (fit.level !== "fits") risky.push(image);
    }
  }
  list.append(...images.filter((image) => !risky.includes(image)), ...risky);
  const shown = images.filter((image) => !image.hidden).length;
  document.getElementById("count").value = `${shown} of ${images.length} shown`;
  document.getElementById("nothing").hidden = shown > 0 || !capability || arm;
  document.getElementById("arm").hidden = !arm;
}

const asked = new URLSearchParams(location.search).get("gpu");
if ([...gpu.options].some((option) => option.value === asked)) gpu.value = asked;
dev.checked = document.getElementById(location.hash.slice(1))?.dataset.dev === "true";
document.getElementById("filters").hidden = false;
document.getElementById("filters").addEventListener("change", () => {
  history.replaceState(null, "", gpu.value ? `?${new URLSearchParams({ gpu: gpu.value })}` : location.pathname);
  filter();
});
filter();

for (const button of navigator.clipboard ? document.querySelectorAll(".command button") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
