// Shows what the panel's Python says, and forwards what the reader does. It holds no rules about files or grades.

const PIECE = 3_000_000; // bytes. Jupyter's server silently drops any message over 10 MB

const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: () => reject(reader.error) });
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    blob.size ? reader.readAsDataURL(blob) : resolve("");
  });

// Keeping the elements that are already there keeps the focus, the text being typed, and whatever was unfolded.
function morph(old, fresh) {
  const alike = (one, other) => one?.nodeName === other.nodeName && one.getAttribute?.("name") === other.getAttribute?.("name");
  const children = [...fresh.childNodes];
  children.forEach((child, k) => {
    const present = old.childNodes[k];
    if (!alike(present, child)) return present ? present.replaceWith(child) : old.append(child);
    if (!child.attributes) return void (present.data === child.data || (present.data = child.data));
    const { value, checked } = child;
    for (const { name } of [...present.attributes]) if (name !== "open" && !child.hasAttribute(name)) present.removeAttribute(name);
    for (const { name, value } of child.attributes) if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    if (child.matches("svg, .dataframe")) present.replaceChildren(...child.childNodes);
    else morph(present, child);
    if (present.matches("select, input:not(:focus), [type=checkbox]")) Object.assign(present, { value, checked });
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

// `post` delivers one event to Python, and resolves to its answer. `saveFile` hands the reader a download.
export function connectPanel(root, post, saveFile) {
  const [drop, status, result, picker] = [".mc-drop", "[role=status]", "[data-result]", "[data-own-file]"].map((part) => root.querySelector(part));
  let [queue, waiting] = [Promise.resolve(), 0];

  function send(makeEvent) {
    waiting++;
    root.dataset.state = "running";
    status.textContent = "Working…";
    queue = queue.then(async () => {
      const update = await Promise.resolve(makeEvent()).then(post).catch((error) => ({ status: `It stopped: ${error.message}.` }));
      if (--waiting === 0) root.dataset.state = "ready";
      status.textContent = update.status ?? (waiting ? "Working…" : "");
      if (update.status && !waiting) status.scrollIntoView({ block: "center" }); // it may be far from the button that was pressed
      if (update.html && !waiting) morph(result, Object.assign(document.createElement("div"), { innerHTML: update.html }));
      if (update.download) saveFile(update.download[0], Uint8Array.from(atob(update.download[1]), (letter) => letter.charCodeAt(0)));
      if (!update.html && !waiting && update.download) send(() => ({ kind: "refresh" })); // in case an edit came just before
    });
  }

  function forget(except) {
    for (const field of drop.querySelectorAll("input, textarea")) if (field !== except) field.value = "";
  }

  function upload(file) {
    if (!file) return;
    const about = { kind: "file", name: file.name, size: file.size };
    if (!file.size || file.size > drop.dataset.limit) return send(() => ({ ...about, start: 0, value: "" }));
    for (let start = 0; start < file.size; start += PIECE) send(async () => ({ ...about, start, value: await inBase64(file.slice(start, start + PIECE)) }));
  }

  picker.onclick = () => (picker.value = ""); // so that a file can be chosen again once it is mended
  picker.onchange = () => (forget(picker), upload(picker.files[0]));
  root.ondragover = (event) => (event.preventDefault(), event.stopPropagation());
  root.ondrop = (event) => {
    root.ondragover(event);
    forget();
    upload(event.dataTransfer.files[0]);
  };
  const pasted = drop.querySelector("[data-paste]");
  let pause;
  pasted.oninput = () => (clearTimeout(pause), (pause = setTimeout(() => (forget(pasted), send(() => ({ kind: "paste", value: pasted.value }))), 300)));
  drop.querySelector("[data-path]")?.addEventListener("keydown", ({ key, target }) => key === "Enter" && (forget(target), send(() => ({ kind: "path", value: target.value }))));
  result.onchange = ({ target: { name, type, checked, value } }) => send(() => ({ kind: "set", name, value: type === "checkbox" ? (checked ? "yes" : "") : value }));
  // JupyterLab cancels Enter, and with it the change.
  result.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "text") return;
    event.preventDefault();
    result.onchange(event);
  });
  result.onclick = ({ target }) => {
    const { name, value, dataset } = target.closest("button") ?? {};
    if (dataset) send(() => (dataset.download ? { kind: "download", name: dataset.download } : { kind: "set", name, value }));
  };
  root.dataset.state = "ready";
  if (picker.files[0]) upload(picker.files[0]); // chosen before this script had loaded
}
