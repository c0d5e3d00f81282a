// The slider that cuts a tree. Each of its stops is already in the page, with its groups.
for (const cutter of all(".cutter")) {
  const figure = cutter.previousElementSibling;
  const slider = cutter.querySelector("input");
  const levels = all(".level", cutter);

  const cut = () => {
    const level = levels[slider.value];
    levels.forEach((other) => (other.hidden = other !== level));
    figure.classList.toggle("cut-moved", slider.value !== cutter.dataset.chosen);
    figure.querySelector(".moving-cut").setAttribute("transform", `translate(${level.dataset.x})`);
    slider.setAttribute("aria-valuetext", level.firstElementChild.textContent);
  };

  slider.addEventListener("input", cut);
  cutter.hidden = false;
  cut();
}
