// Safari keeps a page for Back even if it was left before its modules ran, and then nothing checks
// whose page it is. This is not a module, so that it has run before there is anything to show.
addEventListener("pageshow", ({ persisted }) => {
  const root = document.documentElement;
  if (!persisted || root.hasAttribute("data-watches-session")) return;
  root.hidden = true;
  location.reload();
});
