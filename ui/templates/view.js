
// Mounts a view from plagdet.reports, whose templates have escaped everything that users wrote.
const memories = new Map();

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".plagdet");
  const moved = root.shown?.place !== data.place;
  if (!moved && root.shown.html === data.html) return;
  root.shown = data;
  root.innerHTML = data.html;
  if (!memories.has(data.place)) memories.set(data.place, {});
  enliven(root, (...click) => setTriggerValue("click", click), memories.get(data.place));
  if (moved) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}
