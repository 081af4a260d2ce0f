// Runs the checker apart from the page, which can then stop a long check.

/** @param {MessageEvent<{checker: ArrayBuffer, certificate: ArrayBuffer}>} event */
onmessage = async ({ data: { checker, certificate } }) => {
  try {
    const { exports } = (await WebAssembly.instantiate(checker)).instance;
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
    postMessage({ outcome: "unfinished", reason: `the browser could not finish (${error})` });
  }
};
