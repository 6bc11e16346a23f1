// Tells a browser that is too old so. It is not a module, and is written in ES5, so that any can run it.
// biome-ignore-all lint: the newer syntax that the rules ask for would stop it from running
(function () {
  // Each came with, or just before, the oldest browsers that the site supports.
  var isNewEnough =
    window.HTMLDialogElement &&
    "structuredClone" in window &&
    window.AbortSignal &&
    "throwIfAborted" in AbortSignal.prototype;
  if (!isNewEnough) document.documentElement.setAttribute("data-too-old", "");
})();
