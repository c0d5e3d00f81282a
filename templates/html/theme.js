// The theme follows the system's until the button changes it.
if (control("theme")) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const report = () => control("theme").setAttribute("aria-pressed", isDark());

  control("theme").addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    report();
  });
  system.addEventListener("change", report);
  report();
}
