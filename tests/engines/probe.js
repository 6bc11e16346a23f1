// Runs first in every page under test. Its notes are in sessionStorage, which outlasts the page.
{
  const note = (kind, text) => {
    const notes = JSON.parse(sessionStorage.getItem(`probe.${kind}`) ?? "[]");
    sessionStorage.setItem(`probe.${kind}`, JSON.stringify([...notes, String(text)]));
  };

  addEventListener("error", ({ message, filename }) => note("errors", `${filename}: ${message}`));
  addEventListener("unhandledrejection", ({ reason }) => note("errors", reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    note("errors", `${violatedDirective} refused ${blockedURI}`),
  );
  console.error = (...words) => note("errors", words.join(" "));

  // What is on show in the first frame after Back, before any reload could replace it.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    requestAnimationFrame(() => {
      const { body } = document;
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must be left out
      if (body.checkVisibility({ opacityProperty: true })) note("restored", body.innerText);
    });
  });

  // The table's pauses are for people. Its network time-outs, which are longer, stay as they are.
  const slowly = setTimeout;
  window.setTimeout = (work, ms) => slowly(work, ms > 3000 ? ms : ms / 12);
}
