// A worker with one copy of the kernel. Its first message brings the compiled module. See exports.rs.

/**
 * @typedef {object} Kernel
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} heterodox_inbox
 * @property {() => void} heterodox_receive
 * @property {() => number} heterodox_attend
 */

/** @type {Kernel} */
let kernel;
let timer = 0;

/** @param {{module: WebAssembly.Module, cores: number}} setup */
function start({ module, cores }) {
  const worker = {
    milliseconds: () => performance.now(),
    date: () => {
      const now = new Date();
      return 10_000 * now.getFullYear() + 100 * (now.getMonth() + 1) + now.getDate();
    },
    random: Math.random,
    cores: () => cores,
    /** @type {(at: number, length: number) => void} */
    post: (at, length) => postMessage(JSON.parse(new TextDecoder().decode(new Uint8Array(kernel.memory.buffer, at >>> 0, length)))),
  };
  /** @type {WebAssembly.Imports} */
  const imports = { worker };
  // Rhai's dependencies name functions of wasm-bindgen, which nothing calls.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] ??= () => {
      throw new Error(`${name} is missing`);
    };
  }
  kernel = /** @type {Kernel} */ (new WebAssembly.Instance(module, imports).exports);
}

/** @param {() => void} work After a trap the kernel's memory cannot be trusted, so the worker ends. */
function guarded(work) {
  clearTimeout(timer);
  try {
    work();
    timer = setTimeout(() => guarded(() => {}), kernel.heterodox_attend());
  } catch (error) {
    postMessage({ trap: error instanceof RangeError ? "stack" : "memory" });
    close();
  }
}

self.onmessage = ({ data }) => {
  if (data === "ping") return postMessage({});
  guarded(() => {
    if (data.module) return start(data);
    // A lone half of a character has no place in Rust's strings.
    const text = JSON.stringify(data, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value));
    const bytes = new TextEncoder().encode(text);
    const at = kernel.heterodox_inbox(bytes.length) >>> 0;
    new Uint8Array(kernel.memory.buffer, at, bytes.length).set(bytes);
    kernel.heterodox_receive();
  });
};

export {};
