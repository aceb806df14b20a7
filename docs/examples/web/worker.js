// Python runs here, off the page's thread. A message in is a command, and a message out its reply.

const VENDOR = new URL("vendor/", import.meta.url);
const MEGABYTES = 13;
let received = 0;

async function download(url, advice) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, onward) {
        received += chunk.length / 1e6;
        const text = `Fetching Python: ${received.toFixed(1)} of about ${MEGABYTES} MB`;
        postMessage({ progress: 0.7 * Math.min(received / MEGABYTES, 1), text });
        onward.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } catch (error) {
    throw new Error(`Could not fetch ${url} (${error.message}). ${advice}`);
  }
}

async function start() {
  const prepare = "If this is your own copy, run prepare.py.";
  const setup = await new Response(await download(new URL("setup.json", VENDOR), prepare)).json();
  const indexURL = new URL(setup.pyodide, VENDOR).href;
  // Pyodide reports no progress, so its large files are fetched into the browser's cache first.
  const [library] = await Promise.all([
    download(new URL("library.zip", VENDOR), prepare),
    download(`${indexURL}pyodide.asm.wasm`, "Check your connection."),
    download(`${indexURL}python_stdlib.zip`, "Check your connection."),
  ]);
  postMessage({ progress: 0.75, text: "Starting Python" });
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const python = await loadPyodide({ indexURL });
  postMessage({ progress: 0.85, text: "Reading the rules" });
  python.unpackArchive(library, "zip");
  return python.pyimport("hexjourney.host");
}

try {
  const host = await start();
  onmessage = ({ data }) => postMessage({ reply: host.call(data) });
  postMessage({ ready: true });
} catch (error) {
  postMessage({ failure: error.message });
}
