// Finds things on a page as a person does: by what they say.
window.person = {
  words: (element) => (element.getAttribute("aria-label") ?? element.innerText).replace(/\s+/g, " ").trim(),

  best(candidates, wanted, words) {
    const shown = candidates.filter((element) => element.checkVisibility() && !element.closest("[aria-hidden]"));
    const found = shown.find((e) => words(e) === wanted) ?? shown.find((e) => words(e).startsWith(wanted));
    if (!found) {
      throw new Error(`no "${wanted}" among: ${shown.map(words).join(" | ")}`);
    }
    return found;
  },

  control(wanted) {
    const [inside, anywhere] = ["main ", ""].map((scope) => [...document.querySelectorAll(`${scope}:is(a, button, summary)`)]);
    return this.best([...inside, ...anywhere], wanted, this.words);
  },

  field(wanted) {
    const label = (field) => {
      const copy = field.labels?.[0]?.cloneNode(true);
      copy?.querySelector("select")?.remove();
      return (field.getAttribute("aria-label") ?? copy?.textContent ?? "").replace(/\s+/g, " ").trim();
    };
    return this.best([...document.querySelectorAll("input, select, textarea")], wanted, label);
  },

  middle(element) {
    element.scrollIntoView({ block: "center", inline: "center" });
    const [box] = element.getClientRects();
    return [box.x + box.width / 2, box.y + box.height / 2];
  },

  choose(wanted, option) {
    const list = this.field(wanted);
    const found = [...list.options].find((o) => o.text.startsWith(option));
    if (!found) {
      throw new Error(`"${wanted}" has no "${option}"`);
    }
    found.selected = true;
    list.dispatchEvent(new Event("change", { bubbles: true }));
  },
};
