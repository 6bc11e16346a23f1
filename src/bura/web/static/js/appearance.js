// Not a module: it must run before the first paint, or a dark page would flash light.
{
  const darkness = matchMedia("(prefers-color-scheme: dark)");

  const apply = () => {
    /** @type {Record<string, string>} */
    let chosen = {};
    try {
      chosen = JSON.parse(localStorage.getItem("bura.appearance") ?? "{}") ?? {};
    } catch {
      // Storage is blocked or damaged, so the defaults stand.
    }
    show(chosen);
  };

  /** @param {Record<string, string>} chosen */
  const show = ({ theme = "auto", pack = "two", pace = "calm", taps = "one" }) => {
    const automatic = darkness.matches ? "dark" : "light";
    Object.assign(document.documentElement.dataset, {
      theme: theme === "auto" ? automatic : theme,
      pack,
      pace,
      taps,
    });
  };

  apply();
  darkness.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("pageshow", ({ persisted }) => persisted && apply());
  addEventListener("appearance", (event) => show(/** @type {CustomEvent} */ (event).detail));
}
