// The page's one way into the library: `host.call`, in a worker.

const waiting = [];
let worker, failure;

export function connect(onProgress) {
  return new Promise((resolve, reject) => {
    function fail(message) {
      failure = new Error(message);
      for (const caller of [{ reject }, ...waiting.splice(0)]) caller.reject(failure);
    }
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => fail(`Python stopped: ${message ?? "worker.js did not run"}.`);
    worker.onmessage = ({ data }) => {
      if (data.reply) waiting.shift().resolve(data.reply);
      else if (data.ready) resolve();
      else if (data.failure) fail(data.failure);
      else onProgress(data.progress, data.text);
    };
  });
}

/** Carry out a command. A refusal is thrown, with the library's name for it. */
export async function send(command) {
  if (failure) throw failure;
  const reply = JSON.parse(
    await new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(JSON.stringify(command));
    }),
  );
  if (reply.ok) return reply;
  throw Object.assign(new Error(reply.message), { name: reply.error, fromLibrary: true });
}

/** The value of any public function, by its Python name. */
export async function call(name, args = {}) {
  return (await send({ type: "Call", function: name, args })).value;
}
