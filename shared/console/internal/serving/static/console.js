// Every page but the upload works without this script.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const asScript = { Accept: "application/json" };

function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  for (const time of all("time", root)) {
    time.title = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

// A notice is about the step before, so a copied address must not repeat it.
// Nor may the back button send a form again.
function settleAddress() {
  const address = new URL(location);
  address.searchParams.delete("done");
  history.replaceState(history.state, "", address);
}

function showProblem(place, message) {
  all("[data-problem]", place).forEach((earlier) => earlier.remove());
  const problem = Object.assign(document.createElement("p"), { className: "note bad", role: "alert", textContent: message });
  problem.dataset.problem = "";
  place.append(problem);
}

// ---- Uploads

function put(url, file, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = (event) => (progress.value = event.loaded / event.total);
    request.onloadend = () => {
      const isStored = request.status >= 200 && request.status < 300;
      isStored ? resolve() : reject(new Error("The upload did not finish. Choose the file anew, and try again."));
    };
    request.open("PUT", url);
    request.setRequestHeader("If-None-Match", "*");
    request.send(file);
  });
}

async function upload(input) {
  const [file] = input.files;
  const place = input.closest(".upload");
  const progress = place.querySelector("progress");
  progress.hidden = false;
  try {
    const request = { method: "POST", headers: asScript, body: new URLSearchParams({ bytes: file.size }) };
    const answer = await fetch("/uploads", request).catch(() => {
      throw new Error("The console cannot be reached. Check your connection, and try again.");
    });
    if (!answer.ok) {
      throw new Error(await answer.text());
    }
    const { id, url } = await answer.json();
    await put(url, file, progress);
    return Object.entries({ id, name: file.name, bytes: file.size }).map(([key, value]) =>
      Object.assign(document.createElement("input"), { type: "hidden", name: `${input.dataset.upload}.${key}`, value }),
    );
  } catch (error) {
    showProblem(place, error.message);
    throw error;
  } finally {
    progress.hidden = true;
  }
}

async function sendWithFiles(form, inputs) {
  try {
    const fields = (await Promise.all(inputs.map(upload))).flat();
    fields.forEach((field) => form.querySelector(`[name="${field.name}"]`)?.remove());
    form.append(...fields);
    form.submit();
  } catch {
    form.removeAttribute("aria-busy"); // the upload has said why
  }
}

function acceptDrops(input) {
  const place = input.closest(".upload");
  place.addEventListener("dragover", (event) => {
    event.preventDefault();
    place.classList.add("over");
  });
  place.addEventListener("dragleave", () => place.classList.remove("over"));
  place.addEventListener("drop", (event) => {
    event.preventDefault();
    place.classList.remove("over");
    input.files = event.dataTransfer.files;
  });
}

// ---- Forms

function onSubmit(event) {
  const form = event.target;
  if (form.hasAttribute("aria-busy")) {
    event.preventDefault(); // a second click
    return;
  }
  if (form.method === "post") {
    form.ariaBusy = "true";
  }
  const inputs = all("[data-upload]", form).filter((input) => input.files.length > 0);
  if (inputs.length > 0) {
    event.preventDefault();
    sendWithFiles(form, inputs);
  }
}

function tickAll(box) {
  box.addEventListener("change", () => {
    all(`[type=checkbox][name^="${box.dataset.tickAll}"]`, box.form).forEach((other) => (other.checked = box.checked));
  });
}

function suggest(input, number) {
  const list = Object.assign(document.createElement("datalist"), { id: `suggestions-${number}` });
  document.body.append(list);
  input.setAttribute("list", list.id);
  input.autocomplete = "off";
  let waiting;
  input.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(async () => {
      const address = `${input.dataset.suggest}&${new URLSearchParams({ q: input.value })}`;
      const answer = await fetch(address, { headers: asScript }).catch(() => null);
      const values = answer?.ok ? await answer.json() : [];
      list.replaceChildren(...values.map(({ value }) => new Option("", value)));
    }, 150);
  });
}

// The server tries the rules, since a browser's regular expressions are of another kind.
function tryAsTyped(form) {
  let waiting, latest;
  form.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(async () => {
      const body = (latest = new URLSearchParams([...new FormData(form), ["go", "try"]]));
      const answer = await fetch(form.getAttribute("action"), { method: "POST", body }).catch(() => null);
      const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
      if (body === latest) {
        const trials = page.querySelector("#trials")?.childNodes ?? ["The rules cannot be tried just now."];
        form.querySelector("#trials").replaceChildren(...trials);
      }
    }, 200);
  });
}

// A form that was not taken for lack of a session waits in this tab, and is filled in again after the sign-in.
const unsentKey = (form) => `unsent ${form.getAttribute("action")}`;

