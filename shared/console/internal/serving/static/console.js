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
    const answer = await fetch("/uploads", { method: "POST", headers: asScript, body: new URLSearchParams({ bytes: file.size }) });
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
      const answer = await fetch(`${input.dataset.suggest}&${new URLSearchParams({ q: input.value })}`, { headers: asScript });
      const values = answer.ok ? await answer.json() : [];
      list.replaceChildren(...values.map(({ value }) => new Option("", value)));
    }, 150);
  });
}

// ---- Going through proposals

function decideByKeys(list) {
  const rows = all("[data-proposed]", list);
  const choose = (row, choice) => (row.querySelector(`[value="${choice}"][type=radio]`).checked = true);
  const accept = (row) => choose(row, row.dataset.proposed);
  const focus = (row) => row?.querySelector(":checked").focus();
  const groupLedBy = (row) =>
    row.dataset.group && row.dataset.proposed === "correct" ? rows.filter((other) => other.dataset.group === row.dataset.group) : [row];

  list.addEventListener("keydown", (event) => {
    const row = event.target.closest("[data-proposed]");
    if (event.target.type !== "radio" || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    const moveFrom = (last, step = 1) => focus(rows[rows.indexOf(last) + step] ?? last);
    const decide = (choice) => () => {
      choose(row, choice);
      moveFrom(row);
    };
    const action = {
      y: () => {
        groupLedBy(row).forEach(accept);
        moveFrom(groupLedBy(row).at(-1));
      },
      n: decide("skip"),
      c: decide("correct"),
      i: decide("invalid"),
      s: () => {
        choose(row, "synonym");
        // Only once the key is up, or it could be typed into the field.
        list.addEventListener("keyup", () => row.querySelector("[name^=leader]").select(), { once: true });
      },
      j: () => moveFrom(row),
      k: () => moveFrom(row, -1),
    }[event.key.toLowerCase()];
    if (action) {
      event.preventDefault();
      action();
    }
  });
  list.addEventListener("input", ({ target }) => target.name.startsWith("leader") && choose(target.closest("li"), "synonym"));
  document.querySelector("[data-accept-all]").addEventListener("click", () => rows.forEach(accept));
  focus(rows[0]);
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
all(".proposals").forEach(decideByKeys);
all("[data-start]").forEach(startDownload);
all("[data-working]").forEach(followWork);
document.querySelector("[data-problem]")?.focus();
