// Takes a certificate, has the worker check it, and shows what it proves.

/**
 * @typedef {object} Outcome
 * @property {keyof typeof HEADLINES} outcome
 * @property {string} [verdict]
 * @property {string} [statement]
 * @property {string} [reason]
 * @property {{name: string, text: string}[]} [rules]
 * @property {string[]} [puzzles] Each is an SVG file.
 * @property {string[]} [solutions]
 * @property {boolean} [more]
 */

const HEADLINES = {
  checking: "is being checked…",
  accepted: "is accepted. It proves:",
  rejected: "is rejected. It proves nothing.",
  unreadable: "cannot be read.",
  unfinished: "was not checked to the end. Nothing is claimed.",
};
const LONGEST_REASON = 1200;
const LARGEST_FILE = 1 << 30;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const packed = Uint8Array.from(atob(byId("checker").textContent), (mark) => mark.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const checker = new Response(unpacked).arrayBuffer();
const workerAddress = URL.createObjectURL(
  new Blob([byId("worker").textContent], { type: "text/javascript" }),
);

/** @type {Worker | undefined} The one whose answer is awaited. */
let worker;

/**
 * As an image, a drawing can run no script.
 * @param {string} id
 * @param {string[]} drawings
 * @param {string} noun
 */
function draw(id, drawings, noun) {
  byId(id)
    .querySelectorAll("img")
    .forEach(({ src }) => URL.revokeObjectURL(src));
  const images = drawings.map((drawing, at) => {
    const src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
    return Object.assign(new Image(), { src, alt: `${noun} ${at + 1}` });
  });
  byId(id).replaceChildren(...images);
}

/**
 * A solution is nowhere in the document until it is asked for.
 * @param {string[]} solutions
 * @param {boolean} areShown
 */
function offer(solutions, areShown) {
  const noun = solutions.length > 1 ? "solutions" : "solution";
  draw("solutions", areShown ? solutions : [], "Solution");
  Object.assign(byId("reveal"), {
    hidden: !solutions.length,
    textContent: `${areShown ? "Hide" : "Show"} the ${noun}`,
    onclick: () => offer(solutions, !areShown),
  });
}

/** @param {{name: string, text: string}} file */
function ruleText({ name, text }) {
  const part = (/** @type {string} */ tag, /** @type {string} */ textContent) =>
    Object.assign(document.createElement(tag), { textContent });
  const details = document.createElement("details");
  details.append(part("summary", `The rules in the certificate: ${name}`), part("pre", text));
  return details;
}

/**
 * @param {string} name
 * @param {Outcome} result
 */
function show(name, result) {
  const { outcome, verdict, statement, reason = "", rules = [], puzzles = [] } = result;
  byId("result").hidden = false;
  byId("verdict").className = outcome;
  byId("headline").textContent = `${name} ${HEADLINES[outcome]}`;
  byId("statement").textContent = statement ? `${verdict}: ${statement}` : "";
  byId("reason").textContent =
    reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON)}…` : reason;
  byId("stop").hidden = outcome !== "checking";
  byId("advice").hidden = outcome !== "accepted";
  byId("more").hidden = !result.more;
  draw("puzzles", puzzles, "Puzzle");
  offer(result.solutions ?? [], false);
  byId("rules").replaceChildren(...rules.map(ruleText));
}

/** @param {File | undefined} file */
async function check(file) {
  if (!file) return;
  worker?.terminate();
  const own = (worker = new Worker(workerAddress));
  const end = (/** @type {Outcome} */ result) => {
    own.terminate();
    if (worker !== own) return;
    worker = undefined;
    show(file.name, result);
  };
  const giveUp = (/** @type {string} */ reason) => end({ outcome: "unfinished", reason });
  show(file.name, { outcome: "checking" });
  own.onmessage = ({ data }) => end(data);
  own.onerror = () => giveUp("the browser could not run the checker");
  byId("stop").onclick = () => giveUp("the check was stopped");
  if (file.size > LARGEST_FILE) return giveUp("a file over 1 GB needs `gridproof verify`");
  try {
    const certificate = await file.arrayBuffer();
    own.postMessage({ checker: await checker, certificate }, [certificate]);
  } catch (error) {
    end({ outcome: "unreadable", reason: String(error) });
  }
}

const chooser = /** @type {HTMLInputElement} */ (byId("file"));
chooser.onchange = () => {
  check(chooser.files?.[0]);
  chooser.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  check(event.dataTransfer?.files[0]);
});

export {};