function keepUnsent(form) {
  sessionStorage.setItem(unsentKey(form), new URLSearchParams(new FormData(form)));
}

function restoreUnsent(form) {
  const kept = sessionStorage.getItem(unsentKey(form));
  const sent = new URLSearchParams(kept ?? "");
  if (kept === null || sent.get("do") !== (form.elements.do?.value ?? null)) {
    return;
  }
  sessionStorage.removeItem(unsentKey(form));
  for (const field of all("input:not([type=hidden], [type=file]), select, textarea", form)) {
    if (field.type === "checkbox" || field.type === "radio") {
      field.checked = sent.getAll(field.name).includes(field.value);
    } else if (sent.has(field.name)) {
      field.value = sent.get(field.name);
    }
  }
  form.closest("details")?.setAttribute("open", "");
}

// ---- Going through proposals

function decideByKeys(list) {
  const rows = all("[data-proposed]", list);
  const choose = (row, choice) => {
    const radio = row.querySelector(`[value="${choice}"][type=radio]`);
    if (radio) {
      radio.checked = true;
    }
    return Boolean(radio);
  };
  const accept = (row) => choose(row, row.dataset.proposed);
  const focus = (row) => (row?.querySelector(":checked") ?? row?.querySelector("input"))?.focus();
  const isUndecided = (row) => !row.querySelector(":checked");
  const groupLedBy = (row) =>
    row.dataset.group && row.dataset.proposed === "correct" ? rows.filter((other) => other.dataset.group === row.dataset.group) : [row];

  list.addEventListener("keydown", (event) => {
    const row = event.target.closest("[data-proposed]");
    const moveFrom = (last, step = 1) => focus(rows[rows.indexOf(last) + step] ?? last);
    if (event.key === "Enter" && event.target.type === "text" && !event.isComposing) {
      event.preventDefault();
      moveFrom(row);
      return;
    }
    if (event.target.type !== "radio" || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const decide = (choice) => () => choose(row, choice) && moveFrom(row);
    const action = {
      y: () => {
        accept(row);
        groupLedBy(row).filter(isUndecided).forEach(accept);
        moveFrom(groupLedBy(row).at(-1));
      },
      n: decide(row.dataset.refused ?? "dismiss"),
      l: decide("skip"),
      c: decide("correct"),
      i: decide("invalid"),
      s: () => {
        choose(row, "synonym");
        // Only once the key is up, or it could be typed into the field.
        list.addEventListener("keyup", () => row.querySelector("[name^=leader]")?.select(), { once: true });
      },
      enter: () => document.querySelector("[data-save]").click(),
      j: () => moveFrom(row),
      k: () => moveFrom(row, -1),
    }[event.key.toLowerCase()];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  list.addEventListener("input", ({ target }) => target.name.startsWith("leader") && choose(target.closest("li"), "synonym"));
  focus(rows.find(isUndecided) ?? rows[0]);
}

// A form that is being sent is busy, and so is not asked about.
function warnOfUnsaved(list) {
  window.addEventListener("beforeunload", (event) => {
    const isUnsaved = all("[type=radio]:checked", list).some((radio) => !radio.defaultChecked && radio.value !== "skip");
    if (isUnsaved && !list.closest("form").hasAttribute("aria-busy")) {
      event.preventDefault();
    }
  });
}

// ---- Long work

async function followWork() {
  const working = 202;
  for (let pause = 300; ; pause = Math.min(pause * 1.3, 2000)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const answer = await fetch(location, { redirect: "manual" }).catch(() => null);
    if (answer && answer.status !== working) {
      location.reload();
      return;
    }
    if (answer) {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      document.querySelector("progress").replaceWith(page.querySelector("progress"));
    }
  }
}

// A download starts by itself, but not again on the way back.
function startDownload(link) {
  if (!history.state?.started) {
    history.replaceState({ started: true }, "");
    link.click();
  }
}

showLocalTimes(document);
settleAddress();
document.addEventListener("submit", onSubmit);
window.addEventListener("pageshow", () => all("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));
all("[data-upload]").forEach(acceptDrops);
all("[data-tick-all]").forEach(tickAll);
all("[data-suggest]").forEach(suggest);
all("[data-trial]").forEach(tryAsTyped);
all("[data-unsent]").forEach(keepUnsent);
all("form[method=post]:not([data-unsent])").forEach(restoreUnsent);
all(".proposals").forEach(decideByKeys);
all(".proposals").forEach(warnOfUnsaved);
all("[data-start]").forEach(startDownload);
all("[data-working]").forEach(followWork);
document.querySelector("[data-problem]")?.focus();
