// Runs the checker apart from the page, which can then stop a long check.

/**
 * The zip library imports a few functions, for random numbers that only writing needs.
 * @param {WebAssembly.Module} module
 */
function refusals(module) {
  /** @type {Record<string, Record<string, () => never>>} */
  const imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    (imports[wanted.module] ??= {})[wanted.name] = () => {
      throw new Error(`the checker called ${wanted.name}`);
    };
  }
  return imports;
}

/** @param {MessageEvent<{checker: ArrayBuffer, certificate: ArrayBuffer}>} event */
onmessage = async ({ data: { checker, certificate } }) => {
  try {
    const module = await WebAssembly.compile(checker);
    const { exports } = await WebAssembly.instantiate(module, refusals(module));
    const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    const resize = /** @type {(length: number) => number} */ (exports.gridproof_buffer);
    const check = /** @type {() => number} */ (exports.gridproof_check);
    // An address may be past 2 GB, and the memory may move whenever it grows.
    const buffer = (/** @type {number} */ length) => {
      const address = resize(length) >>> 0;
      return new Uint8Array(memory.buffer, address, length);
    };
    buffer(certificate.byteLength).set(new Uint8Array(certificate));
    postMessage(JSON.parse(new TextDecoder().decode(buffer(check() >>> 0))));
  } catch (error) {
    const reason = `it may be too large for a browser; try \`gridproof verify\` (${error})`;
    postMessage({ outcome: "unfinished", reason });
  }
};
