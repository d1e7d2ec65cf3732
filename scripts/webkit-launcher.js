// Runs the element tests in WebKitGTK (Debian's webkit2gtk-driver, under xvfb) over WebDriver.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';

const keyCodes = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
};
const key = (type, name) => ({ type, value: keyCodes[name] ?? name });
const stroke = (name) => [key('keyDown', name), key('keyUp', name)];
const moveTo = (x, y) => ({ type: 'pointerMove', x, y });
const press = { type: 'pointerDown', button: 0 };
const release = { type: 'pointerUp', button: 0 };

// The window cannot be as narrow as a phone, so each test file runs in a frame, whose size is the viewport.
const openFrame = `const frame = document.createElement('iframe');
  frame.style.cssText = 'position:fixed;top:0;left:0;border:0;width:800px;height:600px';
  frame.onload = () => frame.contentWindow.focus();
  frame.src = arguments[0];
  document.body.replaceChildren(frame);`;
const resizeFrame = `const frame = document.querySelector('iframe');
  Object.assign(frame.style, { width: arguments[0] + 'px', height: arguments[1] + 'px' });
  frame.offsetWidth;`;

export function webkitLauncher() {
  let driver, base, active;

  const call = async (path, body, method = 'POST') => {
    const response = await fetch(base + path, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(25_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.message}`);
    return value;
  };
  const run = (script, ...args) => call('/execute/sync', { script, args });
  const act = (type, ...actions) => call('/actions', { actions: [{ type, id: type, actions }] });

  const start = async () => {
    const port = await getPort({ host: '127.0.0.1' });
    const command = ['-a', '-s', '-screen 0 1600x1400x24', 'WebKitWebDriver', `--port=${port}`];
    driver = spawn('xvfb-run', command, { detached: true, stdio: 'ignore' });
    base = `http://127.0.0.1:${port}`;
    for (let tries = 0; tries < 300 && !(await fetch(`${base}/status`).catch(() => {})); tries++)
      await sleep(100);
    base += `/session/${(await call('/session', { capabilities: {} })).sessionId}`;
    await call('/window/rect', { width: 1500, height: 1300 });
  };

  const kill = () => {
    if (driver?.exitCode === null) process.kill(-driver.pid);
    driver = undefined;
  };

  const open = async (url) => {
    await start();
    await call('/url', { url: new URL('/LICENSE', url).href });
    // Keys reach the page only once it has been clicked.
    await act('pointer', moveTo(1400, 5), press, release);
    await run(openFrame, url);
  };

  return {
    name: 'WebKit',
    // The runner's commands take this to mean that `getPage` gives the few methods below.
    type: 'puppeteer',
    concurrency: 1,
    async startSession(id, url) {
      active = id;
      // No test has run yet, so a second driver hides no failure.
      await open(url).catch(() => {
        kill();
        return open(url);
      });
    },
    // A driver that has served many files may hang on a pointer action, so each file gets its own.
    async stopSession() {
      active = undefined;
      kill();
      return {};
    },
    stop: async () => kill(),
    isActive: (id) => id === active,
    getBrowserUrl: () => run('return frames[0].location.href'),
    getPage: () => ({
      setViewport: ({ width, height }) => run(resizeFrame, width, height),
      keyboard: {
        type: (text) => act('key', ...[...text].flatMap(stroke)),
        press: (name) => act('key', ...stroke(name)),
        down: (name) => act('key', key('keyDown', name)),
        up: (name) => act('key', key('keyUp', name)),
      },
      mouse: {
        move: (x, y) => act('pointer', moveTo(x, y)),
        click: (x, y) => act('pointer', moveTo(x, y), press, release),
        down: () => act('pointer', press),
        up: () => act('pointer', release),
        reset: () => act('pointer', moveTo(0, 0)),
      },
    }),
  };
}
