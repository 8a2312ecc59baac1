
// Mounts a view from plagdet.reports, whose templates have escaped everything that users wrote.
const memories = new Map();

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".plagdet");
  const moved = root.shown?.place !== data.place;
  if (!moved && root.shown.html === data.html) return;
  root.shown = data;
  root.innerHTML = data.html;
  if (!memories.has(data.place)) memories.set(data.place, {});
  const memory = memories.get(data.place);
  const page = document.querySelector('[data-testid="stMain"]');
  const act = (...click) => {
    memory.top = page?.scrollTop;
    setTriggerValue("click", click);
  };
  enliven(root, act, memory);
  if (moved) page?.scrollTo(0, memory.top ?? 0);
}
