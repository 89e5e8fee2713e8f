// Analyses a position with the `engine` folder of a Whiteout build, which must lie beside this page.

const form = document.forms[0];
const button = /** @type {HTMLButtonElement} */ (form.querySelector('button'));
const log = /** @type {HTMLElement} */ (document.querySelector('pre'));
const worker = new Worker('engine/worker.js', { type: 'module' });
let threads = 1;
let id = 0;

worker.addEventListener('error', () => log.append('The engine could not be loaded.\n'));
worker.addEventListener('message', ({ data }) => {
  if (data.type === 'ready') {
    threads = data.threads;
    log.append(`Ready. Threads: ${threads}\n`);
  }
  if (data.type === 'line') log.append(`${data.line}\n`);
  if (data.type === 'error') log.append(`The engine failed: ${data.message}\n`);
  if (data.type === 'ready' || data.type === 'done') button.disabled = false;
});
// A page that is not cross-origin isolated gets one thread, however many it asks for.
worker.postMessage({ type: 'start', threads: Math.min(navigator.hardwareConcurrency, 4) });

form.addEventListener('submit', (event) => {
  event.preventDefault();
  button.disabled = true;
  log.textContent = '';
  id += 1;
  const lines = [`setoption name Threads value ${threads}`, `position fen ${new FormData(form).get('fen')}`, 'go movetime 1000'];
  worker.postMessage({ type: 'run', id, lines });
});
