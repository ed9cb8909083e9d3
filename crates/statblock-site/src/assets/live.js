// A served page follows the packs: it refreshes after a good save, and shows the faults of a bad one.

const POLL_MS = 200;

whenReady("content", HTMLElement, () => {
  const version = site.dataset.version;
  if (!version) return;
  const text = make("pre");
  const heading = make("summary");
  const notice = make(
    "aside",
    { id: "faults", role: "alert", tabindex: 0 },
    make("details", { open: "open" }, heading, text),
  );
  notice.hidden = true;
  document.body.append(notice);

  /**
   * @param {string} title
   * @param {string} faults
   */
  function tell(title, faults) {
    if (heading.textContent !== title) heading.textContent = title;
    if (text.textContent !== faults) text.textContent = faults;
    notice.hidden = !title;
  }

  async function poll() {
    try {
      if (!document.hidden) {
        /** @type {{ version: string, faults: string }} */
        const state = await (await fetch("/@state")).json();
        const search = byId("search", HTMLInputElement);
        const isSearching =
          document.hasFocus() && document.activeElement === search && search.value;
        if (state.version !== version && !isSearching) return location.reload();
        tell(state.faults && "The last save has errors. This is the last good page.", state.faults);
      }
    } catch {
      tell("The server has stopped, so this page no longer follows your edits.", "");
    }
    setTimeout(poll, POLL_MS);
  }
  void poll();
});
