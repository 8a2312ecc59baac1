// What every page needs of the browser: a sensible focus, and no typing or click that gets lost.
const CONTROLS = 'button:enabled, input:enabled:not([type="file"]), textarea';
const MOST_TOKENS = 100;
const TYPING_PAUSE_MS = 400;

function focusHeading() {
  const heading = document.querySelector('[data-stale="false"] h1');
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  return heading;
}

// Streamlit drops the focus when it redraws a control, as after an upload.
function keepFocus(state) {
  let focused, field;
  document.addEventListener("focusin", ({ target }) => {
    focused = target;
    field = target.closest('[class*="st-key-files-"]');
  });
  new MutationObserver(() => {
    if (state.turned && focusHeading()) state.turned = false;
    if (document.activeElement !== document.body || !focused || focused.isConnected) return;
    if (field?.isConnected) field.querySelector(CONTROLS)?.focus({ preventScroll: true });
    else focusHeading();
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-stale"] });
}

function guardClicks() {
  const guard = (event) => {
    const button = event.target.closest?.('.st-key-form [data-testid="stButton"] button');
    const isUploading = document.querySelector('.st-key-form [data-testid="stFileChip"]');
    if (button && (event.detail > 1 || isUploading)) event.stopPropagation();
  };
  document.addEventListener("click", guard, true);
}

// A text box reaches the server only when it loses the focus, which a reload does not wait for.
function sendTyping() {
  let timer;
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".st-key-form textarea")) return;
    const send = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    clearTimeout(timer);
    timer = setTimeout(() => target.dispatchEvent(send), TYPING_PAUSE_MS);
  });
}

// After a long gap the server has forgotten this tab, and would miss its first click or upload.
function greetOnReconnecting(state) {
  const app = document.querySelector('[data-testid="stApp"]');
  const greet = () => app.dataset.testConnectionState === "CONNECTED" && state.greet();
  new MutationObserver(greet).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// So that a review can be found again after its tab is closed. No text is stored.
function tokensWith(token) {
  try {
    const earlier = JSON.parse(localStorage.plagdetTokens ?? "[]");
    const tokens = [...new Set([token, ...earlier])].slice(0, MOST_TOKENS);
    localStorage.plagdetTokens = JSON.stringify(tokens);
    return tokens;
  } catch {
    return [token]; // storage may be switched off
  }
}

export default function ({ data, setStateValue, setTriggerValue }) {
  if (!window.plagdet) {
    keepFocus((window.plagdet = { page: data.page }));
    greetOnReconnecting(window.plagdet);
    guardClicks();
    sendTyping();
  }
  const state = window.plagdet;
  state.greet = () => setTriggerValue("greeting", true);
  if (state.page !== data.page) Object.assign(state, { page: data.page, turned: true, told: false });
  const address = new URL(location);
  if (address.searchParams.get(data.parameter) !== data.token) {
    address.searchParams.set(data.parameter, data.token); // Streamlit would wait for the next run
    history.replaceState(history.state, "", address);
  }
  const tokens = tokensWith(data.token);
  if (data.page === "reopen" && !state.told) {
    state.told = true;
    setStateValue("tokens", tokens);
  }
}
