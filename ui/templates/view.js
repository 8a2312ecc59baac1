
// Mounts a view from plagdet.reports, whose templates have escaped everything that users wrote.
const memories = new Map();

// A redraw drops the focus. It goes back to the same control, or else to the nearest there is.
function refocus(root, { action, value } = {}, moved) {
  const visible = (selector) => [...root.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const same = visible("[data-action]").find((e) => e.dataset.action === action && e.dataset.value === value);
  const heading = root.querySelector("h2");
  heading?.setAttribute("tabindex", "-1");
  const undoing = moved ? null : visible(".detail [data-action]")[0];
  (same ?? undoing ?? heading)?.focus({ preventScroll: true });
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".plagdet");
  const moved = root.shown?.place !== data.place;
  if (!moved && root.shown.html === data.html) return;
  const hadFocus = root.matches(":focus-within");
  root.shown = data;
  root.innerHTML = data.html;
  if (!memories.has(data.place)) memories.set(data.place, {});
  const memory = memories.get(data.place);
  const page = document.querySelector('[data-testid="stMain"]');
  const act = (action, value, more) => {
    Object.assign(memory, { top: page?.scrollTop, last: { action, value } });
    setTriggerValue("click", [action, value, more]);
  };
  enliven(root, act, memory);
  if (data.quiet) return; // it stands under a form that is still in use
  if (moved) page?.scrollTo(0, memory.top ?? 0);
  const isStepping = /^(Next|Previous) /.test(document.activeElement.innerText) && document.activeElement.matches("button:enabled");
  if (moved ? !isStepping : hadFocus) refocus(root, memory.last, moved);
}
